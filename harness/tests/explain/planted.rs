//! Bugs planted in copies of the real Go, Java and Python sources.

use std::fs;

use serde_json::Value;

use crate::support::{Ran, Sandbox, checkout, hints};

const GO_TABLE: &str = "go/internal/ends/table.go";
const JAVA_TABLE: &str = "java/src/main/java/gamedp/game/EndsTable.java";
const PYTHON_TABLE: &str = "python/gamedp/ends.py";

struct Found {
    ran: Ran,
    divergence: Value,
}

impl Found {
    fn hints(&self) -> Vec<&str> {
        hints(&self.divergence)
    }

    /// The length of the minimal input's row.
    fn coins(&self) -> usize {
        self.divergence["minimal"]["stdin"].as_str().unwrap().split_whitespace().count() - 1
    }
}

/// A copy of the suite that uses the checkout's built reference and venv.
fn suite(language: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for built in ["rust", language] {
        Ran::of(sandbox.command("conform").current_dir(checkout()).args(["exec", built, "--serve"])).exits(0);
    }
    sandbox.copy(language, language).copy("scripts", "scripts").copy("conform.toml", "conform.toml");
    sandbox.edit("conform.toml", "build = [\"sh\", \"reference/build.sh\"]\n", "").copy("build/rust", "build/rust");
    for shared in ["build/venv", ".toolchains"].into_iter().filter(|name| checkout().join(name).exists()) {
        std::os::unix::fs::symlink(checkout().join(shared), sandbox.path(shared)).unwrap();
    }
    sandbox
}

/// Keeps only the valid cases with at least `least` coins, so that the shrinker has the work to do.
fn keep_long_cases(sandbox: &Sandbox, task: &str, least: usize) {
    let file: Value =
        serde_json::from_slice(&fs::read(checkout().join(format!("vectors/{task}.json"))).unwrap()).unwrap();
    let is_long = |case: &&Value| match case["stdin"].as_str() {
        Some(stdin) => least < 100 && (least + 1..100).contains(&stdin.split_whitespace().count()),
        None => least >= 100 && case["id"] == "max",
    };
    let cases = file["cases"].as_array().unwrap().iter().filter(|case| case["exit"].is_null()).filter(is_long);
    sandbox.vectors(task, cases.cloned());
}

fn run_with_bug(task: &str, least: usize, file: &str, old: &str, new: &str) -> (Sandbox, Ran, Value) {
    let language = file.split('/').next().unwrap();
    let sandbox = suite(language);
    sandbox.edit(file, old, new);
    keep_long_cases(&sandbox, task, least);
    let (ran, record) = sandbox.record(&format!("run --impl {language} --shrink-time 2m"));
    (sandbox, ran, record)
}

/// Plants one bug, and checks all that must hold for any bug that a pitfall or a symptom explains.
fn plant(task: &str, least: usize, file: &str, old: &str, new: &str) -> Found {
    let (language, (sandbox, ran, record)) =
        (file.split('/').next().unwrap(), run_with_bug(task, least, file, old, new));
    let [divergence] = record["divergences"].as_array().unwrap().as_slice() else { panic!("{}", ran.both()) };
    ran.exits(1).says(&format!("FAIL {language} / {task}")).says(divergence["case"].as_str().unwrap());
    assert_eq!(divergence["minimal"]["shrinking"]["note"], Value::Null);

    let again = sandbox.sh(divergence["reproduce"].as_str().unwrap());
    assert_eq!(again.stdout, divergence["minimal"]["actual"].as_str().unwrap());
    assert_ne!(again.stdout, divergence["minimal"]["expected"].as_str().unwrap());
    Found { ran, divergence: divergence.clone() }
}

#[test]
fn go_takes_the_larger_end() {
    let greedy = "var lead int64
	for sign := int64(1); len(coins) > 0; sign = -sign {
		if last := len(coins) - 1; coins[0] >= coins[last] {
			lead, coins = lead+sign*coins[0], coins[1:]
		} else {
			lead, coins = lead+sign*coins[last], coins[:last]
		}
	}
	return lead + ends.NewTable(nil).Lead()";
    let found =
        plant("predict-diff", 9, "go/internal/task/predict_diff.go", "return ends.NewTable(coins).Lead()", greedy);
    assert_eq!((found.hints(), found.coins()), (vec!["pitfall:greedy"], 4));
}

#[test]
fn go_has_one_sign_flipped() {
    let found = plant("predict-diff", 9, GO_TABLE, "a[i]-d[i+1][j]", "a[i]+d[i+1][j]");
    assert_eq!((found.hints(), found.coins()), (vec!["pitfall:plus-on-left"], 2));
}

