//! Which failures the lines of code join, and which they leave apart.

use serde_json::{Value, json};

use crate::run;
use crate::support::Sandbox;

/// The divergences of a port that is the reference with `old` replaced by `new`.
fn divergences(reference: &str, (old, new): (&str, &str), inputs: &[&str], flags: &str) -> Vec<Value> {
    let sandbox = Sandbox::new();
    let programs = "[impl.right]\nsolve = 'right.py'\n[impl.port]\nsolve = 'port.py'";
    let cases = "[[cases]]\ntask = 'read'\nstdin = 'in/{id}'";
    sandbox.write("conform.toml", format!("format = 1\nreference = 'right'\n{programs}\n{cases}"));
    sandbox.write("right.py", reference).write("port.py", reference).edit("port.py", old, new);
    inputs.iter().enumerate().for_each(|(number, input)| _ = sandbox.write(&format!("in/{number}"), input));
    let (ran, record) = run(&sandbox, &format!("run --shrink-time 1m {flags}"));
    ran.exits(1);
    let shown = |one: &Value| json!([one["minimal"]["stdin"], one["variants"]]);
    record["divergences"].as_array().unwrap().iter().map(shown).collect()
}

const UNITS: &str = "\
def solve(task, data):
    if data in (b'kibi', b'megs'):
        return str(1024 ** (1 + (data == b'megs')))
    if data == b'dozen':
        return str(6 * 2)
    return '5'
";

#[test]
fn inputs_that_lead_into_one_branch_are_one_divergence_unless_lines_are_turned_off() {
    let shown = |flags| divergences(UNITS, ("1024", "1000"), &["kibi", "megs", "dozen"], flags);
    assert_eq!(shown(""), [json!(["kibi", ["megs"]])]);
    assert_eq!(shown("--no-suspects").len(), 2);
}

#[test]
fn bugs_in_two_branches_stay_apart() {
    let both = (
        "str(1024 ** (1 + (data == b'megs')))\n    if data == b'dozen':\n        return str(6 * 2)",
        "'1000'\n    if data == b'dozen':\n        return '13'",
    );
    assert_eq!(divergences(UNITS, both, &["kibi", "dozen"], "").len(), 2);
}

#[test]
fn bugs_in_one_branch_that_spoil_other_characters_stay_apart() {
    let escapes = "\
def solve(task, data):
    if data in (b':', b'#'):
        return {b':': '%3X', b'#': '%2Y'}[data]
    return data
";
    assert_eq!(divergences(escapes, ("'%3X', b'#': '%2Y'", "':', b'#': '%ZZ2Y'"), &[":", "#"], "").len(), 2);
}
