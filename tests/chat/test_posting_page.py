"""The SDK's own client, with `sendAutomaticallyWhen`, against a running router."""

import asyncio
import re
import socket
from collections import Counter
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
import uvicorn
from fastapi import FastAPI

from aimessages.chat import ChatStore, Tool, chat_router, tool_loop
from aimessages.stream import UIMessageWriter
from aimessages.stream._internal import masked_error, paused
from support.chats import calls, texts

pytestmark = [pytest.mark.anyio, pytest.mark.sdk]

MAX_STEPS = 2
REFERENCE = Path(__file__).parents[2] / "docs" / "reference" / "chat.md"
[CONDITION] = re.findall(r"```js\n(function isAnswered.*?)```", REFERENCE.read_text(), re.S)
ANY = {"type": "object", "properties": {}}
TOOLS = {
    "own": Tool(ANY, lambda _: "found"),
    "guarded": Tool(ANY, lambda _: "paid", needs_approval=True),
    "page": Tool(ANY),
}
CONTENTS = ["text", "own", "own", "guarded", "page", "unknown", "search", "deferred", "mcp"]
ENDINGS = [*["tool-calls"] * 9, "stop", "pause", "length", "content-filter", "other"]
FAILURES = ["error", "fault", "raise", "abort"]


def model_call(step, turn):
    """The chunks of a step such as "text own stop". A provider first ends its own open calls."""
    *contents, ending = step.split()
    writer = UIMessageWriter()
    yield writer.start_step()
    for call_id in turn.owed:
        yield {"type": "tool-output-available", "toolCallId": call_id, "output": "late"}
    turn.owed = []
    for name in contents:
        if name == "text":
            yield writer.text("Well.")
            continue
        hosted = {"provider_executed": True} if name in ("search", "deferred", "mcp") else {}
        yield (chunks := writer.tool_call(name, {}, **hosted))
        call_id = chunks[-1]["toolCallId"]
        if name == "search":
            yield writer.tool_result("hit", call_id=call_id)
        elif name == "mcp":
            yield writer.request_approval(call_id=call_id)
        if name == "deferred" or (name == "mcp" and turn.approves):
            turn.owed.append(call_id)
    if ending == "raise":
        raise RuntimeError("secret")
    finish = {"type": "finish", "finishReason": paused("stop") if ending == "pause" else ending}
    if ending == "fault":
        yield masked_error("secret")
    else:
        yield {"type": "abort"} if ending == "abort" else finish


@pytest.fixture
async def backend(tmp_path):
    """Its address, and the script of each chat by its id, which is also its first question."""
    turns = {}

    async def model(prompt, tools):
        turn = turns[prompt[0]["content"][0]["text"]]
        turn.requests[-1] += 1
        assert all(p.get("text") != "" for m in prompt for p in m["content"])
        for batch in model_call(next(turn.steps, "text stop"), turn):
            yield batch

    loop = tool_loop(model, TOOLS, max_steps=MAX_STEPS)

    def reply(turn):
        turns[turn.chat_id].requests.append(0)
        return loop(turn)

    app, store = FastAPI(), ChatStore(f"sqlite:///{tmp_path / 'chats.db'}")
    options = {"user": lambda: "ann", "resumable": True, "client_tools": ["page"]}
    app.include_router(chat_router(store, reply, **options))
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    serving = asyncio.create_task(server.serve([listener]))
    yield f"http://127.0.0.1:{listener.getsockname()[1]}/api/chat", turns
    server.should_exit = True
    await serving
    await store.aclose()


