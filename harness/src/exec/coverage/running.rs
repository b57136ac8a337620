//! Gives inputs to an instrumented program, and reads what its tool wrote.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::slice;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};

use super::tools::Cuts;
use super::{Instrumented, Job, Lines, Measured, one_line};
use crate::exec::process::{self, Input, Request, Worker};
use crate::model::command::Command;
use crate::model::limits::Limits;
use crate::model::outcome::{End, Outcome};

/// The time that a process gets beyond its input's: to start, to write its lines, and for a `coverage` command to build.
const EXTRA_TIME: Duration = Duration::from_secs(300);
const START_TIME: Duration = Duration::from_secs(5);

impl Job<'_> {
    fn request<'a>(&self, input: &Input<'a>, extra: Duration) -> Request<'a> {
        Request::new(input.clone(), Limits { time: self.limits.time.saturating_add(extra), ..self.limits })
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}

impl Instrumented {
    /// Whether a batch of inputs takes only one process.
    pub fn serves(&self) -> bool {
        self.program.serve
    }

    /// Whether one process can also tell the lines of each input apart.
    pub fn tells_inputs_apart(&self) -> bool {
        self.serves() && self.tool.can_cut()
    }

    /// The lines that the inputs run between them. An input that hangs or kills its process is left out.
    pub fn lines(&self, job: Job, inputs: &[Input]) -> Result<Measured> {
        let measure = || {
            let folder = tempfile::tempdir()?;
            let mut measured = Measured::default();
            if self.serves() {
                self.serve_all(job, inputs, folder.path(), &mut measured)?;
            } else {
                self.start_each(job, inputs, folder.path(), &mut measured)?;
            }
            if measured.inputs > 0 {
                self.read(folder.path())?.into_iter().for_each(|lines| measured.lines.merge(lines));
            }
            Ok(measured)
        };
        measure().map_err(|error| anyhow!(one_line(&error)))
    }

    /// The lines of each input, from one process, if it [tells inputs apart](Self::tells_inputs_apart). Code that
    /// runs once in a process goes to the first input that needs it. The list ends at an input that gets no reply.
    pub fn lines_of_each(&self, job: Job, inputs: &[Input]) -> Result<Vec<Lines>> {
        let measure = || {
            let folder = tempfile::tempdir()?;
            let mut cuts = Cuts::new(folder.path(), &self.tool)?;
            let mut worker = self.start_worker(job, folder.path(), 0)?;
            let mut answered = 0;
            for input in inputs.iter().take_while(|_| !job.is_late()) {
                if !cuts.cut() || self.exchange(&mut worker, job, slice::from_ref(input))?.1.is_some() {
                    break;
                }
                answered += 1;
            }
            if worker.can_take_more() {
                cuts.cut();
                worker.finish(EXTRA_TIME)?;
            }
            // The first part holds what the program ran before it had any input.
            Ok(self.read(folder.path())?.into_iter().skip(1).take(answered).collect())
        };
        measure().map_err(|error| anyhow!(one_line(&error)))
    }

