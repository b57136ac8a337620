"""Builds run records for the tests that need more than the small real run gives."""

from collections.abc import Sequence
from typing import Any, Protocol

from playwright.sync_api import Page

Json = dict[str, Any]
IMPLEMENTATIONS = ["rust", "go", "java", "python"]


class Show(Protocol):
    def __call__(self, record: Json, fragment: str = "") -> Page: ...


def result(name: str, task: str, case: str, verdict: str = "pass", **more: Any) -> Json:
    return {"impl": name, "task": task, "case": case, "verdict": verdict, **more}


def divergence(name: str, task: str, **more: Any) -> Json:
    """A wrong answer. Its failing cases are `failing`, or else one case."""
    failing = more.get("failing", ["small"])
    minimal = {"stdin": "1 2\n", "stdin_bytes": 4, "expected": "3\n", "actual": "4\n"}
    minimal |= more.pop("minimal", {})
    fields = {"impl": name, "task": task, "cases": len(failing), "case": failing[0]}
    return {**fields, "reproduce": f"printf '1 2' | {name} {task}", "minimal": minimal, **more}


def outputs(**wrong: int) -> list[Json]:
    """What each implementation prints. Those with the same number give the same wrong answer."""
    groups = {name: wrong.get(name, 0) for name in IMPLEMENTATIONS}
    return [
        {"impl": name, "camp": group, "end": "", "bytes": f"{3 + group}\n"}
        for name, group in groups.items()
    ]


def record(
    divergences: Sequence[Json] = (),
    results: Sequence[Json] = (),
    tasks: Sequence[str] = (),
    names: Sequence[str] = IMPLEMENTATIONS,
    **more: Any,
) -> Json:
    """Every cell passes one case, and has a failed result for each case of its divergences."""
    tasks = list(dict.fromkeys([*tasks, *(part["task"] for part in [*divergences, *results])]))
    rows = [result(name, task, "fine") for name in names for task in tasks]
    for one in divergences:
        verdict = "crash" if one.get("kind") == "crash" else "mismatch"
        cases = one.get("failing", [one["case"]])
        rows += [result(one["impl"], one["task"], case, verdict) for case in cases]
    plan = {"impls": names, "tasks": [{"name": task, "cases": 1} for task in tasks]}
    lists = {"divergences": divergences, "results": [*rows, *results]}
    return {"format": 1, "plan": plan, **lists, **more}
