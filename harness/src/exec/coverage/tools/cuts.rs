//! Tells a serving program's coverage tool where one input ends and the next begins.
//!
//! Two named pipes lie beside its LCOV file. A byte in `cut` makes the tool write its lines so far as one
//! part. In Python and Java a thread does that, and then puts a byte into `done`. Node has no thread to
//! spare: it looks into `cut` whenever it has read from stdin, and does not answer.

use std::ffi::CString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::Tool;

const PATIENCE: Timespec = Timespec { tv_sec: 10, tv_nsec: 0 };

pub struct Cuts {
    cut: File,
    done: Option<File>,
}

impl Cuts {
    pub fn new(folder: &Path, tool: &Tool) -> Result<Self> {
        let done = (!matches!(tool, Tool::Node)).then(|| pipe(&folder.join("done"))).transpose()?;
        Ok(Self { cut: pipe(&folder.join("cut"))?, done })
    }

    /// Returns false if the tool did not answer.
    pub fn cut(&mut self) -> bool {
        let has_answered = |done: &mut File| {
            poll(&mut [PollFd::new(&*done, PollFlags::IN)], Some(&PATIENCE)) == Ok(1)
                && done.read_exact(&mut [0]).is_ok()
        };
        self.cut.write_all(b"!").is_ok() && self.done.as_mut().is_none_or(has_answered)
    }
}

/// It is opened at both ends, so that neither side waits for the other to open it.
fn pipe(path: &Path) -> io::Result<File> {
    let name = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: `name` is a live string with a zero at its end.
    if unsafe { libc::mkfifo(name.as_ptr(), 0o600) } != 0 {
        return Err(io::Error::last_os_error());
    }
    File::options().read(true).write(true).open(path)
}