@pytest.fixture
def chat(backend, oracle):
    """Plays steps to a page, checks what must hold of every chat, and gives the stored reply."""
    api, turns = backend

    async def chat(*steps, approves=True, **setup):
        chat_id = f"chat-{len(turns)}"
        turn = SimpleNamespace(steps=iter(steps), requests=[], owed=[], approves=approves)
        turns[chat_id] = turn
        setup |= {"api": api, "id": chat_id, "approves": approves}
        seen = await asyncio.to_thread(oracle.run, "chatUntilRest", setup)
        page, reloaded, stored = seen["page"], seen["reloaded"], seen["stored"]
        mark = stored[-1].get("metadata", {}).get("outcome")
        assert max(turn.requests) <= MAX_STEPS, steps
        assert page["posts"] <= page["acts"], steps
        assert page["error"] == ("An error occurred." if mark == "failed" else None), steps
        assert (reloaded["posts"], reloaded["error"]) == (0, None), steps
        assert shown(reloaded["messages"]) == shown(stored), steps
        if mark in ("failed", "stopped"):  # The page keeps its results until the user goes on.
            assert shown(page["messages"], "tool-page") == shown(stored, "tool-page"), steps
        else:
            assert page["messages"] == stored, steps
        return SimpleNamespace(reply=stored[-1], mark=mark, requests=turn.requests)

    return chat


def shown(messages, but=None):
    """A replay adds `providerExecuted: false`, to keep the page from running a call again."""
    return [
        [{"providerExecuted": False} | part for part in message["parts"] if part["type"] != but]
        + [message["id"], message.get("metadata")]
        for message in messages
    ]


async def test_the_stock_helpers_come_to_rest(chat):
    for steps, mark, requests in [
        (["mcp own tool-calls"], None, [1, 1]),
        (["own mcp tool-calls"], None, [1, 1]),
        (["own content-filter"] * 9, "content-filter", [1]),
        (["own length"] * 9, "length", [1]),
        (["own tool-calls"] * 9, "max-steps", [MAX_STEPS]),
        (["deferred pause"] * 9, "max-steps", [MAX_STEPS]),
        (["own tool-calls", "stop"], None, [2]),
        (["page length"] * 9, "length", [1, 0]),
        (["deferred page content-filter"] * 9, "content-filter", [1, 0]),
    ]:
        ended = await chat(*steps)
        assert (ended.mark, ended.requests) == (mark, requests), steps


@pytest.mark.parametrize("step", ["deferred guarded", "guarded deferred"])
async def test_the_documented_condition_posts_an_approval_beside_a_deferred_search(chat, step):
    ended = await chat(f"{step} tool-calls", condition=CONDITION)
    assert {call["output"] for call in calls(ended.reply)} == {"late", "paid"}


@pytest.mark.parametrize(
    ("mishap", "shown_texts", "cause"),
    [
        ("lost edit", ["c", "Well.", "edited", "Well.", "third"], "a wording that was not saved"),
        (
            "removed question",
            ["c", "Well.", "more", "Well.", "third"],
            "that the page does not show",
        ),
    ],
)
async def test_a_page_that_shows_another_chat_must_reload(
    backend, oracle, mishap, shown_texts, cause
):
    api, turns = backend
    turns["c"] = SimpleNamespace(steps=iter(()), requests=[], owed=[])
    setup = {"api": api, "id": "c", "mishap": mishap}
    seen = await asyncio.to_thread(oracle.run, "writeOnAfter", setup)
    assert texts(seen["page"]["messages"]) == shown_texts
    assert cause in seen["page"]["error"]
    reloaded = texts(seen["reloaded"]["messages"])
    assert (reloaded[:3], reloaded[-2:]) == (["c", "Well.", "second"], ["third", "Well."])


async def test_random_replies_come_to_rest_with_the_page_equal_to_the_store(chat):
    marks = Counter()
    for seed in range(50):
        random = Random(seed)
        steps = [
            " ".join([*random.choices(CONTENTS, k=random.randint(0, 3)), ending])
            for ending in random.choices(ENDINGS * 2 + FAILURES, k=6)
        ]
        needs_condition = any("deferred" in step for step in steps)
        ended = await chat(
            *steps,
            approves=random.random() < 0.7,
            answersAtOnce=random.random() < 0.5,
            condition=CONDITION if needs_condition else None,
        )
        marks[ended.mark] += 1
        if ended.mark not in ("failed", "stopped"):
            waiting = [call for call in calls(ended.reply) if call["state"].startswith("approval")]
            assert not waiting, steps
    assert marks.keys() >= {None, "length", "content-filter", "max-steps", "failed", "stopped"}
