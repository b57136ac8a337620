//! The flags that every command which explains failures takes.

use std::time::Duration;

use crate::suite::Time;

#[derive(clap::Args)]
pub struct ShrinkFlags {
    /// Time for shrinking one divergence [default: 1.5s, or 10s for a program that does not serve]
    #[arg(long, value_name = "TIME", conflicts_with = "no_shrink")]
    shrink_time: Option<Time>,
    /// Report the smallest failing case as it is
    #[arg(long)]
    no_shrink: bool,
}

impl ShrinkFlags {
    pub fn time(&self) -> Option<Duration> {
        if self.no_shrink { Some(Duration::ZERO) } else { self.shrink_time.map(|time| time.0) }
    }
}
