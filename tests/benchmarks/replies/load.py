"""Starts the backends, and posts to them as so many clients would."""

import asyncio
import json
import os
import secrets
import statistics
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import h11

from benchmarks.replies.backends import CHAT
from benchmarks.replies.provider import DELTAS, SECONDS_APART, STAMP, Provider, microseconds
from benchmarks.report import require_same_output
from benchmarks.serving import fetch, listening, served
from benchmarks.workloads import MODELS, QUESTION, TOOLS, to_json

OURS, POSTGRES, TUNED = "SQLite", "PostgreSQL", "SQLite, tuned"
SDK, PYDANTIC_AI, FLOOR = "SDK", "pydantic-ai", "floor"
_FACTORIES = {TUNED: "ours_frozen", PYDANTIC_AI: "pydantic_ai", FLOOR: "floor"}
_BACKLOG = 1000
_PATIENCE = 180
_MESSAGES = to_json([*CHAT, QUESTION])


@dataclass(frozen=True)
class Round:
    cpu: float
    """The backend's seconds for one reply."""
    replies: list[list[tuple[float, float]]]
    """For each delta, when it was sent and how long it took, in seconds from the round's start."""


def delay_of(rounds: list[Round], since: float = 0, until: float = float("inf")) -> float:
    """The 99th percentile of all their deltas that were sent in that time."""
    deltas = (delta for each in rounds for reply in each.replies for delta in reply)
    delays = [delay for sent, delay in deltas if since <= sent <= until]
    # A backend that is far behind may not even have asked the provider yet.
    return statistics.quantiles(delays, n=100)[-1] if len(delays) > 1 else float("inf")


class _Client(asyncio.Protocol):
    """Notes only when each piece arrives, so that it takes little from the backend's machine."""

    def __init__(self) -> None:
        self.pieces: list[tuple[int, bytes]] = []
        self.closed = asyncio.Event()

    def data_received(self, data: bytes) -> None:
        self.pieces.append((microseconds(), data))

    def connection_lost(self, _) -> None:
        self.closed.set()

    def arrivals(self) -> dict[bytes, int]:
        """When each delta first came. The last events of OpenAI's Responses repeat them all."""
        found, text, http = {}, b"", h11.Connection(h11.CLIENT)
        http.send(h11.Request(method="POST", target="/", headers=[("host", "127.0.0.1")]))
        for at, data in self.pieces:
            http.receive_data(data)
            text = text[-14:]  # The start of a stamp that is split.
            while (event := http.next_event()) is not h11.NEED_DATA:
                text += event.data if isinstance(event, h11.Data) else b""
            for stamp in STAMP.findall(text):
                found.setdefault(stamp, at)
        return found


@dataclass(frozen=True)
class Backend:
    name: str
    address: tuple[str, int]
    provider: Provider

    async def warm_up(self) -> None:
        """Forty hurried replies, so that V8 has optimized the SDK."""
        self.provider.seconds_apart = 0
        for _ in range(4):
            await self.round(10, 0)
        self.provider.seconds_apart = SECONDS_APART

    async def round(self, count: int, seconds_apart: float) -> Round:
        """Post so many questions. It stops unless each client reads all that its provider sent."""
        chat_ids = [secrets.token_hex(8) for _ in range(count)]
        is_stored = self.name in (OURS, POSTGRES, TUNED)
        async with asyncio.timeout(_PATIENCE):
            if is_stored:
                await fetch(self.address, "/store", posted=json.dumps(chat_ids).encode())
            cpu, began = float(await fetch(self.address, "/cpu")), microseconds()
            posts = (self._post(each, n * seconds_apart) for n, each in enumerate(chat_ids))
            clients = await asyncio.gather(*posts)
            cpu = float(await fetch(self.address, "/cpu")) - cpu
            replies = [client.arrivals() for client in clients]
            texts = [b"".join(b"<%b>" % stamp for stamp in reply) for reply in replies]
            for client, reply in zip(clients, replies, strict=True):
                if len(reply) != DELTAS:
                    end = b"".join(data for _, data in client.pieces)[-500:]
                    raise RuntimeError(f"A reply of {self.name} is not whole. It ends with {end}")
            require_same_output(set(texts) - self.provider.sent, set())
            if is_stored:
                require_same_output([await self._saved_text(each) for each in chat_ids], texts)
        self.provider.sent.clear()
        timed = [
            [((int(sent) - began) / 1e6, (at - int(sent)) / 1e6) for sent, at in reply.items()]
            for reply in replies
        ]
        return Round(cpu / count, timed)

    async def _post(self, chat_id: str, wait: float) -> _Client:
        await asyncio.sleep(wait)
        body = f'{{"id":"{chat_id}","trigger":"submit-message","messages":{_MESSAGES}}}'.encode()
        head = "POST /api/chat HTTP/1.1\r\nhost: 127.0.0.1\r\nconnection: close\r\n"
        head += f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
        link, client = await asyncio.get_running_loop().create_connection(_Client, *self.address)
        link.write(head.encode() + body)
        await client.closed.wait()
        return client

    async def _saved_text(self, chat_id: str) -> bytes:
        chat = json.loads(await fetch(self.address, f"/api/chat/{chat_id}"))
        return chat[-1]["parts"][-1]["text"].encode()


@asynccontextmanager
async def backends(api: str, names: Sequence[str]) -> AsyncIterator[list[Backend]]:
    """Each in a process of its own, and warm."""
    # Words of the first question, of the last reply and of the new question.
    texts = [next(p["text"] for p in m["parts"] if p["type"] == "text") for m in CHAT[::99]]
    provider = Provider([b"And now?", *(max(t.split('"'), key=len)[:9].encode() for t in texts)])
    server = await asyncio.start_server(provider.serve, "127.0.0.1", 0, backlog=_BACKLOG)
    url = "http://{}:{}".format(*server.sockets[0].getsockname())
    with ExitStack() as stack:
        stack.callback(server.close)
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        started = [
            Backend(name, stack.enter_context(_process(name, api, url, folder)), provider)
            for name in names
        ]
        for backend in started:
            await backend.warm_up()
        yield started


def _process(name: str, api: str, url: str, folder: str):
    if name == SDK:
        setting = {"api": api, "url": url, "model": MODELS[api], "tools": TOOLS}
        script = str(Path(__file__).with_name("sdk.mjs"))
        return listening(lambda fd: ["node", script, to_json(setting | {"fd": fd})], _BACKLOG)
    database = os.environ["POSTGRES_URL"] if name == POSTGRES else f"sqlite:///{folder}/{name}.db"
    setting = {"BENCH_API": api, "BENCH_URL": url, "BENCH_DATABASE": database}
    setting["PYTHONWARNINGS"] = "ignore"  # pydantic-ai warns of the models' age.
    factory = f"benchmarks.replies.backends:{_FACTORIES.get(name, 'ours')}"
    return served(factory, _BACKLOG, is_fast=name == TUNED, env=os.environ | setting)
