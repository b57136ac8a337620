//! Whatever excuses one bug, a second one beside it makes the run red exactly when an input shows it.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::number::Number;

/// A bug strikes the numbers that leave `remainder` when divided by `modulus`.
#[derive(Clone, Copy, Debug)]
struct Bug {
    modulus: i64,
    remainder: i64,
    effect: &'static str,
}

const ADDS: &str = "out += 1";
const EFFECTS: [&str; 3] = [ADDS, "raise RejectionError('no')", "raise KeyError()"];

impl Bug {
    fn strikes(self, n: i64) -> bool {
        n.rem_euclid(self.modulus) == self.remainder
    }

    fn code(self) -> String {
        format!("if n % {} == {}: {}\n", self.modulus, self.remainder, self.effect)
    }
}

fn bugs() -> impl Strategy<Value = Bug> {
    (2..9_i64, 0..9_i64, prop::sample::select(&EFFECTS[..])).prop_map(|(modulus, remainder, effect)| Bug {
        modulus,
        remainder: remainder % modulus,
        effect,
    })
}

/// The first bug makes each negative number's answer too large by 100. The port notes the inputs that it gets.
fn port(second: Option<Bug>) -> String {
    let note = "with open('inputs', 'a') as log: print(n, file=log)";
    format!("{note}\nout = 2 * n + 100 * (n < 0)\n{}return out", second.map(Bug::code).unwrap_or_default())
}

#[test]
fn a_second_bug_is_red_whenever_an_input_shows_it() {
    let (mut runner, mut seen) = (TestRunner::deterministic(), std::collections::BTreeSet::new());
    for round in 0..24 {
        let draw = (bugs(), prop::collection::vec(-40..40_i64, 1..4));
        let (second, numbers) = draw.new_tree(&mut runner).unwrap().current();
        let (excuse, suite) = (["pin", "rule", "since"][round % 3], Number::with(&port(None)));
        suite.write(".gitignore", "inputs\n").sh("rm in/*").exits(0);
        numbers.iter().chain(&[-1]).for_each(|n| _ = suite.write(&format!("in/{n}"), format!("{n}\n")));
        let mut command = if round % 2 == 0 || excuse == "pin" {
            "run".to_owned()
        } else {
            format!("fuzz --seed {round} --cases 48")
        };
        match excuse {
            "pin" => _ = suite.conform("run --update-baseline").exits(0),
            "rule" => _ = suite.rule("input = '^-'\nkind = 'wrong-output'"),
            _ => {
                command += suite
                    .commit()
                    .conform("run --since HEAD")
                    .exits(0)
                    .stdout
                    .contains("known-failure")
                    .then_some(" --since HEAD")
                    .unwrap()
            }
        }
        suite.port(&port(Some(second))).write("inputs", "");
        let ran = suite.conform(&format!("{command} --no-shrink"));
        // Only the remainder of a number matters here, and all the moduli divide 840.
        let inputs: Vec<i64> = suite
            .read("inputs")
            .lines()
            .map(|line| line.parse::<i128>().unwrap())
            .map(|n| (n % 840) as i64 - if n < 0 { 840 } else { 0 })
            .collect();
        // The rule speaks for every wrong output on a negative number, as its writer said.
        let is_shown =
            inputs.iter().any(|&n| second.strikes(n) && !(excuse == "rule" && n < 0 && second.effect == ADDS));
        assert_eq!(ran.code, i32::from(is_shown), "{excuse} with {second:?} on {inputs:?}\n{}", ran.both());
        seen.insert((excuse, is_shown));
    }
    assert_eq!(seen.len(), 6, "each excuse should have been both green and red: {seen:?}");
}
