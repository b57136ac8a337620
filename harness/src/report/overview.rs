//! What every format says about a run as a whole. The strings here are not yet escaped.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::model::record::{
    Cell, Divergence, ExcuseKind, Excused, Gap, Minimal, Problem, Reach, Record, Severity, Status,
};
use crate::model::text::{self, count};
use crate::model::verdict::{Kind, Verdict};

/// The task × implementation table: its rows, its columns, and what belongs to each place in it.
pub struct Matrix<'a> {
    pub impls: Vec<&'a str>,
    pub tasks: Vec<&'a str>,
    cells: HashMap<(&'a str, &'a str), &'a Cell>,
    divergences: HashMap<(&'a str, &'a str), Vec<usize>>,
}

fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    names.map(String::as_str).filter(|name| seen.insert(*name)).collect()
}

impl<'a> Matrix<'a> {
    pub fn of(record: &'a Record) -> Self {
        let cells = || record.results.cells.iter();
        let mut divergences = HashMap::<_, Vec<_>>::new();
        for (index, Divergence { implementation, task, .. }) in record.divergences.iter().enumerate() {
            divergences.entry((implementation.as_str(), task.as_str())).or_default().push(index);
        }
        Self {
            impls: distinct(record.plan.impls.iter().chain(cells().map(|cell| &cell.implementation))),
            tasks: distinct(record.plan.tasks.iter().map(|task| &task.name).chain(cells().map(|cell| &cell.task))),
            cells: cells().map(|cell| ((cell.implementation.as_str(), cell.task.as_str()), cell)).collect(),
            divergences,
        }
    }

    pub fn cell(&self, implementation: &str, task: &str) -> Option<&'a Cell> {
        self.cells.get(&(implementation, task)).copied()
    }

    /// The cells of one implementation.
    pub fn column(&self, implementation: &str) -> Vec<&'a Cell> {
        self.tasks.iter().filter_map(|task| self.cell(implementation, task)).collect()
    }

    /// The places, in the record's list, of the divergences of one implementation on one task.
    pub fn divergences(&self, implementation: &str, task: &str) -> Vec<usize> {
        self.divergences.get(&(implementation, task)).cloned().unwrap_or_default()
    }
}

/// How many results have each verdict.
pub struct Counts(BTreeMap<Verdict, usize>);

impl Counts {
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Self {
        let mut counts = BTreeMap::new();
        for cell in cells {
            for run in cell.results.chunk_by(|a, b| a.verdict == b.verdict) {
                *counts.entry(run[0].verdict).or_default() +=
                    run.iter().map(|result| result.count as usize).sum::<usize>();
            }
        }
        Self(counts)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Verdict, usize)> {
        self.0.iter().map(|(&verdict, &number)| (verdict, number))
    }

    pub fn is_green(&self) -> bool {
        self.0.keys().all(|verdict| verdict.is_green())
    }

    pub fn skipped(&self) -> usize {
        self.0.get(&Verdict::Skipped).copied().unwrap_or(0)
    }

    /// Such as "290 pass, 22 mismatch".
    pub fn text(&self) -> String {
        self.0.iter().map(|(verdict, number)| format!("{number} {verdict}")).collect::<Vec<_>>().join(", ")
    }
}

pub fn seconds(cell: &Cell) -> f64 {
    cell.results.iter().map(|result| f64::from(result.micros)).sum::<f64>() / 1e6
}

pub fn title(divergence: &Divergence) -> String {
    let Divergence { implementation, task, kind, cases, .. } = divergence;
    format!("{implementation} / {task}: {} in {}", kind_in_words(*kind), count(*cases, "case"))
}

/// The title of an entry, which names all the ports that fail its minimal input.
pub fn entry_title(first: &Divergence, others: &[&Divergence]) -> String {
    let ports = others.iter().filter(|other| first.has_the_input_of(other)).map(|other| &other.implementation);
    let names = distinct([&first.implementation].into_iter().chain(ports)).join(", ");
    format!("{names}{}", &title(first)[first.implementation.len()..])
}

/// The verdict, and for a mismatch of anything but stdout, which sort it is.
fn kind_in_words(kind: Kind) -> String {
    match kind {
        Kind::WrongStderr => "mismatch on stderr".to_owned(),
        Kind::WronglyRejects => "mismatch (wrongly rejects)".to_owned(),
        Kind::WronglyAccepts => "mismatch (wrongly accepts)".to_owned(),
        _ => kind.verdict().to_string(),
    }
}

