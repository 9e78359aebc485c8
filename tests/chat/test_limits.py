"""What one request, or one chat, may cost a worker."""

import json
import random

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from sqlalchemy import create_engine, text

from aimessages import MessageValidationError
from aimessages._json.extent import extent_of, extent_of_text, is_deeper
from aimessages.chat import ChatError, ChatService, ChatStore, Tool, chat_router, tool_loop
from aimessages.chat._turn import intake
from aimessages.stream import UIMessageWriter
from support.chats import Model, Page, calls


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


def asked(name, text="hi", **fields):
    return {"id": name, "role": "user", "parts": [{"type": "text", "text": text}], **fields}


def loop_with(result):
    async def model(prompt, tools):
        writer = UIMessageWriter()
        if prompt[-1]["content"][-1].get("text") == "look":
            call = {"toolCallId": f"c{len(prompt)}", "toolName": "look", "input": {}}
            yield writer.forward({"type": "tool-input-available", **call})
            yield writer.finish("tool-calls")
        else:
            yield writer.text("ok")
            yield writer.finish("stop")

    return tool_loop(model, {"look": Tool({}, lambda _: result)})


@pytest.fixture
def serve(tmp_path):
    def client(reply=None, **options):
        app, store = FastAPI(), ChatStore(f"sqlite:///{tmp_path / 'chats.db'}")
        app.include_router(chat_router(store, reply or loop_with(1), user=lambda: "a", **options))
        return TestClient(app, base_url="http://127.0.0.1")

    return client


def post(client, **body):
    return client.post("/api/chat", json={"id": "c", **body})


def load(client):
    return client.get("/api/chat/c").json()


def is_answered(response):
    return response.status_code == 200 and '"finishReason":"stop"' in response.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32-be"])
def test_text_measures_as_its_parsed_value_does(encoding):
    draw = random.Random(1)

    def text():
        return "".join(draw.choices(['"', "\\", "[", "}", ",", "≜", "1" * 40], k=draw.randrange(6)))

    def value(room):
        items = [value(room - 1) for _ in range(draw.randrange(4) if room else 0)]
        return draw.choice([text(), None, 1.5, items, items, {text(): item for item in items}])

    for _ in range(200):
        given = [value(4)]
        data = json.dumps(given, ensure_ascii=False).encode(encoding)
        values, depth, _ = extent_of_text(data, 1000)
        assert (values, depth) == extent_of(given, 1000)[:2]
        assert is_deeper(given, depth - 1)
        assert not is_deeper(given, depth)


@pytest.mark.parametrize(
    "items",
    [b"[]," * 250_000, b'"",' * 600_000, (b"9" * 4000 + b",") * 2001],
    ids=["lists", "strings", "digits"],
)
def test_many_values_are_refused_unparsed(items, monkeypatch):
    monkeypatch.delattr(intake, "parse_json")
    with pytest.raises(ChatError, match="start a new chat") as raised:
        intake.read_request(b"[" + items + b"0]")
    assert (raised.value.status_code, raised.value.code) == (413, "too-large")


def test_a_long_chat_and_text_full_of_brackets_pass():
    messages = [asked(str(n), '\\"[{,' * 100) for n in range(8000)]
    body = {"id": "c", "messages": messages}
    assert intake.read_request(json.dumps(body).encode()) == body


@pytest.mark.anyio
async def test_a_parsed_request_has_the_same_limits(store):
    service = ChatService(store, loop_with(1))
    for metadata, code in (([0] * 250_000, "too-large"), (nested(300), "too-deep")):
        with pytest.raises(ChatError) as raised:
            await service.send({"id": "c", "messages": [asked("q", metadata=metadata)]}, "a")
        assert raised.value.code == code
    assert await service.load("c", "a") == []


def test_the_deepest_message_can_be_posted_again(serve):
    with serve() as client:
        assert post(client, message=asked("q", metadata=nested(210))).status_code == 422
        assert post(client, messages=[asked("q", metadata=nested(210))]).status_code == 422
        assert is_answered(post(client, message=asked("q", metadata=nested(209))))
        assert is_answered(post(client, messages=[*load(client), asked("r")]))


@pytest.mark.parametrize("levels", [204, 205, 900])
@pytest.mark.parametrize("source", ["tool", "chunk"])
def test_no_depth_in_a_reply_blocks_its_chat(serve, source, levels):
    deep = nested(levels)

    async def reply(turn):
        if len(turn.messages) == 1:
            yield {"type": "data-deep", "data": deep}
        yield {"type": "finish", "finishReason": "stop"}

    with serve(loop_with(deep) if source == "tool" else reply) as client:
        post(client, message=asked("q", "look"))
        messages = load(client)
        assert ("[" * levels in json.dumps(messages)) == (levels == 204)
        assert is_answered(post(client, messages=[*messages, asked("r")]))


@pytest.mark.parametrize(
    ("result", "max_bytes"), [("x" * 2000, 2000), ([0] * 250_000, 2**26)], ids=["bytes", "values"]
)
def test_a_large_result_leads_to_a_remedy_that_works(serve, caplog, result, max_bytes):
    with serve(loop_with(result), max_bytes=max_bytes) as client:
        assert is_answered(post(client, message=asked("q", "look")))
        refusal = post(client, messages=[*load(client), asked("r")])
        assert refusal.status_code == 413
        assert refusal.text.endswith("start a new chat.")
        assert "prepareSendMessagesRequest" in caplog.text
        assert is_answered(post(client, message=asked("r")))


@pytest.mark.parametrize(("unit", "limit"), [("values", 40), ("characters", 600), ("messages", 2)])
def test_a_full_chat_takes_no_more_and_still_loads(serve, monkeypatch, caplog, unit, limit):
    monkeypatch.setattr(intake, f"MAX_CHAT_{unit.upper()}", limit)
    large = {"text": "x" * 300, "metadata": [0] * 20}
    with serve() as client:
        assert is_answered(post(client, message=asked("q", **large)))
        refusal = post(client, message=asked("r", **large))
        assert refusal.status_code == 413
        assert refusal.text.endswith("Start a new chat.")
        assert f"{limit} {unit}" in caplog.text
        assert len(load(client)) == 2


@pytest.mark.anyio
async def test_a_client_s_result_counts_against_the_chat_s_limits(store, monkeypatch):
    monkeypatch.setattr(intake, "MAX_CHAT_CHARACTERS", 5000)
    page = Page(ChatService(store, tool_loop(Model(), {"t": Tool({})})))
    [call] = calls(await page.send("call t"))
    call.update(state="output-available", output="x" * 5000)
    with pytest.raises(ChatError, match="too long"):
        await page.submit()


@pytest.mark.anyio
async def test_an_import_stores_nothing_too_deep_to_load(store, database):
    deep, table = asked("q", metadata=nested(600)), "CREATE TABLE old (id TEXT, messages TEXT)"
    with pytest.raises(MessageValidationError, match="210 levels"):
        await store.import_chat("c", [deep], owner="a")
    await store.import_chat("c", [asked("r")], owner="a", cut_messages=[deep])
    engine = create_engine(database)
    with engine.begin() as connection:
        connection.execute(text(table))
        row = {"row": json.dumps([deep, asked("r")])}
        connection.execute(text("INSERT INTO old VALUES ('d', :row)"), row)
    await store.import_table("old", owner="a")
    with engine.begin() as connection:
        connection.execute(text("DROP TABLE old"))
    engine.dispose()
    chats = [chat async for chat in store.export_chats("a")]
    found = [(chat["messages"], [json.loads(m) for m in chat["cutMessages"]]) for chat in chats]
    assert found == [([asked("r")], [deep])] * 2
