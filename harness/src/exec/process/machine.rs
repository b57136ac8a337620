//! Tells the machine's limits from a program's faults. A program that cannot start a thread because
//! the user may have no more processes has done nothing wrong.

use std::io;
use std::sync::LazyLock;

use anyhow::{Error, Result, anyhow, bail};
use rustix::io::Errno;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{End, Outcome, platform};

/// A program that passes a higher limit than this has most likely started processes without end.
const LOW_PROCESS_LIMIT: u64 = 2000;

/// What runtimes and shells print when they cannot start a process or a thread.
const COMPLAINTS: [&str; 8] = [
    "Resource temporarily unavailable",
    "EAGAIN",
    "pthread_create",
    "uv_thread_create",
    "native thread",
    "new OS thread",
    "start new thread",
    "Cannot fork",
];

/// The limits on the stack that this process started with.
static STACK: LazyLock<Rlimit> = LazyLock::new(|| getrlimit(Resource::Stack));

/// The stack that a program gets if it asks for `wanted`; nothing if it has no limit.
pub fn stack_size(wanted: Option<u64>) -> Option<u64> {
    wanted.map(|bytes| bytes.min(STACK.maximum.unwrap_or(u64::MAX))).or(STACK.current)
}

/// Sets the stack of the programs that this process starts from now on.
pub(super) fn set_stack_size(wanted: Option<u64>) {
    let _ = setrlimit(Resource::Stack, Rlimit { current: stack_size(wanted), maximum: STACK.maximum });
}

/// The lowest limit on processes and threads that applies here, and its name.
fn process_limit() -> Option<(u64, &'static str)> {
    let of_user = getrlimit(Resource::Nproc).current.map(|limit| (limit, "ulimit -u"));
    of_user.into_iter().chain(platform::process_limit_of_group().map(|limit| (limit, "pids.max"))).min()
}

fn processes_ran_out() -> String {
    let limit = process_limit().map(|(limit, name)| format!(" ({name} is {limit})")).unwrap_or_default();
    format!("the limit on processes and threads was reached{limit}: raise it, or try fewer --jobs")
}

/// The limit that `error` ran into, if it is one of the machine's.
pub(super) fn limit_behind(error: &io::Error) -> Option<String> {
    match Errno::from_io_error(error)? {
        Errno::AGAIN => Some(processes_ran_out()),
        Errno::MFILE | Errno::NFILE => {
            Some("the limit on open files (ulimit -n) was reached: raise it, or try fewer --jobs".to_owned())
        }
        Errno::NOMEM => Some("the machine is out of memory: try fewer --jobs".to_owned()),
        _ => None,
    }
}

/// An error of the harness's own, which names the limit behind it if there is one.
pub fn explain(error: io::Error, doing: &str) -> Error {
    anyhow!("{doing}: {}", limit_behind(&error).unwrap_or_else(|| error.to_string()))
}

/// Fails if a low limit on processes, and not the program, looks like the cause of `outcome`.
pub(super) fn check(outcome: &Outcome, printed: &[u8]) -> Result<()> {
    let complains =
        |stream: &[u8]| COMPLAINTS.iter().any(|words| memchr::memmem::find(stream, words.as_bytes()).is_some());
    let in_protocol = matches!(&outcome.end, End::Protocol(what) if complains(what.as_bytes()));
    if outcome.end != End::Exit(0)
        && (in_protocol || complains(&outcome.stderr) || complains(&printed[..printed.len().min(4096)]))
        && process_limit().is_some_and(|(limit, _)| limit < LOW_PROCESS_LIMIT)
    {
        bail!("a program could not do its work: {}", processes_ran_out());
    }
    Ok(())
}
