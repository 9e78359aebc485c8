"""Says where and why a value fails a schema. The engine's own messages repeat the payload."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from jsonschema_rs import Draft202012Validator, FancyRegexOptions, ValidationError

from aimessages_types.validators import ABSENT, ENOUGH_PROBLEMS, Problem, Problems

from .._core.errors import shorten
from .._json.extent import extent_of
from .keywords import Location, map_children
from .values import encodable

# The engine lists all errors or only the first, and a list costs time for each wrong value.
_MOST_VALUES_LISTED = 200

# Codes that never leave this module.
_UNION, _WRONG_TAG = "union", "wrong-tag"
_UNION_MARK = "x-aimessages-union"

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
ENGINE_OPTIONS: dict[str, Any] = {
    "offline": True,
    "validate_formats": False,
    "pattern_options": FancyRegexOptions(backtrack_limit=1_000_000),
}


def compile_schema(schema: Any) -> Draft202012Validator:
    return Draft202012Validator(encodable(schema), **ENGINE_OPTIONS)


class Explainer:
    """Follows one branch of each union: the one that the value's type and tag point to.

    The engine would explain every branch, which takes exponential time in a recursive schema. So it
    gets a schema in which each union only says that it failed.
    """

    def __init__(self, schema: Any) -> None:
        self._unions: list[tuple[str, list[Any]]] = []
        sealed = self._seal(schema)
        self._shared = sealed.get("$defs", {}) if isinstance(sealed, dict) else {}
        self._engine = compile_schema(sealed)
        self._branch_engines: dict[int, list[Draft202012Validator]] = {}

    def problems(self, value: Any) -> Problems:
        """At least one problem, for a value that is known to fail."""
        found = self._open(_run(self._engine, encodable(value), ()))
        by_path = {p.path: _in_original(p, value) for p in islice(found, ENOUGH_PROBLEMS)}
        return tuple(by_path.values()) or (Problem((), "wrong-value", "a valid value", value),)

    def _seal(self, schema: Any) -> Any:
        if not isinstance(schema, dict):
            return schema
        sealed = map_children(schema, lambda child, _: self._seal(child))
        for keyword in ("anyOf", "oneOf"):
            if branches := sealed.pop(keyword, None):
                failure = {"not": {_UNION_MARK: len(self._unions)}}
                self._unions.append((keyword, branches))
                test = {"if": {keyword: branches}, "else": failure}
                sealed["allOf"] = [*sealed.get("allOf", ()), test]
        return sealed

    def _open(self, problems: Iterable[Problem]) -> Iterator[Problem]:
        for problem in problems:
            if problem.code == _UNION:
                yield from self._open(self._best_branch(problem))
            else:
                yield problem

    def _best_branch(self, union: Problem) -> list[Problem]:
        index = int(union.expected)
        keyword, schemas = self._unions[index]
        if index not in self._branch_engines:
            self._branch_engines[index] = [
                compile_schema({"allOf": [schema], "$defs": self._shared}) for schema in schemas
            ]
        branches = [
            [
                inner
                for problem in _run(engine, union.found, union.path)
                for inner in (self._best_branch(problem) if problem[:2] == union[:2] else [problem])
            ]
            for engine in self._branch_engines[index]
        ]
        vague = union._replace(code="wrong-value", expected=_EXPECTATIONS[keyword])
        return (all(branches) and _choose(branches, union.path)) or [vague]


def _choose(branches: list[list[Problem]], path: Location) -> list[Problem]:
    """The problems of the one likely branch, or else a problem that all likely branches have."""
    typed = [
        branch
        for branch in branches
        if not any(p.path == path and p.code in ("wrong-type", _WRONG_TAG) for p in branch)
    ]
    tagged = [
        branch
        for branch in typed
        if not any(p.path[:-1] == path and p.code == _WRONG_TAG for p in branch)
    ]
    rivals = tagged or typed or branches
    if len(rivals) == 1:
        return rivals[0]
    for first in rivals[0]:
        alike = [next((p for p in branch if p.path == first.path), None) for branch in rivals]
        if all(p and p.code != _UNION for p in alike):
            expected = " or ".join(dict.fromkeys(p.expected for p in alike if p))
            return [first._replace(expected=shorten(expected, 100))]
    return []


def _run(engine: Draft202012Validator, value: Any, path: Location) -> Iterator[Problem]:
    errors: Iterable[ValidationError] = ()
    if extent_of(value, _MOST_VALUES_LISTED).values < _MOST_VALUES_LISTED:
        errors = engine.iter_errors(value)
    else:
        try:
            engine.validate(value)
        except ValidationError as first:
            errors = [first]
    for error in errors:
        places = list(_places(value, tuple(error.instance_path))) or [((), value)]
        steps, found = next((p for p in places if p[1] == error.instance), places[0])
        yield from _translate(error, (*path, *steps), found)


def _places(value: Any, steps: Location) -> Iterator[tuple[Location, Any]]:
    """What a path of the engine's may mean: it drops empty keys, and reads the key "07" as 7."""
    if not steps:
        yield (), value
    options: list[tuple[Any, Location]] = []
    if isinstance(value, list) and steps and steps[0] in range(len(value)):
        options = [(steps[0], steps[1:])]
    elif isinstance(value, dict):
        if steps:
            options = [(key, steps[1:]) for key in value if _reads_as(key, steps[0])]
        if "" in value:
            options.append(("", steps))
    for key, rest in options:
        for place, found in _places(value[key], rest):
            yield (key, *place), found


def _reads_as(key: str, step: str | int) -> bool:
    if isinstance(step, str):
        return key == step
    return key != "" and key.removeprefix("+").lstrip("0") == str(step).lstrip("0")


def _translate(error: ValidationError, path: Location, found: Any) -> Iterator[Problem]:
    keyword = error.kind.name
    details: dict[str, Any] = error.kind.as_dict()
    if keyword == "required":
        yield Problem((*path, details["property"]), "missing", "a value", ABSENT)
    elif keyword in ("additionalProperties", "unevaluatedProperties"):
        for key in details["unexpected"]:
            yield Problem((*path, key), "not-allowed", "no such field", None)
    elif keyword == "falseSchema":
        yield Problem(path, "not-allowed", "nothing", found)
    elif keyword == "type":
        names = [_TYPES.get(name, f"a {name}") for name in details["types"]]
        yield Problem(path, "wrong-type", " or ".join(names), found)
    elif keyword == "not" and isinstance(mark := details["schema"], dict) and _UNION_MARK in mark:
        yield Problem(path, _UNION, str(mark[_UNION_MARK]), found)
    elif keyword == "pattern" and "pattern" not in details:
        yield Problem(path, "wrong-value", "text that its pattern can check in good time", found)
    else:
        expected = f"a value that satisfies {keyword}"
        if keyword in _EXPECTATIONS:
            limit = json.dumps(next(iter(details.values()), None), default=str)
            expected = _EXPECTATIONS[keyword].format(shorten(limit, 80))
        code = _WRONG_TAG if keyword in ("const", "enum") else "wrong-value"
        yield Problem(path, code, expected, found)


def _in_original(problem: Problem, value: Any) -> Problem:
    """The engine saw a copy without lone surrogates."""
    path: list[str | int] = []
    for step in problem.path:
        if isinstance(value, dict):
            step = next((key for key in value if encodable(key) == step), step)
            value = value.get(step, ABSENT)
        else:
            value = value[step]
        path.append(step)
    code = "wrong-value" if problem.code == _WRONG_TAG else problem.code
    return Problem(tuple(path), code, problem.expected, value)
