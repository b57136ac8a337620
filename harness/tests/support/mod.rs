//! Drives the real binary in a temporary folder.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};
use tempfile::TempDir;

pub const CONFORM: &str = env!("CARGO_BIN_EXE_conform");

static GO_CACHE: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    std::env::var_os("GOCACHE").map(PathBuf::from).or(dirs::cache_dir().map(|cache| cache.join("go-build")))
});

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

/// A golden case with no tags.
pub fn case(id: &str, stdin: &str, stdout: &str) -> Value {
    json!({"id": id, "stdin": stdin, "stdout": stdout})
}

pub struct Sandbox {
    pub root: PathBuf,
    _folder: TempDir,
}

/// What a command did.
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// An empty folder, whose name needs quoting in a shell.
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap().join("a b'é");
        fs::create_dir(&root).unwrap();
        Self { root, _folder: folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Replaces the one place in a file where `old` stands.
    pub fn edit(&self, name: &str, old: &str, new: &str) -> &Self {
        let text = self.read(name);
        assert_eq!(text.matches(old).count(), 1, "{name} should hold {old:?} once");
        self.write(name, text.replace(old, new))
    }

    /// Copies a file or a folder of the checkout to `name`.
    pub fn copy(&self, from: &str, name: &str) -> &Self {
        let source = checkout().join(from);
        for entry in
            walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file())
        {
            let target: PathBuf = self.path(name).iter().chain(entry.path().strip_prefix(&source).unwrap()).collect();
            fs::create_dir_all(target.parent().unwrap()).unwrap();
            fs::copy(entry.path(), target).unwrap();
        }
        self
    }

    /// Writes `vectors/TASK.json`, a case a line.
    pub fn vectors(&self, task: &str, cases: impl IntoIterator<Item = Value>) -> &Self {
        let lines: Vec<String> = cases.into_iter().map(|case| case.to_string()).collect();
        let text = format!("{{\"format\": 1, \"task\": {}, \"cases\": [\n{}\n]}}\n", json!(task), lines.join(",\n"));
        self.write(&format!("vectors/{task}.json"), text)
    }

    /// A command in this folder, with `conform` and the checkout's own toolchains on its PATH, and
    /// with none of the variables by which a CI system or a user would change a report or how Python runs.
    pub fn command(&self, program: &str) -> Command {
        let own = fs::read_dir(checkout().join(".toolchains"))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path().join("bin"));
        let first = own.chain([Path::new(CONFORM).parent().unwrap().to_owned()]);
        let path =
            std::env::join_paths(first.chain(std::env::split_paths(&std::env::var_os("PATH").unwrap()))).unwrap();
        let mut command = Command::new(program);
        command.current_dir(&self.root).env("PATH", path).env("XDG_CACHE_HOME", self.root.with_file_name("cache"));
        // Go would follow that variable too, and compile its whole library for each test.
        command.envs(GO_CACHE.iter().map(|folder| ("GOCACHE", folder)));
        // Suspects take instrumented builds, which only the tests of `lines` have use for.
        command.env("CONFORM_NO_SUSPECTS", "1");
        let of_reports = ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"];
        for name in of_reports.into_iter().chain(["PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"]) {
            command.env_remove(name);
        }
        command
    }

    /// Runs conform with arguments that are split as a shell would split them.
    pub fn conform(&self, arguments: &str) -> Ran {
        Ran::of(self.command("conform").args(shlex::split(arguments).unwrap()))
    }

    pub fn sh(&self, script: &str) -> Ran {
        Ran::of(self.command("sh").args(["-c", script]))
    }

    /// Commits every file, in a new repository if there is none.
    pub fn commit(&self) -> &Self {
        let git = "git -c user.name=t -c user.email=t@example.com -c commit.gpgsign=false";
        self.sh(&format!("git init -q && git add -A && {git} commit -q --allow-empty -m c")).exits(0);
        self
    }

    /// Runs conform with `--json`, and gives the record too.
    pub fn record(&self, arguments: &str) -> (Ran, Value) {
        let _ = fs::remove_file(self.path("record.json"));
        let (command, rest) = arguments.split_once(' ').unwrap_or((arguments, ""));
        let ran = self.conform(&format!("{command} --json record.json {rest}"));
        assert!(self.path("record.json").exists(), "no record was written\n{}", ran.both());
        (ran, self.json("record.json"))
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code().unwrap_or(-1), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    pub fn both(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, code, "{}", self.both());
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.both().contains(text), "expected {text:?} in:\n{}", self.both());
        self
    }

    #[track_caller]
    pub fn omits(&self, text: &str) -> &Self {
        assert!(!self.both().contains(text), "did not expect {text:?} in:\n{}", self.both());
        self
    }
}

/// The verdicts of a record, in order.
pub fn verdicts(record: &Value) -> Vec<&str> {
    record["results"].as_array().unwrap().iter().map(|result| result["verdict"].as_str().unwrap()).collect()
}

/// The hint ids of a divergence.
pub fn hints(divergence: &Value) -> Vec<&str> {
    divergence["hints"].as_array().unwrap().iter().map(|hint| hint["id"].as_str().unwrap()).collect()
}

/// The path of Python itself, quoted for a manifest. `python3` may be a wrapper that is slow to start.
pub fn python() -> String {
    json!(Sandbox::new().sh("python3 -c 'import sys; print(sys.executable)'").exits(0).stdout.trim()).to_string()
}

/// One field of each of a record's results, in order.
pub fn column<'a>(record: &'a Value, field: &str) -> Vec<&'a str> {
    record["results"].as_array().unwrap().iter().map(|result| result[field].as_str().unwrap()).collect()
}
