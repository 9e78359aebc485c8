"""Encodes a reply and keeps the message that the client builds from those same bytes.

UIMessageStream sends it under Django, Flask and other WSGI frameworks.
"""

import inspect
import json
import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, TypeAlias

from typing_extensions import TypeVar

from aimessages_types import wire

from .._core.boundary import as_json, class_of, first_fit, read_field, ui_message_class
from .._core.errors import InvalidOptionError
from .._core.options import require_function, require_iterable
from ._chunks import Batch, chunks_in
from ._endings import MASKED_ERROR, cause_of, is_masked, logger
from ._rebuild.accumulator import MessageAccumulator
from ._sse.chunk_json import is_bare_delta
from ._sse.encoder import DONE, SSE_HEADERS, Encoder

_Message = TypeVar("_Message", default=wire.UIMessage)

OnEnd: TypeAlias = Callable[[list[_Message]], object]
"""Takes the history with the reply in it, in the form in which `messages` was given."""
OnError: TypeAlias = Callable[[Exception], str]
"""Gives the text that the client shows for an exception, or for a provider's error."""


class Reply:
    """The part of a response that does no I/O. `take` gives the bytes that are ready to send."""

    def __init__(
        self,
        messages: Sequence[Any] | None,
        continue_id: str | None,
        on_error: OnError | None,
        client_version: str | int | None,
    ) -> None:
        require_iterable("messages", messages or ())
        require_function("on_error", on_error)
        self._messages = list(messages or ())
        continued = _continued_message(self._messages, continue_id)
        self._accumulator = MessageAccumulator(continued)  # It validates the message.
        self._id = continued["id"] if continued else secrets.token_hex(12)
        self._continues = continued is not None
        self._encoder = Encoder(client_version)
        self._on_error = on_error
        self._events: list[bytes] = []
        self._started = False
        self._failed = False

    def add(self, batch: Batch) -> None:
        """Queue each chunk. One that is refused raises, and those before it stay queued."""
        if isinstance(batch, str | bytes):
            raise InvalidOptionError(
                "the producer must yield chunks, not text or encoded events: "
                "write text with UIMessageWriter.text"
            )
        for chunk in chunks_in(batch):
            kind = read_field(chunk, "type")
            if kind == "start":
                self._start(chunk)
                continue
            if kind == "error" and is_masked(chunk):
                cause = cause_of(chunk)
                self._show(RuntimeError(cause) if isinstance(cause, str) else cause, chunk)
                continue
            if not self._started and _needs_a_message(chunk):
                self._start({"type": "start"})
            self._queue(chunk)

    def fail(self, error: Exception, what: str) -> None:
        """Log an exception, and tell the client unless it has had an error already."""
        logger.error("%s failed", what, exc_info=error)
        self._show(error, {"type": "error", "errorText": MASKED_ERROR})

    def take(self, *, last: bool = False) -> bytes:
        events, self._events = self._events, []
        return b"".join(events) + (DONE if last else b"")

    def history(self) -> list[Any]:
        """The messages as the client has them: the reply replaces that of its id, or is added."""
        history = list(self._messages)
        if not self._started:
            return history
        reply = self._accumulator.message
        if own := class_of(history):
            general = ui_message_class()
            reply = first_fit(reply, own if issubclass(own, general) else general, general)
        position = _position_of(self._id, history)
        if position is None:
            history.append(reply)
        else:
            history[position] = reply
        return history

    def _show(self, error: Exception, masked: Any) -> None:
        if self._failed:
            return
        try:
            text = self._on_error(error) if self._on_error else masked["errorText"]
            self._queue({**masked, "errorText": text})
        except Exception:
            logger.exception("on_error must return a string")
            self._queue(masked)

    def _start(self, chunk: Any) -> None:
        # A client that is given a second id shows the reply twice, so the first one stays.
        # A continued message has had its first.
        if self._started or self._continues or chunk.get("messageId") is None:
            chunk = {**chunk, "messageId": self._id}
        self._queue(chunk)
        if not self._failed:
            self._id, self._started = chunk["messageId"], True

    def _queue(self, chunk: Any) -> None:
        event = self._encoder.encode([chunk])
        # The client reads nothing after an error.
        if event and not self._failed:
            # Read back, the chunk is as the client's version gets it, and the producer cannot
            # change it later. A bare delta holds only strings, and is the same for every version.
            sent = chunk if is_bare_delta(chunk) else json.loads(event[len(b"data: ") :].decode())
            self._accumulator.add(sent)
            self._failed = sent["type"] == "error"
        self._events.append(event)


def _needs_a_message(chunk: object) -> bool:
    return read_field(chunk, "type") not in ("error", "abort") and not read_field(
        chunk, "transient"
    )


def _position_of(message_id: str | None, messages: list[Any]) -> int | None:
    positions = reversed(range(len(messages)))
    return next((n for n in positions if read_field(messages[n], "id") == message_id), None)


def _continued_message(messages: list[Any], continue_id: str | None) -> Any:
    if not messages:
        return None
    position = _position_of(continue_id, messages)
    message = messages[-1 if position is None else position]
    return as_json(message) if read_field(message, "role") == "assistant" else None


class UIMessageStream:
    """An iterator of the bytes of a reply, which calls `on_end` once with the updated history.

    It does so when `chunks` ends or raises, or when the server closes it because the client left.
    The arguments are those of `aimessages.server.UIMessageStreamResponse`.
    """

    def __init__(
        self,
        chunks: Iterable[Batch],
        *,
        messages: Sequence[_Message] | None = None,
        on_end: OnEnd[_Message] | None = None,
        on_error: OnError | None = None,
        client_version: str | int | None = None,
        continue_id: str | None = None,
    ) -> None:
        require_function("on_end", on_end)
        require_iterable("chunks", chunks)
        # WSGI leaves this header to the server, and Django's development server refuses it.
        self.headers = {k: v for k, v in SSE_HEADERS.items() if k.lower() != "connection"}
        self._reply = Reply(messages, continue_id, on_error, client_version)
        self._chunks = iter(chunks)
        self._on_end: OnEnd[Any] | None = on_end
        self._closed = False

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> bytes:
        if self._closed:
            raise StopIteration
        try:
            for batch in self._chunks:
                self._reply.add(batch)
                if events := self._reply.take():
                    return events
        except Exception as error:
            self._reply.fail(error, "The reply")
        self.close()
        return self._reply.take(last=True)

    def close(self) -> None:
        """Close the producer and call `on_end`, unless that has been done."""
        if self._closed:
            return
        self._closed = True
        close_iterator(self._chunks)
        try:
            if self._on_end and inspect.iscoroutine(unrun := self._on_end(self._reply.history())):
                unrun.close()
                raise InvalidOptionError("on_end returned a coroutine, which nothing can await")
        except Exception as error:
            self._reply.fail(error, "on_end")


def close_iterator(chunks: object) -> None:
    try:
        if hasattr(chunks, "close"):
            chunks.close()
    except Exception:
        logger.exception("Closing the producer failed")
