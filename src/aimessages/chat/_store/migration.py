"""Makes the tables, and brings those of an earlier release up to date."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, LargeBinary, bindparam, cast, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.schema import CreateColumn

from aimessages_types import wire

from ..._core.errors import InvalidJSONError
from ..._core.parts import is_text_part
from ..._core.validation import find_issues
from ..._json.extent import DEEPEST_MESSAGE, is_deeper
from ..._json.text import parse_json
from .._errors import StoreFormatError
from .records import searchable_text, title_of
from .tables import FORMAT, chats, messages, metadata, settings, texts
from .tree import ROOT

_SET_UP_LOCK = "SELECT pg_advisory_xact_lock(hashtext('aimessages'))"
_ALLOW_FOR_MIGRATION = (
    "SELECT set_config('statement_timeout', '0', true),"
    " set_config('idle_in_transaction_session_timeout', '60s', true)"
)
_ROWS_READ_AT_ONCE = 32
_ROWS_WRITTEN_AT_ONCE = 1000
_CHARACTERS_WRITTEN_AT_ONCE = 2**22
_GENERATED_ID = re.compile('"[0-9a-f]{24}"')

_PUT_TEXT = texts.insert()
_DROP_TEXT = texts.delete().where(
    texts.c.chat_id == bindparam("chat"), texts.c.seq == bindparam("row")
)
_PUT_PARENT = messages.update().where(
    messages.c.chat_id == bindparam("chat"), messages.c.seq == bindparam("row")
)
_PUT_HEAD = chats.update().where(chats.c.id == bindparam("chat"))


class MigrationNeededError(Exception):
    pass


class OldRow(NamedTuple):
    """What a message of format 1 tells about its place."""

    seq: int
    is_cut: bool
    id_json: str
    role: str | None
    """None if it is not a valid message."""

    @property
    def is_generated(self) -> bool:
        """Whether the store wrote this reply, together with the question before it."""
        return self.role == "assistant" and bool(_GENERATED_ID.fullmatch(self.id_json))


async def is_current(connection: AsyncConnection) -> bool:
    """This takes no lock, so a worker can start and read while another holds one."""
    return await connection.run_sync(_format_of) == FORMAT


async def set_up(connection: AsyncConnection, *, may_migrate: bool = False) -> None:
    """All in one transaction. Several workers may do this at the same moment."""
    if connection.dialect.name == "sqlite":
        await _begin_immediately(connection)
    else:
        await connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '10s'")
        if may_migrate:
            await connection.exec_driver_sql(_ALLOW_FOR_MIGRATION)
        await connection.exec_driver_sql(_SET_UP_LOCK)
    if (found := await connection.run_sync(_format_of)) == FORMAT:
        return
    if found and not may_migrate:
        raise MigrationNeededError
    await connection.run_sync(_add_what_is_missing)
    if found:
        await connection.run_sync(_fill)
    await connection.execute(settings.delete().filter_by(name="format"))
    await connection.execute(settings.insert().values(name="format", value=FORMAT))


async def _begin_immediately(connection: AsyncConnection) -> None:
    """Wait for SQLite's write lock. A transaction that has read first would fail instead."""
    driver: Any = (await connection.get_raw_connection()).driver_connection
    if driver.in_transaction:  # The application's engine has begun one without the lock.
        await connection.exec_driver_sql("COMMIT")
    await connection.exec_driver_sql("BEGIN IMMEDIATE")


def _format_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table(settings.name):
        return None
    found: str | None = connection.scalar(select(settings.c.value).filter_by(name="format"))
    if found not in (None, "1", FORMAT):
        raise StoreFormatError(
            f"the tables have format {found}, and this release reads format {FORMAT}: "
            "upgrade aimessages"
        )
    return found


def _add_what_is_missing(connection: Connection) -> None:
    """Alembic may have made the tables, of either format, or may have changed them already."""
    metadata.create_all(connection)
    for table in metadata.sorted_tables:
        present = {column["name"] for column in inspect(connection).get_columns(table.name)}
        alter = f"ALTER TABLE {table.name}"
        for column in table.columns:
            if column.name in present:
                continue
            if column.key in present:
                connection.exec_driver_sql(f"{alter} RENAME COLUMN {column.key} TO {column.name}")
            else:
                added = CreateColumn(column).compile(connection)
                connection.exec_driver_sql(f"{alter} ADD COLUMN {added}")
        for index in table.indexes:
            index.create(connection, checkfirst=True)
    connection.exec_driver_sql("DROP INDEX IF EXISTS aimessages_chats_by_owner")


def _fill(connection: Connection) -> None:
    waiting: defaultdict[Executable, list[dict[str, object]]] = defaultdict(list)

    def flush() -> None:
        for statement in (_PUT_TEXT, _DROP_TEXT, _PUT_PARENT, _PUT_HEAD):
            if rows := waiting.pop(statement, None):
                connection.execute(statement, rows)

    characters = 0
    for statement, values in _changes(connection):
        waiting[statement].append(values)
        characters += len(str(values.get("folded", "")))
        is_many = len(waiting[statement]) >= _ROWS_WRITTEN_AT_ONCE
        if is_many or characters > _CHARACTERS_WRITTEN_AT_ONCE:
            flush()
            characters = 0
    flush()


