//! One program of a suite, and the command lines that it stands for.

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Install, Rule, WarmStart};
use crate::model::command::Command;
use crate::model::outcome::{End, Outcome};
use crate::model::pattern::Pattern;

const TASK_SLOT: &str = "{task}";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Role {
    #[default]
    Implementation,
    Oracle,
    Pitfall,
    Checker,
    /// The generator, or the statements command.
    Tool,
    /// A program that is named on the command line, and not in the manifest.
    Solution,
    /// conform's own server for a warm start.
    WarmServer,
}

/// What tells one program from all others. A name alone does not: an oracle and a pitfall may share one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ProgramId {
    pub role: Role,
    pub name: Arc<str>,
}

pub type FileList = Box<dyn Fn() -> Vec<PathBuf> + Send + Sync>;
pub type Step = Box<dyn Fn() -> anyhow::Result<()> + Send + Sync>;

/// An implementation, an oracle, a pitfall, a checker, the generator or the statements command.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(extend("oneOf" = [{"required": ["run"]}, {"required": ["source"]}, {"required": ["solve"]}]))]
pub struct Program {
    #[serde(skip)]
    pub id: ProgramId,
    /// Where it runs.
    #[serde(skip)]
    pub folder: PathBuf,
    /// The bytes of stack that `run` gets, if not the usual.
    #[serde(skip)]
    pub stack: Option<u64>,
    /// Why it cannot be built or run, if that is known beforehand.
    #[serde(skip)]
    pub unusable: Option<String>,
    /// Lists the files beyond `sources` that its last build read, such as headers.
    #[serde(skip)]
    pub files_read_by_build: Option<FileList>,
    /// What must be installed before it is built.
    #[serde(skip)]
    pub dependencies: Option<Install>,
    /// What must be done each time before `build` runs.
    #[serde(skip)]
    pub before_build: Option<Step>,
    /// A build to try if the first one fails.
    #[serde(skip)]
    pub second_build: Option<Words>,
    #[serde(skip)]
    pub warm: Option<Box<WarmStart>>,
    /// Whether each fresh process or fork gets the hash seed that its input chooses.
    #[serde(skip)]
    pub takes_hash_seed: bool,
    /// The command, run in the manifest's folder. The task's name replaces `{task}`, or else is added at the end.
    #[serde(default)]
    pub run: Words,
    /// In place of `run` and `build`: one source file, which is built and started by its ending.
    pub source: Option<PathBuf>,
    /// In place of `source` or `run`: a file that holds the function `solve`. conform supplies the rest, and it serves.
    pub solve: Option<PathBuf>,
    /// Whether the task's name is added to a command that has no `{task}`. Default true.
    pub task_argument: Option<bool>,
    /// The command that builds it.
    pub build: Option<Words>,
    /// Files, folders and globs whose contents decide whether to build. Without them it is built every time.
    #[serde(default)]
    pub sources: Vec<PathBuf>,
    /// Whether it offers `--serve`.
    #[serde(default)]
    pub serve: bool,
    /// The tasks that it has. Default: all.
    pub tasks: Option<Vec<Pattern>>,
    /// Variables added to the environment of `run` and `build`.
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    /// Variables taken out of it.
    #[serde(default)]
    pub unset: Vec<String>,
    /// How to install its toolchain, shown when a command is missing.
    pub install: Option<String>,
    /// The command that prints its toolchain's version. When that changes, the program is built again.
    pub version: Option<Words>,
    /// A command that runs like `run`, and writes the lines that ran to `{lcov}` as LCOV. One that starts Python,
    /// Node or Java may leave `{lcov}` out, and conform then measures it.
    pub coverage: Option<Words>,
    /// Files and folders whose lines are never suspects, and are left out of `--coverage`.
    #[serde(default)]
    pub coverage_skip: Vec<PathBuf>,
    /// Implementations only: the failures that are excused.
    #[serde(default)]
    pub known_failures: Vec<Rule>,
    /// Implementations only: the exit code with which it skips an input.
    pub skip_exit: Option<NonZeroU8>,
    /// Pitfalls only, and required there: the mistake and its fix.
    pub why: Option<String>,
    /// The generator only: it takes a seed as its argument and prints one valid input, for any of its `tasks`.
    #[serde(default)]
    pub one_input: bool,
    /// Checkers only: the exit code that accepts an output. Default 0.
    pub accept: Option<u8>,
    /// Checkers only: the exit codes that refuse it. Default [1].
    pub refuse: Option<Vec<u8>>,
}

impl Program {
    pub fn name(&self) -> &str {
        &self.id.name
    }

    pub fn has(&self, task: &str) -> bool {
        self.tasks.as_ref().is_none_or(|tasks| tasks.iter().any(|pattern| pattern.matches(task)))
    }

    /// Whether it has skipped the input. A worker may do so in a reply, or by exiting.
    pub fn skips(&self, outcome: &Outcome) -> bool {
        self.skip_exit
            .is_some_and(|skip| matches!(outcome.end, End::Exit(code) | End::Quit(code) if code == skip.get()))
    }

    pub fn has_task_slot(&self) -> bool {
        self.run.0.iter().any(|word| word.contains(TASK_SLOT))
    }

    pub fn takes_task_argument(&self) -> bool {
        self.task_argument != Some(false) && !self.has_task_slot()
    }

    /// The command that answers one case of `task`.
    pub fn for_task(&self, task: &str) -> Command {
        self.with(task, self.takes_task_argument().then_some(task))
    }

    /// The command that starts a worker for `task`.
    pub fn for_serving(&self, task: &str) -> Command {
        self.with(task, ["--serve"])
    }

    /// `run`, with `task` in its slot if it has one, and then `extra`.
    pub fn with<'a>(&self, task: &str, extra: impl IntoIterator<Item = &'a str>) -> Command {
        let run = self.run.0.iter().map(|word| word.replace(TASK_SLOT, task));
        Command { stack: self.stack, ..self.command(run.chain(extra.into_iter().map(str::to_owned)).collect()) }
    }

    pub fn command(&self, words: Vec<String>) -> Command {
        Command {
            words,
            folder: self.folder.clone().into(),
            env: self.env.clone(),
            unset: self.unset.clone(),
            stack: None,
        }
    }
}

/// A program and its arguments. No shell reads them.
#[derive(Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "Vec<String>", extend("minItems" = 1))]
pub struct Words(pub Vec<String>);

impl TryFrom<toml::Value> for Words {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        // Anything else, such as one shell string, gets the same advice as an empty list.
        Self::try_from(value.try_into::<Vec<String>>().unwrap_or_default())
    }
}

impl TryFrom<Vec<String>> for Words {
    type Error = &'static str;

    fn try_from(words: Vec<String>) -> Result<Self, Self::Error> {
        match words.first() {
            Some(program) if !program.is_empty() => Ok(Self(words)),
            _ => Err("expected a program and its arguments as a list of strings, such as [\"python3\", \"main.py\"]"),
        }
    }
}
