"""The one way in which chats change: conditional writes, any number of them in a transaction."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sqlalchemy import Executable, bindparam, exists, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from aimessages_types import wire

from ..._json.text import dumps
from .connection import REPLY_SECONDS, Database, LockedError
from .reads import HEAD
from .records import ChatKey, Head, searchable_text
from .tables import chats, events, messages, texts
from .tree import Node, Tree

_SECONDS_BETWEEN_SIGNS_OF_LIFE = 2
_SECONDS_BETWEEN_SWEEPS = 60
# Readers that are behind need the events of an ended turn, and writers need their receipts.
_SECONDS_TO_KEEP_EVENTS = REPLY_SECONDS + 60
_MOST_SWEPT = 2000
_COST_OF_A_ROW = 2000  # In bytes that take as long to write.
MOST_PARAMETERS = 10_000

_PUT_DATA = chats.update().where(chats.c.id == bindparam("chat"))
_MARK = messages.update().where(
    messages.c.chat_id == bindparam("chat"), messages.c.seq.in_(bindparam("seqs", expanding=True))
)


@dataclass
class Write:
    """Changes to one chat, made together or, unless its head `fits`, not at all.

    Sent again after a lost answer, it succeeds and changes nothing.
    """

    chat: ChatKey
    fits: Callable[[Head], bool]
    change: Callable[[Head], Head] = lambda head: head
    messages: Mapping[int, wire.UIMessage] = field(default_factory=dict)
    """New or changed messages, by their `seq`."""
    parents: Mapping[int, int] = field(default_factory=dict)
    """Those of the new messages."""
    unplaced: Mapping[int, object] = field(default_factory=dict)
    """New cut messages whose place is not known. They may be any JSON."""
    data: str | None = None
    """The application's JSON, if it is to be replaced."""
    leaf: int | None = None
    """The message at which the current branch is to end, if any is to be cut or restored."""
    events: bytes | None = None
    """The next row of the turn's events. If it is empty, it is only a sign of life."""
    may_create: bool = False
    receipt: str = field(default_factory=lambda: secrets.token_hex(12))
    logged_in: str | None = None
    """The turn under which an earlier attempt may have stored the receipt. Empty for an import."""

    @cached_property
    def rows(self) -> list[dict[str, object]]:
        place = {"chat_id": self.chat.id, "is_cut": False}
        return [
            {**place, "seq": seq, "parent": self.parents.get(seq), **_columns(each)}
            for seq, each in {**self.unplaced, **self.messages}.items()
        ]

    @cached_property
    def texts(self) -> list[dict[str, object]]:
        return [
            {"chat_id": self.chat.id, "seq": seq, "folded": text}
            for seq, message in self.messages.items()
            if (text := searchable_text(message))
        ]

    @cached_property
    def size(self) -> int:
        return sum(len(str(row["json"])) + _COST_OF_A_ROW for row in self.rows) + len(
            self.events or b""
        )


class Writer:
    def __init__(self, database: Database) -> None:
        self._sweep_at = 0.0
        ids = chats.c.id.in_(bindparam("ids", expanding=True))
        self._ids = select(chats.c.id).where(ids)
        # A row that another holds must not hold up the rest of the batch.
        self._heads = select(*HEAD, database.now).where(ids).with_for_update(skip_locked=True)
        self._create = database.insert(chats)
        self._put_heads = database.insert(chats, replaces=Head._fields[2:-1])
        self._put_messages = database.insert(messages, replaces=("json",))
        self._put_texts = database.insert(texts, replaces=("folded",))
        self._log = database.insert(events)

    async def write(
        self, connection: AsyncConnection, writes: list[Write]
    ) -> list[Head | LockedError | None]:
        """The head after each write, or None for one that did not fit."""
        # A turn's earlier attempt may have made a chat that has been deleted since.
        creating = [w for w in writes if w.may_create and not w.logged_in]
        if new := {w.chat.id: _row(blank_head(w.chat)) for w in reversed(creating)}:
            await connection.execute(self._create, [new[key] for key in sorted(new)])
        ids = {write.chat.id for write in writes}
        found = await connection.execute(self._heads, {"ids": list(ids)})
        changes = _Changes({row.id: Head._make(row) for row in found})
        locked = ids - changes.heads.keys()
        if locked:  # Or deleted.
            locked = set(await connection.scalars(self._ids, {"ids": list(locked)}))
        done = await _receipts(connection, [w for w in writes if w.logged_in is not None])
        results = [
            LockedError() if w.chat.id in locked else changes.apply(w, w.receipt in done)
            for w in writes
        ]
        for statement, rows in (
            (self._put_heads, [_row(changes.heads[key]) for key in changes.changed]),
            (self._put_messages, list(changes.messages.values())),
            (self._put_texts, list(changes.texts.values())),
            (self._log, changes.events),
            (_PUT_DATA, [{"chat": key, "data": text} for key, text in changes.data.items()]),
        ):
            if rows:
                await connection.execute(statement, rows)
        for chat_id, leaf in changes.leaves.items():
            await _make_current(connection, chat_id, leaf)
        if changes.events:
            await self._sweep(connection, next(iter(changes.heads.values())).now)
        return results

    async def _sweep(self, connection: AsyncConnection, now: float) -> None:
        if now < self._sweep_at:
            return
        self._sweep_at = now + _SECONDS_BETWEEN_SWEEPS
        row = events.alias().c
        runs = (chats.c.id == row.chat_id, chats.c.turn == row.turn, chats.c.outcome.is_(None))
        is_old = row.written_at < now - _SECONDS_TO_KEEP_EVENTS
        old = select(row.chat_id, row.turn, row.n).where(is_old, ~exists().where(*runs))
        some = old.order_by(row.written_at).limit(_MOST_SWEPT).with_for_update(skip_locked=True)
        swept = await connection.execute(
            events.delete().where(tuple_(*events.primary_key).in_(some))
        )
        if swept.rowcount == _MOST_SWEPT:
            self._sweep_at = now


