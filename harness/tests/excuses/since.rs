//! `--since` excuses what an old revision does too, and leaves the checkout alone.

use crate::number::{DROPS_THE_SIGN, FUZZ, Number, RIGHT, minimal_inputs};
use crate::support::Sandbox;

const SINCE: &str = "fuzz --cases 600 --shrink-time 1m --since HEAD --seed";

/// Every file of the checkout, with those of Git, and its contents.
fn state(suite: &Number) -> String {
    suite.sh("find . -type f ! -path './.conform/*' -exec cksum {} + | sort").stdout
}

#[test]
fn only_what_a_change_made_worse_is_shown_with_the_old_output() {
    let suite = Number::with(DROPS_THE_SIGN);
    let before = state(suite.commit());
    for seed in 1..=2 {
        suite.conform(&format!("{SINCE} {seed}")).exits(0).says("of port, the same as at HEAD.");
    }
    assert_eq!(state(&suite), before);
    let (ran, record) = suite.port("return 2 * abs(n) + (n < -10**12)").record(&format!("{SINCE} 3"));
    ran.exits(1).says("before   port@HEAD").says("2000000000002\\n");
    assert_eq!(minimal_inputs(&record), ["-1000000000001\n"]);
}

#[test]
fn a_new_bug_is_shown_once_although_an_old_one_changes_its_look() {
    let suite = Sandbox::new();
    let encodes = |data: &str| format!("import base64\ndef solve(task, data):\n    return base64.b32encode({data})\n");
    let manifest =
        "format = 1\nreference = 'right'\n[impl.right]\nsolve = 'right.py'\n[impl.port]\nsolve = 'port.py'\n";
    suite.write("conform.toml", format!("{manifest}[[cases]]\ntask = 'encode'\nstdin = 'in/{{id}}'\n"));
    suite.write("in/old", "a b").write("in/new", "a~b").write("in/both", "a~o ~").write("in/again", "a oa~");
    suite.write("right.py", encodes("data")).write("port.py", encodes("data.replace(b' ', b'+')"));
    suite.commit().write("port.py", encodes("data.replace(b' ', b'+').replace(b'~', b'\\0')"));
    assert_eq!(minimal_inputs(&suite.record(&format!("{SINCE} 1")).1), ["~"]);
}

#[test]
fn another_outcome_or_another_answer_of_the_reference_is_new() {
    let raises = |name: &str| format!("if n < 0: raise {name}()\nreturn 2 * n");
    let suite = Number::with(&raises("KeyError"));
    suite.write("in/negative", "-5\n");
    suite.commit().port(&format!("# The lines move.\n{}", raises("KeyError"))).conform("run --since HEAD").exits(0);
    suite.port(&raises("ValueError")).conform("run --since HEAD").exits(1);
    suite.port(&raises("KeyError")).program("right", "return 2 * n - (n < 0)").conform("run --since HEAD").exits(1);
}

#[test]
fn a_stored_answer_counts_as_it_was_then() {
    let suite = Number::with(DROPS_THE_SIGN);
    suite.append("[[cases]]\ntask = 'double'\nstdin = 't/{id}.in'\nstdout = 't/{id}.out'");
    suite.write("t/a.in", "-5\n").write("t/a.out", "-10\n").write("t/b.in", "5\n").write("t/b.out", "10\n");
    suite.commit().conform("run --since HEAD").exits(0).says("1 known-failure");
    suite.write("t/b.out", "11\n").conform("run --impl port --since HEAD").exits(1).says("1 mismatch");
}

#[test]
fn a_new_port_task_or_suite_has_no_excuse() {
    let suite = Number::with(DROPS_THE_SIGN);
    suite.write("in/negative", "-5\n").sh("mv conform.toml later").exits(0);
    suite.commit().sh("mv later conform.toml").exits(0);
    suite.conform("run --since HEAD").exits(1);
    suite.commit().conform("run --since HEAD").exits(0);
    suite.edit("conform.toml", "[impl.port]", "[impl.renamed]").conform("run --since HEAD").exits(1);
    suite.edit("conform.toml", "[impl.renamed]", "[impl.port]").edit("conform.toml", "'double'", "'twice'");
    suite.conform("run --since HEAD").exits(1);
}

#[test]
fn old_hangs_do_not_leave_the_other_cases_unrun() {
    let suite = Number::with("while n < 0: pass\nreturn 2 * n");
    suite.append("[limits]\ntime = '300ms'");
    (1..=4).for_each(|number| _ = suite.write(&format!("in/0{number}"), format!("-{number}\n")));
    suite.commit().conform("run --impl port --since HEAD --jobs 1").exits(0).says("3 pass, 4 known-failure");
}

