//! Known failures are strict: they run, must fail, and must name a case.

use crate::support::{Sandbox, case, verdicts};
use crate::{extend, sum_suite};

/// The suite, with a port that fails on `sum/mixed` alone and excuses `patterns`.
fn excusing(patterns: &[&str]) -> Sandbox {
    let sandbox = sum_suite();
    extend(&sandbox, "[impl.port]\nrun = ['awk', '-v', 'unsigned=1', '-f', 'sum.awk', 'task={task}']");
    for pattern in patterns {
        extend(&sandbox, &format!("[[impl.port.known-failures]]\ncase = '{pattern}'\nwhy = 'no minus yet'"));
    }
    sandbox
}

#[test]
fn a_known_failure_is_green_until_it_passes() {
    excusing(&[]).conform("run --no-shrink").exits(1);
    let sandbox = excusing(&["sum/mix*"]);
    let (ran, record) = sandbox.record("run --impl port");
    ran.exits(0);
    assert_eq!(verdicts(&record), ["pass", "known-failure", "pass", "pass", "pass", "pass"]);

    sandbox.edit("conform.toml", "['awk', '-v', 'unsigned=1',", "['awk',");
    let (ran, record) = sandbox.record("run --impl port");
    ran.exits(1).says("no minus yet");
    assert_eq!(verdicts(&record)[1], "unexpected-pass");
}

#[test]
fn an_entry_that_is_too_wide_is_red() {
    excusing(&["sum/*"]).conform("run --impl port").exits(1).says("1 known-failure, 5 unexpected-pass");
}

#[test]
fn an_entry_that_matches_no_case_is_red_however_the_run_is_narrowed() {
    for idle in ["sum/gone", "gone/*", "mixed"] {
        let sandbox = excusing(&["sum/mixed", idle]);
        sandbox.vectors("other", [case("one", "1\n5\n", "5\n")]);
        for flags in ["", "--task sum", "--case one", "--shard 1/2"] {
            sandbox.conform(&format!("run --impl port {flags}")).exits(1).says(&format!("`{idle}` of port matches no"));
        }
    }
}

#[test]
fn an_entry_whose_case_is_only_filtered_out_is_let_be() {
    let sandbox = excusing(&["sum/mixed", "*/costly"]);
    sandbox.vectors("other", [case("one", "1\n5\n", "5\n")]);
    for flags in ["", "--task other", "--case one", "--tag example", "--shard 1/2"] {
        sandbox.conform(&format!("run --impl port {flags}")).exits(0);
    }
}
