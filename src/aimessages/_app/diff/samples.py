"""Guesses values of a case. The engine judges each, so a poor guess costs only an example."""

import math
import re
import warnings
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import islice
from typing import Any

from .library import KEYWORDS, Case, Library, key_of

_LARGEST = 100_000
_DEEPEST = 12
_DEEPEST_OPTIONAL = 2
_UNUSED_NAMES = ("other", "x", "0", "X")
_PROPERTY = re.compile(r"\\[pP]\{\w+\}")


def samples(case: Case, near: Any = None, depth: int = 0) -> Iterator[Any]:
    """Small values first, then those around the limits of the schema `near`."""
    values = case.values()
    if values is None and depth < _DEEPEST:
        guess = {"string": _strings, "array": _lists, "object": _objects}.get(case.kind, _numbers)
        yield from filter(case.holds, guess(case, case.narrowed(near or {}), depth))
    yield from values or ()


def some(library: Library, schemas: Sequence[Any], count: int = 1, depth: int = 0) -> list[Any]:
    key = key_of([[schema for schema in schemas if schema is not True], count, depth])
    if key not in library.samples:
        # The cases come with plain values first, which ends a recursive type soonest.
        found = (x for case in library.cases(schemas) for x in samples(case, None, depth))
        library.samples[key] = list(islice(found, count))
    return library.samples[key]


def unused_names(case: Case, taken: Sequence[str]) -> list[str]:
    patterns = [pattern for rules in case.stated("patternProperties") for pattern in rules]
    allowed = some(case.library, [{"type": "string"}, *case.stated("propertyNames")], 8)
    names = [*_UNUSED_NAMES, *map(_match, patterns), *allowed]
    return [name for name in dict.fromkeys(names) if name not in taken]


def with_member(case: Case, key: str | int, value: Any) -> Iterator[Any]:
    """Values of the case that have this field or item."""
    if isinstance(key, str):
        return ({**whole, key: value} for whole in islice(samples(case), 2))
    lists = islice(samples(case.narrowed({"minItems": key + 1})), 2)
    return ([*whole[:key], value, *whole[key + 1 :]] for whole in lists)


def _numbers(case: Case, near: Case, _: int) -> Iterator[float]:
    limits = [0, *(limit for keyword in KEYWORDS["number"] for limit in near.stated(keyword))]
    limits += [value for values in near.stated("enum") for value in values if type(value) is int]
    for limit in limits:
        yield from (math.floor(limit) + offset for offset in (0, 1, -1, 2))
        if abs(limit) < 2**53:
            yield from (limit + offset for offset in (0.5, -0.5, 2**-10, -(2**-10), 0))
            for unit in case.stated("multipleOf"):
                yield from ((limit // unit + offset) * unit for offset in (1, -1, 2))


def _sizes(case: Case, near: Case) -> list[int]:
    lower, upper = KEYWORDS[case.kind][:2]
    least = max(case.stated(lower), default=0)
    most, limit = (min(each.stated(upper), default=math.inf) for each in (case, near))
    sizes = dict.fromkeys((least, least + 1, least + 2, limit + 1))
    return [int(size) for size in sizes if size <= min(most, _LARGEST)]


def _strings(case: Case, near: Case, _: int) -> Iterator[str]:
    for pattern in case.stated("pattern"):
        yield from (_match(pattern, repeats) for repeats in (0, *_sizes(case, near)))
        yield from (_match(pattern) + "a" * size for size in _sizes(case, near))
    for letter in "a0A !z":
        yield from (letter * size for size in sorted(_sizes(case, near), key=lambda size: not size))


def _lists(case: Case, near: Case, depth: int) -> Iterator[list[Any]]:
    leading = max(map(len, case.stated("prefixItems")), default=0)
    for size in _sizes(case, near):
        count = min(size, 100) if any(case.stated("uniqueItems")) else 1
        indexes = range(min(size, leading + 1))
        options = [some(case.library, case.item(index), count, depth + 1) for index in indexes]
        if not all(options):
            return
        choices = (options[min(index, leading)] for index in range(size))
        yield [values[index % len(values)] for index, values in enumerate(choices)]


def _objects(case: Case, _: Case, depth: int) -> Iterator[dict[str, Any]]:
    def filled(name: str) -> dict[str, Any]:
        values = some(case.library, case.field(name), 1, depth + 1)
        return {name: values[0]} if values else {}

    whole: dict[str, Any] = {}
    for name in case.required():
        whole |= filled(name)
        if name not in whole:
            return
    yield whole
    if depth > _DEEPEST_OPTIONAL:
        return
    for name in case.declared() + unused_names(case, case.declared()):
        if name not in whole and (field := filled(name)):
            yield (whole := whole | field)


def _match(pattern: str, repeats: int = 0) -> str:
    """Text that is likely to match. Python's own parser is the only one at hand."""
    # It knows no Unicode property, so a digit or a letter stands in.
    pattern = _PROPERTY.sub(lambda found: "0" if found[0].startswith(r"\p{N") else "a", pattern)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _spell(import_module("re._parser").parse(pattern), repeats)
    except (re.error, OverflowError):
        return ""


def _spell(nodes: Any, repeats: int) -> str:
    text = ""
    for operation, argument in nodes:
        match str(operation):
            case "LITERAL":
                text += chr(argument)
            case "RANGE":
                text += chr(argument[0])
            case "IN":
                text += _spell(argument[:1], 0)
            case "CATEGORY":
                text += {"CATEGORY_DIGIT": "0", "CATEGORY_SPACE": " "}.get(str(argument), "a")
            case "ANY" | "NOT_LITERAL" | "NEGATE":
                text += "a"
            case "BRANCH":
                text += _spell(argument[1][0], repeats)
            case "SUBPATTERN":
                text += _spell(argument[-1], repeats)
            case "MAX_REPEAT" | "MIN_REPEAT":
                least, most, body = argument
                unit = _spell(body, 0)
                text += unit * min(max(least, repeats), most, _LARGEST // (len(unit) or 1))
    return text
