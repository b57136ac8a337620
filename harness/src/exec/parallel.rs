//! Work shared among threads, each taking the next item when it is free.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::Result;

use crate::exec::process::machine;

/// As much as the main thread usually has. Deeply nested JSON is read by recursion.
const STACK: usize = 8 << 20;

#[derive(Clone, Copy)]
pub struct Threads(NonZeroUsize);

impl Threads {
    /// As many as `wanted`, or else one for each core.
    pub fn new(wanted: Option<NonZeroUsize>) -> Self {
        Self(wanted.or_else(|| thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN))
    }

    pub fn count(self) -> usize {
        self.0.get()
    }

    /// Does `work`, and meanwhile `ahead` if there is a thread to spare. So `ahead` must only save time.
    pub fn meanwhile<R>(self, ahead: impl FnOnce() + Send, work: impl FnOnce() -> R) -> R {
        thread::scope(|scope| {
            if self.count() > 1 {
                let _ = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, ahead);
            }
            work()
        })
    }

    /// Applies `work` to each item. Results keep the items' order. After an error no new item is
    /// begun, and the earliest item's error is the one returned.
    pub fn map<'a, T: Sync, R: Send>(self, items: &'a [T], work: impl Fn(&'a T) -> Result<R> + Sync) -> Result<Vec<R>> {
        let next = AtomicUsize::new(0);
        let take_items = || {
            let mut done = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else {
                    return done;
                };
                let result = work(item);
                if result.is_err() {
                    next.store(items.len(), Ordering::Relaxed);
                }
                done.push((index, result));
            }
        };
        let mut results = thread::scope(|scope| {
            let start = |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, take_items);
            let others = (1..self.count().min(items.len())).map(start).collect::<Result<Vec<_>, _>>();
            let others = others.map_err(|error| {
                next.store(items.len(), Ordering::Relaxed);
                machine::explain(error, "cannot start a thread")
            })?;
            let mut results = take_items();
            for other in others {
                results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            anyhow::Ok(results)
        })?;
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
