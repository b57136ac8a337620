//! `conform compare`, as a stress test and on sample inputs.

use crate::ports::minimal_inputs;
use crate::support::Sandbox;

/// The largest sum of a run of values, by trying every run. It does not check its input.
const BRUTE: &str = "n = int(input())\na = list(map(int, input().split()))\n\
                     print(max(sum(a[i:j]) for i in range(n) for j in range(i + 1, n + 1)))\n";
const QUICK: &str = "#include <stdio.h>\nint main(void) {\n  long n, x, run = 0, best = -1000; scanf(\"%ld\", &n);\n\
                     while (n--) { scanf(\"%ld\", &x); run = run > 0 ? run + x : x; if (run > best) best = run; }\n\
                     printf(\"%ld\\n\", best);\n}\n";
const GENERATOR: &str = "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(2, 6)\nprint(n)\n\
                         print(*[random.randint(-9, 9) for _ in range(n)])\n";
const STRESS: &str = "compare brute.py quick.c --generator gen.py --seed 1 --cases 300 --shrink-time 1m";

fn programs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("brute.py", BRUTE).write("quick.c", QUICK).write("gen.py", GENERATOR);
    sandbox
}

#[test]
fn a_right_program_is_green_and_a_wrong_one_gets_an_input_that_the_generator_could_have_made() {
    let sandbox = programs();
    sandbox.conform(STRESS).exits(0).says("Fuzzed 300 cases");
    let (ran, record) = sandbox.edit("quick.c", "-1000", "0").record(STRESS);
    assert_eq!(minimal_inputs(&record), ["2\n-1 -1\n"], "{}", ran.exits(1).stdout);
    assert_eq!(sandbox.sh(record["divergences"][0]["reproduce"].as_str().unwrap()).stdout, "0\n");
}

#[test]
fn init_writes_a_suite_that_gives_the_same_verdict() {
    let sandbox = programs();
    sandbox.write("samples/one.txt", "2\n1 2\n").conform(&format!("{STRESS} --inputs samples --init kept")).exits(0);
    sandbox.sh("cd kept && conform vectors regen && conform run").exits(0).says("202 pass");
    sandbox.edit("quick.c", "-1000", "0").sh("cd kept && conform run --no-shrink").exits(1);
    sandbox.conform(&format!("{STRESS} --init kept")).exits(2).says("already exists");
}

#[test]
fn sample_inputs_are_run_and_then_mutated() {
    let sandbox = Sandbox::new();
    let program = |length: &str| {
        format!("import json, sys\ns = json.load(sys.stdin)['s']\nprint(json.dumps({{'n': {length}}}))\n")
    };
    sandbox
        .write("a.py", program("len(s + '')"))
        .write("b.py", program("len(s.encode('utf-16-le', 'surrogatepass')) / 2"));
    sandbox.write("in/1.json", r#"{"s": "tea"}"#);
    sandbox.conform("compare a.py b.py --inputs 'in/*.json' --cases 1 --no-shrink").exits(1).says("in/1.json");
    let flags = "--inputs in --compare json --seed 1 --cases 3000 --fail-fast --shrink-time 1m";
    sandbox
        .conform(&format!("compare a.py b.py {flags}"))
        .exits(1)
        .says("a character above U+FFFF")
        .says("by mutation");
}

#[test]
fn a_comparison_that_cannot_be_made_is_never_green() {
    let sandbox = programs();
    sandbox.write("silent.py", "").write("broken.py", "raise SystemExit(3)").write("bad.c", "not C");
    for (arguments, told) in [
        ("brute.py quick.c --inputs 'none/*'", "no file matches"),
        ("brute.py ./brute.py --generator gen.py", "given twice"),
        ("brute.py missing.c --generator gen.py", "cannot read missing.c"),
        ("brute.py bad.c --generator gen.py", "failed to build"),
        ("brute.py quick.c --generator silent.py", "printed nothing"),
        ("brute.py quick.c --generator broken.py", "the generator failed"),
    ] {
        sandbox.conform(&format!("compare {arguments} --cases 10")).exits(2).says(told);
    }
}
