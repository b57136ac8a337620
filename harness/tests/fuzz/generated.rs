//! Fuzzing a task that has a generator.

use crate::support::Sandbox;

const GENERATOR: &str = "import json, sys\nif sys.argv[1] == 'tasks':\n    print('echo')\nelse:\n    \
                         for n in range(30):\n        print(json.dumps({'id': f'n{n}', 'stdin': f'made {n}'}))\n";

/// Mutants have a time limit of their own, so each one between two generated cases would end a pipeline.
#[test]
fn a_serving_reference_gets_the_generated_cases_in_one_stretch_and_each_answer_goes_to_its_case() {
    let sandbox = Sandbox::new();
    let manifest = "format = 1\nreference = 'right'\n[generator]\nrun = ['python3', 'generate.py']\n\
                    [impl.right]\nsolve = 'right.py'\n[impl.port]\nsolve = 'port.py'\n";
    let log = sandbox.path("asked.log");
    let noting = format!("with open({log:?}, 'a') as log:\n        print(data, file=log)");
    sandbox
        .write("conform.toml", manifest)
        .write("generate.py", GENERATOR)
        .write("right.py", format!("def solve(task, data):\n    {noting}\n    return data\n"))
        .write("port.py", "def solve(task, data):\n    return data\n");
    sandbox.conform("fuzz --seed 1 --cases 40 --no-feedback -j 1").exits(0).says("Fuzzed 40 cases");
    let generated: Vec<String> = (0..30).map(|n| format!("b'made {n}'")).collect();
    assert_eq!(sandbox.read("asked.log").lines().take(30).collect::<Vec<_>>(), generated);
}
