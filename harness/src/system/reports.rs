//! Tells conform's own reports from other files, by how they start.

use std::path::Path;

use super::files;

pub fn is_record(path: &Path) -> bool {
    files::start_of(path, 64).starts_with(br#"{"format":1,"plan":"#)
}

pub fn is_lcov(path: &Path) -> bool {
    let start = files::start_of(path, 256);
    start.starts_with(b"TN:") && memchr::memmem::find(&start, b"\nSF:").is_some()
}

/// Whether the file starts as one of conform's own reports does.
pub fn is_report(path: &Path) -> bool {
    let start = files::start_of(path, 1024);
    let start = String::from_utf8_lossy(&start);
    let is_marked = |opening: &str, mark: &str| start.starts_with(opening) && start.contains(mark);
    is_record(path)
        || is_marked("TN:", "\nSF:")
        || start.starts_with("## conform: ")
        || is_marked("<?xml", r#"<testsuites name="conform""#)
        || is_marked("<!doctype html>", "<title>conform: ")
}
