//! `run` and `check`: takes a suite's stored cases through the pipeline, as one batch.

use anyhow::Result;

use super::pipeline::{Order, Part, Pipeline, Silence, Treatment};
use crate::check::excuses::{self, is_pinned_input};
use crate::check::plan::{Filter, Plan};
use crate::check::runner::Policy;
use crate::check::session::Session;
use crate::model::case::Case;
use crate::model::record::{Record, Shard};
use crate::suite::baseline::Changes;
use crate::suite::cases::TaskCases;
use crate::suite::{Program, Suite};

/// What to run, and how.
pub struct Run<'a> {
    pub order: Order<'a>,
    /// Whether the programs were asked for by name, so that it is an error if one has none of the tasks.
    pub each_must_run: bool,
    pub filter: Filter,
    pub shard: Option<Shard>,
    pub policy: Policy,
}

impl Run<'_> {
    /// Adds the inputs that the baseline pins to the tasks, as cases that the reference will answer.
    pub fn add_pinned_inputs(&self, tasks: &mut [TaskCases]) {
        for own in tasks.iter_mut().filter(|own| !own.cases.is_empty()) {
            own.cases.extend(excuses::pinned_inputs(&self.order.baseline, &self.order.impls, &own.task));
        }
    }

    pub fn plan(&self, suite: &Suite, tasks: &[TaskCases]) -> Result<Plan> {
        let plan = Plan::new(suite, &self.order.impls, tasks, &self.filter, self.shard)?;
        if self.each_must_run {
            plan.check_each_has_a_task(&self.order.impls)?;
        }
        Ok(plan)
    }

    /// The record of the run, and what it would change in the baseline if that is to be updated.
    pub fn all(&self, session: &Session, tasks: &mut [TaskCases]) -> Result<(Record, Changes)> {
        self.part(session, tasks, &|_, _| true)
    }

    /// The same for some of the programs on some of the tasks.
    pub fn part(
        &self,
        session: &Session,
        tasks: &mut [TaskCases],
        is_in_part: &dyn Fn(&Program, &str) -> bool,
    ) -> Result<(Record, Changes)> {
        let (order, plan) = (&self.order, self.plan(session.suite, tasks)?);
        let mut batch = Vec::new();
        for (TaskCases { task, cases, .. }, selected) in tasks.iter_mut().zip(plan.selected) {
            let programs: Vec<_> =
                order.impls.iter().copied().filter(|one| one.has(task) && is_in_part(one, task)).collect();
            batch.extend((!programs.is_empty() && !selected.is_empty()).then_some(Part {
                task,
                cases,
                selected,
                programs,
            }));
        }
        let has_work =
            |program: &&Program| batch.iter().any(|part| part.programs.iter().any(|one| one.id == program.id));
        let programs: Vec<&Program> = order.impls.iter().copied().filter(has_work).collect();
        let names: Vec<&str> = batch.iter().map(|part| part.task).collect();
        let record = Record::new(plan.outline, order.problems.clone());
        let mut pipeline = Pipeline::start(session, order, (&programs, &names), record)?;
        // The baseline may pin a crash of the reference itself.
        let silence = &|case: &Case, _| if is_pinned_input(case) { Silence::Failure } else { Silence::Error };
        let treatment = Treatment { policy: self.policy, is_fuzzing: false, is_dropped: &|_, _| false, silence };
        pipeline.judge(&mut batch, treatment, |_| {})?;
        let (record, changes, _) = pipeline.finish();
        Ok((record, changes))
    }
}
