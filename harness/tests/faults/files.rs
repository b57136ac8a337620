//! Manifests, vector files and records as they may be saved, damaged or mistyped.

use std::fs::File;

use crate::rig::{MODES, Rig, echo};
use crate::support::{Sandbox, case, verdicts};

const VERDICTS: [&str; 3] = ["pass", "mismatch", "pass"];
const CLONE: &str = "git clone -qc core.autocrlf=true . clone";

fn three_cases() -> Rig {
    let rig = Rig::new("");
    rig.vectors("t", [echo("a"), case("b", "b\n", "b\r\n"), echo("c")]);
    rig
}

#[test]
fn a_bom_crlf_or_utf16_changes_nothing() {
    let encodings: [fn(&str) -> Vec<u8>; 2] =
        [|text| text.into(), |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()];
    for (encode, mode) in encodings.into_iter().zip(MODES) {
        let rig = three_cases();
        for name in ["conform.toml", "vectors/t.json"] {
            rig.write(name, encode(&format!("\u{feff}{}", rig.read(name).replace('\n', "\r\n"))));
        }
        rig.run(mode).gives(&VERDICTS);
    }
}

#[test]
fn a_suite_cloned_with_autocrlf_gives_the_same_result() {
    let rig = three_cases();
    rig.commit().sh(CLONE).exits(0);
    assert!(rig.read("clone/vectors/t.json").contains("\r\n"));
    for mode in MODES {
        assert_eq!(verdicts(&rig.run(&format!("--config clone {mode}")).record), VERDICTS);
    }
}

#[test]
fn autocrlf_leaves_this_checkouts_scripts_and_vectors_as_they_are() {
    let sandbox = Sandbox::new();
    let names = [".gitattributes", "Makefile", "go/build.sh", "java/jvm.args", "vectors/classify.json"];
    for name in names {
        sandbox.copy(name, name);
    }
    sandbox.commit().sh(CLONE).exits(0);
    for name in &names[1..] {
        assert!(sandbox.read(name) == sandbox.read(&format!("clone/{name}")), "{name} was changed");
    }
}

#[test]
fn a_damaged_vector_file_is_refused_by_name_and_line_and_nothing_is_written() {
    for (old, new, line, words) in [
        ("c\\n\"}\n]}\n", "c", 4, "cut short"),
        ("\"id\":\"b\"", "\"id\":\"a\"", 3, "used twice"),
        ("\"id\":\"c\"", "\"id\":\"a\"", 4, "used twice"),
        ("\"format\": 1", "\"future\": 1, \"format\": 2", 1, "newer conform"),
        ("\"id\":\"b\"", "\"id\":\"../b\"", 3, "../b"),
        ("\"task\": \"t\"", "\"task\": \"../t\"", 1, "../t"),
        ("\"id\":\"b\"", "\"id\":\"b\", \"exti\": 2", 3, "exti"),
        ("\"format\": 1", "\"format\": \"1\"", 1, "the plain number 1"),
        ("[\n", "[\n// by hand\n", 2, "near \"// by hand\""),
    ] {
        let rig = three_cases();
        rig.edit("conform.toml", "format = 1\n", "format = 1\nreference = \"p\"\n").edit("vectors/t.json", old, new);
        let everything = || rig.sh("find .. | sort; cat vectors/t.json").stdout;
        let before = everything();
        for command in ["run --json out/record.json", "vectors export out", "vectors regen"] {
            rig.conform(command).exits(2).says(&format!("t.json:{line}:")).says(words);
        }
        assert_eq!(everything(), before);
    }
}

#[test]
fn a_file_past_its_size_limit_is_refused_unread() {
    for (name, mib, command, limit) in [
        ("vectors/t.json", 512, "run", "512.0 MiB"),
        ("record.json", 1024, "report record.json", "1.0 GiB"),
        ("conform.toml", 1, "run", "1.0 MiB"),
    ] {
        let rig = three_cases();
        File::create(rig.path(name)).unwrap().set_len((mib << 20) + 1).unwrap();
        rig.conform(command).exits(2).says(&format!("{name} is larger than the limit of {limit}"));
    }
}

#[test]
fn a_mistake_in_the_manifest_points_at_its_line() {
    for (lines, words) in [
        ("[impl.q]\nrun = [\"q\"]\nsevre = true", "unknown field `sevre`"),
        ("[impl.q]\nrun = \"python3 main.py\"", "[\"python3\", \"main.py\"]"),
        ("[impl.q]\nrun = []", "a program and its arguments"),
        ("[impl.q]\nrun = [\"q\"]\ntasks = [\"a[\"]", "a["),
        ("[impl.q]", "missing field `run`"),
        ("[impl.p]", "duplicate"),
        ("[limits.task.t]\ntime = \"soon\"", "such as \"10s\""),
        ("[limits.task.t]\ntime = 10", "such as \"10s\""),
        ("[limits.task.t]\nmemory = 512", "such as \"64MiB\""),
        ("[limits.task.t]\nmemory = \"512\"", "such as \"64MiB\""),
        ("[rejection]\nexit = 0", "nonzero"),
        ("[rejection]\nprefix = \"open", "string"),
    ] {
        let rig = Rig::new(lines);
        let line = rig.read("conform.toml").lines().count();
        let last = lines.lines().last().unwrap();
        rig.conform("run").exits(2).says(&format!("conform.toml:{line}:")).says(last).says(words);
    }
    let rig = Rig::new("");
    rig.edit("conform.toml", "format = 1\n", "format = 1\nreference = \"q\"\n");
    rig.conform("run").exits(2).says("conform.toml:2:").says("nearest is `p`");
}
