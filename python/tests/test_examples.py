"""The worked examples of every task. A slash stands for a line break."""

from pathlib import Path

import pytest

from cases import output
from gamedp import tasks
from gamedp.registry import TASKS

EXAMPLES = {
    "predict-diff": {"4/5 3 7 10": "5", "4/1 5 233 7": "222"},
    "winner-scores": {"4/5 3 7 10": "1 15 10"},
    "stone-game-3": {"4/1 2 3 7": "Bob", "4/1 2 3 -9": "Alice", "4/1 2 3 6": "Tie"},
    "first-can-win": {"3/1 5 2": "false", "4/1 5 233 7": "true", "2/7 7": "true"},
    "first-move": {"4/1 5 233 7": "left"},
    "max-collect": {"4/8 15 3 7": "22", "4/5 3 7 10": "15"},
    "stone-game-2": {"5/2 7 9 4 4": "10", "6/1 2 3 4 5 100": "104"},
    "divisor-game": {"2": "true", "3": "false"},
    "move-sequence": {"4/5 3 7 10": "RRLL/15 10", "3/-1 -4 -2": "LRL/-5 -2"},
    "oracle-fuzz": {
        "42 4": "0 0/1 -22 -22/7 9 -19 -42 -19 45 -45 37 -58/8 -12 23 36 14 -14 0 44 21 4"
        "/agree 4 of 4"
    },
    "rolling-diff": {"4/5 3 7 10": "5"},
    "end-bonus": {"4 6/5 3 7 10": "15 16", "3 10/1 5 2": "13 5"},
    "stone-game-k": {"2 2/1 -5": "Alice"},
    "range-queries": {"4/5 3 7 10/3/0 3/1 2/2 2": "5/4/7"},
    "classify": {
        "outcome=win-loss state=index": "GAME_DP"
        "/Tabulate whether the mover wins, a boolean DP over O(n) states."
    },
    "crossover": {"42 2/5 10": "5 320 31 15/10 503 1023 55"},
    "memo-vs-table": {"4/1 5 233 7": "top-down 222/bottom-up 222"},
    "coins-line-1": {"0": "false", "1": "true", "2": "true", "3": "false", "4": "true"},
    "coins-line-2": {"3/1 2 2": "true", "3/1 2 4": "false", "0": "false"},
    "coins-line-3": {"3/3 2 2": "true", "3/1 2 4": "true", "3/1 20 4": "false", "2/7 7": "false"},
    "linear-diff": {"4/5 3 7 10": "5"},
}


@pytest.mark.parametrize("task", [name.decode() for name in TASKS])
def test_examples(task):
    for given, expected in EXAMPLES[task].items():
        assert output(task, given.replace("/", "\n")) == expected.replace("/", "\n") + "\n"


def test_every_task_file_is_registered():
    files = Path(tasks.__file__).parent.glob("[a-z]*.py")
    assert {file.stem.replace("_", "-").encode() for file in files} == set(TASKS)
