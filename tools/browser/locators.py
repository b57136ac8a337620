"""Finds the parts of a report as a reader would, by their headings."""

from playwright.sync_api import Locator, Page


def cell(page: Page, name: str, task: str) -> Locator:
    column = page.locator("#matrix thead th").all_text_contents().index(name)
    row = page.locator("#matrix tr", has=page.get_by_role("rowheader", name=task, exact=True))
    return row.locator("td").nth(column - 1)


def card(page: Page, name: str, task: str) -> Locator:
    return page.locator(".card", has=page.locator("summary", has_text=f"{name} / {task}:"))


def opened(page: Page, name: str, task: str) -> Locator:
    cell(page, name, task).click()
    return card(page, name, task)


def clipboard(page: Page) -> str:
    """Pastes into the filter, so that the page needs no permission that a user's would lack."""
    box = page.get_by_role("searchbox")
    box.focus()
    page.keyboard.press("ControlOrMeta+v")
    return box.input_value()


def pair(page: Page, name: str, other: str) -> Locator:
    column = page.locator("#disagreements thead th").all_text_contents().index(other)
    heading = page.get_by_role("rowheader", name=name, exact=True)
    return page.locator("#disagreements tr", has=heading).locator("td").nth(column)
