"""All that a turn asks of the store. A method that cannot reach the database raises ChatError."""

import asyncio
import secrets
from collections.abc import Callable, Iterable
from functools import partial

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from aimessages_types import wire

from ..._core.options import require_type, wrong_option
from ..._json.text import parse_json
from .._errors import ChatError, busy, not_found
from .batches import Batcher
from .connection import ATTEMPT_SECONDS, REPLY_SECONDS, Database
from .reads import ChatRows, Reader, last_seq
from .records import ChatKey, Head, Lease, StoredChat, is_blank
from .tables import chats, erased, messages
from .tree import ROOT
from .writes import MOST_PARAMETERS, Write, Writer, blank_head, lock_of

LARGEST_COUNT = 2**31 - 2
_MOST_CONFLICTS = 5
SECONDS_TO_WITNESS = 3.5
_SECONDS_BETWEEN_PROBES = 0.25
_LONGEST_GAP_BETWEEN_PROBES = 1.5


class Journal:
    def __init__(self, database: Database) -> None:
        self._database, reader, self._writer = database, Reader(database), Writer(database)
        self._page = reader.page
        self._whole = Batcher(database, reader.chats)
        self._last = Batcher(database, partial(reader.chats, extent="last"))
        self._tree = Batcher(database, partial(reader.chats, extent="tree"))
        self._write = Batcher(database, self._writer.write, writes=True, size_of=lambda w: w.size)
        self.follow = Batcher(database, reader.tails)
        """A chat's head, and then a turn's rows of events from a LogPlace on."""

    async def read(self, chat: ChatKey) -> StoredChat | None:
        return _owned(await self._whole(chat), chat)

    async def read_page(
        self, chat: ChatKey, limit: int | None, before: str | None
    ) -> StoredChat | None:
        """The chat with only its last `limit` messages, or the last before the one of that id."""
        if limit is not None and (type(limit) is not int or not 0 < limit <= LARGEST_COUNT):
            raise wrong_option("limit", "a positive number of messages", limit)
        require_type("before", before, str | None, "a message's id")
        if limit is None and before is None:
            return await self.read(chat)
        return _owned(await self._database.run(partial(self._page, chat, limit, before)), chat)

    async def read_reply(self, chat: ChatKey) -> StoredChat | None:
        """The chat with only its last message."""
        return _owned(await self._last(chat), chat)

    async def read_tree(self, chat: ChatKey) -> StoredChat | None:
        """The chat with its cut messages."""
        return _owned(await self._tree(chat), chat)

    async def read_cut(self, chat: ChatKey, seqs: list[int]) -> dict[int, wire.UIMessage]:
        is_ours = (chats.c.id == chat.id, chats.c.owner == chat.owner)
        rows = select(messages.c.seq, messages.c.json).where(messages.c.chat_id == chats.c.id)
        query = rows.where(*is_ours, messages.c.seq.in_(seqs))
        found = await self._database.run(lambda c: c.execute(query)) if seqs else ()
        return {seq: parse_json(text) for seq, text in found}

    async def read_branch(self, stored: StoredChat, path: list[int]) -> StoredChat:
        """Another branch of a chat that has been read."""
        rows = dict(zip(stored.seqs, stored.saved, strict=True))
        rows |= await self.read_cut(stored.head.key, [seq for seq in path if seq not in rows])
        if not rows.keys() >= set(path):  # It has just been deleted.
            raise not_found()
        return StoredChat(stored.head.without_turn(), path, [rows[n] for n in path], stored.tree)

    async def has_erased(self, chat: ChatKey, message_ids: Iterable[str]) -> bool:
        """Whether any of them was in a chat of this id when its owner deleted it."""
        if not (hashes := list(map(chat.hash_with, message_ids))[:MOST_PARAMETERS]):
            return False
        query = select(erased).where(erased.c.hash.in_(hashes)).limit(1)
        return await self._database.run(lambda connection: connection.scalar(query)) is not None

    async def create(self, creation: Write) -> bool:
        """False if the id is taken."""
        return await self._write(creation) is not None

    async def update(
        self, chat: ChatKey, title: str | None, data: str | None, replace_title: bool
    ) -> None:
        """An empty title stands for the automatic one, and None for no change."""
        for _ in range(_MOST_CONFLICTS):
            if (stored := await (self.read if title == "" else self.read_reply)(chat)) is None:
                raise not_found()
            if await self._write(_update(stored, title, data, replace_title)):
                return
        raise busy()

    async def begin(
        self,
        chat: ChatKey,
        stored: StoredChat | None,
        messages: list[wire.UIMessage],
        *,
        kept: int,
        changed: Iterable[int],
        weight: int,
        opening: bytes,
    ) -> Lease | None:
        """Save a branch and take a turn in its last message. None if another write came first.

        It begins with `kept` messages of `stored`, with `changed` ones among them, and becomes
        the current branch.
        """
        old = stored or StoredChat(blank_head(chat))
        added = dict(enumerate(messages[kept:], old.tree.newest + 1))
        path, turn = [*old.seqs[:kept], *added], secrets.token_hex(12)
        fallback = _earlier_answer(old, path) if is_blank(messages[-1]) else None

        def is_as_read(head: Head) -> bool:
            return head.revision == old.head.revision and not head.is_running

        def begun(head: Head) -> Head:
            head = head._replace(turn=turn, outcome=None, logged=0, stop_asked=False)
            return head._replace(fallback=fallback, weight=weight).titled_by(messages)

        current = [seq for seq, node in old.tree.nodes.items() if not node.is_cut]
        write = Write(
            chat,
            is_as_read,
            begun,
            messages={path[n]: messages[n] for n in changed} | added,
            parents=dict(zip(added, [ROOT, *path][kept:], strict=False)),
            leaf=None if current == path[:kept] else path[-1],
            events=opening,
            may_create=stored is None,
        )
        if (head := await self._write(write)) and head.runs(turn):
            return Lease(chat, turn, path[-1], messages[-1]["id"], fallback)
        return None

    async def switch(self, chat: ChatKey, message_id: str) -> list[wire.UIMessage]:
        """Make current the branch through that message, and return it."""
        for _ in range(_MOST_CONFLICTS):
            if (stored := await self.read(chat)) is None:
                raise not_found()
            path = stored.tree.path_to(stored.tree.leaf_below(stored.tree.find(message_id)))
            if path == stored.seqs:
                return stored.messages
            if stored.head.is_running:
                break
            if branch := await self._switched(stored, path):
                return branch
        raise busy()

    async def _switched(self, stored: StoredChat, path: list[int]) -> list[wire.UIMessage]:
        shown = (await self.read_branch(stored, path)).messages
        write = Write(
            stored.head.key,
            lambda head: head.revision == stored.head.revision and not head.is_running,
            lambda head: head.without_turn().titled_by(shown),
            leaf=path[-1],
        )
        return shown if await self._write(write) else []

    async def append(self, lease: Lease, events: bytes) -> Head | None:
        """Log the events, or with none a sign of life. None if the turn has been ended."""
        write = Write(lease.chat, lambda head: head.runs(lease.turn), events=events)
        head = await self._write(write, REPLY_SECONDS)
        return head if head and head.runs(lease.turn) else None

    async def end(
        self,
        lease: Lease,
        outcome: str,
        reply: wire.UIMessage,
        events: bytes,
        is_hurried: bool,
    ) -> bool:
        """False if another worker has ended the turn."""
        ending = _ending(lease, lambda head: head.runs(lease.turn), outcome, reply, events)
        return bool(await self._write(ending, ATTEMPT_SECONDS if is_hurried else REPLY_SECONDS))

    async def ask_to_stop(self, head: Head) -> None:
        asked = Write(head.key, lambda h: h.runs(head.turn), lambda h: h._replace(stop_asked=True))
        await self._write(asked)

    async def has_died(self, head: Head) -> bool:
        """Whether an overdue turn stays silent for a while in which its worker could have written.

        A stalled database silences every worker, and each must get the time to come back.
        """
        if head.silence > 2 * REPLY_SECONDS:
            return True
        times: list[float] = []
        while not times or times[-1] - times[0] < SECONDS_TO_WITNESS:
            probe = Write(head.key, lambda h: h.runs(head.turn) and h.alive_at == head.alive_at)
            try:
                seen = await self._write(probe, _LONGEST_GAP_BETWEEN_PROBES)
            except ChatError:
                return False
            if seen is None or (times and seen.now - times[-1] > _LONGEST_GAP_BETWEEN_PROBES):
                return False
            times.append(seen.now)
            await asyncio.sleep(_SECONDS_BETWEEN_PROBES)
        return True

    async def take_over(self, chat: StoredChat, reply: wire.UIMessage, events: bytes) -> bool:
        """End another worker's turn as interrupted. False if that has written since the read."""
        read = chat.head

        def is_as_read(head: Head) -> bool:
            return head.runs(read.turn) and head.logged == read.logged

        lease = Lease(read.key, read.turn, chat.seqs[-1], reply["id"], read.fallback)
        ending = _ending(lease, is_as_read, "interrupted", reply, events)
        return await self._write(ending, REPLY_SECONDS) is not None

    async def amend(self, lease: Lease, change: Callable[[wire.UIMessage], wire.UIMessage]) -> bool:
        """Change the reply of an ended turn, also if it is cut. `change` may be applied twice.

        False while a turn runs in that message, since its end would write over the change.
        """
        is_reply = (messages.c.chat_id == lease.chat.id, messages.c.seq == lease.seq)
        is_last = messages.c.seq == last_seq(lease.chat.id)
        query = select(messages.c.json, is_last, chats.c.outcome).where(
            *is_reply, chats.c.id == messages.c.chat_id
        )

        async def rewrite(connection: AsyncConnection) -> bool:
            await connection.execute(lock_of(lease.chat))
            if (row := (await connection.execute(query)).first()) is None:
                return True
            if row[1] and row.outcome is None:
                return False
            old = parse_json(row.json)
            # The chat may have been deleted, and its id used again.
            is_same = isinstance(old, dict) and old.get("id") == lease.message_id
            if is_same and (new := change(old)) != old:
                write = Write(lease.chat, lambda _: True, messages={lease.seq: new})
                await self._writer.write(connection, [write])
            return True

        return await self._database.run(rewrite, writes=True, seconds=REPLY_SECONDS)


