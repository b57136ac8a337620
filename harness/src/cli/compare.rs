use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::compare_flags::CompareFlags;
use super::console::say;
use super::fuzz_flags::FuzzFlags;
use super::inputs::Inputs;
use super::{Global, init};
use crate::exec::languages;
use crate::model::case::{Case, CaseFile, Tags};
use crate::model::comparison::{Form, Rejections};
use crate::model::record::Status;
use crate::model::{names, text};
use crate::suite::cases::TaskCases;
use crate::suite::{Bound, CompareTable, Program, Suite};
use crate::system::{files, walk};

const DEFAULT_TASK: &str = "main";

/// Find how two or more programs differ, with no manifest. The first is the reference
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  conform compare brute.py sol.cpp --generator gen.py
  conform compare --solve port.py port.go Port.java --inputs 'samples/*.json' --compare json")]
pub struct Args {
    /// Source files, which are built and started as `conform check` does
    #[arg(value_name = "FILE", required = true, num_args = 2..)]
    files: Vec<PathBuf>,
    /// Each file holds only the function `solve`, and conform supplies the rest of the program
    #[arg(long)]
    solve: bool,
    /// Files or folders with an input in each file. They are run, and then mutated
    #[arg(long, value_name = "GLOB", num_args = 1.., required_unless_present = "generator")]
    inputs: Vec<PathBuf>,
    /// A program that takes a seed as its argument, and prints one valid input
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// First write all this down as a suite in this folder
    #[arg(long, value_name = "DIR")]
    init: Option<PathBuf>,
    #[command(flatten)]
    comparing: CompareFlags,
    #[command(flatten)]
    flags: FuzzFlags,
}

pub fn run(global: &Global, args: &Args) -> Result<Status> {
    let flags = &args.flags;
    flags.outputs.remove_earlier(&[])?;
    ensure!(
        args.init.is_some() || !(flags.save || flags.update_baseline),
        "--save and --update-baseline write into a suite: add --init DIR"
    );
    for file in args.files.iter().chain(&args.generator) {
        std::fs::File::open(file).with_context(|| format!("cannot read {}", file.display()))?;
    }
    let task = flags.task.first().map_or(DEFAULT_TASK, |pattern| pattern.text());
    names::check_word(task).map_err(anyhow::Error::msg)?;
    let (paths, cases) = read_inputs(&args.inputs)?;
    // Programs that were written apart never agree on the words of an error.
    let table = CompareTable { rejections: Some(Rejections::Exit), ..args.comparing.table(Form::Bytes) };
    let mut suite = args.informal_suite(task, &table)?;
    if let Some(folder) = &args.init {
        args.write_suite(folder, &suite, task, &table, &cases)?;
        suite.baseline = folder.join("baseline.json");
        suite.vectors = folder.join("vectors");
    }
    flags.outputs.check(|| {
        let mut inputs = Inputs::of_suite(&suite);
        paths.iter().for_each(|path| inputs.add_file(path, "one of the inputs"));
        inputs
    })?;
    flags.fuzz(global, &suite, Some(TaskCases { task: task.to_owned(), cases, skipped: Vec::new() }), None)
}

fn read_inputs(globs: &[PathBuf]) -> Result<(Vec<PathBuf>, Vec<Case>)> {
    let mut paths = Vec::new();
    for glob in globs {
        let found = walk::every_file_matching(Path::new("."), glob)?;
        ensure!(!found.is_empty(), "no file matches `{}`", glob.display());
        paths.extend(found);
    }
    paths.sort();
    paths.dedup();
    let case = |path: &PathBuf| {
        let id = text::plain(path.strip_prefix(".").unwrap_or(path).as_os_str().as_encoded_bytes());
        Ok(Case::unanswered(&id, Tags::default(), files::read(path, CaseFile::SIZE_LIMIT)?.as_slice().into()))
    };
    let cases = paths.iter().map(case).collect::<Result<_>>()?;
    Ok((paths, cases))
}

