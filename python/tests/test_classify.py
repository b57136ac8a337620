"""The order of classify's rules, its reasons and its errors."""

import pytest

from cases import error_message, output

NIM_LIKE = "impartial=yes sum-of-games=yes"
KEYS = "outcome, state, impartial, sum-of-games or closed-form"


@pytest.mark.parametrize(
    ("traits", "label", "cost"),
    [
        (f"outcome=win-loss state=index {NIM_LIKE} closed-form=yes", "GRUNDY", "O(n) states"),
        (f"outcome=win-loss state=interval {NIM_LIKE}", "GRUNDY", "O(n^2) states"),
        (f"outcome=win-loss state=tree {NIM_LIKE}", "MINIMAX", "exponential"),
        (f"outcome=win-loss state=visited-set {NIM_LIKE}", "INTRACTABLE", "exponential"),
        (f"outcome=score state=index {NIM_LIKE}", "GAME_DP", "lead over O(n) states"),
        ("outcome=win-loss state=index impartial=yes", "GAME_DP", "boolean DP over O(n)"),
        ("outcome=win-loss state=interval sum-of-games=yes impartial=no", "GAME_DP", "O(n^2)"),
        ("outcome=score state=visited-set closed-form=yes", "GREEDY_OK", "O(n) or less"),
        ("Closed-Form=NO STATE=Tree outcome=Score", "MINIMAX", "pruning"),
    ],
)
def test_the_first_rule_that_fits(traits, label, cost):
    found, reason = output("classify", traits).splitlines()
    assert found == label
    assert cost in reason
    assert ("XOR applies" in reason) == (label == "GRUNDY")
    assert ("XOR does not apply" in reason) == ("score" in traits.lower())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "outcome: expected score or win-loss, found end of input"),
        (
            b"outcome=score",
            "state: expected index, interval, tree or visited-set, found end of input",
        ),
        (b"state=tree score", 'trait[1]: expected key=value, found "score"'),
        (b"Size=3", f'trait[0]: expected {KEYS}, found "Size"'),
        (b"=yes", f'trait[0]: expected {KEYS}, found ""'),
        (b"state=tree STATE=x", 'trait[1]: expected a new key, found "STATE"'),
        (b"IMPARTIAL=Yes=\xff", 'impartial: expected yes or no, found "Yes=\\xff"'),
    ],
)
def test_errors(data, message):
    assert error_message("classify", data) == message
