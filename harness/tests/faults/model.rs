//! For programs drawn from a model of faults, a run is green exactly when the model says so.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{Sandbox, case, python};

const CASES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum When {
    Start,
    End,
    /// On this case, wherever it comes.
    Case(usize),
    /// On this request of a process, counted from 1, whichever case it is.
    Request(usize),
}

#[derive(Clone, Debug)]
struct Trial {
    fault: &'static str,
    when: When,
    /// The modes in which the fault shows.
    modes: &'static str,
    runs_fresh: bool,
    known_failure: Option<usize>,
}

impl Trial {
    fn is_green(&self) -> bool {
        let in_fresh = self.modes.contains("fresh");
        let in_this_run = if self.runs_fresh { in_fresh } else { self.modes.contains("served") };
        match self.when {
            // Only a case that fails in every mode that is tried can be a known failure.
            When::Case(case) if in_this_run => self.known_failure == Some(case) && in_fresh,
            // Otherwise the known failure passes, or fails only because of its worker.
            _ if self.known_failure.is_some() => false,
            // A served run gives the first case a fresh process too.
            When::Case(case) => self.runs_fresh || !in_fresh || case != 0,
            When::Request(_) => self.runs_fresh || !in_this_run,
            When::Start | When::End => !in_this_run && !in_fresh,
        }
    }

    fn check(&self, python: &str) {
        let Self { fault, modes, .. } = self;
        let when = format!("{:?}", self.when).to_lowercase().replace('(', "-").replace(')', "");
        let known = self.known_failure.map(|case| format!("{{ case = 't/case-{case}', why = 'It is known.' }}"));
        let time = if *fault == "hang" { "700ms" } else { "60s" };
        let manifest = format!(
            "format = 1\nlimits.time = '{time}'\n[impl.p]\nrun = [{python}, '-IS', 'model.py', '{fault}', '{when}', '{modes}']\n\
             serve = true\nknown-failures = [{}]",
            known.unwrap_or_default()
        );
        let sandbox = Sandbox::new();
        sandbox.write("conform.toml", manifest).write("model.py", include_str!("model.py"));
        sandbox.vectors("t", (0..CASES).map(|number| format!("case-{number}")).map(|id| case(&id, &id, &id)));
        let ran = sandbox.conform(if self.runs_fresh { "run --jobs 1 --fresh" } else { "run --jobs 1" });
        assert_eq!(ran.code, i32::from(!self.is_green()), "{self:?}\n{}", ran.both());
    }
}

fn trials() -> impl Strategy<Value = Trial> {
    let fault = prop_oneof![2 => Just("wrong"), 2 => Just("crash"), 2 => Just("noise"), 1 => Just("hang")];
    let when = prop_oneof![
        1 => Just(When::Start),
        1 => Just(When::End),
        3 => (0..CASES).prop_map(When::Case),
        2 => (2..=CASES).prop_map(When::Request),
    ];
    let modes = prop_oneof![1 => Just("served"), 1 => Just("fresh"), 2 => Just("served,fresh")];
    (fault, when, modes, prop::bool::weighted(0.3), 0..10_usize).prop_map(|(fault, when, modes, runs_fresh, draw)| {
        // Most known failures are put where the fault strikes, as that is where they could hide it.
        let struck = match when {
            When::Case(case) => case,
            When::Request(number) => number - 1,
            When::Start => 0,
            When::End => CASES - 1,
        };
        let known_failure = (draw < 5).then_some(if draw == 0 { (struck + 1) % CASES } else { struck });
        Trial { fault, when, modes, runs_fresh, known_failure }
    })
}

#[test]
fn a_run_is_green_exactly_when_the_model_says_so() {
    let (mut runner, python) = (TestRunner::deterministic(), python());
    let trials: Vec<Trial> = (0..120).map(|_| trials().new_tree(&mut runner).unwrap().current()).collect();
    let green = trials.iter().filter(|trial| trial.is_green()).count();
    assert!((20..100).contains(&green), "{green} of the trials are green");
    // Hangs are waited out, so several trials wait together.
    std::thread::scope(|scope| {
        for share in trials.chunks(30) {
            scope.spawn(|| share.iter().for_each(|trial| trial.check(&python)));
        }
    });
}