#[test]
fn a_folder_and_a_suite_below_the_top_serve_too() {
    let suite = Number::with(DROPS_THE_SIGN);
    suite.write("in/negative", "-5\n").sh("mkdir deep && mv in *.py *.toml deep").exits(0);
    suite.commit().sh("git clone -q . ../other && cp -R ../other inside").exits(0);
    for since in ["HEAD", "../other", "../other/deep", "inside"] {
        suite.conform(&format!("run --config deep --since {since}")).exits(0).says("1 known-failure");
    }
    suite.conform("run --config deep --since .").exits(2).says("this very checkout");
}

#[test]
fn a_shallow_clone_is_told_to_fetch_and_then_works() {
    let suite = Number::with(DROPS_THE_SIGN);
    let base = suite.commit().sh("git rev-parse HEAD").stdout.trim().to_owned();
    suite.commit().sh("git clone -q --depth 1 \"file://$PWD\" ../shallow").exits(0);
    let fuzz = format!("conform {FUZZ} --since {base}");
    suite.sh(&format!("cd ../shallow && {fuzz}")).exits(2).says("git fetch --depth=1 origin");
    suite.sh(&format!("cd ../shallow && git fetch -q --depth=1 origin {base} && {fuzz}")).exits(0);
}

#[test]
fn a_revision_that_is_missing_or_does_not_build_changes_nothing() {
    let suite = Number::with(RIGHT);
    suite.conform("run --since HEAD").exits(2).says("in no Git repository");
    suite.append("build = ['sh', 'build.sh']").write("build.sh", "echo no such header >&2; exit 1");
    suite.commit().write("build.sh", "true");
    let before = state(&suite);
    suite.conform("run --since HEAD").exits(2).says("does not build at HEAD").says("no such header");
    suite.conform("fuzz --since=--all").exits(2).says("neither a revision");
    assert_eq!(state(&suite), before);
}

#[test]
fn an_interrupt_during_the_old_build_changes_nothing() {
    let suite = Number::with(RIGHT);
    let build = "[ -d .git ] || [ -e \"$MARK\" ] || { touch \"$MARK\"; sleep 600; }";
    suite.append("build = ['sh', 'build.sh']").write("build.sh", build);
    let before = state(suite.commit());
    let run = "export MARK=\"$PWD/../mark\"; conform run --since HEAD";
    suite.sh(&format!("{run} & until [ -e \"$MARK\" ]; do sleep 0.05; done; kill $!; wait $!")).exits(143);
    assert_eq!(state(&suite), before);
    suite.sh(run).exits(0);
}

#[test]
fn an_old_port_that_loads_todays_code_is_refused() {
    let loads = "import library\nreturn library.double(n)";
    for way in ["path", "variable", "installed", "build"] {
        let suite = Number::with(loads);
        let lib = serde_json::json!(suite.path("lib"));
        suite.write("lib/library.py", "def double(n): return 2 * n").write("in/negative", "-5\n");
        let mut run = "conform run --since HEAD".to_owned();
        match way {
            "path" => _ = suite.port(&format!("sys.path.insert(0, {lib})\n{loads}")),
            "variable" => run = format!("PYTHONPATH=\"$PWD/lib\" {run}"),
            "build" => {
                _ = suite.append(&format!("build = ['cp', {}, '.']", serde_json::json!(suite.path("lib/library.py"))))
            }
            _ => run = format!("cp lib/library.py ../site && PYTHONPATH=\"$PWD/../site\" {run}"),
        }
        // This is what `pip install .` leaves behind.
        let origin = serde_json::json!({"url": format!("file://{}", suite.root.display())}).to_string();
        suite
            .write("../site/library-1.dist-info/direct_url.json", origin)
            .write("../site/library-1.dist-info/RECORD", "library.py,,\n");
        suite.commit().write("lib/library.py", "def double(n): return 2 * abs(n)");
        suite.sh(&run).exits(2).says("library.py was opened").omits("All conform");
    }
}

#[test]
fn an_old_build_must_not_replace_todays_program() {
    let suite = Number::with(RIGHT);
    let shared = serde_json::json!(suite.root.with_file_name("port.py"));
    suite.edit("conform.toml", "'port.py'", &shared.to_string());
    suite.append(&format!("build = ['cp', 'port.py', {shared}]"));
    suite.commit().port("return 0").conform("run --since HEAD").exits(2).says("which today's program runs");
}

#[test]
fn an_old_port_that_lacks_an_ignored_library_excuses_no_crash() {
    let suite = Number::with("import library\nreturn library.double(n)");
    suite
        .write(".gitignore", "library.py\n")
        .write("library.py", "def double(n): return 2 * n if n > 0 else __import__('absent')");
    suite.write("in/negative", "-5\n");
    suite.commit().conform("run --since HEAD").exits(2).says("answers no input").says("What Git ignores");
}
