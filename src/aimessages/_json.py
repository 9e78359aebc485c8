"""Reads and writes JSON without losing what JavaScript can put in it."""

import json
import math
from collections.abc import Iterator
from typing import Any, NoReturn

from ._boundary import as_json, is_model
from ._errors import InvalidJSONError, Issue, pointer


def loads(data: str | bytes | bytearray) -> Any:
    """Parse JSON, without validating it.

    Bytes may be UTF-8, with or without a BOM, or UTF-16. Lone surrogates and big integers are kept.
    """
    try:
        return json.loads(data, parse_constant=_refuse_constant)
    except RecursionError:
        raise InvalidJSONError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise InvalidJSONError(f"not JSON: {error}") from None


def dumps(value: object, *, indent: int | None = None, ensure_ascii: bool = True) -> str:
    """Write JSON or models as compact JSON text that can always be encoded as UTF-8."""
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
        raise InvalidJSONError(str(next(_unwritable(value, ()), error))) from None
    return escape_surrogates(text)


def escape_surrogates(json_text: str) -> str:
    """Write lone surrogates as escapes, as JavaScript does. UTF-8 has no form for them."""
    return (
        json_text if json_text.isascii() else json_text.encode(errors="backslashreplace").decode()
    )


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON number")


def _model_as_json(value: object) -> Any:
    if not is_model(value):
        raise TypeError(f"a {type(value).__name__} is not a JSON value")
    return _with_json_leaves(as_json(value))


def _with_json_leaves(value: object) -> object:
    """An application's typed metadata may hold dates, UUIDs and the like: Pydantic spells them."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, dict):
        return {key: _with_json_leaves(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_json_leaves(item) for item in value]
    from pydantic_core import PydanticSerializationError, to_jsonable_python

    try:
        return to_jsonable_python(value)
    except (PydanticSerializationError, UnicodeDecodeError):
        return value  # dumps refuses it, with its path.


def _unwritable(value: object, path: tuple[object, ...]) -> Iterator[Issue]:
    if is_model(value):
        yield from _unwritable(_model_as_json(value), path)
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _unwritable(item, (*path, key))
    elif isinstance(value, float) and not math.isfinite(value):
        yield Issue(pointer(path), "not-json", f"{value} is not a JSON number")
    elif not isinstance(value, str | int | float | None):
        yield Issue(pointer(path), "not-json", f"a {type(value).__name__} is not a JSON value")
