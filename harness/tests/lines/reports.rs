//! Suspects in each report, and the names in a crash's trace.

use super::support::Ran;
use super::{run, suite, suspects};

#[test]
fn every_report_shows_the_line_as_text() {
    let sandbox = suite("solve = 'a,b.py'");
    let bug = "data += b'<script>```\x1b[31m'";
    sandbox.write(
        "a,b.py",
        format!("def solve(task, data):\n    if b'!' in data:\n        {bug}\n    return f'{{len(data)}}\\n'\n"),
    );
    let (ran, record) = run(&sandbox, "run --annotations");
    ran.exits(1).says("::error file=a%2Cb.py,line=3,title=").says("| a,b.py:3  data += b'<script>```").omits("\x1b");
    assert_eq!(record["divergences"][0]["suspects"][0]["text"], format!("        {bug}"));

    // The reports need nothing but the record.
    sandbox.sh("rm a,b.py && conform report record.json --html page.html --markdown page.md").exits(1);
    let page = sandbox.read("page.html");
    assert!(page.contains("a,b.py:3") && page.contains("<span class=\"suspect\"><i>3</i>"));
    assert!(page.contains("<i>2</i>     if b") && page.matches("<script>").count() == 1 && !page.contains('\x1b'));
    let markdown = sandbox.read("page.md");
    assert!(markdown.contains("````text") && markdown.contains("a,b.py:3  data += "));

    let mut in_actions = sandbox.command("conform");
    in_actions.args(["report", "record.json", "--annotations"]).env("GITHUB_WORKSPACE", sandbox.path(".."));
    Ran::of(&mut in_actions).says("::error file=a b'é/a%2Cb.py,line=3,");
}

#[test]
fn the_reference_has_suspects_too() {
    let sandbox = suite("solve = 'port.py'");
    sandbox.write("port.py", sandbox.read("right.py"));
    sandbox.edit("right.py", "    return", "    if b'?' in data:\n        data = b''\n    return");
    sandbox.edit("vectors/size.json", "\"xyz\",\"stdout\":\"3", "\"x?z\",\"stdout\":\"0");
    let (ran, record) = run(&sandbox, "run");
    ran.exits(1).says("suspects in right");
    assert_eq!(suspects(&record, "port"), [""; 0]);
    assert_eq!(suspects(&record, "right"), ["right.py:3", "right.py:2"]);
}

#[test]
fn a_crash_starts_with_its_deepest_frame_and_names_the_source() {
    let run_copy = "['python3', 'build/port.py']";
    let sandbox = suite(&format!(
        "run = {run_copy}\ncoverage = {run_copy}\nbuild = ['cp', 'src/port.py', 'build']\nsources = ['src']"
    ));
    let text = "import json, sys\ndata = sys.stdin.read()\nif '!' in data:\n    data = ''\njson.loads(data and '1')\nprint(len(data))\n";
    let (ran, record) = run(sandbox.write("src/port.py", text).write("build/port.py", ""), "run --no-shrink");
    ran.exits(1);
    assert_eq!(suspects(&record, "port"), ["src/port.py:5", "src/port.py:4", "src/port.py:3"]);
    let trace = record["divergences"][0]["stderr"].as_str().unwrap();
    assert!(trace.contains("/src/port.py\", line 5") && !trace.contains("build/port.py"), "{trace}");
}

#[test]
fn neighbours_that_fail_for_other_bugs_do_not_hide_the_line() {
    let bugs: String = "!#$%&".chars().map(|c| format!("    if b'{c}' in data:\n        return ''\n")).collect();
    let sandbox = suite("solve = 'port.py'");
    sandbox.write("port.py", format!("def solve(task, data):\n{bugs}    return f'{{len(data)}}\\n'\n"));
    assert_eq!(suspects(&run(&sandbox, "run").1, "port"), ["port.py:3", "port.py:2"]);
}
