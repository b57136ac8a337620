"""The address follows the open card, and a link keeps its meaning from run to run."""

import re

import pytest
from locators import card, cell, clipboard, opened
from playwright.sync_api import Browser, Page, expect
from records import IMPLEMENTATIONS, Show, divergence, record, result

THREE = [divergence("go", task, id=f"go-{task}-1f") for task in ["sum", "max", "min"]]


def expect_open(page: Page, *tasks: str) -> None:
    titles = [re.compile(f" / {task}:") for task in tasks]
    expect(page.locator(".card[open] > summary")).to_have_text(titles)


def test_the_address_follows_the_card_through_reload_back_and_forward(show: Show) -> None:
    page = show(record(THREE))
    start = page.url
    opened(page, "go", "max")
    expect(page).to_have_url(start + "#go-max-1f")
    card(page, "go", "min").locator("summary").click()
    expect(page).to_have_url(start + "#go-min-1f")
    page.reload()
    expect_open(page, "max", "min")
    page.go_back()
    expect_open(page, "max")
    page.go_back()
    expect(page).to_have_url(start)
    expect_open(page, "sum")
    page.go_forward()
    expect_open(page, "max")
    card(page, "go", "max").locator("summary").click()
    expect(page).to_have_url(start)
    page.reload()
    expect_open(page)


@pytest.mark.parametrize("has_ids", [True, False])
def test_a_copied_link_opens_the_same_closed_card_after_a_fix(show: Show, has_ids: bool) -> None:
    divergences = [one if has_ids else {**one, "id": ""} for one in THREE]
    page = show(record(divergences))
    button = opened(page, "go", "min").get_by_role("button").last
    button.click()
    expect(button).to_have_text("Copied")
    address, fragment = clipboard(page).split("#")
    assert page.url.startswith(address + "#")
    show(record(divergences[1:]), "#" + fragment)
    expect_open(page, "min")
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("left", [THREE[1:], []])
def test_a_link_to_a_divergence_that_is_gone_says_so(show: Show, left: list) -> None:
    page = show(record(left, tasks=["sum"]), "#go-sum-1f")
    expect(page.get_by_role("alert")).to_contain_text("“go-sum-1f” is not in this report")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect_open(page)


def test_an_address_typed_into_the_open_page_is_followed(show: Show) -> None:
    page = show(record(THREE))
    page.evaluate("location.hash = '%zz<b>'")
    expect(page.get_by_role("alert")).to_contain_text("%zz")
    page.get_by_role("searchbox").fill("sum")
    page.evaluate("location.hash = 'go-min-1f'")
    expect(card(page, "go", "min").locator(".input")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_the_filter_lives_in_the_address(show: Show) -> None:
    page = show(record(THREE))
    start = page.url
    page.get_by_role("searchbox").fill("go/m")
    page.get_by_label("Failures only").check()
    card(page, "go", "min").locator("summary").click()
    expect(page).to_have_url(start + "#go-min-1f?filter=go%2Fm&failures=1")
    for step in [page.reload, page.go_back, page.reload]:
        step()
        expect(page.get_by_role("searchbox")).to_have_value("go/m")
        expect(page.get_by_label("Failures only")).to_be_checked()
        expect(page.locator(".card:visible")).to_have_count(2)
        expect(page.locator("#divergences h2 span")).to_have_text("2 of 3 shown")
    expect(page).to_have_url(start + "#?filter=go%2Fm&failures=1")


def test_the_address_never_names_a_card_that_was_not_opened(show: Show) -> None:
    page = show(record(THREE))
    start = page.url
    card(page, "go", "min").locator("summary").click(click_count=2)
    expect(page).to_have_url(start)


def test_the_slowest_cases_open_by_their_link_and_are_filtered(show: Show) -> None:
    results = [result(name, "sum", f"big-{name}", time_us=5) for name in IMPLEMENTATIONS]
    page = show(record(results=results), "#slowest")
    expect(page.locator("#slowest li:visible")).to_have_count(4)
    page.get_by_role("searchbox").fill("java")
    expect(page.locator("#slowest :is(h4, code):visible")).to_have_text(["java", "sum/big-java"])


def test_a_cell_opens_all_of_its_cards(show: Show) -> None:
    page = show(record([*THREE, divergence("go", "max", kind="crash")]))
    cell(page, "go", "max").click()
    page.reload()
    expect_open(page, "max", "max")


def test_without_the_script_a_link_opens_a_closed_card(show: Show, browser: Browser) -> None:
    address = show(record(THREE), "#go-min-1f").url
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(address)
        expect(card(page, "go", "min").locator(".cases")).to_have_text("small")
        expect(card(page, "go", "min").locator(".input")).to_be_in_viewport()
        expect(card(page, "go", "min").get_by_text("Link to this divergence")).to_be_visible()


def test_a_report_of_300_divergences(show: Show) -> None:
    divergences = [
        divergence(name, f"t{task}", failing=[f"{name}-{task}-case-{case}." for case in range(90)])
        for name in IMPLEMENTATIONS
        for task in range(75)
    ]
    page = show(record(divergences), "#python/t70/wrong-output")
    expect(page.locator(".card")).to_have_count(300)
    expect(page.locator(".cases li")).to_have_count(27_000)
    expect(card(page, "python", "t70").locator(".input")).to_be_in_viewport()
    expect(opened(page, "go", "t3").locator(".input")).to_be_in_viewport()
    page.go_back()
    expect(card(page, "python", "t70").locator(".input")).to_be_in_viewport()
    page.get_by_role("searchbox").fill("java-74-case-89.")
    expect(page.locator("#divergences h2 span")).to_have_text("1 of 300 shown")
    expect(card(page, "java", "t74")).to_be_in_viewport()
