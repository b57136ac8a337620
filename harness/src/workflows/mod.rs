//! What the commands do, each as a short composition of the other parts. Nothing here knows a flag.

mod coverage;
pub mod fuzz;
pub mod golden;
pub mod pipeline;
pub mod run;
pub mod watch;
