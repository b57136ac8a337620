//! The servers for Java and Node, which only search, driven through the serve protocol.

use crate::support::{Sandbox, case};

const INPUTS: [&str; 2] = ["2\n1 7\n", "3\n1 1 7\n"];

/// What a server does with a program of the `programs` folder, on the two inputs.
enum Expected {
    /// It gives this exit code twice, and these outputs.
    Replies(u8, [&'static str; 2]),
    /// It exits with no reply, and gives this reason.
    Declines(&'static str),
}
use Expected::{Declines, Replies};

const SUMS: Expected = Replies(0, ["8\n", "9\n"]);

fn servers_and_programs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("harness/src/exec/languages/warm", ".").copy("harness/tests/warm/programs", ".");
    sandbox.write("requests", INPUTS.map(|input| format!("sum {}\n{input}", input.len())).concat());
    sandbox
}

fn serves(sandbox: &Sandbox, server: &str, expected: Expected) {
    let ran = sandbox.sh(&format!("{server} --serve < requests"));
    let mut rest = ran.stdout.strip_prefix("conform 1\n").unwrap_or_else(|| panic!("{server}\n{}", ran.both()));
    let mut replies = Vec::new();
    while let Some((header, body)) = rest.split_once('\n') {
        let fields: Vec<usize> = header.split(' ').map(|field| field.parse().unwrap()).collect();
        replies.push((fields[0] as u8, &body[..fields[1]]));
        rest = &body[fields[1] + fields[2]..];
    }
    let wanted = match expected {
        Replies(code, outputs) => (0, outputs.map(|output| (code, output)).to_vec(), true),
        Declines(_) => (3, Vec::new(), true),
    };
    let gives_reason = !matches!(expected, Declines(reason) if !ran.stderr.contains(reason));
    assert_eq!((ran.code, replies, gives_reason), wanted, "{server}\n{}", ran.both());
}

#[test]
fn java_runs_ordinary_programs_with_fresh_state_and_declines_the_rest() {
    let programs = [
        ("RightPlain", SUMS),
        ("RightStaticState", SUMS),
        ("RightSystemExit", SUMS),
        ("RightThread", SUMS),
        ("RightSetOut", SUMS),
        ("WrongUnflushed", Replies(0, ["", ""])),
        ("WrongExitBeforeFlush", Replies(0, ["", ""])),
        ("WrongExitCode", Replies(1, ["8\n", "9\n"])),
        ("WrongException", Replies(1, ["8\n", "9\n"])),
        ("RightDescriptors", Declines("FileDescriptor")),
        ("RightDevStdin", Declines("/dev/stdin")),
        ("RightShutdownHook", Declines("addShutdownHook")),
        ("RightDaemon", Declines("outlives")),
        ("WrongEndlessOutput", Declines("too much")),
    ];
    let sandbox = servers_and_programs();
    let sources: Vec<String> = programs.iter().map(|(name, _)| format!("{name}.java")).collect();
    sandbox.sh(&format!("LC_ALL=C.UTF-8 javac -d classes Warm*.java {}", sources.join(" "))).exits(0);
    for (name, expected) in programs {
        serves(&sandbox, &format!("LC_ALL=C.UTF-8 java -cp classes conform.Warm {name}"), expected);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn so_does_node() {
    let sandbox = servers_and_programs();
    for (name, expected) in [
        ("right_plain", SUMS),
        ("right_global_state", SUMS),
        ("right_exit", SUMS),
        ("right_readline", SUMS),
        ("right_async_lines", SUMS),
        ("right_stdin_events", SUMS),
        ("wrong_bigint", Replies(0, ["8n\n", "9n\n"])),
        ("wrong_exit_code", Replies(1, ["8\n", "9\n"])),
        ("right_timer", Declines("setTimeout")),
        ("wrong_rejection", Declines("too late")),
    ] {
        serves(&sandbox, &format!("node warm.js {name}.js"), expected);
    }
}

/// A Java program that doubles a number, and adds `error` to it. It notes in a file each run that is warm.
fn doubling(error: &str) -> String {
    format!(
        "public class Main {{ public static void main(String[] arguments) throws Exception {{
           boolean isWarm = new Throwable().getStackTrace().length > 1;
           if (isWarm) new java.io.File(\"was-warm\").createNewFile();
           long n = new java.util.Scanner(System.in).nextLong();
           System.out.println(2 * n + ({error} ? 1 : 0));
         }} }}"
    )
}

fn doubling_suite(error: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let cases = (1..=24).map(|n| case(&format!("n{n}"), &format!("{n}\n"), &format!("{}\n", 2 * n)));
    sandbox.write("conform.toml", "format = 1\n").vectors("double", cases).write("Main.java", doubling(error));
    sandbox
}

#[test]
fn a_warm_start_searches_but_neither_passes_nor_fails_a_stored_case() {
    for (error, code, words) in [("isWarm && n == 17", 0, "24 pass"), ("!isWarm && n == 17", 1, "n17")] {
        let sandbox = doubling_suite(error);
        sandbox.conform("check double Main.java").exits(code).says(words);
        assert!(sandbox.path("was-warm").exists(), "{error}");
    }
}

#[test]
fn a_sample_that_fails_only_when_warm_does_not_hide_the_next() {
    let sandbox = doubling_suite("isWarm && n == 1 || n == 7654321");
    // The reference refuses the numbers on which the two languages really differ.
    sandbox.write("right.py", "import re, sys\nprint(2 * int(re.fullmatch('[0-9]{1,9}\\n', sys.stdin.read())[0]))\n");
    sandbox.write("samples/a", "1\n").write("samples/b", "7654321\n");
    let (ran, record) = sandbox.record("compare right.py Main.java --inputs samples --cases 40 --seed 1");
    ran.exits(1);
    let shown: Vec<_> = record["divergences"].as_array().unwrap().iter().map(|one| &one["minimal"]["stdin"]).collect();
    assert_eq!(shown, ["7654321\n"], "{}", ran.both());
}
