//! Finds the suite as it was: in a Git revision, or in a folder that holds another checkout.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::checkout;
use crate::exec::languages;
use crate::suite::Suite;
use crate::system::walk;

pub struct Revision {
    /// As the user typed it.
    pub name: String,
    /// It is empty if the revision had no manifest.
    pub suite: Suite,
    /// The tops of the old checkout and of today's.
    pub(super) folder: PathBuf,
    pub(super) today: PathBuf,
    /// Keeps a checkout in the cache from being removed while it is in use. A user's folder has none.
    pub(super) lease: Option<File>,
}

impl Revision {
    pub fn open(today: &Suite, name: &str, reference: Option<&str>) -> Result<Self> {
        let top = checkout::top_of(&today.root);
        let own = today.root.join(today.manifest.file_name().unwrap_or_default());
        let below = |top: &Path| own.strip_prefix(top).map(Path::to_owned).ok();
        // The folder may stand for any one above the manifest, as there need be no repository to say which.
        let given = walk::resolved(name.as_ref());
        let counterpart = own.ancestors().skip(1).find(|top| below(top).is_some_and(|path| given.join(path).is_file()));
        let (today_top, folder, lease) = match (counterpart, top) {
            (Some(counterpart), _) if given.is_dir() => {
                ensure!(given != counterpart, "--since {name} is this very checkout, which would excuse every failure");
                (counterpart.to_owned(), given, None)
            }
            (_, top) => {
                let top = top.with_context(|| {
                    format!("--since {name} is no folder that holds this suite, and the suite is in no Git repository")
                })?;
                let (folder, lease) = checkout::cached(&top, name)?;
                (top, folder, Some(lease))
            }
        };
        let manifest = folder.join(below(&today_top).context("the manifest lies outside its repository")?);
        let mut suite = Suite::at(folder.clone());
        if manifest.exists() {
            suite = Suite::load(Some(&manifest)).with_context(|| format!("cannot read the manifest at {name}"))?;
            languages::complete_suite(&mut suite);
        }
        // A reference that did not exist then leaves the old one in its place.
        let _ = reference.map(|reference| suite.set_reference(reference));
        Ok(Self { name: name.to_owned(), suite, folder, today: today_top, lease })
    }

    /// Drops what has been built, since it may hold today's code.
    pub(super) fn discard_builds(&self) {
        let in_place = ["builds", "installs"].map(|name| self.suite.root.join(".conform").join(name));
        for built in if self.lease.is_some() { std::slice::from_ref(&self.folder) } else { &in_place } {
            let _ = std::fs::remove_dir_all(built);
        }
    }
}
