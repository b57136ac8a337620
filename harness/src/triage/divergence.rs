//! From a group to its divergence: confirms the minimal input in a fresh process, asks the other programs
//! about it, and adds the hints.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;

use super::buckets::{Collected, Fault, Label};
use super::evidence::{self, WINDOW};
use super::groups::Group;
use super::hints::pitfalls;
use super::key::Key;
use super::probe::{Failing, Prober, Tried};
use super::reproducer::Reproducer;
use super::search::{self, Search};
use super::signature::{Signature, Site};
use super::{Explained, Settings, reproduce};
use crate::check::confirm;
use crate::exec::executor::{Mode, Target};
use crate::model::case::{Case, Data, Size};
use crate::model::outcome::Outcome;
use crate::model::record::{Divergence, Minimal, Output};
use crate::model::text;
use crate::model::verdict::Kind;
use crate::suite::Program;
use crate::system::{interrupt, walk};

/// How often a failure is tried again on a worker, to see if it only happens sometimes.
const REPEATS_WHEN_SERVED: usize = 6;
/// Fuzzing lists this many of a divergence's cases, whose ids mean nothing after the run.
const MOST_LISTED: usize = 20;

/// A divergence's whole minimal input.
pub struct Reproduced {
    pub implementation: String,
    pub task: String,
    pub input: Vec<u8>,
    pub is_answered: bool,
    /// How it fails, with the fingerprint of that outcome; nothing unless it does so every time.
    pub outcome: Option<(Kind, u64)>,
}

/// Explains the failures of one program on one task.
pub struct Explainer<'a> {
    pub prober: Prober<'a>,
    pub settings: &'a Settings,
    pub budget: Duration,
    pub collected: &'a Collected,
    /// The programs whose answers are shown beside its own.
    pub peers: Vec<&'a Program>,
}

/// What is known of a group beyond its reproducer.
#[derive(Default)]
pub struct Findings {
    /// What happened, if the failure is not the plain result of its input. No input then shows it again.
    pub account: Option<String>,
    /// Whether it passed when it was tried again.
    pub is_flaky: bool,
    /// Whether all the program's failures of this kind are in this group.
    pub is_only_group: bool,
    /// Looked for only if the program printed nothing.
    files_written: Vec<String>,
}

