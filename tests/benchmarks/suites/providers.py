"""Build each provider's request, beside json.dumps of the result and beside ten shorter chats."""

import base64
import json
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module

from aimessages import convert_to_model_messages
from benchmarks.report import Result
from benchmarks.timing import measure, python_timer
from benchmarks.workloads import Json, agent_chat

MODELS = {
    "openai_chat": "gpt-4o",
    "openai_responses": "gpt-5",
    "anthropic": "claude-sonnet-4-5",
    "bedrock": "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
    "gemini": "gemini-2.5-flash",
}
TOOLS = {
    name: {"inputSchema": {"type": "object"}} for name in ("search", "updateOrder", "lookUpOrder")
}
SHORT, LONG = 100, 1_000
# Building may take ten times as long as writing, and ten times the messages 15 times as long.
COST_TARGET, GROWTH_TARGET = 0.1, 0.67


def run() -> Iterator[Result]:
    for name in MODELS:
        short, long = _job(name, SHORT), _job(name, LONG)
        write = partial(json.dumps, short(), default=lambda data: base64.b64encode(data).decode())
        ours, dumps, ours_long = measure(*map(python_timer, (short, write, long)))
        yield Result(f"{name}, {SHORT} messages", ours, dumps, COST_TARGET, "json.dumps")
        times = LONG // SHORT
        job = f"{name}, {LONG:,} messages"
        yield Result(job, ours_long, ours * times, GROWTH_TARGET, f"{times} x {SHORT}")


def _job(name: str, message_count: int) -> Callable[[], Json]:
    chat = agent_chat(message_count)
    for part in (part for message in chat for part in message["parts"] if part["type"] == "file"):
        part["url"] = "data:image/png;base64,iVBORw0KGgo="  # Not every provider fetches a URL.
    return partial(
        import_module(f"aimessages.providers.{name}").to_request,
        convert_to_model_messages(chat),
        model=MODELS[name],
        tools=TOOLS,
        on_warning=lambda _: None,
    )
