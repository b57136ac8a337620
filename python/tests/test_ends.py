"""The tasks on Ends, against the oracle and against each other."""

import pytest

import oracles
from cases import line, on_row, output, random_row, small_rows
from gamedp import ends, vectorized
from gamedp.recursion import memoized_recursion
from gamedp.tasks import coins_line_3, end_bonus, linear_diff, max_collect, rolling_diff

SIGNED = list(small_rows(-(10**7), 10**7))
UNSIGNED = list(small_rows(0, 10**7))


@pytest.mark.parametrize("task", ["predict-diff", "rolling-diff", "linear-diff"])
def test_leads(task):
    for row in SIGNED:
        assert on_row(task, row) == line(oracles.ends_lead(row))


def test_totals_and_winners():
    for row in UNSIGNED:
        first, second = oracles.ends(row)
        winner = 1 if first > second else 2 if second > first else 0
        assert on_row("winner-scores", row) == line(winner, first, second)
        assert on_row("max-collect", row) == line(first)
        assert on_row("first-can-win", row) == line(first >= second)
        assert on_row("coins-line-3", row) == line(first > second)
    assert on_row("coins-line-3", []) == "false\n"


def test_moves_go_left_on_ties():
    for row in SIGNED:
        moves = oracles.ends_moves(row)
        assert on_row("move-sequence", row) == line(moves) + line(*oracles.ends(row))
        assert on_row("first-move", row) == {"L": "left\n", "R": "right\n"}[moves[0]]


def test_the_first_move_is_worth_the_lead():
    for row in SIGNED:
        rest = row.copy()
        coin = rest.pop(0 if on_row("first-move", row) == "left\n" else -1)
        assert coin - oracles.ends_lead(rest) == oracles.ends_lead(row)


@pytest.mark.parametrize("n", [1, 2, 57, 2000])
def test_replaying_the_moves_gives_the_totals(n):
    row = random_row(n, -(10**7), 10**7)
    moves, first, second = on_row("move-sequence", row).split()
    rest = row.copy()
    taken = [rest.pop(0 if move == "L" else -1) for move in moves]
    assert (sum(taken[::2]), sum(taken[1::2])) == (int(first), int(second))
    assert int(first) + int(second) == sum(row)
    assert int(first) - int(second) == ends.lead(row)


def test_queries_equal_each_slice_alone():
    for row in SIGNED[::5]:
        queries = [(i, j) for j in range(len(row)) for i in range(j + 1)]
        fields = [len(row), *row, len(queries), *(end for query in queries for end in query)]
        expected = "".join(line(oracles.ends_lead(row[i : j + 1])) for i, j in queries)
        assert output("range-queries", *fields) == expected


def test_many_queries_on_a_long_row():
    row = random_row(2000, -(10**7), 10**7)
    starts = random_row(5000, 0, 1995)
    queries = [f"{i} {i + 4}" for i in starts]
    expected = "".join(line(oracles.ends_lead(row[i : i + 5])) for i in starts)
    assert output("range-queries", len(row), *row, len(queries), *queries) == expected


@pytest.mark.parametrize("bonus", [0, 1, 10**4])
def test_parity_decides_who_earns_the_bonus(bonus):
    for row in small_rows(0, 10**4):
        assert output("end-bonus", len(row), bonus, *row) == line(*oracles.ends(row, bonus))
        first, second = end_bonus.solve(row, 0)
        expected = (first + bonus, second) if len(row) % 2 else (first, second + bonus)
        assert end_bonus.solve(row, bonus) == expected
        assert sum(expected) == sum(row) + bonus


def test_top_down_equals_bottom_up():
    for row in SIGNED:
        assert memoized_recursion(row) == oracles.ends_lead(row)
    for n in [*range(10, 200, 21), 200]:
        row = random_row(n, -(10**7), 10**7)
        lead = ends.lead(row)
        assert on_row("memo-vs-table", row) == f"top-down {lead}\nbottom-up {lead}\n"


def test_top_down_is_skipped_above_200():
    assert on_row("memo-vs-table", [1] * 201) == "top-down skipped\nbottom-up 1\n"


@pytest.mark.parametrize("size", [2, 10**9])
@pytest.mark.parametrize("n", [30, 101, ends.NUMPY_FROM - 1, ends.NUMPY_FROM, 3001])
def test_the_methods_agree_on_long_rows(n, size):
    row = random_row(n, -size, size)
    assert rolling_diff.solve(row) == linear_diff.solve(row) == ends.lead(row)
    assert coins_line_3.own_total(row) == max_collect.solve(row)


@pytest.mark.parametrize("solve", [ends.lead, rolling_diff.solve, linear_diff.solve])
def test_leads_need_64_bits(solve):
    assert solve([10**9, -(10**9)] * 1000) == 2000 * 10**9


def test_numpy_agrees_with_the_plain_loops():
    for row in [*SIGNED, random_row(150, -(10**9), 10**9), random_row(151, -2, 2)]:
        plain, fast = ends.plain_table(row), vectorized.ends_table(row)
        for i in range(len(row)):
            assert list(fast[i][i:]) == plain[i][i:]
        assert vectorized.own_total(row) == coins_line_3.plain_own_total(row)
        assert vectorized.rolling_lead(row) == rolling_diff.plain_lead(row)


@pytest.mark.parametrize("cells", [1, 2, 7, 16])
def test_strips_do_not_change_the_lead(monkeypatch, cells):
    monkeypatch.setattr(vectorized, "STRIP_CELLS", cells)
    for n in range(1, 40):
        row = random_row(n, -100, 100)
        assert vectorized.rolling_lead(row) == rolling_diff.plain_lead(row)