impl<'a> Explainer<'a> {
    pub fn searches_by_bucket(&self) -> Vec<Search<'a>> {
        let search = |(label, bucket): (&Label, _)| {
            Search::new(self.prober, self.budget, label.clone(), &[bucket], self.collected.buckets.len() - 1, false)
        };
        self.collected.buckets.iter().map(search).collect()
    }

    /// A search for each bucket. But where one of the suite's pitfalls gives all the program's wrong answers
    /// and passes where it passes, those failures are that one mistake, however unalike they look.
    pub fn searches(&self) -> Result<Vec<Search<'a>>> {
        let (buckets, known) = (&self.collected.buckets, &self.collected.behaviours);
        let kind = buckets
            .keys()
            .map(|label| label.kind)
            .next()
            .filter(|kind| matches!(kind, Kind::WrongOutput | Kind::Crash));
        let Some(kind) = kind.filter(|_| known.iter().any(|(_, wrong)| wrong.is_some())) else {
            return Ok(self.searches_by_bucket());
        };
        let is_alike = buckets
            .iter()
            .all(|(label, bucket)| label.kind == kind && bucket.members.iter().all(|one| one.case.exit == 0));
        let known: Vec<_> = known.iter().map(|(case, wrong)| (case, *wrong)).collect();
        if !is_alike || pitfalls::fitting(&self.prober, pitfalls::of_task(&self.prober), &known)?.is_empty() {
            return Ok(self.searches_by_bucket());
        }
        tracing::debug!(
            program = self.prober.program.name(),
            task = self.prober.task,
            "a pitfall explains all the failures"
        );
        let label = Label { kind, site: Site::Unknown, change: None };
        Ok(vec![Search::new(self.prober, self.budget, label, &buckets.values().collect::<Vec<_>>(), 0, true)])
    }

    pub fn other_ports(&self) -> Vec<&'a Program> {
        self.peers.iter().copied().filter(|peer| peer.id != self.prober.program.id).collect()
    }

    pub fn explain(&self, groups: Vec<Group>) -> Explained {
        let mut explained = Explained::default();
        let pinned = self.pinned_keys(&groups).unwrap_or_else(|error| {
            explained.errors.push(error);
            BTreeMap::new()
        });
        let kinds: Vec<Kind> = groups.iter().map(|group| group.key.signature.kind).collect();
        let mut all: Vec<(Group, Findings)> = self.collected.faults.values().map(of_fault).collect();
        for group in groups {
            let is_only_group = kinds.iter().filter(|kind| **kind == group.key.signature.kind).count() == 1;
            let is_flaky = group.reproducer.is_flaky;
            all.push((group, Findings { is_only_group, is_flaky, ..Findings::default() }));
        }
        let mut shown = BTreeMap::<Signature, usize>::new();
        for (mut group, mut findings) in all {
            let confirmed = interrupt::check().and_then(|()| self.confirm(&mut group, &mut findings));
            // A program that keeps state fails all sorts of inputs for that one reason. And only a fresh process may
            // tell that two crashes are at one line, as a JVM stops tracing the exceptions that it throws often.
            let (signature, next) = (&group.reproducer.minimal.signature, explained.divergences.len());
            let is_one_bug = signature.kind == Kind::Unstable || matches!(signature.site, Site::Frame { .. });
            let place = if is_one_bug { *shown.entry(signature.clone()).or_insert(next) } else { next };
            if let Some(earlier) = explained.divergences.get_mut(place) {
                earlier.cases += group.count;
                earlier.failing.extend(group.ids.iter().map(ToString::to_string).filter(|_| self.settings.can_rerun));
                continue;
            }
            let mut divergence = evidence::describe(self, &group, &findings);
            divergence.failing.truncate(if self.settings.can_rerun { usize::MAX } else { MOST_LISTED });
            divergence.variants = group.variants.clone();
            divergence.like_pinned = pinned.get(&Key::of(&group.reproducer, self.prober.inputs.form)).cloned();
            explained.errors.extend(confirmed.and_then(|()| self.complete(&group, &findings, &mut divergence)).err());
            let Failing { case, outcome, signature, .. } = &group.reproducer.minimal;
            let is_steady = findings.account.is_none() && !findings.is_flaky;
            explained.reproduced.push(Reproduced {
                implementation: divergence.implementation.clone(),
                task: divergence.task.clone(),
                input: group.reproducer.minimal.input().to_vec(),
                is_answered: case.is_answered(),
                outcome: is_steady.then(|| (signature.kind, self.prober.comparison().fingerprint(case, outcome))),
            });
            explained.reproducers.push(is_steady.then_some(group.reproducer));
            explained.divergences.push(divergence);
        }
        explained
    }

    /// The keys of the pinned inputs that could be equal to one of the groups', each with its entry's `why`.
    fn pinned_keys(&self, groups: &[Group]) -> Result<BTreeMap<Key, String>> {
        let mut keys = BTreeMap::new();
        for (case, failure, why) in self.collected.pinned.iter().filter(|_| !groups.is_empty()) {
            let failing = self.prober.observe(case.clone(), failure.outcome.clone(), failure.kind)?;
            let is_like = |group: &Group| group.key.signature.kind == failure.kind;
            if groups.iter().any(is_like) {
                let one = search::reproducer_of(&self.prober, &failing, self.budget)?;
                keys.entry(Key::of(&one, self.prober.inputs.form)).or_insert(why.clone());
            }
        }
        Ok(keys)
    }

    /// Runs the minimal input in a fresh process, whose outcome is then the one shown.
    fn confirm(&self, group: &mut Group, findings: &mut Findings) -> Result<()> {
        let (prober, reproducer) = (&self.prober, &mut group.reproducer);
        let (session, task) = (prober.session, prober.task);
        let mut case = session.loaded(task, &reproducer.minimal.case)?;
        if let Some(bytes) = session
            .expected(task, &case, &self.other_ports())?
            .filter(|bytes| !bytes.is_empty())
            .map(|bytes| bytes.to_vec())
        {
            case.stdout = bytes.as_slice().into();
        }
        reproducer.minimal.case = case;
        let minimal = reproducer.minimal.clone();
        if findings.account.is_some()
            || minimal.kind() == Kind::Timeout
            || !(minimal.case.is_answered() || reproducer.is_shrunk)
        {
            return Ok(());
        }
        let is_silent = minimal.kind() == Kind::WrongOutput && minimal.outcome.stdout.is_empty();
        if !reproducer.is_shrunk && !is_silent && !prober.target(Mode::Real).is_quick() {
            // It has come from a fresh process.
            return Ok(());
        }
        // A warm start may have given the answer too.
        let real =
            prober.reference(Mode::Search).is_ok_and(|reference| reference.target.imitates()) && reproducer.is_shrunk;
        let real =
            real.then(|| prober.answered(&minimal, minimal.input(), Mode::Real, Duration::MAX)).transpose()?.flatten();
        let case = real.map_or(minimal.case.clone(), |(case, _)| case);
        let times = || if is_silent { walk::modification_times(&prober.program.folder) } else { BTreeMap::new() };
        let judged = if case.is_answered() { &case } else { &Case { stdout: Data::Any, ..case.clone() } };
        let (before, (fresh, kind)) = (times(), confirm::fresh(session, prober.target(Mode::Fresh), judged)?);
        let written = times().into_iter().filter(|(file, time)| before.get(file) != Some(time));
        findings.files_written = written.map(|(file, _)| file.display().to_string()).collect();
        if kind == Some(minimal.kind()) {
            let is_quick = prober.target(Mode::Real).is_quick() && fresh.answered() && minimal.input().len() < 8 << 10;
            for _ in (0..REPEATS_WHEN_SERVED).filter(|_| is_quick) {
                findings.is_flaky |=
                    matches!(prober.run(&minimal, minimal.input(), Mode::Real, Duration::MAX)?, Tried::Passes(_));
            }
            reproducer.minimal = prober.observe(case, fresh, minimal.kind())?;
            if minimal.kind() != Kind::Crash {
                reproducer.minimal.signature = minimal.signature;
            }
        } else if prober.target(Mode::Real).uses_a_worker() {
            findings.account =
                Some(confirm::instability((Some(minimal.kind()), Some(&minimal.outcome)), (kind, &fresh)));
            (findings.is_flaky, reproducer.twin, reproducer.minimal.signature) =
                (kind.is_none(), None, Signature::bare(Kind::Unstable));
        } else {
            findings.is_flaky |= kind.is_none() && !prober.target(Mode::Search).imitates();
            *reproducer = Reproducer::unshrunk(
                reproducer.source.clone(),
                "a smaller input did not fail again in a fresh process",
            );
        }
        Ok(())
    }

    fn complete(&self, group: &Group, findings: &Findings, divergence: &mut Divergence) -> Result<()> {
        let minimal = &group.reproducer.minimal;
        if minimal.kind() == Kind::UnexpectedPass {
            return Ok(());
        }
        if findings.account.is_none() {
            reproduce::command(&self.settings.invocation, &self.prober, minimal, divergence)?;
        }
        divergence.outputs = self.outputs(minimal, &divergence.minimal)?;
        if findings.account.is_none() || findings.is_flaky {
            divergence.hints = self.hints(group, findings, &divergence.outputs)?;
        }
        self.add_old_output(minimal, divergence)?;
        let written = &findings.files_written[..findings.files_written.len().min(5)];
        for hint in divergence.hints.iter_mut().filter(|hint| hint.id == "no-output" && !written.is_empty()) {
            hint.text = format!(
                "The program printed nothing, and wrote {} instead. Print the answer on stdout.",
                written.join(", ")
            );
        }
        if minimal.kind() == Kind::Timeout && findings.account.is_none() {
            divergence.summary += &self.sizes_around_time_limit(minimal)?;
        }
        Ok(())
    }

    /// What the reference, each peer and the failing program make of the minimal input.
    fn outputs(&self, failing: &Failing, minimal: &Minimal) -> Result<Vec<Output>> {
        let Prober { session, program: suspect, task, .. } = self.prober;
        let is_absent = |program: &&Program| program.has(task) && self.peers.iter().all(|peer| peer.id != program.id);
        let reference =
            session.builder.reference().ok().filter(|reference| reference.id != suspect.id).filter(is_absent);
        let start = minimal.excerpt.map_or(0, |excerpt| excerpt.start);
        let (mut wrong_answers, mut outputs) = (Vec::<Outcome>::new(), Vec::new());
        for program in reference.into_iter().chain(self.peers.iter().copied()).chain(Some(suspect).filter(is_absent)) {
            let is_suspect = program.id == suspect.id;
            let outcome = if is_suspect {
                failing.outcome.clone()
            } else {
                session.ask(Target::real(program, task), &failing.case)?
            };
            if !is_suspect && program.skips(&outcome) {
                continue;
            }
            // Where the reference gave no answer, no one's can be called right.
            let passes = !is_suspect
                && failing.case.is_answered()
                && session.judge(task, &failing.case, &outcome).is_ok_and(|kind| kind.is_none());
            let agrees = |other: &Outcome| self.prober.comparison().agree(&failing.case, other, &outcome);
            let agreement_group =
                if passes { 0 } else { 1 + wrong_answers.iter().position(agrees).unwrap_or(wrong_answers.len()) };
            let end = if failing.kind() == Kind::Unstable && is_suspect {
                "is unstable".to_owned()
            } else {
                outcome.end.to_string()
            };
            let bytes = evidence::part(evidence::stream_of(&outcome, minimal.stream), &(start..start + WINDOW));
            outputs.push(Output {
                implementation: program.name().to_owned(),
                agreement_group,
                end,
                bytes,
                is_old: false,
            });
            wrong_answers.extend((agreement_group > wrong_answers.len()).then_some(outcome));
        }
        Ok(outputs)
    }

    /// Under `--since`, adds what the port printed at the old revision.
    fn add_old_output(&self, failing: &Failing, divergence: &mut Divergence) -> Result<()> {
        let (Prober { session, program, task, .. }, Some(since)) = (self.prober, self.prober.since) else {
            return Ok(());
        };
        let Some(old) = since.outcome(program, task, &failing.case)? else { return Ok(()) };
        let own = divergence.outputs.iter().find(|output| output.implementation == program.name());
        let agreement_group = match failing.case.is_answered() && session.judge(task, &failing.case, &old)?.is_none() {
            true => 0,
            false if self.prober.comparison().agree(&failing.case, &failing.outcome, &old) => {
                own.map_or(1, |own| own.agreement_group)
            }
            false => 1 + divergence.outputs.iter().map(|output| output.agreement_group).max().unwrap_or(0),
        };
        let start = divergence.minimal.excerpt.map_or(0, |excerpt| excerpt.start);
        divergence.outputs.push(Output {
            implementation: format!("{}@{}", program.name(), since.revision.name),
            agreement_group,
            end: old.end.to_string(),
            bytes: evidence::part(evidence::stream_of(&old, divergence.minimal.stream), &(start..start + WINDOW)),
            is_old: true,
        });
        Ok(())
    }

    /// The rest of a time-out's summary: the size at which it came, and the largest that passed.
    fn sizes_around_time_limit(&self, minimal: &Failing) -> Result<String> {
        let size = |input: &[u8]| {
            let first_line = input.split(|&byte| byte == b'\n').next().unwrap_or_default();
            format!("{} (first line {})", text::count(Size::of(input).tokens, "token"), text::quoted(first_line, 24))
        };
        let mut words = format!(" at an input size of {}", size(minimal.input()));
        if let Some((case, seconds)) = &self.collected.largest_pass {
            words += &format!(
                "; it was right on {} in {seconds:.2} s",
                size(&self.prober.session.input(self.prober.task, case)?)
            );
        }
        Ok(words)
    }
}

fn of_fault(Fault { account, first, ids, count, is_flaky }: &Fault) -> (Group, Findings) {
    let key = Key::of_signature(Signature { site: Site::Message(Vec::new()), ..first.signature.clone() });
    let reproducer = Reproducer::unshrunk(first.clone(), "the input is not the cause");
    let group = Group { ids: ids.clone(), count: *count, ..Group::new(key, reproducer) };
    (group, Findings { account: Some(account.clone()), is_flaky: *is_flaky, ..Findings::default() })
}
