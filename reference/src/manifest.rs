//! A `conform.toml` that makes this program a suite's reference, generator, oracles and pitfalls.

use clap::ValueEnum;
use toml::Value;

use crate::oracle::Oracle;
use crate::pitfalls;

const HEAD: &str = r#"format = 1
vectors = "vectors"
reference = "rust"

[limits.tag.slow]
time = "10m"
"#;

/// The pitfalls come last, so that a manifest kept by hand can end with a copy of them.
pub fn render(program: &str) -> String {
    let table = |name: &str, arguments: &[&str]| {
        format!("\n[{name}]\nrun = {}\n", Value::from([&[program], arguments].concat()))
    };
    let served = |name: &str, arguments: &[&str]| table(name, arguments) + "serve = true\n";

    let mut text = HEAD.to_owned() + &served("impl.rust", &[]);
    text += &table("generator", &["generate"]);
    text += &table("statements", &["statement"]);
    for oracle in Oracle::value_variants().iter().filter_map(Oracle::to_possible_value) {
        let name = oracle.get_name();
        text += &served(&format!("oracle.{name}"), &["oracle", name]);
    }
    for pitfall in pitfalls::all() {
        text += &served(&format!("pitfall.{}", pitfall.name), &["pitfall", pitfall.name]);
        text += &format!("tasks = {}\nwhy = {}\n", Value::from(pitfall.tasks()), Value::from(pitfall.why));
    }
    text
}
