//! What a report says of outputs that differ in a telling way.

use crate::suite;
use crate::support::{case, hints};

#[test]
fn a_hint_is_true_of_the_outputs_and_borne_out_by_the_input() {
    for (input, expected, actual, ids) in [
        ("inning", "inning", "in", &[][..]),
        ("1E2", "1E2", "1e2", &["letter-case"]),
        ("0.125", "13%", "12%", &["rounded-tie"]),
        ("{{ -1 % 2 }}", "1", "-1", &["remainder-sign"]),
        ("c 2\nb 1\na 1\n", "b 1\na 1\nc 2\n", "a 1\nb 1\nc 2\n", &["unstable-sort"]),
        (r#"{"😀":2,"～":1}"#, r#"{"～":1,"😀":2}"#, r#"{"😀":2,"～":1}"#, &["key-order"]),
    ] {
        let sandbox = suite("");
        sandbox.vectors("t", [case("a", input, expected)]).write("actual", actual).write("cat.sh", "cat actual");
        let (ran, record) = sandbox.record("run --no-shrink");
        ran.exits(1).omits("[compare]").omits("flush");
        assert_eq!(hints(&record["divergences"][0]), ids, "{input}");
    }
}
