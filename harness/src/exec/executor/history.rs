//! The requests that a worker has answered, kept so that another worker can be given the same ones.

use std::time::Duration;

use crate::exec::process::{Input, Request};
use crate::model::limits::Limits;

/// Requests beyond this many bytes in all are counted but not kept, and neither is a larger input.
const MOST_BYTES: usize = 4 << 20;
const LARGEST_INPUT: usize = 8 << 10;

#[derive(Debug, Default, PartialEq)]
pub struct History {
    answered: usize,
    stretches: Vec<Stretch>,
    kept_bytes: usize,
}

/// Requests in a row that have the same task and limits, and took little more than one time limit in all.
#[derive(Debug, PartialEq)]
struct Stretch {
    task: String,
    limits: Limits,
    inputs: Vec<u8>,
    lengths: Vec<u16>,
    time: Duration,
}

impl History {
    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.answered
    }

    pub fn is_empty(&self) -> bool {
        self.answered == 0
    }

    /// Adds requests that took `time` in all.
    pub fn extend(&mut self, task: &str, requests: &[Request], time: Duration) {
        self.answered += requests.len();
        for Request { input, limits, .. } in requests {
            let Input::Bytes(input) = input else { continue };
            if input.len() > LARGEST_INPUT || self.kept_bytes > MOST_BYTES {
                continue;
            }
            if self
                .stretches
                .last()
                .is_none_or(|last| last.task != task || last.limits != *limits || last.time > limits.time)
            {
                let (inputs, lengths) = (Vec::new(), Vec::new());
                self.stretches.push(Stretch {
                    task: task.to_owned(),
                    limits: *limits,
                    inputs,
                    lengths,
                    time: Duration::ZERO,
                });
                self.kept_bytes += size_of::<Stretch>();
            }
            if let Some(last) = self.stretches.last_mut() {
                last.inputs.extend_from_slice(input);
                last.lengths.push(input.len() as u16);
                last.time += time / requests.len() as u32;
                self.kept_bytes += input.len() + size_of::<u16>();
            }
        }
    }

    /// The kept requests in their order, a stretch at a time, with its task and the time that it took.
    pub fn requests(&self) -> impl Iterator<Item = (&str, Vec<Request<'_>>, Duration)> {
        self.stretches.iter().map(|stretch| {
            let mut rest = stretch.inputs.as_slice();
            let inputs = stretch.lengths.iter().filter_map(|&length| rest.split_off(..usize::from(length)));
            (
                stretch.task.as_str(),
                inputs.map(|input| Request::new(input.into(), stretch.limits)).collect(),
                stretch.time,
            )
        })
    }
}
