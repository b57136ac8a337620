use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};

use super::Global;
use super::console::{Progress, say};
use crate::check::excuses::Excuses;
use crate::check::plan;
use crate::check::reference;
use crate::check::session::Session;
use crate::exec::executor::Target;
use crate::exec::process::{self, Input, Request, Worker};
use crate::exec::{build, languages};
use crate::model::case::{Case, Data, tag};
use crate::model::comparison::{Comparison, Rejection};
use crate::model::limits::Limits;
use crate::model::outcome::{End, Outcome};
use crate::model::record::{Severity, Status};
use crate::model::text::{block, count, plain, quoted};
use crate::model::verdict::Kind;
use crate::suite::Program;
use crate::suite::baseline::Baseline;
use crate::suite::cases::{Chosen, TaskCases};
use crate::system::interrupt;
use crate::workflows::golden::generator;

/// A worker that stays silent for this long, and for ten times what a fresh process took, is stuck.
const PATIENCE: Duration = Duration::from_secs(3);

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
    let session = &global.session(&suite, &progress);
    let baseline = Baseline::read(&suite.baseline)?;
    let mut findings = Findings(Status::Green);
    say(&format!(
        "conform {}, suite {}\n",
        env!("CARGO_PKG_VERSION"),
        plain(suite.root.as_os_str().as_encoded_bytes())
    ));
    let files = read_vectors(session, &impls, &mut findings)?;
    if suite.generator.is_some() {
        findings.add("generator", Status::Incomplete, try_generator(session));
    }
    if let Some(statements) = &suite.statements {
        let printed = session
            .builder
            .ready_helper(statements)
            .and_then(|()| session.threads.map(&files, |file| statements.for_task(&file.task).output().map(drop)));
        findings.add("statements", Status::Incomplete, printed.map(|all| format!("{} found", all.len())));
    }
    for (role, programs) in [("oracles", &suite.oracles), ("pitfalls", &suite.pitfalls), ("checkers", &suite.checkers)]
        .into_iter()
        .filter(|(_, programs)| !programs.is_empty())
    {
        let ready = programs.iter().try_for_each(|program| session.builder.ready_helper(program));
        findings.add(role, Status::Incomplete, ready.map(|()| format!("{} found", programs.len())));
    }
    for program in impls {
        interrupt::check()?;
        say(&format!("{}\n", plain(program.name())));
        let built = session
            .builder
            .ready(program)
            .and_then(|_| build::check_sources(program))
            .map(|()| program.for_task("TASK").to_string());
        if !findings.add("command", Status::Incomplete, built) {
            continue;
        }
        if let Some(version) = version(program).transpose() {
            findings.add("toolchain", Status::Incomplete, version);
        }
        if let Some(file) = files.iter().find(|file| program.has(&file.task) && !file.cases.is_empty()) {
            examine(session, program, file, &baseline, &mut findings)?;
        }
    }
    Ok(findings.0)
}

/// The vectors, if they can be read, after a look at what the manifest says of them.
fn read_vectors(session: &Session, impls: &[&Program], findings: &mut Findings) -> Result<Vec<TaskCases>> {
    let chosen = match Chosen::read(session.suite, &[]) {
        Ok(chosen) => chosen,
        Err(error) => {
            findings.add("vectors", Status::Incomplete, Err(error));
            return Ok(Vec::new());
        }
    };
    let summary = match chosen.tasks.iter().find(|task| task.cases.is_empty()) {
        Some(empty) => Err(anyhow!("the task `{}` has no case", empty.task)),
        None => Ok(format!("{} in {}", count(chosen.count(), "case"), count(chosen.tasks.len(), "task"))),
    };
    findings.add("vectors", Status::Incomplete, summary);
    for problem in plan::check_manifest(session.suite, impls, &chosen)? {
        match problem.severity {
            Severity::Warning => show("warn", "manifest", &problem.text),
            Severity::Failure => _ = findings.add("manifest", Status::Red, Err(anyhow!(problem.text))),
            Severity::Error => _ = findings.add("manifest", Status::Incomplete, Err(anyhow!(problem.text))),
        }
    }
    Ok(chosen.tasks)
}

fn try_generator(session: &Session) -> Result<String> {
    let tasks = generator::tasks(session)?;
    session.threads.map(&tasks, |task| generator::generate(session, "cases", task, "1").map(drop))?;
    Ok(format!("makes cases for {}", count(tasks.len(), "task")))
}

fn version(program: &Program) -> Result<Option<String>> {
    let Some(command) = languages::version_command(program) else { return Ok(None) };
    let outcome = process::run(&command, &Request::new(Input::EMPTY, Limits::DEFAULT))?;
    let printed = String::from_utf8_lossy(&[outcome.stdout, outcome.stderr].concat()).trim().to_owned();
    ensure!(outcome.end == End::Exit(0), "`{command}` {}\n{printed}", outcome.end);
    Ok(Some(printed.lines().next().unwrap_or_default().to_owned()))
}

