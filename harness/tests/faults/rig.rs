//! A suite whose one implementation, `p`, is `program.py`, and runs that must leave no process behind.

use std::fs;
use std::ops::Deref;
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox, case, verdicts};

pub const SERVED: &str = "";
pub const FRESH: &str = "--fresh";
pub const MODES: [&str; 2] = [SERVED, FRESH];

/// The interpreter itself: `python3` may be a wrapper that is slow to start.
static PYTHON: LazyLock<String> =
    LazyLock::new(|| Ran::of(Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"])).stdout);

pub struct Rig(Sandbox);

pub struct Run {
    pub ran: Ran,
    pub record: Value,
}

/// A case that expects its own input back. Its id is that input, and so may name a misbehaviour.
pub fn echo(word: &str) -> Value {
    case(word, &format!("{word}\n"), &format!("{word}\n"))
}

/// `count` cases with the same input.
pub fn repeated(word: &str, count: usize) -> impl Iterator<Item = Value> {
    (0..count).map(move |number| with(echo(word), "id", format!("{word}-{number}")))
}

pub fn with(mut case: Value, key: &str, value: impl Into<Value>) -> Value {
    case[key] = value.into();
    case
}

pub fn tagged(case: Value, tag: &str) -> Value {
    with(case, "tags", [tag])
}

/// A case with a short time limit. All others have a long one, so that a busy machine fails none.
pub fn brief(case: Value) -> Value {
    tagged(case, "brief")
}

/// A case that makes the program give just this answer, and expects `expected` on stdout.
pub fn answering(id: &str, exit: u8, stdout: &[u8], stderr: &[u8], expected: impl Into<Value>) -> Value {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    json!({"id": id, "stdin": format!("unhex\n{exit},{},{}", hex(stdout), hex(stderr)), "stdout": expected.into()})
}

/// Waits for something that is bound to happen soon.
#[track_caller]
pub fn eventually(what: &str, mut happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !happened() {
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

impl Rig {
    /// `more` ends the manifest, and begins inside the table of `p`.
    pub fn new(more: &str) -> Self {
        let sandbox = Sandbox::new();
        let manifest = format!(
            "format = 1\n[limits]\ntime = \"60s\"\n[limits.tag.brief]\ntime = \"500ms\"\n\
             [impl.p]\nrun = [{}, \"-IS\", \"program.py\"]\nserve = true\n{more}\n",
            json!(*PYTHON)
        );
        sandbox.write("program.py", include_str!("program.py")).write("conform.toml", manifest);
        Self(sandbox)
    }

    pub fn with_habit(habit: &str) -> Self {
        let rig = Self::new("");
        rig.edit("conform.toml", "\"program.py\"", &format!("\"program.py\", \"{habit}\""));
        rig
    }

    /// `conform run`, which must write a record and leave no process behind.
    #[track_caller]
    pub fn run(&self, flags: &str) -> Run {
        let (ran, record) = self.record(&format!("run {flags}"));
        assert_eq!(self.processes(), [""; 0], "left behind by:\n{}", ran.both());
        Run { ran, record }
    }

    /// Runs `case` as the third of five, and checks its verdict and that the other four pass.
    #[track_caller]
    pub fn among_others(&self, case: Value, mode: &str, verdict: &str) -> Run {
        self.vectors("t", [echo("a"), echo("b"), case, echo("d"), echo("e")]);
        let run = self.run(&format!("--jobs 1 {mode}"));
        run.gives(&["pass", "pass", verdict, "pass", "pass"]).exits(i32::from(verdict != "pass"));
        run
    }

    /// The command lines of the processes that work in this folder: harness, launchers and programs.
    pub fn processes(&self) -> Vec<String> {
        let all = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        let here =
            all.filter(|process| fs::read_link(process.join("cwd")).is_ok_and(|cwd| cwd.starts_with(&self.root)));
        here.filter_map(|process| fs::read_to_string(process.join("cmdline")).ok()).collect()
    }

    /// A figure from /proc about the harness, as the `probe` case saw it.
    pub fn harness_mib(&self, field: &str) -> u64 {
        let status = self.read("harness-status");
        let line = status.lines().find(|line| line.starts_with(field)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() >> 10
    }
}

impl Deref for Rig {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

impl Run {
    #[track_caller]
    pub fn gives(&self, expected: &[&str]) -> &Ran {
        assert_eq!(verdicts(&self.record), expected, "{}", self.ran.both());
        &self.ran
    }

    pub fn count(&self, verdict: &str) -> usize {
        verdicts(&self.record).iter().filter(|found| **found == verdict).count()
    }

    pub fn result(&self, index: usize) -> &Value {
        &self.record["results"][index]
    }

    pub fn divergence(&self) -> &Value {
        &self.record["divergences"][0]
    }

    /// Checks the first divergence's summary, which the terminal may have wrapped.
    #[track_caller]
    pub fn explains(&self, words: &str) -> &Self {
        let summary = self.divergence()["summary"].as_str().unwrap_or_default();
        assert!(summary.contains(words), "expected {words:?} in the summary of:\n{}", self.ran.both());
        self
    }
}
