use std::fs;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::{Sandbox, checkout};
use crate::{has_tag, vector_files};

fn schema(name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(checkout().join(format!("schemas/{name}.schema.json"))).unwrap()).unwrap()
}

#[test]
fn digests() {
    let line = |(task, text, cases): (String, String, Vec<Value>)| {
        let hash: String = Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{task:14} {:4} cases  {hash}\n", cases.len())
    };
    insta::assert_snapshot!(vector_files().into_iter().map(line).collect::<String>());
}

#[test]
fn the_vectors_are_many_and_small_and_every_task_has_each_kind() {
    let files = vector_files();
    assert!(files.iter().map(|(_, _, cases)| cases.len()).sum::<usize>() >= 6000);
    assert!(files.iter().map(|(_, text, _)| text.len()).sum::<usize>() < 5_000_000);
    for (task, _, cases) in &files {
        for tag in ["example", "edge", "max", "layout", "invalid"] {
            assert!(cases.iter().any(|case| has_tag(case, tag)), "{task} has no {tag} case");
        }
    }
}

#[test]
fn the_committed_schemas_are_current() {
    for name in ["manifest", "vectors", "record", "baseline"] {
        let printed: Value = serde_json::from_str(&Sandbox::new().conform(&format!("schema {name}")).stdout).unwrap();
        assert!(printed == schema(name), "run: conform schema {name} > schemas/{name}.schema.json");
    }
}

#[test]
fn real_files_fit_their_schemas_and_wrong_ones_do_not() {
    let read = |path: &str| fs::read_to_string(checkout().join(path)).unwrap();
    let mut samples = vec![("manifest", toml::from_str::<Value>(&read("conform.toml")).unwrap())];
    samples.push(("record", serde_json::from_str(&read("harness/tests/formats/1/record.json")).unwrap()));
    samples.push(("manifest", toml::from_str(&read("harness/tests/formats/1-baseline/conform.toml")).unwrap()));
    samples.push(("baseline", serde_json::from_str(&read("harness/tests/formats/1-baseline/baseline.json")).unwrap()));
    samples.extend(vector_files().iter().map(|(_, text, _)| ("vectors", serde_json::from_str(text).unwrap())));
    for (name, mut sample) in samples {
        let validator = jsonschema::validator_for(&schema(name)).unwrap();
        validator.validate(&sample).unwrap_or_else(|error| panic!("{name}: {error}"));
        sample["format"] = 2.into();
        assert!(!validator.is_valid(&sample));
    }
}
