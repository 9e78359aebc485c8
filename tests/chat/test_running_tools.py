"""What a tool writes while it runs, what its result must fit, and its time limit."""

import asyncio
import threading

import pytest
from pydantic import BaseModel, Field

from aimessages import AppSchema, InvalidOptionError, validate_ui_messages
from aimessages.chat import ChatService, ChatStore, Tool, tool_loop
from aimessages.chat._tools import outgoing
from aimessages.history import last_assistant_message_is_complete_with_approval_responses
from aimessages.stream import StreamError, UIMessageWriter
from support.chats import Model, Page, calls, eventually, texts

pytestmark = pytest.mark.anyio

ANY = {"type": "object"}
SOURCE = {"type": "source-url", "sourceId": "s", "url": "https://example.com/"}
FILE = {"type": "file", "url": "data:text/plain,hi", "mediaType": "text/plain"}


def status(value):
    return {"type": "data-status", "id": "s", "data": value}


def data_of(items):
    return [item["data"] for item in items if item["type"].startswith("data-")]


@pytest.fixture
async def serve(tmp_path):
    store = ChatStore(f"sqlite:///{tmp_path / 'chats.db'}")

    def serve(model=None, client_version=None, **tools):
        serve.model = model or Model()
        loop = tool_loop(serve.model, tools)
        return Page(ChatService(store, loop, resumable=True, client_version=client_version))

    yield serve
    await store.aclose()


@pytest.fixture
def long_pause(monkeypatch):
    monkeypatch.setattr(outgoing, "_SHORTEST_PAUSE", 60)
    monkeypatch.setattr(outgoing, "_LONGEST_PAUSE", 60)


async def stored(page):
    return (await page.service.load(page.id, page.user))[-1]


async def settled(page):
    async def is_done():
        return not page.service._turns._late_writes

    await eventually(is_done)
    return await stored(page)


@pytest.mark.parametrize("client_version", [None, 6])
async def test_writes_are_saved_in_order_and_in_the_step_of_their_call(serve, client_version):
    async def writes(_, call):
        for chunk in (status(call.turn.request["id"]), SOURCE, FILE):
            await call.write(chunk)

    asks = Tool(ANY, len, needs_approval=True)
    page = serve(client_version=client_version, t=Tool(ANY, writes), asks=asks)
    reply = await page.send("call t asks")
    assert reply["parts"][3:] == [status("chat"), SOURCE, FILE] == (await stored(page))["parts"][3:]
    assert last_assistant_message_is_complete_with_approval_responses(page.answer().messages)
    assert texts([await page.submit()]) == ["re: done"]


async def test_a_held_value_reaches_a_page_that_resumes_while_the_tool_runs(serve):
    go_on = asyncio.Event()

    async def writes(_, call):
        await call.write(status(1))
        await call.write(status(2))
        await go_on.wait()

    page = serve(t=Tool(ANY, writes))
    sending = asyncio.create_task(page.send("call t"))

    async def has_last():
        return data_of(page.chunks) == [1, 2]

    await eventually(has_last)
    async for events in await page.service.resume("chat", "ann"):
        if b'"data":2' in events:
            go_on.set()
    assert data_of((await sending)["parts"]) == [2]


async def test_only_values_that_replace_each_other_are_skipped(serve, long_pause):
    async def writes(_, call):
        for n in range(50):
            await call.write(status(n))
            await call.write({"type": "data-delta", "id": "d", "data": str(n), "transient": True})
            yield n

    page = serve(t=Tool(ANY, writes))
    reply = await page.send("call t")
    assert data_of(page.chunks) == [0, *map(str, range(50)), 49]
    assert [chunk["output"] for chunk in page.chunks if "output" in chunk] == [0, 49]
    assert data_of(reply["parts"]) == [49]


async def test_a_sync_tool_can_write(serve):
    page = serve(t=Tool(ANY, lambda _, call: asyncio.run(call.write(SOURCE))))
    assert SOURCE in (await page.send("call t"))["parts"]


@pytest.mark.parametrize(
    "chunk",
    [
        {"type": "finish"},
        {"type": "text-start", "id": "t"},
        {"type": "tool-output-available", "toolCallId": "c", "output": 1},
        {"type": "data-status", "data": object()},
        {"type": "file"},
        "text",
    ],
)
async def test_a_tool_cannot_write_what_belongs_to_the_loop(serve, chunk):
    async def writes(_, call):
        with pytest.raises(StreamError):
            await call.write(chunk)
        return "refused"

    assert calls(await serve(t=Tool(ANY, writes)).send("call t"))[0]["output"] == "refused"


