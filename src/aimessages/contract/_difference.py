"""Finds where an answer first departs from the expected JSON, and says so in one line."""

import json
from collections.abc import Iterator
from decimal import Decimal
from itertools import zip_longest

from .._core.errors import Path, pointer, shorten

_NOTHING = object()
_LONGEST_SHOWN = 80
_SHOWN_BEFORE_DIFFERENCE = 20


def canonical_json(value: object) -> str:
    """Text that is equal when JavaScript sees equal JSON: 1 is 1.0 but not true."""
    return json.dumps(json.loads(json.dumps(value), parse_int=float), sort_keys=True)


def differences(expected: object, answered: object, place: Path = ()) -> Iterator[str]:
    if members := paired_members(expected, answered):
        for key, one, other in members:
            yield from differences(one, other, (*place, key))
    elif _NOTHING in (expected, answered) or canonical_json(expected) != canonical_json(answered):
        yield difference_at(place, expected, answered)


def paired_members(expected: object, answered: object) -> list[tuple[str | int, object, object]]:
    """The members of two lists or of two objects, side by side. Other values have none."""
    if isinstance(expected, dict) and isinstance(answered, dict):
        keys = expected | answered
        return [(key, expected.get(key, _NOTHING), answered.get(key, _NOTHING)) for key in keys]
    if isinstance(expected, list) and isinstance(answered, list):
        pairs = zip_longest(expected, answered, fillvalue=_NOTHING)
        return [(index, one, other) for index, (one, other) in enumerate(pairs)]
    return []


def difference_at(place: Path, expected: object, answered: object) -> str:
    texts = [_spelled(expected), _spelled(answered)]
    alike = next((index for index, (a, b) in enumerate(zip_longest(*texts)) if a != b), 0)
    skipped = alike - _SHOWN_BEFORE_DIFFERENCE
    # Two long values that begin alike would look the same once they are cut.
    if skipped > 0 and max(map(len, texts)) > _LONGEST_SHOWN:
        texts = [f"...{text[skipped:]}" for text in texts]
    one, other = (shorten(text, _LONGEST_SHOWN) for text in texts)
    path = json.dumps(pointer(place))[1:-1] or "the root"
    return f"at {path}: expected {one}, answered {other}"


def in_short(value: object) -> str:
    return shorten(_spelled(value), 2 * _LONGEST_SHOWN)


def _spelled(value: object) -> str:
    if value is _NOTHING:
        return "nothing"
    return str(value) if isinstance(value, Decimal) else json.dumps(value, default=float)
