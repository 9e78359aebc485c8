"""The public class. What it needs loads on first use, so that other programs never pay for it."""

import os
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any, Self

from .._core.errors import AppSchemaError, InvalidJSONError
from .._core.parts import tool_name
from .._json.text import dumps, loads


class AppSchema:
    """The schemas of an application's metadata, data parts and tools. Build it once and reuse it.

    Each schema is a JSON Schema or a type that Pydantic can describe, such as a model, a dataclass
    or a TypedDict. A tool is the schema of its input, or a mapping or object with `input_schema`
    and optionally `output_schema`, `description` and `to_model_output`. MCP's `inputSchema` and
    `outputSchema` are read too. An argument that is left out leaves that side unchecked.
    Raises AppSchemaError.
    """

    _hooks: dict[str, dict[str, object]]

    def __init__(
        self,
        *,
        metadata: object = None,
        data_parts: Mapping[str, object] | None = None,
        tools: Mapping[str, object] | None = None,
    ) -> None:
        from .from_python import describe, hooks_of

        self._compile(*describe(metadata, data_parts, tools))
        self._hooks = hooks_of(tools or {})

    @classmethod
    def from_json(cls, description: Mapping[str, Any]) -> Self:
        """Compile a parsed description."""
        app = cls.__new__(cls)
        app._compile(description, {})
        return app

    @classmethod
    def from_file(cls, path: str | os.PathLike[str]) -> Self:
        """Compile the description in a JSON file."""
        with open(path, "rb") as file:
            content = file.read()
        try:
            return cls.from_json(loads(content))
        except InvalidJSONError as error:
            raise AppSchemaError(os.fspath(path), "", str(error)) from None
        except AppSchemaError as error:
            raise AppSchemaError(os.fspath(path), error.pointer, error.cause) from None

    def to_json(self) -> dict[str, Any]:
        """The description in draft 2020-12, with every reference into its one `$defs`."""
        return deepcopy(self._description)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write the description as a file that `from_file` and the command read."""
        content = (dumps(self._description, indent=2, ensure_ascii=False) + "\n").encode()
        with open(path, "wb") as file:
            file.write(content)

    @property
    def tools(self) -> dict[str, dict[str, Any]]:
        """The tools by name, with self-contained schemas: for a provider, and for conversion."""
        return {
            name: deepcopy(tool) | self._hooks.get(name, {}) for name, tool in self._tools.items()
        }

    def __getstate__(self) -> tuple[object, object, object]:
        import pickle

        types = {}
        for location, python_type in self._types.items():
            # A local class or a lambda cannot travel, and its schema must then do alone.
            with suppress(pickle.PicklingError, AttributeError, TypeError):
                pickle.dumps(python_type)
                types[location] = python_type
        return self._description, self._hooks, types

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        description, hooks, types = state
        self._compile(description, types)
        self._hooks = hooks

    def _guards_output(self, part_type: str) -> bool:
        """Whether a model may not see this tool's raw output: it is retired, or has a hook."""
        name = tool_name({"type": part_type})
        return name not in self._tools or bool(self._hooks.get(name))

    def _compile(self, description: object, types: Mapping[Any, object]) -> None:
        from .description import map_payloads, normalize
        from .keywords import self_contained
        from .patterns import as_written
        from .rules import Rules

        self._description = normalize(description)
        shared = self._description.get("$defs", {})
        whole = map_payloads(self._description, lambda schema, _: self_contained(schema, shared))
        self._rules, self._types = Rules(whole, types), types
        # A model reads `\w` well, and OpenAI refuses the `\p{...}` that stands for it.
        for_models = map_payloads(whole, as_written)
        self._tools: dict[str, dict[str, Any]] = for_models.get("tools", {})
        self._hooks = {}
