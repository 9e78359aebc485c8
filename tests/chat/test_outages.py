"""The database stalls, drops out or loses an answer, and each reply still ends as it should."""

import asyncio
import contextvars
import sqlite3
from contextlib import asynccontextmanager, nullcontext
from types import SimpleNamespace

import pytest
from sqlalchemy import create_engine, event
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.util import await_only

from aimessages.chat import ChatError, ChatService, ChatStore, Tool, tool_loop
from aimessages.stream import UIMessageWriter
from support.chats import Model, Page, calls, eventually, question, texts

pytestmark = pytest.mark.anyio


@pytest.fixture
async def site(database):
    """Worker `a` has an engine to which a test can do harm, and `b` is another worker."""
    site = SimpleNamespace(model=Model(), ends=[], runs=[], is_down=False)
    site.paying, site.may_pay = asyncio.Event(), asyncio.Event()

    async def pay(payment):
        site.runs.append(payment)
        site.paying.set()
        await site.may_pay.wait()
        return "paid"

    def outage(*_):
        if site.is_down:
            raise ConnectionResetError("the database is restarting")

    site.engine = create_async_engine(database.replace("sqlite:", "sqlite+aiosqlite:"))
    site.listen = lambda f: event.listen(site.engine.sync_engine, "before_cursor_execute", f)
    site.listen(outage)
    reply = tool_loop(site.model, {"pay": Tool({}, pay, needs_approval=True)})
    site.store, other = ChatStore(site.engine), ChatStore(database)
    site.a, site.b = (
        ChatService(store, reply, resumable=True, on_end=site.ends.append)
        for store in (site.store, other)
    )
    site.load = lambda: other.load("chat", owner="ann")
    await site.store.list_chats("ann")
    yield site
    site.is_down = False
    site.may_pay.set()
    await site.a.aclose()
    await site.b.aclose()
    await site.engine.dispose()


@asynccontextmanager
async def locked(database, rows="true"):
    """SQLite can lock only everything."""
    engine = create_engine(database)
    with engine.connect() as connection:
        lock = f"update aimessages_chats set title = title where {rows}"
        await asyncio.to_thread(connection.exec_driver_sql, lock)  # A save may have to end first.
        yield
    engine.dispose()


async def slow_reply(site):
    page = Page(site.a)
    running = asyncio.create_task(page.send("slow"))

    async def is_shown():
        return texts(page.messages[1:]) == ["re: "]

    await eventually(is_shown)
    return page, running


async def test_a_silent_connection_holds_up_only_its_own_work(site):
    stalls, has_stalled = [asyncio.Event()], asyncio.Event()

    def stall_once(*_):
        if stalls:
            has_stalled.set()
            await_only(stalls.pop().wait())

    await site.store.import_chat("chat", [question("hi")], owner="ann")
    site.listen(stall_once)
    stuck = asyncio.create_task(site.store.load("chat", owner="ann"))
    await has_stalled.wait()
    assert await site.store.load("other", owner="bob") == []
    assert not stuck.done()
    assert texts(await stuck) == ["hi"]


@pytest.mark.parametrize(
    "database", [pytest.param("postgres", marks=pytest.mark.postgres)], indirect=True
)
async def test_a_locked_row_holds_up_only_its_own_chat(site, database):
    page, running = await slow_reply(site)
    async with locked(database, "id = 'chat'"):
        site.model.go_on.set()
        assert texts([await Page(site.a, chat_id="other").send("hi")]) == ["re: hi"]
        assert not running.done()
    await running
    assert await site.load() == page.messages
    assert texts(page.messages) == ["slow", "re: slow"]


async def test_a_request_has_a_deadline(site, monkeypatch, caplog):
    monkeypatch.setattr("aimessages.chat._store.connection.REQUEST_SECONDS", 0.3)
    site.is_down = True
    with pytest.raises(ChatError, match="Try again") as caught:
        await Page(site.a).send("hi")
    assert (caught.value.status_code, caught.value.code) == (503, "unavailable")
    assert "the database is restarting" in caplog.text
    assert site.model.prompts == []


async def test_a_resumed_reply_has_heartbeats_while_the_database_is_away(site, monkeypatch):
    monkeypatch.setattr("aimessages.chat._turn.replay.SECONDS_OF_SILENCE", 0.3)
    _, running = await slow_reply(site)
    events = await site.a.resume("chat", "ann")
    await anext(events)
    site.is_down = True
    while not (piece := await anext(events)).startswith(b":"):
        assert b"Reload the page" not in piece
    site.is_down = False
    site.model.go_on.set()
    assert b'"finishReason":"stop"' in b"".join([piece async for piece in events])
    await running


