use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::PathBuf;

use rustix::process::Pid;

pub const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn file_in_memory(_bytes: &[u8]) -> Option<File> {
    None
}

pub fn adopt_orphans() {}

pub fn children(_parent: Pid) -> Vec<Pid> {
    Vec::new()
}

pub fn memory_below(_ancestor: Pid) -> u64 {
    0
}

pub fn process_limit_of_group() -> Option<u64> {
    None
}

pub fn widen(_pipe: impl AsFd) {}
