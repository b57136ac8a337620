//! A program for conform. Build it with `rustc -O --edition=2024 port.rs`, and run it as `./port [TASK]`, with one
//! input on stdin.

use std::error::Error;
use std::io::Write;

/// Returns the output for one input, or an error to reject the input.
///
/// Call `adapter::text(input)?` to read the input as UTF-8. The output may be a `String` instead. One process may
/// answer many inputs, so keep no state between calls.
///
/// This example run-length encodes each line, whatever the task.
fn solve(_task: &str, input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut output = Vec::new();
    for line in input.split_inclusive(|&byte| byte == b'\n') {
        for run in line.strip_suffix(b"\n").unwrap_or(line).chunk_by(|a, b| a == b) {
            if !run[0].is_ascii_lowercase() {
                return Err("expected only the letters a to z".into());
            }
            write!(output, "{}{}", run.len(), char::from(run[0]))?;
        }
        output.push(b'\n');
    }
    Ok(output)
}

// ---- The conform adapter starts here. Nothing below this line needs editing. ----
//
// It calls solve once, or for each request under --serve. An error is a rejection: exit code 2, with "error: MESSAGE"
// on stderr. A panic is a crash: exit code 1, with the trace. Rust cannot catch a stack overflow, so that ends the
// process. Whatever else is printed goes to stderr, even from C code or a child process.

fn main() -> std::io::Result<std::process::ExitCode> {
    adapter::run(|task, input| solve(task, input).map(adapter::into_bytes).map_err(|error| error.to_string()))
}

mod adapter {
    use std::backtrace::Backtrace;
    use std::ffi::c_int;
    use std::fs::File;
    use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
    use std::os::fd::{AsFd, AsRawFd};
    use std::process::ExitCode;
    use std::sync::Mutex;
    use std::time::{Duration, Instant};
    use std::{env, mem, panic};

    /// Returns the input as text, or an error if it is not UTF-8.
    #[allow(dead_code, reason = "a program that works on bytes does not call it")]
    pub fn text(input: &[u8]) -> Result<&str, &'static str> {
        std::str::from_utf8(input).map_err(|_| "the input is not UTF-8")
    }

    /// The panic hook leaves its traces here, as the stack is gone by the time a panic is caught.
    static TRACES: Mutex<String> = Mutex::new(String::new());

    pub fn into_bytes(output: impl Into<Vec<u8>>) -> Vec<u8> {
        output.into()
    }

    type Solve = fn(&str, &[u8]) -> Result<Vec<u8>, String>;

    /// Returns the exit code, stdout and stderr for one input.
    fn answer(solve: Solve, task: &str, input: &[u8]) -> (u8, Vec<u8>, String) {
        let result = panic::catch_unwind(|| solve(task, input));
        let traces = mem::take(&mut *TRACES.lock().unwrap());
        match result {
            Ok(Ok(output)) => (0, output, String::new()),
            Ok(Err(message)) => (2, Vec::new(), format!("error: {message}\n")),
            Err(_) => (1, Vec::new(), traces),
        }
    }

    /// Sends the buffered replies before each read, since a read may wait.
    struct FlushingStdin {
        stdin: File,
        replies: BufWriter<File>,
    }

    impl Read for FlushingStdin {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.replies.flush()?;
            self.stdin.read(buffer)
        }
    }

    fn serve(solve: Solve, real_stdout: File) -> io::Result<()> {
        let mut replies = BufWriter::with_capacity(1 << 16, real_stdout);
        replies.write_all(b"conform 1\n")?;
        // The requests move to another descriptor, so that solve and its children find stdin empty.
        let stdin = divert(io::stdin(), File::open("/dev/null")?)?;
        let mut requests = BufReader::with_capacity(1 << 16, FlushingStdin { stdin, replies });
        let mut flushed = Instant::now();
        let (mut header, mut input) = (String::new(), Vec::new());
        while requests.read_line(&mut header)? > 0 {
            let (task, length) = header.trim_ascii_end().split_once(' ').ok_or(io::ErrorKind::InvalidData)?;
            input.resize(length.parse().map_err(io::Error::other)?, 0);
            requests.read_exact(&mut input)?;
            let (code, stdout, stderr) = answer(solve, task, &input);
            let replies = &mut requests.get_mut().replies;
            if code == 0 {
                writeln!(replies, "0 {} 0", stdout.len())?;
                replies.write_all(&stdout)?;
            } else {
                write!(replies, "{code} 0 {}\n{stderr}", stderr.len())?;
            }
            // Slow cases must not hold back the replies before them.
            if flushed.elapsed() > Duration::from_millis(50) {
                replies.flush()?;
                flushed = Instant::now();
            }
            header.clear();
        }
        Ok(())
    }

    /// Points the descriptor of `stream` at `target`, and returns the file that it stood for.
    fn divert(stream: impl AsFd, target: impl AsFd) -> io::Result<File> {
        unsafe extern "C" {
            fn dup2(from: c_int, to: c_int) -> c_int;
        }
        let real = stream.as_fd().try_clone_to_owned()?;
        // SAFETY: dup2 touches no memory, and the stream's descriptor stays open.
        if unsafe { dup2(target.as_fd().as_raw_fd(), stream.as_fd().as_raw_fd()) } < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(real.into())
    }

    pub fn run(solve: Solve) -> io::Result<ExitCode> {
        let mut real_stdout = divert(io::stdout(), io::stderr())?;
        panic::set_hook(Box::new(|panic| {
            let trace = format!("{panic}\nstack backtrace:\n{}", Backtrace::force_capture());
            TRACES.lock().unwrap().push_str(&trace);
        }));
        let task = env::args().skip(1).next_back().unwrap_or_default();
        if task == "--serve" {
            return serve(solve, real_stdout).map(|()| ExitCode::SUCCESS);
        }
        let mut input = Vec::new();
        io::stdin().read_to_end(&mut input)?;
        let (code, stdout, stderr) = answer(solve, &task, &input);
        real_stdout.write_all(&stdout)?;
        io::stdout().flush()?;
        eprint!("{stderr}");
        Ok(code.into())
    }
}
