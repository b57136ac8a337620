"""The report of a real run, used with a mouse and a keyboard."""

import subprocess
from pathlib import Path

import pytest
from locators import card, cell, clipboard, opened
from playwright.sync_api import Browser, Locator, Page, expect


def pane(divergence: Locator, name: str) -> Locator:
    return divergence.locator(".panes figure", has=divergence.page.get_by_text(name, exact=True))


def is_dark(page: Page) -> bool:
    colour: str = page.evaluate("getComputedStyle(document.body).backgroundColor")
    return int(colour.removeprefix("rgb(").split(",")[0]) < 128


def tab_to(page: Page, target: Locator) -> None:
    for _ in range(30):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            expect(target).to_have_css("outline-style", "solid")
            return
    pytest.fail(f"Tab does not reach {target}")


def test_the_matrix_shows_verdicts_costs_and_holes(page: Page) -> None:
    expect(page.get_by_role("heading", level=1)).to_contain_text("divergences")
    for part in ["1 pass", "s · ", "iB"]:
        expect(cell(page, "good", "sum")).to_contain_text(part)
    expect(cell(page, "sloppy", "sum")).to_contain_text("1 mismatch")
    expect(cell(page, "rude", "count")).to_have_text("no results")


def test_a_red_cell_opens_its_divergence(page: Page) -> None:
    opened(page, "rude", "echo")
    expect(card(page, "sloppy", "sum").locator(".input")).to_be_hidden()
    divergence = opened(page, "sloppy", "sum")
    expect(divergence.locator(".input")).to_be_in_viewport()
    expect(divergence.locator(".hint", has_text="line-ending")).to_be_visible()
    expect(divergence.locator(".input")).to_have_text(r"40 2\n")
    expect(divergence).to_contain_text("byte 2 (0x2), line 1, column 3")
    expect(divergence.locator(".agreement")).to_have_text("expected = good = rude vs sloppy")
    expect(pane(divergence, "sloppy").locator(".text mark")).to_have_text([r"\r"])
    expect(pane(divergence, "good").locator("mark")).to_have_count(0)


def test_the_outputs_stand_side_by_side(page: Page) -> None:
    texts = opened(page, "sloppy", "sum").locator(".text")
    expect(texts).to_have_text([r"42\n", r"42\r\n", r"42\n", r"42\n"])
    assert len(set(texts.evaluate_all("all => all.map(text => text.offsetTop)"))) == 1


def test_the_hex_view_has_the_offsets_of_the_whole_output(page: Page) -> None:
    divergence = opened(page, "clumsy", "count")
    wrong = pane(divergence, "clumsy")
    expect(wrong.locator(".hex")).to_be_hidden()
    divergence.get_by_label("Hex").check()
    expect(wrong.locator(".text")).to_be_hidden()
    expect(wrong.locator(".hex mark")).to_be_visible()
    expect(wrong.locator(".hex mark")).to_have_text("78")
    whole = b"".join(b"%d\n" % number for number in range(9000)).replace(b"5000", b"5x00")
    rows = wrong.locator(".hex").inner_text().splitlines()[:-1]
    assert len(rows) > 4
    for row in rows:
        offset, *digits = row.split()[:9]
        assert whole[int(offset, 16) :].startswith(bytes.fromhex("".join(digits)))


@pytest.mark.parametrize(
    ("words", "tasks", "divergences"),
    [
        ("SUM", ["sum"], ["sloppy / sum"]),
        ("line-ending", ["sum"], ["sloppy / sum"]),
        ("mismatch rude", ["echo"], ["rude / echo"]),
        ("good length", ["length"], []),
        ("unheard-of", [], []),
    ],
)
def test_the_filter(page: Page, words: str, tasks: list[str], divergences: list[str]) -> None:
    page.get_by_role("searchbox").press_sequentially(words)
    expect(page.locator("#matrix tbody th:visible")).to_have_text(tasks)
    titles = page.locator(".card > summary:visible").all_inner_texts()
    assert [title.split(":")[0] for title in titles] == divergences
    expect(page.locator("#matrix h2 span")).to_have_text(f"{len(tasks)} of 4 shown")


