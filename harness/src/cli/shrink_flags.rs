//! The flags that every command which explains failures takes.

use std::time::Duration;

use crate::suite::Time;
use crate::triage::{Invocation, Settings};

#[derive(clap::Args)]
pub struct ShrinkFlags {
    /// Time for shrinking one divergence [default: 3s, or 10s for a program that does not serve]
    #[arg(long, value_name = "TIME", conflicts_with = "no_shrink")]
    shrink_time: Option<Time>,
    /// Report the smallest failing case as it is
    #[arg(long)]
    no_shrink: bool,
    /// Measure no lines of code, for suspects or for grouping; CONFORM_NO_SUSPECTS=1 does the same
    #[arg(long)]
    no_suspects: bool,
}

impl ShrinkFlags {
    pub fn settings(&self, invocation: Invocation, can_rerun: bool) -> Settings {
        let shrink_time = if self.no_shrink { Some(Duration::ZERO) } else { self.shrink_time.map(|time| time.0) };
        let wants_lines = !self.no_suspects && std::env::var_os("CONFORM_NO_SUSPECTS").is_none_or(|value| value != "1");
        Settings { invocation, shrink_time, can_rerun, wants_lines }
    }
}
