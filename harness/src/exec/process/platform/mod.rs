//! All that is specific to Linux. Elsewhere, memory is checked only when a process ends, and a
//! child that leaves its process group is not found.

#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(target_os = "linux")]
mod linux;

#[cfg(not(target_os = "linux"))]
pub use elsewhere::*;
#[cfg(target_os = "linux")]
pub use linux::*;
