"""Tabs, stops and crashes, on two workers that share nothing but the database."""

import asyncio
from types import SimpleNamespace

import pytest
from pydantic import BaseModel

from aimessages.chat import ChatError, ChatService, ChatStore, Tool, tool_loop
from support.chats import Model, Page, calls, eventually, question, texts

pytestmark = pytest.mark.anyio


class Payment(BaseModel):
    euros: int


@pytest.fixture
async def site(database):
    site = SimpleNamespace(model=Model(), runs=[], ends=[])
    site.paying, site.may_pay = asyncio.Event(), asyncio.Event()
    site.may_pay.set()

    async def pay(payment, call):
        site.runs.append((payment.euros, call.user))
        site.paying.set()
        await site.may_pay.wait()
        return "paid"

    tools = {"pay": Tool(Payment, pay, needs_approval=True), "locate": Tool(Payment)}
    reply = tool_loop(site.model, tools)
    site.store = ChatStore(database)
    site.a, site.b, site.plain = workers = [
        ChatService(store, reply, resumable=store is not site.store, on_end=site.ends.append)
        for store in (ChatStore(database), ChatStore(database), site.store)
    ]
    site.load = lambda: site.store.load("chat", owner="ann")
    yield site
    site.may_pay.set()
    for worker in workers:
        await worker.aclose()


async def status_of(request):
    with pytest.raises(ChatError) as caught:
        await request
    return caught.value.status_code


async def slow_reply(site, page):
    task = asyncio.create_task(page.send("slow"))
    await site.model.halted.wait()
    return task


def freeze(worker):
    """The worker saves nothing more, as after a crash, until the returned event is set."""
    thaw, write = asyncio.Event(), worker._journal._write

    async def frozen(*change):
        await thaw.wait()
        return await write(*change)

    worker._journal._write = frozen
    return thaw


async def test_the_store_has_what_the_page_has(site):
    page = Page(site.a)
    await page.send("call pay")
    reply = await page.answer().submit()
    assert await site.load() == page.messages
    assert (calls(reply)[0]["output"], site.runs) == ("paid", [(5, "ann")])
    assert reply["metadata"] == {"usage": {"inputTokens": 20, "outputTokens": 2}}
    ends = [(end.outcome, end.finish_reason) for end in site.ends]
    assert ends == [("completed", "tool-calls"), ("completed", "stop")]


async def test_a_second_tab_stops_the_reply_and_loses_nothing(site):
    first = Page(site.a)
    running = await slow_reply(site, first)
    await Page(site.b).send("second")
    await running
    stored = await site.load()
    assert texts(stored) == ["slow", "re: ", "second", "re: second"]
    assert stored[:2] == first.messages
    assert stored[1]["metadata"] == {"outcome": "stopped"}


async def test_two_approvals_at_once_run_once(site):
    page = Page(site.a)
    await page.send("call pay")
    tabs = [Page(worker, page.messages).answer() for worker in (site.a, site.b, site.a)]
    results = await asyncio.gather(*(tab.submit() for tab in tabs), return_exceptions=True)
    assert sorted(getattr(result, "status_code", 200) for result in results) == [200, 409, 409]
    assert len(site.runs) == 1


@pytest.mark.parametrize("crashes", [False, True])
async def test_an_approved_call_outlives_its_turn_and_never_runs_again(site, crashes):
    page = Page(site.a)
    await page.send("call pay")
    retry = Page(site.b, page.answer().messages)
    site.may_pay.clear()
    running = asyncio.create_task(page.submit())
    await site.paying.wait()
    thaw = freeze(site.a) if crashes else asyncio.Event()
    await site.b.stop("chat", "ann")
    [closed] = calls((await site.load())[1])
    assert "outcome unknown" in closed["errorText"]
    assert await status_of(retry.submit()) == 409
    await retry.send("next")
    thaw.set()
    site.may_pay.set()
    await running

    async def has_result():
        return calls((await site.load())[1])[0].get("output") == "paid"

    await eventually(has_result)
    stored = await site.load()
    assert texts(stored) == ["call pay", "", "next", "re: next"]
    assert stored[1]["metadata"]["outcome"] == ("interrupted" if crashes else "stopped")
    assert [end.usage.get("inputTokens", 0) for end in site.ends] == [10, 0, 10]
    assert len(site.runs) == 1


async def test_a_reload_gets_the_whole_reply_from_any_worker(site):
    running = await slow_reply(site, Page(site.a))
    running.cancel()
    reloading = asyncio.create_task(Page(site.b).reload())
    await asyncio.sleep(0.2)
    site.model.go_on.set()
    assert texts((await reloading).messages) == ["slow", "re: slow"]
    assert (await reloading).messages == await site.load()


