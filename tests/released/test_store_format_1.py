"""ChatStore's tables and exports of format 1 open whole, and their chats go on.

f41e91a/ holds what the release of that commit wrote. Never edit or regenerate it. store.sql is a
dump for SQLite and PostgreSQL, with all times moved back to November 2023. export.json has each
owner's `export_chats` of the same moment, while the reply in the chat "running" was being written.
"""

import asyncio
import json
import os
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import create_engine, event, inspect
from sqlalchemy.ext.asyncio import create_async_engine

from aimessages.chat import ChatService, ChatStore, Tool, tool_loop
from support.chats import Model, Page, calls, question, texts

pytestmark = pytest.mark.anyio

RELEASE = Path(__file__).with_name("f41e91a")
EXPORT = json.loads((RELEASE / "export.json").read_text("utf-8"))


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def old(request, tmp_path):
    """A sync engine for a database that holds the dump."""
    is_sqlite = request.param == "sqlite"
    engine = create_engine(f"sqlite:///{tmp_path}/db" if is_sqlite else os.environ["POSTGRES_URL"])
    with closing(engine.raw_connection()) as connection, closing(connection.cursor()) as cursor:
        dump = (RELEASE / "store.sql").read_text("utf-8")
        if is_sqlite:  # The release gave the type this name there, which matters to Alembic.
            dump = "BEGIN;" + dump.replace("DOUBLE PRECISION", "DOUBLE")
        (cursor.executescript if is_sqlite else cursor.execute)(dump)
        connection.commit()
    yield engine
    with engine.begin() as connection:
        ChatStore.metadata.drop_all(connection)
        connection.exec_driver_sql("DROP TABLE old_chats")
    engine.dispose()


@pytest.fixture
async def store(old):
    yield (opened := ChatStore(old.url))
    await opened.aclose()


async def export_of_format_1(store, owner):
    keys = ("id", "messages", "cutMessages")
    return [{key: chat[key] for key in keys} async for chat in store.export_chats(owner)]


async def assert_whole(store):
    exported = {owner: await export_of_format_1(store, owner) for owner in EXPORT}
    assert sum(map(len, exported.values())) == 15
    assert json.dumps(exported) == json.dumps(EXPORT)


def layout(engine):
    found = inspect(engine)
    return {
        table: (
            {(c["name"], c["type"].python_type, c["nullable"]) for c in found.get_columns(table)},
            {index["name"]: index["column_names"] for index in found.get_indexes(table)},
        )
        for table in found.get_table_names()
    }


async def test_workers_that_start_together_find_every_chat(old):
    stores = [ChatStore(old.url) for _ in range(3)]
    await asyncio.gather(*map(assert_whole, stores))
    [chat] = await stores[0].list_chats("ann", offset=13)
    assert (chat.id, chat.title, chat.created_at.timestamp()) == ("ordinary", "one", 1_700_000_000)
    for each in stores:
        await each.aclose()


async def test_the_tables_become_those_of_a_new_database(old, store):
    await store.list_chats("ann")
    migrated = layout(old)
    ChatStore.metadata.drop_all(old)
    ChatStore.metadata.create_all(old)
    assert migrated == layout(old)


async def test_a_migration_that_fails_changes_nothing(old, store):
    engine = create_async_engine(old.url.render_as_string(False).replace("ite:", "ite+aiosqlite:"))

    @event.listens_for(engine.sync_engine, "before_cursor_execute")
    def fail_at_the_end(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO aimessages_settings"):
            raise RuntimeError("the worker dies")

    before = layout(old)
    with pytest.raises(RuntimeError, match="dies"):
        await ChatStore(engine).list_chats("ann")
    await engine.dispose()
    assert layout(old) == before
    await assert_whole(store)


async def test_every_chat_goes_on(store):
    service = ChatService(store, tool_loop(Model()))
    for owner, chats in EXPORT.items():
        for chat in chats:
            page = await Page(service, chat_id=chat["id"], user=owner).reload()
            page.messages.append(question("on", "new"))
            await page.submit()
            stored = await store.load(chat["id"], owner=owner)
            assert texts(stored) == [*texts(chat["messages"]), "on", "re: on"]


async def test_a_client_that_kept_its_messages_goes_on_without_a_reload(store):
    service = ChatService(store, tool_loop(Model()))
    for owner, chats in EXPORT.items():
        for chat in chats:
            await Page(
                service, [*chat["messages"], question("on", "new")], chat["id"], owner
            ).submit()
            stored = await store.load(chat["id"], owner=owner)
            assert texts(stored) == [*texts(chat["messages"]), "on", "re: on"]


async def test_an_answer_to_an_approval_can_be_the_request_that_migrates(store):
    [kept] = [chat["messages"] for chat in EXPORT["ann"] if chat["id"] == "awaiting-approval"]
    reply = tool_loop(Model(), {"pay": Tool({}, lambda _: "paid now", needs_approval=True)})
    page = Page(ChatService(store, reply), kept, "awaiting-approval")
    assert [call["output"] for call in calls(await page.answer().submit())] == ["paid now"]


async def test_the_running_turn_ends_with_what_it_had_written(store):
    *_, reply = await ChatService(store, tool_loop(Model())).load("running", "ann")
    assert (texts([reply]), reply["metadata"]["outcome"]) == (["re: "], "interrupted")


async def test_the_open_approval_can_be_answered(store):
    reply = tool_loop(Model(), {"pay": Tool({}, lambda _: "paid now", needs_approval=True)})
    page = await Page(ChatService(store, reply), chat_id="awaiting-approval").reload()
    assert [call["output"] for call in calls(await page.answer().submit())] == ["paid now"]


async def test_the_imported_table_is_not_copied_again(store):
    assert await store.import_table("old_chats", owner="ann") == 0
    await assert_whole(store)


async def test_the_export_can_be_imported():
    store = ChatStore("sqlite://")
    for owner, chats in EXPORT.items():
        for chat in chats:
            cut = chat["cutMessages"]
            await store.import_chat(chat["id"], chat["messages"], owner=owner, cut_messages=cut)
        found = {chat["id"]: chat for chat in await export_of_format_1(store, owner)}
        assert found == {chat["id"]: chat for chat in chats}
