"""One worker of the fault test: `server.py DATABASE_URL FOLDER [FUNCTION_THAT_REMOVES_A_GUARD]`."""

import asyncio
import logging
import os
import re
import socket
import sys
import threading
import time
from contextvars import ContextVar
from functools import partial
from itertools import groupby, product
from random import Random
from uuid import uuid4

import uvicorn
from database import break_sqlite, record
from fastapi import FastAPI

from aimessages.chat import ChatService, ChatStore, Tool, chat_router, tool_loop
from aimessages.chat import _service as service
from aimessages.chat._store import journal, journal_of, writes
from aimessages.chat._store.journal import Journal
from aimessages.chat._store.records import ChatKey
from aimessages.chat._turn import ending

USER = "ada"
QUICK, SLOW = {"seconds": 0.3}, {"seconds": 2.5}  # A slow call outlasts its stopped reply.
CALLS = {
    "book": [("book", QUICK)],
    "book-slowly": [("book", SLOW)],
    "book-two": [("book", QUICK), ("book", QUICK)],
    "locate": [("locate", {})],
    "mixed": [("search", {}), ("locate", {}), ("book", QUICK)],
}


def text_of(parts):
    return "".join(part.get("text", "") for part in parts)


def watch_prompts(note):
    """Returns a model that notes a turn's first prompt, with the request that led to it."""
    begin, begun = ChatService._begin, ContextVar("request")

    async def noted_begin(self, sending, chat, plan, saved):
        begun.set([(plan.messages, sending.body)])
        return await begin(self, sending, chat, plan, saved)

    def note_prompt(prompt, stored, body):
        """A question is named by its text. A prompt has no ids, but no two replies share a word."""
        replies = {m["id"]: text_of(m["parts"]) for m in stored if m["role"] == "assistant"}
        heard = []
        for message in prompt:
            if message["role"] == "user":
                heard += [part["text"] for part in message["content"]]
            elif message["role"] == "assistant":
                words = re.findall("[0-9a-f]{8}", text_of(message["content"]))
                found = (next((k for k in replies if w in replies[k]), w) for w in words)
                heard += [key for key, _ in groupby(found) if [key] != heard[-1:]]
        shown = [[m["role"], m["id"], text_of(m["parts"])] for m in body["messages"]]
        empty = [key for key, text in replies.items() if not text]
        note(type="prompt", chat=body["id"], heard=heard, shown=shown, empty=empty)

    async def noted_model(prompt, tools):
        if first_step := begun.get():
            stored, body = first_step.pop()
            note_prompt(prompt, stored, body)
            if body.get("failsAtOnce"):
                yield {"type": "error", "errorText": "The model is down."}
                return
        async for chunk in model(prompt):
            yield chunk

    ChatService._begin = noted_begin
    return noted_model


async def model(prompt):
    """Follows the first word of the question, and after a tool's result only talks."""
    last = prompt[-1]
    topic = last["content"][-1]["text"].split()[0] if last["role"] == "user" else "talk"
    yield {"type": "text-start", "id": "t"}
    for _ in range(30 if topic == "ramble" else 4):
        await asyncio.sleep(0.05)
        yield {"type": "text-delta", "id": "t", "delta": f"{uuid4().hex[:8]} "}
    if topic == "fail":
        yield {"type": "error", "errorText": "The model is down."}
        return
    yield {"type": "text-delta", "id": "t", "delta": "Done."}
    yield {"type": "text-end", "id": "t"}
    for name, arguments in CALLS.get(topic, []):
        call = {"toolCallId": f"{name}-{uuid4().hex[:8]}", "toolName": name}
        yield {"type": "tool-input-start", **call}
        yield {"type": "tool-input-available", **call, "input": arguments}
    yield {"type": "finish", "finishReason": "tool-calls" if topic in CALLS else "stop"}


