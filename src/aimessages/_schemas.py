"""Hands out the bundled JSON Schemas."""

import json
from typing import Any

from aimessages_types.validators import VALIDATORS

from ._errors import UnknownSchemaError

SCHEMA_NAMES = tuple(VALIDATORS)


def get_schema(name: str) -> dict[str, Any]:
    """A fresh copy of a self-contained JSON Schema, such as "ui-messages"."""
    from importlib.resources import files  # Slow to load, and most programs never get here.

    if name not in SCHEMA_NAMES:
        raise UnknownSchemaError(f"no schema named {name!r}: choose from {', '.join(SCHEMA_NAMES)}")
    bundle = files("aimessages_types") / "bundles" / f"{name}.json"
    schema: dict[str, Any] = json.loads(bundle.read_bytes())
    return schema
