//! The other files of the package or crate in which a `solve` file lies.

use crate::support::Sandbox;
use crate::{edit_unseen, run, suite};

/// The first file is the port. The second supplies the `!`, and a change to it must be noticed.
fn works_with(files: &[(&str, &str)]) {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
    run(suite(&sandbox, "solve", files[0].0)).exits(0);
    let found = sandbox.sh("find . -name .conform -prune -o -type f -print").stdout;
    assert_eq!(found.lines().count(), files.len() + ["conform.toml", "vectors/shout.json"].len(), "{found}");
    edit_unseen(&sandbox, files[1].0, "!", "?");
    run(&sandbox).exits(1).says("a?");
}

#[test]
fn a_python_package_with_relative_imports() {
    works_with(&[
        (
            "words/port.py",
            "from .types import MARK\nprint('loading')\ndef solve(task, data):\n    return data + MARK\n",
        ),
        ("words/types.py", "MARK = b'!'\n"),
        ("words/__init__.py", ""),
    ]);
}

#[test]
#[ignore = "needs Node.js"]
fn common_js_modules() {
    works_with(&[
        ("port.js", "console.log('loading');\nexports.solve = async (_, input) => input + require('./mark');\n"),
        ("mark.js", "module.exports = '!';\n"),
    ]);
}

#[test]
fn a_go_library_beside_other_programs() {
    let solve =
        "package words\nfunc solve(_ string, input []byte) ([]byte, error) { return append(input, text), nil }\n";
    works_with(&[
        ("go/port.go", solve),
        ("go/mark.go", "package words\nimport \"fmt\"\nconst text = '!'\nvar _, _ = fmt.Println(\"loading\")\n"),
        ("go/other_port.go", solve),
        ("go/solution.c", "int main() {}\n"),
        ("go/go.mod", "module words\ngo 1.22\n"),
    ]);
}

#[test]
fn a_go_command_outside_a_module() {
    works_with(&[
        (
            "port.go",
            "package main\nfunc solve(_ string, input []byte) ([]byte, error) { return append(input, mark), nil }",
        ),
        ("main.go", "package main\nconst mark = '!'\nfunc main() {}\n"),
        ("unrelated.go", "package main\nfunc main() { broken }\n"),
    ]);
}

#[test]
fn a_java_package() {
    works_with(&[
        ("a/b/Loud.java", "package a.b; class Loud { static byte[] solve(String t, byte[] in) { return Mark.ALL; } }"),
        ("a/b/Mark.java", "package a.b; class Mark { static byte[] ALL = {'a', '!'}; }"),
    ]);
}

#[test]
fn a_rust_library_in_a_workspace_and_a_module_of_the_ports_own() {
    let port = "mod help;\npub fn solve(_: &str, _: &[u8]) -> Result<String, String> { Ok(crate::help::answer()) }";
    works_with(&[
        ("words/src/port.rs", port),
        ("marks/src/lib.rs", "pub const MARK: &str = \"!\";"),
        ("words/src/help.rs", "pub fn answer() -> String { words::WORD.to_owned() + marks::MARK }"),
        ("words/src/lib.rs", "pub const WORD: &str = \"a\";"),
        (
            "words/Cargo.toml",
            "package = { name = 'words', edition.workspace = true }\ndependencies.marks.workspace = true",
        ),
        ("marks/Cargo.toml", "package = { name = 'marks', edition = '2021' }"),
        ("Cargo.toml", "[workspace]\nmembers = ['words']\npackage.edition = '2021'\ndependencies.marks.path = 'marks'"),
    ]);
}
