"""What the filter finds."""

import pytest
from playwright.sync_api import expect
from records import Show, divergence, record, result

HINTS = [{"id": "pitfall:greedy", "text": "Both players go for the larger end."}]
PATHS = {"json_differences": [{"path": "$.items[0].name", "expected": "1", "actual": "2"}]}
RECORD = record(
    [
        divergence("go", "stone-game-k", id="5be1", failing=["tie-1", "tie-77"], cause="c"),
        divergence("go", "coins", failing=["lone-coin"], cause="c"),
        divergence("java", "stone-game-k", hints=HINTS, failing=["go-first"]),
        divergence("python", "algorithm", kind="crash", stderr="IndexError: out of range"),
        divergence("rust", "decode", trigger="a character above U+FFFF", minimal=PATHS),
    ],
    [result("rust", "coins", "old-bug", "known-failure")],
)


@pytest.mark.parametrize(
    ("words", "names", "cells"),
    [
        ("go", ["go"], 4),
        ("go/stone-game-k", ["go"], 1),
        ("go / stone-game-k: mismatch", ["go"], 1),
        ("IndexError", ["python"], 1),
        ("tie-77", ["go"], 1),
        ("stone-game-k/tie-77", ["go"], 1),
        ("java tie-77", [], 0),
        ("lone-coin", ["go"], 1),
        ("5be1", ["go"], 1),
        ("greedy", ["java"], 1),
        ("u+ffff", ["rust"], 1),
        ("$.items[0]", ["rust"], 1),
        ("old-bug", [], 1),
    ],
)
def test_the_filter_finds(show: Show, words: str, names: list[str], cells: int) -> None:
    page = show(RECORD)
    page.get_by_role("searchbox").fill(words)
    titles = page.locator(".card > summary:visible").all_inner_texts()
    assert [title.split(" / ")[0] for title in titles] == names
    expect(page.locator("#matrix tbody td:not(.aside)")).to_have_count(cells)


def test_a_name_before_a_slash_is_not_part_of_a_longer_name(show: Show) -> None:
    names = ["go", "mongo"]
    page = show(record([divergence(name, "sum") for name in names], names=names))
    page.get_by_role("searchbox").fill("go/sum")
    expect(page.locator(".card:visible .divergence")).to_have_attribute("data-impl", "go")


def test_the_case_that_was_found_is_highlighted(show: Show) -> None:
    page = show(RECORD)
    page.get_by_role("searchbox").fill("go tie-7")
    expect(page.locator(".found")).to_have_text(["tie-77"])
    page.keyboard.press("Escape")
    expect(page.locator(".found")).to_have_count(0)
