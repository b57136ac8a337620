//! `--help` and shell completion.

use crate::support::Sandbox;

/// The lines of one section of a help text, without their margin.
fn section<'a>(help: &'a str, title: &str) -> impl Iterator<Item = &'a str> {
    let lines = help.lines().skip_while(move |line| !line.starts_with(title)).skip(1);
    lines.map_while(|line| line.strip_prefix("  ")).filter(|line| !line.starts_with(' '))
}

/// Every command, with those below it, and its help.
fn helps(sandbox: &Sandbox, command: &str) -> Vec<(String, String)> {
    let help = sandbox.sh(&format!("{command} --help")).exits(0).stdout.clone();
    let names = section(&help, "Commands:").filter_map(|line| line.split(' ').next()).filter(|name| *name != "help");
    let mut all: Vec<_> = names.flat_map(|name| helps(sandbox, &format!("{command} {name}"))).collect();
    all.push((command.to_owned(), help));
    all
}

#[test]
fn every_command_has_examples_that_it_accepts() {
    let helps = helps(&Sandbox::new(), "conform");
    assert!(helps.iter().any(|(command, _)| command == "conform vectors import"));
    for (command, help) in helps {
        assert!(section(&help, "Example").any(|example| example.contains(&command)), "{help}");
        for example in section(&help, "Example") {
            let typed = example.split("  ").next().unwrap();
            let ran = Sandbox::new().write("input.txt", "").sh(&typed.replace("source <(", "("));
            // With no suite here, most get as far as looking for one.
            let wants_a_file = ["no conform.toml", "cannot read"].iter().any(|text| ran.stderr.contains(text));
            assert!(ran.code == 0 || wants_a_file, "{example}\n{}", ran.both());
        }
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        sandbox.conform(&format!("completions {shell}")).exits(0).says("doctor").says("ignore-trailing-space");
    }
    let script = r#"eval "$(conform completions bash)"; COMP_WORDS=(conform run --sh); COMP_CWORD=2
        _conform conform --sh run; echo "${COMPREPLY[@]}""#;
    sandbox.write("complete.bash", script).sh("bash complete.bash").exits(0).says("--shard --shrink-time");
}
