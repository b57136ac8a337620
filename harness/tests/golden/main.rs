//! The checkout's own suite: its four languages and its schemas.

mod languages;
mod schemas;
mod suite;
#[path = "../support/mod.rs"]
mod support;