/// The names, with a number after each that an earlier one has taken. Some file systems overlook letter case.
fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let first_free = |name: String| {
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        [name.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.to_lowercase()))
    };
    names.filter_map(first_free).collect()
}

impl Args {
    /// A suite that lives only in memory. Each program is named as its file was typed.
    fn informal_suite(&self, task: &str, table: &CompareTable) -> Result<Suite> {
        let mut suite = Suite::at(std::env::current_dir()?);
        let mut seen = HashSet::new();
        for file in &self.files {
            ensure!(seen.insert(walk::resolved(file)), "{} is given twice", file.display());
            let mut program = if self.solve {
                languages::from_solve_file(&suite.root, file)?
            } else {
                languages::from_file(&suite.root, file, false)?
            };
            program.id.name = file.to_string_lossy().into();
            suite.impls.push(program);
        }
        let generator =
            self.generator.as_ref().map(|file| languages::from_file(&suite.root, file, true)).transpose()?;
        suite.generator = generator.map(|program| Program { one_input: true, ..program });
        suite.set_reference(&self.flags.reference.clone().unwrap_or_else(|| suite.impls[0].name().to_owned()))?;
        suite.compare_by(task, table);
        Ok(suite)
    }

    /// The manifest names the programs where they are, and the inputs are copied.
    fn write_suite(
        &self,
        folder: &Path,
        suite: &Suite,
        task: &str,
        table: &CompareTable,
        cases: &[Case],
    ) -> Result<()> {
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let path = |file: &Path| quoted(&walk::relative_to(folder, file).to_string_lossy());
        let source = |file: &Path| format!("source = {}\n", path(file));
        let as_word = |program: &Program| {
            program.name().replace(|c: char| !c.is_alphanumeric(), "-").trim_start_matches('-').to_owned()
        };
        let names = distinct(suite.impls.iter().map(as_word));
        let reference = suite.reference()?.name();
        let reference = suite.impls.iter().position(|program| program.name() == reference).unwrap_or(0);
        let mut manifest =
            format!("format = 1\nreference = {}\n\n[compare]\nrejections = \"exit\"\n", quoted(&names[reference]));
        manifest.extend(table.stdout.map(|form| format!("stdout = \"{form}\"\n")));
        let bound =
            table.absolute.map(|Bound(bound)| if bound < 1.0 { format!("{bound:e}") } else { bound.to_string() });
        manifest.extend(bound.map(|bound| format!("absolute = {bound}\nrelative = {bound}\n")));
        for ((program, file), name) in suite.impls.iter().zip(&self.files).zip(&names) {
            let keys = match (self.solve, program.serve) {
                (true, _) => format!("solve = {}", path(file)),
                (_, true) => source(file) + "serve = true",
                (_, false) => source(file) + "task-argument = false",
            };
            manifest += &format!("\n[impl.{}]\n{keys}\n", quoted(name));
        }
        manifest.extend(
            self.generator
                .iter()
                .map(|file| format!("\n[generator]\n{}one-input = true\ntasks = [{}]\n", source(file), quoted(task))),
        );
        manifest.extend(
            (!cases.is_empty()).then(|| format!("\n[[cases]]\ntask = {}\nstdin = \"inputs/{{id}}\"\n", quoted(task))),
        );
        let names = distinct(cases.iter().map(|case| case.id.trim_start_matches(['.', '/']).replace('/', "-")));
        let copies = names
            .iter()
            .zip(cases)
            .map(|(name, case)| (format!("inputs/{name}"), case.stdin.inline().unwrap_or_default().to_vec()));
        init::write_new_files(
            folder,
            [("conform.toml".to_owned(), manifest.into_bytes())].into_iter().chain(copies).collect(),
        )?;
        let first_step = if self.generator.is_some() { "conform vectors regen && " } else { "" };
        say(&format!("Wrote a suite. To use it: {}{first_step}conform run\n", init::enter(folder)));
        Ok(())
    }
}
