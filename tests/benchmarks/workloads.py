"""Inputs that the suites share. The same arguments always give the same data."""

import base64
import json
from random import Random
from typing import Any

Json = dict[str, Any]

# Real chats are not pure ASCII, and that changes the cost of JSON in both languages.
PLAIN_WORDS = "the order was shipped from our warehouse and should arrive before invoice refund"
WORDS = [*PLAIN_WORDS.split() * 12, "café", "€20", "👍", '"quoted"', "line.\n"]
QUESTION = {"id": "new", "role": "user", "parts": [{"type": "text", "text": "And now?"}]}
MODELS = {
    "openai_chat": "gpt-4o",
    "openai_responses": "gpt-5",
    "anthropic": "claude-sonnet-4-5",
    "bedrock": "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
    "gemini": "gemini-2.5-flash",
}
_ORDER = {"order": {"type": "integer"}, "note": {"type": "string"}}
_QUERY = {"query": {"type": "string"}, "limit": {"type": "integer"}}
TOOLS = {
    name: {
        "description": description,
        "inputSchema": {"type": "object", "properties": fields, "required": list(fields)},
    }
    for name, description, fields in (
        ("search", "Search the help pages", _QUERY),
        ("updateOrder", "Add a note to an order", _ORDER),
        ("lookUpOrder", "Find an order", _ORDER),
    )
}


def agent_chat(message_count: int = 100) -> list[Json]:
    """A chat with an agent that reasons, calls tools and cites: about 1.8 KB a message."""
    random = Random(0)
    return [
        (_assistant_message if index % 2 else _user_message)(random, index)
        for index in range(message_count)
    ]


def inline_chat(message_count: int) -> list[Json]:
    """The agent chat with its files as data URLs, since not every provider fetches a URL."""
    chat = agent_chat(message_count)
    for part in (part for message in chat for part in message["parts"] if part["type"] == "file"):
        part["url"] = "data:image/png;base64,iVBORw0KGgo="
    return chat


def stopped_chat(message_count: int) -> list[Json]:
    """The inline chat, in whose middle the user stopped a reply while its second call ran."""
    chat = inline_chat(message_count)
    reply = chat[message_count // 2 | 1]
    *before, call = reply["parts"][:4]
    reply["parts"] = [*before, unanswered(call)]
    return chat


def unanswered(call: Json) -> Json:
    kept = {key: call[key] for key in ("type", "toolCallId", "input")}
    return kept | {"state": "input-available"}


def text_chat() -> list[Json]:
    """Ten messages of text alone."""
    return [
        {**message, "parts": [part for part in message["parts"] if part["type"] == "text"]}
        for message in agent_chat(10)
    ]


def attachment_chat() -> list[Json]:
    """One question with a data URL of 20 MB."""
    url = f"data:image/png;base64,{base64.b64encode(Random(0).randbytes(15_000_000)).decode()}"
    [question] = agent_chat(1)
    question["parts"][-1]["url"] = url
    return [question]


def json_floor(body: bytes) -> bytes:
    """Parse and write alone, with the options that make our own `dumps` quicker."""
    return json.dumps(json.loads(body), check_circular=False, separators=(",", ":")).encode()


def to_json(value: object) -> str:
    """Write JSON as a browser would send it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _prose(random: Random, words: int) -> str:
    return " ".join(random.choices(WORDS, k=words))


def _user_message(random: Random, index: int) -> Json:
    parts = [{"type": "text", "text": _prose(random, 25)}]
    if index % 10 == 0:
        url = f"https://files.example/{index}/receipt.png"
        parts.append({"type": "file", "mediaType": "image/png", "url": url})
    return {"id": f"msg-{index}", "role": "user", "parts": parts}


def _assistant_message(random: Random, index: int) -> Json:
    reasoning = {
        "type": "reasoning",
        "text": _prose(random, 55),
        "state": "done",
        "providerMetadata": {"anthropic": {"signature": random.randbytes(48).hex()}},
    }
    return {
        "id": f"msg-{index}",
        "role": "assistant",
        "metadata": {"totalTokens": random.randrange(500, 5000)},
        "parts": [
            {"type": "step-start"},
            reasoning,
            _search(random, f"call-{index}-search"),
            _action(random, f"call-{index}-action", index),
            {"type": "step-start"},
            {"type": "source-url", "sourceId": f"source-{index}", "url": "https://docs.example/"},
            {"type": "data-progress", "id": f"progress-{index}", "data": {"percent": 100}},
            {"type": "text", "text": _prose(random, 160), "state": "done"},
        ],
    }


def _search(random: Random, call_id: str) -> Json:
    hits = [
        {"title": _prose(random, 4), "snippet": _prose(random, 27), "score": random.randrange(100)}
        for _ in range(5)
    ]
    return {
        "type": "tool-search",
        "toolCallId": call_id,
        "state": "output-available",
        "input": {"query": _prose(random, 6), "limit": len(hits)},
        "output": {"hits": hits},
    }


def _action(random: Random, call_id: str, index: int) -> Json:
    """A second call, which in turn succeeds, needs approval, fails, and is dynamic."""
    done = {"state": "output-available", "output": {"ok": True}}
    endings: list[Json] = [
        done,
        {**done, "approval": {"id": f"approval-{index}", "approved": True}},
        {"state": "output-error", "errorText": _prose(random, 8)},
        {**done, "type": "dynamic-tool", "toolName": "lookUpOrder"},
    ]
    return {
        "type": "tool-updateOrder",
        "toolCallId": call_id,
        "input": {"order": random.randrange(10**6), "note": _prose(random, 8)},
        **endings[index // 2 % len(endings)],
    }