def watch_turns(note):
    """Returns an `on_end` that notes its turn, of which an application is not told the name."""
    begin, end, take_over, ended = Journal.begin, Journal.end, Journal.take_over, ContextVar("turn")

    async def noted_begin(*arguments, **options):
        if lease := await begin(*arguments, **options):
            note(type="turn", chat=lease.chat.id, turn=lease.turn)
        return lease

    async def noted_end(self, lease, *rest):
        ended.set(lease.turn)
        return await end(self, lease, *rest)

    async def noted_take_over(self, chat, *rest):
        ended.set(chat.head.turn)
        note(type="takeover", chat=chat.head.id, turn=chat.head.turn)
        return await take_over(self, chat, *rest)

    async def on_end(reply):
        note(type="on_end", chat=reply.chat_id, turn=ended.get())

    Journal.begin, Journal.end, Journal.take_over = noted_begin, noted_end, noted_take_over
    return on_end


def create_app(url, note):
    def book(arguments, call):
        note(type="start", chat=call.chat_id, call=call.id)
        time.sleep(arguments["seconds"])
        output = f"Booked {uuid4().hex[:8]}"
        note(type="result", chat=call.chat_id, call=call.id, output=output)
        return output

    async def search(_):
        yield "Searching"
        await asyncio.sleep(0.2)
        yield "Found"

    anything = {"type": "object"}
    tools = {
        "book": Tool(input_schema=anything, run=book, needs_approval=True),
        "search": Tool(input_schema=anything, run=search),
        "locate": Tool(input_schema=anything),
    }
    app = FastAPI()
    store, on_end = ChatStore(url), watch_turns(note)
    noted_model = watch_prompts(note)
    for reading, shape in product(("plain", "resumable"), ("line", "tree")):
        router = chat_router(
            store,
            tool_loop(noted_model, tools),
            user=lambda: USER,
            prefix=f"/{reading}-{shape}",
            resumable=reading == "resumable",
            branching=shape == "tree",
            on_end=on_end,
        )
        app.include_router(router)

    @app.get("/store/{chat_id}")
    async def stored(chat_id: str):
        """One read, since a message can move between the two lists at any time."""
        if (chat := await journal_of(store).read_tree(ChatKey(chat_id, USER))) is None:
            return {"messages": [], "cut": [], "turn": None, "running": False}
        return {
            "messages": chat.messages,
            "cut": list(chat.cut.values()),
            "turn": chat.head.turn or chat.head.revision,  # A change of branch leaves no turn.
            "running": chat.head.is_running,
        }

    return app


def write_unconditionally():
    """A request begins its turn even if another has changed the chat since it was read."""
    apply, begin, delays = writes._Changes.apply, ChatService._begin, Random(os.getpid())

    def apply_regardless(changes, write, is_done):
        if write.fits.__qualname__.startswith("Journal.begin"):
            write.fits = lambda _: True
        return apply(changes, write, is_done)

    async def begin_late(*arguments):
        """Widens the race, which a short run would otherwise meet only by luck."""
        await asyncio.sleep(delays.uniform(0.05, 0.5))
        return await begin(*arguments)

    writes._Changes.apply, ChatService._begin = apply_regardless, begin_late


def leave_approvals_open():
    """An approved call whose turn ends early is not closed, so a later turn could run it."""
    ending._may_have_run = lambda *_: False


def ignore_branches():
    """A request builds on the current branch, whatever its page shows."""

    async def current(chat, *_):
        return chat

    service.shown_branch = current


def replay_nothing():
    """A page that loads during a reply never gets the rest of it."""

    async def resume(*_):
        return None

    ChatService.resume = resume


def forget_receipts():
    """A write whose answer was lost is taken for a new one when it is sent again."""
    apply = writes._Changes.apply

    def apply_anew(changes, write, _):
        write.receipt = uuid4().hex
        return apply(changes, write, False)

    writes._Changes.apply = apply_anew


def give_up_saving():
    """A save that fails is not tried again."""
    journal.REPLY_SECONDS = 1e-9


def exit_with_parent():
    sys.stdin.read()
    os._exit(1)


def main(url, folder, sabotage=None):
    if sabotage:
        globals()[sabotage]()
    threading.Thread(target=exit_with_parent, daemon=True).start()
    logging.getLogger("asyncio").setLevel("ERROR")  # It warns of writes to a client that left.
    break_sqlite(folder)
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    app = create_app(url, partial(record, folder, worker=f"http://127.0.0.1:{port}"))
    print(port, flush=True)
    # A connection that the server closes as idle would look to a page like a fault.
    config = uvicorn.Config(app, log_level="warning", timeout_keep_alive=600)
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main(*sys.argv[1:])
