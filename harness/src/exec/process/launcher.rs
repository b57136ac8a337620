//! A small copy of conform that is the parent of one program at a time.
//!
//! Programs are not children of the harness itself, for three reasons. A child's `ru_maxrss` starts
//! at its parent's, so only a small parent can measure it. Whatever a program leaves behind falls
//! to its own launcher, so it is found and blamed rightly. And a launcher outlives a harness that
//! is killed outright, long enough to kill the program.

use std::io::{self, IoSlice, IoSliceMut, PipeReader, PipeWriter, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::sync::Mutex;
use std::sync::atomic::{AtomicI32, Ordering};

use anyhow::Result;
use rustix::io::{Errno, FdFlags, fcntl_setfd};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
    recvmsg, sendmsg,
};
use rustix::process::{self, Pid, Signal, WaitOptions};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Command, machine, platform};

/// The argument that makes conform a launcher.
pub const ARGUMENT: &str = "__launcher";

const FD_SPACE: usize = rustix::cmsg_space!(ScmRights(3));

static IDLE: Mutex<Vec<Launcher>> = Mutex::new(Vec::new());

/// Held while a pipe is made, and while a launcher is started. On macOS a new pipe is marked
/// close-on-exec only in a second step, and a process that started in between would keep it open.
static INHERITANCE: Mutex<()> = Mutex::new(());

/// A pipe that no launcher inherits.
pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let _turn = INHERITANCE.lock().unwrap();
    io::pipe()
}

/// Sent once the program and all that it started are gone.
#[derive(Serialize, Deserialize)]
pub struct Ended {
    /// As `wait` gives it.
    pub status: i32,
    pub peak_memory: Option<u64>,
    pub left_children: bool,
}

/// The harness's end of a launcher.
pub struct Launcher {
    pub socket: UnixStream,
    pub pid: Pid,
    /// Nothing is ever written here. When it closes, the launcher knows that the harness is gone.
    /// The socket would not do: on macOS, polling one that carries data can miss its hang-up.
    _lifeline: PipeWriter,
}

impl Launcher {
    pub fn acquire() -> Result<Self> {
        if let Some(idle) = IDLE.lock().unwrap().pop() {
            return Ok(idle);
        }
        let start = || -> io::Result<Self> {
            let _turn = INHERITANCE.lock().unwrap();
            let (socket, theirs) = UnixStream::pair()?;
            let (their_lifeline, lifeline) = io::pipe()?;
            let process = std::process::Command::new(platform::own_executable()?)
                .arg0("conform")
                .arg(ARGUMENT)
                .stdin(OwnedFd::from(theirs))
                .stdout(their_lifeline)
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()?;
            Ok(Self { socket, pid: Pid::from_child(&process), _lifeline: lifeline })
        };
        start().map_err(|error| machine::explain(error, "cannot start a program"))
    }

    pub fn release(self) {
        IDLE.lock().unwrap().push(self);
    }

    /// Starts `command` on these three streams. The inner error is the reason it would not start.
    pub fn start(&self, command: &Command, streams: [BorrowedFd; 3]) -> io::Result<io::Result<i32>> {
        let mut space = [MaybeUninit::uninit(); FD_SPACE];
        let mut fds = SendAncillaryBuffer::new(&mut space);
        fds.push(SendAncillaryMessage::ScmRights(&streams));
        sendmsg(&self.socket, &[IoSlice::new(b"!")], &mut fds, SendFlags::empty())?;
        send(&self.socket, command)?;
        let started: Result<i32, i32> = receive(&self.socket)?;
        Ok(started.map_err(io::Error::from_raw_os_error))
    }

    pub fn wait(&self) -> io::Result<Ended> {
        receive(&self.socket)
    }
}

/// Dismisses the idle launchers and waits for them, so that none outlives the harness.
pub fn dismiss_all() {
    let pids: Vec<Pid> = IDLE.lock().unwrap().drain(..).map(|launcher| launcher.pid).collect();
    for pid in pids {
        let _ = process::waitpid(Some(pid), WaitOptions::empty());
    }
}

