"""Where Pydantic models become JSON and back. Pydantic is loaded only if the caller uses it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

_PLAIN_JSON = {dict}
JSON_TYPES = frozenset((str, dict, list, bool, int, float, type(None)))


def is_model(value: object) -> bool:
    return hasattr(value, "model_dump")


def holds_models(value: object) -> bool:
    if isinstance(value, (list, tuple)):
        kinds = set(map(type, value))
        return kinds != _PLAIN_JSON and any(map(is_model, kinds))
    return is_model(value)


def as_json(value: Any) -> Any:
    """The JSON of a model or of a list that holds models. Anything else is returned as it is."""
    if is_model(value):
        # Not in JSON mode, which garbles a key with a lone surrogate and writes NaN as null.
        return value.model_dump(by_alias=True)
    if isinstance(value, tuple) or holds_models(value):
        return [as_json(item) if is_model(item) else item for item in value]
    return value


def class_of(given: Any) -> Any:
    """The class of the first model in a list of messages. None if the caller gave JSON."""
    return type(next(filter(is_model, given))) if holds_models(given) else None


def ui_message_class() -> Any:
    from aimessages_types.models import UIMessage

    return UIMessage


def first_fit(message: Any, *classes: Any) -> Any:
    """The message in the first class that takes it. What none takes is not lost: it stays JSON."""
    for model in classes:
        with suppress(ValueError):
            return model.model_validate(message)
    return message


def with_changed_parts(
    messages: Sequence[Any], changes: Mapping[int, Mapping[int, Any]]
) -> list[Any]:
    """Copy UI messages, each in its own class, with new JSON parts by message and part index."""
    return [_with_parts(message, changes.get(n, {})) for n, message in enumerate(messages)]


def _with_parts(message: Any, changed: Mapping[int, Any]) -> Any:
    parts = list(read_field(message, "parts"))
    for position, part in changed.items():
        parts[position] = part
    if isinstance(message, dict):
        return {**message, "parts": parts}
    copy = message.model_copy(update={"parts": parts})
    if changed:  # Only the message's own class knows which models its parts are.
        copy.__pydantic_validator__.validate_assignment(copy, "parts", parts)
    return copy


def read_field(value: object, name: str) -> Any:
    """Read a field, or None, from a mapping or from an object alike."""
    # A dict is named first, since the check for a Mapping is slow.
    return value.get(name) if isinstance(value, (dict, Mapping)) else getattr(value, name, None)


class _NeedsPydanticError(Exception):
    """A subclass or an application's object may have its own way of writing itself."""


def json_view(value: Any) -> Any:
    """Like as_json, but several times quicker, and the payloads are the caller's own objects.

    A payload is a field that holds any JSON, such as metadata or a tool's output.
    """
    if isinstance(value, list):
        try:
            return list(map(_view, value)) if holds_models(value) else value
        except (_NeedsPydanticError, RecursionError):
            pass
    return as_json(value)


def _view(model: Any) -> dict[str, Any]:
    kind: type = type(model)
    fields = _fields(kind)
    view: dict[str, Any] = {}
    values = model.__dict__
    for name, key, is_payload in fields:
        item = values.get(name)
        if item is None:
            if is_payload and name in model.__pydantic_fields_set__:
                view[key] = None
        elif type(item) is list and not is_payload:
            view[key] = [_view(each) for each in item]  # map would recurse on the C stack.
        else:
            view[key] = item if type(item) in JSON_TYPES else _view(item)
    if extra := model.__pydantic_extra__:
        view.update(extra)
    return view


@lru_cache(maxsize=512)
def _fields(kind: Any) -> list[tuple[str, str, bool]]:
    """Each field's name, its key in JSON, and whether it is a payload."""
    if not kind.__module__.startswith("aimessages_types.models."):
        raise _NeedsPydanticError
    return [
        (name, field.alias or name, field.annotation is Any or name in kind.__keeps_null__)
        for name, field in kind.model_fields.items()
    ]
