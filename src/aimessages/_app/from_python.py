"""Turns the arguments of AppSchema into a description."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias, get_origin

from pydantic import PydanticUndefinedAnnotation, PydanticUserError, TypeAdapter
from pydantic.alias_generators import to_snake
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from .._core.boundary import read_field
from .._core.issues import describe_value
from .description import field_names
from .engine import schema_problem
from .keywords import Location, fault, map_children
from .patterns import portable, python_keywords
from .values import json_problem

Types: TypeAlias = dict[Location, object]
"""The Python types that schemas were made from, by their place in the description."""


def describe(metadata: object, data_parts: object, tools: object) -> tuple[dict[str, Any], Types]:
    description: dict[str, Any] = {}
    types: Types = {}
    if metadata is not None:
        description["metadata"] = _json_schema(metadata, ("metadata",), types)
    for key, given, read in (("dataParts", data_parts, _json_schema), ("tools", tools, _tool)):
        if isinstance(given, Mapping):
            description[key] = {n: read(item, (key, n), types) for n, item in given.items()}
        elif given is not None:
            raise fault((key,), f"expected a mapping by name, found a {type(given).__name__}")
    return description, types


def hooks_of(tools: Mapping[str, object]) -> dict[str, dict[str, object]]:
    hooks = {}
    for name, tool in tools.items():
        # Were it ignored, the model would get the very output that the hook is there to withhold.
        if callable(read_field(tool, "toModelOutput")):
            raise fault(("tools", name, "toModelOutput"), "unknown key: write to_model_output")
        if callable(hook := read_field(tool, "to_model_output")):
            hooks[name] = {"to_model_output": hook}
        elif hook is not None:
            cause = f"expected a function, found {describe_value(hook)}"
            raise fault(("tools", name, "to_model_output"), cause)
    return hooks


def _tool(tool: object, location: Location, types: Types) -> dict[str, Any]:
    if _is_input(tool):
        tool = {"inputSchema": tool}
    # The description's own check sees the other keys, so that a misspelt one is no silent gap.
    described: dict[str, Any] = dict.fromkeys(tool) if isinstance(tool, Mapping) else {}
    for key in field_names("AppTool"):
        described.pop(key, None)
        described.pop(to_snake(key), None)
        value = read_field(tool, key)
        if value is None:
            value = read_field(tool, to_snake(key))
        if value is not None:
            is_schema = key.endswith("Schema")
            described[key] = _json_schema(value, (*location, key), types) if is_schema else value
    if "inputSchema" not in described:
        cause = "expected a type, a JSON Schema of type object, or something with an input_schema"
        raise fault(location, cause)
    return described


def _is_input(tool: object) -> bool:
    if isinstance(tool, Mapping):
        return tool.get("type") == "object"
    return isinstance(tool, type) or get_origin(tool) is not None


def _json_schema(source: Any, location: Location, types: Types) -> Any:
    if isinstance(source, Mapping):
        return dict(source)
    if isinstance(source, bool | str | list | None):
        return source  # Not a type. The description's own check judges it.
    types[location] = source
    # The application reads a tool's input, and writes everything else.
    is_read = location[2:] == ("inputSchema",)
    mode: JsonSchemaMode = "validation" if is_read else "serialization"
    try:
        return TypeAdapter(source).json_schema(mode=mode, schema_generator=_PortableSchema)
    except (PydanticUserError, PydanticUndefinedAnnotation) as error:
        cause = error.message.splitlines()[0]
        raise fault(location, f"Pydantic cannot describe this type: {cause}") from error


class _PortableSchema(GenerateJsonSchema):
    """Without a default of inf or nan, which JSON cannot hold, or a pattern only Python reads."""

    def generate(self, schema: Any, mode: JsonSchemaMode = "validation") -> dict[str, Any]:
        self._patterns: dict[str, str | re.Pattern[str]] = {}
        return self._portable(super().generate(schema, mode))

    def str_schema(self, schema: Any) -> dict[str, Any]:
        described = super().str_schema(schema)
        if "pattern" in schema:
            self._patterns[described["pattern"]] = schema["pattern"]
        return described

    def _portable(self, schema: dict[str, Any], _: object = None) -> dict[str, Any]:
        copy = map_children(schema, self._portable)
        if json_problem(copy.get("default")):
            del copy["default"]
        if isinstance(pattern := copy.get("pattern"), str):
            if schema_problem({"pattern": portable(pattern)}):
                del copy["pattern"]
            elif pattern in self._patterns:
                copy |= python_keywords(self._patterns[copy.pop("pattern")])
        return copy
