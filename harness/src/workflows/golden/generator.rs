//! The generator's side of the protocol: `tasks`, `cases TASK SEED` and `fuzz TASK SEED`.

use std::collections::HashSet;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use crate::check::session::Session;
use crate::exec::executor::{Mode, Target};
use crate::exec::process::{Input, Request};
use crate::model::case::{Bytes, Case, Data, Origin, Tags};
use crate::model::limits::Limits;
use crate::model::outcome::End;
use crate::model::pattern::Pattern;
use crate::model::{hash, names};
use crate::suite::Program;

/// How many inputs a `one-input` generator is asked for at a time.
const INPUTS_FOR_A_SEED: u64 = 100;

/// One line of the generator's output.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generated {
    pub id: String,
    #[serde(default)]
    pub tags: Tags,
    pub stdin: Option<Bytes>,
    /// In place of `stdin`.
    pub recipe: Option<Box<str>>,
    /// An answer known beforehand, which the reference must give.
    pub stdout: Option<Bytes>,
}

impl Generated {
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| **own == *tag)
    }

    pub fn to_case(&self, session: &Session, task: &str) -> Result<Case> {
        let stdin = match (&self.stdin, &self.recipe) {
            (Some(bytes), None) => Data::Inline(bytes.clone()),
            (None, Some(recipe)) => Data::Hashed(session.follow_recipe(task, recipe)?.into()),
            _ => bail!("the generator's case {task}/{} needs either \"stdin\" or \"recipe\"", self.id),
        };
        Ok(Case {
            recipe: self.recipe.clone(),
            origin: Some(Origin::Generator),
            ..Case::unanswered(&self.id, self.tags.clone(), stdin)
        })
    }
}

fn ready<'a>(session: &Session<'a>) -> Result<Option<&'a Program>> {
    session
        .suite
        .generator
        .as_ref()
        .map(|generator| session.builder.ready_helper(generator).map(|()| generator))
        .transpose()
}

/// The tasks that the generator makes cases for; none if there is no generator.
pub fn tasks(session: &Session) -> Result<Vec<String>> {
    let Some(generator) = ready(session)? else { return Ok(Vec::new()) };
    if generator.one_input {
        let named = |task: &Pattern| names::check_word(task.text()).map(|()| task.text().to_owned());
        return generator
            .tasks
            .iter()
            .flatten()
            .map(named)
            .collect::<Result<_, _>>()
            .map_err(|why| anyhow!("the generator's `tasks`: {why}"));
    }
    let command = generator.with("", ["tasks"]);
    let listed = String::from_utf8_lossy(&command.output()?).into_owned();
    let checked =
        |name: &str| names::check_word(name).map(|()| name.to_owned()).map_err(|why| anyhow!("`{command}`: {why}"));
    let tasks =
        listed.lines().map(str::trim).filter(|name| !name.is_empty()).map(checked).collect::<Result<Vec<_>>>()?;
    ensure!(!tasks.is_empty(), "`{command}` listed no task");
    Ok(tasks)
}

/// `mode` is `cases` or `fuzz`.
pub fn generate(session: &Session, mode: &str, task: &str, seed: &str) -> Result<Vec<Generated>> {
    let generator = ready(session)?.context("the manifest has no [generator]")?;
    if generator.one_input {
        return one_at_a_time(session, generator, mode == "fuzz", seed);
    }
    let command = generator.with(task, [mode, task, seed]);
    let output = command.output()?;
    let mut ids = HashSet::new();
    let mut parse = |line: &[u8]| -> Result<Generated> {
        let generated: Generated = serde_json::from_slice(line)?;
        names::check_id(&generated.id).map_err(|why| anyhow!(why))?;
        ensure!(ids.insert(generated.id.clone()), "the id \"{}\" is used twice", generated.id);
        Ok(generated)
    };
    let lines = (1..).zip(output.split(|&byte| byte == b'\n')).filter(|(_, line)| !line.trim_ascii().is_empty());
    let cases = lines
        .map(|(number, line)| parse(line).with_context(|| format!("line {number} from `{command}`")))
        .collect::<Result<Vec<_>>>()?;
    ensure!(!cases.is_empty(), "`{command}` made no case");
    Ok(cases)
}

/// Runs a `one-input` generator once for each of a range of seeds. They fit in 31 bits, as `atoi` needs.
fn one_at_a_time(session: &Session, generator: &Program, may_start_warm: bool, seed: &str) -> Result<Vec<Generated>> {
    let first = hash::number(seed) % (i32::MAX as u64 / INPUTS_FOR_A_SEED) * INPUTS_FOR_A_SEED + 1;
    let mode = if may_start_warm { Mode::Real } else { Mode::Fresh };
    let make = |seed: u64| {
        // The seed stands where a task's name would.
        let seed = seed.to_string();
        let outcome = session
            .executor
            .try_once(Target { program: generator, task: &seed, mode }, &Request::new(Input::EMPTY, Limits::TOOL))?;
        ensure!(
            outcome.end == End::Exit(0),
            "the generator failed: `{}` {}",
            generator.for_task(&seed),
            outcome.describe()
        );
        ensure!(!outcome.stdout.is_empty(), "the generator printed nothing: `{}`", generator.for_task(&seed));
        let stdin = Some(outcome.stdout.as_slice().into());
        Ok(Generated { id: format!("seed-{seed}"), tags: Tags::default(), stdin, recipe: None, stdout: None })
    };
    (first..first + INPUTS_FOR_A_SEED).map(make).collect()
}