    /// The lines of each input that there is time for, with any tool. Of an input that is given twice to one process,
    /// they are those of the second time.
    pub fn lines_by_input<'i>(&self, job: Job, inputs: &[&'i [u8]]) -> Result<HashMap<&'i [u8], Lines>> {
        if self.tells_inputs_apart() {
            let requests: Vec<Input> = inputs.iter().map(|&input| input.into()).collect();
            return Ok(inputs.iter().copied().zip(self.lines_of_each(job, &requests)?).collect());
        }
        let mut all = HashMap::new();
        for &input in inputs {
            if !all.contains_key(input) {
                let measured = self.lines(job, &[input.into()])?;
                all.extend((measured.inputs > 0).then_some((input, measured.lines)));
            }
        }
        Ok(all)
    }

    fn start_each(&self, job: Job, inputs: &[Input], folder: &Path, measured: &mut Measured) -> Result<()> {
        for (number, input) in inputs.iter().enumerate().take_while(|_| !job.is_late()) {
            let command = self.tool.aim(self.program.for_task(job.task), job, folder, number);
            let extra = if number == 0 && self.tool.may_build() { EXTRA_TIME } else { START_TIME };
            let outcome = process::run(&command, &job.request(input, extra))?;
            if self.tool.has_written(folder, number) {
                measured.inputs += usize::from(outcome.answered());
            } else if measured.inputs == 0 && matches!(outcome.end, End::Exit(_) | End::NoStart(_)) {
                bail!("`{}` {} and wrote no LCOV\n{}", self.shown(), outcome.end, last_words(&outcome));
            }
        }
        Ok(())
    }

    /// A process that dies writes no lines, and may owe replies to inputs that it has finished. So the inputs
    /// after a death go one at a time, which shows the one at fault, and those before it go to a new process.
    fn serve_all(&self, job: Job, inputs: &[Input], folder: &Path, measured: &mut Measured) -> Result<()> {
        let (mut due, mut number) = (vec![(inputs, inputs.len().max(1))], 0);
        let mut cuts = self.tool.may_skip_exit().then(|| Cuts::new(folder, &self.tool)).transpose()?;
        while let Some((inputs, at_once)) = due.pop().filter(|_| !job.is_late()) {
            number += 1;
            let mut worker = self.start_worker(job, folder, number)?;
            let (mut answered, mut fault) = (0, None);
            while answered < inputs.len() && fault.is_none() && !job.is_late() {
                let end = inputs.len().min(answered + at_once.min(256));
                let (replies, failure) = self.exchange(&mut worker, job, &inputs[answered..end])?;
                (answered, fault) = (answered + replies, failure);
            }
            if fault.is_some() {
                let is_known = at_once == 1;
                let parts = [(&inputs[answered + usize::from(is_known)..], 1), (&inputs[..answered], answered)];
                due.extend(parts.into_iter().filter(|(part, _)| !part.is_empty()));
                continue;
            }
            if let Some(cuts) = &mut cuts {
                cuts.cut();
            }
            let ending = worker.finish(EXTRA_TIME)?.unwrap_or("ended".to_owned());
            ensure!(self.tool.has_written(folder, number), "`{}` wrote no LCOV: it {ending}", self.shown());
            measured.inputs += answered;
        }
        Ok(())
    }

    fn start_worker(&self, job: Job, folder: &Path, number: usize) -> Result<Worker> {
        let command = self.tool.aim(self.program.for_serving(job.task), job, folder, number);
        let mut worker = Worker::start(&command)?.map_err(|end| anyhow!("`{}` {end}", self.shown()))?;
        if let Some(failure) = worker.await_greeting(&job.request(&Input::EMPTY, EXTRA_TIME))? {
            bail!("`{}` {}\n{}", self.shown(), failure.end, last_words(&failure));
        }
        Ok(worker)
    }

    /// How many of the inputs got a reply, and how the worker failed if some did not.
    fn exchange(&self, worker: &mut Worker, job: Job, inputs: &[Input]) -> Result<(usize, Option<Outcome>)> {
        let requests: Vec<Request> = inputs.iter().map(|input| job.request(input, Duration::ZERO)).collect();
        let mut replies = 0;
        let failure = worker.exchange(job.task, &requests, &mut |_| {
            replies += 1;
            ControlFlow::Continue(())
        })?;
        Ok((replies, failure))
    }

    fn read(&self, folder: &Path) -> Result<Vec<Lines>> {
        let parts = self.tool.read(&self.program, folder)?;
        Ok(parts.into_iter().map(|raw| self.sources.translate(raw, self.tool.counts_blocks())).collect())
    }

    fn shown(&self) -> Command {
        self.program.command(self.program.run.0.clone())
    }
}

fn last_words(outcome: &Outcome) -> String {
    String::from_utf8_lossy(outcome.stderr_tail()).into_owned()
}
