//! Bytes on their way to a program's stdin. Large inputs stay on disk until the pipe has room.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::{Request, frame, platform};

const BUFFER: usize = 256 << 10;

#[derive(Clone)]
pub enum Input<'a> {
    Bytes(Cow<'a, [u8]>),
    File { path: Box<Path>, bytes: u64 },
}

impl<'a> From<&'a [u8]> for Input<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self::Bytes(Cow::Borrowed(bytes))
    }
}

impl<'a> Input<'a> {
    pub const EMPTY: Self = Self::Bytes(Cow::Borrowed(b""));

    pub fn len(&self) -> u64 {
        match self {
            Self::Bytes(bytes) => bytes.len() as u64,
            Self::File { bytes, .. } => *bytes,
        }
    }

    pub fn load(self) -> io::Result<Cow<'a, [u8]>> {
        match self {
            Self::Bytes(bytes) => Ok(bytes),
            Self::File { path, .. } => fs::read(path).map(Cow::Owned),
        }
    }

    /// The input as a regular file that cannot be written to, which is what `program < file` and contest judges give.
    pub(super) fn open(&self) -> io::Result<File> {
        match self {
            Self::File { path, .. } => File::open(path),
            Self::Bytes(bytes) => platform::file_in_memory(bytes).map_or_else(
                || {
                    let mut file = tempfile::NamedTempFile::new()?;
                    file.write_all(bytes)?;
                    File::open(file.path())
                },
                Ok,
            ),
        }
    }
}

pub struct Feed<'a> {
    /// When serving, the task named in each request's header.
    task: Option<&'a str>,
    requests: &'a [Request<'a>],
    /// The rest of an input that did not fit the buffer.
    rest: Option<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    written: usize,
}

impl<'a> Feed<'a> {
    pub fn new(task: Option<&'a str>, requests: &'a [Request<'a>]) -> Self {
        Self { task, requests, rest: None, buffer: Vec::new(), written: 0 }
    }

    /// The bytes to write next; none when all are written.
    pub fn pending(&mut self) -> io::Result<&[u8]> {
        if self.written == self.buffer.len() {
            self.refill()?;
        }
        Ok(&self.buffer[self.written..])
    }

    pub fn advance(&mut self, bytes: usize) {
        self.written += bytes;
    }

    fn refill(&mut self) -> io::Result<()> {
        self.buffer.clear();
        self.written = 0;
        while self.buffer.len() < BUFFER {
            if let Some(rest) = &mut self.rest {
                if rest.take(BUFFER as u64).read_to_end(&mut self.buffer)? < BUFFER {
                    self.rest = None;
                }
                continue;
            }
            let Some(request) = self.requests.split_off_first() else {
                break;
            };
            if let Some(task) = self.task {
                frame::push_request_header(&mut self.buffer, task, request.input.len());
            }
            match &request.input {
                Input::Bytes(bytes) if bytes.len() < BUFFER => self.buffer.extend_from_slice(bytes),
                Input::Bytes(bytes) => self.rest = Some(Box::new(&**bytes)),
                Input::File { path, .. } => self.rest = Some(Box::new(File::open(path)?)),
            }
        }
        Ok(())
    }
}
