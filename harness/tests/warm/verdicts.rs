//! The programs in `programs` are named for whether they are right, and for what is odd about them.

use std::fs;

use crate::sum_suite;
use crate::support::{Sandbox, checkout, verdicts};

/// These need more than the test machine has to have, and are tried where it does.
const NEEDS: [(&str, &str); 3] = [
    ("right_numpy.py", "python3 -c 'import numpy'"),
    ("RightInstanceMain.java", crate::judges::HAS_COMPACT_JAVA),
    ("RightCompactSource.java", crate::judges::HAS_COMPACT_JAVA),
];

fn are_judged_as_when_fresh(ending: &str) {
    let sandbox = sum_suite(4);
    sandbox.copy("harness/tests/warm/programs", ".");
    let names = fs::read_dir(checkout().join("harness/tests/warm/programs")).unwrap();
    let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = names.filter(|name| name.ends_with(ending) && !name.starts_with("numbers")).collect();
    assert!(names.len() > 5);
    for name in names.iter().filter(|name| NEEDS.iter().all(|(own, probe)| own != name || sandbox.sh(probe).code == 0))
    {
        let limit = if name.to_lowercase().contains("loop") { "2s" } else { "1m" };
        let check = |flags: &str| {
            sandbox.record(&format!("check sum {name} --jobs 1 --no-shrink --time-limit {limit} {flags}"))
        };
        let ((ran, warm), (_, fresh)) = (check(""), check("--fresh"));
        assert_eq!(verdicts(&warm), verdicts(&fresh), "{name}\n{}", ran.both());
        assert_eq!(ran.code, i32::from(name.to_lowercase().starts_with("wrong")), "{name}\n{}", ran.both());
    }
}

#[test]
fn python() {
    are_judged_as_when_fresh(".py");
}

#[test]
fn java() {
    are_judged_as_when_fresh(".java");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    are_judged_as_when_fresh(".js");
}

/// A Python program that can tell how it was started, and adds `error` to its answer.
fn telling(error: &str) -> Sandbox {
    let sandbox = sum_suite(40);
    let program = format!(
        "import sys\nis_warm = sys._getframe().f_back is not None\nprint(is_warm, file=open('starts', 'a'), flush=True)\n\
         n, *values = map(int, sys.stdin.read().split())\nprint(sum(values) + ({error}))\n"
    );
    sandbox.write("sum.py", program);
    sandbox
}

#[test]
fn most_cases_run_warm_unless_that_is_turned_off() {
    let sandbox = telling("0");
    sandbox.conform("check sum sum.py").exits(0);
    let count = |word: &str| sandbox.read("starts").matches(word).count();
    assert_eq!((count("True"), count("False")), (40, 1));
    sandbox.write("starts", "").conform("check sum sum.py --fresh").exits(0);
    assert_eq!((count("True"), count("False")), (0, 40));
}

#[test]
fn a_program_that_behaves_otherwise_when_warm_gets_the_verdict_of_fresh_processes() {
    telling("is_warm and n > 20").conform("check sum sum.py").exits(0).says("40 pass");
    let sandbox = telling("not is_warm");
    sandbox.write("conform.toml", "format = 1\n[impl.python]\nsource = 'sum.py'\n");
    sandbox.conform("run --no-shrink").exits(1).says("40 mismatch");
}

#[test]
fn fuzzing_reports_no_failure_that_only_a_warm_start_has() {
    let sandbox = telling("is_warm and n > 1");
    sandbox.write("right.py", sandbox.read("sum.py").replace("is_warm and n > 1", "0"));
    sandbox.write("gen.py", "import sys\nn = 2 - int(sys.argv[1]) % 2\nprint(n, *[5] * n)\n");
    sandbox.conform("compare right.py sum.py --generator gen.py --cases 100").exits(0);
}
