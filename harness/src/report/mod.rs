//! Renders a record. Each format is a pure function of it, and escapes all text as it goes, since a
//! record may come from anywhere.

pub mod details;
pub mod github;
pub mod html;
pub mod junit;
pub mod markdown;
mod overview;
pub mod side_by_side;
pub mod terminal;
