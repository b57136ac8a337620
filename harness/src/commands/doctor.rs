use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};

use super::Global;
use super::console::{Progress, say};
use crate::golden::generator;
use crate::judge::{Kind, judge};
use crate::plan::Loaded;
use crate::process::{self, End, Input, Limits, Outcome, Request, Worker, interrupt};
use crate::record::{Severity, Status};
use crate::runner::{Mode, Runner, fingerprint};
use crate::suite::{Program, Rejection, Words};
use crate::text::{block, count, plain, quoted};
use crate::vectors::{Case, VectorFile, tag};

/// A worker that stays silent for this long, and for ten times what a fresh process took, is stuck.
const PATIENCE: Duration = Duration::from_secs(3);

/// Tools that can be asked for their version without a `version` key in the manifest.
#[rustfmt::skip]
const KNOWN_TOOLS: [&str; 20] = [
    "python", "python3", "pypy3", "go", "java", "javac", "cargo", "rustc", "node", "deno",
    "cc", "gcc", "c++", "g++", "clang", "clang++", "ruby", "perl", "php", "dotnet",
];

/// Check the toolchains, the builds, the vectors and each program's side of the protocol
#[derive(clap::Args)]
#[command(after_help = "Example:\n  conform doctor --impl java")]
pub struct Args {
    /// Only these implementations
    #[arg(long = "impl", value_name = "NAME", value_delimiter = ',')]
    impls: Vec<String>,
}

/// Prints each finding as it is made, and keeps the worst.
struct Findings(Status);

impl Findings {
    /// Tells whether the check passed. `cost` is the exit code if it did not.
    fn add(&mut self, what: &str, cost: Status, result: Result<String>) -> bool {
        let (mark, text) =
            result.as_ref().map_or_else(|error| ("FAIL", format!("{error:#}")), |text| ("ok", text.clone()));
        show(mark, what, &text);
        if result.is_err() && cost > self.0 {
            self.0 = cost;
        }
        result.is_ok()
    }
}

fn show(mark: &str, what: &str, text: &str) {
    say(&format!("  {mark:4}  {what}: {}\n", block(text)));
}

pub fn run(global: &Global, args: &Args) -> Result<Status> {
    let suite = global.suite()?;
    let impls = suite.implementations(&args.impls)?;
    let progress = Progress::spinner();
    progress.clear();
    let runner = &Runner::new(&suite, global.jobs(), progress.listener());
    let mut findings = Findings(Status::Green);
    say(&format!(
        "conform {}, suite {}\n",
        env!("CARGO_PKG_VERSION"),
        plain(suite.root.as_os_str().as_encoded_bytes())
    ));
    let files = read_vectors(runner, &impls, &mut findings);
    if suite.generator.is_some() {
        findings.add("generator", Status::Incomplete, try_generator(runner));
    }
    if let Some(statements) = &suite.statements {
        let printed = runner
            .ready_tool(statements)
            .and_then(|()| runner.each(&files, |file| statements.for_task(&file.task).output().map(drop)));
        findings.add("statements", Status::Incomplete, printed.map(|all| format!("{} found", all.len())));
    }
    for (role, programs) in [("oracles", &suite.oracles), ("pitfalls", &suite.pitfalls)]
        .into_iter()
        .filter(|(_, programs)| !programs.is_empty())
    {
        let ready = programs.iter().try_for_each(|program| runner.ready_tool(program));
        findings.add(role, Status::Incomplete, ready.map(|()| format!("{} found", programs.len())));
    }
    for program in impls {
        interrupt::check()?;
        say(&format!("{}\n", plain(&program.name)));
        let built = runner.ready(program).map(|()| program.for_task("TASK").to_string());
        if !findings.add("command", Status::Incomplete, built) {
            continue;
        }
        if let Some(version) = version(program).transpose() {
            findings.add("toolchain", Status::Incomplete, version);
        }
        if let Some(file) = files.iter().find(|file| program.has(&file.task) && !file.cases.is_empty()) {
            examine(runner, program, file, &mut findings)?;
        }
    }
    Ok(findings.0)
}

/// The vectors, if they can be read, after a look at what the manifest says of them.
fn read_vectors(runner: &Runner, impls: &[&Program], findings: &mut Findings) -> Vec<VectorFile> {
    let loaded = match Loaded::read(&runner.suite.vectors, &[]) {
        Ok(loaded) => loaded,
        Err(error) => {
            findings.add("vectors", Status::Incomplete, Err(error));
            return Vec::new();
        }
    };
    let summary = match loaded.files.iter().map(|file| file.cases.len()).sum::<usize>() {
        0 => Err(anyhow!("the files hold no case")),
        cases => Ok(format!("{} in {}", count(cases, "case"), count(loaded.files.len(), "task"))),
    };
    findings.add("vectors", Status::Incomplete, summary);
    for problem in loaded.unknown_tasks(runner.suite).into_iter().chain(loaded.idle_known_failures(impls)) {
        if problem.severity == Severity::Warning {
            show("warn", "manifest", &problem.text);
        } else {
            findings.add("manifest", Status::Red, Err(anyhow!(problem.text)));
        }
    }
    loaded.files
}

