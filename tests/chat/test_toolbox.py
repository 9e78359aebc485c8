"""What the model hears of a stored result, which input a tool takes, and how a tool ends."""

import asyncio
import pickle
import re
import subprocess
import sys
import threading
from pathlib import Path
from typing import Annotated

import pytest
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, create_model

from aimessages import AppSchema, safe_validate_ui_messages, validate_ui_messages
from aimessages.chat import ChatService, ChatStore, Tool, tool_loop
from aimessages.chat._tools.toolbox import Toolbox
from aimessages.history import repair
from aimessages.stream import UIMessageWriter, accumulate
from support.chats import Model, Page, calls, question

pytestmark = pytest.mark.anyio

ANY = {"type": "object", "properties": {}}
RAW = {"name": "Ada", "salary": "SECRET"}
PLAIN = Tool(ANY, lambda _: RAW)


def name_only(output, **_):
    return {"type": "text", "value": output["name"]}


HOOKED = Tool(ANY, lambda _: RAW, to_model_output=name_only)


@pytest.fixture
async def store(tmp_path):
    store = ChatStore(f"sqlite:///{tmp_path / 'chats.db'}")
    yield store
    await store.aclose()


def page_of(store, tools, model=None, **options):
    return Page(ChatService(store, tool_loop(model or Model(), tools), **options))


async def heard_later(store, tools):
    """The prompt of the chat's next turn, in a loop with these tools."""
    page = await page_of(store, tools, model := Model()).reload()
    await page.send("And then?")
    assert "SECRET" in str(await store.load("chat", owner="ann"))
    return str(model.prompts[-1])


@pytest.mark.parametrize("client_version", [None, 5])
@pytest.mark.parametrize("later", [{}, {"t": PLAIN}, {"t": HOOKED}])
async def test_what_a_hook_hid_stays_hidden(store, later, client_version):
    await page_of(store, {"t": HOOKED}, client_version=client_version).send("call t")
    prompt = await heard_later(store, later)
    assert "SECRET" not in prompt
    assert ("Ada" if later.get("t") is HOOKED else "output omitted") in prompt


async def test_a_result_that_had_no_hook_outlasts_its_tool(store):
    await page_of(store, {"t": PLAIN}).send("call t")
    assert "SECRET" in await heard_later(store, {})


@pytest.mark.parametrize("hook", [None, name_only])
async def test_a_page_s_result_is_withheld_only_if_it_had_a_hook(store, hook):
    page = page_of(store, {"t": Tool(ANY, to_model_output=hook)})
    [call] = calls(await page.send("call t"))
    call.update(state="output-available", output=RAW)
    call["callProviderMetadata"] = {"aimessages": {"modelOutput": "raw"}}  # Not the page's to say.
    await page.submit()
    assert ("SECRET" in await heard_later(store, {})) == (hook is None)


@pytest.mark.parametrize(
    ("fields", "tools", "is_heard"),
    [
        ({}, {}, False),
        ({"type": "dynamic-tool", "toolName": "t"}, {}, False),
        ({"preliminary": True}, {}, False),
        ({}, {"t": HOOKED}, False),
        ({}, {"t": PLAIN}, True),
        ({"providerExecuted": True}, {}, True),
    ],
)
async def test_a_call_that_was_stored_without_a_mark(store, fields, tools, is_heard):
    call = {"type": "tool-t", "toolCallId": "c", "state": "output-available", "input": {}}
    reply = {"id": "a", "role": "assistant", "parts": [call | {"output": RAW} | fields]}
    await store.import_chat("chat", [question("Who?"), reply], owner="ann")
    assert ("SECRET" in await heard_later(store, tools)) == is_heard


@pytest.mark.parametrize("signed", [0, 1])
def test_the_provider_gets_its_own_metadata_back_and_no_mark(signed):
    toolbox, signature = Toolbox({"t": PLAIN}), {"google": {"thoughtSignature": "abc"}}
    call = {"toolCallId": "c", "toolName": "t"}
    chunks = [
        call | {"type": "tool-input-start"},
        call | {"type": "tool-input-available", "input": {}},
    ]
    chunks[signed]["providerMetadata"] = signature
    reply = accumulate([chunks[0], toolbox.checked_call(chunks[1], chunks, ["t"])])
    assert toolbox.prompt([question("Go"), reply])[1]["content"][0]["providerOptions"] == signature


Word = Annotated[str, Field(pattern=r"^\w+$")]


class Place(BaseModel):
    city: Word


def calling_with(value):
    async def model(prompt, tools):
        writer = UIMessageWriter()
        yield writer.tool_call("t", value) if len(prompt) == 1 else writer.text("Done.")

    return model


