"""Reads tests/field_cases: invented inputs that reproduce problems reported by the SDK's users."""

import json
from pathlib import Path

FIELD_CASES_FOLDER = Path(__file__).parents[1] / "field_cases"


def field_case(name):
    """A fresh copy of a case's messages or chunks."""
    return json.loads((FIELD_CASES_FOLDER / f"{name}.json").read_bytes())["input"]
