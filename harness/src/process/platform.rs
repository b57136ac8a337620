//! All that is specific to Linux. Elsewhere, memory is checked only when a process ends, and a
//! child that leaves its process group is not found.

pub use current::*;

#[cfg(target_os = "linux")]
mod current {
    use std::os::fd::AsFd;
    use std::path::PathBuf;
    use std::{fs, io};

    use rustix::process::{Pid, getpid, set_child_subreaper};

    /// The bytes in one unit of `ru_maxrss`.
    pub const MAXRSS_UNIT: u64 = 1024;

    /// This program, even if its file has been replaced since it started.
    pub fn own_executable() -> io::Result<PathBuf> {
        Ok("/proc/self/exe".into())
    }

    /// Makes this process the parent of its descendants when their own parents die.
    pub fn adopt_orphans() {
        let _ = set_child_subreaper(Some(getpid()));
    }

    pub fn children(parent: Pid) -> Vec<Pid> {
        let threads = fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero()));
        let mut found = Vec::new();
        for thread in threads.into_iter().flatten().flatten() {
            let list = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            found.extend(list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)));
        }
        found
    }

    /// The resident bytes of everything below `ancestor`.
    pub fn memory_below(ancestor: Pid) -> u64 {
        let mut pending = children(ancestor);
        let mut pages = 0;
        while let Some(pid) = pending.pop() {
            let sizes = fs::read_to_string(format!("/proc/{}/statm", pid.as_raw_nonzero()));
            pages += sizes.ok().and_then(|line| line.split(' ').nth(1)?.parse().ok()).unwrap_or(0);
            pending.extend(children(pid));
        }
        pages * rustix::param::page_size() as u64
    }

    /// A wider pipe needs fewer switches between its two ends.
    pub fn widen(pipe: impl AsFd) {
        let _ = rustix::pipe::fcntl_setpipe_size(pipe, 256 << 10);
    }
}

#[cfg(not(target_os = "linux"))]
mod current {
    use std::io;
    use std::os::fd::AsFd;
    use std::path::PathBuf;

    use rustix::process::Pid;

    pub const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

    pub fn own_executable() -> io::Result<PathBuf> {
        std::env::current_exe()
    }

    pub fn adopt_orphans() {}

    pub fn children(_parent: Pid) -> Vec<Pid> {
        Vec::new()
    }

    pub fn memory_below(_ancestor: Pid) -> u64 {
        0
    }

    pub fn widen(_pipe: impl AsFd) {}
}
