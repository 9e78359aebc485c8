"""What a product keeps beside its turns: titles, data, pages, search, erasure and exports."""

import asyncio
import json
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import create_engine, event, func, select
from sqlalchemy.ext.asyncio import create_async_engine

from aimessages import InvalidOptionError, MessageValidationError
from aimessages.chat import ChatError, ChatService, ChatStore, tool_loop
from aimessages.chat._store import deletion
from support.chats import Model, Page, eventually, question, texts

pytestmark = pytest.mark.anyio

LONG_AGO = "2020-01-02T03:04:05.678901+00:00"


def page_of(store, model=None, **options):
    service = ChatService(store, tool_loop(model or Model()), branching=True, resumable=True)
    return Page(service, **options)


async def edit(page, text):
    page.messages = [question(text, page.messages[0]["id"])]
    await page.submit(messageId=page.messages[0]["id"])


@asynccontextmanager
async def running_reply(store, **options):
    page = page_of(store, model := Model(), **options)
    sending = asyncio.create_task(page.send("slow"))
    await model.halted.wait()
    yield page
    model.go_on.set()
    await sending


async def exports(store, owner="ann"):
    return [chat async for chat in store.export_chats(owner)]


async def found(store, text, **options):
    return [chat.id for chat in await store.search("ann", text, **options)]


async def add_old(store, chat_id, owner="ann"):
    chat = {"messages": [question("hi")], "updatedAt": LONG_AGO}
    await store.import_chat(chat_id, chat, owner=owner)


async def test_a_title_and_data_are_set_without_moving_the_chat(store):
    await (page := page_of(store)).send("first")
    [before] = await store.list_chats("ann")
    await store.update("chat", owner="ann", title=" Trip\0\ud83d ", data={"a": "\0\ud83d", "b": 1})
    await store.update("chat", owner="ann", data={"a": "\0\ud83d"})
    [chat] = await store.list_chats("ann")
    assert (chat.title, chat.data) == ("Trip \ufffd", {"a": "\0\ud83d"})
    assert chat.updated_at == before.updated_at
    await edit(page, "second")
    assert (await store.list_chats("ann"))[0].title == chat.title
    await store.update("chat", owner="ann", title="")
    assert [(c.title, c.data) for c in await store.list_chats("ann")] == [("second", chat.data)]
    await edit(page, "third")
    assert (await store.list_chats("ann"))[0].title == "third"


async def test_a_title_can_be_set_only_if_none_has_been(store):
    await page_of(store).send("first")
    await store.update("chat", owner="ann", title="One", replace_title=False)
    await store.update("chat", owner="ann", title="Two", data={"a": 1}, replace_title=False)
    assert [(c.title, c.data) for c in await store.list_chats("ann")] == [("One", {"a": 1})]


async def test_a_refused_update_changes_nothing(store):
    await add_old(store, "chat")
    before = await exports(store)
    for chat_id, owner in (("deleted", "ann"), ("chat", "bob")):
        with pytest.raises(ChatError, match="no such chat"):
            await store.update(chat_id, owner=owner, title="Late", data={"a": 1})
    with pytest.raises(InvalidOptionError, match="data"):
        await store.update("chat", owner="ann", title="New", data=[1])
    assert await exports(store) == before


async def test_a_running_turn_keeps_a_new_title(store):
    async with running_reply(store):
        await store.update("chat", owner="ann", title="Named", data={"pinned": True})
    assert [(c.title, c.data) for c in await store.list_chats("ann")] == [
        ("Named", {"pinned": True})
    ]


async def test_pages_hold_the_current_branch(store):
    page = page_of(store)
    replaced = await page.send("replaced")
    await edit(page, "one")
    await page.send("two")

    async def load(**options):
        return texts(await page.service.load("chat", "ann", **options))

    first, _, third, _ = (message["id"] for message in page.messages)
    assert await load(limit=3) == ["re: one", "two", "re: two"]
    assert await load(limit=1, before=third) == ["re: one"]
    assert await load(before=third) == await load(limit=9, before=third) == ["one", "re: one"]
    assert await load(limit=9, before=first) == []
    for unknown in (replaced["id"], "\0\ud83d"):
        with pytest.raises(ChatError, match="no such message"):
            await load(before=unknown)
    for options in ({"limit": 1}, {"before": third}, {"before": "unknown"}):
        with pytest.raises(ChatError, match="no such chat"):
            await store.load("chat", owner="bob", **options)
    with pytest.raises(InvalidOptionError, match="limit"):
        await load(limit=0)
    assert await store.load("new", owner="ann", limit=5) == []


