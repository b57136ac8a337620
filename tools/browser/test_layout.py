"""What must fit on a phone and on a laptop."""

import base64

import pytest
from locators import cell
from playwright.sync_api import Locator, expect
from records import IMPLEMENTATIONS, Json, Show, divergence, outputs, record

# The number of lines that the first occurrence of some words takes, and where they end.
PLACE_OF_WORDS = """(element, words) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(words));
    const [node, range] = [walker.currentNode, new Range()];
    range.setStart(node, node.data.indexOf(words));
    range.setEnd(node, node.data.indexOf(words) + words.length);
    return [range.getClientRects().length, range.getBoundingClientRect().right];
}"""


def binary(data: bytes) -> Json:
    return {"base64": base64.b64encode(data).decode()}


def heights(parts: Locator) -> list[float]:
    return parts.evaluate_all("all => all.map(one => one.getBoundingClientRect().height)")


@pytest.mark.parametrize("width", [360, 1000, 1280, 1360])
def test_binary_data_starts_in_hex_and_its_rows_fit(show: Show, width: int) -> None:
    data, edited = binary(b"\xffabcdef\x80" * 2 + b"\0" * 8), b"\xffabcdef\x7f\xffabcdef\x80"
    minimal = {"stdin": data, "stdin_bytes": 24, "expected": data, "actual": binary(edited)}
    more = {"passing": binary(edited + b"\0" * 8), "outputs": outputs(go=1)}
    page = show(record([divergence("go", "sum", minimal=minimal, **more)]))
    page.set_viewport_size({"width": width, "height": 800})
    expect(page.locator(".input mark")).to_have_text(["80"])
    expect(page.locator(".twin mark")).to_have_text(["7f"])
    for dump in [page.locator(".input"), page.locator(".hex").first]:
        expect(dump).to_be_visible()
        assert dump.evaluate(PLACE_OF_WORDS, ".abcdef.")[0] == 1
        assert dump.evaluate("e => e.scrollWidth <= e.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("names", [IMPLEMENTATIONS, [*IMPLEMENTATIONS, "js"]])
def test_a_verdict_is_not_broken_on_a_phone(show: Show, names: list[str]) -> None:
    page = show(record([divergence(name, "stone-game") for name in names], names=names))
    page.set_viewport_size({"width": 360, "height": 640})
    assert cell(page, "go", "stone-game").evaluate(PLACE_OF_WORDS, "mismatch")[0] == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_place_of_a_crash_is_on_the_screen_of_a_phone(show: Show) -> None:
    stderr = f'  File "/{"folder/" * 20}port.py", line 12, in solve\n    row[9]\n    ~~~^^^\n'
    page = show(record([divergence("python", "sum", kind="crash", stderr=stderr)]))
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.locator(".stderr").evaluate(PLACE_OF_WORDS, "line 12")[1] < 360


def test_controls_are_large_enough_for_a_finger(show: Show) -> None:
    page = show(record([divergence("go", "sum", outputs=outputs(go=1))]))
    page.set_viewport_size({"width": 360, "height": 640})
    assert min(heights(page.locator(":is(a, button, summary, label):visible"))) >= 44


def test_a_long_list_of_ids_unfolds_whole(show: Show) -> None:
    page = show(record([divergence("go", "sum", failing=[f"case-{at}" for at in range(352)])]))
    expect(page.locator(".cases")).to_be_hidden()
    page.get_by_text("352 ids").click()
    assert page.locator(".cases").evaluate("e => e.scrollHeight === e.clientHeight")
