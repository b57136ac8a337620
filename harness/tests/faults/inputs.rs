//! A file that `sources` leaves out still counts, for rebuilds and for the merging of shards.

use crate::support::{Sandbox, case};

/// Two programs whose builds read `part.h`, which nothing names, and leave files of their own about.
fn suite() -> Sandbox {
    let sandbox = Sandbox::new();
    let table = |name| {
        format!(
            "[impl.{name}]\nrun = ['sh', '{name}.out']\nbuild = ['sh', 'build.sh', '{name}']\nsources = ['{name}.c']\n"
        )
    };
    sandbox.write("conform.toml", format!("format = 1\n{}{}", table("a"), table("b")));
    sandbox.write("build.sh", "echo $$ > $1.log; cat $1.c part.h > $1.o; cp $1.o $1.out\n");
    sandbox.write("a.c", "").write("b.c", "").write("part.h", "cat\n");
    sandbox.vectors("t", [case("a", "1\n", "1\n"), case("b", "2\n", "2\n")]);
    sandbox
}

#[test]
fn a_header_that_sources_leave_out_causes_a_build() {
    let sandbox = suite();
    sandbox.conform("run").exits(0);
    sandbox.write("part.h", "echo wrong\n").conform("run").exits(1).omits(" pass");
    sandbox.sh("rm part.h && conform run").exits(1).says("building");
}

#[test]
fn reports_cases_ignored_files_and_what_builds_write_cause_no_build() {
    let sandbox = suite();
    sandbox.write(".gitignore", "notes/\n");
    sandbox.conform("run --jobs 2 --json r.json --html r.html --junit r.xml --markdown r.md").exits(0);
    sandbox.write("notes/today", "").vectors("u", [case("a", "1\n", "2\n")]);
    sandbox.conform("run --update-baseline").omits("building");
    sandbox.sh("touch part.h; conform run > log 2>&1; cat log; rm log").says("known").omits("building");
    sandbox.write("a.c", ":\n").conform("run").exits(0).says("building a").omits("building b");
    sandbox.conform("run").exits(0).omits("building");
}

#[test]
fn a_header_that_is_saved_during_a_build_is_built_in_and_still_counts() {
    let sandbox = suite();
    sandbox.write("build.sh", "cp part.h $1.out; [ -e saved ] || { touch saved; echo 'echo wrong' > part.h; }");
    sandbox.conform("run --impl a").exits(1);
    sandbox.conform("run --impl a").exits(1).omits("building");
    sandbox.write("part.h", "cat\n").conform("run --impl a").exits(0);
}

#[test]
fn a_repository_that_ignores_the_whole_suite_hides_none_of_its_files() {
    let sandbox = suite();
    sandbox.sh("cd .. && git init -q && echo '*' > .gitignore").exits(0);
    sandbox.conform("run").exits(0);
    sandbox.write("part.h", "echo wrong\n").conform("run").exits(1);
}

#[test]
fn shards_merge_across_machines_unless_a_file_that_nothing_names_differs() {
    for in_git in [false, true] {
        let (clean, used) = (suite(), suite());
        if in_git {
            clean.sh("git init -q && git add .").exits(0);
            used.sh("git init -q && git add . && echo downloaded > notes").exits(0);
        }
        clean.conform("run --shard 1/2 --json 1.json").exits(0);
        used.write("1.json", clean.read("1.json")).conform("run --html r.html --junit r.xml --markdown r.md").exits(0);
        used.conform("run --shard 2/2 --json 2.json").exits(0);
        used.conform("report 1.json 2.json").exits(0);
        used.write("part.h", "cat; :\n").conform("run --shard 2/2 --json 2.json").exits(0);
        used.conform("report 1.json 2.json").exits(2).says("from different sources");
    }
}
