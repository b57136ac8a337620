//! In each language, a port miscounts an input that holds `!`, and has a branch that no input takes.

use super::support::Sandbox;
use super::{count, line_of, run, suite, suspects};

const BUG: &str = "size += 7";
const UNREACHED: &str = "size *= 2";

const PYTHON: &str = "def size_of(data):
    size = len(data)
    if b'!' in data:
        size += 7
    if size > 900:
        size *= 2
    return size
";

const JS: &str = "function sizeOf(data) {
  let size = data.length;
  if (data.includes('!')) {
    size += 7;
  }
  if (size > 900) {
    size *= 2;
  }
  return size;
}
";

const GO: &str = "
func SizeOf(data []byte) int {
	size := len(data)
	for _, letter := range data {
		if letter == '!' {
			size += 7
		}
	}
	if size > 900 {
		size *= 2
	}
	return size
}
";

const JAVA: &str = "
  public static int sizeOf(byte[] data) {
    int size = data.length;
    if (new String(data).contains(\"!\")) {
      size += 7;
    }
    if (size > 900) {
      size *= 2;
    }
    return size;
  }
";

const RUST: &str = "pub fn size_of(data: &[u8]) -> usize {
    let mut size = data.len();
    if data.contains(&b'!') {
        size += 7;
    }
    if size > 900 {
        size *= 2;
    }
    size
}
";

