"""Reads our own models as JSON without copying their payloads, for code that only looks."""

from functools import lru_cache
from typing import Any

from ._boundary import as_json, holds_models


def json_view(value: Any) -> Any:
    """Like as_json, but several times quicker, and the payloads are the caller's own objects."""
    if isinstance(value, list):
        return list(map(_view, value)) if holds_models(value) else value
    return as_json(value)


def _view(value: Any) -> Any:
    kind: type = type(value)
    fields = _fields(kind)
    if fields is None:
        return as_json(value)
    view: dict[str, Any] = {}
    values = value.__dict__
    for name, key, is_payload in fields:
        item = values.get(name)
        if item is None:
            if is_payload and name in value.__pydantic_fields_set__:
                view[key] = None
        elif is_payload or type(item) is str:
            view[key] = item
        else:
            view[key] = list(map(_view, item)) if type(item) is list else _view(item)
    if extra := value.__pydantic_extra__:
        view.update(extra)
    return view


@lru_cache(maxsize=512)
def _fields(kind: Any) -> list[tuple[str, str, bool]] | None:
    """None for any other class, since a subclass may have its own way of writing itself."""
    if not kind.__module__.startswith("aimessages_types.models."):
        return None
    return [
        (name, field.alias or name, field.annotation is Any or name in kind.__keeps_null__)
        for name, field in kind.model_fields.items()
    ]
