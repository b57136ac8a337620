use std::fs;

use serde_json::Value;

use crate::support::{Sandbox, checkout};

fn schema(name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(checkout().join(format!("schemas/{name}.schema.json"))).unwrap()).unwrap()
}

#[test]
fn the_committed_schemas_are_current() {
    for name in ["manifest", "vectors", "record", "baseline"] {
        let printed: Value = serde_json::from_str(&Sandbox::new().conform(&format!("schema {name}")).stdout).unwrap();
        assert!(printed == schema(name), "run: conform schema {name} > schemas/{name}.schema.json");
    }
}
