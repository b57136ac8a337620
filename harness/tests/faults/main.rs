//! What the harness does when programs, files or the machine misbehave, shown with real processes.

// Leftover processes are looked for in /proc.
#![cfg(target_os = "linux")]

mod builds;
mod bytes;
mod commands;
mod crashes;
mod files;
mod inputs;
mod limits;
mod machine;
mod model;
mod reports;
mod rig;
mod serving;
mod signals;
mod staleness;
mod streams;
#[path = "../support/mod.rs"]
mod support;
mod workers;
