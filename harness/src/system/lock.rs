//! Lets runs in one checkout take turns. A lock is held until it is dropped, or its process ends.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::system::{files, interrupt};

/// Locks a file, which is made if it is missing.
pub fn file(path: &Path) -> Result<File> {
    wait_for(File::create(path).with_context(|| files::cannot_write(path))?, path)
}

/// Locks a folder, without writing anything into it.
pub fn folder(path: &Path) -> Result<File> {
    wait_for(File::open(path).with_context(|| format!("cannot open {}", path.display()))?, path)
}

fn wait_for(file: File, path: &Path) -> Result<File> {
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
            Err(TryLockError::Error(error)) => return Err(error).context(format!("cannot lock {}", path.display())),
        }
        interrupt::check()?;
    }
}