const C: &str = "#include <stdio.h>
int main(void) {
    int size = 0;
    for (int letter; (letter = getchar()) != EOF; size++)
        if (letter == '!')
            size += 7;
    if (size > 900)
        size *= 2;
    printf(\"%d\\n\", size);
}
";

/// The port's only suspects are the bug and its condition. The LCOV tells the two branches apart and has nothing of the adapter.
#[track_caller]
fn finds_the_bug_in(sandbox: &Sandbox, file: &str, text: &str) {
    let (ran, record) = run(sandbox, "run --coverage lines.info");
    ran.exits(1).omits("warning");
    let (bug, found) = (line_of(text, BUG), suspects(&record, "port"));
    let is_at = |at: usize, line: usize| found[at].ends_with(&format!("{file}:{line}"));
    assert!(found.len() == 2 && is_at(0, bug) && is_at(1, bug - 1), "{found:?}\n{}", ran.both());
    ran.says(&format!("{file}:{bug}  {BUG}"));
    assert_eq!(suspects(&record, "right"), [""; 0]);
    let lcov = sandbox.read("lines.info");
    assert!(count(&lcov, file, bug) > Some(0), "{lcov}");
    assert_eq!(count(&lcov, file, line_of(text, UNREACHED)), Some(0), "{lcov}");
    for path in lcov.lines().filter_map(|row| row.strip_prefix("SF:")) {
        let is_a_copy = path.contains("/.conform/support/") || path.contains("/.conform/solutions/");
        assert!(path.starts_with(sandbox.root.to_str().unwrap()) && !is_a_copy, "{path}");
    }
    let lines = lcov.split("TN:port\n").skip(1).map(|record| record.matches("\nDA:").count()).sum::<usize>();
    assert_eq!(record["coverage"][1]["lines"], lines, "lines without a source are counted");
}

fn source(file: &str, text: &str) {
    finds_the_bug_in(suite(&format!("source = '{file}'")).write(file, text), file, text);
}

#[test]
fn a_python_script() {
    source("port.py", &format!("import sys\n{PYTHON}print(size_of(sys.stdin.buffer.read()))\n"));
}

#[test]
fn a_node_script() {
    source("port.js", &format!("{JS}console.log(sizeOf(require('fs').readFileSync(0)));\n"));
}

#[test]
fn a_go_file() {
    let main = "func main() { data, _ := io.ReadAll(os.Stdin); fmt.Println(SizeOf(data)) }";
    source("port.go", &format!("package main\nimport (\"fmt\"; \"io\"; \"os\")\n{GO}{main}\n"));
}

#[test]
fn a_java_file_whose_class_has_another_name() {
    let main = "public static void main(String[] a) throws Exception { System.out.println(sizeOf(System.in.readAllBytes())); }";
    source("port.java", &format!("public class Main {{{JAVA}{main}\n}}\n"));
}

#[test]
fn a_rust_file() {
    let main =
        "fn main() { println!(\"{}\", size_of(std::io::read_to_string(std::io::stdin()).unwrap().as_bytes())); }";
    source("port.rs", &format!("{RUST}{main}\n"));
}

#[test]
fn c_and_cpp_files() {
    source("port.c", C);
    source("port.cpp", C);
}

#[test]
fn a_python_library_in_the_ports_environment() {
    let sandbox = suite("solve = 'p/port.py'");
    sandbox.write("p/port.py", "import sizes\ndef solve(task, data):\n    return f'{sizes.size_of(data)}\\n'\n");
    sandbox.write("sizes.py", PYTHON);
    sandbox.sh("python3 -m venv --without-pip p/.venv && mv sizes.py p/.venv/lib/python*/site-packages").exits(0);
    finds_the_bug_in(&sandbox, "site-packages/sizes.py", PYTHON);
}

#[test]
fn a_node_package_of_an_es_module() {
    let sandbox = suite("solve = 'port.mjs'");
    sandbox.write("port.mjs", "import sizeOf from 'sizes';\nexport const solve = (_, data) => `${sizeOf(data)}\\n`;\n");
    sandbox.write("node_modules/sizes/index.js", format!("{JS}module.exports = sizeOf;\n"));
    finds_the_bug_in(&sandbox, "node_modules/sizes/index.js", JS);
}

#[test]
fn a_go_module_that_a_port_requires() {
    let (sandbox, library) = (suite("solve = 'p/port.go'"), format!("package sizes\n{GO}"));
    let solve =
        "func solve(task string, data []byte) ([]byte, error) { return fmt.Appendln(nil, sizes.SizeOf(data)), nil }";
    sandbox.write("p/port.go", format!("package main\nimport (\"fmt\"; \"example.test/sizes\")\n{solve}\n"));
    sandbox.write(
        "p/go.mod",
        "module port\ngo 1.22\nrequire example.test/sizes v0.0.0\nreplace example.test/sizes => ../sizes\n",
    );
    sandbox.write("sizes/go.mod", "module example.test/sizes\ngo 1.22\n").write("sizes/sizes.go", &library);
    finds_the_bug_in(&sandbox, "sizes/sizes.go", &library);
}

#[test]
fn a_go_port_whose_package_is_not_main() {
    let solve = "func solve(task string, data []byte) ([]byte, error) { return fmt.Appendln(nil, SizeOf(data)), nil }";
    let text = format!("package sizes\nimport \"fmt\"\n{GO}{solve}\n");
    finds_the_bug_in(suite("solve = 'port.go'").write("port.go", &text), "port.go", &text);
}

#[test]
fn a_jar_with_its_sources() {
    let sandbox = suite("solve = 'Port.java'\nenv = { CLASSPATH = 'sizes.jar' }");
    let library = format!("package sizes;\npublic class Sizes {{{JAVA}}}\n");
    let solve =
        "static byte[] solve(String task, byte[] input) { return (sizes.Sizes.sizeOf(input) + \"\\n\").getBytes(); }";
    sandbox.write("Port.java", format!("class Port {{\n{solve}\n}}\n")).write("l/sizes/Sizes.java", &library);
    let pack = "jar cf ../sizes-sources.jar sizes && javac sizes/*.java && jar cf ../sizes.jar sizes/*.class";
    sandbox.sh(&format!("(export LC_ALL=C.UTF-8; cd l && {pack}) && rm -r l")).exits(0);
    finds_the_bug_in(&sandbox, "sizes/Sizes.java", &library);
}

#[test]
fn a_crate_that_a_port_depends_on() {
    let sandbox = suite("solve = 'p/port.rs'");
    let result = "Result<Vec<u8>, Box<dyn std::error::Error>>";
    let body = "Ok(format!(\"{}\\n\", sizes::size_of(input)).into())";
    sandbox.write("p/port.rs", format!("pub fn solve(_task: &str, input: &[u8]) -> {result} {{ {body} }}\n"));
    sandbox.write("p/Cargo.toml", "[dependencies]\nsizes = { path = '../sizes' }\n");
    sandbox.write("sizes/Cargo.toml", "[package]\nname = 'sizes'\nedition = '2021'\n").write("sizes/src/lib.rs", RUST);
    finds_the_bug_in(&sandbox, "sizes/src/lib.rs", RUST);
}