def test_failures_only(page: Page) -> None:
    page.get_by_label("Failures only").check()
    expect(page.locator("#matrix tbody th:visible")).to_have_text(["count", "echo", "sum"])
    page.get_by_label("Failures only").uncheck()
    expect(page.locator("#matrix tbody th:visible")).to_have_count(4)


@pytest.mark.parametrize("has_clipboard_api", [True, False])
def test_the_copied_command_reproduces(page: Page, report: Path, has_clipboard_api: bool) -> None:
    if not has_clipboard_api:
        page.evaluate("delete Navigator.prototype.clipboard")
    button = opened(page, "sloppy", "sum").get_by_role("button").first
    button.click()
    expect(button).to_have_text("Copied")
    command = ["sh", "-c", clipboard(page)]
    assert subprocess.check_output(command, cwd=report.parent, timeout=60) == b"42\r\n"


def test_the_theme_follows_the_system_until_it_is_switched(page: Page) -> None:
    assert not is_dark(page)
    page.emulate_media(color_scheme="dark")
    assert is_dark(page)
    page.get_by_role("button", name="Light theme").click()
    assert not is_dark(page)
    page.reload()
    assert not is_dark(page)
    page.emulate_media(color_scheme="light")
    page.get_by_role("button", name="Dark theme").click()
    assert is_dark(page)


def test_the_keyboard_alone_is_enough(page: Page) -> None:
    keyboard = page.keyboard
    keyboard.type("/sum")
    expect(page.locator("#matrix tbody th:visible")).to_have_text(["sum"])
    keyboard.press("Escape")
    expect(page.locator("#matrix tbody th:visible")).to_have_count(4)
    tab_to(page, page.get_by_label("Failures only"))
    keyboard.press("Space")
    expect(page.locator("#matrix tbody th:visible")).to_have_count(3)
    tab_to(page, page.get_by_role("button", name="Dark theme"))
    keyboard.press("Enter")
    assert is_dark(page)

    link, divergence = cell(page, "sloppy", "sum").locator("a"), card(page, "sloppy", "sum")
    tab_to(page, link)
    keyboard.press("Enter")
    expect(divergence.locator("> summary")).to_be_focused()
    tab_to(page, divergence.get_by_label("Hex"))
    keyboard.press("Space")
    expect(pane(divergence, "sloppy").locator(".hex")).to_be_visible()
    tab_to(page, divergence.get_by_role("button").first)
    keyboard.press("Enter")
    expect(divergence.get_by_role("button").first).to_have_text("Copied")
    tab_to(page, divergence.get_by_role("link", name="Back to the tasks"))
    keyboard.press("Enter")
    expect(link).to_be_focused()
    assert clipboard(page) == divergence.locator(".command pre").first.text_content()


def test_markup_in_an_output_stays_text(page: Page) -> None:
    divergence = opened(page, "rude", "echo")
    script = "</pre><script>window.injected = 1</script>"
    expect(pane(divergence, "rude").locator(".text")).to_contain_text(r"\x00\x1b\xff]]>" + script)
    expect(divergence.locator(".stderr")).to_contain_text(script)
    expect(page.locator("script, img")).to_have_count(1)
    assert page.evaluate("window.injected") is None


def test_a_narrow_window_does_not_scroll_sideways(page: Page) -> None:
    page.set_viewport_size({"width": 360, "height": 640})
    for name, task in [("rude", "echo"), ("clumsy", "count")]:
        divergence = opened(page, name, task)
        expect(divergence.locator("> summary")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_without_javascript_cells_and_hex_still_work(browser: Browser, report: Path) -> None:
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(report.as_uri())
        divergence = opened(page, "sloppy", "sum")
        divergence.get_by_label("Hex").check()
        expect(pane(divergence, "sloppy").locator(".hex mark")).to_be_visible()
        expect(page.locator("button:visible, #filter:visible")).to_have_count(0)