class _Changes:
    """The rows that a batch of writes comes to, given the locked heads."""

    def __init__(self, heads: dict[str, Head]) -> None:
        self.heads = heads
        self.changed: set[str] = set()
        self.messages: dict[object, dict[str, object]] = {}
        self.texts: dict[object, dict[str, object]] = {}
        self.leaves: dict[str, int] = {}
        self.data: dict[str, str] = {}
        self.events: list[dict[str, object]] = []

    def apply(self, write: Write, is_done: bool) -> Head | None:
        key, old = write.chat.id, self.heads.get(write.chat.id)
        if old is None or old.key != write.chat:
            return None
        if is_done or old.revision == write.receipt:
            return old
        if not write.fits(old):
            return None
        head = write.change(old)
        if not old.revision:  # An import may bring its own times.
            updated_at = head.updated_at or head.now
            head = head._replace(created_at=head.created_at or head.now, updated_at=updated_at)
            head = head._replace(revision=write.receipt)
        elif write.messages:
            head = head._replace(revision=write.receipt, updated_at=head.now)
        elif write.leaf is not None:
            head = head._replace(revision=write.receipt)
        self.messages |= {(key, row["seq"]): row for row in write.rows}
        self.texts |= {(key, row["seq"]): row for row in write.texts}
        if write.leaf is not None:
            self.leaves[key] = write.leaf
        if write.data is not None:
            self.data[key] = write.data
        if write.events:
            turn = write.logged_in = head.turn or old.turn
            place = {"chat_id": key, "turn": turn, "n": head.logged, "written_at": head.now}
            self.events.append({**place, "text": write.events.decode(), "receipt": write.receipt})
            head = head._replace(logged=head.logged + 1)
        if write.events or (write.events == b"" and old.silence > _SECONDS_BETWEEN_SIGNS_OF_LIFE):
            head = head._replace(alive_at=head.now)
        if head != old:
            self.heads[key] = head
            self.changed.add(key)
        return head


async def _make_current(connection: AsyncConnection, chat_id: str, leaf: int) -> None:
    shape = select(messages.c.seq, messages.c.parent, messages.c.is_cut).filter_by(chat_id=chat_id)
    tree = Tree({seq: Node("", *node) for seq, *node in await connection.execute(shape)})
    path = set(tree.path_to(leaf))
    moved = [seq for seq, node in tree.nodes.items() if node.is_cut == (seq in path)]
    for start in range(0, len(moved), MOST_PARAMETERS):
        some = {"chat": chat_id, "seqs": moved[start : start + MOST_PARAMETERS]}
        await connection.execute(_MARK.values(is_cut=~messages.c.is_cut), some)


def lock_of(chat: ChatKey) -> Executable:
    """It fails at once and is tried again, since waiting would keep a connection from others."""
    return select(chats.c.id).filter_by(id=chat.id).with_for_update(nowait=True)


async def _receipts(connection: AsyncConnection, repeated: list[Write]) -> set[str]:
    if not repeated:
        return set()
    query = select(events.c.receipt).where(
        events.c.chat_id.in_([write.chat.id for write in repeated]),
        events.c.turn.in_([write.logged_in for write in repeated]),
        events.c.receipt.in_([write.receipt for write in repeated]),
    )
    return set(await connection.scalars(query))


def _columns(message: object) -> dict[str, str]:
    message_id = message.get("id") if isinstance(message, dict) else None
    return {"id_json": dumps(str(message_id)), "json": dumps(message, ensure_ascii=False)}


def blank_head(chat: ChatKey) -> Head:
    return Head(*chat, "", 0, 0, "", "", "completed", 0, False, 0, False, None, 0, 0)


def _row(head: Head) -> dict[str, object]:
    return dict(zip(Head._fields[:-1], head, strict=False))
