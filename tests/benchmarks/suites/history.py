"""Run each history function on 10,000 messages, beside ten runs on 1,000."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from aimessages import convert_to_model_messages, convert_to_ui_messages, history
from benchmarks.report import Result
from benchmarks.timing import frozen_heap, python_timer, typical
from benchmarks.workloads import QUESTION, Json, agent_chat, unanswered

SHORT, LONG = 1_000, 10_000
# Ten times the messages may take 15 times as long.
TARGET = 0.67
# Fewer than `measure` takes, since one long call can last seconds.
ROUNDS = 5


def run() -> Iterator[Result]:
    short, long = _jobs(SHORT), _jobs(LONG)
    with frozen_heap():
        for name in short:
            yield _growth(name, short[name], long[name])


def _growth(name: str, short: Callable[[], object], long: Callable[[], object]) -> Result:
    short()  # Loads what the function imports on first use.
    rounds = [[python_timer(long)(1), python_timer(short)(LONG // SHORT)] for _ in range(ROUNDS)]
    ours, peer = typical(rounds)
    return Result(name, ours, peer, TARGET, peer_name=f"{LONG // SHORT} x {SHORT:,}")


def _jobs(message_count: int) -> dict[str, Callable[[], object]]:
    chat = agent_chat(message_count)
    prompt = convert_to_model_messages(chat)
    jobs: list[partial[Any]] = [
        partial(history.migrate, [_as_sdk_4(message) for message in chat]),
        partial(history.repair, [_stopped(message) for message in chat]),
        partial(history.approved_tool_calls, chat),
        partial(history.check_model_messages, prompt),
        partial(history.prune_messages, prompt, reasoning="all", tool_calls="before-last-message"),
        partial(history.merge_request, chat, {"id": "chat", "messages": [*chat, QUESTION]}),
        partial(history.clean_for_jsonb, chat),
        partial(history.last_assistant_message_is_complete_with_tool_calls, chat),
        partial(history.last_assistant_message_is_complete_with_approval_responses, chat),
        partial(convert_to_ui_messages, prompt),
        partial(history.render_markdown, chat),
        partial(history.render_html, chat),
    ]
    return {job.func.__name__: job for job in jobs}


def _stopped(message: Json) -> Json:
    """The message as if its search had never returned, so that every reply needs repair."""
    parts = [unanswered(p) if p["type"] == "tool-search" else p for p in message["parts"]]
    return message | {"parts": parts}


def _as_sdk_4(message: Json) -> Json:
    parts = message["parts"]
    texts = [{"type": "text", "text": part["text"]} for part in parts if part["type"] == "text"]
    calls = [
        {
            "state": "result",
            "toolCallId": part["toolCallId"],
            "toolName": "search",
            "args": part["input"],
            "result": part.get("output"),
        }
        for part in parts
        if "toolCallId" in part
    ]
    return {
        "id": message["id"],
        "role": message["role"],
        "createdAt": "2025-02-03T04:05:06.000Z",
        "content": "".join(part["text"] for part in texts),
        "toolInvocations": calls,
        "parts": [{"type": "tool-invocation", "toolInvocation": call} for call in calls] + texts,
    }
