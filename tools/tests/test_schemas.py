"""The published schemas accept the files that conform reads and writes."""

import json
import tomllib

import jsonschema_rs
import pytest

from tools.measure.command import ROOT

SAMPLES = [
    ("manifest", "conform.toml"),
    ("manifest", "harness/tests/formats/1-baseline/conform.toml"),
    ("record", "harness/tests/formats/1/record.json"),
    ("baseline", "harness/tests/formats/1-baseline/baseline.json"),
    *(("vectors", f"vectors/{path.name}") for path in sorted((ROOT / "vectors").iterdir())),
]


@pytest.mark.parametrize(("name", "path"), SAMPLES)
def test_a_real_file_fits_its_schema_and_a_wrong_one_does_not(name: str, path: str) -> None:
    schema = json.loads((ROOT / f"schemas/{name}.schema.json").read_bytes())
    text = (ROOT / path).read_text(encoding="utf-8")
    sample = tomllib.loads(text) if path.endswith(".toml") else json.loads(text)
    validator = jsonschema_rs.validator_for(schema)
    validator.validate(sample)
    assert not validator.is_valid({**sample, "format": 2})
