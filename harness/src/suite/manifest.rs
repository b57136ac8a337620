//! Reads `conform.toml`. Every error names its line.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow};
use bytesize::ByteSize;
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::in_place::CasesTable;
use super::{CompareTable, Comparisons, InputTable, LimitRules, Program, ProgramId, Role, Suite};
use crate::model::comparison::{Comparison, Form, Rejection};
use crate::model::names;
use crate::model::outcome::is_also_a_crash;
use crate::model::text;
use crate::model::version::{Format, FormatOnly};
use crate::system::files;

const SIZE_LIMIT: ByteSize = ByteSize::mib(1);

type Table = BTreeMap<Spanned<String>, Program>;

/// A conform suite: `conform.toml`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    #[serde(rename = "format")]
    _format: Format,
    /// The folder of golden files. Default "vectors".
    vectors: Option<PathBuf>,
    /// The implementation that decides what is right when shrinking, fuzzing and regenerating.
    #[schemars(with = "Option<String>")]
    reference: Option<Spanned<String>>,
    #[serde(default)]
    limits: LimitRules,
    #[serde(default)]
    rejection: Rejection,
    /// The file of accepted failures. Default "baseline.json".
    baseline: Option<PathBuf>,
    #[serde(default)]
    compare: CompareTable,
    #[serde(default)]
    input: InputTable,
    #[serde(default)]
    #[schemars(with = "Vec<CasesTable>")]
    cases: Vec<Spanned<CasesTable>>,
    /// Programs that decide whether an output is right, by name.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Program>")]
    checker: Table,
    /// The programs under test, by name.
    #[serde(default, rename = "impl")]
    #[schemars(with = "BTreeMap<String, Program>")]
    impls: Table,
    /// Independent methods that check the reference's answers, by name.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Program>")]
    oracle: Table,
    /// Wrong solutions that the vectors must catch, by name.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Program>")]
    pitfall: Table,
    /// The program that makes inputs.
    #[schemars(with = "Option<Program>")]
    generator: Option<Spanned<Program>>,
    /// The program that prints a task's statement.
    #[schemars(with = "Option<Program>")]
    statements: Option<Spanned<Program>>,
}

struct Source<'a> {
    path: &'a Path,
    text: &'a str,
    root: &'a Path,
}

pub fn read(path: &Path) -> Result<Suite> {
    let text = files::read_text(path, SIZE_LIMIT)?;
    let absolute = std::path::absolute(path)?;
    let root = absolute.parent().context("the manifest has no folder")?.canonicalize()?;
    let source = Source { path, text: &text, root: &root };
    let manifest: Manifest = toml::from_str(&text).map_err(|error| {
        let error = toml::from_str::<FormatOnly>(&text).err().unwrap_or(error);
        source.error(error.span().map_or(0, |span| span.start), error.message())
    })?;

    let tool = |name: &str, program: Option<Spanned<Program>>| {
        let place = |program: Spanned<Program>| {
            source.program(Spanned::new(program.span(), name.to_owned()), program.into_inner(), Role::Tool)
        };
        program.map(place).transpose()
    };
    let cases = |table: Spanned<CasesTable>| {
        let start = table.span().start;
        let title = format!("{}:{}", path.display(), text::line_at(text.as_bytes(), start));
        table.into_inner().check(title).map_err(|message| source.error(start, &message))
    };
    let (compare, mut warnings) = (manifest.compare, Vec::new());
    let suite = Suite {
        vectors: root.join(manifest.vectors.unwrap_or_else(|| "vectors".into())),
        limits: manifest.limits,
        comparisons: Comparisons::new(
            &compare,
            &Comparison { rejection: manifest.rejection, ..Comparison::default() },
            &mut warnings,
        ),
        warnings,
        input: manifest.input,
        in_place: manifest.cases.into_iter().map(cases).collect::<Result<_>>()?,
        baseline: root.join(manifest.baseline.unwrap_or_else(|| "baseline.json".into())),
        checkers: source.programs(manifest.checker, Role::Checker)?,
        manifest: absolute.clone(),
        impls: source.programs(manifest.impls, Role::Implementation)?,
        oracles: source.programs(manifest.oracle, Role::Oracle)?,
        pitfalls: source.programs(manifest.pitfall, Role::Pitfall)?,
        generator: tool("generator", manifest.generator)?,
        statements: tool("statements", manifest.statements)?,
        reference: manifest.reference.clone().map(Spanned::into_inner),
        root: root.clone(),
    };
    if let Some(name) = manifest.reference {
        suite.reference().map_err(|error| source.error(name.span().start, &error.to_string()))?;
    }
    let rejection = suite.comparisons.general.rejection.exit;
    let mut skips = suite.impls.iter().filter_map(|program| Some(program.skip_exit?.get()));
    if let Some(code) = skips.find(|&code| code == rejection || is_also_a_crash(code)) {
        let other = if code == rejection { "a rejection" } else { "an uncaught error" };
        let message =
            format!("`skip-exit` cannot be {code}, which is the exit code of {other}: choose one from 3 to 100");
        return Err(source.error(text.find("skip-exit").unwrap_or(0), &message));
    }
    let at_compare = |message: &str| source.error(text.find("compare").unwrap_or(0), message);
    if compare.task.values().any(|table| !table.task.is_empty()) {
        return Err(at_compare("a task's own table takes no `task` key"));
    }
    for comparison in suite.comparisons.by_task.values().chain([&suite.comparisons.general]) {
        if comparison.stdout.form == Form::Checker {
            suite.checker_of(comparison).map_err(|error| at_compare(&error.to_string()))?;
        }
    }
    Ok(suite)
}