async def test_only_the_last_page_has_the_running_reply(store):
    async def is_saved():
        return texts(await store.load("chat", owner="ann", limit=1)) == ["re: "]

    async with running_reply(store):
        await eventually(is_saved)
        asked, reply = await store.load("chat", owner="ann", limit=2)
        assert await store.load("chat", owner="ann", before=reply["id"]) == [asked]


async def test_a_page_reads_no_more_of_a_long_chat(database):
    engine, sent = create_async_engine(database.replace("sqlite:", "sqlite+aiosqlite:")), []
    event.listen(engine.sync_engine, "before_cursor_execute", lambda *a: sent.append(a[2:4]))
    store, plain = ChatStore(engine), create_engine(database)
    await store.import_chat("chat", [question("hi") for _ in range(2000)], owner="ann")
    sent.clear()
    assert len(await store.load("chat", owner="ann", limit=50)) == 50
    await engine.dispose()
    *settings, (query, values) = sent
    with plain.begin() as connection:
        if plain.name == "sqlite":
            steps = []
            connection.connection.set_progress_handler(lambda: steps.append(1), 1)
            connection.exec_driver_sql(query, values).all()
            assert 50 < len(steps) < 4000  # Each row takes several.
        else:
            for setting, _ in settings:
                connection.exec_driver_sql(setting)
            plan = connection.exec_driver_sql(f"explain analyze {query}", values).scalars()
            [scan] = [line for line in plan if " on aimessages_messages " in line]
            assert "rows=50" in scan.partition("actual")[2]
    plain.dispose()


async def test_search_reads_titles_and_shown_texts_as_plain_text(store):
    said = {"de": "Straße", "ru": "ПРИВЕТ", "tr": "İstanbul", "sale": "50% a_b \\", "x": "50 axb"}
    for chat_id, text in said.items():
        await store.import_chat(chat_id, [question("hi"), question(text)], owner="ann")
    await store.import_chat("bob", [question("Straße")], owner="bob")
    await store.update("x", owner="ann", title="Ελλάδα", data={"note": "hidden"})
    await (page := page_of(store)).send("edited away")
    await edit(page, "kept")
    wanted = {"STRASSE": "de", "привет": "ru", "istanbul": "tr", "ΕΛΛΆΔΑ": "x", "RE: kept": "chat"}
    for text, chat_id in (wanted | dict.fromkeys(("%", "a_b", "\\"), "sale")).items():
        assert await found(store, text) == [chat_id]
    for text in ("away", "parts", "user", "hidden", "\0\ud83d'", "x" * 60_000):
        assert await found(store, text) == []
    assert await store.search("ann", " ") == await store.list_chats("ann")


async def test_search_is_paged_as_the_list_is(store, monkeypatch):
    monkeypatch.setattr("aimessages.chat._store.listing._CHATS_SEARCHED_AT_ONCE", 2)
    for n in range(7):
        await store.import_chat(str(n), [question("hi"), question(f"odd {n % 2}")], owner="ann")
    await store.update("4", owner="ann", title="Odd 1")
    assert await found(store, "odd 1", limit=None) == ["5", "4", "3", "1"]
    assert await found(store, "odd 1", limit=2, offset=1) == ["4", "3"]


async def test_an_owner_is_erased_from_every_table(store, database):
    pages = [page_of(store, chat_id=chat_id) for chat_id in "ab"]
    for page in pages:
        await page.send("secret")
    await store.import_chat("other", [], owner=7)
    assert [await store.owner_of(key) for key in ("a", "other", "\0")] == ["ann", "7", None]
    assert await store.delete_owner("ann") == 2
    with pytest.raises(ChatError, match="deleted"):
        await pages[0].send("from an open tab")
    engine, tables = create_engine(database), ChatStore.metadata.tables
    with engine.connect() as connection:
        rows = {
            n: connection.scalar(select(func.count()).select_from(t)) for n, t in tables.items()
        }
    engine.dispose()
    left = {name.removeprefix("aimessages_"): count for name, count in rows.items() if count}
    assert left == {"settings": 1, "erased": 4} | {"chats": 1, "events": 1}  # The other's import.
    assert await store.owner_of("a") is None


