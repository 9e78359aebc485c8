# Written by `make generate` from schemas/. Do not edit.

"""Annotated metadata for the rules that Pydantic lacks, or applies differently from JSON Schema."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import BeforeValidator, Discriminator, GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema


@dataclass(frozen=True, eq=False)
class _Rule:
    holds: Callable[[Any], bool]
    complaint: str
    keywords: JsonSchemaValue

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self._check, handler(source))

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return {**handler(schema), **self.keywords}

    def _check(self, value: Any) -> Any:
        if value is not None and not self.holds(value):
            raise ValueError(self.complaint)
        return value


def starts_with(prefix: str) -> _Rule:
    # Pydantic's own pattern refuses a string with a lone surrogate.
    return _Rule(
        lambda text: text.startswith(prefix), f"must start with {prefix}", {"pattern": f"^{prefix}"}
    )


def without_keys(*keys: str) -> _Rule:
    forbidden: JsonSchemaValue = {key: {"not": {}} for key in keys}
    return _Rule(
        forbidden.keys().isdisjoint, f"must not have {' or '.join(keys)}", {"properties": forbidden}
    )


def by_tag(key: str, *prefixes: str) -> Discriminator:
    """Pick the member of a union by its tag, where some tags are only known by a prefix."""

    def tag(value: Any) -> str | None:
        found = value.get(key) if isinstance(value, dict) else getattr(value, key, None)
        if not isinstance(found, str):
            return None
        if found.startswith(prefixes):  # One call spares most tags the loop.
            for prefix in prefixes:
                if found.startswith(prefix):
                    return f"{prefix}*"
        return found

    return Discriminator(tag)


def _whole_float_as_int(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _refuse_number(value: Any) -> Any:
    if isinstance(value, int | float) and not isinstance(value, bool):
        raise ValueError("must be a boolean, not a number")
    return value


integer = BeforeValidator(_whole_float_as_int)
"""JSON makes no difference between 1 and 1.0."""

not_a_number = BeforeValidator(_refuse_number)
"""Literal[True] alone takes 1, even in strict mode."""
