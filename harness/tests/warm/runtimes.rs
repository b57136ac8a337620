//! A Java or JavaScript file is judged by what `java` or `node` itself does with it.

use crate::support::{Sandbox, case};

const JDK_25: &str = "test \"$(javac -version 2>&1 | sed -n 's/^javac \\([0-9]*\\).*/\\1/p')\" -ge 25";

/// A suite whose task, `say`, wants the same line for each of its inputs.
fn saying(line: &str, cases: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("conform.toml", "format = 1\n[limits]\ntime = '1m'\n");
    sandbox.vectors("say", (0..cases).map(|n| case(&format!("n{n}"), &format!("{n}\n"), &format!("{line}\n"))));
    sandbox
}

fn java(body: &str) -> String {
    format!("public class Main {{ public static void main(String[] args) {{ {body} }} }}")
}

#[test]
fn java_that_prints_a_set_is_not_lucky() {
    let sandbox = saying("left right", 40);
    sandbox.write("Main.java", java(r#"System.out.println(String.join(" ", java.util.Set.of("left", "right")));"#));
    sandbox.conform("check say Main.java --no-shrink").exits(1);
}

#[test]
fn a_hot_exception_loses_its_message_whether_the_program_serves_or_not() {
    let body = r#"String said = "kept";
        for (int i = 0; i < 20_000_000 && said.equals("kept"); i++) {
          try { said += 1 / (said.length() - 4); } catch (ArithmeticException e) { if (e.getMessage() == null) said = "lost"; }
        }"#;
    let sandbox = saying("lost", 2);
    sandbox.write("Main.java", java(&format!("{body} System.out.println(said);")));
    let start = "StringBuilder output = new StringBuilder();";
    sandbox.write("Port.java", sandbox.conform("adapter java").stdout);
    sandbox.edit("Port.java", start, &format!("{body} if (input != null) return utf8(said + '\\n'); {start}"));
    sandbox.conform("check say Main.java").exits(0);
    sandbox.conform("check say Port.java").exits(0);
}

#[test]
fn options_in_the_environment_reach_java_and_are_not_announced() {
    let sandbox = Sandbox::new();
    sandbox.write("conform.toml", "format = 1\n[impl.java]\nsource = 'Main.java'\n");
    let words = r#"System.getProperty("a") + System.getProperty("b") + System.getProperty("c")"#;
    sandbox.write("Main.java", java(&format!(r#"System.err.println("error: " + {words}); System.exit(2);"#)));
    let rejected = serde_json::json!({"id": "no", "stdin": "", "stdout": "", "exit": 2, "stderr": "error: x y23\n"});
    sandbox.vectors("say", [rejected]);
    sandbox.sh(r#"JAVA_TOOL_OPTIONS="-Da='x y'" JDK_JAVA_OPTIONS=-Db=2 _JAVA_OPTIONS=-Dc=3 conform run"#).exits(0);
}

#[test]
fn the_class_path_reaches_java_as_it_reaches_javac() {
    let sandbox = saying("hello", 1);
    sandbox.write("conform.toml", "format = 1\n[impl.java]\nsource = 'Main.java'\nenv = { CLASSPATH = 'lib' }\n");
    sandbox.write("other/Word.java", r#"public class Word { public static String get() { return "hello"; } }"#);
    sandbox.write("Main.java", java("System.out.println(Word.get());"));
    sandbox.sh("LC_ALL=C.UTF-8 javac -d lib other/Word.java && conform run").exits(0);
}

#[test]
fn a_class_that_inherits_main_is_the_one_that_starts() {
    let sandbox = saying("Inh", 1);
    let classic = r#"class Base { static String name = "Base"; public static void main(String[] a) { System.out.println(name); } }
        public class Inh extends Base { static { name = "Inh"; } }"#;
    sandbox.write("Inh.java", classic).conform("check say Inh.java").exits(0);
    if sandbox.sh(JDK_25).code == 0 {
        let modern =
            "class Base { void main() { IO.println(getClass().getName()); } } public class Inh extends Base {}";
        sandbox.write("Inh.java", modern).conform("check say Inh.java").exits(0);
        sandbox
            .write("compact-1.java", "void main() { IO.println(\"Inh\"); }")
            .conform("check say compact-1.java")
            .exits(0);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn an_error_of_node_is_an_instance_of_error() {
    let program = "try { Buffer.alloc(1).readUInt32BE(0); } catch (e) { console.log(e instanceof Error); }";
    saying("true", 3).write("error.js", program).conform("check say error.js").exits(0);
    saying("false", 3).write("error.js", program).conform("check say error.js --no-shrink").exits(1);
}

#[test]
#[ignore = "needs Node.js"]
fn a_syntax_error_is_a_failed_build_in_either_kind_of_javascript() {
    let sandbox = saying("hello", 1);
    for first_line in ["import fs from 'fs';", "const fs = require('fs');"] {
        sandbox.write("say.js", format!("{first_line}\nconsole.log('hello';\n"));
        sandbox.conform("check say say.js").exits(2).says("say.js:2").says("SyntaxError");
        sandbox.edit("say.js", "'hello';", "'hello');").conform("check say say.js").exits(0);
    }
}