@pytest.mark.parametrize(
    ("kind", "right", "wrong"),
    [
        (Word, "Bodø", "Mo i Rana"),
        (list[Place] | None, [{"city": "東京"}], [{"city": "!"}]),
        (Annotated[str, Field(pattern=r"^\d+$")], "٣", "x"),
        (Annotated[str, Field(pattern=re.compile("^oslo$", re.IGNORECASE))], "OSLO", "Bergen"),
        (Annotated[str, Field(pattern=re.compile(r"\Aoslo\Z"))], "oslo", "oslo\n"),
        (Annotated[str, Field(max_length=4), BeforeValidator(str.strip)], " Oslo ", "Bergen"),
        (Annotated[float, Field(multiple_of=0.1)], 0.1 + 0.2, 0.35),
        (set[int], [1, 1], ["1"]),
        (float, 5, "nan"),
        (int, 5, True),
    ],
)
async def test_a_tool_s_type_decides_and_its_chat_opens(store, kind, right, wrong):
    runs, Input = [], create_model("Input", value=(kind, ...))
    app = AppSchema(tools={"t": Input})
    for chat_id, value in (("wrong", wrong), ("right", right)):
        page = page_of(store, {"t": Tool(Input, runs.append)}, calling_with({"value": value}))
        page.id = chat_id
        await page.send("Go")
    assert runs == [Input(value=right)]
    chat = await store.load("right", owner="ann")
    assert validate_ui_messages(chat, app=app) == repair(chat, app=app).messages == chat


def reply_about(place):
    call = {"type": "tool-t", "toolCallId": "c", "state": "output-available"}
    parts = [call | {"input": place, "output": place}, {"type": "data-place", "data": place}]
    return [{"id": "a", "role": "assistant", "metadata": place, "parts": parts}]


def app_of(kind):
    tool = {"input_schema": kind, "output_schema": kind}
    return AppSchema(metadata=kind, data_parts={"place": kind}, tools={"t": tool})


def test_every_payload_s_pattern_is_read_as_its_type_reads_it():
    for app in (app_of(Place), pickle.loads(pickle.dumps(app_of(Place)))):
        assert safe_validate_ui_messages(reply_about({"city": "Bodø"}), app=app)
        refused = safe_validate_ui_messages(reply_about({"city": "Bodø!"}), app=app)
        assert len(refused.error.issues) == 4
    as_schema = app_of(Place.model_json_schema())
    assert not safe_validate_ui_messages(reply_about({"city": "Bodø"}), app=as_schema)


async def test_a_type_s_own_rule_refuses_a_new_call_but_no_stored_one(store):
    def is_served(city):
        raise ValueError("no ferry goes there any more")

    Closed = create_model("Closed", city=(Annotated[Word, AfterValidator(is_served)], ...))
    assert safe_validate_ui_messages(reply_about({"city": "Bodø"}), app=app_of(Closed))
    assert pickle.loads(pickle.dumps(app_of(Closed))).to_json() == app_of(Closed).to_json()
    page = page_of(store, {"t": Tool(Closed, str)}, calling_with({"city": "Bodø"}))
    assert "no ferry" in calls(await page.send("Go"))[0]["errorText"]


@pytest.mark.parametrize(
    ("values", "is_approved", "made", "result"),
    [(1000, False, 2, None), (1, False, 1, 0), (50, True, 50, 49)],
)
async def test_a_sync_generator_after_stop(store, values, is_approved, made, result):
    began, go_on, threads = threading.Event(), threading.Event(), []

    def track(_):
        try:
            yield "working"
            began.set()
            go_on.wait(20)
            for n in range(values):
                threads.append(threading.current_thread())
                yield n
        finally:
            threads.append(threading.current_thread())

    page = page_of(store, {"t": Tool(ANY, track, needs_approval=is_approved)})
    if is_approved:
        await page.send("call t")
    reading = asyncio.create_task(page.answer().submit() if is_approved else page.send("call t"))
    await asyncio.to_thread(began.wait, 20)
    await page.service.stop("chat", "ann")
    await reading
    go_on.set()
    await asyncio.wait(page.service._turns._late_writes, timeout=20)
    [call] = calls((await store.load("chat", owner="ann"))[-1])
    assert threads == threads[:1] * (made + 1)  # The last is its cleanup.
    assert call.get("output") == result
    assert result is not None or "was stopped" in call["errorText"]


HUNG = """
import asyncio, threading
from aimessages._core import tasks
from aimessages.chat import ChatService, ChatStore, Tool, tool_loop
from aimessages.chat._turn import supervisor
from support.chats import Model, question

supervisor._SECONDS_FOR_TOOLS_AT_EXIT = tasks._SECONDS_OF_PATIENCE = 0.1
began = threading.Semaphore(0)

def hang(_):
    began.release()
    threading.Event().wait()

async def main():
    reply = tool_loop(Model(), {"t": Tool({"type": "object"}, hang)})
    service = ChatService(ChatStore("sqlite:///chats.db"), reply, resumable=True, on_end=hang)
    await service.send({"id": "c", "messages": [question("call t")]}, "ann")
    await asyncio.to_thread(began.acquire)
    await service.aclose()
    began.acquire()

asyncio.run(main())
"""


def test_a_hung_tool_and_on_end_let_the_process_exit(tmp_path):
    script = f"import sys; sys.path.append({str(Path(__file__).parents[1])!r})\n{HUNG}"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, timeout=45, check=True)
