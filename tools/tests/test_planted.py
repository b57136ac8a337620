from dataclasses import replace
from pathlib import Path

import pytest

from tools.measure.command import MeasurementError
from tools.measure.markdown import rows_of
from tools.planted.answers import Answer, parse_replies
from tools.planted.catalog import libraries
from tools.planted.counting import Attribution, Figures, count
from tools.planted.edits import Edit, apply_edits
from tools.planted.languages import LANGUAGES, spliced
from tools.planted.report import figures_table
from tools.planted.runs import Divergence, read_divergence
from tools.planted.suspects import Ranks, ranks_of_line

SOURCE = "a = 1\r\nif é < 2:\r\n".encode()

# The input `ab` shows two bugs, `mix` needs several, and on `masked` another bug undoes `c`.
ATTRIBUTION = Attribution(
    port_fails={b"a", b"aa", b"ab", b"b", b"mix"},
    bug_fails={"a": {b"a", b"aa", b"ab"}, "b": {b"b", b"ab"}, "c": {b"masked"}},
)


@pytest.mark.parametrize(
    ("start", "end", "text", "line"),
    [(7, 8, ">=", "if é >= 2:"), (8, 8, "=", "if é <= 2:"), (6, 10, "", "if é:")],
)
def test_an_edit_changes_only_its_columns(start: int, end: int, text: str, line: str) -> None:
    assert Edit("f", 2, start, end, text).applied_to(SOURCE) == f"a = 1\r\n{line}\r\n".encode()


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (Edit("f", 9, 1, 2, "x"), "no line f:9"),
        (Edit("f", 0, 1, 2, "x"), "no line f:0"),
        (Edit("f", 1, 5, 20, "x"), "no such columns"),
        (Edit("f", 1, 5, 6, "1"), "changes nothing"),
        (Edit("f", 1, 5, 6, "1\n"), "adds a line"),
    ],
)
def test_an_edit_that_does_not_fit_is_an_error(edit: Edit, complaint: str) -> None:
    with pytest.raises(MeasurementError, match=complaint):
        edit.applied_to(SOURCE)


def test_edits_add_up_unless_they_share_a_line(tmp_path: Path) -> None:
    (tmp_path / "f").write_bytes(SOURCE)
    first, second = Edit("f", 1, 5, 6, "10"), Edit("f", 2, 7, 8, ">")
    apply_edits(tmp_path, [first, second])
    assert (tmp_path / "f").read_bytes() == "a = 10\r\nif é > 2:\r\n".encode()
    with pytest.raises(MeasurementError, match="share a line"):
        apply_edits(tmp_path, [first, Edit("f", 1, 1, 2, "b")])


def test_duplicates_and_strays_count_as_divergences() -> None:
    inputs = [b"a", b"aa", b"mix", b"fine"]
    figures = count(ATTRIBUTION, inputs, inputs, [b"a", b"aa", b"mix"])
    assert figures == Figures(planted=3, found=1, divergences=3, stray=1)


def test_a_bug_that_no_minimal_input_shows_is_hidden() -> None:
    assert count(ATTRIBUTION, [b"ab", b"a"], [b"ab"], [b"a"]) == Figures(3, 2, 1, hidden=1)
    assert count(ATTRIBUTION, [b"ab"], [b"ab"], [b"ab"]) == Figures(3, 2, 1, hidden=0)


def test_a_hidden_bug_that_only_shrinking_met_is_told_apart() -> None:
    figures = count(ATTRIBUTION, [b"aa", b"b", b"a"], [b"aa"], [b"a"])
    assert figures == Figures(3, 2, 1, hidden=1, hidden_in_shrinking=1)


def test_a_bug_is_not_found_by_an_input_that_the_port_passes() -> None:
    assert count(ATTRIBUTION, [b"masked"], [b"masked"], []) == Figures(planted=3)


def test_each_set_has_its_own_total() -> None:
    sets = ["tuning", "tuning", "held-out"]
    chosen = [replace(library, set=name) for library, name in zip(libraries(), sets)]
    rows = rows_of(figures_table("together", [(one, Figures(6, 4, 6, 1)) for one in chosen]))
    assert ["**tuning**", "", "8 of 12", "12", "1.50", "2", "0", "0"] in rows
    assert ["**held-out**", "", "4 of 6", "6", "1.50", "1", "0", "0"] in rows


def test_a_divergence_is_read_with_binary_or_absent_inputs() -> None:
    minimal = {"stdin": {"base64": "/w=="}, "passing": ""}
    entry = {"cases": 2, "trigger": "a byte", "minimal": minimal}
    assert read_divergence(entry) == Divergence(b"\xff", b"", "a byte", 2)
    assert read_divergence({"cases": 1, "minimal": {}}) == Divergence(b"", None, "", 1)


def test_replies_are_compared_without_their_stderr() -> None:
    stream = b"conform 1\n0 2 0\na\n2 0 3\nno\n"
    assert list(parse_replies(stream)) == [Answer(0, b"a\n"), Answer(2, b"")]
    with pytest.raises(MeasurementError, match="cut short"):
        list(parse_replies(stream[:-1]))


def test_the_glue_takes_the_place_of_the_example() -> None:
    below = "# -- The conform adapter starts here. --\nsolve()\n"
    assert spliced(f"def solve(): 1\n{below}", "glue") == f"def example(): 1\nglue\n{below}"
    with pytest.raises(MeasurementError, match="marker line"):
        spliced("def solve(): 1\n", "glue")


def test_each_library_has_three_samples_and_six_bugs() -> None:
    for library in libraries():
        assert library.language in LANGUAGES
        assert library.solver.is_file()
        assert len(set(library.samples)) == 3
        assert len({bug.name for bug in library.bugs}) == len(library.bugs) == 6


@pytest.mark.parametrize(
    ("suspects", "wanted"),
    [
        ([("/v/library/a.go", 3), ("b.go", 1)], Ranks(shown=1, first=1, top_five=1)),
        ([("b.go", 3), ("a.go", 3)], Ranks(shown=1, top_five=1)),
        ([("data.go", 3), ("a.go", 4)], Ranks(shown=1, wrong=1)),
        ([], Ranks(shown=1)),
    ],
)
def test_only_the_planted_line_counts(suspects: list[tuple[str, int]], wanted: Ranks) -> None:
    assert ranks_of_line("a.go", 3, suspects) == wanted
