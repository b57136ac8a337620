//! Which failures of a small port are taken for one bug, and which stay apart.

use serde_json::{Value, json};

use super::ports::minimal_inputs;
use crate::support::Sandbox;

/// Two programs that return these expressions of the bytes `data`, in which they may `reject()`.
fn pair([right, port]: [&str; 2], inputs: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let program = |answer: &str| {
        format!(
            "import conform\ndef reject(why='no'): raise conform.RejectionError(why)\ndef solve(task, data): return {answer}\n"
        )
    };
    sandbox.write("right.py", program(right)).write("port.py", program(port));
    for (number, input) in inputs.iter().enumerate() {
        sandbox.write(&format!("in/{number}"), input);
    }
    let programs = "[impl.right]\nsolve = 'right.py'\n[impl.port]\nsolve = 'port.py'";
    let cases = "[[cases]]\ntask = 'read'\nstdin = 'in/{id}'";
    sandbox.write("conform.toml", format!("format = 1\nreference = 'right'\n{programs}\n{cases}"));
    sandbox
}

fn record_of(programs: [&str; 2], inputs: &[&str]) -> Value {
    pair(programs, inputs).record("run --shrink-time 1m").1
}

fn beside_an_echo(answer: &str, inputs: &[&str]) -> Value {
    record_of(["data", answer], inputs)
}

#[test]
fn failures_of_two_kinds_stay_apart_though_they_need_the_same_symbol() {
    let port = "data.replace(b',', b'') if data[:1] == b'x' else reject() if b',' in data else data";
    assert_eq!(minimal_inputs(&beside_an_echo(port, &["x 1,5", "y 1,5", "plain"])), ["x,", ","]);
}

#[test]
fn symbols_in_the_same_surroundings_are_grouped_by_their_messages() {
    let port = "reject('bad bracket') if set(b'<[{') & set(data) else reject('stray stop') if b'.' in data else data";
    assert_eq!(minimal_inputs(&beside_an_echo(port, &["x<", "x[", "x{", "x."])), ["<", "."]);
}

#[test]
fn two_checks_of_the_same_characters_stay_apart() {
    let port = "reject('too long') if b',;' in data else reject('bad comma') if b';,' in data else data";
    assert_eq!(minimal_inputs(&beside_an_echo(port, &["1,;5", "1;,5"])).len(), 2);
}

#[test]
fn bugs_in_five_sorts_of_character_stay_apart_though_they_have_one_effect() {
    let port = "data + b'+' if any(byte in data for byte in b'!Q7z\\t') else data";
    assert_eq!(minimal_inputs(&beside_an_echo(port, &["a!b", "aQb", "a7b", "azb", "a\tb"])).len(), 5);
}

#[test]
fn two_bugs_that_need_only_plain_parts_stay_apart() {
    let port = "{b'0 1': b'?', b'1 0': b'7'}.get(data, data)";
    assert_eq!(minimal_inputs(&beside_an_echo(port, &["0 1", "1 0"])).len(), 2);
}

#[test]
fn two_bugs_in_inputs_that_are_much_alike_stay_apart() {
    let port = "{b'(x)[+]{+}/': b'first', b'(-)[+]{z}/': b'7'}.get(data, data)";
    let record = beside_an_echo(port, &["(x)[+]{+}/", "(-)[+]{z}/"]);
    assert_eq!(minimal_inputs(&record).len(), 2);
}

#[test]
fn a_difference_all_over_a_long_output_still_shrinks() {
    let record = beside_an_echo("data.replace(b':', b'')", &[&"key: value, ".repeat(300)]);
    assert_eq!(minimal_inputs(&record), [":"]);
}

#[test]
fn inputs_that_one_edit_mends_and_that_lose_the_same_character_are_one_divergence() {
    // Each command prints its number in its own way, and the port reads no sign.
    let turned = |angle| {
        let answer = format!("('%d left' if data[0] == 117 else 'by %d0') % {angle}");
        format!("({answer}) if __import__('re').fullmatch(rb'(up|down) -?[0-9]+', data) else reject()")
    };
    let programs = ["int(data.split()[1])", "abs(int(data.split()[1]))"].map(turned);
    let record = record_of([&programs[0], &programs[1]], &["up -20", "down -70"]);
    assert_eq!(minimal_inputs(&record), ["up -1"]);
    assert_eq!(record["divergences"][0]["variants"], json!(["down -1"]));
}

#[test]
fn shrinking_does_not_slide_to_a_bug_that_spoils_other_characters() {
    // A short word keeps its `y` by mistake, and a long one with a vowel before the `y` loses it.
    let right = "data[:-1] + b'i' if data[-1:] == b'y' and len(data) < 4 else data";
    let port = "data[:-1] + b'i' if data[-2:] == b'ey' and len(data) > 3 else data";
    assert_eq!(minimal_inputs(&record_of([right, port], &["chimney"])), ["aaey"]);
}

#[test]
fn shrinking_keeps_to_the_line_of_a_list_that_is_wrong() {
    let right = "f'width {len(data) + 2}\\nheight 5'";
    let port = "f'width {len(data) + 2 if data else 7}\\nheight {6 if len(data) > 3 else 5}'";
    assert_eq!(minimal_inputs(&record_of([right, port], &["tomato"])), ["aaaa"]);
}

#[test]
fn an_input_shrinks_to_the_spelling_that_its_answer_has() {
    let length = |answer| format!("'{answer}' if data in (b'twelve', b'dozen', b'XII') else reject()");
    assert_eq!(minimal_inputs(&record_of([&length("XII"), &length("IIX")], &["twelve", "dozen"])), ["XII"]);
}

#[test]
fn text_that_reads_as_json_by_chance_is_shrunk_as_text() {
    let record = beside_an_echo("data.replace(b'\"', b'')", &["\"tea\"", "say \"hi", "plain"]);
    assert_eq!(minimal_inputs(&record), ["\""]);
    assert_eq!(record["divergences"][0].get("variants"), None);
}

#[test]
fn a_crash_of_the_reference_is_shrunk() {
    let sandbox = pair(["data if b',,' not in data else 1 / 0", "data"], &["one,two", "1,2,3"]);
    let (ran, record) = sandbox.record("fuzz --seed 1 --cases 2000 --shrink-time 1m --no-suspects --no-feedback");
    ran.exits(1).says("it is the reference, so this input has no expected answer").says("passes   | ");
    assert_eq!(minimal_inputs(&record), [",,"]);
}

#[test]
fn a_crash_that_a_worker_stops_tracing_is_one_divergence() {
    // Like a JVM, the worker leaves out the trace of some exceptions.
    let frames = "0 if b'?' in data and '--serve' in __import__('sys').argv else 99";
    let port = format!(
        "setattr(__import__('sys'), 'tracebacklimit', {frames}) or (1 / 0 if set(b'!?') & set(data) else data)"
    );
    let record = beside_an_echo(&port, &["x?", "y!"]);
    assert_eq!((minimal_inputs(&record).len(), &record["divergences"][0]["cases"]), (1, &json!(2)));
}

#[test]
fn an_input_with_many_spaces_that_could_be_letters_is_shrunk() {
    let record =
        beside_an_echo("data + b'+' if len(data) > 11 and data.count(b'=') > 5 else data", &["= = = = = = tea"]);
    assert_eq!(minimal_inputs(&record), ["=a=a=a=a=a=a"]);
}
