//! A run judges what today's sources give, and never an old or a foreign binary.

use std::fs;

use crate::support::{Sandbox, case, python};

const RIGHT: &str = "cat\n";
const WRONG: &str = "echo wrong\n";

/// One case, and one implementation, `a`, whose table ends with `keys`. A build copies `src/a.sh` to `out`.
fn suite(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let table = format!("[impl.a]\nrun = ['sh', 'out']\nbuild = ['sh', 'build.sh']\n{keys}");
    sandbox.write("conform.toml", format!("format = 1\n{table}\n")).write("src/a.sh", RIGHT);
    sandbox.write("build.sh", "cp src/a.sh out\n").vectors("t", [case("a", "1\n", "1\n")]);
    sandbox
}

#[test]
fn globs_in_sources_are_followed() {
    for glob in ["src/*.sh", "**/a.sh", "s?c", "./src/{a,b}.sh"] {
        let sandbox = suite(&format!("sources = ['{glob}']"));
        sandbox.conform("run").exits(0);
        sandbox.write("src/notes/x", "").conform("run").exits(0);
        sandbox.conform("run").exits(0).omits("building");
        sandbox.write("src/a.sh", WRONG).conform("run").exits(1);
    }
}

#[test]
fn an_entry_in_sources_that_matches_nothing_is_an_error() {
    for entry in ["scr", "src/*.c", "empty"] {
        let sandbox = suite(&format!("sources = ['src', '{entry}']"));
        fs::create_dir(sandbox.path("empty")).unwrap();
        for command in ["run", "run", "doctor"] {
            sandbox.conform(command).exits(2).says(&format!("`{entry}` in the sources of a matches no file"));
        }
    }
}

#[test]
fn a_source_that_changes_during_its_build_is_built_again() {
    let meddling = "cp src/a.sh saved; echo cat > src/a.sh; cp src/a.sh out";
    for (during, after) in [("", "cp saved src/a.sh"), ("cp -p saved src/a.sh", "true")] {
        let sandbox = suite("sources = ['src']");
        let script = format!("if [ -e saved ]; then cp src/a.sh out; else {meddling}\n{during}\nfi");
        sandbox.write("src/a.sh", WRONG).write("build.sh", script).conform("run");
        sandbox.sh(&format!("{after} && conform run")).exits(1);
    }
}

#[test]
fn a_build_that_writes_into_its_own_sources_settles() {
    let sandbox = suite("sources = ['.']");
    sandbox.write("build.sh", "cp src/a.sh src/copy; cp src/a.sh out").conform("run").exits(0);
    sandbox.conform("run").exits(0).omits("building");
    sandbox.write("src/a.sh", WRONG).conform("run").exits(1);
}

#[test]
fn a_new_toolchain_a_compiler_variable_or_the_flag_causes_a_build() {
    let sandbox = suite("sources = ['src']\nversion = ['cat', 'version']");
    sandbox.write("version", "1").conform("run").says("building");
    sandbox.conform("run").omits("building");
    sandbox.write("version", "2").conform("run").says("building");
    sandbox.conform("run --rebuild").says("building");
    sandbox
        .write("../bin/cc", "#!/bin/sh")
        .sh("chmod +x ../bin/cc; PATH=$PWD/../bin:$PATH conform run")
        .says("building");
    sandbox.conform("run").says("building");
    sandbox.sh("CFLAGS=-O0 conform run").says("building");
}

#[test]
fn two_implementations_that_build_the_same_file_are_both_named() {
    for run in ["['sh', 'out']", "['sh', '-e', './out']"] {
        let other = format!("[impl.b]\nrun = {run}\nbuild = ['cp', 'b.sh', 'out']\nsources = ['b.sh']");
        let sandbox = suite(&format!("sources = ['src']\n{other}"));
        for _ in 0..2 {
            let ran = sandbox.write("b.sh", WRONG).conform("run");
            ran.exits(2).says("have different builds but both run").omits(" pass");
            assert!(["a and b", "b and a"].iter().any(|names| ran.stdout.contains(names)), "{}", ran.stdout);
        }
    }
}

