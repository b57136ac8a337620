import json
import sys
from pathlib import Path

import pytest

from tools.bench import json_comparison, linear, watch
from tools.bench.__main__ import PAGE, SECTIONS
from tools.bench.contenders import xargs_seconds
from tools.bench.memory import run_watched
from tools.bench.peers import projected_rate
from tools.measure.command import ROOT, MeasurementError, command
from tools.measure.driver import Session, published
from tools.measure.markdown import block, rows_of
from tools.measure.suite import Case, write_files

BALLAST = 100 * 10**6
HOLD = f"import time; held = b'x' * {BALLAST}; time.sleep(0.5)"


def test_a_projection_pays_for_start_up_once() -> None:
    # One second to start, and 10 ms a case.
    assert projected_rate(1.01, 4.0, few=300, many=5000) == pytest.approx(5000 / 51)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_peak_is_neither_a_childs_nor_the_parents() -> None:
    held_here = b"x" * BALLAST
    _, own = run_watched(command(sys.executable, "-c", HOLD))
    _, shell = run_watched(command("sh", "-c", '"$@"; exit', "sh", sys.executable, "-c", HOLD))
    assert shell < len(held_here) / 4 < own


def test_the_page_has_figures_of_each_section_and_no_other() -> None:
    rows = rows_of(block((ROOT / PAGE).read_text(encoding="utf-8"), "targets"))
    assert list(dict.fromkeys(row[0] for row in rows)) == list(SECTIONS)


def test_measuring_one_section_again_keeps_the_targets_of_the_others(tmp_path: Path) -> None:
    def measured(figure: str) -> Session:
        session = Session(False, tmp_path, tmp_path)
        session.target("Time", "< 1 s", figure, "more")
        return session

    page = "<!-- begin targets -->\n<!-- end targets -->\n"
    page = published(page, ["a", "b"], {"a": measured("1"), "b": measured("2")})
    page = published(page, ["a", "b"], {"a": measured("3")})
    rows = [["a", "Time", "< 1 s", "3; more"], ["b", "Time", "< 1 s", "2; more"]]
    assert rows_of(block(page, "targets")) == rows


def test_growth_is_judged_by_its_worst_step() -> None:
    sizes = [10, 100, 1000]
    assert linear.judged_growth(sizes, [2, 10, 100]).endswith(", met")
    assert linear.growth(sizes, [2, 10, 300]) == pytest.approx(3)
    assert linear.judged_growth(sizes, [2, 10, 300]).endswith("**missed**")


def test_rearranged_objects_differ_only_in_layout() -> None:
    for value in json_comparison.objects(100):
        actual, expected = json_comparison.compact(value), json_comparison.rearranged(value)
        assert json.loads(actual) == json.loads(expected)
        assert list(json.loads(actual)) != list(json.loads(expected))
        assert 80 <= len(actual) <= 120


def test_xargs_gives_no_time_if_one_answer_is_wrong(tmp_path: Path) -> None:
    write_files(tmp_path / "files", [Case(b"a", b"a"), Case(b"b", b"c")])
    assert xargs_seconds(command("cat"), tmp_path / "files", 1) > 0
    with pytest.raises(MeasurementError):
        xargs_seconds(command("cat"), tmp_path / "files", 2)


@pytest.mark.parametrize("port", [watch.PYTHON, watch.GO])
def test_each_edit_is_new_and_stays_in_the_copy(tmp_path: Path, port: watch.Port) -> None:
    original = (ROOT / port.file).read_text()
    copy = watch.Copy(tmp_path)
    first, second = copy.save_wrong(port), copy.save_wrong(port)
    assert first != second
    assert f"{port.answer} + {second}" in (tmp_path / port.file).read_text()
    assert (ROOT / port.file).read_text() == original
