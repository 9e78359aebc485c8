"""A provider on loopback that speaks all five APIs. Each delta is the time at which it was sent."""

import asyncio
import json
import re
import struct
import time
import zlib
from contextlib import suppress

DELTAS = 500
SECONDS_APART = 0.01
STAMP = re.compile(rb"<(\d{13})>")
_PLACEHOLDER = "<0000000000000>"
_TOKENS = 30_000


def microseconds() -> int:
    return time.monotonic_ns() // 1000 % 10**13


def _sse(data, *, is_named=False):
    name = f"event: {data['type']}\n" if is_named else ""
    return f"{name}data: {json.dumps(data, separators=(',', ':'))}\n\n".encode()


def _named(kind, **fields):
    return _sse({"type": kind, **fields}, is_named=True)


def _openai_chat():
    def event(delta, reason=None, **fields):
        choices = [{"index": 0, "delta": delta, "logprobs": None, "finish_reason": reason}]
        head = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": "m"}
        return _sse({**head, "choices": choices, **fields})

    usage = {"prompt_tokens": _TOKENS, "completion_tokens": DELTAS}
    usage["total_tokens"] = _TOKENS + DELTAS
    end = event({}, "stop") + event({}, choices=[], usage=usage) + b"data: [DONE]\n\n"
    return event({"role": "assistant"}), event({"content": _PLACEHOLDER}), lambda _: end


def _openai_responses():
    def event(kind, **fields):
        return _named(f"response.{kind}", sequence_number=1, **fields)

    head = {"id": "resp_1", "object": "response", "created_at": 1, "model": "m", "output": []}
    item = {"id": "msg_1", "type": "message", "role": "assistant", "content": []}
    place = {"item_id": "msg_1", "output_index": 0, "content_index": 0}
    part = {"type": "output_text", "text": "", "annotations": []}
    usage = {"input_tokens": _TOKENS, "output_tokens": DELTAS, "total_tokens": _TOKENS + DELTAS}
    usage["input_tokens_details"] = {"cached_tokens": 0}
    usage["output_tokens_details"] = {"reasoning_tokens": 0}

    def end(text):
        done = {**item, "status": "completed", "content": [{**part, "text": text}]}
        response = {**head, "status": "completed", "output": [done], "usage": usage}
        return (
            event("output_text.done", **place, text=text, logprobs=[])
            + event("content_part.done", **place, part=done["content"][0])
            + event("output_item.done", output_index=0, item=done)
            + event("completed", response=response)
        )

    start = (
        event("created", response={**head, "status": "in_progress"})
        + event("output_item.added", output_index=0, item={**item, "status": "in_progress"})
        + event("content_part.added", **place, part=part)
    )
    return start, event("output_text.delta", **place, delta=_PLACEHOLDER, logprobs=[]), end


def _anthropic():
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "m", "content": []}
    message["usage"] = {"input_tokens": _TOKENS, "output_tokens": 1}
    start = _named("message_start", message=message) + _named(
        "content_block_start", index=0, content_block={"type": "text", "text": ""}
    )
    delta = _named(
        "content_block_delta", index=0, delta={"type": "text_delta", "text": _PLACEHOLDER}
    )
    stop = {"stop_reason": "end_turn", "stop_sequence": None}
    end = (
        _named("content_block_stop", index=0)
        + _named("message_delta", delta=stop, usage={"output_tokens": DELTAS})
        + _named("message_stop")
    )
    return start, delta, lambda _: end


def _bedrock():
    def event(kind, **fields):
        """A frame of AWS's event stream. `_checked` adds its last four bytes."""
        named = {":event-type": kind, ":content-type": "application/json", ":message-type": "event"}
        headers = b"".join(
            bytes([len(name)]) + name.encode() + struct.pack(">BH", 7, len(value)) + value.encode()
            for name, value in named.items()
        )
        payload = json.dumps(fields).encode()
        return _checked(struct.pack(">II", len(headers + payload) + 16, len(headers))) + (
            headers + payload
        )

    usage = {"inputTokens": _TOKENS, "outputTokens": DELTAS, "totalTokens": _TOKENS + DELTAS}
    end = (
        _checked(event("contentBlockStop", contentBlockIndex=0))
        + _checked(event("messageStop", stopReason="end_turn"))
        + _checked(event("metadata", usage=usage, metrics={"latencyMs": 1}))
    )
    delta = event("contentBlockDelta", contentBlockIndex=0, delta={"text": _PLACEHOLDER})
    return _checked(event("messageStart", role="assistant")), delta, lambda _: end


def _checked(data):
    return data + struct.pack(">I", zlib.crc32(data))


def _gemini():
    def event(text, **fields):
        candidate = {"content": {"parts": [{"text": text}], "role": "model"}, "index": 0, **fields}
        usage = {"promptTokenCount": _TOKENS, "totalTokenCount": _TOKENS}
        if fields:
            usage |= {"candidatesTokenCount": DELTAS, "totalTokenCount": _TOKENS + DELTAS}
        head = {"modelVersion": "m", "responseId": "1"}
        return _sse({"candidates": [candidate], "usageMetadata": usage, **head})

    return b"", event(_PLACEHOLDER), lambda _: event("", finishReason="STOP")


_BY_PATH = {
    b"/chat/completions": _openai_chat,
    b"/responses": _openai_responses,
    b"/messages": _anthropic,
    b"/converse-stream": _bedrock,
    b":streamGenerateContent": _gemini,
}


class Provider:
    """Runs in the process of the clients, so that both read one clock."""

    def __init__(self, expected: list[bytes]) -> None:
        self._expected = expected
        self.seconds_apart = SECONDS_APART
        self.sent: set[bytes] = set()
        """The text of each reply that has ended."""

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            while True:
                head = await reader.readuntil(b"\r\n\r\n")
                length = re.search(rb"(?i)content-length: (\d+)", head)
                body = await reader.readexactly(int(length[1]))
                if not all(words in body for words in self._expected):
                    raise RuntimeError("A backend has not sent the whole chat.")
                [api] = [api for path, api in _BY_PATH.items() if path in head.split()[1]]
                await self._reply(api, writer)
        writer.close()

    async def _reply(self, api, writer):
        def send(data):
            if data:
                writer.write(b"%x\r\n%b\r\n" % (len(data), data))

        start, delta, end = api()
        kind = "application/vnd.amazon.eventstream" if api is _bedrock else "text/event-stream"
        head = f"HTTP/1.1 200 OK\r\ncontent-type: {kind}\r\ntransfer-encoding: chunked\r\n\r\n"
        writer.write(head.encode())
        send(start)
        began, text = time.monotonic(), b""
        for n in range(1, DELTAS + 1):
            await asyncio.sleep(began + n * self.seconds_apart - time.monotonic())
            text += (stamp := b"<%013d>" % microseconds())
            event = delta.replace(_PLACEHOLDER.encode(), stamp)
            send(_checked(event) if api is _bedrock else event)
        self.sent.add(text)
        send(end(text.decode()))
        writer.write(b"0\r\n\r\n")
