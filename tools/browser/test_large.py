"""Reports of many divergences: what the first screen says, and how little work a search is."""

import pytest
from locators import card, cell, pair
from playwright.sync_api import expect
from records import IMPLEMENTATIONS, Json, Show, divergence, outputs, record, result

REACH = {"lines": 3000, "reached": 1999}
GAP = {"file": "lib/parse.go", "first": 10, "last": 90, "lines": 61}


def many(number: int) -> Json:
    """Java is wrong alone in every third divergence. In the rest Go and Python are wrong alike."""
    divergences = [
        divergence(
            "go" if at % 3 else "java",
            f"t{at % 2}",
            id=f"d{at}",
            failing=[f"case-{at}-{case}." for case in range(20)],
            outputs=outputs(go=1, python=1) if at % 3 else outputs(java=1),
            passing="1 3\n",
        )
        for at in range(number)
    ]
    coverage = [{"impl": name, **REACH, "unreached": [GAP]} for name in IMPLEMENTATIONS]
    excused = [{"impl": "go", "by": "pin", "cases": 4}]
    return record(divergences, coverage=coverage, excused=excused)


def test_the_overview_and_ten_entries_fit_the_first_screen(show: Show) -> None:
    page = show(many(60))
    for part in ["#matrix", "#disagreements", "#reached", "#excuses"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".card").nth(9)).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".gist").first).to_contain_text(r"1 2\n")
    expect(page.locator(".gist").first).to_contain_text("expected = rust = go = python vs java")
    expect(page.locator("#reached summary").first).to_contain_text("66.6% 1999 of 3000 lines")
    page.locator("#reached summary").first.click()
    expect(page.get_by_text("rust: lib/parse.go:10-90 (61 lines)")).to_be_visible()


@pytest.mark.parametrize("width", [360, 1280])
def test_a_pair_leads_to_the_entries_in_which_it_disagrees(show: Show, width: int) -> None:
    page = show(many(60))
    page.set_viewport_size({"width": width, "height": 800})
    expect(pair(page, "go", "python")).to_have_text("0")
    for one, other, entries in [("go", "java", 60), ("java", "expected", 20), ("rust", "go", 40)]:
        expect(pair(page, one, other)).to_have_text(str(entries))
        pair(page, one, other).locator("a").press("Enter")
        expect(page.locator(".card:visible")).to_have_count(entries)
        expect(page.locator(".card:visible > summary").first).to_be_focused()
        expect(page.locator(".card:visible").first).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("java!=expected")
    expect(page.locator(".card:visible")).to_have_count(20)


def test_a_cell_with_many_divergences_lists_them(show: Show) -> None:
    page = show(many(60))
    cell(page, "java", "t1").click()
    expect(page.locator(".card:visible")).to_have_count(10)
    expect(page.locator(".card[open]")).to_have_count(0)


def test_a_search_of_1000_divergences_writes_only_what_changes(show: Show) -> None:
    page = show(many(1000))
    expect(page.locator(".card")).to_have_count(1000)
    drawn = "all => all.filter(one => one.checkVisibility()).length"
    assert page.locator(".divergence").evaluate_all(drawn) == 0
    page.get_by_role("searchbox").fill("case-999-19")
    expect(page.locator("#divergences h2 span")).to_have_text("1 of 1000 shown")
    expect(card(page, "java", "t1").locator("visible=true")).to_be_in_viewport()
    page.evaluate("""() => {
        window.writes = 0;
        new MutationObserver((changes) => (window.writes += changes.length))
            .observe(document.body, { subtree: true, attributes: true, childList: true });
    }""")
    page.keyboard.type(".")
    assert page.evaluate("window.writes") == 0
    page.get_by_role("searchbox").fill("case-993-19.")
    assert 0 < page.evaluate("window.writes") < 10


def test_known_failures_are_listed_under_what_excused_them(show: Show) -> None:
    notes = {"a": "It trims.", "b": "it fails in the same way at main", "c": "Reported upstream."}
    results = [result("go", "sum", case, "known-failure", note=notes[case]) for case in notes]
    excused = [
        {"impl": "go", "by": "rule", "what": "input ^ ", "why": "It trims.", "cases": 1},
        {"impl": "go", "by": "rule", "what": "case x", "why": "Stale.", "cases": 0},
        {"impl": "go", "by": "since", "what": "main", "cases": 1},
        {"impl": "go", "by": "pin", "cases": 1},
    ]
    page = show(record(results=results, excused=excused))
    totals = "Excused 1 by --since, 1 by a pin, 1 by a rule, 1 rule excused nothing"
    expect(page.locator("#excuses summary")).to_have_text(totals)
    for case, excuse in [("a", "the rule for input ^"), ("b", "--since main"), ("c", "a pin")]:
        found = page.locator("#other-cases > div", has_text=f"Excused by {excuse}")
        expect(found.locator("li")).to_have_text([case])
        expect(found).to_contain_text(notes[case])