impl Source<'_> {
    fn error(&self, offset: usize, message: &str) -> Error {
        let line = text::line_at(self.text.as_bytes(), offset.min(self.text.len()));
        let written = self.text.lines().nth(line - 1).unwrap_or_default();
        let written: String = written.chars().take(200).collect();
        anyhow!("{}:{line}: {}\nline {line}: {written}", self.path.display(), message.trim_end())
    }

    fn programs(&self, table: Table, role: Role) -> Result<Vec<Program>> {
        let mut entries: Vec<_> = table.into_iter().collect();
        entries.sort_by_key(|(name, _)| name.span().start);
        entries.into_iter().map(|(name, program)| self.program(name, program, role)).collect()
    }

    fn program(&self, name: Spanned<String>, program: Program, role: Role) -> Result<Program> {
        let at_table = |message: &str| self.error(name.span().start, message);
        names::check_word(name.get_ref()).map_err(|message| at_table(&message))?;
        let program = Program { serve: program.serve || program.solve.is_some(), ..program };
        let Program { run, source, solve, build, serve, tasks, accept, refuse, .. } = &program;
        let mistakes = [
            (
                run.0.is_empty() && source.is_none() && solve.is_none(),
                "missing field `run`: give the command, or a `source` or `solve` file",
            ),
            (
                solve.is_some() && (!run.0.is_empty() || build.is_some() || source.is_some()),
                "`solve` takes the place of `source`, `run` and `build`",
            ),
            (
                solve.is_some() && matches!(role, Role::Tool | Role::Checker),
                "only an implementation, an oracle or a pitfall takes `solve`",
            ),
            (
                source.is_some() && (!run.0.is_empty() || build.is_some()),
                "`source` takes the place of `run` and `build`",
            ),
            (source.is_some() && role == Role::Checker, "a checker needs `run`, with the places of its files in it"),
            (
                program.why.is_some() != (role == Role::Pitfall),
                "every pitfall needs a `why`, and nothing else takes one",
            ),
            (
                role != Role::Implementation && !program.known_failures.is_empty(),
                "only an implementation takes `known-failures`",
            ),
            (role != Role::Implementation && program.skip_exit.is_some(), "only an implementation takes `skip-exit`"),
            (
                matches!(role, Role::Tool | Role::Checker) && (*serve || (tasks.is_some() && !program.one_input)),
                "this table takes neither `serve` nor `tasks`",
            ),
            (
                program.one_input && (role != Role::Tool || name.get_ref() != "generator" || tasks.is_none()),
                "only the generator takes `one-input`, and then it needs `tasks`",
            ),
            (
                role != Role::Checker && (accept.is_some() || refuse.is_some()),
                "only a checker takes `accept` and `refuse`",
            ),
            (
                refuse.as_deref().unwrap_or(&[1]).contains(&accept.unwrap_or(0)),
                "one exit code cannot both accept and refuse",
            ),
        ];
        if let Some((_, message)) = mistakes.into_iter().find(|(is_made, _)| *is_made) {
            return Err(at_table(message));
        }
        Ok(Program { id: ProgramId { role, name: name.into_inner().into() }, folder: self.root.to_owned(), ..program })
    }
}
