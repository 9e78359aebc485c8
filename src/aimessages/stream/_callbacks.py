"""Refuses at once a callback that would fail, or be lost, only in the middle of a reply."""

import inspect

from .._errors import InvalidOptionError
from .._options import wrong_option


def require_function(name: str, value: object, *, may_be_async: bool = False) -> None:
    """None passes, since every callback is optional."""
    if value is not None and not callable(value):
        raise wrong_option(name, "a function", value)
    if not may_be_async and inspect.iscoroutinefunction(value):
        raise InvalidOptionError(f"{name} must be a sync function: nothing would await it")
