//! `source` and `task-argument`.

use crate::suite;
use crate::support::case;

#[test]
fn a_source_file_is_built_and_started_from_any_folder_and_gets_its_task() {
    let sandbox = suite("[impl.c]\nsource = 'src/port.c'\n[impl.gone]\nsource = 'gone.py'");
    sandbox.write("src/port.c", "#include \"say.h\"\nint main(int count, char **words) { SAY(words[count - 1]); }");
    sandbox.write("src/say.h", "#include <stdio.h>\n#define SAY puts").vectors("t", [case("a", "t\n", "t\n")]);
    sandbox.sh("cd src && conform run --impl c").exits(0);
    sandbox.conform("run --impl c").exits(0).omits("building");
    sandbox.edit("src/say.h", "SAY puts", "SAY(word) puts(\"no\")").conform("run --no-shrink --impl c").exits(1);
    sandbox.conform("run --no-shrink").exits(2).says("gone.py is not a file").says("1 pass");
}

#[test]
fn doctor_notices_a_program_that_only_prints_its_usage() {
    for ending in ["exit 0", "exit 2"] {
        let sandbox = suite("[[cases]]\ntask = 't'\nstdin = 'in/{id}'\n[rejection]\nprefix = ''");
        sandbox
            .write("in/a", "1")
            .write("cat.sh", format!("[ $# = 0 ] && exec cat\necho 'Usage: cat < file'; {ending}"));
        sandbox.conform("doctor").exits(0);
        sandbox
            .edit("conform.toml", "task-argument = false", "")
            .conform("doctor")
            .exits(1)
            .says("task-argument = false");
    }
}
