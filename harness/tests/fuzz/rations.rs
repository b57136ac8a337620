//! Slow rejections are held back only from a run that is red already.

use crate::support::Sandbox;

#[test]
fn a_green_run_gives_a_slow_port_every_rejected_input() {
    let program = |before_rejecting: &str| {
        format!(
            "import time\nimport conform\nwaits = [0.5]\ndef solve(task, data):\n    if data.isascii():\n        \
             return data\n    {before_rejecting}\n    raise conform.RejectionError('unreadable')\n"
        )
    };
    let sandbox = Sandbox::new();
    sandbox.write("right.py", program("pass")).write("port.py", program("time.sleep(waits.pop() if waits else 0)"));
    let programs = "[impl.right]\nsolve = 'right.py'\n[impl.port]\nsolve = 'port.py'";
    let cases = "[[cases]]\ntask = 'echo'\nstdin = 'in/{id}'";
    sandbox
        .write("in/word", "tea")
        .write("conform.toml", format!("format = 1\nreference = 'right'\n{programs}\n{cases}"));
    let ran = sandbox.conform("fuzz --seed 1 --time 10m --cases 600 --no-feedback");
    ran.exits(0).says("Fuzzed 600 cases");
    assert!(!format!("{}{}", ran.stdout, ran.stderr).contains("went to no other program"), "{}", ran.stdout);
}
