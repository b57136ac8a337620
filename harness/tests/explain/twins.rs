//! Normal forms, passing twins, entries that several ports share, and `conform try`.

use serde_json::{Value, json};

use crate::support::{Sandbox, python};

/// Each program is a Python expression of the bytes `data`, and the first is the reference.
fn suite(programs: &[(&str, &str)], inputs: &[&[u8]]) -> Sandbox {
    let (sandbox, python) = (Sandbox::new(), python());
    let adapter = sandbox.conform("adapter python").stdout;
    let mut manifest =
        format!("format = 1\nreference = '{}'\n[[cases]]\ntask = 't'\nstdin = 'in/{{id}}'\n", programs[0].0);
    for (name, expression) in programs {
        let mark = "# ---- The conform adapter starts here.";
        sandbox.write(
            &format!("{name}.py"),
            adapter.replacen(mark, &format!("def solve(task, data):\n    return {expression}\n\n{mark}"), 1),
        );
        manifest += &format!("[impl.{name}]\nrun = [{python}, '-IS', '{name}.py']\nserve = true\n");
    }
    inputs.iter().enumerate().for_each(|(id, input)| _ = sandbox.write(&format!("in/{id}"), input));
    sandbox.write("conform.toml", manifest);
    sandbox
}

fn divergences(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.record("run --shrink-time 1m").1["divergences"].as_array().unwrap().clone()
}

#[test]
fn the_trigger_is_what_the_twin_lacks_and_nothing_else() {
    for (right, wrong, input, (failing, passing, trigger)) in [
        ("data", "data.rstrip(b'\\t') or data", "poes\t", ("a\t", "a", "the character U+0009")),
        ("data", "data if data.strip() else b''", " ", (" ", "a", "a space")),
        (
            "str(eval(data[2:-2], {}) if __import__('re').fullmatch(rb'{{ -?[1-9] % [1-9] }}', data) else '')",
            "str(int(__import__('math').fmod(*map(int, data[2:-2].split(b'%')))) if __import__('re').fullmatch(rb'{{ -?[1-9] % [1-9] }}', data) else '')",
            "{{ -7 % 2 }}",
            ("{{ -1 % 2 }}", "{{ 1 % 2 }}", "a negative number"),
        ),
    ] {
        let found = divergences(&suite(&[("right", right), ("port", wrong)], &[input.as_bytes()]));
        let shown: Vec<_> =
            found.iter().map(|one| json!([one["minimal"]["stdin"], one["passing"], one["trigger"]])).collect();
        assert_eq!(shown, [json!([failing, passing, trigger])]);
    }
}

#[test]
fn a_hash_that_reads_bytes_as_signed_is_one_divergence() {
    let programs = [("right", "str(sum(data))"), ("port", "str(sum(byte - 256 * (byte > 127) for byte in data))")];
    let found = divergences(&suite(&programs, &[b"tea", b"milk", b"bread", b"salt", "café".as_bytes(), b"x\x80y"]));
    assert_eq!((found.len(), &found[0]["cases"]), (1, &json!(2)));
}

#[test]
fn a_bug_at_the_end_of_a_word_is_one_divergence_whatever_ends_the_word() {
    let words = "b'-'.join(__import__('re').findall(rb'[a-z0-9]+', data))[:5]";
    let programs = [("right", &*format!("{words}.rstrip(b'-')")), ("port", words)];
    let inputs: [&[u8]; 5] = [b"good day", b"2024/12", b"i am, so", "milk\u{2014}tea".as_bytes(), b"tea"];
    let found = divergences(&suite(&programs, &inputs));
    let shown: Vec<_> = found.iter().map(|one| json!([one["minimal"]["stdin"], one["cases"]])).collect();
    assert_eq!(shown, [json!(["aaaa a", 4])]);
}

#[test]
fn an_input_that_only_holds_smaller_ones_is_no_divergence_of_its_own() {
    // Where a `#` meets a `%`, the port's output is wrong in a way that neither shows alone.
    let wrong = "b'?' if b'#%' in data else data.replace(b'#', b'').replace(b'%', b'%%')";
    let found = divergences(&suite(&[("right", "data"), ("port", wrong)], &[b"x#y", b"x%y", b"x#%y", b"tea"]));
    let shown: Vec<_> = found.iter().map(|one| json!([one["minimal"]["stdin"], one["cases"]])).collect();
    assert_eq!(shown, [json!(["%", 2]), json!(["#", 2])]);
}

#[test]
fn an_input_that_holds_a_smaller_one_keeps_a_cause_of_its_own() {
    let wrong = "b'?' if b'%' in data and len(data) > 3 else data.replace(b'#', b'')";
    let found = divergences(&suite(&[("right", "data"), ("port", wrong)], &[b"x#y", b"x#%yz", b"tea"]));
    let shown: Vec<_> = found.iter().map(|one| one["minimal"]["stdin"].as_str().unwrap()).collect();
    assert!(shown.len() == 2 && shown.contains(&"#") && shown.iter().any(|one| one.contains('%')), "{shown:?}");
}

