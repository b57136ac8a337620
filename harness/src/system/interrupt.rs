//! Ctrl-C, SIGTERM and SIGHUP. They only set a flag: every wait looks at it and unwinds, which
//! kills the children and drops half-written files.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

static IS_OUTDATED: AtomicBool = AtomicBool::new(false);

/// While this is set, a run unwinds as it does after a signal. The process can go on afterwards.
pub fn set_outdated(is_outdated: bool) {
    IS_OUTDATED.store(is_outdated, Ordering::Relaxed);
}

pub fn catch() -> Result<()> {
    // `nohup` asks for a hang-up to be ignored.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
        signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
    }
    Ok(())
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

/// The exit code that a shell gives to the signal received, if one was.
pub fn exit_code() -> Option<u8> {
    match RECEIVED.load(Ordering::Relaxed) {
        0 => None,
        signal => Some(128 + signal as u8),
    }
}

pub fn received() -> bool {
    exit_code().is_some() || IS_OUTDATED.load(Ordering::Relaxed)
}

pub fn check() -> Result<()> {
    ensure!(!received(), "interrupted");
    Ok(())
}
