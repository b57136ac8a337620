//! Groups of cases, the members that they pass down, and inputs that are made from parts.

use crate::{inputs, refused};

const GROUPS: &str = r#"[
  {"rule": {"n": 1.10}, "size": 1, "tests": [{"data": "a"}, {"data": null, "size": 2}]},
  {"rule": {"n": 3}, "tests": []},
  {"rule": {"n": 4}, "tests": [{"data": 5, "rule": {"own": true}}]}
]"#;
const EACH: &str = "each = ['$[*]', '$.tests[*]']";

#[test]
fn a_case_inherits_the_members_of_its_group_and_its_own_win() {
    let parts = "stdin = { data = '$.data', rule = '$.rule', size = { path = '$.size', optional = true } }";
    let expected = [
        r#"{"data":"a","rule":{"n":1.10},"size":1}"#,
        r#"{"data":null,"rule":{"n":1.10},"size":2}"#,
        r#"{"data":5,"rule":{"own":true}}"#,
    ];
    assert_eq!(inputs("c.json", GROUPS, &format!("{EACH}\n{parts}")), expected);
}

#[test]
fn the_whole_case_holds_what_it_inherits_and_none_of_its_neighbours() {
    let whole = inputs("c.json", GROUPS, &format!("{EACH}\nstdin = '$'"));
    assert_eq!(whole[1], r#"{"data":null,"size":2,"rule":{"n":1.10}}"#);
}

#[test]
fn a_path_that_finds_nothing_is_named_with_its_line() {
    refused("c.json", GROUPS, &format!("{EACH}\nstdin = '$.rule.n'"), "c.json:4: this case has no `$.rule.n`");
    refused("c.json", GROUPS, &format!("{EACH}\nstdin.a = '$.size'"), "optional = true");
    let misspelled = GROUPS.replace("\"tests\": []", "\"test\": [{}]");
    refused("c.json", &misspelled, &format!("{EACH}\nstdin = '$.data'"), "c.json:3: nothing matches `$.tests[*]`");
}
