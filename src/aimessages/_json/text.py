"""Reads and writes JSON without losing what JavaScript can put in it."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NoReturn

import msgspec

from .._core.boundary import as_json, is_model
from .._core.errors import InvalidJSONError, Issue, pointer
from .._core.options import require_size, wrong_option
from .faults import explain
from .walk import containers, mapped, members

MAX_DOCUMENT_BYTES = 256 * 2**20
_WIDEST_INDENT = 32


def loads(data: str | bytes | bytearray, *, max_bytes: int = MAX_DOCUMENT_BYTES) -> Any:
    """Parse JSON, without validating it. InvalidJSONError gives the cause and the place.

    Bytes may be UTF-8, with or without a BOM, or UTF-16. Lone surrogates and big integers are kept.
    A str is measured against `max_bytes` by its characters.
    """
    if not isinstance(data, str | bytes | bytearray):
        raise InvalidJSONError(f"expected JSON as str or bytes, found {type(data).__name__}")
    require_size("max_bytes", max_bytes)
    if len(data) > max_bytes:
        raise InvalidJSONError(f"the document is larger than the limit of {max_bytes} bytes")
    return parse_json(data.removeprefix("\ufeff") if isinstance(data, str) else data)


def parse_json(data: str | bytes | bytearray) -> Any:
    """Like loads, for text that we wrote ourselves or whose size has a limit of its own."""
    try:
        return msgspec.json.decode(data)
    except (msgspec.DecodeError, ValueError, RecursionError):
        pass  # It is twice as quick as json, but refuses the half of an emoji that a page can send.
    try:
        return json.loads(data, parse_constant=refuse_constant, parse_float=_finite_float)
    except (ValueError, RecursionError) as error:
        raise InvalidJSONError(explain(data, error)) from None


def is_json_text(text: str) -> bool:
    try:
        parse_json(text)
    except InvalidJSONError:
        return False
    return True


def dumps(value: object, *, indent: int | None = None, ensure_ascii: bool = True) -> str:
    """Write JSON or models as compact JSON text that can always be encoded as UTF-8."""
    if indent is not None and indent not in range(_WIDEST_INDENT + 1):
        raise wrong_option("indent", f"a number of spaces up to {_WIDEST_INDENT}", indent)
    try:
        text = json.dumps(
            value,
            ensure_ascii=ensure_ascii,
            allow_nan=False,
            check_circular=False,
            indent=indent,
            separators=(",", ":" if indent is None else ": "),
            default=_model_as_json,
        )
    except RecursionError:
        raise InvalidJSONError("the value is nested too deeply, or contains itself") from None
    except (TypeError, ValueError) as error:
        cause: object = error
        with suppress(RecursionError):
            cause = next(unwritable(value), error)
        raise InvalidJSONError(str(cause)) from None
    return escape_surrogates(text)


def escape_surrogates(json_text: str) -> str:
    """Write lone surrogates as escapes, as JavaScript does. UTF-8 has no form for them."""
    return (
        json_text if json_text.isascii() else json_text.encode(errors="backslashreplace").decode()
    )


def refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON number")


def _finite_float(text: str) -> float:
    """Python reads 1e999 as infinity, which could not be written again."""
    number = float(text)
    if math.isinf(number):
        raise ValueError("the number is too large")
    return number


def with_json_leaves(value: object) -> Any:
    """An application's values may hold dates, UUIDs and the like: Pydantic spells them."""
    return mapped(value, _spelled)


def unwritable(value: object) -> Iterator[Issue]:
    """The places at which `value` is not JSON. Raises RecursionError if it contains itself."""
    for keys, holder in containers([value]):
        for key, item in members(holder):
            if is_model(item):
                issues = unwritable(with_json_leaves(item))
            elif isinstance(item, float) and not math.isfinite(item):
                issues = iter([Issue("", "not-json", f"{item} is not a JSON number")])
            elif not isinstance(item, str | int | float | dict | list | tuple | None):
                issues = iter([Issue("", "not-json", _not_json(item))])
            else:
                continue
            place = pointer([*keys, key][1:])
            yield from (replace(issue, path=place + issue.path) for issue in issues)


def _model_as_json(value: object) -> Any:
    if not is_model(value):
        raise TypeError(_not_json(value))
    return with_json_leaves(value)


def _not_json(value: object) -> str:
    return f"a {type(value).__name__} is not a JSON value"


def _spelled(leaf: object) -> object:
    if leaf is None or isinstance(leaf, (str, int, float)):
        return leaf
    if is_model(leaf):
        return with_json_leaves(as_json(leaf))
    from pydantic_core import to_jsonable_python

    try:
        return to_jsonable_python(leaf)
    except ValueError:
        return leaf  # dumps refuses it, with its path.
