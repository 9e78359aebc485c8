"""Copies of a document with one field changed. Some are still valid: a judge decides."""

import copy
from dataclasses import dataclass
from functools import cache
from typing import Any

from support.random_histories import PAYLOAD_KEYS, UNKNOWN_KEYS, definitions

REMOVED = object()
ODD_VALUES = [None, True, False, 0, 1, 1.0, -1, 0.5, 2**53, "", "x", "1", [], [1], {}, {"a": 1}]


@dataclass(frozen=True)
class Mutant:
    document: Any
    path: tuple
    value: Any  # What now stands at the path, or REMOVED.


def walk(value, path=()):
    """Every value in a document, with its path."""
    yield path, value
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(child, (*path, key))


def objects_in(document):
    return [value for _, value in walk(document) if isinstance(value, dict)]


@cache
def _constants_by_field():
    """Each field name in schemas/, with the tags that it takes anywhere."""
    constants = {}
    for schema in objects_in(definitions()):
        for name, field in schema.get("properties", {}).items():
            known = constants.setdefault(name, [])
            if isinstance(field, dict):
                known += [field["const"]] if "const" in field else field.get("enum", [])
    return constants


def mutate(rng, document):
    """Removes or replaces one value, or adds a field that belongs to some other object."""
    # A change inside a payload tests little, so leave out what lies under its keys.
    free_keys = {*PAYLOAD_KEYS, *UNKNOWN_KEYS} - {"type"}
    places = [(path, old) for path, old in walk(document) if free_keys.isdisjoint(path)]
    path, old = rng.choice(places)
    if isinstance(old, dict) and rng.random() < 0.5:
        path = (*path, rng.choice(list(_constants_by_field())))
    elif path and rng.random() < 0.3:
        return _with_value(document, path, REMOVED)
    tags = _constants_by_field().get(path[-1]) if path else None
    return _with_value(document, path, rng.choice(rng.choice([ODD_VALUES, tags or ODD_VALUES])))


def _with_value(document, path, value):
    if not path:
        return Mutant(copy.deepcopy(value), path, value)
    changed = parent = copy.deepcopy(document)
    for key in path[:-1]:
        parent = parent[key]
    if value is REMOVED:
        del parent[path[-1]]
    else:
        parent[path[-1]] = copy.deepcopy(value)
    return Mutant(changed, path, value)
