"""What the page says of the run as a whole: its top, the matrix and the lists after the cards."""

import pytest
from locators import cell
from playwright.sync_api import Locator, expect
from records import IMPLEMENTATIONS, Show, divergence, record, result

TASKS = [f"stone-game-variant-{number}" for number in range(40)]


def is_red(part: Locator, style: str) -> bool:
    colour: str = part.evaluate("(element, style) => getComputedStyle(element)[style]", style)
    red, green, _ = map(int, colour.removeprefix("rgb(").removesuffix(")").split(","))
    return red > green + 10


def test_the_page_says_which_run_it_is(show: Show) -> None:
    about = {
        "date": "2026-03-04T05:06:07Z",
        "commit": "0a1b2c3-dirty",
        "command": "conform run --quiet",
        "filters": ["--task sum"],
        "toolchains": {"go": "1.22.1"},
    }
    run = record(tasks=["sum", "decode"], about=about)
    section = show(run).locator("#about")
    for part in ["2026-03-04", "0a1b2c3-dirty", "run --quiet", "--task sum", "go: 1.22.1"]:
        expect(section).to_contain_text(part)
    expect(section.locator("p")).to_have_text("Compared byte for byte.")
    run["plan"]["tasks"][1]["comparison"] = "json"
    show(run)
    expect(section).to_contain_text("byte for byte, except")
    expect(section).to_contain_text("json, in decode")
    run["plan"]["tasks"][0]["comparison"] = "json"
    show(run)
    expect(section).not_to_contain_text("byte for byte")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_drift_makes_the_top_red_although_every_cell_is_green(show: Show, scheme: str) -> None:
    page = show(record(tasks=["sum"]))
    page.emulate_media(color_scheme=scheme)
    assert not is_red(page.locator("header"), "backgroundColor")
    drift = "the vectors have drifted:\n  sum: 2 cases differ"
    warnings = [{"severity": "warning", "text": f"warning {number}"} for number in range(60)]
    show(record(tasks=["sum"], problems=[*warnings, {"severity": "failure", "text": drift}]))
    expect(page.locator("td.bad")).to_have_count(0)
    assert is_red(page.locator("header"), "backgroundColor")
    expect(page.locator("header")).to_contain_text("No case failed, but the run did.")
    expect(page.locator("#problems .error")).to_be_in_viewport()
    assert page.locator("#problems .error pre").inner_text() == drift


def test_cases_that_no_card_lists_are_still_on_the_page(show: Show) -> None:
    verdicts = {"old-bug": "known-failure", "late": "not-run", "unexplained": "timeout"}
    page = show(record(results=[result("go", "sum", *pair) for pair in verdicts.items()]))
    for verdict in verdicts.values():
        expect(cell(page, "go", "sum").get_by_text(f"1 {verdict}")).to_be_visible()
    expect(page.locator("#other-cases li")).to_have_text(["unexplained", "old-bug"])


def test_the_slowest_cases_are_ranked_apart_by_whether_they_were_served(show: Show) -> None:
    served = [result("java", "sum", f"served-{time}", time_us=time) for time in range(1, 9)]
    alone = result("java", "sum", "example", time_us=90_000, peak_memory_kib=2048)
    page = show(record(results=[*served, alone]))
    page.get_by_text("Slowest cases").click()
    slowest = [f"sum/served-{time} {time} µs" for time in [8, 7, 6, 5, 4]]
    expect(page.get_by_role("region", name="Served").locator("li")).to_have_text(slowest)
    own_process = page.get_by_role("region", name="In a process of their own").locator("li")
    expect(own_process).to_have_text(["sum/example 90 ms · 2.0 MiB"])


@pytest.mark.parametrize("width", [360, 1280])
def test_four_columns_fit_and_their_names_stay_in_view(show: Show, width: int) -> None:
    known = [result(name, TASKS[0], "k", "known-failure", count=12345) for name in IMPLEMENTATIONS]
    page = show(record([divergence("python", TASKS[-1])], known, TASKS))
    page.set_viewport_size({"width": width, "height": 700})
    page.locator(".frame").evaluate("e => { e.scrollIntoView(); e.scrollTop = e.scrollHeight }")
    expect(cell(page, "python", TASKS[-2])).to_be_in_viewport(ratio=0.95)
    expect(page.get_by_role("columnheader", name="python")).to_be_in_viewport(ratio=0.95)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_in_a_table_that_does_not_fit_a_failing_task_is_first_and_red(show: Show) -> None:
    names = [f"port-{number}" for number in range(9)]
    page = show(record([divergence(names[-1], TASKS[-1])], tasks=TASKS, names=names))
    page.set_viewport_size({"width": 390, "height": 700})
    red, green = (
        page.get_by_role("rowheader", name=task, exact=True) for task in [TASKS[-1], TASKS[0]]
    )
    expect(red).to_be_in_viewport()
    assert (is_red(green, "color"), is_red(red, "color")) == (False, True)
    expect(page.get_by_role("columnheader", name=names[0])).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
