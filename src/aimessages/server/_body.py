"""Turns an ASGI response into an async iterator, for a framework that does its own sending."""

import asyncio
from collections.abc import AsyncGenerator

import anyio
from starlette.types import ASGIApp, Message


class Body:
    """Runs the response in a task, which is cancelled when the reader leaves."""

    def __init__(self, response: ASGIApp) -> None:
        self._outlet, self._pieces = anyio.create_memory_object_stream[bytes]()
        self._task = asyncio.create_task(self._run(response))

    async def read(self) -> AsyncGenerator[bytes, None]:
        with self._pieces:
            try:
                async for piece in self._pieces:
                    yield piece
            finally:
                self._task.cancel()
                with anyio.CancelScope(shield=True):
                    await asyncio.wait([self._task])
        if not self._task.cancelled():
            self._task.result()

    def close(self) -> None:
        """May be called from any thread."""
        if not self._task.done():
            self._task.get_loop().call_soon_threadsafe(self._task.cancel)

    async def _run(self, response: ASGIApp) -> None:
        with self._outlet:
            # Nothing is ever received, so each call waits on a future that nobody completes.
            await response({"type": "http"}, asyncio.Future, self._send)

    async def _send(self, message: Message) -> None:
        if "body" in message:
            await self._outlet.send(message["body"])
