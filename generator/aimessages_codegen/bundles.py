"""Writes each root schema as one file that refers to nothing outside itself."""

import json
from typing import Any

from .shapes import Definitions
from .sources import Place, SchemaSet

SDK_MAJOR_VERSION = 7

Schema = dict[str, Any]


def write_bundles(schemas: SchemaSet, definitions: Definitions) -> dict[str, str]:
    return {
        f"bundles/{root.root_name}.json": _as_file(
            _Bundler(schemas, definitions).bundle(root.name, root.root_name)
        )
        for root in definitions.values()
        if root.root_name
    }


class _Bundler:
    def __init__(self, schemas: SchemaSet, definitions: Definitions) -> None:
        self.schemas = schemas
        self.definitions = definitions
        self.included: dict[str, Schema] = {}

    def bundle(self, name: str, root_name: str) -> Schema:
        reference = self.include(name)
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "$id": f"urn:aimessages:ai-sdk-{SDK_MAJOR_VERSION}:{root_name}",
            "title": name,
            "description": self.definitions[name].description,
            "$ref": reference,
            "$defs": self.included,
        }

    def include(self, name: str) -> str:
        if name not in self.included:
            source = self.schemas.sources[name]
            self.included[name] = {}  # Keeps a definition ahead of those that it uses.
            self.included[name] = self.copy(source.schema, source.place)
        return f"#/$defs/{name}"

    def copy(self, schema: Any, place: Place) -> Any:
        if isinstance(schema, bool):
            return schema
        copied: Schema = {}
        for keyword, value in schema.items():
            if keyword == "$ref":
                copied[keyword] = self.include(self.schemas.target(value, place))
            elif keyword == "properties":
                copied[keyword] = {key: self.copy(item, place) for key, item in value.items()}
            elif keyword in ("allOf", "anyOf", "oneOf"):
                copied[keyword] = [self.copy(item, place) for item in value]
            elif keyword in ("items", "additionalProperties", "if", "then"):
                copied[keyword] = self.copy(value, place)
            elif not keyword.startswith("x-"):
                copied[keyword] = value
        return copied


def _as_file(schema: Schema) -> str:
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
