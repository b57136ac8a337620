"""What a card shows of a divergence."""

import base64
import subprocess
from pathlib import Path

import pytest
from locators import cell, clipboard
from playwright.sync_api import Browser, Locator, expect
from records import Json, Show, divergence, outputs, record, result

FRAMES = "".join(f"\tat Solver.step(Solver.java:{line})\n" for line in range(60))
JAVA = 'Exception in thread "main" java.lang.StackOverflowError'
GO = "panic: runtime error: index out of range [3] with length 3"
PYTHON = "IndexError: list index out of range"


def crash(stderr: str, **more: object) -> Json:
    return divergence("python", "sum", kind="crash", stderr=stderr, outputs=outputs(), **more)


def top(part: Locator) -> float:
    return part.evaluate("element => element.getBoundingClientRect().top")


def test_every_failing_case_is_listed(show: Show) -> None:
    ids = [f"random-{number}" for number in range(90)]
    new = record([divergence("go", "sum", failing=ids)])
    expect(show(new).locator(".card .cases li")).to_have_text(ids)
    del new["divergences"][0]["failing"]
    expect(show(new).locator(".card .cases li")).to_have_text(ids)


def test_an_old_record_that_cannot_tell_two_mismatches_apart_says_so(show: Show) -> None:
    page = show(record([divergence("go", "sum"), divergence("go", "sum", case="other")]))
    expect(page.locator(".card[open] .cases li")).to_have_text(["small", "other"])
    expect(page.locator(".card[open]")).to_contain_text("does not say which of them")


def test_a_result_with_a_count_is_not_a_case(show: Show) -> None:
    counted = result("go", "sum", "fuzzed", "mismatch", count=40, time_us=9_000_000)
    page = show(record([divergence("go", "sum", cases=41)], [counted]))
    expect(cell(page, "go", "sum")).to_contain_text("41 mismatch")
    expect(page.locator(".cases li")).to_have_text(["small"])
    expect(page.locator(".card")).to_contain_text("40 more without their ids")
    expect(page.locator("main")).not_to_contain_text("fuzzed")


@pytest.mark.parametrize(
    ("stderr", "exception"),
    [(f"{JAVA}\n{FRAMES}", JAVA), (f"{GO}\n{FRAMES}", GO), (f"{FRAMES}{PYTHON}\n", PYTHON)],
    ids=["java", "go", "python"],
)
def test_a_crash_card_leads_with_its_exception(show: Show, stderr: str, exception: str) -> None:
    page = show(record([crash(stderr)]))
    expect(page.locator(".exception")).to_have_text(exception)
    for part in [exception, "31 lines more"]:
        expect(page.locator(".stderr")).to_contain_text(part)
    assert top(page.locator(".exception")) < top(page.locator(".input"))
    expect(page.locator(".panes figure:visible")).to_have_count(0)
    page.get_by_text("What each program printed").click()
    expect(page.locator(".panes figure:visible")).to_have_count(5)


def test_a_trace_is_not_wrapped_and_the_records_exception_is_used(show: Show) -> None:
    stderr = f"    total = {'x + ' * 40}row[9]\n{' ' * 172}^^^^^^\n{PYTHON}\n"
    page = show(record([crash(stderr, exception="the record's own line")]))
    page.set_viewport_size({"width": 390, "height": 800})
    expect(page.locator(".exception")).to_have_text("the record's own line")
    lines = "e => e.clientHeight / parseFloat(getComputedStyle(e).lineHeight)"
    assert 3 < page.locator(".stderr").evaluate(lines) < 4
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("has_script", [True, False])
@pytest.mark.parametrize("command", ["cat", None])
def test_the_downloaded_input_reproduces(
    show: Show, browser: Browser, tmp_path: Path, command: str | None, has_script: bool
) -> None:
    stdin = bytes(range(256)) * 256
    minimal = {"stdin": {"base64": base64.b64encode(stdin).decode()}, "stdin_bytes": len(stdin)}
    saved = "cat < .conform/failures/sum-1f.in"
    page = show(
        record([divergence("go", "sum", minimal=minimal, reproduce=saved, command=command)])
    )
    with browser.new_context(java_script_enabled=False) as context:
        if not has_script:
            address, page = page.url, context.new_page()
            page.goto(address)
        with page.expect_download() as download:
            page.locator("a[download]").click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
        shown = page.locator(".command pre").first.inner_text()
    assert subprocess.check_output(["sh", "-c", shown], cwd=tmp_path, timeout=60) == stdin


