"""Write 500 stored replies at once through chat_router, on one uvicorn process and SQLite."""

import asyncio
import json
import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from fastapi import FastAPI, Request
from starlette.responses import StreamingResponse

from aimessages.chat import ChatStore, chat_router, tool_loop
from benchmarks.report import Result, require_same_output
from benchmarks.serving import fetch, served

REPLIES = 500
WORDS = [f"word{number} " for number in range(100)]
ROUNDS = 6
PATIENCE = 120


def run() -> Iterator[Result]:
    with (
        tempfile.TemporaryDirectory() as folder,
        served(f"{__name__}:create_app", REPLIES, cwd=folder) as address,
    ):
        rounds = [asyncio.run(_round(address, number)) for number in range(ROUNDS)]
    ours, peer, memory = zip(*rounds, strict=True)
    job = "500 stored replies, all saved"
    yield Result(job, statistics.median(ours), statistics.median(peer), 0.5, "StreamingResponse")
    yield Result("Peak memory after 3,000 replies", memory[-1], memory[1], 0.9, "after 1,000", "MB")


def create_app():
    store, app = ChatStore("sqlite:///chats.db"), FastAPI()

    async def model(prompt, tools):
        yield {"type": "text-start", "id": "t"}
        for word in WORDS:
            await asyncio.sleep(0.02)
            yield {"type": "text-delta", "id": "t", "delta": word}
        yield {"type": "text-end", "id": "t"}

    async def user():
        return "ann"

    @app.post("/bare")
    async def bare(request: Request):
        chunks = model(await request.json(), {})
        return StreamingResponse(f"data: {json.dumps(chunk)}\n\n" async for chunk in chunks)

    @app.get("/memory")
    async def memory():
        # `getrusage` would start from the peak of the process that started this one.
        return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024

    app.include_router(chat_router(store, tool_loop(model), user=user))
    return app


async def _round(address, number):
    ids = [f"{number}-{n}" for n in range(REPLIES)]
    async with asyncio.timeout(PATIENCE):
        peer = await _time_replies(address, "/bare", ids)
        ours = await _time_replies(address, "/api/chat", ids)
        chats = await asyncio.gather(*(fetch(address, f"/api/chat/{each}") for each in ids))
        memory = int(await fetch(address, "/memory"))
    saved = [json.loads(chat)[-1]["parts"][-1]["text"] for chat in chats]
    require_same_output(saved, ["".join(WORDS)] * REPLIES)
    return ours, peer, memory


async def _time_replies(address, path, ids):
    question = {"id": "u", "role": "user", "parts": [{"type": "text", "text": "Hello"}]}
    requests = [json.dumps({"id": each, "messages": [question]}).encode() for each in ids]
    started = time.perf_counter()
    bodies = await asyncio.gather(*(fetch(address, path, posted=each) for each in requests))
    seconds = time.perf_counter() - started
    require_same_output([body.count(b"word") for body in bodies], [len(WORDS)] * REPLIES)
    return seconds
