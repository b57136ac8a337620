//! Ctrl-C, SIGTERM and SIGHUP. They only set a flag: every wait looks at it and unwinds, which
//! kills the children and drops half-written files.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn catch() -> Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
    }
    Ok(())
}

/// The exit code that a shell gives to the signal received, if one was.
pub fn exit_code() -> Option<u8> {
    match RECEIVED.load(Ordering::Relaxed) {
        0 => None,
        signal => Some(128 + signal as u8),
    }
}

pub fn received() -> bool {
    exit_code().is_some()
}

pub fn check() -> Result<()> {
    ensure!(!received(), "interrupted");
    Ok(())
}
