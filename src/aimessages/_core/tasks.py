"""Work that outlives the request that began it."""

import asyncio
import contextvars
import inspect
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from .threads import DaemonThread

_Argument = TypeVar("_Argument")
_Result = TypeVar("_Result")

_SECONDS_OF_PATIENCE = 3

# The event loop holds its tasks only weakly.
_running: set[asyncio.Task[Any]] = set()


def spawn(work: Coroutine[Any, Any, _Result], *, detached: bool = False) -> asyncio.Task[_Result]:
    """A detached task does not see its caller's context variables."""
    task = asyncio.create_task(work, context=contextvars.Context() if detached else None)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


async def wait_for(event: asyncio.Event, seconds: float) -> None:
    if not event.is_set():
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await event.wait()


def seconds_to_tick(period: float) -> float:
    """All replies keep one beat, so that their work shares a wake-up and a transaction."""
    return period - time.monotonic() % period


async def call_hook(hook: Callable[[_Argument], object], argument: _Argument) -> None:
    """Wait for a sync or async hook, however long it takes. A sync one gets a thread."""
    result: object
    if inspect.iscoroutinefunction(hook):
        result = hook(argument)
    else:
        with DaemonThread() as thread:
            result = await thread.run(hook, argument)
    if inspect.isawaitable(result):
        await result


async def call_sync_hook(hook: Callable[..., _Result], *arguments: Any) -> _Result | None:
    """Run it on a daemon thread. A slow one goes on alone, since a shutdown may wait for this."""
    with DaemonThread() as thread:
        result = thread.run(hook, *arguments)
    if (await asyncio.wait([result], timeout=_SECONDS_OF_PATIENCE))[0]:
        return result.result()
    result.add_done_callback(_log_failure)
    return None


def _log_failure(result: asyncio.Future[Any]) -> None:
    if error := result.exception():
        logging.getLogger("aimessages").error("A slow hook failed", exc_info=error)
