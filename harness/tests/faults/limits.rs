//! Time, output and memory: their limits, where those come from, and what is measured.

use std::fs::File;
use std::io::{self, Read, Write};

use crate::rig::{FRESH, MODES, Rig, SERVED, brief, echo, repeated, tagged, with};
use crate::support::case;

#[test]
fn looping_sleeping_and_ignoring_sigterm_are_timeouts() {
    for word in ["spin", "sleep", "stubborn"] {
        for mode in MODES {
            Rig::new("").among_others(brief(echo(word)), mode, "timeout").explains("time limit of 500ms");
        }
    }
}

#[test]
fn a_program_that_always_hangs_is_given_up() {
    for mode in MODES {
        let rig = Rig::new("");
        for task in 0..21 {
            rig.vectors(&format!("t{task}"), repeated("sleep", 20).map(brief));
        }
        let run = rig.run(&format!("--jobs 2 {mode}"));
        run.ran.exits(1).says("not-run");
        assert!((2..=6).contains(&run.count("timeout")), "{}", run.ran.both());
        assert_eq!(run.count("timeout") + run.count("not-run"), 21 * 20);
        assert!(rig.read("log").lines().count() <= 14, "{}", rig.read("log"));
    }
}

#[test]
fn a_task_that_always_hangs_costs_no_other_task_its_results() {
    for mode in MODES {
        let rig = Rig::new("");
        rig.vectors("a", repeated("sleep", 40).map(brief)).vectors("b", repeated("fine", 20));
        let run = rig.run(&format!("--jobs 8 {mode}"));
        assert_eq!(run.count("pass"), 20, "{}", run.ran.both());
        assert!(run.count("not-run") >= 20, "{}", run.ran.both());
    }
}

#[test]
fn a_timeout_is_tried_once_more_alone() {
    for mode in MODES {
        let rig = Rig::new("[limits.task.a]\ntime = \"2s\"");
        rig.vectors("a", [echo("crowded"), echo("next")]).vectors("b", [echo("neighbour")]);
        let run = rig.run(&format!("--jobs 3 {mode}"));
        run.gives(&["pass"; 3]).exits(0).says("warning");
        assert!(run.result(0)["note"].as_str().unwrap().contains("tried again alone"));
    }
}

#[test]
fn printing_without_end_hits_the_output_limit_in_bounded_memory() {
    for word in ["flood", "flood-stderr"] {
        for mode in MODES {
            let rig = Rig::new("");
            rig.vectors("t", [echo("a")].into_iter().chain(repeated(word, 4)).chain([echo("probe")]));
            let run = rig.run(&format!("--jobs 1 {mode}"));
            assert_eq!((run.count("output-limit"), run.count("pass")), (4, 2), "{}", run.ran.both());
            run.explains("more than 64.0 MiB");
            assert!(rig.harness_mib("VmHWM") < 200);
            assert!(rig.read("record.json").len() < 20_000);
        }
    }
}

#[test]
fn the_output_limit_is_exact() {
    for mode in MODES {
        let rig = Rig::new("[limits.task.t]\noutput = \"10B\"");
        rig.among_others(echo("ten-bytes"), mode, "pass");
        rig.among_others(echo("just-above"), mode, "output-limit");
    }
}

#[test]
fn allocating_without_end_hits_the_memory_limit() {
    for word in ["hog", "hog-in-child"] {
        for mode in MODES {
            let rig = Rig::new("[limits.task.t]\nmemory = \"64MiB\"");
            rig.among_others(echo(word), mode, "memory-limit").explains("more than 64.0 MiB of memory");
        }
    }
}

#[test]
fn address_space_that_is_never_touched_is_free() {
    for mode in MODES {
        Rig::new("[limits.task.t]\nmemory = \"64MiB\"").among_others(echo("reserve"), mode, "pass");
    }
}

#[test]
fn a_case_is_not_charged_for_memory_that_its_worker_already_held() {
    for cases in [1, 2] {
        let rig = Rig::new("[limits.task.b]\nmemory = \"64MiB\"");
        rig.vectors("a", [echo("keep")]).vectors("b", repeated("nap", cases));
        rig.run("--jobs 1").ran.exits(0).says("no single case does");
    }
}

#[test]
fn a_tiny_program_reads_small_beside_a_large_harness() {
    let rig = Rig::new("");
    rig.vectors("t", [tagged(echo("probe"), "example")]);
    let mut ballast = File::create(rig.path("vectors/ballast.json")).unwrap();
    ballast.write_all(br#"{"format": 1, "task": "ballast", "cases": ["#).unwrap();
    for number in 0..40 {
        let comma = if number == 0 { "" } else { "," };
        write!(ballast, r#"{comma}{{"id": "c{number}", "stdout": "", "stdin": ""#).unwrap();
        io::copy(&mut io::repeat(b'x').take(10 << 20), &mut ballast).unwrap();
        ballast.write_all(br#""}"#).unwrap();
    }
    ballast.write_all(b"]}").unwrap();
    let run = rig.run("--case probe");
    run.gives(&["pass"]);
    assert!(rig.harness_mib("VmRSS") >= 400);
    assert!(run.result(0)["peak_memory_kib"].as_u64().unwrap() < 50 << 10, "{}", run.result(0));
}

#[test]
fn results_carry_time_and_peak_memory_where_it_is_one_cases_own() {
    let rig = Rig::new("");
    let [fresh, served] = [FRESH, SERVED].map(|mode| rig.among_others(echo("keep"), mode, "pass"));
    let figure = |index, key| fresh.result(index)[key].as_u64().unwrap();
    assert!(figure(2, "time_us") >= 600_000);
    assert!((100 << 10..150 << 10).contains(&figure(2, "peak_memory_kib")));
    assert!(figure(3, "peak_memory_kib") < 50 << 10);
    assert!((0..5).map(|index| served.result(index)["time_us"].as_u64().unwrap()).sum::<u64>() >= 599_000);
    assert!(served.result(2)["peak_memory_kib"].is_null());
}

#[test]
fn a_task_or_a_tag_changes_a_limit_and_the_largest_holds() {
    let rig = Rig::new(
        "[limits.task.wide]\noutput = \"200B\"\n[limits.tag.wide]\noutput = \"200B\"\n\
         [limits.tag.narrow]\noutput = \"5B\"\n[limits.task.patient]\ntime = \"60s\"",
    );
    rig.edit("conform.toml", "[limits]\n", "[limits]\noutput = \"50B\"\n");
    let long = case("long", &"x".repeat(100), &"x".repeat(100));
    rig.vectors("patient", [brief(echo("nap"))])
        .vectors("plain", [long.clone(), tagged(with(long.clone(), "id", "tagged"), "wide")])
        .vectors("strict", [echo("unmarked"), tagged(echo("marked"), "narrow")])
        .vectors("wide", [tagged(long, "narrow")]);
    for mode in MODES {
        rig.run(mode).gives(&["pass", "output-limit", "pass", "pass", "output-limit", "pass"]);
    }
}
