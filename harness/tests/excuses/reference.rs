//! A port is not blamed for what the reference does.

use crate::number::{Number, RIGHT};

#[test]
fn a_reference_that_prints_a_random_id_is_named() {
    for random in ["__import__('os').urandom(8).hex()", "__import__('os').getpid()"] {
        let suite = Number::with(RIGHT);
        suite.program("right", &format!("return {random}"));
        for command in ["run", "fuzz --cases 100", "compare right.py port.py --inputs in --cases 100"] {
            suite.conform(command).exits(1).says("gives two answers to one input").omits("FAIL port");
        }
    }
}
