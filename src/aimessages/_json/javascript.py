"""Spells and compares values as JavaScript does, where the difference reaches a model."""

import json
import math
from decimal import Context, Decimal
from typing import Any

import msgspec

from .._core.errors import InvalidJSONError
from .text import dumps, escape_surrogates

_HIGHEST_ARRAY_INDEX = 2**32 - 2


def stringify(value: object) -> str:
    """The text of JSON.stringify, except that integers beyond 2**53 keep every digit."""
    try:
        try:
            if _is_spelled_alike(value):
                return msgspec.json.encode(value).decode()
        except ValueError:
            pass  # A lone surrogate, or an integer that is too long.
        return escape_surrogates(_spell(value))
    except RecursionError:
        raise InvalidJSONError("the value is nested too deeply, or contains itself") from None


def _is_spelled_alike(value: Any) -> bool:
    """Whether it is plain JSON, with no whole float, exponent or key that may be an index."""
    kind = type(value)
    if kind is dict:
        for key in value:
            if type(key) is not str or key.isdigit():
                return False
        value = value.values()
    elif kind is float:
        return not value.is_integer() and 1e-4 < abs(value) < math.inf
    elif kind is not list:
        return kind is bool or value is None or kind is str or kind is int
    for item in value:
        if type(item) is not str and type(item) is not int and not _is_spelled_alike(item):
            return False
    return True


def _spell(value: object) -> str:
    if isinstance(value, str):
        return json.encoder.encode_basestring(value)
    if isinstance(value, dict):
        members = {_key_text(key): item for key, item in value.items()}
        keys = sorted(members, key=_key_order)
        return "{" + ",".join([f"{_spell(key)}:{_spell(members[key])}" for key in keys]) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(_spell, value)) + "]"
    return _spell_float(value) if isinstance(value, float) else dumps(value)


def _key_text(key: object) -> str:
    """The key as it is stored. str() would give the name of an enum's member, or "None"."""
    if isinstance(key, str):
        return key
    return json.dumps(key) if isinstance(key, int | float | None) else str(key)


def _key_order(text: str) -> int:
    """Objects list the keys that look like array indexes first, in numeric order."""
    is_index = len(text) <= 10 and text.isascii() and text.isdigit() and str(int(text)) == text
    return min(int(text), _HIGHEST_ARRAY_INDEX + 1) if is_index else _HIGHEST_ARRAY_INDEX + 1


def _spell_float(number: float) -> str:
    if not math.isfinite(number):
        return "null"
    if number == 0:
        return "0"
    # The application's own decimal context may round to fewer digits than a double has.
    digits = Decimal(repr(float(number))).normalize(Context(prec=17))
    return format(digits, "f" if 1e-6 <= abs(number) < 1e21 else "e")


def same_json(one: Any, other: Any) -> bool:
    """Equality as JavaScript has it for JSON: true is not 1."""
    pairs = [(one, other)]
    for left, right in pairs:
        if left is right:
            continue
        if isinstance(left, dict) and isinstance(right, dict) and left.keys() == right.keys():
            pairs.extend((item, right[key]) for key, item in left.items())
        elif isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
            pairs.extend(zip(left, right, strict=True))
        elif isinstance(left, bool) or isinstance(right, bool) or left != right:
            return False
    return True
