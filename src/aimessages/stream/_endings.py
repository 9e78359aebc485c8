"""What the server knows of a reply's ending and the client must not: an error's cause, and a pause.

Each fact rides on a value of the chunk, so it survives a copy of the chunk and is never encoded.
"""

import logging
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, cast

from aimessages_types import wire

MASKED_ERROR = "An error occurred."

logger = logging.getLogger("aimessages")


class _Noted(StrEnum):
    """A string with facts attached. It is an enum, since msgspec encodes no other kind of str."""

    cause: Exception | str
    is_masked: bool

    __repr__ = str.__repr__

    def __deepcopy__(self, memo: object) -> "_Noted":
        return self

    def __reduce_ex__(self, protocol: object) -> tuple[type[str], tuple[str]]:
        return str, (self.value,)


def _noted(text: str) -> _Noted:
    noted = str.__new__(_Noted, text)
    noted._name_ = noted._value_ = str(text)
    return noted


def paused(reason: wire.FinishReason) -> wire.FinishReason:
    """The finish reason of a reply that the provider continues when it is sent back."""
    return cast(wire.FinishReason, _noted(reason))


def is_paused(finish_chunk: Mapping[str, Any]) -> bool:
    return isinstance(finish_chunk.get("finishReason"), _Noted)


def masked_error(cause: Exception | str, text: str = MASKED_ERROR) -> wire.UIMessageChunk:
    """Log `cause`, and give an error chunk that shows `text` unless an `on_error` has another."""
    if isinstance(cause, str):
        logger.error("The model failed: %s", cause)
    else:
        logger.error("The model failed", exc_info=cause)
    return _error(cause, text, is_masked=True)


def reworded(error_chunk: Mapping[str, Any], text: str) -> wire.UIMessageChunk:
    """The error in the application's words, which no later `on_error` replaces."""
    return _error(cause_of(error_chunk), text, is_masked=False)


def _error(cause: Exception | str, text: str, *, is_masked: bool) -> wire.UIMessageChunk:
    noted = _noted(text)
    noted.cause, noted.is_masked = cause, is_masked
    return {"type": "error", "errorText": noted}


def is_masked(chunk: object) -> bool:
    text = chunk.get("errorText") if isinstance(chunk, dict) else None
    return isinstance(text, _Noted) and text.is_masked


def cause_of(error_chunk: Mapping[str, Any]) -> Exception | str:
    """The provider's text or the exception. For a chunk that the application wrote, its text."""
    text: str = error_chunk["errorText"]
    return text.cause if isinstance(text, _Noted) else text


def notes_of(chunk: Mapping[str, Any]) -> dict[str, str]:
    """The fields that a copy through JSON must take over."""
    fields = ("errorText", "finishReason")
    return {name: chunk[name] for name in fields if isinstance(chunk.get(name), _Noted)}
