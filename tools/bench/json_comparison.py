"""What comparing as JSON costs, when no output equals the expected one by its bytes."""

import json
from collections.abc import Iterator, Mapping
from random import Random
from statistics import median

from tools.measure.command import Command
from tools.measure.driver import Session
from tools.measure.markdown import TIMES, judged, number, ratio, table
from tools.measure.suite import Case, passing_seconds, write_suite, write_vectors

from .echo import Echo

SEED = 42
TARGET = 0.5
ROUNDS = 5
WORDS = ("amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heath")


def objects(count: int) -> Iterator[dict[str, object]]:
    """Seeded objects of about 100 bytes."""
    random = Random(SEED)
    for _ in range(count):
        yield {
            "id": random.randrange(10**6),
            "name": random.choice(WORDS),
            "price": random.randrange(10**5) / 100,
            "active": random.random() < 0.5,
            "tags": random.sample(WORDS, 2),
            "size": {"w": random.randrange(100), "h": random.randrange(100)},
        }


def compact(value: Mapping[str, object]) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def rearranged(value: Mapping[str, object]) -> bytes:
    """The same value with spaces, and with its keys in another order."""
    return json.dumps(value, sort_keys=True).encode() + b"\n"


def compare(session: Session, echo: Echo, size: int) -> str:
    values = list(objects(size))

    def suite(mode: str, expected: Iterator[bytes]) -> Command:
        folder = session.scratch / mode
        write_vectors(folder / "vectors", "echo", map(Case, map(compact, values), expected))
        keys = {"vectors": "vectors", "compare": {"stdout": mode}, "impl": {"echo": echo.right}}
        return write_suite(folder, keys).plus("run")

    by_bytes, as_json = suite("bytes", map(compact, values)), suite("json", map(rearranged, values))
    rounds = [
        (passing_seconds(by_bytes, size), passing_seconds(as_json, size))
        for _ in range(1 if session.quick else ROUNDS)
    ]
    bytes_rate, json_rate = (size / median(times) for times in zip(*rounds))
    share = json_rate / bytes_rate
    rows = [
        ["`bytes`, all outputs equal", number(bytes_rate), ""],
        ["`json`, all in another layout", number(json_rate), judged(ratio(share), share >= TARGET)],
    ]
    session.target("Comparing as JSON to comparing bytes", f"≥ {TARGET}{TIMES}", rows[1][-1])
    return table([f"{size:,} cases", "Cases a second", f"Ratio, at least {TARGET}"], rows)
