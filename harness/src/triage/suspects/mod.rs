//! Names the lines of code that a divergence most likely comes from, in the port and in the reference.
//!
//! `neighbours` picks inputs near the minimal one, an instrumented program tells which lines they run, and
//! `ranking` finds those that stand out. `frames` reads a crash's trace.

mod frames;
mod neighbours;
mod ranking;

use std::collections::{HashMap, HashSet};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Explained;
use super::divergence::Explainer;
use super::reproducer::Reproducer;
use crate::check::session::Session;
use crate::exec::coverage::{self, Coverage, Instrumented, Job, Lines, Sources};
use crate::model::record::{Divergence, Problem, Suspect};
use crate::model::text;
use crate::model::verdict::Kind;
use crate::suite::Program;
use crate::system::interrupt;
use neighbours::{LONGEST_INPUT, Neighbours};

const MOST_SUSPECTS: usize = 5;
/// A run with more divergences than this, or one that takes longer than this over their lines, leaves the rest without.
const MOST_DIVERGENCES: usize = 24;
const BUDGET: Duration = Duration::from_secs(20);
const LINE_BYTES: usize = 240;

type Place = (PathBuf, u32);

/// A divergence that is looked into, by its place in the run's list.
struct Lead<'a> {
    at: usize,
    explainer: &'a Explainer<'a>,
    neighbours: Neighbours,
}

/// Gives the divergences their suspects if `are_wanted`, and makes their traces name the source in any case.
pub fn add(session: &Session, explainers: &[Explainer], explained: &mut Explained, are_wanted: bool) {
    let explainer_of = |one: &Divergence| {
        explainers.iter().find(|own| (own.prober.program.name(), own.prober.task) == (&one.implementation, &one.task))
    };
    let mut found = HashMap::new();
    if are_wanted {
        let chosen = choose(&explained.divergences, &explained.reproducers);
        let leads = session.threads.map(&chosen, |&(at, reproducer)| {
            let explainer = explainer_of(&explained.divergences[at]);
            let explainer = explainer.filter(|own| programs(own).any(Coverage::is_offered));
            explainer
                .map(|explainer| Ok(Lead { at, explainer, neighbours: Neighbours::of(explainer, reproducer)? }))
                .transpose()
        });
        let leads: Vec<Lead> = leads.into_iter().flatten().flatten().collect();
        found = standing_out(session, &leads, &mut explained.problems);
    }
    let mut sources = HashMap::new();
    for (at, divergence) in explained.divergences.iter_mut().enumerate() {
        for program in explainer_of(divergence).into_iter().flat_map(programs) {
            let (ranked, ran) = found.remove(&(at, program.name())).unwrap_or_default();
            let Ok(sources) = sources.entry(program.name()).or_insert_with(|| Sources::of(program)) else { continue };
            let mut places: Vec<Place> = Vec::new();
            if program.name() == divergence.implementation && divergence.kind == Kind::Crash {
                places.extend(frames::deepest(&divergence.stderr, sources, &ran).filter(|_| are_wanted));
                divergence.stderr = frames::naming_sources(&divergence.stderr, sources).as_slice().into();
            }
            let frame = places.first().cloned();
            places.extend(ranked.into_iter().filter(|place| Some(place) != frame.as_ref()));
            let suspects = places.iter().filter_map(|place| describe(session, program, sources, place));
            divergence.suspects.extend(suspects.take(MOST_SUSPECTS));
        }
    }
}

/// The failing program, and then the reference if that is another.
fn programs<'a>(explainer: &Explainer<'a>) -> impl Iterator<Item = &'a Program> + use<'a> {
    let prober = explainer.prober;
    let reference = prober.session.builder.reference().ok();
    [prober.program].into_iter().chain(reference.filter(|one| one.id != prober.program.id && one.has(prober.task)))
}

/// The divergences to look into. Of one port's divergences with one cause, a report shows the smallest in full.
fn choose<'a>(divergences: &[Divergence], reproducers: &'a [Option<Reproducer>]) -> Vec<(usize, &'a Reproducer)> {
    let mut all: Vec<_> = reproducers.iter().enumerate().filter_map(|(at, one)| Some((at, one.as_ref()?))).collect();
    // A process that is killed writes no lines.
    all.retain(|(_, one)| one.minimal.outcome.answered() && one.minimal.case.stdin.len() <= LONGEST_INPUT);
    all.sort_by_key(|&(at, _)| (divergences[at].like_pinned.is_some(), divergences[at].minimal.stdin_bytes));
    let mut seen = HashSet::new();
    all.retain(|&(at, _)| {
        let Divergence { cause, implementation, .. } = &divergences[at];
        cause.is_none() || seen.insert((cause, implementation))
    });
    all.truncate(MOST_DIVERGENCES);
    all
}

