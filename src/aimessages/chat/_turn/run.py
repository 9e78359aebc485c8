"""A running reply: steps the application's generator, saves its chunks, and then sends them."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from typing import get_args

from aimessages_types import wire

from ..._core.boundary import read_field
from ..._core.tasks import seconds_to_tick, spawn, wait_for
from ..._core.usage import Spending
from ...server._engine import Outbox, Producer
from ...stream import Batch
from ...stream._internal import DELTAS, DONE, Reply, cause_of, chunks_in, logger
from .._errors import ChatError
from .._store.journal import SECONDS_TO_WITNESS, Journal
from .._store.records import Lease, storable
from .._tracing import turn_span
from .contract import ReplyContract, fitting_closing
from .ending import (
    INTERRUPTED,
    LIMITS,
    LOST,
    OUT_OF_STEPS,
    Amendment,
    closing_chunks,
    resting_chunks,
    tell_application,
    with_unsaved,
)
from .types import Outcome, ReplyEnd, Settings, Turn

SECONDS_OF_SILENCE = 15
_SECONDS_BETWEEN_SAVES = 0.3
_MOST_UNSAVED = 1000
# No one acts on these, so a reply's text need not wait for the database.
_SENT_FIRST = DELTAS | {"start-step", "text-start", "reasoning-start", "reasoning-end"}
_FINISH_REASONS = get_args(wire.FinishReason)


class Run:
    """Runs in a task of its own, so that it depends on no connection and waits for no reader."""

    def __init__(
        self,
        journal: Journal,
        settings: Settings,
        turn: Turn,
        reply: Reply,
        lease: Lease,
        amend: Callable[[Amendment], object],
    ) -> None:
        self._journal, self._settings, self._turn, self._reply = journal, settings, turn, reply
        self._lease, self._amend = lease, amend
        self._contract = settings.app and ReplyContract(settings.app, turn.continued)
        self._outcome: Outcome | None = None
        self._failure: Exception | wire.UIMessageChunk | None = None
        self._finish: wire.FinishChunk = {"type": "finish"}
        self._is_out_of_steps = False
        self._spending = Spending()
        self._unsaved: list[bytes] = []
        self._saved_at = time.monotonic()
        self._may_be_saved = False
        """Whether it is unknown if the last save went through."""
        self._held: list[bytes] = []
        """Events that wait for a save: any that is not sent first, and all that follow it."""
        self._outbox = Outbox(SECONDS_OF_SILENCE)
        self._must_save = asyncio.Event()
        self._span = turn_span(turn.chat_id, lease.message_id)
        with self._span.as_parent():
            self._producer = Producer(self._begin, self._take_all, self._produced)
            self.task = spawn(self._run())

    def stop(self, outcome: Outcome) -> None:
        if self._outcome is None:
            self._outcome = outcome
            self._producer.stop()
            self._must_save.set()

    async def read(self, opening: bytes) -> AsyncGenerator[bytes, None]:
        """The body of the response. Closing or dropping it early is a disconnect."""
        body = self._body(opening)
        await anext(body)  # A generator that has not begun would skip its `finally`.
        return body

    async def _body(self, opening: bytes) -> AsyncGenerator[bytes, None]:
        try:
            yield b""
            yield opening
            async for events in self._outbox:
                yield events
        finally:
            self._outbox.close()
            if not self._settings.resumable:
                self.stop("stopped")

    def _begin(self) -> AsyncIterator[Batch]:
        self._spending.watch_this_task()
        return self._settings.reply(self._turn)

    def _produced(self, error: Exception | asyncio.CancelledError | None) -> None:
        if error is None and self._finish.get("finishReason") == "error":
            error = RuntimeError('The finish reason is "error".')
        if isinstance(error, Exception):
            self._failure = error
            self.stop("failed")
        else:
            self.stop("interrupted" if error else "completed")

    def _take_all(self, batch: Batch) -> None:
        for chunk in chunks_in(batch):
            if self._outcome is None:
                self._take(chunk)
        if len(self._unsaved) > _MOST_UNSAVED:
            self._must_save.set()
            self._producer.hold()

    def _take(self, chunk: wire.UIMessageChunk) -> None:
        """The chunk is checked only when it is added to the reply."""
        kind = read_field(chunk, "type")
        if kind in ("start", "start-step"):
            self._spending.start_step()
        elif kind == "message-metadata":
            metadata = chunk.get("messageMetadata")
            self._spending.read(metadata)
            self._is_out_of_steps |= read_field(metadata, "outcome") == OUT_OF_STEPS
        if kind == "error":
            self._failure = chunk
            self.stop("failed")
        elif kind == "abort":
            self.stop("stopped")
        elif kind in ("start", "finish"):  # The turn has sent its start, and sends its own finish.
            if (reason := read_field(chunk, "finishReason")) is not None:
                self._finish["finishReason"] = reason if reason in _FINISH_REASONS else "other"
            if (metadata := chunk.get("messageMetadata")) is not None:
                self._take({"type": "message-metadata", "messageMetadata": metadata})
        else:
            if self._contract and kind not in DELTAS:
                chunk = self._contract.checked(chunk)
            self._reply.add(chunk)
            event = self._reply.take()
            self._unsaved.append(event)
            if kind not in _SENT_FIRST:
                self._held.append(event)
                self._must_save.set()
                if kind.startswith("tool-"):  # The generator may now act on the chunk.
                    self._producer.hold()
            elif self._held:
                self._held.append(event)
            else:
                self._outbox.put(event)

    async def _run(self) -> None:
        is_hurried = False
        try:
            try:
                await self._save_until_ended()
            except asyncio.CancelledError:  # The event loop is ending, and waits for this task.
                is_hurried = True
            except Exception:
                logger.exception("Saving the reply failed")
            self.stop("interrupted")
            await self._end(is_hurried)
        finally:
            self._producer.stop()
            self._producer.task.cancel()
            self._outbox.put(DONE)
            self._outbox.close()
            self._span.report(
                self._spending.counts, self._finish.get("finishReason"), self._outcome
            )
            self._span.end(self._failure)

    async def _save_until_ended(self) -> None:
        while True:
            await wait_for(self._must_save, seconds_to_tick(_SECONDS_BETWEEN_SAVES))
            if self._outcome is not None or self._producer.task.done():
                return
            self._must_save.clear()
            is_waited_for = self._producer.is_held
            unsaved, held = len(self._unsaved), len(self._held)
            self._may_be_saved = True
            if (head := await self._journal.append(self._lease, b"".join(self._unsaved))) is None:
                return
            self._saved_at, self._may_be_saved = time.monotonic(), False
            del self._unsaved[:unsaved]
            released = held if self._must_save.is_set() else len(self._held)
            if released:
                self._outbox.put(b"".join(self._held[:released]))
                del self._held[:released]
            if is_waited_for:
                self._producer.release()
            if head.stop_asked:
                self.stop("stopped")

    async def _end(self, is_hurried: bool) -> None:
        await self._producer.wait_closed()
        outcome = self._outcome = self._outcome or "interrupted"
        reason = self._finish.get("finishReason") if outcome == "completed" else None
        limit = OUT_OF_STEPS if self._is_out_of_steps else reason if reason in LIMITS else None
        message = self._reply.history()[-1]
        closing = closing_chunks(message, outcome, self._settings.client_tools, limit)
        if closing := fitting_closing(self._settings.app, closing, message):
            self._reply.add(closing)
            message = self._reply.history()[-1]
        if outcome == "completed" and (resting := resting_chunks(message)):
            self._reply.add(resting)
            message = self._reply.history()[-1]
        self._add_last_chunk(outcome)
        last, message = self._reply.take(), storable(message)
        # A reader on another worker must not get the same deltas twice.
        events = LOST if self._may_be_saved else b"".join(self._unsaved) + last
        try:
            is_saved = await self._journal.end(self._lease, outcome, message, events, is_hurried)
        except Exception:
            logger.exception("Saving the reply failed")
            self._outbox.put(LOST)
            return
        if is_saved:
            turn, failure, usage = self._turn, self._failure, self._spending.counts
            error = failure if isinstance(failure, Exception | None) else cause_of(failure)
            self._outbox.put(b"".join(self._held) + last)
            end = ReplyEnd(turn.chat_id, turn.user, message, outcome, reason, usage, error)
            await tell_application(self._settings, end)
        else:
            self._amend(partial(with_unsaved, message))
            self._outbox.put(LOST)
            await self._tell_if_deleted()

    async def _tell_if_deleted(self) -> None:
        """Its tokens are billed, but its content is gone, and must not be stored elsewhere."""
        if time.monotonic() - self._saved_at > SECONDS_TO_WITNESS:
            return  # Another worker may have ended the turn, and told of it.
        turn, reply_id = self._turn, self._lease.message_id
        with suppress(ChatError):
            if await self._journal.has_erased(self._lease.chat, [reply_id]):
                empty: wire.UIMessage = {"id": reply_id, "role": "assistant", "parts": []}
                usage = self._spending.counts
                end = ReplyEnd(turn.chat_id, turn.user, empty, "stopped", None, usage)
                await tell_application(self._settings, end)

    def _add_last_chunk(self, outcome: Outcome) -> None:
        try:
            if isinstance(self._failure, Exception):
                raise self._failure
            self._reply.add(
                self._failure or (self._finish if outcome == "completed" else INTERRUPTED)
            )
        except Exception as error:
            self._failure = error
            self._reply.fail(error, "The reply")