@pytest.mark.parametrize("approved", [True, False])
async def test_a_replay_is_exact_and_calls_no_answered_tool(site, approved):
    page = Page(site.a)
    await page.send("call pay")
    await page.answer(approved).submit()
    reloaded = await Page(site.b).reload()
    assert reloaded.messages == page.messages
    calling = [c for c in reloaded.chunks if c["type"] == "tool-input-available"]
    assert reloaded.chunks
    assert all(chunk["providerExecuted"] for chunk in calling)


async def test_without_resumable_a_disconnect_stops_the_reply(site):
    (await slow_reply(site, Page(site.plain))).cancel()

    async def has_ended():
        return site.ends

    await eventually(has_ended)
    assert (site.ends[0].outcome, texts(await site.load())) == ("stopped", ["slow", "re: "])
    assert await site.plain.resume("chat", "ann") is None


async def test_a_dead_turn_is_ended_by_whoever_finds_it(site, monkeypatch):
    running = await slow_reply(site, Page(site.a))
    thaw = freeze(site.a)
    monkeypatch.setattr("aimessages.chat._store.records.LEASE_SECONDS", 0.3)
    monkeypatch.setattr("aimessages.chat._store.journal.SECONDS_TO_WITNESS", 0.3)
    reloaded = await Page(site.b).reload()
    assert reloaded.messages[1]["metadata"] == {"outcome": "interrupted"}
    thaw.set()
    await running
    await site.a.aclose()
    assert texts(await site.load()) == ["slow", "re: "]
    assert (await site.load())[1]["metadata"] == {"outcome": "interrupted"}
    assert [end.outcome for end in site.ends] == ["interrupted"]


async def test_a_stop_waits_for_a_worker_that_must_repeat_a_save(site):
    running = await slow_reply(site, page := Page(site.a))
    asyncio.get_running_loop().call_later(2.5, freeze(site.a).set)
    await site.b.stop("chat", "ann")
    assert (await running)["metadata"] == {"outcome": "stopped"}
    assert await site.load() == page.messages


async def test_a_repeated_question_starts_nothing(site):
    first = Page(site.a)
    running = await slow_reply(site, first)
    again = asyncio.create_task(Page(site.b, first.messages[:1]).submit())
    await asyncio.sleep(0.2)
    site.model.go_on.set()
    assert await again == await running == await Page(site.b, first.messages[:1]).submit()
    assert len(site.model.prompts) == 1
    await first.send("next")
    for fields in ({}, {"messageId": first.messages[0]["id"]}):
        assert await status_of(Page(site.b, first.messages[:1]).submit(**fields)) == 409


async def test_a_failed_question_can_be_sent_again(site):
    page = Page(site.a)
    await page.send("fail")
    assert page.chunks[-1] == {"type": "error", "errorText": "An error occurred."}
    assert await site.load() == page.messages
    await Page(site.a, page.messages[:1]).submit()
    assert [end.outcome for end in site.ends] == ["failed", "failed"]


async def test_edits_and_regenerations_keep_what_they_cut(site):
    page = Page(site.a)
    await page.send("one")
    asked, first = page.messages
    second = await Page(site.a, [asked]).submit(trigger="regenerate-message")
    assert second["id"] != first["id"]
    await Page(site.b, [question("two", asked["id"])]).submit(messageId=asked["id"])
    assert await site.store.cut_messages("chat", owner="ann") == [asked, first, second]
    assert await status_of(Page(site.a, [asked]).submit(trigger="regenerate-message")) == 409
    assert await status_of(page.send("three")) == 409
    await (await page.reload()).send("three")
    assert texts(await site.load()) == ["two", "re: two", "three", "re: three"]


async def test_a_late_approval_is_not_stored_as_approved(site):
    page = Page(site.a)
    await page.send("call pay")
    stale = Page(site.b, page.messages).answer()
    await page.send("other")
    assert await status_of(stale.submit()) == 409
    assert calls((await site.load())[1])[0]["state"] == "approval-requested"
    stale.messages += page.messages[2:]
    await stale.send("more")
    [call] = calls((await site.load())[1])
    assert (call["state"], call["approval"]["approved"], site.runs) == ("output-denied", False, [])


async def test_an_imported_approval_may_have_run_already(site):
    page = Page(site.a, chat_id="old")
    await page.send("call pay")
    await site.store.import_chat("chat", page.answer().messages, owner="ann")
    reply = await Page(site.a, page.messages).submit()
    assert (calls(reply)[0]["state"], site.runs) == ("output-error", [])


