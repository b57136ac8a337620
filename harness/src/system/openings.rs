//! Tells which of some files, or of the files in some folders, have been opened, by any process. Only Linux can say.

use std::path::PathBuf;

use anyhow::Result;

pub use platform::Openings;

#[cfg(target_os = "linux")]
mod platform {
    use std::collections::HashMap;
    use std::ffi::OsStr;
    use std::mem::MaybeUninit;
    use std::os::fd::OwnedFd;
    use std::os::unix::ffi::OsStrExt;

    use anyhow::{Context, bail};
    use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
    use rustix::io::Errno;

    use super::{PathBuf, Result};

    /// The `notify` crate will not do here. It reports from a thread of its own, so there is no telling when
    /// all that happened before some moment has been reported.
    pub struct Openings {
        queue: OwnedFd,
        watched: HashMap<i32, PathBuf>,
    }

    impl Openings {
        pub fn watch(all: impl Iterator<Item = PathBuf>) -> Result<Self> {
            let queue = inotify::init(CreateFlags::NONBLOCK | CreateFlags::CLOEXEC)
                .context("cannot watch files: raise fs.inotify.max_user_instances")?;
            let mut watched = HashMap::new();
            // Listing a folder opens it, so all are listed before any is watched.
            for folder in all.collect::<Vec<_>>() {
                match inotify::add_watch(&queue, &folder, WatchFlags::OPEN) {
                    Ok(watch) => _ = watched.insert(watch, folder),
                    Err(Errno::NOENT | Errno::ACCESS) => {}
                    Err(error) => {
                        bail!("cannot watch {} ({error}): raise fs.inotify.max_user_watches", folder.display())
                    }
                }
            }
            Ok(Self { queue, watched })
        }

        /// The first file that `counts` among those that have been opened since the last call.
        pub fn first(&self, counts: impl Fn(&PathBuf) -> bool) -> Result<Option<PathBuf>> {
            let (mut buffer, mut first) = ([MaybeUninit::uninit(); 4096], None);
            let mut events = inotify::Reader::new(&self.queue, &mut buffer);
            loop {
                let event = match events.next() {
                    Err(Errno::AGAIN) => return Ok(first),
                    other => other?,
                };
                let name = event.file_name().map(|name| OsStr::from_bytes(name.to_bytes()));
                let file = self.watched.get(&event.wd()).map(|path| name.map_or(path.clone(), |name| path.join(name)));
                if event.events().contains(ReadFlags::QUEUE_OVERFLOW) {
                    first.get_or_insert("more files than could be listed".into());
                } else if !event.events().contains(ReadFlags::ISDIR) {
                    first = first.or(file.filter(&counts));
                }
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use super::{PathBuf, Result};

    pub enum Openings {}

    impl Openings {
        pub fn watch(_all: impl Iterator<Item = PathBuf>) -> Result<Self> {
            anyhow::bail!("--since needs Linux, where conform can see that an old program does not load today's code")
        }

        pub fn first(&self, _counts: impl Fn(&PathBuf) -> bool) -> Result<Option<PathBuf>> {
            match *self {}
        }
    }
}
