//! Holds served results against fresh processes: the examples, one invalid case, and the smallest
//! failures of each kind. Where the two disagree the verdict is `unstable`.

use std::collections::HashSet;
use std::ops::ControlFlow;

use anyhow::Result;

use super::lane::KEPT;
use super::{Mode, Runner, Tally, fingerprint};
use crate::judge::{Kind, Verdict, judge};
use crate::plan::Lane;
use crate::process::{End, Outcome};
use crate::text;
use crate::vectors::tag;

/// If this many failures of a kind in a row prove unstable, the rest are taken to be so too.
const MOST_REPEATS: usize = 20;

/// What a fresh process made of a served case.
pub struct SecondOpinion {
    pub index: usize,
    pub outcome: Outcome,
}

/// The cases that get a process of their own even when they pass.
pub fn samples<'a>(lane: &'a Lane) -> impl Iterator<Item = usize> + 'a {
    let tagged = move |tag| (0..lane.cases.len()).filter(move |&index| lane.cases[index].has_tag(tag));
    let invalid = tagged(tag::INVALID).find(|&index| !lane.cases[index].has_tag(tag::EXAMPLE));
    tagged(tag::EXAMPLE).chain(invalid)
}

impl Runner<'_> {
    pub(super) fn confirm(&self, lane: &Lane, tally: &mut Tally, opinions: Vec<SecondOpinion>) -> Result<()> {
        let groups = tally.groups();
        let sampled: HashSet<usize> = opinions.iter().map(|opinion| opinion.index).collect();
        for SecondOpinion { index, outcome } in opinions {
            self.weigh(lane, tally, index, outcome);
        }
        for (kind, indexes) in groups {
            let enough = match kind {
                Kind::Protocol | Kind::Unstable | Kind::UnexpectedPass => continue,
                Kind::Timeout => 1,
                _ => KEPT,
            };
            let mut all_unstable = true;
            for (tried, &index) in indexes.iter().enumerate() {
                if tried >= enough && (!all_unstable || kind == Kind::Timeout) {
                    break;
                }
                if !sampled.contains(&index) && tried >= MOST_REPEATS {
                    let what = format!(
                        "failed while serving; not repeated, as the {MOST_REPEATS} before it all proved unstable"
                    );
                    tally.enter(
                        lane,
                        index,
                        Some(Kind::Unstable),
                        Outcome::new(End::Unstable(what), Vec::new(), Vec::new()),
                    );
                } else if !sampled.contains(&index) {
                    self.batch(lane.program, lane.task, &lane.cases[index..=index], Mode::Fresh, &mut |_, outcome| {
                        self.weigh(lane, tally, index, outcome);
                        ControlFlow::Continue(())
                    })?;
                }
                all_unstable &= tally.results[index].verdict == Verdict::Unstable || tried >= MOST_REPEATS;
            }
        }
        Ok(())
    }

    /// Sets the verdict of a served case, given what a fresh process did with it.
    fn weigh(&self, lane: &Lane, tally: &mut Tally, index: usize, fresh: Outcome) {
        if matches!(
            tally.results[index].verdict,
            Verdict::NotRun | Verdict::KnownFailure | Verdict::UnexpectedPass | Verdict::Protocol | Verdict::Unstable
        ) {
            return;
        }
        let fresh_failure = judge(lane.cases[index], &fresh, &self.suite.rejection);
        let served = tally.failures.get(&index);
        let agree = served.map(|served| served.kind) == fresh_failure
            && served
                .is_none_or(|served| served.kind != Kind::WrongOutput || served.fingerprint == fingerprint(&fresh));
        if agree {
            // The fresh outcome says more: it has the exact time, the peak memory, and only this case's stderr.
            let warning = fresh.warning;
            if tally.results[index].note.is_none() || warning.is_some() || fresh_failure.is_some() {
                tally.enter(lane, index, fresh_failure, fresh);
            }
            return;
        }
        let served_outcome = served.filter(|served| served.is_whole).map(|served| served.outcome.clone());
        let never_replies = tally.count(Verdict::Pass) == 0 || tally.count(Verdict::NotRun) > 0;
        let (kind, end) = match served {
            Some(served) if served.kind == Kind::Timeout && fresh.answered() && never_replies => {
                (Kind::Timeout, End::Unflushed)
            }
            _ => {
                let while_serving = describe(served.map(|served| served.kind), served_outcome.as_ref());
                let when_fresh = describe(fresh_failure, Some(&fresh));
                let guess = if fresh_failure.is_none() { ": it looks like state is kept between cases" } else { "" };
                (
                    Kind::Unstable,
                    End::Unstable(format!("{while_serving} while serving, but {when_fresh} in a fresh process{guess}")),
                )
            }
        };
        tally.enter(lane, index, Some(kind), Outcome { end, ..served_outcome.unwrap_or(fresh) });
    }
}

fn describe(failure: Option<Kind>, outcome: Option<&Outcome>) -> String {
    match (failure, outcome) {
        (None, _) => "passed".to_owned(),
        (Some(Kind::WrongOutput), Some(outcome)) => {
            format!("printed {}", text::quoted(&outcome.stdout, 30))
        }
        (Some(kind), Some(outcome)) if kind != Kind::WrongStderr => outcome.end.to_string(),
        (Some(kind), _) => format!("had a {}", kind.verdict()),
    }
}