/// Tries the contract on the examples of one task, or else on its smallest cases.
fn examine(
    session: &Session,
    program: &Program,
    file: &TaskCases,
    baseline: &Baseline,
    findings: &mut Findings,
) -> Result<()> {
    let (task, comparison) = (&file.task, session.suite.comparison(&file.task));
    let known = Excuses::of(program, baseline)?;
    let is_plain = |case: &&Case| !matches!(case.stdin, Data::Hashed(_)) && !case.has_tag(tag::SLOW);
    let mut cases: Vec<&Case> = file.cases.iter().filter(is_plain).collect();
    let (excused, mut indexes) = (known.among(session, task, &cases, true)?, 0..);
    cases.retain(|_| indexes.next().is_some_and(|index| !excused.contains_key(&index)));
    cases.sort_by_cached_key(|case| (!case.has_tag(tag::EXAMPLE), case.size()));
    let valid = cases.iter().filter(|case| case.exit == 0).take(2);
    let mut probes: Vec<Case> = valid.chain(cases.iter().find(|case| case.exit != 0)).copied().cloned().collect();
    if let Err(error) = reference::require_answers(session, task, &mut probes) {
        findings.add("reference", Status::Incomplete, Err(error));
        return Ok(());
    }
    let (mut requests, mut answers) = (Vec::new(), Vec::new());
    for case in &probes {
        let mut request = session.request(task, case)?;
        let outcome = session.executor.try_once(Target::fresh(program, task), &request)?;
        let result = match session.judge(task, case, &outcome)? {
            _ if program.skips(&outcome) => Ok(format!("skips {task}/{}", case.id)),
            None => Ok(format!("passes {task}/{}", case.id)),
            Some(kind) => Err(anyhow!(
                "on {task}/{} it printed {}\n{}",
                case.id,
                outcome.describe(),
                advice(comparison, kind, case, &outcome)
            )),
        };
        findings.add(if case.exit == 0 { "valid input" } else { "invalid input" }, Status::Red, result);
        request.limits.time = request.limits.time.min(PATIENCE + outcome.time * 10);
        requests.push(request);
        answers.push((case, outcome));
    }
    if !answers.is_empty() && answers.iter().all(|(_, outcome)| prints_usage(outcome)) {
        let cause = if program.takes_task_argument() {
            "conform adds the task's name as the last argument; set `task-argument = false` if it takes none"
        } else {
            "it must read its input from stdin; correct its `run` command"
        };
        findings.add("arguments", Status::Red, Err(anyhow!("whatever the input, it only prints its usage: {cause}")));
    }
    if program.serve && !requests.is_empty() {
        findings.add("--serve", Status::Red, try_serving(Target::real(program, task), comparison, &requests, &answers));
    }
    Ok(())
}

fn prints_usage(outcome: &Outcome) -> bool {
    let printed = String::from_utf8_lossy(&[&outcome.stdout[..], b"\n", &outcome.stderr].concat()).to_lowercase();
    printed.lines().any(|line| line.contains("usage:") || line.trim_start().starts_with("usage"))
}

fn advice(comparison: &Comparison, kind: Kind, case: &Case, outcome: &Outcome) -> String {
    let Rejection { exit, prefix } = &comparison.rejection;
    if case.exit == *exit && outcome.answered() && matches!(kind, Kind::Crash | Kind::WronglyAccepts) {
        format!("to reject an input, exit with code {exit} and start stderr with {}", quoted(prefix.as_bytes(), 60))
    } else {
        format!("`conform run` explains the {}", kind.verdict())
    }
}

/// One request alone, then several at once, then the end of input.
fn try_serving(
    target: Target,
    comparison: &Comparison,
    requests: &[Request],
    fresh: &[(&Case, Outcome)],
) -> Result<String> {
    let Target { program, task, .. } = target;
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
            Some(failure) if matches!(failure.end, End::Timeout(_)) && fresh[0].1.answered() => bail!(silence),
            Some(failure) => bail!("it {}\n{}", failure.end, String::from_utf8_lossy(failure.stderr_tail())),
            None => {}
        }
        if let Some((reply, _)) = replies
            .iter()
            .zip(fresh)
            .find(|(reply, (case, fresh))| comparison.fingerprint(case, reply) != comparison.fingerprint(case, fresh))
        {
            bail!(
                "a reply differs from a fresh process's answer, so it may keep state: it printed {}",
                reply.describe()
            );
        }
    }
    if let Some(what) = worker.finish(requests[0].limits.time)? {
        bail!("at the end of its input it must exit 0 and print nothing more, but it {what}");
    }
    Ok("greets, flushes, takes requests ahead, and ends with its input".to_owned())
}