#[test]
fn a_build_that_programs_share_runs_once_for_a_change_to_the_sources_of_either() {
    let other = "[impl.b]\nrun = ['sh', 'out', 'b']\nbuild = ['sh', 'build.sh']\nsources = ['src', 'more']";
    let sandbox = suite(&format!("sources = ['src']\n{other}"));
    sandbox.write("build.sh", "echo >> builds; cat src/a.sh more > out").write("more", "");
    for _ in 0..2 {
        sandbox.conform("run").exits(0).says("2 pass");
        assert_eq!(sandbox.read("builds"), "\n");
    }
    sandbox.write("src/a.sh", WRONG).conform("run").exits(1).omits(" pass");
    assert_eq!(sandbox.read("builds"), "\n\n");
    sandbox.write("src/a.sh", RIGHT).conform("run").exits(0);
    sandbox.write("more", WRONG).conform("run --impl b").exits(1);
}

#[test]
fn builds_that_start_the_same_tool_take_turns() {
    let sandbox = suite("");
    let table = |name| format!("[impl.{name}]\nrun = ['sh', '{name}']\nbuild = ['./tool', '{name}']\n");
    sandbox.write("conform.toml", format!("format = 1\n{}{}", table("a"), table("b")));
    sandbox.write("tool", "#!/bin/sh -e\nmkdir busy; sleep 0.3; cp src/a.sh $1; rmdir busy\n");
    sandbox.sh("chmod +x tool && conform run --jobs 2").exits(0).says("2 pass");
}

#[test]
fn python_never_runs_the_bytecode_of_a_source_that_kept_its_length_and_its_time() {
    let run = |arguments: &str| format!("run = [{}, {arguments}]", python());
    let (script, source) = (run("'main.py'"), "source = 'main.py'".to_owned());
    for (table, main, edited) in [
        (&script, "import helper", "helper.py"),
        (&source, "import helper", "helper.py"),
        (&script, "import lib.helper", "lib/helper.py"),
        (&script, "import lib.deep.er.helper", "lib/deep/er/helper.py"),
        (&source, "import lib.deep.helper", "lib/deep/helper.py"),
        (&script, "import front.door", "lib/deep/helper.py"),
        (&script, "import linked.helper", "far/away/helper.py"),
        (&"run = ['sh', '-c', 'python3 main.py']".to_owned(), "import lib.helper", "lib/helper.py"),
        (&script, "__import__('l' + 'ib.h' + 'elper')", "lib/helper.py"),
        (&run("'link.py'"), "", "far/away/helper.py"),
        (&run("'-m', 'lib.deep.helper'"), "", "lib/deep/helper.py"),
        (&format!("{script}\nenv.PYTHONPATH = 'far/away'"), "import helper", "far/away/helper.py"),
    ] {
        let sandbox = suite("");
        sandbox.write("conform.toml", format!("format = 1\n[impl.a]\n{table}\n")).write("main.py", main);
        sandbox.write("front/door.py", "import lib.deep.helper").write("far/away/start.py", "import helper");
        sandbox.sh("ln -s far/away linked && ln -s far/away/start.py link.py && ln -s . loop").exits(0);
        for (printed, code) in [(1, 0), (2, 1)] {
            sandbox.write(edited, format!("print({printed})\n"));
            let ran = sandbox.sh(&format!("touch -t 202001010000 {edited} && conform run"));
            assert_eq!(ran.code, code, "{table}, with {main:?} and an edit of {edited}:\n{}", ran.stdout);
        }
    }
}

#[test]
fn a_deleted_output_is_built_again_however_run_names_it() {
    let script = "mkdir -p lib; for f in t lib/main; do (echo '#!/bin/sh'; cat src/a.sh) > $f; chmod +x $f; done";
    for (run, output) in [("['./{task}']", "t"), ("['sh', '-c', '$0/main', 'lib']", "lib/main")] {
        let sandbox = suite("sources = ['src']");
        sandbox.edit("conform.toml", "['sh', 'out']", run).write("build.sh", script).conform("run").exits(0);
        fs::remove_file(sandbox.path(output)).unwrap();
        sandbox.conform("run").exits(0).says("building");
    }
}

#[test]
fn shards_of_different_sources_are_refused() {
    for built in [true, false] {
        let sandbox = suite("sources = ['src']");
        if !built {
            sandbox.write("conform.toml", "format = 1\n[impl.a]\nrun = ['sh', 'src/a.sh']");
        }
        sandbox.vectors("t", [case("a", "1\n", "1\n"), case("b", "wrong\n", "wrong\n")]);
        sandbox.conform("run --shard 1/2 --json 1.json").exits(0);
        sandbox.write("src/a.sh", WRONG).conform("run --shard 2/2 --json 2.json").exits(0);
        sandbox.conform("report 1.json 2.json").exits(2).says("ran a from different sources");
    }
}
