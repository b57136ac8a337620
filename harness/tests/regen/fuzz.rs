use crate::support::hints;
use crate::{FILE, suite};

#[test]
fn it_runs_as_many_cases_as_asked_and_shows_its_rate() {
    suite().conform("fuzz --cases 333").exits(0).says("Fuzzed 333 cases").says("cases/s").says("--seed");
}

#[test]
fn a_finding_is_shrunk_explained_and_saved_for_good() {
    let sandbox = suite();
    let (ran, record) = sandbox.write("wrong-port", "").record("fuzz --seed 1 --cases 2000 --shrink-time 2m --save");
    ran.exits(1).says("Saved double/regression-");
    assert_eq!(record["divergences"][0]["minimal"]["stdin"], "500\n");
    assert_eq!(hints(&record["divergences"][0]), ["pitfall:off-by-one"]);
    let saved = sandbox.read(FILE);
    sandbox.conform("vectors regen").exits(0);
    assert_eq!(sandbox.read(FILE), saved);
    sandbox.conform("run --tag regression").exits(1).says("1 pass, 1 mismatch");
}

#[test]
fn mutation_finds_a_parser_that_differs_and_the_seed_finds_it_again() {
    let sandbox = suite();
    sandbox.edit("conform.toml", "\"suite.py\", \"port\"", "\"suite.py\", \"spaces-only\"");
    let (ran, first) = sandbox.record("fuzz --cases 99999 --fail-fast --no-shrink");
    assert_eq!(first["divergences"][0]["kind"], "wrongly-rejects");
    let seed = ran.exits(1).stdout.lines().next().unwrap().rsplit(' ').next().unwrap();
    let (_, second) = sandbox.record(&format!("fuzz --cases 99999 --fail-fast --no-shrink --seed {seed} --jobs 1"));
    assert_eq!(first["divergences"][0]["minimal"], second["divergences"][0]["minimal"]);
}

#[test]
fn a_generator_of_long_inputs_alone_has_them_mutated_too() {
    let sandbox = suite();
    sandbox.write("only-long", "").conform("vectors regen").exits(0);
    sandbox.edit("conform.toml", "\"suite.py\", \"port\"", "\"suite.py\", \"spaces-only\"");
    sandbox.conform("run").exits(0);
    sandbox.conform("fuzz --seed 1 --cases 5000 --fail-fast --no-shrink").exits(1).says("wrongly rejects");
}

#[test]
fn a_reference_that_rejects_without_the_prefix_is_told_so() {
    let sandbox = suite();
    sandbox.edit("suite.py", "error: not a number", "not a number");
    sandbox.conform("fuzz --seed 1 --cases 200").exits(1).says("stderr does not start as a rejection's does");
}

#[test]
fn a_reference_that_crashes_is_a_finding_and_is_not_saved() {
    let sandbox = suite();
    let before = sandbox.read(FILE);
    sandbox
        .write("crashes", "")
        .conform("fuzz --seed 1 --cases 500 --save")
        .exits(1)
        .says("FAIL reference / double: crash")
        .says("not saved");
    assert_eq!(sandbox.read(FILE), before);
}
