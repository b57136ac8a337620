//! The HTML report of records from anywhere. What needs a browser is in `tools/browser`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

fn page(record: impl ToString) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.json"), record.to_string()).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_conform"))
        .args(["report", "run.json", "--html", "report.html"])
        .current_dir(&folder)
        .env_remove("GITHUB_ACTIONS")
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    fs::read_to_string(folder.path().join("report.html")).unwrap()
}

/// A record with one divergence, of which only `minimal` is known.
fn diverging(minimal: Value) -> Value {
    json!({
        "format": 1,
        "results": [{"impl": "go", "task": "sum", "case": "one", "verdict": "mismatch"}],
        "divergences": [{"impl": "go", "task": "sum", "cases": 1, "minimal": minimal}],
    })
}

/// A record with `text` in every field that takes any, and `bytes` likewise.
fn filled(text: &str, bytes: &Value, divergences: usize) -> Value {
    let outputs: Vec<_> = (0..4)
        .map(|camp| json!({"impl": format!("{text}{camp}"), "camp": camp, "end": text, "bytes": bytes}))
        .collect();
    let divergence = json!({
        "impl": format!("{text}1"), "task": text, "cases": 1, "case": text, "summary": text, "stderr": bytes,
        "hints": [{"id": text, "text": text}], "outputs": outputs, "reproduce": text, "rerun": format!("{text}2"),
        "id": text, "failing": [text], "trigger": text, "exception": text, "checker": text,
        "passing": text, "like_pinned": text,
        "suspects": [{"impl": text, "file": text, "line": 2, "text": text, "before": [text], "after": [text]}],
        "minimal": {"stdin": bytes, "expected": text, "actual": bytes, "shrinking": {"note": text},
                    "json_differences": [{"path": text, "expected": text, "actual": text}]},
    });
    json!({
        "format": 1,
        "problems": [{"severity": "failure", "text": text}],
        "about": {"date": text, "commit": text, "command": text, "filters": [text], "toolchains": {text: text}},
        "results": [{"impl": format!("{text}1"), "task": text, "case": text, "verdict": "crash", "time_us": 1, "note": text}],
        "divergences": vec![divergence; divergences],
        "excused": [{"impl": text, "by": "rule", "what": text, "why": text, "cases": 1}],
        "coverage": [{"impl": text, "unreached": [{"file": text, "first": 1, "last": 2, "lines": 2}]}],
    })
}

/// What lies between each `open` and the next `close`.
fn between<'a>(page: &'a str, open: &str, close: &str) -> Vec<&'a str> {
    page.split(open).skip(1).map(|rest| rest.split_once(close).unwrap().0).collect()
}

/// The size of what the record adds to the page.
fn body_bytes(page: &str) -> usize {
    between(page, "<body>", "<script>")[0].len()
}

fn assert_has(page: &str, part: &str) {
    assert!(page.contains(part), "no {part} in {}", between(page, "<body>", "<script>")[0]);
}

#[test]
fn a_record_with_only_the_documented_fields_renders() {
    let page = page(json!({
        "format": 1,
        "results": [{"impl": "go", "task": "first-move", "case": "tie-3", "verdict": "mismatch"}],
        "divergences": [{"impl": "go", "task": "first-move", "cases": 41,
                         "minimal": {"stdin": "2\n0 0\n", "expected": "left\n", "actual": "right\n"},
                         "hints": [{"id": "pitfall:tie-right", "text": "…"}]}],
    }));
    for part in [
        "go / first-move: mismatch in 41 cases",
        "pitfall:tie-right",
        "<mark>lef</mark>t",
        "<mark>righ</mark>t",
        "line 1, column 1",
        r##"href="#go/first-move/wrong-output""##,
        r#"id="go/first-move/wrong-output""#,
    ] {
        assert_has(&page, part);
    }
}

