"""Deltas that come together go on as one, and nothing else waits or changes."""

import asyncio
import json
import re
from contextlib import aclosing, asynccontextmanager, suppress
from random import Random

import pytest
from openai import AsyncOpenAI

from aimessages.providers._shared.blocking import in_thread
from aimessages.providers._shared.relay import SOCKETS_CAN_REST, in_task
from aimessages.providers.openai_chat import chat_model
from aimessages.stream import UIMessageWriter, accumulate

pytestmark = pytest.mark.anyio


def through_task(chunks):
    async def read(relay):
        for n, chunk in enumerate(chunks):
            if n % 5 == 0:
                await asyncio.sleep(0)
            relay.put(chunk)

    return in_task(read)


def through_thread(chunks):
    return in_thread(chunk for chunk in chunks)


both_ways = pytest.mark.parametrize("relayed", [through_task, through_thread])


def random_reply(seed):
    random, writer = Random(seed), UIMessageWriter(message_id="m")
    chunks = [c for key in "ab" for c in writer.tool_input_start("find", call_id=key)]
    for n in range(200):
        metadata = {"p": {"n": n}} if random.random() < 0.1 else None
        match random.choices(["text", "reasoning", "a", "b"], [8, 3, 1, 1])[0]:
            case "text":
                chunks += writer.text(f"t{n} ", provider_metadata=metadata)
            case "reasoning":
                chunks += writer.reasoning(f"r{n} ", provider_metadata=metadata)
            case key:
                chunks += writer.tool_input_delta(f"[{n},", call_id=key)
    return chunks


@both_ways
@pytest.mark.parametrize("seed", range(5))
async def test_the_client_builds_the_same_message(relayed, seed):
    chunks = random_reply(seed)
    expected = accumulate(chunks)
    assert accumulate([chunk async for chunk in relayed(chunks)]) == expected


@both_ways
async def test_an_error_follows_the_text_before_it(relayed):
    def failing():
        yield from ({"type": "text-delta", "id": "t", "delta": letter} for letter in "abc")
        raise ConnectionError

    async def read():
        async for chunk in relayed(failing()):
            seen.append(chunk["delta"])

    seen = []
    with pytest.raises(ConnectionError):
        await read()
    assert "".join(seen) == "abc"


@pytest.fixture
def no_tick(monkeypatch):
    monkeypatch.setattr("aimessages.providers._shared.relay.seconds_to_tick", lambda _: 3600)


@pytest.mark.usefixtures("no_tick")
async def test_only_a_delta_after_a_delta_waits_for_the_tick():
    reasoning = {"type": "reasoning-delta", "id": "r"}
    text = {"type": "text-delta", "id": "t"}
    sent = [{**reasoning, "delta": letter} for letter in "abc"]
    sent += [{"type": "text-start", "id": "t"}, *({**text, "delta": t} for t in ("", "d", "e"))]

    async def read(relay):
        for chunk in sent:
            relay.put(chunk)
            await asyncio.sleep(0.001)
        await asyncio.Event().wait()

    chunks = in_task(read)
    async with asyncio.timeout(20):
        assert [(await anext(chunks)).get("delta") for _ in range(5)] == ["a", "bc", None, "", "d"]
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(anext(chunks), 0.05)


async def test_a_waiting_delta_needs_no_later_one_to_go_on():
    async def read(relay):
        for letter in "abc":
            relay.put({"type": "text-delta", "id": "t", "delta": letter})
            await asyncio.sleep(0)
        await asyncio.Event().wait()

    chunks, seen = in_task(read), ""
    async with asyncio.timeout(20):
        while len(seen) < 3:
            seen += (await anext(chunks))["delta"]
    await chunks.aclose()
    assert seen == "abc"


class Provider:
    """Speaks Chat Completions, sends only when it is told to, and keeps its connection open."""

    def __init__(self):
        self.connections, self._asked = [], asyncio.Event()

    async def serve(self, reader, writer):
        self.connections.append(writer)
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while head := await reader.readuntil(b"\r\n\r\n"):
                await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
                writer.write(b"HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n")
                self._asked.set()
        writer.close()

    async def send(self, *, is_last=False, **delta):
        await self._asked.wait()
        choice = {"index": 0, "delta": delta, "finish_reason": "stop" if is_last else None}
        event = f"data: {json.dumps({'choices': [choice]})}\n\n".encode()
        self.connections[-1].write(b"%x\r\n%b\r\n" % (len(event), event) + b"0\r\n\r\n" * is_last)
        if is_last:
            self._asked.clear()


@asynccontextmanager
async def model_on_loopback():
    provider = Provider()
    async with await asyncio.start_server(provider.serve, "127.0.0.1", 0) as server:
        url = "http://{}:{}".format(*server.sockets[0].getsockname())
        async with AsyncOpenAI(api_key="dummy", base_url=url) as client, asyncio.timeout(20):
            model = chat_model(client, "some-model")
            yield provider, lambda: aclosing(model([{"role": "user", "content": "Hello"}]))


async def next_of(kind, chunks):
    while (chunk := await anext(chunks))["type"] != kind:
        pass
    return chunk


async def relayed_text(provider, chunks, text, kind="text-delta", key="content"):
    _, chunk = await asyncio.gather(provider.send(**{key: text}), next_of(kind, chunks))
    return chunk["delta"]


async def test_bytes_that_wait_in_the_socket_need_no_later_ones_and_its_next_reply_works():
    async with model_on_loopback() as (provider, call):
        for _ in range(2):
            async with call() as chunks:
                assert [await relayed_text(provider, chunks, text) for text in "abc"] == [*"abc"]
                await provider.send(is_last=True)
                assert [chunk async for chunk in chunks][-1]["finishReason"] == "stop"
        assert len(provider.connections) == 1


@pytest.mark.usefixtures("no_tick")
async def test_the_first_text_after_reasoning_does_not_wait_in_the_socket():
    async with model_on_loopback() as (provider, call), call() as chunks:
        await relayed_text(provider, chunks, "Hm", "reasoning-delta", "reasoning_content")
        assert await relayed_text(provider, chunks, "Hi") == "Hi"


@pytest.mark.skipif(not SOCKETS_CAN_REST, reason="needs Linux 4.18")
@pytest.mark.usefixtures("no_tick")
async def test_after_text_the_socket_is_read_only_once_it_holds_much():
    async with model_on_loopback() as (provider, call), call() as chunks:
        await relayed_text(provider, chunks, "a")
        following = asyncio.create_task(next_of("reasoning-delta", chunks))
        await provider.send(reasoning_content="Hm")
        assert not (await asyncio.wait([following], timeout=0.05))[0]
        await provider.send(content="b" * 20_000)
        assert (await following)["delta"] == "Hm"


@pytest.mark.usefixtures("no_tick")
async def test_a_reply_that_ends_before_the_tick_does_not_hold_up_its_connection_s_next_one():
    async with model_on_loopback() as (provider, call):
        for _ in range(2):
            async with call() as chunks:
                assert await relayed_text(provider, chunks, "a") == "a"
                await provider.send(content="b" * 20_000, is_last=True)
                assert [chunk async for chunk in chunks][-1]["finishReason"] == "stop"
        assert len(provider.connections) == 1
