"""Reports open in headless Chromium: of a real red run, and of records that tests write."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, sync_playwright
from records import Json, Show

HERE = Path(__file__).resolve().parent
CONFORM = Path(os.environ.get("CONFORM", HERE.parents[1] / "target/release/conform")).resolve()

OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]

# Each task's one case: stdin and stdout.
CASES = {
    "sum": ("40 2\n", "42\n"),
    "count": ("9000\n", "".join(f"{number}\n" for number in range(9000))),
    "echo": ("7\n", "1\n"),
    "length": ("1 2 3\n", "3\n"),
}
# The tasks that each implementation has. None fails two, so that no card joins two tasks.
IMPLEMENTATIONS = {
    "good": ["*"],
    "sloppy": ["*"],
    "rude": ["sum", "echo", "length"],
    "clumsy": ["count"],
}


def conform(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    # Under GitHub Actions, the planned failures would go into the job's summary.
    env = {key: value for key, value in os.environ.items() if not key.startswith("GITHUB_")}
    command = [str(CONFORM), *arguments]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="session")
def report(tmp_path_factory: pytest.TempPathFactory) -> Path:
    suite = tmp_path_factory.mktemp("suite")
    manifest = "format = 1\n"
    for name, tasks in IMPLEMENTATIONS.items():
        run = json.dumps([sys.executable, str(HERE / "program.py"), name], ensure_ascii=False)
        manifest += f"[impl.{name}]\nrun = {run}\ntasks = {json.dumps(tasks)}\n"
    (suite / "conform.toml").write_text(manifest, encoding="utf-8")
    (suite / "vectors").mkdir()
    for task, (stdin, stdout) in CASES.items():
        cases = [{"id": "only", "stdin": stdin, "stdout": stdout}]
        vectors = {"format": 1, "task": task, "cases": cases}
        (suite / "vectors" / f"{task}.json").write_text(json.dumps(vectors))
    done = conform(suite, "run", "--html", "report.html")
    assert done.returncode == 1, done.stdout + done.stderr
    return suite / "report.html"


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    wanted = os.environ.get("CHROMIUM")
    names = [wanted] if wanted else ["chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.fail(f"found no {' or '.join(names)}: install Chromium, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def tab(browser: Browser) -> Iterator[Page]:
    """An empty tab. Every test fails if a report in it fetches anything or logs anything."""
    requests: list[str] = []
    complaints: list[str] = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(10_000)
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error.message))
        yield page
    assert {url.split("#")[0].rsplit("/")[-1] for url in requests} <= {"report.html"}
    assert complaints == []


@pytest.fixture
def page(tab: Page, report: Path) -> Page:
    """The report of the real run."""
    tab.goto(report.as_uri())
    return tab


@pytest.fixture
def show(tab: Page, tmp_path: Path) -> Show:
    """Renders a record, always to the same file, and loads that with the given fragment."""

    def show(record: Json, fragment: str = "") -> Page:
        (tmp_path / "record.json").write_text(json.dumps(record))
        done = conform(tmp_path, "report", "record.json", "--html", "report.html")
        assert done.stderr == ""
        tab.goto("about:blank")
        tab.goto((tmp_path / "report.html").as_uri() + fragment)
        return tab

    return show
