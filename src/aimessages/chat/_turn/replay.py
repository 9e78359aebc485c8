"""Sends a reply to a page that did not ask for it, from any worker."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine
from functools import partial

from ..._core.tasks import spawn
from ...server._engine import Outbox
from ...stream import Batch, ClientVersionError
from ...stream._internal import DONE, Encoder, replay
from .._errors import ChatError
from .._store.journal import Journal
from .._store.records import Head, LogPlace, StoredChat, chunks_of
from .ending import INTERRUPTED, LOST, publishing_chunks
from .run import SECONDS_OF_SILENCE
from .types import Settings

SECONDS_BETWEEN_LOOKS = 0.15


def replayed(
    journal: Journal, chat: StoredChat, settings: Settings, settle: Callable[[], Awaitable[object]]
) -> AsyncGenerator[bytes, None] | None:
    """The chat's last reply from its start. `settle` ends a turn that has died.

    None if the page cannot take it: before SDK 7, no chunk carries the answer to an approval.
    """
    encode = Encoder(settings.client_version).encode
    try:
        so_far = encode([*replay(chat.saved[-1], chat.log), *publishing_chunks(chat.messages[-1])])
    except ClientVersionError:
        return None
    return _followed(so_far, partial(_follow, journal, chat.head, encode, settle))


async def _followed(
    so_far: bytes, follow: Callable[[Outbox], Coroutine[None, None, None]]
) -> AsyncGenerator[bytes, None]:
    """The rest is read in a task of its own, so that a wait for the database has heartbeats."""
    yield so_far
    outbox = Outbox(SECONDS_OF_SILENCE)
    task = spawn(follow(outbox))
    task.add_done_callback(lambda _: outbox.close())
    try:
        async for events in outbox:
            yield events
        await task
    finally:
        task.cancel()


async def _follow(
    journal: Journal,
    start: Head,
    encode: Callable[[Batch], bytes],
    settle: Callable[[], Awaitable[object]],
    outbox: Outbox,
) -> None:
    is_running, has_ending = start.is_running, not start.is_running
    if has_ending:
        outbox.put(encode({"type": "finish"} if start.outcome == "completed" else INTERRUPTED))
    place = LogPlace(start.id, start.turn, start.logged)
    while is_running:
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
        try:
            head, rows = await journal.follow(place)
            if head and head.is_overdue and not rows:
                await settle()
        except ChatError:
            break
        is_running = head is not None and head.runs(place.turn)
        if rows:
            chunks = chunks_of("".join(rows))
            has_ending |= any(chunk["type"] in ("finish", "error") for chunk in chunks[-1:])
            outbox.put(encode(chunks))
            place = place._replace(n=place.n + len(rows))
    # The chat was deleted, the database is away, or the reader fell behind what is kept.
    outbox.put(DONE if has_ending else LOST + DONE)
