//! Which run a record is of: when it was made, from which commit, by which command and with which toolchains.

use std::time::{Duration, Instant, SystemTime};

use crate::check::session::Session;
use crate::exec::languages;
use crate::exec::process::{self, Input, Request};
use crate::model::command::Command;
use crate::model::limits::Limits;
use crate::model::outcome::End;
use crate::model::record::About;
use crate::model::text;
use crate::suite::Program;

const FILTER_FLAGS: [&str; 9] =
    ["--impl", "--task", "--case", "--tag", "--shard", "--vectors", "--slow", "--invalid", "--layout"];
const SWITCHES: [&str; 3] = ["--slow", "--invalid", "--layout"];

/// The first line that a command prints, if it succeeds soon.
fn first_line(command: &Command) -> Option<String> {
    let request = Request::new(Input::EMPTY, Limits { time: Duration::from_secs(10), ..Limits::DEFAULT });
    let outcome = process::run(command, &request).ok().filter(|outcome| outcome.end == End::Exit(0))?;
    Some(String::from_utf8_lossy(&[outcome.stdout, outcome.stderr].concat()).trim().lines().next()?.to_owned())
}

fn filters(words: &[String]) -> Vec<String> {
    let own = &words[..words.iter().position(|word| word == "--").unwrap_or(words.len())];
    let flags =
        own.iter().enumerate().filter(|(_, word)| FILTER_FLAGS.contains(&word.split('=').next().unwrap_or_default()));
    let length = |word: &str| if SWITCHES.contains(&word) || word.contains('=') { 1 } else { 2 };
    flags.map(|(at, word)| text::shell(own[at..].iter().take(length(word)))).collect()
}

/// What cannot be found out is left out.
pub fn gather(session: &Session, programs: &[&Program], started: Instant) -> About {
    let words: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let git = ["git", "describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"].map(str::to_owned);
    let in_root = Program { folder: session.suite.root.clone(), ..Program::default() };
    let mut questions = vec![Some(in_root.command(git.into()))];
    questions.extend(programs.iter().map(|program| languages::version_command(program)));
    let mut answers = session
        .threads
        .map(&questions, |question| Ok(question.as_ref().and_then(first_line)))
        .unwrap_or_default()
        .into_iter();
    let commit = answers.next().flatten();
    let versions =
        programs.iter().zip(answers).filter_map(|(program, version)| Some((program.name().to_owned(), version?)));
    About {
        date: humantime::format_rfc3339_seconds(SystemTime::now() - started.elapsed()).to_string(),
        commit,
        command: text::shell(&words),
        filters: filters(&words),
        toolchains: versions.chain([("conform".to_owned(), env!("CARGO_PKG_VERSION").to_owned())]).collect(),
    }
}