def test_a_part_of_an_input_is_not_offered_as_the_whole(show: Show) -> None:
    minimal = {"stdin": "7" * 65536, "stdin_bytes": 65537}
    page = show(record([divergence("go", "sum", minimal=minimal, command="cat")]))
    expect(page.locator("a[download]")).to_have_count(0)
    expect(page.locator(".card")).to_contain_text("it is over 64 KiB")


def test_json_paths_take_the_place_of_the_byte_offset(show: Show) -> None:
    differences = [
        {"path": "$.items[0].name", "expected": '"é"', "actual": '"?"'},
        {"path": "$.total", "expected": "3", "actual": None},
    ]
    minimal = {"json_differences": differences, "mutated": True}
    words = {"trigger": "a letter above U+007F", "checker": "names differ\nin item 0"}
    page = show(record([divergence("go", "sum", minimal=minimal, **words)]))
    cells = ["$.items[0].name", '"é"', '"?"', "$.total", "3", "(absent)"]
    expect(page.locator(".json tbody tr > *")).to_have_text(cells)
    assert top(page.locator(".json")) < top(page.locator(".panes"))
    expect(page.locator(".card")).not_to_contain_text("differs at byte")
    for part in [*words.values(), "made by mutation"]:
        expect(page.locator(".card")).to_contain_text(part)


def test_divergences_of_one_cause_are_one_card(show: Show) -> None:
    longer = {"stdin": "5 6 7 8\n", "stdin_bytes": 8, "expected": "8\n", "actual": "5\n"}
    shared = [
        divergence("go", "alone"),
        divergence("go", "max", id="m1", cause="c", failing=["big-1", "big-2"], minimal=longer),
        divergence("go", "sum", id="s1", cause="c"),
    ]
    page = show(record(shared), "#m1")
    expect(page.locator(".card")).to_have_count(2)
    title = page.locator(".card[open] > summary")
    expect(title).to_contain_text("go / sum: mismatch in 1 case and 2 cases in 1 other task")
    expect(page.locator("#m1 .input")).to_have_text(r"5 6 7 8\n")
    expect(page.locator("#m1 .input")).to_be_in_viewport()
    expect(page.locator("#m1 .cases li")).to_have_text(["big-1", "big-2"])
    for task, anchor in [("sum", "#s1"), ("max", "#m1")]:
        cell(page, "go", "alone").click()
        cell(page, "go", task).click()
        expect(title).to_contain_text("go / sum")
        expect(page.locator(f"{anchor} .input")).to_be_in_viewport()
        assert page.url.endswith(anchor)
    expect(page.locator("#m1 .text")).to_have_text([r"8\n", r"5\n"])
    expect(page.locator("#m1 .panes")).to_be_in_viewport()
    expect(page.locator(".current")).to_have_id("m1")
    page.locator("#m1").get_by_role("link", name="Back to the tasks").click()
    expect(cell(page, "go", "max").locator("a")).to_be_focused()
    button = page.locator("#m1").get_by_role("button").last
    button.click()
    expect(button).to_have_text("Copied")
    assert clipboard(page).endswith("report.html#m1")


def test_the_edit_to_the_twin_is_marked_however_far_in_it_lies(show: Show) -> None:
    start = "word " * 2000
    minimal = {"stdin": start + "a\t\n", "stdin_bytes": len(start) + 3}
    page = show(record([divergence("go", "sum", minimal=minimal, passing=start + "a\n")]))
    expect(page.locator(".input mark")).to_have_text([r"\t"])
    expect(page.locator(".gist mark")).to_have_text([r"\t"])
    expect(page.locator(".twin mark")).to_have_text([""])
    assert top(page.locator(".input")) == top(page.locator(".twin"))


def test_the_old_output_follows_the_wrong_one(show: Show) -> None:
    old = {"impl": "go@main", "camp": 0, "end": "", "bytes": "3\n", "old": True}
    page = show(record([divergence("go", "sum", outputs=[*outputs(go=1), old])]))
    names = ["expected", "go", "before: go@main", "rust", "java", "python"]
    expect(page.locator(".panes figcaption b")).to_have_text(names)


def test_the_best_suspect_is_shown_among_its_neighbours(show: Show) -> None:
    best = {"impl": "go", "file": "sum.go", "line": 8, "text": "\t\t\ttotal++"}
    best |= {"before": ["\t\tif odd {"], "after": ["\t\t}"]}
    page = show(record([divergence("go", "sum", suspects=[best, {**best, "line": 80}])]))
    rows = page.locator(".suspects span:visible").all_text_contents()
    assert rows == ["7 if odd {", "8     total++", "9 }"]
    page.get_by_text("1 less likely").click()
    expect(page.locator(".suspect:visible")).to_have_text(["8 total++", "80 total++"])
