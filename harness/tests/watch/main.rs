//! `--watch`, driven by saves and read line by line. No test depends on how long anything takes.

#[path = "../support/mod.rs"]
mod support;

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use support::{Ran, Sandbox, case};

const IDLE: &str = "Watching for changes.";

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let script = format!("exec conform {arguments} --watch 2>&1");
        let mut child = sandbox.command("sh").args(["-c", &script]).stdout(Stdio::piped()).spawn().unwrap();
        let ((sender, lines), stdout) = (channel(), BufReader::new(child.stdout.take().unwrap()));
        std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// What is printed up to a line that holds `text`.
    fn until(&self, text: &str) -> Ran {
        let mut stdout = String::new();
        while !stdout.contains(text) {
            let line = self.lines.recv_timeout(Duration::from_secs(120));
            stdout += &(line.unwrap_or_else(|_| panic!("no {text:?} in:\n{stdout}")) + "\n");
        }
        Ran { code: 0, stdout, stderr: String::new() }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = std::process::Command::new("kill").arg(self.child.id().to_string()).status();
        let _ = self.child.wait();
    }
}

/// Two tasks, a program with a file for each, and one that is built. Each notes what it runs in `log`.
fn suite() -> Sandbox {
    let sandbox = Sandbox::new();
    let built = "run = ['sh', 'out/built']\nbuild = ['sh', '-c', 'sh -n src/main && mkdir -p out && cp src/main out/built']\nsources = ['src']";
    sandbox.write(
        "conform.toml",
        format!(
            "format = 1\n[limits]\ntime = '10m'\n[impl.split]\nrun = ['sh', '{{task}}.sh']\n[impl.built]\n{built}\n"
        ),
    );
    for task in ["one", "two"] {
        sandbox
            .write(&format!("{task}.sh"), format!("echo split {task} >>log; cat"))
            .vectors(task, [case("a", "x\n", "x\n")]);
    }
    sandbox.write("src/main", "echo built $1 >>log; cat").write(".gitignore", "log\nhanging\n");
    sandbox
}

#[test]
fn a_save_reruns_its_own_task_first_and_a_change_of_cases_reruns_only_theirs() {
    let sandbox = suite();
    let watch = Watch::start(&sandbox, "run --jobs 1 --json out.json");
    watch.until(IDLE).says("All conform: 4 pass");
    sandbox.write("log", "").write("saved", "echo split two >>log; cat; :").sh("mv saved two.sh").exits(0);
    watch.until(IDLE).says("Changed: two.sh").says("All conform: 4 pass");
    assert_eq!(sandbox.read("log"), "split two\nsplit one\nbuilt one\nbuilt two\n");
    sandbox.write("log", "").vectors("one", [case("a", "x\n", "x\n"), case("b", "y\n", "y\n")]);
    watch.until(IDLE).says("All conform: 6 pass");
    assert!(!sandbox.read("log").contains("two"));
    assert_eq!(support::verdicts(&sandbox.json("out.json")).len(), 6);
    sandbox.vectors("three", [case("a", "x\n", "x\n")]);
    watch.until(IDLE).says("FAIL split / three");
}

#[test]
fn last_failures_go_first_and_what_is_not_yet_rerun_is_marked() {
    let sandbox = suite();
    sandbox.write("src/main", "[ $1 = two ] && echo first || cat");
    let watch = Watch::start(&sandbox, "run");
    watch.until(IDLE).says("FAIL built / two");
    sandbox.edit("src/main", "first", "second");
    watch.until("So far").says("second").says("not yet rerun").omits("first");
    watch.until("So far").says("not yet rerun");
    watch.until(IDLE).says("1 divergence").omits("not yet rerun");
}

#[test]
fn a_broken_build_or_manifest_is_survived_and_the_old_binary_is_not_run() {
    let sandbox = suite();
    let (watch, manifest) = (Watch::start(&sandbox, "run"), sandbox.read("conform.toml"));
    watch.until(IDLE);
    sandbox.write("log", "").write("src/main", "if then");
    watch.until(IDLE).says("failed to build").says("2 not-run").omits("All conform");
    assert!(!sandbox.read("log").contains("built"));
    sandbox.write("conform.toml", "format = ");
    watch.until(IDLE).says("conform.toml:1");
    sandbox.write("src/main", "cat");
    watch.until(IDLE).says("conform.toml:1");
    sandbox.write("conform.toml", manifest);
    watch.until(IDLE).says("All conform: 4 pass").omits("failed to build");
}