/// Kills a program and its process group.
pub fn kill(program: i32) {
    if let Some(pid) = Pid::from_raw(program) {
        let _ = process::kill_process_group(pid, Signal::KILL);
        let _ = process::kill_process(pid, Signal::KILL);
    }
}

fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    socket.write_all(&[&body.len().to_ne_bytes()[..], &body].concat())
}

fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<T> {
    let mut length = [0; size_of::<usize>()];
    socket.read_exact(&mut length)?;
    let mut body = vec![0; usize::from_ne_bytes(length)];
    socket.read_exact(&mut body)?;
    Ok(serde_json::from_slice(&body)?)
}

/// The launcher's own main loop. It ends when the harness closes the socket.
pub fn main() -> io::Result<()> {
    static RUNNING: AtomicI32 = AtomicI32::new(0);
    platform::adopt_orphans();
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut is_watching = false;
    let mut watch_harness = || -> io::Result<()> {
        if !is_watching {
            std::thread::Builder::new().spawn(|| {
                while rustix::io::read(io::stdout(), &mut [0]) == Err(Errno::INTR) {}
                kill(RUNNING.load(Ordering::SeqCst));
            })?;
            is_watching = true;
        }
        Ok(())
    };
    while let Some([stdin, stdout, stderr]) = receive_streams(&socket)? {
        let command: Command = receive(&socket)?;
        machine::set_stack_size(command.stack);
        let start = |()| command.to_std().stdin(stdin).stdout(stdout).stderr(stderr).process_group(0).spawn();
        let started = watch_harness().and_then(start).map(|child| child.id() as i32);
        let started = started.map_err(|error| error.raw_os_error().unwrap_or(libc::EINVAL));
        let Ok(pid) = started else {
            send(&socket, &started)?;
            continue;
        };
        RUNNING.store(pid, Ordering::SeqCst);
        if send(&socket, &started).is_err() {
            kill(pid);
        }
        let ended = wait_for(pid)?;
        RUNNING.store(0, Ordering::SeqCst);
        send(&socket, &ended)?;
    }
    Ok(())
}

fn receive_streams(socket: &UnixStream) -> io::Result<Option<[OwnedFd; 3]>> {
    let mut space = [MaybeUninit::uninit(); FD_SPACE];
    let mut messages = RecvAncillaryBuffer::new(&mut space);
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut messages, RecvFlags::empty())?;
    let Some(RecvAncillaryMessage::ScmRights(fds)) = messages.drain().next() else {
        return Ok(None);
    };
    let fds: Vec<OwnedFd> = fds.collect();
    for fd in &fds {
        fcntl_setfd(fd, FdFlags::CLOEXEC)?;
    }
    Ok(fds.try_into().ok())
}

fn wait_for(program: i32) -> io::Result<Ended> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is a value.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    loop {
        // SAFETY: both pointers are to live locals. Waiting for any child also reaps orphans.
        match unsafe { libc::wait4(-1, &mut status, 0, &mut usage) } {
            pid if pid == program => break,
            -1 if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted => {
                return Err(io::Error::last_os_error());
            }
            _ => {}
        }
    }
    let peak_memory = Some(usage.ru_maxrss as u64 * platform::MAXRSS_UNIT);
    Ok(Ended { status, peak_memory, left_children: sweep(program) })
}

/// Kills and reaps what a program left running, and tells whether there was any.
fn sweep(program: i32) -> bool {
    let reap_the_dead = || loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some(_)) => {}
            some_live => break some_live.is_ok(),
        }
    };
    let mut orphans_live = reap_the_dead();
    let group_lives =
        Pid::from_raw(program).is_some_and(|group| process::kill_process_group(group, Signal::KILL).is_ok());
    let found = orphans_live || group_lives;
    while orphans_live {
        let orphans = platform::children(process::getpid());
        let killed = orphans.iter().filter(|&&pid| process::kill_process(pid, Signal::KILL).is_ok());
        if killed.count() == 0 {
            break;
        }
        let _ = process::wait(WaitOptions::empty());
        orphans_live = reap_the_dead();
    }
    found
}
