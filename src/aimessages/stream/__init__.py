"""Writes and reads the stream in which a reply reaches a useChat page."""

from ._accumulator import MessageAccumulator, accumulate, accumulate_async
from ._errors import StreamError

__all__ = ["MessageAccumulator", "StreamError", "accumulate", "accumulate_async"]
