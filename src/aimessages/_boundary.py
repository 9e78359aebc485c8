"""Where Pydantic models become JSON and back. Pydantic is loaded only if the caller uses it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pydantic import TypeAdapter


def is_model(value: object) -> bool:
    return hasattr(value, "model_dump")


def holds_models(value: object) -> bool:
    if isinstance(value, list | tuple):
        return any(map(is_model, set(map(type, value))))
    return is_model(value)


def as_json(value: Any) -> Any:
    """The JSON of a model or of a list that holds models. Anything else is returned as it is."""
    if is_model(value):
        # Not in JSON mode, which garbles a key with a lone surrogate and writes NaN as null.
        return value.model_dump(by_alias=True)
    if isinstance(value, tuple) or holds_models(value):
        return [as_json(item) if is_model(item) else item for item in value]
    return value


def in_callers_form(result: Any, type_name: str, given: object) -> Any:
    """Turn `result` into the named type of aimessages.models, if the caller gave models."""
    return _adapter(type_name).validate_python(result) if holds_models(given) else result


def with_changed_parts(
    messages: Sequence[Any], history: Sequence[Any], changes: Mapping[int, Mapping[int, Any]]
) -> list[Any]:
    """Copy UI messages, each in its own class, with new parts by message and part index.

    `history` is the JSON of `messages`.
    """
    copies = []
    for index, (message, plain) in enumerate(zip(messages, history, strict=True)):
        parts = list(plain["parts"])
        for position, part in changes.get(index, {}).items():
            parts[position] = part
        if isinstance(message, dict):
            copies.append({**plain, "parts": parts})
            continue
        # Only the message's own class knows which models its parts are.
        source = (
            type(message).model_validate({**plain, "parts": parts}) if index in changes else message
        )
        copies.append(message.model_copy(update={"parts": list(source.parts)}))
    return copies


def read_field(value: object, name: str) -> Any:
    """Read a field, or None, from a mapping or from an object alike."""
    return value.get(name) if isinstance(value, Mapping) else getattr(value, name, None)


@cache
def _adapter(type_name: str) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    from . import models

    return TypeAdapter(getattr(models, type_name))
