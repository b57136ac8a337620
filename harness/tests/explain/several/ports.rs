//! A port with several bugs that can be switched on, and a way to tell which of them an input shows.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Sandbox, python};

pub const ORDER_BUGS: &str = "utf16,ascii-case,sum32,division,sort,empty,double,trim,crash";
pub const COMMAND_BUGS: &str = "utf16,ascii-case,sum32,division,sort,empty,double";
pub const REPORT_BUGS: &str = "utf16,ascii-case,sum32,division,sort,empty,distinct";

/// A reference with no bugs and a port with `bugs`. The reference answers the `inputs`.
pub fn suite(task: &str, bugs: &str, inputs: impl IntoIterator<Item = String>) -> Sandbox {
    let (sandbox, python) = (Sandbox::new(), python());
    let table = |name: &str, bugs: &str| {
        format!("[impl.{name}]\nrun = [{python}, '-IS', 'program.py', '{bugs}']\nserve = true\n")
    };
    let cases = format!("[[cases]]\ntask = '{task}'\nstdin = 'in/{{id}}'\n");
    sandbox.write(
        "conform.toml",
        format!("format = 1\nreference = 'right'\n{}{}{cases}", table("right", "none"), table("port", bugs)),
    );
    for (number, input) in inputs.into_iter().enumerate() {
        sandbox.write(&format!("in/{number}"), input);
    }
    sandbox.write("program.py", include_str!("program.py"));
    sandbox
}

/// For each input, the bugs that make a port with that bug alone fail it. This asks the program
/// itself, and none of the harness's reasoning about causes.
pub fn bugs_shown(task: &str, bugs: &str, inputs: &[String]) -> Vec<BTreeSet<String>> {
    let sandbox = Sandbox::new();
    let script = "import json, sys\ntask, bugs = sys.argv[1:]\nsource = open('program.py').read().split('if sys.argv[2]')[0]\nexec(source)\n\
                  def answers(on, text):\n    global bugs\n    bugs = {on}\n    try:\n        return answer(task, text.encode())\n    except IndexError:\n        return None\n\
                  print(json.dumps([[b for b in sys.argv[2].split(',') if answers(b, text) != answers('', text)] for text in json.load(open('inputs.json'))]))";
    sandbox
        .write("program.py", include_str!("program.py"))
        .write("ask.py", script)
        .write("inputs.json", json!(inputs).to_string());
    serde_json::from_str(&sandbox.sh(&format!("{} ask.py {task} {bugs}", python())).exits(0).stdout).unwrap()
}

pub fn minimal_inputs(record: &Value) -> Vec<String> {
    let divergences = record["divergences"].as_array().unwrap();
    divergences.iter().map(|divergence| divergence["minimal"]["stdin"].as_str().unwrap().to_owned()).collect()
}