async def test_the_page_runs_its_own_tool(site):
    page = Page(site.a)
    reply = await page.send("call locate")
    [call] = calls(reply)
    call.update(state="output-available", output="Oslo")
    duplicate = Page(site.b, page.messages)
    assert texts([await page.submit()]) == ["re: done"]
    assert await site.load() == page.messages
    assert await status_of(duplicate.submit()) == 409


async def test_a_shutdown_saves_the_reply(site):
    running = await slow_reply(site, Page(site.a))
    await site.a.aclose()
    assert (await running)["metadata"] == {"outcome": "interrupted"}
    assert (await site.load())[1] == await running


async def test_a_reader_that_reads_nothing_holds_up_nobody(site):
    unread = await site.a.send({"id": "chat", "message": question("one")}, "ann")
    assert texts((await Page(site.b).reload()).messages) == ["one", "re: one"]
    await unread.aclose()


async def test_an_answer_from_a_page_that_lacks_a_result_is_refused(site):
    page = Page(site.a)
    asked = await page.send("call pay pay")
    tabs = []
    for position in (1, 2):
        parts = list(asked["parts"])
        parts[position] = Page(site.a, [asked]).answer().messages[0]["parts"][position]
        tabs.append(Page(site.b, [page.messages[0], asked | {"parts": parts}]))
    await tabs[0].submit()
    assert (await status_of(tabs[1].submit()), len(site.runs)) == (409, 1)
    await (await tabs[1].reload()).answer().submit()
    assert (tabs[1].messages, len(site.runs)) == (await site.load(), 2)


async def test_a_call_of_a_failed_model_is_known_not_to_have_run(site):
    [call] = calls(await Page(site.a).send("call pay fail"))
    assert "was not run" in call["errorText"]


async def test_a_reader_is_told_when_the_rest_is_gone(site):
    running = await slow_reply(site, Page(site.a))
    events = await site.b.resume("chat", "ann")
    await site.store.delete("chat", owner="ann")
    assert b"Reload the page" in b"".join([piece async for piece in events])
    await running
    assert await site.load() == []


async def test_a_load_that_overtakes_a_disconnect_waits_for_it(site, monkeypatch):
    monkeypatch.setattr("aimessages.chat._service._SECONDS_TO_OVERTAKE", 20)
    running = await slow_reply(site, Page(site.plain))
    running.cancel()
    assert (await site.plain.load("chat", "ann"))[1]["metadata"] == {"outcome": "stopped"}


async def test_a_retry_that_names_an_earlier_reply_is_refused(site):
    page = Page(site.a)
    reply = await page.send("call pay")
    page.answer().messages.append(question("unsent"))
    assert await status_of(page.submit(messageId=reply["id"])) == 409


@pytest.mark.parametrize("act", ["send", "regenerate", "edit"])
async def test_an_open_tab_does_not_bring_a_deleted_chat_back(site, act):
    tab = Page(site.a)
    await tab.send("secret")
    await site.store.delete("chat", owner="ann")
    asked = tab.messages[0]
    messages, fields = {
        "send": ([*tab.messages, question("more")], {}),
        "regenerate": ([asked], {"trigger": "regenerate-message"}),
        "edit": ([question("secret!", asked["id"])], {"messageId": asked["id"]}),
    }[act]
    with pytest.raises(ChatError, match="deleted"):
        await Page(site.a, messages).submit(**fields)
    assert await site.store.list_chats("ann") == []
    greeting = question("Hello", "welcome") | {"role": "assistant"}
    await Page(site.b, [greeting]).send("fresh")
    assert await status_of(Page(site.a, messages).submit(**fields)) == 409
    assert texts(await site.load()) == ["fresh", "re: fresh"]


async def test_a_client_that_leaves_while_its_turn_begins_stops_the_reply(site, monkeypatch):
    begin, is_saving = site.plain._journal.begin, asyncio.Event()

    async def noted(*arguments, **options):
        is_saving.set()
        return await begin(*arguments, **options)

    async def has_ended():
        return site.ends

    monkeypatch.setattr(site.plain._journal, "begin", noted)
    sending = asyncio.create_task(Page(site.plain).send("slow"))
    await is_saving.wait()
    sending.cancel()
    with pytest.raises(
        asyncio.CancelledError
    ) as cancelled:  # Its traceback keeps the frames alive.
        await sending
    await eventually(has_ended)
    assert (site.ends[0].outcome, cancelled.type) == ("stopped", asyncio.CancelledError)
