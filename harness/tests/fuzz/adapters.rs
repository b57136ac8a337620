//! The adapters as users get them.

use std::fs;

use crate::support::{Sandbox, checkout};

fn work_as_shipped(languages: &str) {
    let sandbox = Sandbox::new();
    sandbox.conform(&format!("init --lang {languages}")).exits(0);
    sandbox.conform("doctor").exits(0);
    sandbox.conform("run").exits(0);
    sandbox.conform("fuzz --seed 1 --cases 3000").exits(0);
}

#[test]
fn they_pass_doctor_and_agree_on_mutants() {
    work_as_shipped("python,go,java,rust");
}

#[test]
#[ignore = "needs Node.js"]
fn so_does_javascript() {
    work_as_shipped("python,js");
}

#[test]
fn compare_serves_a_file_that_was_made_from_an_adapter() {
    let sandbox = Sandbox::new();
    sandbox
        .sh("conform adapter python > a.py && { echo 'open(\"starts\", \"a\").write(\".\")'; cat a.py; } > b.py")
        .exits(0);
    sandbox.write("in", "aab\n").conform("compare a.py b.py --inputs in --cases 2000 --jobs 1").exits(0);
    assert!(sandbox.read("starts").len() < 10);
}

#[test]
fn the_ports_of_the_example_keep_their_adapters_unchanged() {
    let adapter_of = |text: &str| text.split_once("The conform adapter starts here.").unwrap().1.to_owned();
    for (language, file) in
        [("python", "port.py"), ("go", "port.go"), ("java", "Port.java"), ("rust", "port.rs"), ("js", "port.js")]
    {
        let port = fs::read_to_string(checkout().join("examples/purl").join(language).join(file)).unwrap();
        assert_eq!(
            adapter_of(&port),
            adapter_of(&Sandbox::new().conform(&format!("adapter {language}")).stdout),
            "{file}"
        );
    }
}
