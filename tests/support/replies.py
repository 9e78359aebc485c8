"""Chunks and messages that the tests of the responses share."""

import json

USER = {"id": "u", "role": "user", "parts": [{"type": "text", "text": "Hi"}]}
START = {"type": "start", "messageId": "a"}
OPEN = {"type": "text-start", "id": "t"}
CLOSE = {"type": "text-end", "id": "t"}
MASKED = {"type": "error", "errorText": "An error occurred."}


def delta(text):
    return {"type": "text-delta", "id": "t", "delta": text}


def reply(text, state="streaming", id="a"):
    parts = [{"type": "text", "text": text, "state": state}]
    return {"id": id, "role": "assistant", "parts": parts}


def chunks_of(body):
    """The chunks of a whole response, which must end with [DONE]."""
    *events, last = [line[6:] for line in body.splitlines() if line.startswith(b"data: ")]
    assert last == b"[DONE]"
    return [json.loads(event) for event in events]
