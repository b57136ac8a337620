import json
import sys
import tomllib
from pathlib import Path

import pytest

from tools.measure import markdown, serve
from tools.measure.command import MeasurementError, command
from tools.measure.live import running
from tools.measure.suite import Case, require_passes, require_verdicts, write_suite, write_vectors

PAGE = "above\n<!-- begin a -->\n<!-- end a -->\n<!-- begin b -->\nold\n<!-- end b -->\nbelow\n"
SLOW_TALKER = """
import signal, sys, time
signal.signal(signal.SIGINT, signal.SIG_DFL)
print("one")
time.sleep(0.4)
print("other")
print("two", file=sys.stderr)
time.sleep(60)
"""
ECHO_WORKER = """
import sys
stdin, stdout = sys.stdin.buffer, sys.stdout.buffer
stdout.write(b"conform 1\\n")
while not stdout.flush() and (header := stdin.readline()):
    data = stdin.read(int(header.split()[1]))
    stdout.write(b"0 %d 0\\n%s" % (len(data), data))
"""


def test_figures_have_three_digits_and_a_fitting_unit() -> None:
    values = [0, 0.01234, 9.996, 123456, -1.5]
    assert list(map(markdown.number, values)) == ["0", "0.0123", "10.0", "123,000", "-1.50"]
    times = [12.34, 0.9996, 0.0005, 4e-9]
    assert list(map(markdown.duration, times)) == ["12.3 s", "1.00 s", "500 µs", "4.00 ns"]


def test_a_table_aligns_labels_left_and_figures_right() -> None:
    assert markdown.table(["name", "n"], [["a", "1000"]]).splitlines() == [
        "| name |    n |",
        "| ---- | ---: |",
        "| a    | 1000 |",
    ]


def test_only_the_named_block_is_rewritten() -> None:
    page = markdown.with_block(PAGE, "b", "new")
    assert page == PAGE.replace("old\n", "\nnew\n\n")
    assert markdown.with_block(page, "b", "new") == page
    assert (markdown.block(page, "a"), markdown.block(page, "b")) == ("", "new")
    with pytest.raises(MeasurementError, match="begin c"):
        markdown.with_block(PAGE, "c", "new")


def test_a_failing_command_gives_no_time() -> None:
    with pytest.raises(MeasurementError, match="exited 3, not 0\nwhy"):
        command("sh", "-c", "echo why >&2; exit 3").run()


@pytest.mark.parametrize(
    "headline",
    ["All conform: 4 pass", "All conform: 5 pass, 1 known-failure", "1 divergence: 5 pass"],
)
def test_a_run_counts_only_if_all_its_cases_passed(headline: str) -> None:
    require_passes("table\n\nAll conform: 5 pass in 0.01 s\n", 5)
    with pytest.raises(MeasurementError):
        require_passes(f"table\n\n{headline} in 0.01 s\n", 5)


def test_vectors_are_json(tmp_path: Path) -> None:
    write_vectors(tmp_path, "t", [Case(b"1\n", b"2\n")] * 2, tags=["slow"])
    cases = [{"id": id, "tags": ["slow"], "stdin": "1\n", "stdout": "2\n"} for id in "01"]
    written = json.loads((tmp_path / "t.json").read_text())
    assert written == {"format": 1, "task": "t", "cases": cases}


def test_replies_are_split_by_length() -> None:
    outputs = [b"0 1 0\n", b"", b"5\n"]
    assert list(serve.outputs(serve.GREETING + serve.replies(outputs))) == outputs


@pytest.mark.parametrize("stream", [b"", b"conform 1\n2 0 1\n!", b"conform 1\n0 5 0\n1\n"])
def test_a_bad_reply_is_refused(stream: bytes) -> None:
    with pytest.raises(MeasurementError):
        list(serve.outputs(stream))


@pytest.mark.parametrize("wrong", [b"2\n", b"a longer answer\n"])
def test_a_worker_is_timed_only_on_right_answers(wrong: bytes) -> None:
    with serve.serving(command(sys.executable, "-c", ECHO_WORKER)) as worker:
        assert worker.seconds("echo", Case(b"1\n", b"1\n"), shortest_sample=0.001) > 0
        with pytest.raises(MeasurementError, match="wrongly"):
            worker.seconds("echo", Case(b"1\n", wrong), shortest_sample=0.001)


def test_a_headline_must_count_exactly_the_wanted_verdicts() -> None:
    report = "t  9 pass, 1 known-failure\n\nAll conform: 9 pass, 1 known-failure in 0.02 s\n"
    require_verdicts(report, {"known-failure": 1, "pass": 9})
    for wanted in {"pass": 9}, {"pass": 9, "mismatch": 1}, {"pass": 8, "known-failure": 2}:
        with pytest.raises(MeasurementError):
            require_verdicts(report, wanted)


def test_a_manifest_reads_back_as_it_was_given(tmp_path: Path) -> None:
    entries = [{"case": "t/1", "why": 'a "quoted" café'}, {"case": "t/2", "why": "\\"}]
    keys = {"impl": {"a.b": {"run": ["x", "y"], "serve": True, "known-failures": entries}}}
    manifest = Path(write_suite(tmp_path, keys).words[-1])
    assert tomllib.loads(manifest.read_text(encoding="utf-8")) == {"format": 1, **keys}


def test_lines_are_timed_as_they_arrive_and_a_missing_one_is_an_error() -> None:
    with running(command(sys.executable, "-uc", SLOW_TALKER)) as live:
        one, two = live.wait_for("one"), live.wait_for("tw")
        assert two.text == "two"
        assert two.arrived - one.arrived > 0.1
        with pytest.raises(MeasurementError, match="did not print `one`"):
            live.wait_for("one", patience=0.05)


def test_a_command_that_ends_early_is_quoted() -> None:
    with running(command("echo", "why")) as live, pytest.raises(MeasurementError, match="\nwhy"):
        live.wait_for("never")