/// The entries of a report. Each is the divergences that share a cause, by their places in the record's list,
/// with the smallest input first. The entries that differ most from each other come first, so that the first
/// screen shows different things. Those that look like a pinned failure come last.
pub fn causes(record: &Record) -> Vec<Vec<usize>> {
    const MOST_CHOSEN: usize = 20;
    let (mut causes, mut places) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (index, Divergence { cause, .. }) in record.divergences.iter().enumerate() {
        match cause.as_ref().map_or(causes.len(), |cause| *places.entry(cause).or_insert(causes.len())) {
            place if place < causes.len() => causes[place].push(index),
            _ => causes.push(vec![index]),
        }
    }
    for members in &mut causes {
        let smallest = (0..members.len()).min_by_key(|&at| record.divergences[members[at]].minimal.stdin_bytes);
        members[..=smallest.unwrap_or(0)].rotate_right(1);
    }
    let is_like_pinned = |members: &Vec<usize>| members.iter().all(|&at| record.divergences[at].like_pinned.is_some());
    causes.sort_by_key(is_like_pinned);
    let new = causes.iter().filter(|members| !is_like_pinned(members)).count();
    let mut traits: Vec<_> = causes[..new].iter().map(|members| traits_of(&record.divergences[members[0]])).collect();
    let mut shown: HashMap<String, usize> = HashMap::new();
    for next in 0..new.min(MOST_CHOSEN) {
        let likeness = |at: &usize| traits[*at].iter().filter_map(|one| shown.get(one)).sum::<usize>();
        let least_alike = (next..new).min_by_key(likeness).unwrap_or(next);
        causes[next..=least_alike].rotate_right(1);
        traits[next..=least_alike].rotate_right(1);
        traits[next].iter().for_each(|one| *shown.entry(one.clone()).or_default() += 1);
    }
    causes
}

fn traits_of(divergence: &Divergence) -> Vec<String> {
    let Divergence { implementation, task, kind, trigger, exception, hints, .. } = divergence;
    let general = [
        format!("of {implementation}"),
        format!("in {task}"),
        kind.to_string(),
        format!("{:?}", agreement_groups(divergence)),
    ];
    general
        .into_iter()
        .chain(trigger.clone())
        .chain(exception.clone())
        .chain(hints.iter().map(|hint| hint.id.clone()))
        .collect()
}

/// The same, as the divergence to show and the others of its cause.
pub fn grouped(record: &Record) -> Vec<(&Divergence, Vec<&Divergence>)> {
    let at = |index: &usize| &record.divergences[*index];
    causes(record).iter().map(|members| (at(&members[0]), members[1..].iter().map(at).collect())).collect()
}

/// Where a minimal input comes from.
pub fn provenance(minimal: &Minimal, case: &str) -> String {
    let size = count(minimal.stdin_bytes.max(minimal.stdin.len()), "byte");
    let from = minimal.shrinking.from_bytes;
    let note = minimal.shrinking.note.as_ref().map(|note| format!("; {note}")).unwrap_or_default();
    let case = if minimal.mutated { format!("{case}, which conform made by mutation") } else { case.to_owned() };
    if from > minimal.stdin_bytes {
        format!("{size}, shrunk from {from} bytes in case {case}{note}")
    } else if minimal.changed {
        format!("{size}, changed from the input of case {case}{note}")
    } else {
        format!("{size}, from case {case}{note}")
    }
}

/// Who agrees with whom: the groups, the one with the expected answer first.
pub fn agreement_groups(divergence: &Divergence) -> Vec<Vec<&str>> {
    let mut groups = BTreeMap::from([(0, vec!["expected"])]);
    for output in &divergence.outputs {
        groups.entry(output.agreement_group).or_default().push(&output.implementation);
    }
    groups.into_values().collect()
}

/// The run's one-line result.
pub fn headline(record: &Record) -> String {
    let verdict = match record.status() {
        Status::Green => "All conform".to_owned(),
        Status::Red if record.divergences.is_empty() => "Failed".to_owned(),
        Status::Red => count(causes(record).len(), "divergence"),
        Status::Incomplete if !record.waiting.is_empty() => "So far".to_owned(),
        Status::Incomplete if record.interrupted => "Interrupted".to_owned(),
        Status::Incomplete => "Incomplete".to_owned(),
    };
    let shard = record.plan.shard.map(|shard| format!(" in shard {shard}")).unwrap_or_default();
    let counts = Some(Counts::of(&record.results.cells).text()).filter(|text| !text.is_empty());
    format!("{verdict}{shard}: {} in {:.2} s", counts.as_deref().unwrap_or("no results"), record.seconds)
}

/// Sentences that qualify the result: its scope, the failures that were excused, and the lines that were reached.
pub fn qualifications(record: &Record) -> Vec<String> {
    scope(record).into_iter().chain(excuses(record)).chain(record.coverage.iter().flat_map(reach)).collect()
}

