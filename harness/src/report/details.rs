//! One divergence as lines of text, each behind a label. Every format but HTML shows these.

use std::collections::HashSet;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::overview;
use crate::model::diff;
use crate::model::record::{Divergence, Minimal, Stream, Suspect};
use crate::model::text::{self, char_start, count, plain, visible};
use crate::model::verdict::Kind;

const YELLOW: Style = AnsiColor::Yellow.on_default();
const BOLD: Style = Style::new().bold();

const INPUT_LINES: usize = 6;
const INPUT_WIDTH: usize = 100;
const HEX_WIDTH: usize = 24;
const STDERR_HEAD: usize = 2;
const STDERR_TAIL: usize = 4;
const MOST_VARIANTS: usize = 8;
const MOST_SUSPECTS: usize = 5;
const PROSE_WIDTH: usize = 100;

/// `others` are the divergences of other ports and tasks that have the same cause.
pub fn coloured(divergence: &Divergence, others: &[&Divergence], lists_cases: bool) -> String {
    let Divergence { minimal, kind, .. } = divergence;
    let mut out = String::new();
    let elsewhere = |other: &&Divergence| {
        let port = if other.implementation == divergence.implementation {
            String::new()
        } else {
            format!("{} / ", other.implementation)
        };
        format!("{port}{} ({})", other.task, count(other.cases, "case"))
    };
    if !others.is_empty() {
        wrapped(&mut out, "also in", &others.iter().map(elsewhere).collect::<Vec<_>>().join(", "));
    }
    if let Some(why) = &divergence.like_pinned {
        wrapped(&mut out, "known", format!("It looks like a failure that the baseline pins. {why}").trim_end());
    }
    for hint in &divergence.hints {
        let _ = writeln!(out, "  {YELLOW}hint{YELLOW:#}     {BOLD}{}{BOLD:#}", plain(&hint.id));
        wrapped(&mut out, "", &hint.text);
    }
    if *kind != Kind::WrongOutput {
        wrapped(&mut out, "program", &divergence.summary);
    }
    divergence.trigger.iter().for_each(|trigger| wrapped(&mut out, "trigger", trigger));
    if *kind != Kind::UnexpectedPass {
        input(&mut out, divergence);
        divergence.passing.iter().for_each(|twin| out += &twin_lines(twin, &minimal.stdin));
        if !divergence.variants.is_empty() {
            wrapped(&mut out, "similar", &overview::variants(divergence, MOST_VARIANTS));
        }
        suspects(&mut out, divergence, others);
        difference(&mut out, *kind, minimal);
        other_outputs(&mut out, divergence);
    }
    divergence.checker.iter().for_each(|words| message(&mut out, "checker", words.as_bytes(), None));
    if minimal.stream == Stream::Stdout {
        message(&mut out, "stderr", &divergence.stderr, divergence.exception.as_deref());
    }
    if divergence.outputs.len() > 1 {
        let groups: Vec<String> =
            overview::agreement_groups(divergence).iter().map(|group| group.join(" = ")).collect();
        let _ = writeln!(out, "  agree    {}", plain(groups.join("  vs  ")));
    }
    let rerun = divergence.rerun.as_ref().filter(|rerun| **rerun != divergence.reproduce);
    for (label, command) in [("run", Some(&divergence.reproduce)), ("rerun", rerun)] {
        if let Some(command) = command.filter(|command| !command.is_empty()) {
            let _ = writeln!(out, "  {label:8} {BOLD}{}{BOLD:#}", plain(command));
        }
    }
    if lists_cases {
        out += &failing_cases(&[&[divergence], others].concat());
    }
    out
}

/// The same without colour, for the formats that quote it.
pub fn uncoloured(divergence: &Divergence, others: &[&Divergence], lists_cases: bool) -> String {
    anstream::adapter::strip_str(&coloured(divergence, others, lists_cases)).to_string()
}

/// A line for each failing case.
pub fn failing_cases(divergences: &[&Divergence]) -> String {
    let (mut out, mut label) = (String::new(), "cases");
    for Divergence { task, failing, cases, .. } in divergences {
        let unlisted = (*cases > failing.len()).then(|| format!("and {} more in {task}", cases - failing.len()));
        for line in failing.iter().map(|id| format!("{task}/{id}")).chain(unlisted) {
            let _ = writeln!(out, "  {:8} | {}", std::mem::take(&mut label), plain(line));
        }
    }
    out
}

/// Prose behind a margin, so that no line can start with a CI command.
fn wrapped(out: &mut String, mut label: &str, prose: &str) {
    let options =
        textwrap::Options::new(PROSE_WIDTH - 1).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    for line in textwrap::wrap(&plain(prose), options) {
        let _ = writeln!(out, "  {:8} | {line}", std::mem::take(&mut label));
    }
}

/// The first and the last lines of a message, and between them the one that has the `exception`.
fn message(out: &mut String, mut label: &str, text: &[u8], exception: Option<&str>) {
    let mut lines: Vec<&[u8]> = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').collect();
    if lines.len() > STDERR_HEAD + 1 + STDERR_TAIL {
        let middle = STDERR_HEAD..lines.len() - STDERR_TAIL;
        let has_exception =
            |line: &&&[u8]| exception.is_some_and(|words| String::from_utf8_lossy(line).contains(words));
        let gap = &b"..."[..];
        let kept = lines[middle.clone()].iter().find(has_exception).map_or(vec![gap], |line| vec![gap, line, gap]);
        lines.splice(middle, kept);
    }
    for line in lines {
        let line = line[..char_start(line, 160)].trim_ascii_end().split(|&byte| byte == b'\t').map(plain);
        let _ = writeln!(out, "  {:8} | {}", std::mem::take(&mut label), line.collect::<Vec<_>>().join("    "));
    }
}

