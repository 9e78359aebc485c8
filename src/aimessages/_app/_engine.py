"""Runs an application's schemas on jsonschema-rs, and turns its errors into our problems."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any

from jsonschema_rs import Draft202012Validator, FancyRegexOptions, ValidationError

from aimessages_types.validators import ABSENT, ENOUGH_PROBLEMS, Problem, Problems, under, wrong

from .._errors import shorten
from ._keywords import Location, children
from ._values import count_values, encodable, json_problem

# The engine lists all errors or only the first, and a list costs time for each wrong value.
_MOST_VALUES_LISTED = 200

_TYPES = {"array": "a list", "integer": "an integer", "object": "an object", "null": "null"}
_EXPECTATIONS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "exclusiveMinimum": "more than {}",
    "exclusiveMaximum": "less than {}",
    "multipleOf": "a multiple of {}",
    "minLength": "a length of at least {}",
    "maxLength": "a length of at most {}",
    "minItems": "a length of at least {}",
    "maxItems": "a length of at most {}",
    "minProperties": "a field count of at least {}",
    "maxProperties": "a field count of at most {}",
    "const": "{}",
    "enum": "one of {}",
    "pattern": "a match for {}",
    "uniqueItems": "no repeated items",
    "anyOf": "one of the forms that the schema lists",
    "oneOf": "exactly one of the forms that the schema lists",
}


class PayloadValidator:
    """One self-contained, normalised schema, compiled."""

    def __init__(self, schema: Any) -> None:
        self._takes_anything = schema is True or schema == {}
        self._engine = _compile(schema)

    def __call__(self, value: Any) -> Problems:
        if self._takes_anything:
            return ()
        if problems := json_problem(value):
            return problems
        try:
            if self._engine.is_valid(value):
                return ()
        except ValueError:
            pass  # A lone surrogate, which the copy below does not have.
        problems_found = (
            problem for error in self._errors(encodable(value)) for problem in _explain(error)
        )
        located = (_locate(problem, value) for problem in islice(problems_found, ENOUGH_PROBLEMS))
        return tuple({problem.path: problem for problem in located}.values())

    def _errors(self, value: Any) -> Iterable[ValidationError]:
        if count_values(value) <= _MOST_VALUES_LISTED:
            return self._engine.iter_errors(value)
        try:
            self._engine.validate(value)
        except ValidationError as error:
            return [error]
        return []


def schema_problem(schema: Any) -> Problems:
    """Why this is no schema that the engine can run, if it is not."""
    return _meta_validator()(schema)[:1] or _pattern_problem(schema)


def _compile(schema: Any) -> Draft202012Validator:
    return Draft202012Validator(
        encodable(schema),
        offline=True,
        validate_formats=False,
        pattern_options=FancyRegexOptions(backtrack_limit=1_000_000),
    )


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
            _compile({"pattern": pattern})
        except ValidationError:
            return wrong("wrong-value", "a supported regular expression", pattern, *path)
    for child, steps in children(schema):
        if problems := _pattern_problem(child):
            for step in reversed(steps):
                problems = under(step, problems)
            return problems
    return ()


def _explain(error: ValidationError) -> Iterator[Problem]:
    """Problems without their values. The engine's own messages repeat the payload."""
    path, keyword = tuple(error.instance_path), error.kind.name
    details: dict[str, Any] = error.kind.as_dict()
    if keyword == "required":
        yield Problem((*path, details["property"]), "missing", "a value", ABSENT)
    elif keyword in ("additionalProperties", "unevaluatedProperties"):
        for key in details["unexpected"]:
            yield Problem((*path, key), "not-allowed", "no such field", None)
    elif keyword == "falseSchema":
        yield Problem(path, "not-allowed", "nothing", None)
    elif keyword == "type":
        names = [_TYPES.get(name, f"a {name}") for name in details["types"]]
        yield Problem(path, "wrong-type", " or ".join(names), None)
    elif details.get("context") and keyword in ("anyOf", "oneOf") and all(details["context"]):
        yield from _explain_union(path, keyword, details["context"])
    elif keyword == "pattern" and "pattern" not in details:
        yield Problem(path, "wrong-value", "text that its pattern can check in good time", None)
    else:
        limit = shorten(json.dumps(next(iter(details.values()), None), default=str), 80)
        expected = _EXPECTATIONS.get(keyword, f"a value that satisfies {keyword}").format(limit)
        code = "wrong-tag" if keyword in ("const", "enum") else "wrong-value"
        yield Problem(path, code, expected, None)


def _explain_union(
    path: Location, keyword: str, errors: list[list[ValidationError]]
) -> list[Problem]:
    """Report the branch that the value's type and tag point to, as for our own unions."""
    branches = [[problem for error in branch for problem in _explain(error)] for branch in errors]
    typed = [
        branch
        for branch in branches
        if not any(p.path == path and p.code in ("wrong-type", "wrong-tag") for p in branch)
    ]
    tagged = [
        branch
        for branch in typed
        if not any(p.path[:-1] == path and p.code == "wrong-tag" for p in branch)
    ]
    for candidates in (typed, tagged):
        if len(candidates) == 1:
            return candidates[0]
    rivals = tagged or typed or branches
    for first in rivals[0]:
        alike = [next((p for p in branch if p.path == first.path), None) for branch in rivals]
        if all(alike):
            expected = " or ".join(dict.fromkeys(p.expected for p in alike if p))
            return [first._replace(expected=shorten(expected, 100))]
    return [Problem(path, "wrong-value", _EXPECTATIONS[keyword], None)]


def _locate(problem: Problem, value: Any) -> Problem:
    """Find the problem in the caller's value. The engine saw a copy, and reads "1" as an index."""
    path: list[str | int] = []
    for step in problem.path:
        if isinstance(value, dict):
            step = str(step)
            if step not in value:
                step = next((key for key in value if _is_reported_as(key, step)), step)
            value = value.get(step, ABSENT)
        else:
            value = value[step]
        path.append(step)
    code = "wrong-value" if problem.code == "wrong-tag" else problem.code
    return Problem(tuple(path), code, problem.expected, value)


def _is_reported_as(key: str, step: str | int) -> bool:
    return bool(encodable(key) == step)