#[test]
fn ports_that_share_a_cause_are_one_entry_and_each_keeps_its_outputs_and_link() {
    let outputs = json!([
        {"impl": "go", "camp": 1, "end": "", "bytes": "4"}, {"impl": "js", "camp": 2, "end": "", "bytes": "5"},
    ]);
    let port = |name: &str, actual: &str| {
        json!({"id": name, "impl": name, "task": "sum", "cause": "go", "outputs": outputs,
               "minimal": {"expected": "3", "actual": actual}})
    };
    let page = page(json!({"format": 1, "plan": {"impls": ["go", "js"], "tasks": [{"name": "sum", "cases": 1}]},
                           "results": [], "divergences": [port("go", "4"), port("js", "5")]}));
    assert_eq!(page.matches(r#"<details class="card""#).count(), 1);
    assert_has(&page, r#"data-filter="go!=js">1</a>"#);
    assert_eq!(between(&page, r##"class="permalink" href="#"##, "\""), ["go", "js"]);
    let outputs = between(&page, r#"<pre class="text"><mark>"#, "</mark>");
    assert_eq!(outputs, ["3", "4", "5", "3", "5", "4"]);
}

#[test]
fn a_record_without_results_says_so() {
    assert_has(&page(json!({"format": 1, "results": []})), "Incomplete: no results");
}

#[test]
fn nothing_in_a_record_becomes_markup() {
    let hostile = "\0\x1b\u{ffff}\u{202e}]]></pre></title><script>alert(1)</script><!--\" onfocus='x' &lt;";
    let mut record = filled(hostile, &json!(hostile), 2);
    for divergence in record["divergences"].as_array_mut().unwrap() {
        divergence["cause"] = json!(hostile);
        divergence["command"] = json!(hostile);
    }
    let page = page(record);
    assert_eq!(page.matches("<script").count(), 1);
    for raw in ["\0", "\x1b", "\u{ffff}", "\u{202e}", "]]>", "</pre></title>", "<!--", "\" onfocus", "'x'", "&lt;"] {
        assert!(!page.contains(raw), "{raw:?} is in the page");
    }
    assert_has(&page, r"\x00\x1b\u{ffff}\u{202e}]]&#62;&#60;/pre&#62;");
}

#[test]
fn a_byte_that_is_not_utf8_differs_from_its_escape() {
    let page = page(diverging(json!({"expected": r"\xff", "actual": {"base64": "/w=="}})));
    assert_eq!(between(&page, "<mark>", "</mark>"), [r"\\", "xff", "5c 78 66 66", r"\xff", "ff"]);
}

#[test]
fn a_missing_byte_leaves_a_visible_gap() {
    let page = page(diverging(json!({"expected": "5\n", "actual": "5"})));
    assert_eq!(between(&page, r#"<pre class="text">"#, "</pre>"), ["5<mark>\\n\n</mark>", "5<mark></mark>"]);
}

#[test]
fn the_hex_view_counts_from_the_start_of_the_whole_output() {
    let excerpt = json!({"start": 0x1005, "expected_bytes": 9000, "actual_bytes": 9000});
    let page = page(diverging(json!({"expected": "abcde", "actual": "abcdX", "excerpt": excerpt})));
    assert_has(&page, &format!("<i>001000</i>{} 61 62 63<i>", "   ".repeat(5)));
    assert_has(&page, "001008</i> 64 <mark>58</mark>");
    assert_has(&page, "9000 bytes in all");
}

#[test]
fn an_output_known_only_by_its_hash_marks_nothing() {
    let page = page(diverging(json!({"actual": "7\n", "expected_sha256": "abc123"})));
    assert_has(&page, "SHA-256 abc123");
    assert!(!page.contains("<mark>"));
}

#[test]
fn offsets_that_contradict_the_bytes_change_no_highlight() {
    for offset in [0, 1, 7, usize::MAX - 1, usize::MAX] {
        let page = page(diverging(json!({
            "stdin": "1", "stdin_bytes": offset, "expected": "aéb and more", "actual": "aèb and more",
            "excerpt": {"start": offset, "expected_bytes": 0, "actual_bytes": usize::MAX},
            "difference": {"offset": offset, "line": 0, "column": offset},
        })));
        assert_has(&page, "a<mark>è</mark>b");
    }
}

#[test]
fn the_page_refers_to_nothing_outside_itself() {
    let page = page(filled("name", &json!("bytes"), 2));
    assert_has(&page, r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none';"#);
    for outside in ["://", "src=", "url(", "@import", "<link", "unsafe-"] {
        assert!(!page.contains(outside), "{outside} is in the page");
    }
    for target in between(&page, "href=\"", "\"") {
        assert_has(&page, &format!("id=\"{}\"", target.strip_prefix('#').unwrap()));
    }
}

#[test]
fn one_wrong_byte_in_megabytes_is_shown_in_a_small_page() {
    for filler in ["ab", "a\n"] {
        let half = filler.repeat(1 << 20);
        let page = page(diverging(
            json!({"stdin": half, "expected": format!("{half}1{half}"), "actual": format!("{half}2{half}")}),
        ));
        assert_has(&page, "<mark>2</mark>");
        assert_has(&page, "200000</i> <mark>32</mark>");
        assert!(body_bytes(&page) < 24 << 10, "{} bytes", body_bytes(&page));
    }
}

#[test]
fn eighty_divergences_with_long_outputs_make_a_small_page() {
    let page = page(filled("name", &json!("1234567 ".repeat(1000)), 80));
    assert_eq!(page.matches(r#"<details class="card""#).count(), 80);
    assert!(page.len() < 700 << 10, "{} bytes", page.len());
}

#[test]
fn a_million_results_make_a_small_page() {
    let row = |index: usize| {
        let note = if index.is_multiple_of(100) { format!(r#","note":"note {index}""#) } else { String::new() };
        format!(r#"{{"impl":"go","task":"sum","case":"{index}","verdict":"pass","time_us":2{note}}}"#)
    };
    let page = page(format!(r#"{{"format":1,"results":[{}]}}"#, (0..1_000_000).map(row).collect::<Vec<_>>().join(",")));
    assert_has(&page, "<span>1000000 pass</span> <small>2.00 s</small>");
    assert_has(&page, "And 9950 more");
    assert!(body_bytes(&page) < 24 << 10, "{} bytes", body_bytes(&page));
}

#[test]
fn no_id_of_a_divergence_collides_with_another_id_in_the_page() {
    let mut record = filled("name", &json!("bytes"), 1);
    let first = page(&record);
    let taken = between(&first, " id=\"", "\"");
    let named = |id: &&str| json!({"id": id, "impl": "go", "task": "sum"});
    record["divergences"] = taken.iter().chain(&taken).map(named).collect();
    let page = page(record);
    let ids = between(&page, " id=\"", "\"");
    assert!(ids.len() > 2 * taken.len());
    assert_eq!(ids.iter().collect::<std::collections::HashSet<_>>().len(), ids.len(), "{ids:?}");
}

#[test]
fn a_flood_of_failing_cases_is_cut_without_cutting_a_short_list() {
    let flood: Vec<_> = (0..200_000).map(|index| format!("case-{index:06}")).collect();
    let divergences = json!([
        {"impl": "go", "task": "sum", "cases": flood.len(), "failing": flood},
        {"impl": "go", "task": "max", "cases": 2, "failing": ["first", "second"]},
    ]);
    let page = page(json!({"format": 1, "results": [], "divergences": divergences}));
    let listed = page.matches("<li>case-").count();
    assert!(listed > 50_000, "{listed} are listed");
    assert_has(&page, &format!("And {} more, which the run record holds.", 200_000 - listed));
    assert_has(&page, "<li>first</li><li>second</li>");
    assert!(page.len() < 1100 << 10, "{} bytes", page.len());
}

#[test]
fn many_large_inputs_are_carried_only_up_to_a_limit() {
    let needing = |size: usize| {
        json!({"impl": "go", "task": "sum", "reproduce": "sum < saved.in", "command": "sum",
               "minimal": {"stdin": "7".repeat(size), "stdin_bytes": size}})
    };
    let divergences = [vec![needing(64 << 10); 300], vec![needing(999)]].concat();
    let page = page(json!({"format": 1, "results": [], "divergences": divergences}));
    assert_eq!(page.matches("<a download=").count(), 32);
    assert_has(&page, "</a> (999 bytes)");
    assert_eq!(page.matches("at most 2 MiB of inputs").count(), 269);
    assert!(page.len() < 4 << 20, "{} bytes", page.len());
}