/// The first `most` lines of some bytes, with every byte made visible.
/// Bytes that are no text are shown in hex.
pub fn bytes(mut label: &str, bytes: &[u8], most: usize) -> String {
    if text::is_binary(bytes) {
        return hex_rows(label, bytes, most);
    }
    let clipped = |line: &[u8]| {
        visible(&line[..char_start(line, INPUT_WIDTH)]) + if line.len() > INPUT_WIDTH { "..." } else { "" }
    };
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').take(most + 1).enumerate();
    let shown = lines.map(|(number, line)| if number < most { clipped(line) } else { "...".to_owned() });
    shown.map(|line| format!("  {:8} | {line}\n", std::mem::take(&mut label))).collect()
}

pub fn hex_rows(mut label: &str, bytes: &[u8], most: usize) -> String {
    let rows = bytes.chunks(HEX_WIDTH).take(most + 1).enumerate();
    let shown =
        rows.map(|(number, row)| if number < most { format!("hex {}", text::hex(row)) } else { "...".to_owned() });
    shown.map(|row| format!("  {:8} | {row}\n", std::mem::take(&mut label))).collect()
}

fn input(out: &mut String, Divergence { minimal, case, .. }: &Divergence) {
    let _ = writeln!(out, "  input    {}", plain(overview::provenance(minimal, case)));
    *out += &bytes("", &minimal.stdin, INPUT_LINES);
}

/// The suspects of each port of an entry, and then those of the reference.
fn suspects(out: &mut String, first: &Divergence, others: &[&Divergence]) {
    let lists = |one: &'_ Divergence| -> Vec<Vec<Suspect>> {
        one.suspects.chunk_by(|a, b| a.implementation == b.implementation).map(<[_]>::to_vec).collect()
    };
    let of_port = |one: &Divergence| lists(one).into_iter().find(|list| list[0].implementation == one.implementation);
    let mut all: Vec<_> = [first].iter().chain(others).filter_map(|one| of_port(one)).chain(lists(first)).collect();
    let mut seen = HashSet::new();
    all.retain(|list| seen.insert(list[0].implementation.clone()));
    for list in all {
        let _ = writeln!(out, "  suspects in {}", plain(&list[0].implementation));
        for Suspect { file, line, text, .. } in list.iter().take(MOST_SUSPECTS) {
            let text = text.trim().replace('\t', " ");
            let more = if text.len() > INPUT_WIDTH { "..." } else { "" };
            let text = plain(&text.as_bytes()[..char_start(text.as_bytes(), INPUT_WIDTH)]);
            let _ = writeln!(out, "           | {}", format!("{}:{line}  {text}{more}", plain(file)).trim_end());
        }
    }
}

/// The twin is written as the failing input is, so that the two can be compared.
fn twin_lines(twin: &[u8], failing: &[u8]) -> String {
    match twin {
        [] => "  passes   an empty input\n".to_owned(),
        _ if text::is_binary(failing) => hex_rows("passes", twin, INPUT_LINES),
        _ => bytes("passes", twin, INPUT_LINES),
    }
}

/// The wrong answers that differ from the one shown, and what the port printed at an old revision.
fn other_outputs(out: &mut String, Divergence { implementation, outputs, .. }: &Divergence) {
    let own = outputs.iter().filter(|output| output.implementation == *implementation);
    let mut shown: Vec<usize> = own.map(|output| output.agreement_group).chain([0]).collect();
    for output in outputs {
        if output.is_old || !shown.contains(&output.agreement_group) {
            shown.push(output.agreement_group);
            let label = if output.is_old { "before" } else { "other" };
            let _ = writeln!(out, "  {label:8} {}", plain(format!("{} {}", output.implementation, output.end)));
            *out += &bytes("", &output.bytes, STDERR_HEAD);
        }
    }
}

fn difference(out: &mut String, kind: Kind, minimal: &Minimal) {
    let stream = if minimal.stream == Stream::Stdout { "stdout" } else { "stderr" };
    if let Some(hash) = &minimal.expected_sha256 {
        let _ = writeln!(out, "  {stream}   should have the SHA-256 {}, which no program gave", plain(hash));
        return;
    }
    if !kind.is_mismatch() && minimal.actual.is_empty() {
        return;
    }
    match (&minimal.note, minimal.difference) {
        (Some(note), _) => _ = writeln!(out, "  {stream}   {}", plain(note)),
        (None, Some(at)) if minimal.json_differences.is_empty() => {
            let _ = writeln!(out, "  {stream}   differs at byte {}, line {}, column {}", at.offset, at.line, at.column);
        }
        _ => {}
    }
    for place in &minimal.json_differences {
        let [expected, actual] =
            [&place.expected, &place.actual].map(|value| plain(value.as_deref().unwrap_or("(absent)")));
        let _ = writeln!(
            out,
            "  {stream}   differs at {}\n  expected | {expected}\n  actual   | {actual}",
            plain(&place.path)
        );
    }
    if minimal.json_differences.is_empty() && text::is_binary(&minimal.expected) && minimal.expected.len() <= HEX_WIDTH
    {
        *out += &(bytes("expected", &minimal.expected, 1) + &hex_rows("actual", &minimal.actual, 2));
    } else if minimal.json_differences.is_empty() {
        // Where some bytes are overlooked, the first one that differs need not be the fault.
        let lines = diff::lines(&minimal.expected, &minimal.actual, ["expected", "actual  "]).into_iter();
        let is_pointer = |line: &String| line.trim_start_matches([' ', '|']) == "^";
        out.extend(lines.filter(|line| minimal.note.is_none() || !is_pointer(line)).map(|line| format!("  {line}\n")));
    }
}
