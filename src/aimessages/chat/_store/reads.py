"""The queries behind the journal's reads. Each serves a batch of chats."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, and_, bindparam, case, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ..._json.text import dumps, parse_json
from .._errors import ChatError
from .connection import Database
from .records import ChatKey, Head, LogPlace, StoredChat, chunks_of
from .tables import chats, events, messages
from .tree import Node

HEAD = [chats.c[name] for name in Head._fields[:-1]]
_WIDTH = len(Head._fields)
_MESSAGE_WIDTH = 5

_Logs: TypeAlias = defaultdict[tuple[str, str], dict[int, str]]


class ChatRows(NamedTuple):
    """Still text, so that parsing a chat costs only its own reader time, and fails only there."""

    head: Head
    messages: list[tuple[int, int | None, bool, str, str | None]]
    """Each one's seq, parent, whether it is cut, id, and JSON if that was asked for."""
    log: list[str]
    data: str = "{}"

    def parsed(self) -> StoredChat:
        log = "".join(self.log)
        length = len(log) + sum(len(row[-1] or "") for row in self.messages)
        chat = StoredChat(self.head, log=chunks_of(log), data=self.data, length=length)
        for seq, parent, is_cut, id_json, text in sorted(self.messages):
            chat.tree.nodes[seq] = Node(parse_json(id_json), parent, is_cut)
            if text is not None and is_cut:
                chat.cut[seq] = parse_json(text)
            elif text is not None:
                chat.seqs.append(seq)
                chat.saved.append(parse_json(text))
        return chat


def last_seq(chat_id: ColumnElement[str] | str) -> ColumnElement[int]:
    row = messages.alias().c
    shown = select(row.seq).where(row.chat_id == chat_id, ~row.is_cut)
    return shown.order_by(row.seq.desc()).limit(1).scalar_subquery()


class Reader:
    def __init__(self, database: Database) -> None:
        ids = chats.c.id.in_(bindparam("ids", expanding=True))
        self._heads = select(*HEAD, database.now).where(ids)
        row = messages.c
        nodes = self._heads.add_columns(row.seq, row.parent, row.is_cut, row.id_json)
        is_owned = chats.c.owner.in_(bindparam("owners", expanding=True))
        every = and_(row.chat_id == chats.c.id, is_owned)
        # One statement, so that the head and the messages are of one moment.
        self._queries = {
            extent: nodes.add_columns(text).outerjoin_from(chats, messages, wanted)
            for extent, text, wanted in (
                ("last", row.json, and_(every, row.seq == last_seq(chats.c.id))),
                ("branch", case((~row.is_cut, row.json)), every),
                ("tree", row.json, every),
            )
        }
        # The application's data comes with one row, and not with each.
        other = messages.alias().c
        first = select(func.min(other.seq)).where(other.chat_id == chats.c.id).scalar_subquery()
        data = case((or_(row.seq.is_(None), row.seq == first), chats.c.data))
        self._queries["tree"] = self._queries["tree"].add_columns(data)

    async def chats(
        self,
        connection: AsyncConnection,
        keys: list[ChatKey],
        extent: Literal["last", "branch", "tree"] = "branch",
    ) -> list[ChatRows | None]:
        found: dict[str, ChatRows] = {}
        wanted = {"ids": [key.id for key in keys], "owners": [key.owner for key in keys]}
        for row in await connection.execute(self._queries[extent], wanted):
            if row[0] not in found:
                found[row[0]] = ChatRows(Head(*row[:_WIDTH]), [], [])
            if row[_WIDTH] is not None:
                found[row[0]].messages.append(row[_WIDTH : _WIDTH + _MESSAGE_WIDTH])
            if extent == "tree" and row[-1] is not None:
                found[row[0]] = found[row[0]]._replace(data=row[-1])
        await _add_logs(connection, found.values())
        return [found.get(key.id) for key in keys]

    async def page(
        self, key: ChatKey, limit: int | None, before: str | None, connection: AsyncConnection
    ) -> ChatRows | None:
        """The end of the current branch, or of its part before a message."""
        row = messages.c
        shown = select(row.seq).where(row.chat_id == key.id, ~row.is_cut).order_by(row.seq.desc())
        wanted = shown.add_columns(row.parent, row.is_cut, row.id_json, row.json).limit(limit)
        if before is not None:
            end = shown.where(row.id_json == dumps(before)).limit(1).correlate(None)
            # That message comes too, which shows that it exists.
            wanted = wanted.where(row.seq <= end.scalar_subquery()).limit(limit and limit + 1)
        page = wanted.subquery()
        query = self._heads.add_columns(*page.c).outerjoin_from(
            chats, page, chats.c.owner == key.owner
        )
        if connection.dialect.name == "postgresql":
            # It takes a long chat for one of average length, and would read and sort all of it.
            await connection.exec_driver_sql("SET LOCAL enable_sort = off")
        if not (rows := (await connection.execute(query, {"ids": [key.id]})).all()):
            return None
        found = sorted(each[_WIDTH:] for each in rows if each[_WIDTH] is not None)
        chat = ChatRows(Head(*rows[0][:_WIDTH]), found, [])
        if before is None:
            await _add_logs(connection, [chat])
        elif found:
            found.pop()
        elif chat.head.key == key:
            raise ChatError(404, "not-found", "The chat's current branch has no such message.")
        return chat

    async def tails(
        self, connection: AsyncConnection, places: list[LogPlace]
    ) -> Sequence[tuple[Head | None, list[str]]]:
        rows = await connection.execute(self._heads, {"ids": [place.chat_id for place in places]})
        heads = {row.id: Head._make(row) for row in rows}
        logs = await _logs(connection, places)
        return [(heads.get(p.chat_id), _rows_from(p.n, logs[p.chat_id, p.turn])) for p in places]


async def _add_logs(connection: AsyncConnection, found: Iterable[ChatRows]) -> None:
    running = [chat for chat in found if chat.head.is_running]
    logs = await _logs(connection, (LogPlace(c.head.id, c.head.turn, 0) for c in running))
    for head, _, log, _ in running:
        log += _rows_from(0, logs[head.id, head.turn])[: head.logged]


async def _logs(connection: AsyncConnection, places: Iterable[LogPlace]) -> _Logs:
    """The rows of events by their number, for each chat and turn."""
    logs: _Logs = defaultdict(dict)
    wanted = [
        and_(events.c.chat_id == chat_id, events.c.turn == turn, events.c.n >= n)
        for chat_id, turn, n in set(places)
    ]
    if wanted:
        for row in await connection.execute(select(events).where(or_(*wanted))):
            logs[row.chat_id, row.turn][row.n] = row.text
    return logs


def _rows_from(n: int, log: dict[int, str]) -> list[str]:
    rows: list[str] = []
    while n + len(rows) in log:
        rows.append(log[n + len(rows)])
    return rows
