//! Five languages in one folder.

use crate::support::Sandbox;
use crate::{edit_unseen, five_ports};

const PORTS: [(&str, &str); 5] = [
    ("port.py", "port.py\", line 8"),
    ("port.mjs", "port.mjs:6"),
    ("port.go", "port.go:9"),
    ("Port.java", "Port.java:10"),
    ("port.rs", "port.rs:5"),
];

fn users_files(sandbox: &Sandbox) -> String {
    sandbox.sh("find . -name .conform -prune -o -type f -exec cksum {} + | sort").stdout
}

#[test]
#[ignore = "needs Node.js and Maven"]
fn one_command_installs_builds_and_compares_five_ports() {
    let sandbox = five_ports();
    let files = PORTS.map(|(file, _)| file);
    assert!(files.iter().all(|file| sandbox.read(file).lines().count() <= 15));
    let (before, compare) = (users_files(&sandbox), format!("compare --solve {} --inputs inputs", files.join(" ")));
    let first = sandbox.conform(&format!("{compare} --seed 1 --cases 200"));
    for file in ["requirements.txt", "package.json", "go.mod", "pom.xml", "Cargo.toml"] {
        first.exits(0).says("All conform").says(&format!("installing {file} for"));
    }
    assert_eq!(users_files(&sandbox), before);
    sandbox.conform(&format!("{compare} --seed 1 --cases 200")).exits(0).omits("installing").omits("building");

    for library in ["js/index.js", "go/shout.go", "rust/lib.rs"] {
        edit_unseen(&sandbox, &format!("libraries/{library}"), "!", "?");
    }
    let (ran, record) = sandbox.record(&format!("{compare} --cases 1 --no-shrink"));
    ran.exits(1).omits("installing");
    for result in record["results"].as_array().unwrap().iter().filter(|result| result["case"] == "inputs/1") {
        let is_unchanged = result["impl"] == "port.py" || result["impl"] == "Port.java";
        assert_eq!(result["verdict"] == "pass", is_unchanged, "{result}");
    }
    ran.says("port.mjs").says("port.go").says("port.rs");

    sandbox.conform(&format!("{compare} --cases 1 --no-shrink --init .conform/suite")).exits(1);
    let manifest = sandbox.read(".conform/suite/conform.toml");
    assert!(manifest.contains("solve = \"../../port.rs\""), "{manifest}");

    let table = |file: &str| format!("[impl.{}]\nsolve = '{file}'\n", file.replace('.', "-"));
    sandbox.write("conform.toml", format!("format = 1\n{}", files.map(table).concat()));
    for (file, place) in PORTS {
        let exec = format!("conform exec {} shout", file.replace('.', "-"));
        sandbox.sh(&format!("printf crash | {exec}")).exits(1).says(place);
        assert_eq!(sandbox.sh(&format!("{exec} </dev/null")).exits(2).stderr, "error: the input is empty\n");
    }
}
