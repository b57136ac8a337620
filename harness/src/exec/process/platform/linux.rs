use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::path::{Path, PathBuf};

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{Pid, getpid, set_child_subreaper};

/// The bytes in one unit of `ru_maxrss`.
pub const MAXRSS_UNIT: u64 = 1024;

/// This program, even if its file has been replaced since it started.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// A regular file with these bytes, open only for reading. It is gone once it is closed.
pub fn file_in_memory(bytes: &[u8]) -> Option<File> {
    let mut file = File::from(memfd_create("stdin", MemfdFlags::CLOEXEC).ok()?);
    file.write_all(bytes).ok()?;
    File::open(format!("/proc/self/fd/{}", file.as_raw_fd())).ok()
}

/// Makes this process the parent of its descendants when their own parents die.
pub fn adopt_orphans() {
    let _ = set_child_subreaper(Some(getpid()));
}

pub fn children(parent: Pid) -> Vec<Pid> {
    let children = Processes::at(Path::new("/proc")).children(parent.as_raw_nonzero().get());
    children.into_iter().filter_map(Pid::from_raw).collect()
}

/// The resident bytes of everything below `ancestor`.
pub fn memory_below(ancestor: Pid) -> u64 {
    Processes::at(Path::new("/proc")).pages_below(ancestor.as_raw_nonzero().get()) * rustix::param::page_size() as u64
}

/// The limit on processes that this process's control group sets, as in a container.
pub fn process_limit_of_group() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let group = Path::new("/sys/fs/cgroup").join(groups.lines().find_map(|line| line.strip_prefix("0::/"))?);
    group.ancestors().filter_map(|folder| fs::read_to_string(folder.join("pids.max")).ok()?.trim().parse().ok()).min()
}

/// A wider pipe needs fewer switches between its two ends.
pub fn widen(pipe: impl AsFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 256 << 10);
}

/// The tree of processes, as `/proc` shows it.
struct Processes<'a> {
    root: &'a Path,
    /// Some kernels do not list a thread's children. Every process is then asked for its parent.
    by_parent: Option<HashMap<i32, Vec<i32>>>,
}

impl<'a> Processes<'a> {
    fn at(root: &'a Path) -> Self {
        let mut processes = Self { root, by_parent: None };
        if !root.join("thread-self/children").exists() {
            let mut by_parent = HashMap::<_, Vec<_>>::new();
            for id in numbered_entries(root) {
                by_parent.entry(processes.status(id, "PPid:").unwrap_or(0)).or_default().push(id);
            }
            processes.by_parent = Some(by_parent);
        }
        processes
    }

    fn status(&self, id: i32, field: &str) -> Option<i32> {
        let status = fs::read_to_string(self.root.join(format!("{id}/status"))).ok()?;
        status.lines().find_map(|line| line.strip_prefix(field))?.trim().parse().ok()
    }

    fn children(&self, parent: i32) -> BTreeSet<i32> {
        if let Some(by_parent) = &self.by_parent {
            return by_parent.get(&parent).into_iter().flatten().copied().collect();
        }
        let threads = self.root.join(format!("{parent}/task"));
        let mut found = BTreeSet::new();
        for thread in numbered_entries(&threads) {
            let list = fs::read_to_string(threads.join(format!("{thread}/children"))).unwrap_or_default();
            // gVisor lists each thread of a child too, so each id is traced to its process.
            found.extend(list.split_whitespace().filter_map(|id| self.status(id.parse().ok()?, "Tgid:")));
        }
        found.remove(&parent);
        found
    }

    fn pages_below(&self, ancestor: i32) -> u64 {
        let (mut pending, mut counted, mut pages) = (self.children(ancestor), BTreeSet::new(), 0);
        while let Some(id) = pending.pop_first() {
            if counted.insert(id) {
                let sizes = fs::read_to_string(self.root.join(format!("{id}/statm")));
                pages += sizes.ok().and_then(|line| line.split(' ').nth(1)?.parse().ok()).unwrap_or(0);
                pending.extend(self.children(id));
            }
        }
        pages
    }
}

fn numbered_entries(folder: &Path) -> impl Iterator<Item = i32> + use<> {
    fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Process 1 has the child 2, of 100 pages and with the thread 3, and the grandchild 4, of 10 pages.
    fn pages(files: &[(&str, &str)]) -> u64 {
        let common = [
            ("2/status", "Tgid:\t2\nPPid:\t1\n"),
            ("2/statm", "999 100 0"),
            ("4/status", "Tgid:\t4\nPPid:\t2\n"),
            ("4/statm", "999 10 0"),
            ("5/status", "Tgid:\t5\nPPid:\t0\n"),
            ("5/statm", "999 1 0"),
        ];
        let root = tempfile::tempdir().unwrap();
        for (name, contents) in common.iter().chain(files) {
            crate::system::files::replace(&root.path().join(name), contents.as_bytes()).unwrap();
        }
        Processes::at(root.path()).pages_below(1)
    }

    #[test]
    fn memory_is_found_where_no_children_are_listed() {
        assert_eq!(pages(&[]), 110);
    }

    #[test]
    fn a_process_is_counted_once_where_its_threads_are_listed_too() {
        let lists = [("thread-self/children", ""), ("1/task/1/children", "2 3 "), ("2/task/2/children", "3 4 ")];
        let thread = [("3/status", "Tgid:\t2\nPPid:\t1\n"), ("3/statm", "999 100 0")];
        assert_eq!(pages(&[&lists[..], &thread].concat()), 110);
    }
}
