//! Answers many cases from one process.
//!
//! ```text
//! greeting: conform 1 LF
//! request:  TASK SPACE stdin-length LF                          stdin bytes
//! reply:    EXIT SPACE stdout-length SPACE stderr-length LF     stdout bytes, stderr bytes
//! ```

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use super::{Program, Reply};
use crate::protocol::{MAX_INPUT, Rejection, quote};
use crate::tasks;

const BUFFER_BYTES: usize = 1 << 16;
const MAX_HEADER: u64 = 1 << 16;

/// Flushes the replies before each read of the requests, as any such read may block.
struct FlushBeforeRead<R, W> {
    requests: R,
    replies: W,
}

impl<R: Read, W: Write> Read for FlushBeforeRead<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.replies.flush()?;
        self.requests.read(buffer)
    }
}

pub fn serve(program: &Program, requests: impl Read, replies: impl Write) -> io::Result<()> {
    let mut replies = BufWriter::with_capacity(BUFFER_BYTES, replies);
    replies.write_all(b"conform 1\n")?;
    let mut streams = BufReader::with_capacity(BUFFER_BYTES, FlushBeforeRead { requests, replies });
    let (mut header, mut input) = (Vec::new(), Vec::new());
    loop {
        header.clear();
        if streams.by_ref().take(MAX_HEADER).read_until(b'\n', &mut header)? == 0 {
            return Ok(());
        }
        let (name, length) =
            split_header(&header).ok_or_else(|| malformed("a task, a length and a line feed", &quote(&header)))?;

        let fits = length <= MAX_INPUT as u64;
        let mut body = streams.by_ref().take(length);
        input.clear();
        let received = if fits { body.read_to_end(&mut input)? as u64 } else { io::copy(&mut body, &mut io::sink())? };
        if received < length {
            return Err(malformed(&format!("{length} bytes"), "end of input"));
        }

        let Reply { exit, stdout, stderr } = Reply::from(match tasks::find(name) {
            Ok(task) if fits => program.answer(task, &input),
            Ok(_) => Err(Rejection::oversized().into()),
            Err(unknown) => Err(unknown.into()),
        });
        write!(streams.get_mut().replies, "{exit} {} {}\n{stdout}{stderr}", stdout.len(), stderr.len())?;
    }
}

fn split_header(header: &[u8]) -> Option<(&[u8], u64)> {
    let header = header.strip_suffix(b"\n")?;
    let space = header.iter().position(|&byte| byte == b' ')?;
    let digits = &header[space + 1..];
    let length = str::from_utf8(digits).ok()?.parse().ok()?;
    digits[0].is_ascii_digit().then_some((&header[..space], length))
}

fn malformed(wanted: &str, found: &str) -> io::Error {
    Rejection::new("request", wanted, found).into()
}
