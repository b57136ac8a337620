//! No case is passed over in silence: it is run, or the run ends with an error that names it.

use crate::suite;
use crate::support::{Sandbox, case, column};

const PAIRS: &str = "[[cases]]\ntask = 't'\nstdin = 't/{id}.in'\nstdout = 't/{id}.out'";
const JSON: &str = "[[cases]]\nstdin = '$.in'\nstdout = '$.out'";
const ONE: &str = r#"{"in": 1, "out": 1}"#;

fn with_pairs(keys: &str, names: &[&str]) -> Sandbox {
    let sandbox = suite(&format!("{PAIRS}\n{keys}"));
    for name in names {
        sandbox.write(&format!("t/{name}.in"), "1").write(&format!("t/{name}.out"), "1");
    }
    sandbox
}

#[test]
fn a_json_file_that_would_lose_cases_is_named() {
    for (damage, words) in [
        (r#"echo '{"test": []}' > s/x/b.json"#, "b.json:1: nothing matches `$.tests.*`"),
        (r#"printf '{"tests": {"a": 1,\n"a": 2}}' > s/x/b.json"#, r#"b.json:2: the key "a" is repeated"#),
        (r#"echo '{"tests": [], "tests": []}' > s/x/b.json"#, r#"the key "tests" is repeated"#),
        (r#"echo '{"tests": [{"in": 1, "out": 2, "out": 1}]}' > s/x/b.json"#, r#"the key "out" is repeated"#),
        ("ln -s gone s/x/b.json", "b.json is a broken link"),
        ("ln -s gone s/y", "y is a broken link"),
        ("cp s/x/a.json s/x/B.JSON", "B.JSON would not be read"),
    ] {
        let sandbox = suite(&format!("{JSON}\ntask = 't'\nfile = 's/*/*.json'\neach = '$.tests.*'"));
        sandbox.write("s/x/a.json", format!(r#"{{"//": 1, "//": 2, "tests": {{"a": {ONE}}}}}"#));
        sandbox.sh("ln -s gone s/x/notes.md; conform run").exits(0);
        sandbox.sh(&format!("{damage}; conform run")).exits(2).says(words);
    }
    let sandbox = suite(&format!("{JSON}\ntask = 't'\nfile = 'c.json'\neach = '$[?@.on == true]'"));
    sandbox.write("c.json", r#"[{"on": true, "on": false}]"#).conform("run").exits(2).says("filter reads is repeated");
}

#[test]
fn a_json_files_path_names_its_task_at_any_depth() {
    let sandbox = suite(&format!("{JSON}\nfile = 's/**/{{task}}.json'"));
    sandbox.write("s/a.json", ONE).write("s/deep/er/b.json", ONE);
    let record = sandbox.record("run").1;
    assert_eq!([column(&record, "task"), column(&record, "case")], [["a", "b"], ["a/1", "deep/er/b/1"]]);
}

#[test]
fn a_name_in_json_lines_may_be_quoted_either_way() {
    for each in [r#"$['my tests'][*]"#, r#"$["my tests"][*]"#, r#"$[ "my tests" ][*]"#] {
        let sandbox = suite(&format!("{JSON}\ntask = 't'\nfile = 'c.jsonl'\neach = {each:?}"));
        sandbox
            .write("c.jsonl", format!("{{\"my tests\": [{ONE}]}}\n").repeat(2))
            .conform("run")
            .exits(0)
            .says("2 pass");
    }
}

#[test]
fn a_file_that_nearly_fits_is_an_error_unless_another_table_takes_it() {
    for (damage, words) in [
        ("touch t/B.IN t/B.OUT", "B.IN would not be run"),
        ("touch t/b.in.txt t/b.out.txt", "b.in.txt would not be run"),
        ("ln -s gone t/more", "more is a broken link"),
    ] {
        with_pairs("", &["a"]).sh(&format!("{damage}; conform run")).exits(2).says(words);
    }
    let sandbox = with_pairs("[[cases]]\ntask = 't'\nstdin = 't/{id}.IN'", &["a"]);
    sandbox.write("t/B.IN", "2").write("t/README.txt", "").conform("run").exits(0).says("2 pass");
}

#[test]
fn a_vector_file_that_would_not_be_read_is_an_error() {
    let sandbox = suite("");
    sandbox.vectors("t", [case("a", "1", "1")]).write("vectors/data/other.json", "{\"cases\": []}");
    sandbox.sh("cp vectors/t.json vectors/t.json.orig; conform run").exits(0);
    for name in ["data/u.json", "u.JSON", "u.json.txt", "u.jsn", "u"] {
        let script = format!("cp vectors/t.json vectors/{name}; conform run; code=$?; rm vectors/{name}; exit $code");
        sandbox.sh(&script).exits(2).says(&format!("vectors/{name} would not be run"));
    }
    sandbox.sh("ln -s gone vectors/u.json; conform run").exits(2).says("cannot read").says("u.json");
}

#[test]
fn every_line_of_a_list_is_read_or_refused() {
    let sandbox = with_pairs("only = 'list'", &["a", "café", "linked", "unlisted"]);
    let list = "t/a.in\n\"t/caf\\303\\251.in\"\nalias/linked.in\ncat.sh\n";
    sandbox.write("list", list).sh("ln -s t alias").exits(0);
    assert_eq!(column(&sandbox.record("run").1, "case"), ["a", "café", "linked"]);
    for (line, words) in [("t/a.inn", "list:5: t/a.inn is missing"), ("u/a.in", "is missing"), ("t", "is a folder")] {
        sandbox.write("list", format!("{list}{line}")).conform("run").exits(2).says(words);
    }
}

#[test]
fn a_blank_name_for_a_list_is_a_mistake_in_the_manifest() {
    with_pairs("only = ''", &["a"]).conform("run").exits(2).says("conform.toml:").says("cannot be empty");
}

#[test]
fn one_output_may_serve_every_task() {
    let sandbox = suite("[[cases]]\nstdin = 'in/{task}_{id}'\nstdout = 'out/{id}'");
    sandbox.write("in/a_1", "x").write("in/b_1", "x").write("out/1", "x").conform("run").exits(0).says("2 pass");
    sandbox.write("out/2", "y").conform("run").exits(2).says("2 has no input");
}

#[test]
fn compare_init_keeps_inputs_and_programs_whose_names_would_clash() {
    let sandbox = Sandbox::new();
    sandbox.write("s/a/b", "1").write("s/a-b", "2").write("p-q.py", "print(1)").write("p_q.py", "print(1)");
    sandbox.conform("compare p-q.py p_q.py --inputs s --cases 2 --init new").exits(0);
    assert_eq!(sandbox.sh("cat new/inputs/*").stdout, "12");
    sandbox.conform("run --config new").exits(0).says("4 pass");
}