async def test_a_stall_of_the_database_is_not_the_worker_s_death(site, database, monkeypatch):
    page, running = await slow_reply(site)
    await site.load()
    monkeypatch.setattr("aimessages.chat._store.records.LEASE_SECONDS", 0.3)
    async with locked(database):
        site.is_down = True
        site.model.go_on.set()
        await asyncio.sleep(0.5)
        reloading = asyncio.create_task(Page(site.b).reload())
        await asyncio.sleep(0.2)
    await asyncio.sleep(0.5)  # The other worker is back first.
    site.is_down = False
    await running
    assert (await reloading).messages == page.messages == await site.load()
    assert texts(page.messages) == ["slow", "re: slow"]
    assert [end.outcome for end in site.ends] == ["completed"]


async def test_text_that_a_cut_off_worker_showed_is_saved(site):
    page, running = await slow_reply(site)
    site.is_down = True
    site.model.go_on.set()
    await Page(site.b).send("next")
    site.is_down = False
    await running

    async def is_saved():
        return texts(await site.load()) == ["slow", "re: slow", "next", "re: next"]

    assert texts(page.messages) == ["slow", "re: slow"]
    await eventually(is_saved)
    assert sorted(end.outcome for end in site.ends) == ["completed", "interrupted"]


async def test_text_needs_no_save_and_is_kept_if_its_worker_is_cut_off(site, database):
    may_answer = asyncio.Event()

    async def reply(turn):
        writer = UIMessageWriter()
        await may_answer.wait()
        yield writer.reasoning("Hm.") + writer.text("Yes.")
        await asyncio.Event().wait()

    async def is_shown():
        return page.messages[-1]["parts"][-1:] and texts(page.messages[1:]) == ["Yes."]

    async def is_saved():
        return (await site.load())[1]["parts"] == page.messages[1]["parts"]

    async def has_begun():
        return len(page.messages) == 2

    page = Page(ChatService(site.store, reply))
    running = asyncio.create_task(page.send("hi"))
    await eventually(has_begun)
    site.is_down = True
    may_answer.set()
    await eventually(is_shown)
    await site.b.stop("chat", "ann")
    assert (await site.load())[1]["parts"] == []
    site.is_down = False
    await running
    await eventually(is_saved)


async def test_a_chat_that_is_deleted_during_its_reply_is_still_billed(site, monkeypatch):
    async def reply(turn):
        writer = UIMessageWriter()
        yield writer.text("re: ") + writer.metadata({"usage": {"inputTokens": 7}})
        site.model.halted.set()
        await asyncio.Event().wait()

    async def is_told():
        return site.ends

    monkeypatch.setattr("aimessages.chat._turn.run.SECONDS_TO_WITNESS", 60)  # For a slow machine.
    page = Page(ChatService(site.store, reply, on_end=site.ends.append))
    running = asyncio.create_task(page.send("hi"))
    await site.model.halted.wait()
    await site.store.delete("chat", owner="ann")
    await running
    await eventually(is_told)
    [end] = site.ends
    assert (end.outcome, end.usage, end.message["parts"]) == ("stopped", {"inputTokens": 7}, [])


class User:
    """Like an ORM object, it cannot be read once its session has ended."""

    is_expired = False

    @property
    def id(self):
        if self.is_expired:
            raise sqlite3.ProgrammingError("the object is detached")
        return "ann"


@pytest.mark.parametrize("trouble", ["outage", "expired user"])
async def test_a_result_that_comes_after_a_stop_is_saved(site, trouble):
    page = Page(site.a, user=User())
    await page.send("call pay")
    running = asyncio.create_task(page.answer().submit())
    await site.paying.wait()
    await site.a.stop("chat", "ann")
    await running
    site.is_down, page.user.is_expired = trouble == "outage", trouble == "expired user"
    site.may_pay.set()
    await asyncio.sleep(0.5)
    site.is_down = False

    async def has_result():
        return calls((await site.load())[1])[0].get("output") == "paid"

    await eventually(has_result)


async def test_every_write_can_be_repeated(site, monkeypatch):
    """Every second commit goes through, and its caller is told that the connection broke."""
    commit, commits = site.engine.dialect.do_commit, []

    def commit_and_break(connection):
        commit(connection)
        commits.append(connection)
        if len(commits) % 2:
            raise ConnectionResetError("the answer was lost")

    monkeypatch.setattr(site.engine.dialect, "do_commit", commit_and_break)
    site.may_pay.set()
    page = Page(site.a)
    await page.send("call pay")
    await page.answer().submit()
    assert page.chunks[-1] == {"type": "finish", "finishReason": "stop"}
    assert await site.load() == page.messages
    assert await site.store.cut_messages("chat", owner="ann") == []
    await site.store.import_chat("copy", page.messages, owner="ann")
    await site.store.delete("copy", owner="ann")
    await site.a.aclose()
    assert ([end.outcome for end in site.ends], len(site.runs)) == (["completed"] * 2, 1)


