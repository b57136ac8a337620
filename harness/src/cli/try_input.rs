use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::Global;
use super::console::{Progress, say};
use crate::check::reference::Reference;
use crate::exec::executor::{Mode, Target};
use crate::model::case::{Case, CaseFile, Tags};
use crate::model::record::Status;
use crate::model::text;
use crate::report::side_by_side::{self, Answer};
use crate::suite::Program;
use crate::workflows::golden::catalog;

/// Give stdin to every implementation, and show the outputs side by side. Exits 1 if they differ
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  printf 'a\\t' | conform try\n  printf '1 2' | conform try my-task --impl go,java")]
pub struct Args {
    /// It may be left out if the suite has only one
    task: Option<String>,
    /// Only these implementations
    #[arg(long = "impl", value_name = "NAME", value_delimiter = ',')]
    impls: Vec<String>,
}

pub fn run(global: &Global, args: &Args) -> Result<Status> {
    let (suite, progress) = (global.suite()?, Progress::spinner());
    let session = global.session(&suite, &progress);
    let tasks = catalog::all_tasks(&session)?.0;
    let task = match (&args.task, tasks.as_slice()) {
        (Some(task), _) if tasks.contains(task) => task,
        (Some(task), _) => {
            bail!("no task is named `{task}`; {}", text::nearest(task, tasks.iter().map(String::as_str)))
        }
        (None, [only]) => only,
        (None, _) => bail!("name one of the suite's tasks: {}", tasks.join(", ")),
    };
    let mut programs = suite.implementations(&args.impls)?;
    programs.retain(|program| program.has(task));
    ensure!(!programs.is_empty(), "no chosen implementation has the task {task}");
    session.threads.map(&programs, |program| session.builder.ready(program))?;
    progress.clear();

    let (mut input, limit) = (Vec::new(), CaseFile::SIZE_LIMIT);
    std::io::stdin().take(limit.0 + 1).read_to_end(&mut input).context("cannot read stdin")?;
    ensure!(input.len() as u64 <= limit.0, "the input is larger than the limit of {limit}");
    let case = Case::unanswered("stdin", Tags::default(), input.as_slice().into());
    let is_reference = |program: &Program| suite.reference().is_ok_and(|reference| reference.id == program.id);
    programs.sort_by_key(|program| !is_reference(program));
    let outcomes = session.threads.map(&programs, |program| match is_reference(program) {
        true => Reference::of(&session, task, Mode::Fresh)?.ask(&case, Duration::MAX),
        false => session.ask(Target::fresh(program, task), &case),
    })?;

    // Each program joins the first group whose answer it would pass.
    let (comparison, mut answers) = (suite.comparison(task), Vec::<Answer>::new());
    let mut skips = Vec::new();
    for (program, outcome) in programs.iter().zip(outcomes) {
        if program.skips(&outcome) {
            skips.push(Answer { names: vec![program.name().to_owned()], outcome });
            continue;
        }
        let mut group = None;
        for (at, answer) in answers.iter().enumerate().filter(|(_, answer)| comparison.is_answer(&answer.outcome)) {
            let mut answered = case.clone();
            answered.set_answer(&answer.outcome);
            group = group.or(session.judge(task, &answered, &outcome)?.is_none().then_some(at));
        }
        match group {
            Some(at) => answers[at].names.push(program.name().to_owned()),
            None => answers.push(Answer { names: vec![program.name().to_owned()], outcome }),
        }
    }
    let status = Status::red_if(answers.len() != 1 || !comparison.is_answer(&answers[0].outcome));
    answers.extend(skips);
    say(&side_by_side::render(&answers));
    Ok(status)
}
