//! A program in `--serve` mode: many inputs through one process, sent ahead of their replies.

use std::mem;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::child::Child;
use super::feed::Feed;
use super::frame::{self, Parsed};
use super::{Command, End, Outcome, Request, machine, stderr};
use crate::model::text;

/// The silence that shows that a worker's stray output is no flood.
const GRACE: Duration = Duration::from_millis(250);

pub struct Worker {
    child: Child,
    greeted: bool,
    owes_nothing: bool,
}

/// What follows the last whole reply in the bytes read so far.
enum Rest {
    Nothing,
    /// Part of a frame. The text describes the fault, should no more come.
    Unfinished(String),
    Wrong(String),
}

impl Worker {
    /// The inner error is the program's fault, and the outer one the harness's.
    pub fn start(command: &Command) -> Result<Result<Self, End>> {
        Ok(Child::spawn(command, None)?.map(|child| {
            child.widen_pipes();
            Self { child, greeted: false, owes_nothing: true }
        }))
    }

    /// Whether it is waiting for a request, with nothing owed either way.
    pub fn can_take_more(&self) -> bool {
        self.owes_nothing && self.child.ended.is_none()
    }

    /// Waits for the greeting, within the limits of `request`. If the worker fails first, returns how.
    pub fn await_greeting(&mut self, request: &Request) -> Result<Option<Outcome>> {
        let since = Instant::now();
        while !self.greeted {
            self.child.wait(false, 0)?;
            let (_, rest) = self.take_replies(&[]);
            if let Some(end) = self.fault(request, rest, since)? {
                self.child.kill();
                return Ok(Some(Outcome::new(end, Vec::new(), mem::take(&mut self.child.stderr))));
            }
        }
        Ok(None)
    }

    /// Passes each reply to `on_reply`, in order. If the worker fails first, returns how: with more
    /// than one request under way, that need not be the fault of the first one left unanswered.
    pub fn exchange(
        &mut self,
        task: &str,
        mut owed: &[Request],
        on_reply: &mut dyn FnMut(Outcome) -> ControlFlow<()>,
    ) -> Result<Option<Outcome>> {
        self.owes_nothing = false;
        self.child.stderr.clear();
        let mut feed = Feed::new(Some(task), owed);
        let mut since = Instant::now();
        let mut all_written = true;
        while !owed.is_empty() {
            all_written = self.child.write(&mut feed)?;
            self.child.wait(!all_written, 0)?;
            let was_greeted = self.greeted;
            let (replies, rest) = self.take_replies(owed);
            if !replies.is_empty() {
                // Replies that arrive together cannot be timed apart, so they share the wait.
                let time = since.elapsed() / replies.len() as u32;
                owed = &owed[replies.len()..];
                for reply in replies {
                    if on_reply(Outcome { time, ..reply }).is_break() {
                        return Ok(None);
                    }
                }
                self.child.stderr_total = 0;
                since = Instant::now();
            } else if self.greeted != was_greeted {
                since = Instant::now();
            }
            if let Some(request) = owed.first()
                && let Some(end) = self.fault(request, rest, since)?
            {
                self.child.kill();
                let failure = Outcome::new(end, Vec::new(), mem::take(&mut self.child.stderr));
                machine::check(&failure, &self.child.stdout)?;
                return Ok(Some(Outcome { time: since.elapsed(), ..failure }));
            }
        }
        self.owes_nothing = all_written;
        self.child.stdout.shrink_to(1 << 20);
        Ok(None)
    }

    pub fn close_input(&mut self) {
        self.child.close_stdin();
    }

    /// Closes its input. It must then exit 0 within `time`, and print nothing more. If it does
    /// anything else, this says what.
    pub fn finish(mut self, time: Duration) -> Result<Option<String>> {
        let started = Instant::now();
        self.close_input();
        self.child.stderr.clear();
        while self.child.ended.is_none() && self.child.stdout.is_empty() && started.elapsed() < time {
            self.child.wait(false, 0)?;
        }
        let what = match self.child.end() {
            _ if !self.child.stdout.is_empty() => format!("printed {}", text::quoted(&self.child.stdout, 100)),
            Some(End::Exit(0)) => return Ok(None),
            Some(end) => end.to_string(),
            None => format!("was still running after {time:?}"),
        };
        Ok(Some(format!("{what}\n{}", String::from_utf8_lossy(&text::both_ends(&self.child.stderr, 500, 1000)))))
    }

