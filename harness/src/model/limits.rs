//! What one run of a program may cost.

use std::time::Duration;

use bytesize::{GIB, MIB};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
}

impl Limits {
    pub const DEFAULT: Self = Self { time: Duration::from_secs(10), memory: 2 * GIB, output: 64 * MIB };

    /// For one call of a checker. It gets the case's time limit if that is longer.
    pub const CHECKER: Self = Self { time: Duration::from_secs(60), ..Self::DEFAULT };

    /// For the suite's own tools, such as compilers and generators.
    pub const TOOL: Self = Self { time: Duration::from_secs(3600), memory: u64::MAX, output: GIB };
}
