"""Hold 500 streams on one uvicorn process, a fifth of them dropped, and save every message."""

import asyncio
import json
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

from starlette.applications import Starlette
from starlette.responses import JSONResponse, StreamingResponse
from starlette.routing import Route

from aimessages.server import UIMessageStreamResponse
from benchmarks.report import Result, require_same_output

STREAMS = 500
DROPPED = range(0, STREAMS, 5)
WORDS = [f"word{number} " for number in range(100)]
HALF = len(WORDS) // 2
ROUNDS = 3
PATIENCE = 120


def run() -> Iterator[Result]:
    with socket.create_server(("127.0.0.1", 0), backlog=STREAMS) as listener:
        command = [sys.executable, "-m", "uvicorn", f"{__name__}:create_app", "--factory"]
        command += ["--fd", str(listener.fileno()), "--log-level", "warning"]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as server:
            try:
                rounds = [asyncio.run(_round(listener.getsockname())) for _ in range(ROUNDS)]
            finally:
                server.kill()
    ours, peer = map(statistics.median, zip(*rounds, strict=True))
    yield Result("500 streams, 100 dropped, all saved", ours, peer, peer_name="Starlette")


def create_app():
    # No stream gets past its start until all of them are open.
    all_open = asyncio.Barrier(STREAMS)
    saved = asyncio.Queue()

    async def produce(number):
        yield {"type": "start", "messageId": str(number)}
        await all_open.wait()
        yield {"type": "text-start", "id": "t"}
        for position, word in enumerate(WORDS):
            silent = number in DROPPED and position == HALF
            await asyncio.sleep(PATIENCE if silent else 0.02)
            yield {"type": "text-delta", "id": "t", "delta": word}
        yield {"type": "text-end", "id": "t"}

    async def ours(request):
        return UIMessageStreamResponse(produce(request.path_params["n"]), on_end=saved.put)

    async def bare(request):
        chunks = produce(request.path_params["n"])
        return StreamingResponse(f"data: {json.dumps(chunk)}\n\n" async for chunk in chunks)

    async def report(request):
        return JSONResponse([await saved.get() for _ in range(STREAMS)] + [None] * saved.qsize())

    endpoints = {"/ours/{n:int}": ours, "/bare/{n:int}": bare, "/saved": report}
    return Starlette(routes=[Route(path, endpoint) for path, endpoint in endpoints.items()])


async def _round(address):
    async with asyncio.timeout(PATIENCE):
        peer = await _time_streams(address, "bare")
        ours = await _time_streams(address, "ours")
        histories = json.loads(await _get(address, "/saved"))
    saved = sorted((int(message["id"]), message["parts"][0]["text"]) for [message] in histories)
    seen = [(n, "".join(WORDS[:HALF] if n in DROPPED else WORDS)) for n in range(STREAMS)]
    require_same_output(saved, seen)
    return ours, peer


async def _time_streams(address, side):
    started = time.perf_counter()
    halfway = WORDS[HALF - 1].encode()
    bodies = await asyncio.gather(
        *(_get(address, f"/{side}/{n}", halfway if n in DROPPED else None) for n in range(STREAMS))
    )
    seconds = time.perf_counter() - started
    expected = [HALF if n in DROPPED else len(WORDS) for n in range(STREAMS)]
    require_same_output([body.count(b"word") for body in bodies], expected)
    return seconds


async def _get(address, path, leave_after=None):
    """A bare socket, because an HTTP client would cost more than the server that it measures."""
    reader, writer = await asyncio.open_connection(*address)
    writer.write(f"GET {path} HTTP/1.0\r\n\r\n".encode())
    response = await (reader.readuntil(leave_after) if leave_after else reader.read())
    writer.close()
    return response.partition(b"\r\n\r\n")[2]