@pytest.mark.parametrize("is_approved", [True, False])
async def test_a_stop_loses_no_last_value_and_breaks_no_approved_call(
    serve, long_pause, is_approved
):
    began, go_on = asyncio.Event(), asyncio.Event()

    async def writes(_, call):
        await call.write(status("begun"))
        await call.write(status("held"))
        began.set()
        await go_on.wait()
        for _ in range(1100):
            await call.write(SOURCE)
        await call.write(status("done"))
        return "paid"

    page = serve(t=Tool(ANY, writes, needs_approval=is_approved))
    if is_approved:
        await page.send("call t")
    reading = asyncio.create_task(page.answer().submit() if is_approved else page.send("call t"))
    await began.wait()
    await page.service.stop("chat", "ann")
    await reading
    go_on.set()
    reply = await settled(page)
    expected = (["done"], "paid") if is_approved else (["held"], None)
    assert (data_of(reply["parts"]), calls(reply)[0].get("output")) == expected


class Receipt(BaseModel):
    paid_euros: int = Field(alias="paidEuros")


async def test_a_result_that_does_not_fit_leaves_a_chat_that_loads(serve, caplog):
    def pays(_):
        yield "not a receipt"
        yield Receipt(paidEuros=5)

    tools = {
        "good": Tool(ANY, pays, output_schema=Receipt),
        "bad": Tool(ANY, lambda _: {"paidEuros": "secret"}, output_schema=Receipt),
    }
    page = serve(**tools)
    good, bad = calls(await page.send("call good bad"))
    assert next(c["output"] for c in page.chunks if "output" in c) == good["output"]
    assert good["output"] == {"paidEuros": 5}
    assert "The tool ran" in bad["errorText"]
    assert "Do not repeat" in bad["errorText"]
    assert "secret" not in str(page.chunks)
    assert "bad/output/paidEuros" in caplog.text
    chat, app = await page.service.load("chat", "ann"), AppSchema(tools=tools)
    assert validate_ui_messages(chat, app=app) == chat
    assert "outputSchema" in app.tools["good"]


async def test_a_dynamic_tool_makes_one_dynamic_part(serve):
    async def model(prompt, tools):
        writer = UIMessageWriter()
        if len(prompt) == 1:
            yield writer.tool_input_start("t")
            yield writer.tool_call("t", {})

    page = serve(model, t=Tool(ANY, lambda _: 1, dynamic=True, needs_approval=True))
    await page.send("go")
    [call] = calls(await page.answer().submit())
    assert (call["type"], call["toolName"], call["output"]) == ("dynamic-tool", "t", 1)


async def test_a_time_limit_cancels_a_call_and_the_reply_goes_on(serve):
    ended = asyncio.Event()

    async def hangs(_):
        try:
            await asyncio.Event().wait()
        finally:
            ended.set()

    page = serve(t=Tool(ANY, hangs, timeout=0.05), quick=Tool(ANY, len, timeout=60))
    slow, quick = calls(reply := await page.send("call t quick"))
    assert "time limit" in slow["errorText"]
    assert ended.is_set()
    assert (quick["output"], texts([reply])) == (1, ["re: done"])


@pytest.mark.parametrize("dynamic", [False, True])
async def test_an_approved_call_s_result_is_saved_after_its_time_limit(serve, dynamic):
    go_on = asyncio.Event()

    async def pays(_, call):
        await go_on.wait()
        await call.write(SOURCE)
        return "paid"

    page = serve(t=Tool(ANY, pays, needs_approval=True, timeout=0.05, dynamic=dynamic))
    await page.send("call t")
    assert "outcome unknown" in calls(await page.answer().submit())[0]["errorText"]
    go_on.set()
    assert calls(await settled(page))[0]["output"] == "paid"
    assert texts([await page.send("on")]) == ["re: on"]  # The page still shows the error.
    assert "paid" in str(serve.model.prompts[-1])


@pytest.mark.parametrize(("ids", "outputs"), [("ab", [1, 3]), ("aa", [None, None])])
async def test_a_late_result_never_goes_to_another_call(serve, ids, outputs):
    go_on = threading.Event()

    async def model(prompt, tools):
        if (n := len(prompt)) < 5:
            yield UIMessageWriter().tool_call("t", {"n": n}, call_id=ids[n // 2])
        else:
            go_on.set()  # The results come while the reply still runs.
            yield UIMessageWriter().text("Sorry.")

    page = serve(model, t=Tool(ANY, lambda given: go_on.wait(20) and given["n"], timeout=0.05))
    await page.send("go")
    assert [call.get("output") for call in calls(await settled(page))] == outputs


def test_wrong_options_fail_at_once():
    for options in ({"timeout": 0}, {"timeout": "5"}, {"dynamic": "yes"}):
        with pytest.raises(InvalidOptionError):
            Tool(ANY, len, **options)
    with pytest.raises(InvalidOptionError, match="page"):
        Tool(ANY, timeout=1)
