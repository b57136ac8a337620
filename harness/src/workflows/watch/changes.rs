//! Notices that files have changed, by comparing their contents. The system's change events only say
//! when to look. Some mounts send none, so it also looks now and then without one.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::writers::Writers;
use super::{Listing, Reach};
use crate::exec::fingerprint::State;
use crate::model::hash;
use crate::system::interrupt;

/// Files must keep still for this long, since an editor may save in several steps.
const TICK: Duration = Duration::from_millis(25);
const PAUSE_WITHOUT_EVENTS: Duration = Duration::from_millis(500);
/// In a large suite that pause grows, so that idle looking takes one part in this many of the time.
const PAUSE_FOR_EACH_LOOK: u32 = 20;

/// A file that never keeps still is waited for during this many looks.
const MOST_LOOKS: usize = 8;
/// `conform run --watch | tee log` writes a run's last line this soon after its end.
const LAST_WORDS: Duration = Duration::from_millis(500);

#[derive(Clone, PartialEq)]
struct Seen {
    state: State,
    /// Builds and editors often write a file as it was, and that is no change. There is none until it is first read.
    sha256: Option<String>,
    reach: Vec<Reach>,
}

/// The files that differ from the accepted ones. One that is gone has nothing beside it.
type Differences = HashMap<PathBuf, Option<Seen>>;

pub struct Watcher {
    files: HashMap<PathBuf, Seen>,
    writers: Writers,
    events: Option<RecommendedWatcher>,
    has_event: Arc<AtomicBool>,
    folders: HashSet<PathBuf>,
}

impl Watcher {
    pub fn start() -> Self {
        let has_event = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_event);
        let events = notify::recommended_watcher(move |event: notify::Result<Event>| {
            flag.fetch_or(!event.is_ok_and(|event| event.kind.is_access()), Ordering::Relaxed);
        });
        Self {
            files: HashMap::new(),
            writers: Writers::default(),
            events: events.ok(),
            has_event,
            folders: HashSet::new(),
        }
    }

    /// Takes files as they are now, before everything that they affect is run. A file that is listed
    /// only later counts as changed, however old it is.
    pub fn accept_as_they_are(&mut self, listing: Listing) {
        for (path, reach) in listing {
            if let Some(state) = State::of(&path) {
                self.files.entry(path).or_insert(Seen { state, sha256: None, reach });
            }
        }
    }

    /// The files that were listed before.
    pub fn last_listing(&self) -> Listing {
        self.files.iter().map(|(path, seen)| (path.clone(), seen.reach.clone())).collect()
    }

    /// Returns the changes that come during a run, as soon as they outdate it, and else when it `has_ended`.
    /// With them come the files that changed and are taken to be the programs' own.
    pub fn during_run(&mut self, list: &dyn Fn() -> Listing, has_ended: &AtomicBool) -> (Listing, Vec<PathBuf>) {
        loop {
            let (started, is_over) = (Instant::now(), has_ended.load(Ordering::SeqCst));
            if is_over {
                thread::sleep(TICK);
            }
            let mut changes = self.take_changes(list, is_over);
            if is_over {
                self.writers.note_still(self.files.keys().filter(|path| !changes.contains_key(*path)));
            }
            let own = self.writers.take_programs_own(&mut changes);
            if is_over || !changes.is_empty() || interrupt::received() {
                return (changes, own);
            }
            self.pause(started.elapsed(), &|| has_ended.load(Ordering::SeqCst));
        }
    }

    /// Waits until files change, and returns those. After a signal it returns none.
    pub fn after_run(&mut self, list: &dyn Fn() -> Listing) -> Listing {
        let last_words = SystemTime::now() + LAST_WORDS;
        loop {
            let started = Instant::now();
            let mut changes = self.take_changes(list, true);
            let is_early = |path: &Path| self.files.get(path).is_some_and(|seen| seen.state.changed < last_words);
            changes.retain(|path, _| !(self.writers.is_a_programs(path) && is_early(path)));
            if !changes.is_empty() || interrupt::received() {
                return changes;
            }
            self.pause(started.elapsed(), &|| false);
        }
    }

    fn pause(&self, last_look: Duration, is_cut_short: &dyn Fn() -> bool) {
        let end = Instant::now() + PAUSE_WITHOUT_EVENTS.max(last_look * PAUSE_FOR_EACH_LOOK);
        while Instant::now() < end && !is_cut_short() && !interrupt::received() {
            thread::sleep(TICK);
            if self.has_event.swap(false, Ordering::Relaxed) {
                break;
            }
        }
    }

    /// Accepts the files that have changed, once they keep still. Unless `takes_all`, only a person's are looked at.
    fn take_changes(&mut self, list: &dyn Fn() -> Listing, takes_all: bool) -> Listing {
        let mut earlier = Differences::new();
        for _ in 0..MOST_LOOKS {
            let different = self.look(list(), &earlier, takes_all);
            if different == earlier {
                break;
            }
            earlier = different;
            thread::sleep(TICK);
        }
        earlier.into_iter().map(|(path, seen)| self.accept(path, seen)).collect()
    }

    fn look(&mut self, listing: Listing, earlier: &Differences, takes_all: bool) -> Differences {
        self.ask_for_events(&listing);
        // A file that is there but no longer listed has become ignored, or is known to be a build's.
        self.files.retain(|path, _| listing.contains_key(path) || !path.is_file());
        let may_look = |path: &Path, reach: &[Reach]| takes_all || self.writers.is_a_persons(path, reach);
        let gone = self.files.iter().filter(|(path, seen)| !path.is_file() && may_look(path, &seen.reach));
        let mut different: Differences = gone.map(|(path, _)| (path.clone(), None)).collect();
        for (path, reach) in listing.into_iter().filter(|(path, reach)| may_look(path, reach)) {
            let (old, Some(state)) = (self.files.get(&path), State::of(&path)) else { continue };
            let known =
                old.into_iter().chain(earlier.get(&path).into_iter().flatten()).find(|seen| seen.state == state);
            let sha256 = known.and_then(|seen| seen.sha256.clone()).or_else(|| hash::of_file(&path).ok());
            let seen = Seen { state, sha256, reach };
            if old.is_some_and(|old| old.state == state || (old.sha256.is_some() && old.sha256 == seen.sha256)) {
                self.files.insert(path, seen);
            } else {
                different.insert(path, Some(seen));
            }
        }
        different
    }

    /// Where the system refuses, a change is only noticed later.
    fn ask_for_events(&mut self, listing: &Listing) {
        let folders: HashSet<PathBuf> = listing.keys().filter_map(|path| path.parent()).map(Path::to_owned).collect();
        if let Some(events) = self.events.as_mut().filter(|_| !folders.is_subset(&self.folders)) {
            let mut paths = events.paths_mut();
            for folder in folders.difference(&self.folders) {
                let _ = paths.add(folder, RecursiveMode::NonRecursive);
            }
            let _ = paths.commit();
        }
        self.folders = folders;
    }

    fn accept(&mut self, path: PathBuf, seen: Option<Seen>) -> (PathBuf, Vec<Reach>) {
        let old = self.files.remove(&path);
        let reach = old.iter().chain(&seen).flat_map(|seen| seen.reach.clone()).collect();
        self.files.extend(seen.map(|seen| (path.clone(), seen)));
        (path, reach)
    }
}
