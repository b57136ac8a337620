"""What suspects cost: nothing in a green run, and how much in a red one with five divergences.

Go's and Rust's tools give lines only when a process has ended, so each input near a divergence
costs a run of the tool for each program.
"""

import json
from pathlib import Path
from random import Random
from statistics import median

from tools.measure.command import Command, require
from tools.measure.driver import Session
from tools.measure.markdown import TIMES, duration, judged, table
from tools.measure.suite import Case, write_suite, write_vectors

TARGET = 2
CASES = 2000
# A port miscounts the inputs that hold one of these, each on a line of its own. They are of five
# sorts, so that they make five divergences.
SYMBOLS = "!Q7z\t"

# For each language: its file, and the text before a bug's line, of that line, and after it.
PORTS = {
    "python": (
        "port.py",
        "def solve(task, data):\n    size = len(data)\n",
        "    if b'@' in data:\n        size += 7\n",
        "    return str(size)\n",
    ),
    "js": (
        "port.js",
        "exports.solve = (task, data) => {\nlet size = data.length;\n",
        "if (data.includes('@')) {\nsize += 7;\n}\n",
        "return `${size}`;\n};\n",
    ),
    "go": (
        "port.go",
        'package main\nimport ("bytes"; "fmt")\n'
        "func solve(task string, data []byte) ([]byte, error) {\nsize := len(bytes.Clone(data))\n",
        "if bytes.ContainsRune(data, '@') {\nsize += 7\n}\n",
        "return fmt.Append(nil, size), nil\n}\n",
    ),
    "java": (
        "Port.java",
        "class Port {\nstatic byte[] solve(String task, byte[] data) {\nint size = data.length;\n",
        'if (new String(data).contains("@")) {\nsize += 7;\n}\n',
        "return String.valueOf(size).getBytes();\n}\n}\n",
    ),
    "rust": (
        "port.rs",
        "pub fn solve(_: &str, data: &[u8]) -> Result<Vec<u8>, Box<dyn std::error::Error>> {\n"
        "let mut size = data.len();\n",
        "if data.contains(&b'@') {\nsize += 7;\n}\n",
        "Ok(size.to_string().into())\n}\n",
    ),
}


def _cases() -> list[Case]:
    """The first few hold a symbol each."""
    random = Random(1)
    words = ["".join(random.choices("abc ", k=random.randint(1, 40))) for _ in range(CASES)]
    words[: len(SYMBOLS)] = [word + symbol + word for word, symbol in zip(words, SYMBOLS)]
    return [Case(word.encode(), b"%d" % len(word)) for word in words]


def _seconds(run: Command, exit_code: int, runs: int) -> tuple[float, float]:
    """Without suspects and with them. The two take turns, so that the load falls on both."""
    both = (run.plus("--no-suspects"), run)
    taken = [[one.run(exit_code=exit_code).seconds for one in both] for _ in range(runs)]
    return median(pair[0] for pair in taken), median(pair[1] for pair in taken)


def _row(language: str, folder: Path, runs: int) -> list[str]:
    file, start, bug, end = PORTS[language]
    bugs = "".join(bug.replace("@", repr(symbol)[1:-1]) for symbol in SYMBOLS)
    for name, text in (("right", start + end), ("wrong", start + bugs + end)):
        (folder / name).mkdir(parents=True)
        (folder / name / file).write_text(text, encoding="utf-8")
    programs = {name: {"solve": f"{name}/{file}"} for name in ("right", "wrong")}
    keys = {"vectors": "../vectors", "reference": "right", "impl": programs}
    red, record = write_suite(folder, keys).plus("run"), folder / "record.json"

    # Untimed: it makes the instrumented builds.
    report = red.plus("--json", record).run(exit_code=1).text
    lists = [one.get("suspects") for one in json.loads(record.read_bytes())["divergences"]]
    require(len(lists) == len(SYMBOLS) and all(lists), f"expected five with suspects:\n{report}")
    plain, green = _seconds(red.plus("--impl", "right"), 0, runs)
    without, with_them = _seconds(red, 1, runs)
    ratio = with_them / without
    times = [duration(without), duration(with_them), judged(f"{ratio:.1f}", ratio <= TARGET)]
    return [language, f"{green / plain:.2f}", *times]


def measure(session: Session) -> str:
    write_vectors(session.scratch / "vectors", "size", _cases())
    runs = 1 if session.quick else 7
    rows = [_row(language, session.scratch / language, runs) for language in PORTS]
    figures = (f"{row[0]} {row[-1]}" for row in rows)
    session.target("A red run to one with `--no-suspects`", f"≤ {TARGET}{TIMES}", *figures)
    header = ["Port", "Green run, ratio", "Red run with `--no-suspects`", "Red run"]
    return table([*header, f"Ratio, at most {TARGET}"], rows)
