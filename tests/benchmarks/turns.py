"""One turn of a chat: its inputs, and our two ways from them to a provider's request."""

import asyncio
import base64
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import FastAPI

from aimessages import loads
from aimessages.chat import ChatStore, Tool, chat_router, tool_loop
from aimessages.chat._tools.toolbox import Toolbox
from aimessages.chat._turn.intake import read_request
from aimessages.history._internal import merge_valid
from aimessages.stream import UIMessageWriter
from benchmarks.workloads import MODELS, TOOLS, Json

CHAT_ID, OWNER = "chat", "ann"
_TOOLS = {
    name: Tool(tool["inputSchema"], lambda _: None, description=tool["description"])
    for name, tool in TOOLS.items()
}
_TOOLBOX = Toolbox(_TOOLS)


def by_functions(provider: str, stored: bytes, posted: bytes) -> bytes:
    """The steps of a turn. Its toolbox validates, guards tool outputs, repairs and converts."""
    merged = merge_valid(loads(stored), read_request(posted), _TOOLBOX.client_tools)
    return _request_bytes(provider, _TOOLBOX.prompt(merged.messages), _TOOLBOX.described)


def _request_bytes(provider: str, prompt: Any, tools: Any) -> bytes:
    request = import_module(f"aimessages.providers.{provider}").to_request(
        prompt, model=MODELS[provider], tools=tools, on_warning=lambda _: None
    )
    # The options of our `dumps`, which does not take the bytes in Bedrock's and Gemini's requests.
    return json.dumps(
        request,
        allow_nan=False,
        check_circular=False,
        separators=(",", ":"),
        default=lambda data: base64.b64encode(data).decode(),
    ).encode()


class RouterJob:
    """Posts to `chat_router`. The clock stops when the model function has its request's bytes."""

    def __init__(self, store: ChatStore, provider: str, chat: list[Json], posted: bytes) -> None:
        self._store, self._provider, self._chat, self._posted = store, provider, chat, posted
        self._called: list[float] = []
        self.output = b""
        self._app = FastAPI()
        self._app.include_router(chat_router(store, tool_loop(self._model, _TOOLS), user=_user))

    async def time(self, calls: int) -> float:
        return sum([await self._turn() for _ in range(calls)])

    async def _model(self, prompt, tools):
        self.output = _request_bytes(self._provider, prompt, tools)
        self._called.append(time.perf_counter())
        writer = UIMessageWriter()
        yield writer.text("Done.")
        yield writer.finish()

    async def _turn(self) -> float:
        await self._store.import_chat(CHAT_ID, self._chat, owner=OWNER)
        incoming: asyncio.Queue[Json] = asyncio.Queue()
        incoming.put_nowait({"type": "http.request", "body": self._posted})
        scope = {
            "type": "http",
            "method": "POST",
            "path": "/api/chat",
            "query_string": b"",
            "headers": [(b"content-type", b"application/json")],
        }
        started = time.perf_counter()
        await self._app(scope, incoming.get, asyncio.Queue().put)
        await self._store.delete(CHAT_ID, owner=OWNER)
        if not self._called:
            raise RuntimeError("The router did not call the model.")
        return self._called.pop() - started


async def _user() -> str:
    return OWNER


@contextmanager
def sqlite_store(runner: asyncio.Runner) -> Iterator[ChatStore]:
    with TemporaryDirectory() as folder:
        store = ChatStore(f"sqlite:///{folder}/chats.db")
        try:
            yield store
        finally:
            runner.run(store.aclose())
