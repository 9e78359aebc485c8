"""The streaming response."""

import asyncio
import inspect
import sys
from collections.abc import AsyncGenerator, AsyncIterable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import anyio
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from .._core.issues import describe_value
from .._core.options import require_function, require_type, wrong_option
from .._core.shutdown import before_exit
from .._core.tasks import spawn
from ..stream import SSE_HEADERS, Batch, OnEnd, OnError
from ..stream._internal import Reply
from ._engine import Outbox, Producer, Threaded, send_events

_Message = TypeVar("_Message")


class UIMessageStreamResponse(StreamingResponse):
    """Streams chunks to a useChat client, and hands `on_end` the history with the reply in it.

    `on_end` runs exactly once: when `chunks` ends or raises, when the client leaves, or when
    uvicorn shuts down. An exception is logged, and the client gets the text that `on_error`
    returns, or else a masked one.
    The reply continues the message named by `continue_id`, or else the last of `messages`, if
    that is the assistant's. A comment is sent after each `keep_alive` seconds of silence.
    """

    def __init__(
        self,
        chunks: Iterable[Batch] | AsyncIterable[Batch],
        *,
        messages: Sequence[_Message] | None = None,
        on_end: OnEnd[_Message] | None = None,
        on_error: OnError | None = None,
        client_version: str | int | None = None,
        continue_id: str | None = None,
        keep_alive: float | None = 15.0,
        status_code: int = 200,
        headers: Mapping[str, str] | None = None,
        background: BackgroundTask | None = None,
    ) -> None:
        is_duration = isinstance(keep_alive, int | float) and 0 < keep_alive <= sys.float_info.max
        if keep_alive is not None and not is_duration:
            raise wrong_option("keep_alive", "a positive number of seconds, or None", keep_alive)
        require_function("on_end", on_end, may_be_async=True)
        require_type("status_code", status_code, int, "an integer")
        require_type("headers", headers or {}, Mapping, "a mapping")
        for name, value in (headers or {}).items():
            require_type(f"the header {describe_value(name)}", value, str, "a string")
        # With itself as the content, code that reads a StreamingResponse's body_iterator works.
        super().__init__(self, status_code, SSE_HEADERS, background=background)
        self.headers.update(headers or {})
        self._reply = Reply(messages, continue_id, on_error, client_version)
        self._chunks = aiter(chunks) if isinstance(chunks, AsyncIterable) else Threaded(chunks)
        self._on_end: OnEnd[Any] | None = on_end
        self._keep_alive = keep_alive
        self._task: asyncio.Task[None] | None = None
        self._over = asyncio.Event()

    async def __aiter__(self) -> AsyncGenerator[bytes, None]:
        """The bytes of the body, for Django's StreamingHttpResponse under ASGI."""
        self._begin()
        try:
            async for events in self._outbox:
                yield events
        finally:
            await self._leave()

    def close(self) -> None:
        """End an iteration as if the client had left. Django calls this, from any thread."""
        if self._task and not self._task.done():
            self._task.get_loop().call_soon_threadsafe(self._stop)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._begin()  # The client may leave before the body is first read.
        try:
            await send_events(self, aiter(self), receive, send)
        finally:
            await self._leave()
        await self._producer.task
        if self.background is not None:
            await self.background()

    def _begin(self) -> None:
        if self._task is None:
            self._producer = Producer(lambda: self._chunks, self._take, self._produced)
            self._producer.hold()
            # A BaseException ends the task without a call of `_produced`.
            self._producer.task.add_done_callback(lambda _: self._over.set())
            self._outbox = Outbox(self._keep_alive, self._producer.release)
            self._task = spawn(self._run())
            # A framework that runs the response in a task of its own may not pass cancellation on.
            before_exit(self._leave)

    def _take(self, batch: Batch) -> None:
        self._reply.add(batch)
        self._outbox.put(self._reply.take())
        self._producer.hold()

    def _produced(self, error: Exception | asyncio.CancelledError | None) -> None:
        if isinstance(error, asyncio.CancelledError):
            cancellation, error = error, RuntimeError("the producer was cancelled")
            error.__cause__ = cancellation
        if error:
            self._reply.fail(error, "The reply")
            self._outbox.put(self._reply.take())
        self._over.set()

    def _stop(self) -> None:
        self._producer.stop()
        self._outbox.close()
        self._over.set()

    async def _leave(self) -> None:
        assert self._task is not None
        self._stop()
        await _despite_cancellation(self._task)

    async def _run(self) -> None:
        try:
            try:
                await self._over.wait()
            finally:
                self._producer.stop()
                await _despite_cancellation(spawn(self._save()))
            # Only now, so that the client's next request finds the reply saved.
            self._outbox.put(self._reply.take(last=True))
        except asyncio.CancelledError:  # The event loop is ending, and would wait for a stuck one.
            self._producer.task.cancel()
            raise
        finally:
            self._outbox.close()

    async def _save(self) -> None:
        await self._producer.wait_closed()
        if self._on_end is None:
            return
        try:
            history = self._reply.history()
            if inspect.iscoroutinefunction(self._on_end):
                await self._on_end(history)
            elif inspect.isawaitable(result := await run_in_threadpool(self._on_end, history)):
                await result
        except Exception as error:
            self._reply.fail(error, "on_end")


async def _despite_cancellation(task: asyncio.Task[None]) -> None:
    """Let `task` finish first, whether a middleware cancels with anyio or a server with asyncio."""
    cancellation = None
    with anyio.CancelScope(shield=True):
        while not task.done():
            try:
                await asyncio.wait([task])
            except asyncio.CancelledError as error:
                cancellation = error
    if cancellation:
        raise cancellation
    task.result()
