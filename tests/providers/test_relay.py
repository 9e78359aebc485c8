"""Deltas that come together go on as one, and nothing else waits or changes."""

import asyncio
from random import Random

import pytest

from aimessages.providers._shared.blocking import in_thread
from aimessages.providers._shared.relay import in_task
from aimessages.stream import UIMessageWriter, accumulate

pytestmark = pytest.mark.anyio


def through_task(chunks):
    async def read(put):
        for n, chunk in enumerate(chunks):
            if n % 5 == 0:
                await asyncio.sleep(0)
            put(chunk)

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


async def test_only_a_delta_after_a_delta_waits_for_the_tick(monkeypatch):
    monkeypatch.setattr("aimessages.providers._shared.relay.seconds_to_tick", lambda _: 3600)
    reasoning = {"type": "reasoning-delta", "id": "r"}
    text = {"type": "text-delta", "id": "t"}
    sent = [{**reasoning, "delta": letter} for letter in "abc"]
    sent += [{"type": "text-start", "id": "t"}, *({**text, "delta": t} for t in ("", "d", "e"))]

    async def read(put):
        for chunk in sent:
            put(chunk)
            await asyncio.sleep(0.001)
        await asyncio.Event().wait()

    chunks = in_task(read)
    async with asyncio.timeout(20):
        assert [(await anext(chunks)).get("delta") for _ in range(5)] == ["a", "bc", None, "", "d"]
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(anext(chunks), 0.05)


async def test_a_waiting_delta_needs_no_later_one_to_go_on():
    async def read(put):
        for letter in "abc":
            put({"type": "text-delta", "id": "t", "delta": letter})
            await asyncio.sleep(0)
        await asyncio.Event().wait()

    chunks, seen = in_task(read), ""
    async with asyncio.timeout(20):
        while len(seen) < 3:
            seen += (await anext(chunks))["delta"]
    await chunks.aclose()
    assert seen == "abc"
