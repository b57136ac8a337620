//! The file and the summary of `--coverage`.

use super::{count, run, suite};

const PORT: &str = "import os
def solve(task, data):
    if data == b'abc':
        os.kill(os.getpid(), 9)
    if data == b'ab':
        return '2\\n'
    if data == b'xyz':
        return '3\\n'
    if len(data) > 10**6:
        data = b''
        data += b'!'
    return f'{len(data)}\\n'
";

#[test]
fn an_input_that_kills_the_process_costs_no_other_input_its_lines() {
    let sandbox = suite("solve = 'port.py'");
    let (ran, _) = run(sandbox.write("port.py", PORT), "run --coverage lines.info");
    ran.exits(1).says("Coverage of port: 75%, 9 of 12 lines, without 1 input that hung or killed the process.");
    ran.says("Never reached in port: port.py:10-11 (2 lines), port.py:4.");
    let lcov = sandbox.read("lines.info");
    assert_eq!([6, 8, 12].map(|line| count(&lcov, "port.py", line)), [Some(1); 3]);
}

#[test]
fn fuzzing_writes_lcov_of_its_own_inputs() {
    let sandbox = suite("solve = 'port.py'");
    sandbox.write(
        "port.py",
        "def solve(task, data):\n    if len(data) > 3:\n        pass\n    return f'{len(data)}\\n'\n",
    );
    run(&sandbox, "run --coverage lines.info").0.exits(0).says("Never reached in port: port.py:3.");
    run(&sandbox, "fuzz --seed 1 --cases 300 --coverage lines.info").0.exits(0).says("Coverage of port: 100%");
    assert!(count(&sandbox.read("lines.info"), "port.py", 3) > Some(0));
}

#[test]
#[ignore = "needs genhtml, from the package lcov"]
fn genhtml_reads_the_file() {
    let sandbox = suite("solve = 'port.py'");
    run(sandbox.write("port.py", PORT), "run --case c0 --coverage lines.info").0.exits(0);
    sandbox.sh("genhtml -o pages lines.info").exits(0).says("(7 of 14 lines)");
}

#[test]
fn the_file_never_takes_the_place_of_a_source() {
    let sandbox = suite("solve = 'port.py'");
    sandbox.write("port.py", PORT).conform("run --coverage port.py").exits(2).says("choose another name");
    assert_eq!(sandbox.read("port.py"), PORT);
}
