"""Runs an application's schemas on jsonschema-rs."""

from functools import cache, cached_property
from typing import Any

from jsonschema_rs import ValidationError

from aimessages_types.validators import Problems, under, wrong

from .._json.text import dumps
from .explain import Explainer, compile_schema
from .keywords import Location, children, map_children
from .patterns import as_written
from .values import encodable, json_problem

_TYPE_NAMES = "object, array, string, number, integer, boolean or null, or a list of those"
# With one of these errors, Pydantic has refused a text for its pattern, or has not looked at it.
_UNMATCHED = {"string_pattern_mismatch", "missing", "json_invalid", "string_unicode"}


class PayloadValidator:
    """One self-contained, normalised schema, compiled."""

    def __init__(self, schema: Any) -> None:
        self._schema = schema
        self._takes_anything = schema is True or schema == {}
        self._engine = compile_schema(schema)

    def __call__(self, value: Any) -> Problems:
        if self._takes_anything:
            return ()
        if problems := json_problem(value):
            return problems
        try:
            is_valid = self._engine.is_valid(value)
        except ValueError:  # A lone surrogate.
            is_valid = self._engine.is_valid(encodable(value))
        return () if is_valid else self._explainer.problems(value)

    @cached_property
    def _explainer(self) -> Explainer:
        return Explainer(self._schema)


class TypedPayloadValidator(PayloadValidator):
    r"""Asks the Python type before it refuses, since the type's schema only comes close to it.

    To Pydantic, `\w` matches "ø". A pattern's flags are not in the schema, nor is what a type
    does to its input before it checks it.
    """

    def __init__(self, schema: Any, python_type: Any, *, is_input: bool) -> None:
        super().__init__(as_written(schema))
        self._type, self._is_input = python_type, is_input

    def __call__(self, value: Any) -> Problems:
        if not (problems := super().__call__(value)) or json_problem(value):
            return problems
        if others := self._without_patterns(value):
            # Strictly, or the text "nan" would pass for a number, and true for 1.
            return () if self._is_input and not self._errors(value, strict=True) else others
        return problems if self._errors(value) & _UNMATCHED else ()

    def _errors(self, value: Any, *, strict: bool | None = None) -> set[str]:
        import pydantic

        try:
            self._adapter.validate_json(dumps(value), strict=strict)
        except pydantic.ValidationError as error:
            return {fault["type"] for fault in error.errors()}
        except Exception:  # The type's own validator broke, so the schema's verdict stands.
            return _UNMATCHED
        return set()

    @cached_property
    def _adapter(self) -> Any:
        from pydantic import TypeAdapter

        return TypeAdapter(self._type)

    @cached_property
    def _without_patterns(self) -> PayloadValidator:
        def stripped(schema: Any, _: object = None) -> Any:
            return {k: v for k, v in map_children(schema, stripped).items() if k != "pattern"}

        return PayloadValidator(stripped(self._schema))


def schema_problem(schema: Any) -> Problems:
    """Why this is no schema that the engine can run, if it is not."""
    for problem in _meta_validator()(schema):
        if problem.path[-1:] == ("type",) and problem.code == "wrong-value":
            problem = problem._replace(expected=_TYPE_NAMES)
        return (problem,)
    return _pattern_problem(schema)


@cache
def _meta_validator() -> PayloadValidator:
    # The engine carries the meta-schemas with it.
    return PayloadValidator({"$ref": "https://json-schema.org/draft/2020-12/schema"})


def _pattern_problem(schema: Any) -> Problems:
    if not isinstance(schema, dict):
        return ()
    patterns: dict[Location, str] = {
        ("patternProperties", pattern): pattern for pattern in schema.get("patternProperties", ())
    }
    if "pattern" in schema:
        patterns["pattern",] = schema["pattern"]
    for path, pattern in patterns.items():
        try:
            compile_schema({"pattern": pattern})
        except ValidationError:
            return wrong("wrong-value", "a supported regular expression", pattern, *path)
    for child, steps in children(schema):
        if problems := _pattern_problem(child):
            for step in reversed(steps):
                problems = under(step, problems)
            return problems
    return ()
