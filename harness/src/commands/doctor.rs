use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::Global;
use super::console::{Progress, say};
use crate::golden::generator;
use crate::judge::{Kind, Verdict, judge};
use crate::process::{self, End, Input, Outcome, Request, Worker, interrupt};
use crate::record::Status;
use crate::runner::{Mode, Runner, fingerprint};
use crate::suite::{Limits, Program};
use crate::text::{block, plain, quoted};
use crate::vectors::{self, Case, VectorFile, tag};

/// Each probe is one of the smallest cases, so it gets less time than the manifest would give.
const PROBE_TIME: Duration = Duration::from_secs(3);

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
        say(&format!("  {mark:4}  {what}: {}\n", block(&text)));
        if result.is_err() && cost > self.0 {
            self.0 = cost;
        }
        result.is_ok()
    }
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
    let mut files = Vec::new();
    let read = vectors::task_names(&suite.vectors).and_then(|names| {
        files = runner.each(&names, |name| VectorFile::read(&suite.vectors, name))?;
        let cases: usize = files.iter().map(|file| file.cases.len()).sum();
        ensure!(cases > 0, "there are none: make them with `conform vectors regen` or `conform vectors import`");
        Ok(format!("{} in {}", crate::text::count(cases, "case"), crate::text::count(files.len(), "task")))
    });
    findings.add("vectors", Status::Incomplete, read);
    if suite.generator.is_some() {
        findings.add("generator", Status::Incomplete, try_generator(runner));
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

fn try_generator(runner: &Runner) -> Result<String> {
    let tasks = generator::tasks(runner)?;
    runner.each(&tasks, |task| generator::generate(runner, "cases", task, "1").map(drop))?;
    Ok(format!("makes cases for {}", crate::text::count(tasks.len(), "task")))
}

fn version(program: &Program) -> Result<Option<String>> {
    let known = |words: &&crate::suite::Words| {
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

/// Tries the contract on the smallest cases of one task.
fn examine(runner: &Runner, program: &Program, file: &VectorFile, findings: &mut Findings) -> Result<()> {
    let task = &file.task;
    let mut cases: Vec<&Case> =
        file.cases.iter().filter(|case| case.stdin.inline().is_some() && !case.has_tag(tag::SLOW)).collect();
    cases.retain(|case| !program.known_failures.iter().any(|entry| entry.case.matches(&format!("{task}/{}", case.id))));
    cases.sort_by_cached_key(|case| case.size());
    let valid = cases.iter().filter(|case| case.exit == 0).take(2);
    let probes: Vec<&Case> = valid.chain(cases.iter().find(|case| case.exit != 0)).copied().collect();
    let (mut requests, mut answers) = (Vec::new(), Vec::new());
    for case in &probes {
        let mut request = runner.request(task, case)?;
        request.limits.time = request.limits.time.min(PROBE_TIME);
        let outcome = runner.attempt(program, task, &request, Mode::Fresh)?;
        let result = match judge(case, &outcome, &runner.suite.rejection) {
            None => Ok(format!("passes {task}/{}", case.id)),
            Some(kind) => Err(anyhow::anyhow!("on {task}/{} it {}", case.id, mistake(kind, &outcome))),
        };
        findings.add(if case.exit == 0 { "valid input" } else { "invalid input" }, Status::Red, result);
        requests.push(request);
        answers.push(outcome);
    }
    if program.serve && !requests.is_empty() {
        findings.add("--serve", Status::Red, try_serving(program, task, &requests, &answers));
    }
    Ok(())
}

fn mistake(kind: Kind, outcome: &Outcome) -> String {
    let advice = if kind.verdict() == Verdict::Mismatch { ": `conform run` explains the mismatch" } else { "" };
    format!(
        "{}, with stdout {} and stderr {}{advice}",
        outcome.end,
        quoted(&outcome.stdout, 60),
        quoted(outcome.stderr_tail(), 300)
    )
}

/// One request alone, then several at once, then the end of input.
fn try_serving(program: &Program, task: &str, requests: &[Request], fresh: &[Outcome]) -> Result<String> {
    let mut worker = Worker::start(&program.with(task, ["--serve"]))?.map_err(|end| anyhow::anyhow!("it {end}"))?;
    for batch in [&requests[..1], requests] {
        let mut replies = Vec::new();
        let failure = worker.exchange(task, batch, &mut |reply| {
            replies.push(reply);
            ControlFlow::Continue(())
        })?;
        match failure {
            Some(failure) if matches!(failure.end, End::Timeout(_)) && fresh[0].answered() => {
                bail!("it {}", End::Unflushed)
            }
            Some(failure) => bail!("it {}\n{}", failure.end, String::from_utf8_lossy(failure.stderr_tail())),
            None => {}
        }
        if let Some((reply, _)) =
            replies.iter().zip(fresh).find(|(reply, fresh)| fingerprint(reply) != fingerprint(fresh))
        {
            bail!(
                "a reply differs from a fresh process's answer, so it may keep state: it {}",
                mistake(Kind::Unstable, reply)
            );
        }
    }
    ensure!(worker.ends_within(PROBE_TIME)?, "at the end of its input it must exit 0 and print nothing more");
    Ok("greets, flushes, takes requests ahead, and ends with its input".to_owned())
}