    fn take_replies(&mut self, owed: &[Request]) -> (Vec<Outcome>, Rest) {
        let mut bytes = self.child.stdout.as_slice();
        let shown = |bytes: &[u8]| text::quoted(bytes.split_inclusive(|&b| b == b'\n').next().unwrap_or_default(), 60);
        let mut replies = Vec::new();
        if !self.greeted {
            let wrong = || format!("printed {} where the greeting \"conform 1\\n\" belongs", shown(bytes));
            match frame::greeting(bytes) {
                Parsed::Whole(()) => (self.greeted, bytes) = (true, &bytes[frame::GREETING.len()..]),
                Parsed::Partial if bytes.is_empty() => return (replies, Rest::Nothing),
                Parsed::Partial => return (replies, Rest::Unfinished(wrong())),
                Parsed::Wrong => return (replies, Rest::Wrong(wrong())),
            }
        }
        let stray = |bytes| {
            format!("printed {} outside a reply: it looks like a stray line, or a wrong length before it", shown(bytes))
        };
        let rest = loop {
            if bytes.is_empty() {
                break Rest::Nothing;
            }
            let Some(request) = owed.get(replies.len()) else {
                replies.pop();
                break Rest::Wrong(stray(bytes));
            };
            let header = match frame::header(bytes) {
                Parsed::Whole(header) => header,
                Parsed::Partial => break Rest::Unfinished(stray(bytes)),
                Parsed::Wrong => break Rest::Wrong(stray(bytes)),
            };
            let body = &bytes[header.length..];
            let announced = header.stdout.saturating_add(header.stderr);
            if header.stdout > request.limits.output || header.stderr > stderr::limit(request.limits.output) {
                break Rest::Wrong(format!("announced a huge length, {announced} bytes, and did not send them"));
            }
            let Some((body, after)) = body.split_at_checked(announced as usize) else {
                break Rest::Unfinished(format!(
                    "announced a length of {announced} bytes and sent {}: it looks like a wrong length or a missing flush",
                    body.len()
                ));
            };
            let (stdout, stderr) = body.split_at(header.stdout as usize);
            let mut reply = Outcome::new(End::Exit(header.exit), stdout.to_vec(), stderr.to_vec());
            stderr::cap(&mut reply.stderr, request.stderr_wanted);
            replies.push(reply);
            bytes = after;
        };
        let taken = self.child.stdout.len() - bytes.len();
        self.child.stdout.drain(..taken);
        (replies, rest)
    }

    /// Why `request`, awaited `since` then, will get no reply; nothing if it still may.
    fn fault(&mut self, request: &Request, rest: Rest, since: Instant) -> Result<Option<End>> {
        if let Rest::Wrong(what) = rest {
            let flooded = self.drain(request, since)?;
            return Ok(Some(if flooded { End::OutputLimit(request.limits.output) } else { End::Protocol(what) }));
        }
        let Some(end) = self.child.over_limit(request, since).or_else(|| self.child.end()) else {
            return Ok(None);
        };
        Ok(Some(match (end, rest) {
            (End::Timeout(_), Rest::Unfinished(what)) => End::Stalled(what),
            (End::Exit(0), Rest::Unfinished(what)) => End::Protocol(what),
            (End::Exit(code), _) if !self.greeted => {
                End::Protocol(format!("exited with code {code} before the greeting: does it offer --serve?"))
            }
            (End::Exit(code), _) => End::Quit(code),
            (end, _) => end,
        }))
    }

    /// Reads on until the worker falls silent, and tells whether it passed the output limit first.
    fn drain(&mut self, request: &Request, since: Instant) -> Result<bool> {
        self.child.close_stdin();
        let (mut total, mut heard) = (0, Instant::now());
        loop {
            if !self.child.stdout.is_empty() {
                total += self.child.stdout.len() as u64;
                heard = Instant::now();
                self.child.stdout.clear();
            }
            let flooded = total > request.limits.output;
            let over = self.child.ended.is_some() || self.child.over_limit(request, since).is_some();
            if flooded || over || heard.elapsed() > GRACE {
                return Ok(flooded);
            }
            self.child.wait(false, 0)?;
        }
    }
}
