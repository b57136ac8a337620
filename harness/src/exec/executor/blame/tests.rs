use proptest::prelude::*;

use super::*;
use crate::exec::process::{Input, Request};
use crate::model::limits::Limits;

const DIES: End = End::Signal(9);
const HANGS: End = End::Timeout(Duration::from_secs(1));

/// A worker that exists only on paper.
#[derive(Default)]
struct Model {
    /// This case always ends so.
    bad_case: Option<(usize, End)>,
    /// A worker ends so on its request of this number, counted from 1.
    bad_request: Option<(usize, End)>,
    /// Whether a fault loses the replies to the rest of its pipeline.
    buffers: bool,
    /// The machine is so busy that the very first request times out.
    is_busy: bool,
    history: History,
    steps: Vec<Step>,
}

impl Model {
    fn send(&mut self, cases: Range<usize>) -> (usize, Option<Fault>) {
        for (answered, case) in cases.clone().enumerate() {
            let of_case = self.bad_case.clone().filter(|(bad, _)| *bad == case);
            let of_worker = self.bad_request.clone().filter(|(bad, _)| *bad == self.history.len() + 1);
            let of_machine = std::mem::take(&mut self.is_busy).then_some(HANGS);
            if let Some(end) = of_machine.or(of_case.or(of_worker).map(|(_, end)| end)) {
                let mut history = std::mem::take(&mut self.history);
                let seen = if self.buffers { 0 } else { answered };
                history = history_of(history.len() - answered + seen);
                return (seen, Some(Fault { outcome: ended(end), history: history.into() }));
            }
            self.history = history_of(self.history.len() + 1);
        }
        (cases.len(), None)
    }

    /// A letter for each case: `.` answered, `w` answered with a warning, `C` the case's fault, `W` the worker's.
    fn run(&mut self, total: usize, singly: Option<usize>) -> String {
        let is_sent_singly = |case| Some(case) == singly;
        let mut blame = Blame::new(total, true, &is_sent_singly);
        let mut letters = vec![String::new(); total];
        while let Some(step) = blame.next_step(false, |case| total - case) {
            self.steps.push(step.clone());
            match step {
                Step::Pipeline(cases) => {
                    let (answered, fault) = self.send(cases.clone());
                    cases.clone().take(answered).for_each(|case| letters[case].push('.'));
                    blame.after_pipeline(cases, answered, fault);
                }
                Step::Probe(case) => {
                    blame.after_probe(self.send(case..case + 1).1.map_or(Ok(ended(End::Exit(0))), Err))
                }
                Step::Single { case, new_worker, alone } => {
                    if new_worker {
                        self.history = History::default();
                    }
                    let fault = self.send(case..case + 1).1;
                    blame.after_single(fault.map_or(Ok(ended(End::Exit(0))), Err), !alone);
                }
                Step::Replay { history, cases, .. } => {
                    self.history = history_of(history.len());
                    blame.after_replay(self.send(cases).1.is_some());
                }
            }
            for (case, Conclusion { outcome, is_workers_fault }) in blame.take_conclusions() {
                letters[case].push(match (is_workers_fault, outcome.answered(), outcome.warning) {
                    (true, ..) => 'W',
                    (_, false, _) => 'C',
                    (_, _, Some(_)) => 'w',
                    _ => '.',
                });
            }
        }
        assert!(letters.iter().all(|letter| letter.len() == 1), "each case is concluded once: {letters:?}");
        letters.concat()
    }
}

fn ended(end: End) -> Outcome {
    let time = if end == HANGS { Duration::from_secs(1) } else { Duration::ZERO };
    Outcome { time, ..Outcome::new(end, Vec::new(), Vec::new()) }
}

fn history_of(requests: usize) -> History {
    let mut history = History::default();
    history.extend("t", &vec![Request::new(Input::from(&b""[..]), Limits::DEFAULT); requests], Duration::ZERO);
    history
}

#[test]
fn a_sound_worker_gets_one_pipeline() {
    let mut model = Model::default();
    assert_eq!(model.run(5, None), ".....");
    assert_eq!(model.steps, [Step::Pipeline(0..5)]);
}

#[test]
fn the_case_that_kills_a_worker_is_blamed_even_if_replies_were_lost() {
    for (buffers, end) in [(false, DIES), (true, DIES), (false, HANGS), (true, HANGS)] {
        assert_eq!(Model { bad_case: Some((2, end)), buffers, ..Model::default() }.run(5, None), "..C..");
    }
}

#[test]
fn a_hang_is_waited_out_twice() {
    let mut model = Model { bad_case: Some((1, HANGS)), buffers: true, ..Model::default() };
    assert_eq!(model.run(2, None), ".C");
    let alone = Step::Single { case: 1, new_worker: true, alone: true };
    assert_eq!(model.steps, [Step::Pipeline(0..2), Step::Probe(0), Step::Probe(1), alone]);
}

#[test]
fn a_worker_that_wears_out_is_blamed_and_no_case_is() {
    for end in [DIES, HANGS] {
        assert_eq!(Model { bad_request: Some((4, end)), ..Model::default() }.run(5, None), "...W.");
    }
}

#[test]
fn a_case_that_is_sent_singly_does_not_take_the_blame_for_its_worker() {
    let mut model = Model { bad_request: Some((4, DIES)), ..Model::default() };
    assert_eq!(model.run(5, Some(3)), "...W.");
    assert_eq!(model.steps[..2], [Step::Pipeline(0..3), Step::Single { case: 3, new_worker: false, alone: false }]);
}

#[test]
fn a_busy_machine_and_a_growing_worker_cost_only_a_warning() {
    assert_eq!(Model { is_busy: true, ..Model::default() }.run(3, None), "w..");
    assert_eq!(Model { is_busy: true, ..Model::default() }.run(1, None), "w");
    assert_eq!(Model { bad_request: Some((3, End::MemoryLimit(1))), ..Model::default() }.run(4, None), "..w.");
}

#[test]
fn a_program_that_hung_alone_gets_neither_a_pipeline_nor_a_second_try() {
    let mut blame = Blame::new(3, true, &|_| false);
    assert_eq!(blame.next_step(true, |_| 3), Some(Step::Single { case: 0, new_worker: false, alone: false }));
    blame.after_single(Err(Fault { outcome: ended(HANGS), history: Arc::default() }), false);
    assert_eq!(blame.take_conclusions().len(), 1);
    assert_eq!(blame.next_step(false, |_| 2), Some(Step::Pipeline(1..3)));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn only_the_bad_case_is_blamed_and_a_worn_worker_never_goes_unreported(
        total in 1..12_usize, bad_case in prop::option::of(0..12_usize), bad_request in prop::option::of(2..12_usize),
        hangs: (bool, bool), buffers: bool,
    ) {
        let end = |hangs| if hangs { HANGS } else { DIES };
        let bad_case = bad_case.filter(|&case| case < total);
        let mut model = Model {
            bad_case: bad_case.map(|case| (case, end(hangs.0))),
            bad_request: bad_request.map(|number| (number, end(hangs.1))),
            buffers,
            ..Model::default()
        };
        let letters = model.run(total, bad_case);
        prop_assert_eq!((letters.find('C'), letters.rfind('C')), (bad_case, bad_case));
        let longest_life = bad_case.map_or(total, |case| case.max(total - case - 1));
        prop_assert_eq!(letters.contains('W'), bad_request.is_some_and(|number| number <= longest_life), "{}", letters);
    }
}