#[test]
fn a_run_that_is_out_of_date_is_dropped() {
    let sandbox = suite();
    sandbox.write("one.sh", "touch hanging; exec sleep 9999");
    let watch = Watch::start(&sandbox, "run");
    sandbox.sh("until [ -e hanging ]; do sleep 0.05; done");
    sandbox.write("one.sh", "cat");
    watch.until(IDLE).says("All conform: 4 pass").omits("Interrupted");
}

#[test]
fn check_follows_its_file_and_the_modules_beside_it() {
    let sandbox = suite();
    sandbox.write("mine/echo.py", "import part\nprint(part.WORD)").write("mine/part.py", "WORD = 'x'");
    let watch = Watch::start(&sandbox, "check one mine/echo.py");
    watch.until(IDLE).says("All conform");
    sandbox.write("mine/part.py", "WORD = 'other'");
    watch.until(IDLE).says("FAIL echo.py / one");
    sandbox.sh("rm mine/echo.py");
    watch.until(IDLE).says("is not a file");
    sandbox.write("mine/echo.py", "print('x')");
    watch.until(IDLE).says("All conform");
}

#[test]
fn a_package_that_a_script_names_is_followed() {
    let sandbox = suite();
    sandbox.write("echo.py", "from lib.deep.part import WORD\nprint(WORD)").write("lib/deep/part.py", "WORD = 'x'");
    let watch = Watch::start(&sandbox, "check one echo.py");
    watch.until(IDLE).says("All conform");
    sandbox.write("lib/deep/part.py", "WORD = 'y'");
    watch.until(IDLE).says("Changed: lib/deep/part.py").says("1 mismatch");
}

#[test]
fn a_module_that_an_import_imports_is_followed() {
    for (command, table) in [("run", "[impl.a]\nsource = 'main.py'"), ("check one main.py", "")] {
        let sandbox = Sandbox::new();
        sandbox.write("conform.toml", format!("format = 1\n{table}")).vectors("one", [case("a", "x\n", "x\n")]);
        sandbox.write("main.py", "import front.door").write("front/door.py", "import back.room");
        let watch = Watch::start(sandbox.write("back/room.py", "print('x')"), command);
        for _ in 0..3 {
            watch.until(IDLE).says("All conform");
            sandbox.write("back/room.py", "print('y')");
            watch.until(IDLE).says("Changed: back/room.py").says("1 mismatch");
            sandbox.write("back/room.py", "print('x')");
        }
    }
}

#[test]
fn a_port_that_uses_the_source_of_another_is_rerun_too() {
    let sandbox = suite();
    let table = |name| format!("[impl.{name}]\nrun = ['sh', '{name}/main']\nsources = ['{name}']\n");
    sandbox.write("conform.toml", format!("format = 1\n{}{}", table("a"), table("b")));
    sandbox.write("a/main", "cat").write("a/part", "cat").write("b/main", ". a/part");
    for command in ["run", "run --impl b"] {
        let watch = Watch::start(sandbox.write("a/part", "cat"), command);
        watch.until(IDLE).says("All conform");
        sandbox.write("a/part", "echo wrong");
        watch.until(IDLE).says("FAIL b / ").omits("All conform");
    }
}

#[test]
fn a_folder_of_old_cases_that_is_moved_in_is_run() {
    let sandbox = Sandbox::new();
    let cases = "[[cases]]\nstdin = 'cases/{task}/{id}.in'\nstdout = 'cases/{task}/{id}.out'";
    sandbox.write("conform.toml", format!("format = 1\n[impl.a]\nrun = ['sh', '-c', 'cat']\n{cases}"));
    sandbox
        .write("cases/one/a.in", "x")
        .write("cases/one/a.out", "x")
        .write("../two/a.in", "x")
        .write("../two/a.out", "y");
    let watch = Watch::start(&sandbox, "run");
    watch.until(IDLE).says("All conform");
    sandbox.sh("mv ../two cases").exits(0);
    watch.until(IDLE).says("FAIL a / two");
}

#[test]
fn what_builds_and_reports_write_starts_no_run_and_a_programs_log_only_one() {
    let sandbox = suite();
    let watch = Watch::start(&sandbox, "run --json a.json --html a.html --junit a.xml --markdown a.md");
    watch.until(IDLE).says("All conform").omits("Changed");
    sandbox.write(".gitignore", "");
    watch.until(IDLE).says("Taken for output, since each run changes it: log");
    sandbox.write("src/main", "echo wrong");
    watch.until(IDLE).says("Changed: src/main\n").says("FAIL built / ");
}