async def test_an_owner_is_erased_whole_or_not_at_all(store, monkeypatch):
    async def erase(database, connection, keys, real=deletion._erase):
        await real(database, connection, keys)
        if "b" in keys:
            raise RuntimeError("halfway")

    monkeypatch.setattr(deletion, "_CHATS_AT_ONCE", 1)
    monkeypatch.setattr(deletion, "_erase", erase)
    for chat_id in "ab":
        await add_old(store, chat_id)
    before = await exports(store)
    with pytest.raises(RuntimeError, match="halfway"):
        await store.delete_owner("ann")
    assert await exports(store) == before


async def test_idle_chats_are_deleted_in_batches(store, monkeypatch):
    async def delete(*arguments, real=deletion._delete):
        if await store.owner_of("a1"):  # It changes after its batch has been chosen.
            await page_of(store, chat_id="a0").send("still here")
        counts.append(await real(*arguments))
        return counts[-1]

    counts, now = [], datetime.now(UTC)
    monkeypatch.setattr(deletion, "_CHATS_AT_ONCE", 2)
    monkeypatch.setattr(deletion, "_delete", delete)
    for n in range(5):
        await add_old(store, f"a{n}", "bob" if n else "ann")
    assert await store.delete_idle(now - timedelta(days=1)) == 4
    assert counts == [1, 2, 1]
    async with running_reply(store):
        assert await store.delete_idle(now + timedelta(days=1)) == 1
    assert [chat.id for chat in await store.list_chats("ann")] == ["chat"]
    with pytest.raises(InvalidOptionError, match="time zone"):
        await store.delete_idle(now.replace(tzinfo=None))


@pytest.mark.parametrize("title", ["", "Named"])
async def test_an_export_imports_to_the_same(store, title):
    await store.import_chat("chat", [], owner="ann", cut_messages=["not a message"])
    page = page_of(store)
    first = await page.send("one")
    await edit(page, "two")
    second = page.messages[-1]
    await store.switch_branch("chat", first["id"], owner="ann")
    await store.update("chat", owner="ann", title=title, data={"z": 1, "a": None})
    [chat], listed = await exports(store), await store.list_chats("ann")
    tree = await store.load_tree("chat", owner="ann")
    await store.delete_owner("ann")
    await store.import_chat("chat", json.loads(json.dumps(chat)), owner="ann")
    assert json.dumps(await exports(store)) == json.dumps([chat])
    assert await store.list_chats("ann") == listed
    assert await store.load_tree("chat", owner="ann") == tree
    assert await found(store, "re: two") == []
    assert texts(await store.switch_branch("chat", second["id"], owner="ann")) == ["two", "re: two"]
    assert [c.title for c in await store.search("ann", "re: two")] == [title or "two"]


async def test_an_export_of_format_1_imports(store):
    old = {"id": "chat", "messages": [question("hi")], "cutMessages": [question("cut"), 5]}
    await store.import_chat("chat", old, owner="ann")
    [chat] = await exports(store)
    assert {key: chat[key] for key in old} == old
    assert (chat["title"], chat["isTitled"], chat["data"]) == ("hi", False, {})


async def test_a_damaged_export_is_refused(store):
    root, cut = {"isCurrent": True, "parent": None}, {"isCurrent": False, "parent": 0}
    good = {"messages": [question("a")], "cutMessages": [question("b")], "branches": [root, cut]}
    for damage, cause in (
        ({"branches": [root]}, "one entry for each"),
        ({"branches": [root, 5]}, "isCurrent"),
        ({"branches": [root, cut | {"parent": 1}]}, "earlier position"),
        ({"branches": [cut | {"parent": None}, root | {"parent": 0}]}, "must follow"),
        ({"cutMessages": [{"role": "user"}]}, "/cutMessages/0"),
        ({"messages": [{"role": "user"}]}, "/0"),
        ({"createdAt": "2020-01-01T00:00:00"}, "time zone"),
        ({"updatedAt": "9999-12-31T23:59:59-12:00"}, "updatedAt"),
        ({"title": 5}, "title"),
        ({"data": []}, "data"),
    ):
        with pytest.raises((InvalidOptionError, MessageValidationError), match=cause):
            await store.import_chat("chat", good | damage, owner="ann")
    await store.import_chat("chat", good, owner="ann")
