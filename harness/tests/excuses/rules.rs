//! A rule excuses the failures of its kinds on the inputs that it matches.

use crate::number::{DROPS_THE_SIGN, FUZZ, Number, minimal_inputs};

const NEGATIVES: &str = "input = '^-'\nkind = 'wrong-output'";

#[test]
fn a_rule_works_in_run_and_fuzz_and_its_inputs_may_pass() {
    let suite = Number::with(DROPS_THE_SIGN);
    suite.write("in/negative", "-5\n").write("in/zero", "-0\n").conform("run").exits(1);
    suite.rule(NEGATIVES).rule("input = 'x'\nkind = ['crash', 'timeout']");
    let ran = suite.conform("run");
    ran.exits(0).says("Excused: 1 failure of port, by the rule for input `^-`: It is known.");
    ran.says("The rule of port for input `x` excused nothing.");
    suite.conform(FUZZ).exits(0).says("failures of port, by the rule for input `^-`");
}

#[test]
fn another_kind_or_another_input_is_red() {
    for (port, shown) in
        [("return 1 // 0 if n < -9 else 2 * abs(n)", "-10\n"), ("return 2 * abs(n) + (n > 999)", "1000\n")]
    {
        let (ran, record) = Number::with(port).rule(NEGATIVES).record(FUZZ);
        ran.exits(1);
        assert_eq!(minimal_inputs(&record), [shown]);
    }
}

#[test]
fn shrinking_keeps_out_of_what_a_rule_excuses() {
    let suite = Number::with("return 2 * n + (n < 0)");
    let (_, record) = suite.rule("input = '^-0*[1-9]\\n'\nkind = 'wrong-output'").record(FUZZ);
    assert_eq!(minimal_inputs(&record), ["-10\n"]);
}

#[test]
fn case_narrows_a_rule() {
    let suite = Number::with(DROPS_THE_SIGN);
    suite.write("in/old", "-5\n");
    suite.rule(&format!("case = 'double/old'\n{NEGATIVES}")).conform("run").exits(0);
    suite.conform(FUZZ).exits(1);
    suite.write("in/new", "-6\n").conform("run").exits(1);
}

#[test]
fn a_bad_rule_is_named_with_its_line() {
    for (keys, cause) in [
        ("input = '(a'\nkind = 'crash'", "does not compile"),
        ("input = 'a'", "needs a `kind`"),
        ("input = 'a'\nkind = 'wrong'", "expected a kind of failure"),
        ("input = 'a'\nkind = 'unstable'", "no rule can excuse it"),
        ("kind = 'crash'", "needs `case`, or `input`"),
    ] {
        Number::with(DROPS_THE_SIGN).rule(keys).conform("run").exits(2).says(cause).says("conform.toml:1");
    }
}
