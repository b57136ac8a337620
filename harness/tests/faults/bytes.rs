//! Output is compared as bytes, and stays text in every report.

use serde_json::json;

use crate::rig::{MODES, Rig, answering, echo};
use crate::support::{Ran, case, hints};

#[test]
fn byte_ff_is_not_the_replacement_character() {
    for mode in MODES {
        let rig = Rig::new("");
        rig.among_others(answering("ff", 0, b"\xff", b"", json!({"base64": "/w=="})), mode, "pass");
        let run = rig.among_others(answering("ff", 0, b"\xff", b"", "\u{fffd}"), mode, "mismatch");
        run.ran.says(r"actual   | \xff").says(r"expected | \u{fffd}");
    }
}

#[test]
fn line_ends_are_made_visible() {
    for mode in MODES {
        for (printed, shown, hint) in [("42\r\n", "42\\r\\n\n", "line-ending"), ("42", "42\n", "final-newline")] {
            let run = Rig::new("").among_others(answering("c", 0, printed.as_bytes(), b"", "42\n"), mode, "mismatch");
            run.ran.says("differs at byte 2").says("expected | 42\\n\n").says(&format!("actual   | {shown}"));
            assert_eq!(hints(run.divergence()), [hint]);
        }
    }
}

#[test]
fn control_bytes_and_markup_stay_text_in_every_report() {
    let odd = "\0\x1b[2J\u{ffff}]]><script>odd()</script>\n::error::odd\n```\n##[error]odd\n".as_bytes();
    for mode in MODES {
        let rig = Rig::new("[impl.unbuilt]\nrun = [\"true\"]\nbuild = [\"sh\", \"-c\", \"cat odd; false\"]");
        let cases = [answering("<script>odd", 0, odd, b"", "x"), answering("dies", 1, b"", odd, "x"), echo("fine")];
        rig.write("odd", odd).vectors("t", cases);
        let flags = format!("run {mode} --junit r.xml --markdown r.md --html r.html");
        let plain = rig.conform(&flags);
        plain.exits(2).says("1 pass, 1 mismatch, 1 crash");
        let mut on_github = rig.command("conform");
        on_github.args(flags.split_whitespace()).env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", "step.md");
        let log = Ran::of(&mut on_github).both();

        let [xml, markdown, html, step] = ["r.xml", "r.md", "r.html", "step.md"].map(|name| rig.read(name));
        for report in [&plain.both(), &log, &xml, &markdown, &html, &step] {
            assert!(!report.contains(['\0', '\x1b', '\u{ffff}']), "{report}");
            assert!(report.contains(r"\x00") && report.contains(r"\x1b") && report.contains(r"\u{ffff}"), "{report}");
        }

        let commands = |log: &str| {
            assert!(!log.contains("##["), "{log}");
            let lines = log.lines().filter(|line| line.trim_start().starts_with("::"));
            lines.inspect(|line| assert!(line.starts_with("::error title="), "{line}")).count()
        };
        assert_eq!((commands(&plain.both()), commands(&log)), (0, 3));

        let document = roxmltree::Document::parse(&xml).unwrap();
        let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
        assert!(failure.text().unwrap().contains(r"\x00\x1b[2J\u{ffff}]]><script>odd()</script>"));
        assert!(!document.descendants().any(|node| node.has_tag_name("script")));

        assert!(!html.contains("<script>odd"), "{html}");
        let prose = outside_code_blocks(&markdown);
        assert!(prose.contains("crash in 1 case") && !prose.contains("odd"), "{markdown}");
    }
}

fn outside_code_blocks(markdown: &str) -> String {
    let (mut prose, mut fence) = (String::new(), None);
    for line in markdown.lines() {
        let ticks = line.trim_start().chars().take_while(|&c| c == '`').count();
        match fence {
            Some(opened) if ticks >= opened => fence = None,
            Some(_) => {}
            None if ticks >= 3 => fence = Some(ticks),
            None => prose += line,
        }
    }
    prose
}

#[test]
fn one_difference_in_a_long_output_gives_its_place_and_a_small_report() {
    let outputs = [
        ("ok\n".repeat(1_000_000), 3 * 765_431 + 1, "line 765432, column 2", "| o!\\n"),
        ("x".repeat(10_000_000), 7_654_320, "line 1, column 7654321", "xxx!xxx"),
    ];
    for (expected, offset, place, context) in outputs {
        let rig = Rig::new("");
        let mut actual = expected.clone().into_bytes();
        actual[offset] = b'!';
        rig.write("actual", actual);
        for mode in MODES {
            let flags = format!("{mode} --junit r.xml --html r.html");
            let run = rig.among_others(case("long", "recite\nactual", &expected), &flags, "mismatch");
            run.ran.says(place).says(context);
            assert!(run.ran.both().len() < 3000);
            assert!(["record.json", "r.xml", "r.html"].iter().all(|name| rig.read(name).len() < 60_000));
        }
    }
}