#[test]
fn java_has_one_sign_flipped() {
    let found = plant("predict-diff", 9, JAVA_TABLE, "a[j] - d[i][j - 1]", "a[j] + d[i][j - 1]");
    assert_eq!((found.hints(), found.coins()), (vec!["pitfall:plus-on-right"], 2));
}

#[test]
fn python_prints_the_other_players_lead() {
    let found = plant("predict-diff", 9, "python/gamedp/tasks/predict_diff.py", "{lead(coins)}", "{-lead(coins)}");
    assert_eq!((found.hints(), found.coins()), (vec!["sign"], 1));
}

#[test]
fn go_breaks_ties_to_the_right() {
    let found = plant("first-move", 9, GO_TABLE, ">= t.a[j]-t.d[i][j-1]", "> t.a[j]-t.d[i][j-1]");
    assert_eq!(found.hints(), ["pitfall:tie-right"]);
    assert_eq!(found.divergence["minimal"]["stdin"], "2\n0 0\n");
}

#[test]
fn java_sums_in_an_int() {
    let sum = "long sum = 0;\n    for (long value : row) {\n      sum += value;";
    let int_sum = "int sum = 0;\n    for (long value : row) {\n      sum += (int) value;";
    let found = plant("winner-scores", 1000, "java/src/main/java/gamedp/game/Totals.java", sum, int_sum);
    assert_eq!(found.hints(), ["pitfall:sum-32-bit", "overflow-32"]);
    assert!((215..=220).contains(&found.coins()), "{}", found.coins());
}

#[test]
fn python_prints_its_own_booleans() {
    let found =
        plant("first-can-win", 9, "python/gamedp/output.py", r#""true\n" if truth else "false\n""#, r#"f"{truth}\n""#);
    assert_eq!((found.hints(), found.coins()), (vec!["letter-case"], 1));
}

#[test]
fn python_divides_into_a_float() {
    let found = plant("max-collect", 9, PYTHON_TABLE, "difference) // 2", "difference) / 2");
    assert_eq!((found.hints(), found.coins()), (vec!["number-format"], 1));
}

#[test]
fn java_ends_lines_with_crlf() {
    let found = plant(
        "max-collect",
        9,
        "java/src/main/java/gamedp/io/Reply.java",
        r"line.append('\n')",
        r#"line.append("\r\n")"#,
    );
    assert_eq!((found.hints(), found.coins()), (vec!["line-ending"], 1));
    found.ran.says(r"0\r\n").says("byte 1, line 1, column 2");
}

#[test]
fn go_reads_past_the_end_and_panics() {
    let found = plant("stone-game-3", 9, "go/internal/task/stone_game_3.go", "i+3 <= n", "i+2 <= n");
    assert_eq!((found.divergence["kind"].as_str(), found.hints(), found.coins()), (Some("crash"), vec![], 2));
    found.ran.says("exited with code 2").says("index out of range");
}

#[test]
fn bugs_that_are_no_pitfall_get_no_hint() {
    for wrong in [
        "lead(coins) + (len(coins) % 3 == 0)",
        "lead(sorted(coins))",
        "abs(lead(coins)) + coins[0] % 2",
        // Greedy play, but only on some lengths: the pitfall explains the failures and not the passes.
        "lead(coins) if len(coins) % 4 else sum((-1) ** turn * coins.pop(0 if coins[0] >= coins[-1] else -1) for turn in range(len(coins)))",
    ] {
        let (file, wrong) = ("python/gamedp/tasks/predict_diff.py", format!("{{{wrong}}}"));
        let (_, ran, record) = run_with_bug("predict-diff", 9, file, "{lead(coins)}", &wrong);
        let divergences = record["divergences"].as_array().unwrap();
        // A bug in the algorithm has no trigger, so its minimal inputs need not all have one key.
        assert!((1..=2).contains(&divergences.len()), "{}", ran.both());
        assert_eq!(divergences.iter().flat_map(hints).collect::<Vec<_>>(), [""; 0], "{wrong}");
    }
}

#[test]
fn a_wrong_reference_is_named_and_the_vectors_are_not_blamed() {
    let sandbox = suite("python");
    let right = "[impl.rust]\nrun = [\"build/rust/gamedp\"";
    sandbox.edit("conform.toml", right, &format!("{right}, \"pitfall\", \"plus-for-minus\""));
    keep_long_cases(&sandbox, "predict-diff", 1);
    let (ran, record) = sandbox.record("run --impl rust,python");
    ran.exits(1).says("FAIL rust / predict-diff").says("expected = python  vs  rust").omits("FAIL python");
    assert_eq!(hints(&record["divergences"][0]), ["pitfall:plus-for-minus"]);
}
