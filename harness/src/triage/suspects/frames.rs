//! Matches the frames of a crash's trace with the program's sources.

use super::Place;
use crate::exec::coverage::{Lines, Sources};
use crate::exec::languages;

/// The innermost frame in the program's own files, or in a library that its coverage tool `ran` through.
pub fn deepest(stderr: &[u8], sources: &Sources, ran: &Lines) -> Option<Place> {
    languages::frames(stderr).into_iter().find_map(|frame| {
        let source = sources.find(&frame.file);
        let is_users = sources.is_own(&source.path) || ran.0.contains_key(&source.path);
        (is_users && source.counts(frame.line)).then(|| (source.path.clone(), frame.line))
    })
}

/// The trace, with the name of the source wherever it has that of a copy.
pub fn naming_sources(stderr: &[u8], sources: &Sources) -> Vec<u8> {
    let (mut frames, mut trace) = (languages::frames(stderr), stderr.to_vec());
    frames.sort_by_key(|frame| std::cmp::Reverse(frame.span.start));
    for frame in frames {
        let source = sources.find(&frame.file);
        // Java names a file without its folder.
        let is_bare = !stderr[frame.span.clone()].contains(&b'/');
        let name = source.path.file_name().filter(|_| is_bare).unwrap_or(source.path.as_os_str());
        if source.is_of_a_copy {
            trace.splice(frame.span, name.as_encoded_bytes().iter().copied());
        }
    }
    trace
}