fn try_generator(runner: &Runner) -> Result<String> {
    let tasks = generator::tasks(runner)?;
    runner.each(&tasks, |task| generator::generate(runner, "cases", task, "1").map(drop))?;
    Ok(format!("makes cases for {}", count(tasks.len(), "task")))
}

fn version(program: &Program) -> Result<Option<String>> {
    let known = |words: &&Words| {
        Path::new(&words.0[0]).file_name().is_some_and(|name| KNOWN_TOOLS.iter().any(|tool| name == *tool))
    };
    let guessed = program.build.iter().chain([&program.run]).find(known);
    let guessed = guessed.map(|words| {
        vec![
            words.0[0].clone(),
            if Path::new(&words.0[0]).ends_with("go") { "version" } else { "--version" }.to_owned(),
        ]
    });
    let Some(words) = program.version.clone().map(|words| words.0).or(guessed) else { return Ok(None) };
    let command = program.command(words);
    let outcome = process::run(&command, &Request::new(Input::Bytes(b""), Limits::DEFAULT))?;
    let printed = String::from_utf8_lossy(&[outcome.stdout, outcome.stderr].concat()).trim().to_owned();
    ensure!(outcome.end == End::Exit(0), "`{command}` {}\n{printed}", outcome.end);
    Ok(Some(printed.lines().next().unwrap_or_default().to_owned()))
}

/// Tries the contract on the examples of one task, or else on its smallest cases.
fn examine(runner: &Runner, program: &Program, file: &VectorFile, findings: &mut Findings) -> Result<()> {
    let task = &file.task;
    let mut cases: Vec<&Case> =
        file.cases.iter().filter(|case| case.stdin.inline().is_some() && !case.has_tag(tag::SLOW)).collect();
    cases.retain(|case| program.excuse(task, &case.id).is_none());
    cases.sort_by_cached_key(|case| (!case.has_tag(tag::EXAMPLE), case.size()));
    let valid = cases.iter().filter(|case| case.exit == 0).take(2);
    let probes: Vec<&Case> = valid.chain(cases.iter().find(|case| case.exit != 0)).copied().collect();
    let (mut requests, mut answers) = (Vec::new(), Vec::new());
    for case in &probes {
        let mut request = runner.request(task, case)?;
        let outcome = runner.attempt(program, task, &request, Mode::Fresh)?;
        let result = match judge(case, &outcome, &runner.suite.rejection) {
            None => Ok(format!("passes {task}/{}", case.id)),
            Some(kind) => {
                Err(anyhow!("on {task}/{} it {}\n{}", case.id, told(&outcome), advice(runner, kind, case, &outcome)))
            }
        };
        findings.add(if case.exit == 0 { "valid input" } else { "invalid input" }, Status::Red, result);
        request.limits.time = request.limits.time.min(PATIENCE + outcome.time * 10);
        requests.push(request);
        answers.push(outcome);
    }
    if program.serve && !requests.is_empty() {
        findings.add("--serve", Status::Red, try_serving(program, task, &requests, &answers));
    }
    Ok(())
}

fn told(outcome: &Outcome) -> String {
    let (stdout, stderr) = (quoted(&outcome.stdout, 60), quoted(outcome.stderr_tail(), 300));
    format!("{}, with stdout {stdout} and stderr {stderr}", outcome.end)
}

fn advice(runner: &Runner, kind: Kind, case: &Case, outcome: &Outcome) -> String {
    let Rejection { exit, prefix } = &runner.suite.rejection;
    if case.exit == *exit && outcome.answered() && matches!(kind, Kind::Crash | Kind::WronglyAccepts) {
        format!("to reject an input, exit with code {exit} and start stderr with {}", quoted(prefix.as_bytes(), 60))
    } else {
        format!("`conform run` explains the {}", kind.verdict())
    }
}

/// One request alone, then several at once, then the end of input.
fn try_serving(program: &Program, task: &str, requests: &[Request], fresh: &[Outcome]) -> Result<String> {
    let mut worker = Worker::start(&program.for_serving(task))?.map_err(|end| anyhow!("it {end}"))?;
    let silences = [
        "it gave no reply: it must offer --serve, read no further than a request's length, and flush before it waits",
        "it answers a lone request, but not those sent ahead: it may drop the input that it has buffered",
    ];
    for (batch, silence) in [&requests[..1], requests].into_iter().zip(silences) {
        let mut replies = Vec::new();
        let failure = worker.exchange(task, batch, &mut |reply| {
            replies.push(reply);
            ControlFlow::Continue(())
        })?;
        match failure {
            Some(failure) if matches!(failure.end, End::Timeout(_)) && fresh[0].answered() => bail!(silence),
            Some(failure) => bail!("it {}\n{}", failure.end, String::from_utf8_lossy(failure.stderr_tail())),
            None => {}
        }
        if let Some((reply, _)) =
            replies.iter().zip(fresh).find(|(reply, fresh)| fingerprint(reply) != fingerprint(fresh))
        {
            bail!("a reply differs from a fresh process's answer, so it may keep state: it {}", told(reply));
        }
    }
    let ends = worker.ends_within(requests[0].limits.time)?;
    ensure!(ends, "at the end of its input it must exit 0 and print nothing more");
    Ok("greets, flushes, takes requests ahead, and ends with its input".to_owned())
}