def _update(stored: StoredChat, title: str | None, data: str | None, replace_title: bool) -> Write:
    def fits(head: Head) -> bool:
        """The automatic title must be that of the branch that is current at the write."""
        return title != "" or head.revision == stored.head.revision

    def titled(head: Head) -> Head:
        if title is None or (head.is_titled and not replace_title):
            return head
        return head.with_title(title, stored.saved)

    return Write(stored.head.key, fits, titled, data=data)


def _earlier_answer(old: StoredChat, path: list[int]) -> int | None:
    """The leaf that a regeneration leaves, unless that is itself a reply with nothing to show."""
    question = max(path[:-1], default=ROOT)
    if question not in old.tree.nodes:
        return None
    leaf = old.tree.leaf_below(question)
    is_no_answer = old.tree.nodes[leaf].parent == question and old.seqs[-1:] == [leaf]
    if leaf in (question, path[-1]) or (is_no_answer and is_blank(old.saved[-1])):
        return None
    return leaf


def _ending(
    lease: Lease, fits: Callable[[Head], bool], outcome: str, reply: wire.UIMessage, events: bytes
) -> Write:
    leaf = lease.fallback if outcome != "completed" and is_blank(reply) else None

    def ended(head: Head) -> Head:
        return head._replace(outcome=outcome) if leaf is None else head.without_turn()

    return Write(lease.chat, fits, ended, {lease.seq: reply}, leaf=leaf, events=events)


def _owned(rows: ChatRows | None, chat: ChatKey) -> StoredChat | None:
    if rows and rows.head.key != chat:
        raise not_found()
    return rows and rows.parsed()
