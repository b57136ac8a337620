//! Notices that files have changed, by looking at them again and again. Unlike the system's change
//! events, that works on every kind of mount, and however an editor saves.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use super::{Listing, Reach};
use crate::model::hash;
use crate::system::interrupt;

const SHORTEST_PAUSE: Duration = Duration::from_millis(25);
/// In a large suite the pause grows, so that looking takes at most one part in this many of the time.
const PAUSE_FOR_EACH_LOOK: u32 = 10;

/// The clock by which files are dated may be this far behind.
const CLOCK_LAG: Duration = Duration::from_millis(20);

#[derive(Clone, PartialEq)]
struct Seen {
    /// When the file was last written, renamed or linked.
    changed: SystemTime,
    /// Builds and editors often write a file as it was, and that is no change.
    sha256: String,
    reach: Vec<Reach>,
}

pub struct Watcher {
    files: HashMap<PathBuf, Seen>,
    /// A file that is listed for the first time has changed only if it is newer than this.
    since: SystemTime,
}

fn changed(path: &Path) -> Option<SystemTime> {
    let found = path.metadata().ok()?;
    Some(SystemTime::UNIX_EPOCH + Duration::new(found.ctime().max(0) as u64, found.ctime_nsec() as u32))
}

impl Watcher {
    pub fn start() -> Self {
        Self { files: HashMap::new(), since: SystemTime::now() }
    }

    /// The files that were listed before.
    pub fn last_listing(&self) -> Listing {
        self.files.iter().map(|(path, seen)| (path.clone(), seen.reach.clone())).collect()
    }

    /// Waits until files have changed and then kept still for a moment, and returns those. After a signal it returns none.
    pub fn wait(&mut self, list: &dyn Fn() -> Listing) -> Listing {
        let mut earlier = HashMap::new();
        while !interrupt::received() {
            let (started, now) = (Instant::now(), SystemTime::now());
            let different = self.look(list(), &earlier);
            if !different.is_empty() && different == earlier {
                self.since = now - CLOCK_LAG;
                return different.into_iter().map(|(path, seen)| self.accept(path, seen)).collect();
            }
            earlier = different;
            thread::sleep(SHORTEST_PAUSE.max(started.elapsed() * PAUSE_FOR_EACH_LOOK).min(Duration::from_secs(2)));
        }
        Listing::new()
    }

    /// The files whose contents differ from the accepted ones. One that is gone has nothing beside it.
    fn look(&mut self, listing: Listing, earlier: &HashMap<PathBuf, Option<Seen>>) -> HashMap<PathBuf, Option<Seen>> {
        let is_gone = |path: &&PathBuf| !path.exists();
        let mut different: HashMap<_, _> = self.files.keys().filter(is_gone).map(|path| (path.clone(), None)).collect();
        for (path, reach) in listing {
            let (old, Some(changed)) = (self.files.get(&path), changed(&path)) else { continue };
            let known =
                old.into_iter().chain(earlier.get(&path).into_iter().flatten()).find(|seen| seen.changed == changed);
            let Some(sha256) = known.map(|seen| seen.sha256.clone()).or_else(|| hash::of_file(&path).ok()) else {
                continue;
            };
            let seen = Seen { changed, sha256, reach };
            if old.map_or(changed >= self.since, |old| old.sha256 != seen.sha256) {
                different.insert(path, Some(seen));
            } else {
                self.files.insert(path, seen);
            }
        }
        different
    }

    fn accept(&mut self, path: PathBuf, seen: Option<Seen>) -> (PathBuf, Vec<Reach>) {
        let old = self.files.remove(&path);
        let reach = old.iter().chain(&seen).flat_map(|seen| seen.reach.clone()).collect();
        self.files.extend(seen.map(|seen| (path.clone(), seen)));
        (path, reach)
    }
}
