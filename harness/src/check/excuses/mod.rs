//! The three reasons for which a failure is green: a pin in the baseline, a rule in the manifest, and
//! `--since`. Each is exact, and a person can check it. Nothing else excuses a failure.

pub mod since;
mod update;

use std::collections::{HashMap, HashSet};

use anyhow::Result;

pub use update::{pin, update_baseline};

use super::session::Session;
use crate::model::case::{Case, tag};
use crate::model::hash;
use crate::model::pattern::PatternSet;
use crate::model::verdict::Kind;
use crate::suite::baseline::{Baseline, Entry};
use crate::suite::{Program, Rule};

/// What may excuse the failure of one case.
#[derive(Clone, Copy)]
pub enum Excuse<'a> {
    Pin(&'a Entry),
    /// A rule, with its place among the program's.
    Rule(usize, &'a Rule),
}

/// What has excused a failure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Rule(usize),
    Pin,
    Since,
}

impl<'a> Excuse<'a> {
    pub fn covers(self, kind: Kind, fingerprint: u64) -> bool {
        match self {
            Self::Pin(entry) => entry.covers(kind, fingerprint),
            Self::Rule(_, rule) => rule.allows(kind),
        }
    }

    /// Whether the failure that it covers may be a crash, a time-out or the like.
    pub fn may_cover_a_fault(self) -> bool {
        match self {
            Self::Pin(entry) => !entry.kind.is_mismatch(),
            Self::Rule(_, rule) => rule.kinds.is_empty() || rule.kinds.iter().any(|kind| !kind.is_mismatch()),
        }
    }

    pub fn reason(self) -> Reason {
        match self {
            Self::Pin(_) => Reason::Pin,
            Self::Rule(place, _) => Reason::Rule(place),
        }
    }

    pub fn why(self) -> &'a str {
        match self {
            Self::Pin(entry) => entry.why.as_deref().unwrap_or("it is in the baseline"),
            Self::Rule(_, rule) => &rule.why,
        }
    }
}

/// All that may excuse one case.
#[derive(Default)]
pub struct Expectation<'a> {
    pub excuses: Vec<Excuse<'a>>,
    /// The excuse that names this very case, and so goes stale if the case passes.
    pub must_fail: Option<Excuse<'a>>,
}

/// The pins and the rules of one program.
pub struct Excuses<'a> {
    program: &'a Program,
    baseline: &'a Baseline,
    /// The `case` globs of the rules, and the place of each one's rule.
    globs: (PatternSet, Vec<usize>),
    /// The places of the rules that have an `input`.
    input_rules: Vec<usize>,
    /// By task and input, what excuses that input under any id. An input that must pass has an empty list.
    by_input: HashMap<&'a str, HashMap<Vec<u8>, Vec<Excuse<'a>>>>,
}

impl<'a> Excuses<'a> {
    pub fn of(program: &'a Program, baseline: &'a Baseline) -> Result<Self> {
        let rules = &program.known_failures;
        let places = |has: fn(&Rule) -> bool| (0..rules.len()).filter(|&place| has(&rules[place])).collect();
        let globs = (PatternSet::new(rules.iter().flat_map(|rule| &rule.case))?, places(|rule| rule.case.is_some()));
        let mut by_input: HashMap<_, HashMap<_, Vec<_>>> = HashMap::new();
        for entry in baseline.causes.iter().filter(|entry| entry.implementation == program.name()) {
            let inputs = by_input.entry(entry.task.as_str()).or_default();
            inputs.entry(entry.stdin.as_deref().unwrap_or_default().to_vec()).or_default().push(Excuse::Pin(entry));
            entry.nearby.keys().for_each(|input| _ = inputs.entry(input.clone().into()).or_default());
        }
        Ok(Self { program, baseline, globs, input_rules: places(|rule| rule.input.is_some()), by_input })
    }

    /// The places of the rules whose `case` matches, in the manifest's order.
    pub fn rules_naming(&self, task: &str, id: &str) -> Vec<usize> {
        let (globs, places) = &self.globs;
        let matching = if globs.is_empty() { Vec::new() } else { globs.matching(&format!("{task}/{id}")) };
        let mut named: Vec<usize> = matching.into_iter().map(|at| places[at]).collect();
        named.sort_unstable();
        named
    }

    /// The places of the rules whose `case`, such as `task/*`, matches any id of the task.
    fn rules_naming_all(&self, task: &str) -> Vec<usize> {
        let [mut first, second] = ["\u{1}", "\u{2}\u{3}"].map(|id| self.rules_naming(task, id));
        first.retain(|place| second.contains(place));
        first
    }

    /// Whether a rule excuses every failure on the task, so that fuzzing it could find nothing.
    pub fn cover_all_of(&self, task: &str) -> bool {
        let mut rules = self.rules_naming_all(task).into_iter().map(|place| &self.program.known_failures[place]);
        rules.any(|rule| rule.input.is_none() && rule.kinds.is_empty())
    }

