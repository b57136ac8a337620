//! One running program. A single thread moves all three of its streams, so none can block another.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

use super::feed::Feed;
use super::launcher::{self, Ended, Launcher};
use super::{Command, End, Request, interrupt, machine, platform, stderr};

/// How often the clock, memory and Ctrl-C are looked at.
const TICK: Duration = Duration::from_millis(20);
const READ_SIZE: usize = 16 << 10;

pub struct Child {
    /// Held until the program has ended.
    launcher: Option<Launcher>,
    pid: i32,
    stdin: Option<PipeWriter>,
    stdout_pipe: Option<PipeReader>,
    stderr_pipe: Option<PipeReader>,
    memory_checked: Instant,
    pub started: Instant,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// The length that `stderr` would have if nothing were dropped.
    pub stderr_total: u64,
    pub ended: Option<Ended>,
}

impl Child {
    /// The inner error is the program's fault, and the outer one the harness's.
    /// Its stdin is `input`, or else a pipe to [`Child::write`] to.
    pub fn spawn(command: &Command, input: Option<File>) -> Result<Result<Self, End>> {
        interrupt::check()?;
        let pipe = || launcher::pipe().map_err(|error| machine::explain(error, "cannot make a pipe"));
        let (their_stdin, stdin) = match input {
            Some(file) => (OwnedFd::from(file), None),
            None => pipe().map(|(theirs, ours)| (theirs.into(), Some(ours)))?,
        };
        let ((stdout, their_stdout), (stderr, their_stderr)) = (pipe()?, pipe()?);
        for ours in stdin.iter().map(AsFd::as_fd).chain([stdout.as_fd(), stderr.as_fd()]) {
            ioctl_fionbio(ours, true)?;
        }
        let launcher = Launcher::acquire()?;
        let theirs = [their_stdin.as_fd(), their_stdout.as_fd(), their_stderr.as_fd()];
        let started = Instant::now();
        let pid = match launcher.start(command, theirs).context("lost a launcher process")? {
            Ok(pid) => pid,
            Err(error) => {
                launcher.release();
                if let Some(limit) = machine::limit_behind(&error) {
                    bail!("cannot start a program: {limit}");
                }
                return Ok(Err(End::NoStart(format!("`{}`: {error}", command.words[0]))));
            }
        };
        Ok(Ok(Self {
            launcher: Some(launcher),
            pid,
            stdin,
            stdout_pipe: Some(stdout),
            stderr_pipe: Some(stderr),
            memory_checked: started,
            started,
            stdout: Vec::new(),
            stderr: Vec::new(),
            stderr_total: 0,
            ended: None,
        }))
    }

    pub fn widen_pipes(&self) {
        self.stdin.iter().for_each(platform::widen);
        self.stdout_pipe.iter().for_each(platform::widen);
    }

    pub fn close_stdin(&mut self) {
        self.stdin = None;
    }

    /// Writes what the pipe will take, and tells whether there is no more to write.
    pub fn write(&mut self, feed: &mut Feed) -> Result<bool> {
        while let Some(stdin) = &mut self.stdin {
            let pending = feed.pending().context("cannot read a cached input")?;
            if pending.is_empty() {
                break;
            }
            match stdin.write(pending) {
                Ok(written) => feed.advance(written),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(false),
                // A program is free not to read its input.
                Err(_) => self.close_stdin(),
            }
        }
        Ok(true)
    }

    /// Waits up to a tick for output, for the end, or for room to write, and takes in what came.
    pub fn wait(&mut self, to_write: bool, stderr_wanted: usize) -> Result<()> {
        interrupt::check()?;
        let Some(launcher) = &self.launcher else {
            return Ok(());
        };
        let mut watched = vec![PollFd::new(&launcher.socket, PollFlags::IN)];
        let outputs = [&self.stdout_pipe, &self.stderr_pipe].into_iter().flatten();
        watched.extend(outputs.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        watched.extend(self.stdin.iter().filter(|_| to_write).map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
        match poll(&mut watched, Some(&Timespec::try_from(TICK)?)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error).context("cannot wait for a program"),
        }
        if !watched[0].revents().is_empty() {
            self.reap();
        }
        self.read(stderr_wanted);
        Ok(())
    }

    fn read(&mut self, stderr_wanted: usize) {
        read_available(&mut self.stdout_pipe, &mut self.stdout);
        self.stderr_total += read_available(&mut self.stderr_pipe, &mut self.stderr) as u64;
        stderr::cap(&mut self.stderr, stderr_wanted);
    }

    /// The limit, other than on stdout, that the work begun at `started` has passed.
    pub fn over_limit(&mut self, request: &Request, started: Instant) -> Option<End> {
        let limits = &request.limits;
        if self.stderr_total > stderr::limit(limits.output) {
            return Some(End::OutputLimit(stderr::limit(limits.output)));
        }
        let launcher = self.launcher.as_ref()?;
        if self.memory_checked.elapsed() >= TICK {
            self.memory_checked = Instant::now();
            if platform::memory_below(launcher.pid) > limits.memory {
                return Some(End::MemoryLimit(limits.memory));
            }
        }
        (started.elapsed() > limits.time).then_some(End::Timeout(limits.time))
    }

    /// How the program ended, if it has.
    pub fn end(&self) -> Option<End> {
        let status = ExitStatus::from_raw(self.ended.as_ref()?.status);
        Some(status.signal().map_or_else(|| End::Exit(status.code().unwrap_or(0) as u8), End::Signal))
    }

    /// Kills the program and all that it started, and returns when they are gone.
    pub fn kill(&mut self) {
        if self.launcher.is_some() {
            launcher::kill(self.pid);
            self.reap();
        }
    }

    fn reap(&mut self) {
        let Some(launcher) = self.launcher.take() else {
            return;
        };
        self.ended = Some(match launcher.wait() {
            Ok(ended) => {
                launcher.release();
                ended
            }
            Err(_launcher_was_killed) => {
                launcher::kill(self.pid);
                Ended { status: libc::SIGKILL, peak_memory: None, left_children: false }
            }
        });
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Reads until the pipe is empty, or has given as much as a pipe can hold.
fn read_available(pipe: &mut Option<PipeReader>, into: &mut Vec<u8>) -> usize {
    const PIPE_CAPACITY: usize = 1 << 20;
    let before = into.len();
    while let Some(open) = pipe.as_ref().filter(|_| into.len() - before < PIPE_CAPACITY) {
        into.reserve(READ_SIZE);
        match rustix::io::read(open, spare_capacity(into)) {
            Err(Errno::AGAIN) => break,
            Ok(1..) | Err(Errno::INTR) => {}
            Ok(0) | Err(_) => *pipe = None,
        }
    }
    into.len() - before
}