async def test_an_end_is_known_as_saved_after_the_chat_has_gone_on(site, monkeypatch):
    page, running = await slow_reply(site)

    async def ask_once_it_has_ended():
        if (await site.load())[-1].get("metadata") == {"outcome": "stopped"}:
            await Page(site.b).send("next")

    commit = site.engine.dialect.do_commit

    def commit_and_break(connection):
        commit(connection)
        if not site.ends:
            await_only(ask_once_it_has_ended())
            if site.ends:
                raise ConnectionResetError("the answer was lost")

    monkeypatch.setattr(site.engine.dialect, "do_commit", commit_and_break)
    await site.b.stop("chat", "ann")
    await running
    await site.a.aclose()
    assert page.chunks[-1] == {"type": "finish", "finishReason": "interrupted"}
    assert [end.outcome for end in site.ends] == ["completed", "stopped"]


async def test_no_statement_runs_in_another_user_s_context(site):
    tenant, seen = contextvars.ContextVar("tenant", default=None), []
    site.listen(lambda *arguments: seen.append((tenant.get(), str(arguments[3]))))

    async def chat_as(name):
        tenant.set(name)
        await Page(site.a, chat_id=f"{name}'s", user=name).send("hi")
        await site.store.list_chats(name)

    await asyncio.gather(chat_as("ann"), chat_as("bob"))
    for name, other in (("ann", "bob"), ("bob", "ann")):
        assert any(other in values for _, values in seen)
        assert not any(other in values for context, values in seen if context == name)


def lose_next_answer(store, monkeypatch, meanwhile):
    real, pending = store._database.attempt, [meanwhile]

    async def attempt(work, writes, limit):
        result = await real(work, writes, limit)
        if writes and pending:
            await pending.pop()()
            raise ConnectionResetError("the answer is lost")
        return result

    monkeypatch.setattr(store._database, "attempt", attempt)


async def test_a_repeated_deletion_spares_a_new_chat_of_that_id(site, monkeypatch):
    await Page(site.a).send("old")
    lose_next_answer(site.store, monkeypatch, lambda: Page(site.b).send("new"))
    await site.store.delete("chat", owner="ann")
    assert texts(await site.load()) == ["new", "re: new"]


async def test_an_import_is_known_as_saved_after_its_chat_has_gone_on(site, monkeypatch):
    lose_next_answer(site.store, monkeypatch, lambda: Page(site.b).send("next"))
    await site.store.import_chat("chat", [question("old")], owner="ann")
    assert texts(await site.load()) == ["old", "next", "re: next"]


@pytest.mark.parametrize("is_taken", [False, True])
async def test_an_import_whose_commit_failed_is_made_again(site, monkeypatch, is_taken):
    dialect, commit = site.engine.dialect, site.engine.dialect.do_commit

    def roll_back_once(connection):
        monkeypatch.setattr(dialect, "do_commit", commit)
        dialect.do_rollback(connection)
        if is_taken:
            await_only(Page(site.b).send("first"))
        raise ConnectionResetError("the commit was lost")

    monkeypatch.setattr(dialect, "do_commit", roll_back_once)
    with pytest.raises(ChatError, match="already") if is_taken else nullcontext():
        await site.store.import_chat("chat", [question("old")], owner="ann")
    assert texts(await site.load()) == (["first", "re: first"] if is_taken else ["old"])


async def test_a_repeated_first_write_does_not_undo_a_deletion(site, monkeypatch):
    lose_next_answer(site.store, monkeypatch, lambda: site.store.delete("chat", owner="ann"))
    with pytest.raises(ChatError) as caught:
        await Page(site.a).send("secret")
    assert caught.value.code == "deleted"
    assert await site.load() == []


async def test_a_message_that_stopped_a_reply_during_an_outage_is_sent(site, monkeypatch):
    monkeypatch.setattr("aimessages.chat._service.SECONDS_TO_WAIT", 0.2)
    _, running = await slow_reply(site)
    tab = Page(site.a)
    tab.messages = await site.load()
    site.is_down = True
    asyncio.get_running_loop().call_later(0.4, setattr, site, "is_down", False)
    assert texts([await tab.send("next")]) == ["re: next"]
    await running


@pytest.mark.parametrize(
    "database", [pytest.param("postgres", marks=pytest.mark.postgres)], indirect=True
)
async def test_a_deletion_keeps_no_connection_while_its_chat_is_locked(site, database):
    await Page(site.a).send("hi")
    failures = []
    event.listen(site.engine.sync_engine, "handle_error", failures.append)

    async def has_failed():
        return bool(failures)

    async with locked(database):
        deleting = asyncio.create_task(site.store.delete("chat", owner="ann"))
        await eventually(has_failed)
    await deleting
    assert "could not obtain lock" in str(failures[0].original_exception)  # Not a lock timeout.
    assert await site.load() == []
