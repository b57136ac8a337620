//! What the machine gives a program, and what happens when it has nothing left to give.

use std::os::unix::process::CommandExt;

use rustix::process::{Resource, Rlimit, getuid, setrlimit};

use crate::rig::{MODES, Rig, echo};
use crate::support::{CONFORM, Ran, Sandbox, case};

#[test]
fn a_fresh_process_can_measure_and_map_its_input() {
    Rig::new("").among_others(echo("map-stdin"), "--fresh", "pass");
}

#[test]
fn a_fresh_process_cannot_write_to_its_input() {
    let rig = Rig::new("");
    rig.among_others(echo("map-stdin-to-write"), "--fresh", "crash").ran.says("PermissionError");
}

#[test]
fn a_full_disk_is_an_error_that_names_the_file() {
    let rig = Rig::new("");
    rig.vectors("t", [echo("a")]);
    rig.conform("run --json /dev/full").exits(2).says("cannot write /dev/full");
    for command in ["run", "list", "schema record"] {
        rig.sh(&format!("conform {command} > /dev/full")).exits(2).says("cannot write to stdout");
    }
}

#[test]
fn a_limit_on_processes_is_named_and_no_program_is_blamed() {
    let sandbox = Sandbox::new();
    let serve =
        r#"echo conform 1; while read -r task length; do read -r line; printf '0 2 0\n%s\n' "$(echo 1 | cat)"; done"#;
    sandbox.write("p.sh", format!("[ \"$1\" = --serve ] || exec cat\n{serve}"));
    sandbox.write("conform.toml", "format = 1\nlimits.time = '5s'\n[impl.p]\nrun = ['sh', 'p.sh']\nserve = true");
    sandbox.vectors("t", (0..20).map(|number| case(&format!("c{number}"), "1\n", "1\n")));
    Ran::of(sandbox.command("sh").args(["-c", r#"cp "$0" . && chmod -R a+rwX .."#, CONFORM])).exits(0);
    for (limit, mode) in (1..=4).flat_map(|limit| MODES.map(|mode| (limit, mode))) {
        let mut command = sandbox.command("./conform");
        command.args(["run", "--jobs", "2"]).args(mode.split_whitespace());
        // The limit does not hold for root.
        if getuid().is_root() {
            command.uid(54321);
        }
        let limit = Rlimit { current: Some(limit), maximum: Some(limit) };
        // SAFETY: the call is one system call, which allocates nothing and takes no lock.
        unsafe { command.pre_exec(move || Ok(setrlimit(Resource::Nproc, limit)?)) };
        Ran::of(&mut command).exits(2).says("ulimit -u is").omits("panic").omits("unstable").omits("crash");
    }
}
