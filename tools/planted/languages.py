"""How each language joins conform's adapter, our solver and a library into one program."""

import re
import shlex
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field

from tools.measure.command import require


@dataclass(frozen=True)
class Language:
    """The commands run in a folder that has the library in `library`, beside the files named here.

    In `files` and `build`, `{package}` stands for the library's name. In `run`, `{folder}` stands
    for that folder. So it does in `coverage`, where `{root}` is the checkout.
    """

    port: str
    solver: str
    capture: str
    glue: str
    build: tuple[str, ...]
    run: tuple[str, ...]
    # Without it, conform measures `run` itself.
    coverage: tuple[str, ...] = ()
    files: Mapping[str, str] = field(default_factory=dict)


PYTHON_GLUE = """\
sys.path.insert(0, os.path.join(os.path.dirname(__file__), "library"))
import capture, solver

def solve(task, data):
    capture.note(data)
    try:
        return solver.solve(data)
    except solver.REJECTIONS as error:
        raise RejectionError(str(error) or type(error).__name__) from None
"""

JS_GLUE = """\
const capture = require("./capture.js");
const solver = require("./solver.js");

function solve(_task, input) {
  capture.note(input);
  try {
    return solver.solve(text(input));
  } catch (error) {
    throw solver.isRejection(error) ? new Rejection(error.message) : error;
  }
}
"""

GO_GLUE = """\
func solve(task string, input []byte) ([]byte, error) {
	noteInput(input)
	return solveInput(input)
}
"""

GO_MODULE = """\
module port
go 1.22
require {package} v0.0.0
replace {package} => ./library
"""

JAVA_GLUE = """\
  static byte[] solve(String task, byte[] input) throws Exception {
    Capture.note(input);
    return Solver.solve(input);
  }
"""

RUST_GLUE = """\
mod capture;
mod solver;

fn solve(_task: &str, input: &[u8]) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    capture::note(input);
    solver::solve(input)
}
"""

RUSTC = "rustc -C opt-level=1 -C debuginfo=line-tables-only --cap-lints=allow"
RUSTC_COVER = "rustc -C instrument-coverage -C debug-assertions=off -A warnings --out-dir coverage"
GO_COVER = "go build -buildvcs=false -covermode=count -coverpkg=.,{package}/..."
GO_RENAMING = "s|^port/|{folder}/|; s|^{package}/|{folder}/library/|"

LANGUAGES = {
    "python": Language(
        port="port.py",
        solver="solver.py",
        capture="capture.py",
        glue=PYTHON_GLUE,
        build=(f"{shlex.quote(sys.executable)} -m compileall -q .",),
        run=(sys.executable, "{folder}/port.py"),
    ),
    "js": Language(
        port="port.js",
        solver="solver.js",
        capture="capture.js",
        glue=JS_GLUE,
        build=(),
        run=("node", "{folder}/port.js"),
        files={"package.json": '{"type": "commonjs"}\n'},
    ),
    "go": Language(
        port="port.go",
        solver="solver.go",
        capture="capture.go",
        glue=GO_GLUE,
        build=("go build -buildvcs=false -o port .", f"{GO_COVER} -o port-coverage ."),
        run=("{folder}/port",),
        coverage=("{root}/scripts/lcov-go.sh", "{lcov}", GO_RENAMING, "{folder}/port-coverage"),
        files={"go.mod": GO_MODULE},
    ),
    "java": Language(
        port="Port.java",
        solver="Solver.java",
        capture="Capture.java",
        glue=JAVA_GLUE,
        build=(
            "javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -sourcepath library -d classes"
            " Port.java Solver.java Capture.java",
        ),
        run=("java", "-XX:-UsePerfData", "-XX:+UseSerialGC", "-cp", "{folder}/classes", "Port"),
    ),
    "rust": Language(
        port="port.rs",
        solver="solver.rs",
        capture="capture.rs",
        glue=RUST_GLUE,
        build=(
            f"{RUSTC} --edition=2018 --cfg 'feature=\"std\"' --crate-type=lib"
            " --crate-name={package} library/src/lib.rs",
            f"{RUSTC} --edition=2024 -L . --extern={{package}} port.rs",
            f"{RUSTC_COVER} --edition=2018 --cfg 'feature=\"std\"' --crate-type=lib"
            " --crate-name={package} library/src/lib.rs",
            f"{RUSTC_COVER} --edition=2024 -L coverage --extern={{package}} port.rs",
        ),
        run=("{folder}/port",),
        coverage=("{root}/scripts/lcov-rust.sh", "{lcov}", "{folder}/coverage/port"),
    ),
}

_MARKER = re.compile(r"^.*The conform adapter starts here", re.MULTILINE)
_DEFINITION = re.compile(r"^( *(?:def|function|func|fn|static byte\[\]) )solve\(", re.MULTILINE)


def spliced(adapter: str, glue: str) -> str:
    """The adapter with the glue as its `solve`, just above the marker line.

    The adapter's example stays under another name, so that all its imports are still used.
    """
    marker = _MARKER.search(adapter)
    at = marker.start() if marker else 0
    above, renamed = _DEFINITION.subn(r"\1example(", adapter[:at])
    require(renamed == 1, "the adapter should define `solve` once, above its marker line")
    return f"{above}{glue}\n{adapter[at:]}"
