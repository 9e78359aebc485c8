"""One worker's turns: runs them, stops them, ends those that have died, and amends ended ones."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial

from aimessages_types import wire

from ..._core.tasks import spawn
from ..._core.usage import growth, usage_in
from ...stream import accumulate
from ...stream._internal import Encoder, Reply, logger
from .._errors import ChatError, busy
from .._store.connection import REQUEST_SECONDS
from .._store.journal import Journal
from .._store.records import LEASE_SECONDS, ChatKey, Head, Lease, LogPlace, StoredChat, storable
from .contract import fitting_amendment, fitting_closing
from .ending import INTERRUPTED, Amendment, closing_chunks, tell_application, with_result
from .replay import SECONDS_BETWEEN_LOOKS
from .run import Run
from .types import ReplyEnd, Settings, Turn

SECONDS_TO_WAIT = LEASE_SECONDS + 2
"""How long a request waits for another turn to end."""

_SECONDS_TO_STOP = 1
_SECONDS_FOR_REPLIES_AT_EXIT = 5
_SECONDS_FOR_TOOLS_AT_EXIT = 3


class Supervisor:
    def __init__(self, journal: Journal, settings: Settings) -> None:
        self._journal, self._settings = journal, settings
        self._runs: dict[str, Run] = {}
        self._late_writes: set[asyncio.Task[None]] = set()

    def start(self, turn: Turn, reply: Reply, lease: Lease) -> Run:
        user = turn.user
        turn._save_later = lambda result: self._keep(self._save_result(lease, user, result))
        run = self._runs[lease.turn] = Run(
            self._journal,
            self._settings,
            turn,
            reply,
            lease,
            lambda change: self._keep(self._amend(lease, user, change)),
        )
        run.task.add_done_callback(lambda _: self._runs.pop(lease.turn))
        return run

    async def settled(
        self, read: Callable[[ChatKey], Awaitable[StoredChat | None]], key: ChatKey, user: object
    ) -> StoredChat | None:
        """Read a chat. Whoever finds a turn that has died ends it."""
        chat = await read(key)
        if not (chat and chat.head.is_overdue) or chat.head.turn in self._runs:
            return chat
        if await self._journal.has_died(chat.head):
            await self._take_over(chat.head, user)
        return await read(key)

    async def stop(self, head: Head, user: object) -> None:
        """The reply's own worker has its last deltas, so only one that has died is passed over."""
        if run := self._runs.get(head.turn):
            run.stop("stopped")
        await self._journal.ask_to_stop(head)
        deadline = time.monotonic() + _SECONDS_TO_STOP
        if run:
            await asyncio.wait([run.task], timeout=_SECONDS_TO_STOP)
        while True:
            latest, _ = await self._journal.follow(LogPlace(head.id, head.turn, head.logged))
            if not (latest and latest.runs(head.turn)):
                return
            head = latest
            if time.monotonic() > deadline + REQUEST_SECONDS:
                raise busy()
            if not run and time.monotonic() > deadline and await self._journal.has_died(head):
                await self._take_over(head, user)
            else:
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)

    async def aclose(self) -> None:
        for run in (runs := list(self._runs.values())):
            run.stop("interrupted")
        if runs:
            await asyncio.wait([run.task for run in runs], timeout=_SECONDS_FOR_REPLIES_AT_EXIT)
        if self._late_writes:
            await asyncio.wait(self._late_writes, timeout=_SECONDS_FOR_TOOLS_AT_EXIT)

    async def _take_over(self, dead: Head, user: object) -> None:
        """End the turn for its worker, which can then only amend its reply."""
        chat = await self._journal.read_reply(dead.key)
        if not (chat and chat.head.runs(dead.turn) and chat.head.logged == dead.logged):
            return
        message = chat.messages[-1]
        closing = closing_chunks(message, "interrupted", self._settings.client_tools)
        closing = fitting_closing(self._settings.app, closing, message)
        message = storable(accumulate(closing, message))
        before, after = (usage_in(m.get("metadata")) for m in (chat.saved[-1], message))
        end = ReplyEnd(dead.id, user, message, "interrupted", None, growth(before, after))

        async def save_and_tell() -> None:
            events = Encoder().encode([*closing, INTERRUPTED])
            if await self._journal.take_over(chat, message, events):
                await tell_application(self._settings, end)

        await asyncio.wait([self._keep(save_and_tell())], timeout=SECONDS_TO_WAIT)

    async def _save_result(
        self, lease: Lease, user: object, result: Awaitable[wire.UIMessageChunk]
    ) -> None:
        await self._amend(lease, user, partial(with_result, await result))

    async def _amend(self, lease: Lease, user: object, change: Amendment) -> None:
        if app := self._settings.app:
            change = partial(fitting_amendment, app, change)
        while not await self._journal.amend(lease, change):
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            with suppress(ChatError):
                await self.settled(self._journal.read_reply, lease.chat, user)

    def _keep(self, write: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """A write that goes on without its request, and that a shutdown waits for."""

        async def logged() -> None:
            try:
                await write
            except Exception:
                logger.exception("Saving the end of a reply failed")

        self._late_writes.add(task := spawn(logged()))
        task.add_done_callback(self._late_writes.discard)
        return task