#[test]
fn a_bug_that_many_characters_show_is_one_divergence_that_lists_them() {
    let (right, wrong) = ("__import__('re').sub(rb'[<>&;]', rb'%%', data)", "data");
    let sandbox = suite(&[("right", right), ("port", wrong)], &[b"x<y", b"x>y", b"tea & milk", b"x;", b"tea"]);
    let (ran, record) = sandbox.record("run --shrink-time 1m");
    ran.says("1 divergence").says(r#"similar  | ";", "<", ">""#);
    assert_eq!(
        (&record["divergences"][0]["minimal"]["stdin"], &record["divergences"][0]["cases"]),
        (&json!("&"), &json!(4))
    );
}

#[test]
fn a_character_that_is_needed_only_as_one_of_a_pair_becomes_a_letter() {
    // The port drops the last character if it is the first one too.
    let wrong = "data[:-1] if len(data) > 1 and data[0] == data[-1] else data";
    let found =
        divergences(&suite(&[("right", "data"), ("port", wrong)], &[b"=x=", b"{12{", b"7 to 7", b"QzQ", b"tea"]));
    let shown: Vec<_> =
        found.iter().map(|one| json!([one["minimal"]["stdin"], one["variants"], one["cases"]])).collect();
    assert_eq!(shown, [json!(["aa", null, 4])]);
}

#[test]
fn the_bugs_of_a_validator_stay_apart_although_each_turns_one_word_into_the_other() {
    let wrong = "'false' if b'#' in data or len(data) > 5 else 'true'";
    let found = divergences(&suite(&[("right", "'true'"), ("port", wrong)], &[b"x#y", b"teapots", b"tea"]));
    let shown: Vec<_> = found.iter().map(|one| one["minimal"]["stdin"].as_str().unwrap()).collect();
    assert!(shown.len() == 2 && shown.contains(&"#") && shown.contains(&"aaaaaa"), "{shown:?}");
}

#[test]
fn a_rare_bug_is_found_behind_dozens_of_failures_that_look_the_same() {
    let wrong = "'false' if len(data) == 4 or b'z' in data else 'true'";
    // Each word is as rare as the last, which is the longest.
    let words = (b'c'..=b'v').flat_map(|letter| [vec![letter; 4], vec![b'w', b'w', b'w', letter]]);
    let words: Vec<Vec<u8>> = words.chain([b"horizon".to_vec()]).collect();
    let inputs: Vec<&[u8]> = words.iter().map(Vec::as_slice).collect();
    let found = divergences(&suite(&[("right", "'true'"), ("port", wrong)], &inputs));
    let shown: Vec<_> = found.iter().map(|one| one["minimal"]["stdin"].as_str().unwrap()).collect();
    assert_eq!(shown, ["aaaa", "z"]);
}

#[test]
fn two_escapes_that_are_wrong_for_two_reasons_stay_apart() {
    let wrong = r"data.replace(b'\\t', b't').replace(b'\\\\', b'\\')";
    let found = divergences(&suite(&[("right", "data"), ("port", wrong)], &[br#"["x\ty"]"#, br#"["x\\y"]"#, b"[1]"]));
    let shown: Vec<_> = found.iter().map(|one| one["minimal"]["stdin"].as_str().unwrap()).collect();
    assert!(shown.len() == 2 && shown.contains(&r#""\t""#) && shown.contains(&r#""\\""#), "{shown:?}");
}

#[test]
fn a_bug_that_shrinking_brings_in_does_not_hide_the_one_that_it_started_from() {
    // Deleting the `9` leaves a leading zero, which the port gets wrong for a reason of its own.
    let if_valid = |output| format!("str({output}) if data.isdigit() else exec('raise RejectionError')");
    let wrong = if_valid("int(data) + (data[:1] == b'0' and len(data) > 1 or data == b'905')");
    let found = divergences(&suite(&[("right", &if_valid("int(data)")), ("port", &wrong)], &[b"905", b"7"]));
    assert!(found.iter().any(|one| one["minimal"]["stdin"] == "905"), "{found:?}");
}

#[test]
fn bugs_in_a_binary_format_come_apart() {
    // A record is a tag, a length and that many bytes. The port reverses those of one tag, and drops those of another.
    let if_valid =
        |output| format!("({output}) if len(data) > 1 and data[1] == len(data) - 2 else exec('raise RejectionError')");
    let (right, wrong) = (
        if_valid("data"),
        if_valid("data[:2] + data[:1:-1] if data[0] == 0xc1 else data[:2] if data[0] == 0xd5 else data"),
    );
    let sandbox = suite(
        &[("right", &right), ("port", &wrong)],
        &[b"\xc1\x03abc", b"\xc1\x02\xff\x07", b"\xd5\x04wxyz", b"\x90\x01\x00"],
    );
    let ran = sandbox.conform("run --shrink-time 1m");
    ran.says("2 divergences").says("| hex c1 02 ").says("| hex d5 01 00\n");
}

#[test]
fn ports_that_fail_one_minimal_input_are_one_entry() {
    let programs = [
        ("python", "data"),
        ("rust", "data"),
        ("go", "data.lower()"),
        ("js", "data.lower()"),
        ("java", "data.replace(b'A', b'?')"),
    ];
    let ran = suite(&programs, &[b"Ada", b"tea"]).conform("run --shrink-time 1m --debug");
    ran.says("FAIL go, js, java / t").says("expected = python = rust  vs  go = js  vs  java").says("1 divergence:");
    ran.says("other    java exited with code 0").says("a failure has this key");
}

#[test]
fn try_shows_the_outputs_side_by_side() {
    let sandbox = suite(&[("python", "data"), ("rust", "data"), ("go", "data.lower()")], &[b"tea"]);
    assert_eq!(
        sandbox.sh("printf 'Hi\\n' | conform try").exits(1).stdout,
        "| python = rust | go\n| ---           | ---\n| Hi\\n          | hi\\n\n"
    );
    sandbox.sh("printf 'A\\377' | conform try t").exits(1).says("| 41 ff         | 61 ff");
    sandbox.sh("printf hi | conform try").exits(0).says("python = rust = go");
    sandbox.sh("printf hi | conform try u").exits(2).says("the nearest is `t`");
}
