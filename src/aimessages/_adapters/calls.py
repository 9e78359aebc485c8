"""Tool calls for the APIs that take only an object as input."""

from typing import Any

from .._core.errors import InvalidJSONError
from .._json.text import parse_json
from .notices import Notices
from .prompt import ToolCall


def spelled_object(value: object) -> dict[str, Any] | None:
    """An object, or the one that a string spells."""
    try:
        parsed = parse_json(value) if isinstance(value, str) else value
    except InvalidJSONError:
        return None
    return parsed if isinstance(parsed, dict) else None


def as_object(value: object) -> dict[str, Any]:
    """Anything else is wrapped: a failed call holds the text that the model wrote."""
    found = spelled_object(value)
    return {"rawInvalidInput": value} if found is None else found


def object_input(call: ToolCall, notices: Notices) -> dict[str, Any]:
    if isinstance(call.input, dict):
        return call.input
    if spelled_object(call.input) is None:
        message = "wrapped a tool input in an object, since the API takes nothing else"
        notices.warn(call.path, "wrapped-input", message)
    return as_object(call.input)
