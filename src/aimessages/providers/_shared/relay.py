"""Hands a model's chunks from the task or thread that reads them to the reply.

Waking up for a delta costs more than handling it, so those that come within one tick go on as one.
"""

import asyncio
import os
import re
import socket
import sys
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import suppress
from itertools import groupby

from aimessages_types import wire

from ..._core.fields import changed
from ..._core.tasks import seconds_to_tick, spawn

_TICK = 0.02
_BYTES_THAT_END_A_REST = 16384
# Elsewhere, bytes that are waiting may wake no reader when the socket's low-water mark falls.
_KERNEL = re.findall(r"\d+", os.uname().release) if sys.platform == "linux" else []
SOCKETS_CAN_REST = tuple(map(int, _KERNEL)) >= (4, 18)
_TEXT_KEYS = {
    "text-delta": "delta",
    "reasoning-delta": "delta",
    "tool-input-delta": "inputTextDelta",
}


class Relay:
    """Only what follows a delta waits, and a model's first text goes on at once."""

    def __init__(self, *, from_thread: bool) -> None:
        self._loop, self._from_thread = asyncio.get_running_loop(), from_thread
        self._waiting: deque[wire.UIMessageChunk] = deque()
        self._has_news = asyncio.Event()
        self._is_resting = self._follows_text = self.has_ended = False
        self._error: BaseException | None = None
        self._socket: socket.socket | None = None
        self._socket_rest: asyncio.TimerHandle | None = None

    def reads_from(self, connection: socket.socket | None) -> None:
        """Names a socket that carries only this response. Text then waits in it, unread."""
        self._socket = connection if SOCKETS_CAN_REST else None

    def put(self, chunk: wire.UIMessageChunk) -> None:
        self._end_socket_rest()  # Nothing may wait twice, first there and then here.
        self._waiting.append(chunk)
        is_text = bool(_text_of(chunk))
        if not (is_text and self._follows_text and self._is_resting):
            self._wake()
        self._follows_text = is_text

    def end(self, error: BaseException | None = None) -> None:
        """The error is raised after the chunks that came before it."""
        self._end_socket_rest()  # The client uses the connection again.
        self._error, self.has_ended = error, True
        self._wake()

    async def chunks(self) -> AsyncGenerator[wire.UIMessageChunk, None]:
        is_last = False
        while not is_last:
            await self._has_news.wait()
            self._has_news.clear()
            if not (is_last := self.has_ended):  # Read first, since a thread may add more.
                self._rest()
            for chunk in _joined([self._waiting.popleft() for _ in range(len(self._waiting))]):
                yield chunk
        if self._error:
            raise self._error

    def _rest(self) -> None:
        last = self._waiting[-1] if self._waiting else None
        # Not after reasoning, since the unread bytes may then hold the first text.
        if self._socket and last and last["type"] == "text-delta" and _text_of(last):
            self._wake_at(_BYTES_THAT_END_A_REST)
            self._socket_rest = self._loop.call_later(seconds_to_tick(_TICK), self._end_socket_rest)
        elif not self._is_resting:
            self._is_resting = True
            self._loop.call_later(seconds_to_tick(_TICK), self._end_rest)

    def _end_rest(self) -> None:
        self._is_resting = False
        if self._waiting:
            self._has_news.set()

    def _end_socket_rest(self) -> None:
        if self._socket_rest:
            self._socket_rest.cancel()
            self._socket_rest = None
            self._wake_at(1)

    def _wake_at(self, unread_bytes: int) -> None:
        assert self._socket
        with suppress(OSError, ValueError):  # It has been closed. uvloop raises the second.
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVLOWAT, unread_bytes)

    def _wake(self) -> None:
        if self._from_thread:
            self._loop.call_soon_threadsafe(self._has_news.set)
        else:
            self._has_news.set()


async def in_task(
    read_into: Callable[[Relay], Awaitable[None]],
) -> AsyncGenerator[wire.UIMessageChunk, None]:
    """Reads an async client's chunks, and ends its request when the reader leaves."""
    relay = Relay(from_thread=False)

    async def read() -> None:
        try:
            await read_into(relay)
        except (Exception, asyncio.CancelledError) as error:
            relay.end(error)
        else:
            relay.end()

    reader = spawn(read())
    try:
        async for chunk in relay.chunks():
            yield chunk
    finally:
        if reader.cancel():
            await asyncio.wait([reader])


def _text_of(chunk: wire.UIMessageChunk) -> str | None:
    text = chunk.get(_TEXT_KEYS.get(chunk["type"], ""))
    return text if isinstance(text, str) else None


def _without_text(chunk: wire.UIMessageChunk) -> object:
    """Equal only for deltas that differ in nothing else."""
    return object() if _text_of(chunk) is None else {**chunk, _TEXT_KEYS[chunk["type"]]: ""}


def _joined(chunks: list[wire.UIMessageChunk]) -> Iterator[wire.UIMessageChunk]:
    for _, (first, *rest) in groupby(chunks, _without_text):
        if rest:
            text = "".join([_text_of(each) or "" for each in (first, *rest)])
            first = changed(first, **{_TEXT_KEYS[first["type"]]: text})
        yield first
