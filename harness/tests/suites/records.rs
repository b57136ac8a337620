//! No slip on the command line loses a record.

use crate::suite;
use crate::support::{Sandbox, case};

fn two_cases() -> Sandbox {
    let sandbox = suite("");
    sandbox.vectors("t", [case("a", "1", "1"), case("b", "2", "2")]);
    sandbox
}

#[test]
fn a_record_that_the_shell_puts_in_the_place_of_a_report_stays_whole() {
    for runs in [["--shard 1/2", "--shard 2/2"], ["--case a", "--case b"]] {
        let sandbox = two_cases();
        sandbox
            .sh(&format!("conform run {} --json s1.json && conform run {} --json s2.json", runs[0], runs[1]))
            .exits(0);
        let before = sandbox.sh("cat s?.json").stdout;
        for slip in ["report --json s?.json", "report --html s?.json", "run --junit s1.json"] {
            sandbox.sh(&format!("conform {slip}")).exits(2).says("s1.json is the record of");
            assert_eq!(sandbox.sh("cat s?.json").stdout, before, "{slip}");
        }
    }
}

#[test]
fn a_report_may_replace_its_own_earlier_result() {
    let sandbox = two_cases();
    sandbox.sh("conform run --shard 1/2 --json s1.json && conform run --shard 2/2 --json s2.json").exits(0);
    for command in ["report s1.json s2.json --json all.json", "report all.json --json copy.json"] {
        sandbox.sh(&format!("conform {command} && conform {command}")).exits(0).omits("earlier");
    }
}

#[test]
fn a_run_that_cannot_be_made_sets_the_earlier_record_aside() {
    let sandbox = two_cases();
    sandbox.conform("run --json r.json").exits(0);
    let before = sandbox.read("r.json");
    sandbox.conform("run --task tt --json r.json").exits(2).says(".conform-earlier-r.json");
    assert!(!sandbox.path("r.json").exists());
    assert_eq!(sandbox.read(".conform-earlier-r.json"), before);
}