/// A sentence for each comparison that is looser than bytes, and for the cases that were left out.
pub fn scope(record: &Record) -> Vec<String> {
    const MOST_NAMED: usize = 8;
    let mut tasks_by_comparison = BTreeMap::<_, Vec<&str>>::new();
    for task in &record.plan.tasks {
        if let Some(comparison) = &task.comparison {
            tasks_by_comparison.entry(comparison).or_default().push(&task.name);
        }
    }
    let compared = tasks_by_comparison.iter().map(|(comparison, tasks)| match tasks.len() {
        all if all == record.plan.tasks.len() => format!("Compared by: {comparison}."),
        ..=MOST_NAMED => format!("Compared by: {comparison}, in {}.", tasks.join(", ")),
        many => format!("Compared by: {comparison}, in {many} tasks."),
    });
    let left_out =
        record.plan.left_out.iter().map(|group| format!("Left out: {} {}.", count(group.cases, "case"), group.why));
    compared.chain(left_out).collect()
}

/// The share of an implementation's lines that ran, which is never rounded up.
pub fn percent_reached(reach: &Reach) -> f64 {
    (reach.reached as f64 * 1000.0 / reach.lines.max(1) as f64).floor() / 10.0
}

/// That share in a sentence, and another for the largest parts that did not run.
pub fn reach(whole @ Reach { implementation, lines, reached, left_out, unreached }: &Reach) -> Vec<String> {
    let share = percent_reached(whole);
    let without = match left_out {
        0 => String::new(),
        _ => format!(", without {} that hung or killed the process", count(*left_out, "input")),
    };
    let gap = |Gap { file, first, last, lines }: &Gap| match lines {
        1 => format!("{file}:{first}"),
        _ => format!("{file}:{first}-{last} ({lines} lines)"),
    };
    let gaps = unreached.iter().map(gap).collect::<Vec<_>>().join(", ");
    let gaps = (!gaps.is_empty()).then(|| format!("Never reached in {implementation}: {gaps}."));
    let share = format!("Coverage of {implementation}: {share}%, {reached} of {}{without}.", count(*lines, "line"));
    [share].into_iter().chain(gaps).collect()
}

/// A sentence for each excuse. A manifest may have thousands of rules, so past a few dozen they are only counted.
fn excuses(record: &Record) -> Vec<String> {
    const MOST_NAMED: usize = 40;
    let sentence = |Excused { implementation, by, what, why, cases }: &Excused| {
        let failures = format!("{} of {implementation}", count(*cases, "failure"));
        match by {
            ExcuseKind::Rule if *cases == 0 => format!("The rule of {implementation} for {what} excused nothing."),
            ExcuseKind::Rule => format!("Excused: {failures}, by the rule for {what}: {why}"),
            ExcuseKind::Pin => format!("Excused: {failures}, by the baseline."),
            ExcuseKind::Since => format!("Excused: {failures}, the same as at {what}."),
        }
    };
    let mut all: Vec<&Excused> = record.excused.iter().collect();
    all.sort_by_key(|one| (one.by == ExcuseKind::Rule, one.cases > 0));
    let (named, rest) = all.split_at(all.len().min(MOST_NAMED));
    let failures = count(rest.iter().map(|one| one.cases).sum::<usize>(), "failure");
    let more = (!rest.is_empty())
        .then(|| format!("Excused: {failures}, by {} more rules, which the record lists.", rest.len()));
    named.iter().copied().map(sentence).chain(more).collect()
}

/// The record's problems, and a warning for each different note on an implementation's results.
pub fn problems(record: &Record) -> Vec<Problem> {
    let mut notes = BTreeMap::new();
    for (cell, result) in record.results.iter() {
        if let Some(note) = &result.note
            && !matches!(result.verdict, Verdict::KnownFailure | Verdict::UnexpectedPass)
        {
            notes.entry((&cell.implementation, note)).or_insert((0, &cell.task, &result.case)).0 += 1;
        }
    }
    let warnings = notes.into_iter().map(|((implementation, note), (cases, task, case))| Problem {
        severity: Severity::Warning,
        text: format!("{implementation}, in {} such as {task}/{case}: {note}", count(cases, "case")),
    });
    record.all_problems().into_iter().chain(warnings).collect()
}

pub fn label(severity: Severity) -> &'static str {
    if severity == Severity::Warning { "warning" } else { "error" }
}

/// The first `most` of the other minimal inputs of a divergence, as a list in one line.
pub fn variants(Divergence { variants, .. }: &Divergence, most: usize) -> String {
    let shown = |input: &[u8]| match text::is_binary(input) {
        true => format!("hex {}", text::hex(input)),
        false => text::quoted(input, usize::MAX),
    };
    let more = (variants.len() > most).then(|| format!("and {} more", variants.len() - most));
    variants.iter().take(most).map(|input| shown(input)).chain(more).collect::<Vec<_>>().join(", ")
}