    /// Whether a rule or a pin says that this stored case must fail.
    pub fn name(&self, task: &str, case: &Case) -> bool {
        let rules = &self.program.known_failures;
        self.rules_naming(task, &case.id).iter().any(|&place| rules[place].input.is_none())
            || self.baseline.find((self.program.name(), task, &case.id)).is_some()
    }

    /// Whether the program has to run this case. A pinned input is only for the programs that it is pinned for.
    pub fn include(&self, task: &str, case: &Case) -> bool {
        !is_pinned_input(case) || self.of_input(task, case.stdin.inline().unwrap_or_default()).is_some()
    }

    pub fn of_input(&self, task: &str, input: &[u8]) -> Option<&[Excuse<'a>]> {
        self.by_input.get(task)?.get(input).map(Vec::as_slice)
    }

    /// Lets what excuses a stored case excuse its input too, should fuzzing make the same one.
    pub fn extend_to_inputs(&mut self, session: &Session, task: &'a str, stored: &[Case]) -> Result<()> {
        let named: Vec<&Case> = stored.iter().filter(|case| self.name(task, case)).collect();
        for (index, expectation) in self.among(session, task, &named, true)? {
            let input = session.input(task, named[index])?.into_owned();
            self.by_input.entry(task).or_default().entry(input).or_default().extend(expectation.excuses);
        }
        Ok(())
    }

    /// What may excuse each of the `cases`, by its index. Only the id of a case that `is_stored` means
    /// anything, so any other is matched just by the globs that match every id.
    pub fn among(
        &self,
        session: &Session,
        task: &str,
        cases: &[&Case],
        is_stored: bool,
    ) -> Result<HashMap<usize, Expectation<'a>>> {
        let (rules, mut found) = (&self.program.known_failures, HashMap::new());
        let lengths: HashSet<u64> =
            self.by_input.get(task).into_iter().flatten().map(|(input, _)| input.len() as u64).collect();
        let naming_all = self.rules_naming_all(task);
        for (index, &case) in cases.iter().enumerate() {
            let has_id = is_stored && !is_pinned_input(case);
            let named = if has_id { self.rules_naming(task, &case.id) } else { naming_all.clone() };
            let pin = has_id.then(|| self.baseline.find((self.program.name(), task, &case.id))).flatten();
            let needs_input = pin.is_some() || !self.input_rules.is_empty() || lengths.contains(&case.stdin.len());
            if named.is_empty() && !needs_input {
                continue;
            }
            let input = if needs_input { session.input(task, case)? } else { Default::default() };
            let by_name = named.iter().filter(|&&place| rules[place].input.is_none());
            let mut excuses: Vec<Excuse> = by_name.map(|&place| Excuse::Rule(place, &rules[place])).collect();
            let is_for_input = |entry: &&Entry| entry.input.as_ref().is_none_or(|then| *then == hash::short(&input));
            excuses.extend(pin.filter(is_for_input).map(Excuse::Pin));
            let of_input = self.of_input(task, &input).filter(|_| needs_input).unwrap_or_default();
            let must_fail = match is_stored {
                true if has_id => excuses.first().copied().or(pin.map(Excuse::Pin)),
                true => of_input.first().copied(),
                false => None,
            };
            excuses.extend(of_input);
            for (place, rule) in self.input_rules.iter().map(|&place| (place, &rules[place])) {
                let matches = rule.input.as_ref().is_some_and(|pattern| pattern.is_match(&input));
                excuses.extend(
                    (matches && (rule.case.is_none() || named.contains(&place))).then_some(Excuse::Rule(place, rule)),
                );
            }
            if must_fail.is_some() || !excuses.is_empty() {
                found.insert(index, Expectation { excuses, must_fail });
            }
        }
        Ok(found)
    }
}

/// The inputs of `task` that the baseline pins for any of the `programs`, as cases, in the order of their ids.
pub fn pinned_inputs(baseline: &Baseline, programs: &[&Program], task: &str) -> Vec<Case> {
    let is_ours = |entry: &&Entry| entry.task == task && programs.iter().any(|one| one.name() == entry.implementation);
    let inputs = baseline
        .causes
        .iter()
        .filter(is_ours)
        .flat_map(|entry| entry.stdin.as_deref().into_iter().chain(entry.nearby.keys().map(String::as_bytes)));
    let case = |input| {
        Case::unanswered(
            &format!("{}{}", Case::PINNED, Entry::name_for(input)),
            [tag::PINNED.into()].into(),
            input.into(),
        )
    };
    let mut cases: Vec<Case> = inputs.map(case).collect();
    cases.sort_by(|one, other| one.id.cmp(&other.id));
    cases.dedup();
    cases
}

pub fn is_pinned_input(case: &Case) -> bool {
    case.id.starts_with(Case::PINNED) && case.has_tag(tag::PINNED)
}