def _changes(connection: Connection) -> Iterator[tuple[Executable, dict[str, object]]]:
    """What format 2 adds to each chat. Only the chat's shape is held, and not its messages."""
    row, is_sqlite = messages.c, connection.dialect.name == "sqlite"
    # SQLite's driver would raise on a damaged text that is not UTF-8.
    contents = [cast(each, LargeBinary) if is_sqlite else each for each in (row.id_json, row.json)]
    query = select(row.chat_id, row.seq, row.is_cut, *contents).order_by(row.chat_id, row.seq)
    with connection.execute(query.execution_options(yield_per=_ROWS_READ_AT_ONCE)) as result:
        for chat_id, found in groupby(result, key=lambda each: each[0]):
            rows, searched, title, weight = [], [], None, 0
            for _, seq, is_cut, id_json, json in found:
                message = _valid_message(json)
                id_text = id_json.decode(errors="replace") if is_sqlite else id_json
                rows.append(OldRow(seq, is_cut, id_text, message["role"] if message else None))
                if message and (text := searchable_text(message)):
                    searched.append(seq)
                    yield _PUT_TEXT, {"chat_id": chat_id, "seq": seq, "folded": text}
                if message and message["role"] == "user":
                    weight += len(json)
                    if title is None and not is_cut and any(map(is_text_part, message["parts"])):
                        title = title_of([message])
            parents = parents_of(rows)
            for seq, parent in parents.items():
                yield _PUT_PARENT, {"chat": chat_id, "row": seq, "parent": parent}
            for seq in searched:
                if seq not in parents:
                    yield _DROP_TEXT, {"chat": chat_id, "row": seq}
            yield _PUT_HEAD, {"chat": chat_id, "title": title or "", "weight": weight}


def _valid_message(json: str | bytes) -> wire.UIMessage | None:
    try:
        message: wire.UIMessage = parse_json(json)
    except InvalidJSONError:
        return None
    is_bad = is_deeper(message, DEEPEST_MESSAGE) or find_issues("ui-message", message)
    return None if is_bad else message


def parents_of(rows: list[OldRow]) -> dict[int, int]:
    """The parent of each current row, and of each cut one whose place is certain.

    Format 1 appended every row to the current branch, after it had cut that branch's end. So a
    row's parent is the row before it or an ancestor of that, and never above a current row.
    """
    start = next((n for n, row in enumerate(rows) if not row.is_cut), None)
    if start is None:
        return {}
    parents: dict[int, int] = {}
    # An import put its cut rows first, and those of an export look like a history. Only the
    # versions of the first question, with their first replies, mean the same in both.
    for n, (question, reply) in enumerate(pairwise(rows[:start])):
        is_version = question.role == "user" and question.id_json == rows[start].id_json
        if is_version and reply.is_generated and (n == 0 or rows[n - 1].is_generated):
            parents |= {question.seq: ROOT, reply.seq: question.seq}
    roles = {row.seq: row.role for row in rows}
    parent_by_id: dict[str, int | None] = {}
    current = previous = ROOT
    # Imported rows may repeat an id, follow a reply with a reply, or end with a question.
    may_be_imported = True
    renames = _has_edit_under_new_id(rows, start)
    for row in rows[start:]:
        parent: int | None
        if not row.is_cut:
            parent, current = current, row.seq
        elif row.role is None:
            parent = None
        elif previous == current:
            parent = current
        elif row.role != "assistant" and row.id_json in parent_by_id:  # An edit.
            parent = None if may_be_imported else parent_by_id[row.id_json]
        elif row.role != "assistant" and renames:
            parent = None
        elif row.role != "assistant" or (roles[previous] != "assistant" and not may_be_imported):
            parent = previous
        elif previous in parents and (row.is_generated or roles[previous] != "assistant"):
            parent = _only_answerable(previous, current, parents, roles)
        else:
            parent = None
        if parent is not None and (not row.is_cut or (parent in parents and parent >= current)):
            parents[row.seq] = parent
        parent_by_id[row.id_json] = parents.get(row.seq)
        previous, may_be_imported = row.seq, may_be_imported and not row.is_generated
    return parents


def _has_edit_under_new_id(rows: list[OldRow], start: int) -> bool:
    """A client that names the question to replace may give a new id. useChat never does."""
    cut_ids = {row.id_json for row in rows if row.is_cut}
    return any(
        before.is_cut and not row.is_cut and row.role == "user" and row.id_json not in cut_ids
        for before, row in pairwise(rows[start:])
    )


def _only_answerable(
    seq: int, highest: int, parents: dict[int, int], roles: dict[int, str | None]
) -> int | None:
    """The message that a new reply follows, from `seq` up to `highest`, if only one can be."""
    found, role_below = None, None
    while seq >= highest:
        if roles[seq] != "assistant" or role_below == "assistant":
            if found is not None:
                return None
            found = seq
        seq, role_below = parents[seq], roles[seq]
    return found
