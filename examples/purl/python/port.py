"""The library packageurl-python."""

import json

import conform
from packageurl import PackageURL


def solve(task: str, data: bytes) -> str:
    try:
        purl = PackageURL.from_string(conform.text(data))
    except ValueError as error:
        raise conform.RejectionError(error) from None
    if task == "parse":
        parts = {key: part or None for key, part in purl._asdict().items()}
        return json.dumps(parts, separators=(",", ":")) + "\n"
    if task == "canonical":
        return json.dumps(purl.to_string()) + "\n"
    raise NotImplementedError(f"unknown task: {task}")