/// For each lead and each of its programs: the lines that stand out, and all that its minimal input runs.
fn standing_out<'a>(
    session: &Session,
    leads: &[Lead<'a>],
    problems: &mut Vec<Problem>,
) -> HashMap<(usize, &'a str), (Vec<Place>, Lines)> {
    let mut work: Vec<(&Program, &str, Vec<&Lead>)> = Vec::new();
    for lead in leads {
        for program in programs(lead.explainer).filter(|program| Coverage::is_offered(program)) {
            let task = lead.explainer.prober.task;
            match work.iter_mut().find(|known| (&known.0.id, known.1) == (&program.id, task)) {
                Some((.., own)) => own.push(lead),
                None => work.push((program, task, vec![lead])),
            }
        }
    }
    let instrumented = |program| session.coverage.of(&session.builder, program);
    // No compiler runs on the budget.
    let _ = session.threads.map(&work, |(program, ..)| Ok(instrumented(program).is_ok()));
    let deadline = Instant::now() + BUDGET;
    let measured = session.threads.map(&work, |(program, task, leads)| {
        let job = Job::until(task, session.suite.limits.of(task, &[]), deadline);
        Ok(instrumented(program).and_then(|instrumented| measure(&instrumented, job, leads)))
    });
    let (mut found, mut told) = (HashMap::new(), HashSet::new());
    for ((program, _, leads), result) in work.iter().zip(measured.unwrap_or_default()) {
        match result {
            Ok(each) => found.extend(leads.iter().map(|lead| (lead.at, program.name())).zip(each)),
            Err(why) if !interrupt::received() && told.insert(program.name()) => {
                problems.push(Problem::warning(format!("{} has no suspect lines: {why}", program.name())));
            }
            Err(_) => {}
        }
    }
    found
}

fn measure(instrumented: &Instrumented, job: Job, leads: &[&Lead]) -> Result<Vec<(Vec<Place>, Lines)>> {
    let chosen = |one: Neighbours| if instrumented.tells_inputs_apart() { one } else { one.few() };
    let all: Vec<Neighbours> = leads.iter().map(|lead| chosen(lead.neighbours.clone())).collect();
    // The nearest inputs of every lead go first, as there may be no time for the others. But in one process the passing
    // inputs do, and so take the lines that run only once.
    let (mut inputs, mut seen) = (Vec::new(), HashSet::new());
    for Neighbours { failing, passing } in &all {
        for (is_late, sort) in
            [(false, &passing[0]), (false, &passing[1]), (instrumented.tells_inputs_apart(), failing)]
        {
            inputs.extend(sort.iter().enumerate().map(|(distance, input)| (is_late, distance, input.as_slice())));
        }
    }
    inputs.sort_unstable();
    let inputs: Vec<&[u8]> = inputs.into_iter().map(|(.., input)| input).filter(|input| seen.insert(*input)).collect();
    let lines = instrumented.lines_by_input(job, &inputs)?;
    let measured = |inputs: &Vec<Vec<u8>>| inputs.iter().filter_map(|input| lines.get(input.as_slice())).collect();
    let ranked = all.iter().map(|Neighbours { failing, passing }| {
        let Some(minimal) = lines.get(failing[0].as_slice()) else { return Default::default() };
        let (failing, passing): (Vec<_>, _) = (measured(failing), passing.each_ref().map(measured));
        (ranking::rank(&failing, &passing, &instrumented.sources), minimal.clone())
    });
    Ok(ranked.collect())
}

/// Nothing for a line that holds no code.
fn describe(session: &Session, program: &Program, sources: &Sources, (file, line): &Place) -> Option<Suspect> {
    let source = sources.find(file);
    let shown = |line: u32| {
        let text = source.text(line).filter(|_| source.counts(line))?.trim_end();
        Some(text[..text::char_start(text.as_bytes(), LINE_BYTES)].to_owned())
    };
    source.text(*line).is_none_or(coverage::is_code).then_some(Suspect {
        implementation: program.name().to_owned(),
        file: coverage::shown(&session.suite.root, file),
        line: NonZeroU32::new(*line)?,
        text: shown(*line).unwrap_or_default(),
        before: (line.saturating_sub(2)..*line).filter_map(shown).collect(),
        after: shown(line.saturating_add(1)).into_iter().collect(),
    })
}
