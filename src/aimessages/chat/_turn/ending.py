"""Closes what a reply leaves open, marks it, and keeps the page from continuing it by itself.

An approved call belongs to the one turn that saved its approval, and no turn ends without closing
it. That is why no call starts twice. A worker may still amend an ended reply, with results and
with text that its page got.
"""

import inspect
from collections.abc import Callable, Container
from itertools import takewhile
from typing import TypeAlias, get_args

from aimessages_types import wire

from ..._core.boundary import read_field
from ..._core.parts import ToolPart, is_tool_part, latest_calls, tool_name
from ..._core.states import (
    ASKED,
    CALLED,
    FAILED,
    STREAMING,
    SUCCEEDED,
    TIMED_OUT,
    UNKNOWN_OUTCOME,
    is_approved,
    is_closed,
    is_refused,
)
from ..._core.tasks import call_sync_hook
from ...history import last_assistant_message_is_complete_with_tool_calls
from ...stream import Chunks, accumulate
from ...stream._internal import logger
from .types import Outcome, ReplyEnd, Settings

OUT_OF_STEPS: wire.ReplyOutcome = "max-steps"
BROKEN = tuple(outcome for outcome in get_args(Outcome) if outcome != "completed")
LIMITS = tuple(mark for mark in get_args(wire.ReplyOutcome) if mark not in get_args(Outcome))
"""The marks of a reply that completed, but not because the model was done."""
_MARKS = (*BROKEN, *LIMITS)

# With this reason, a page does not go on by itself, which would undo a stop.
INTERRUPTED: wire.FinishChunk = {"type": "finish", "finishReason": "interrupted"}

LOST = b'data: {"type":"error","errorText":"The reply was interrupted. Reload the page."}\n\n'
"""For a reader that cannot be given the rest of its reply."""

Amendment: TypeAlias = Callable[[wire.UIMessage], wire.UIMessage]


def mark_of(reply: wire.UIMessage) -> object:
    return read_field(reply.get("metadata"), "outcome")


def closing_chunks(
    message: wire.UIMessage,
    outcome: Outcome,
    client_tools: Container[str],
    limit: str | None = None,
) -> Chunks:
    """The chunks that close the message's calls and mark it, up to its `finish` or `error`."""
    chunks: Chunks = []
    for call in latest_calls(message).values():
        if is_refused(call) and (outcome == "completed" or not call.get("providerExecuted")):
            chunks.append({"type": "tool-output-denied", "toolCallId": call["toolCallId"]})
        elif tool_name(call) not in client_tools and _may_have_run(call, outcome):
            chunks.append(_unknown_outcome(call))
    metadata, is_marked = message.get("metadata"), mark_of(message) in _MARKS
    mark = limit if limit and outcome == "completed" else outcome
    if isinstance(metadata, dict | None) and (mark != "completed" or is_marked):
        chunks.append({"type": "message-metadata", "messageMetadata": {"outcome": mark}})
    return chunks


def resting_chunks(message: wire.UIMessage) -> Chunks:
    """What a completed reply needs so that the SDK's helpers do not post it with nothing new.

    They post if the last step's calls have results. The reason `interrupted` would stop that too,
    but it hides the model's reason, and the page would then post no approval either.
    """
    if not last_assistant_message_is_complete_with_tool_calls([message]):
        return publishing_chunks(message)
    if any(call["state"] == ASKED for call in latest_calls(message).values()):
        # The helper overlooks a provider's call, whose approval must stay in the last step to be
        # posted. It does wait for a text that has not ended.
        return [{"type": "text-start", "id": "awaits-approval"}]
    return [{"type": "start-step"}, {"type": "finish-step"}, _publication(message)]


def publishing_chunks(message: wire.UIMessage) -> Chunks:
    """A page takes an empty last step into its message only when a chunk follows that it shows."""
    ends_empty = any(part["type"] == "step-start" for part in message["parts"][-1:])
    return [_publication(message)] if ends_empty else []


def _publication(message: wire.UIMessage) -> wire.StartChunk:
    return {"type": "start", "messageId": message["id"]}  # It alone changes nothing.


def closing_of_earlier_approvals(stored: wire.UIMessage, client_tools: Container[str]) -> Chunks:
    """An imported chat can hold an approved call, which may have run elsewhere."""
    approved = filter(is_approved, latest_calls(stored).values())
    return [_unknown_outcome(call) for call in approved if tool_name(call) not in client_tools]


def _unknown_outcome(call: ToolPart) -> wire.ToolOutputErrorChunk:
    chunk = wire.ToolOutputErrorChunk(
        type="tool-output-error", toolCallId=call["toolCallId"], errorText=UNKNOWN_OUTCOME
    )
    return {**chunk, "dynamic": True} if call["type"] == "dynamic-tool" else chunk


async def tell_application(settings: Settings, end: ReplyEnd) -> None:
    if (on_end := settings.on_end) is None:
        return
    try:
        is_async = inspect.iscoroutinefunction(on_end)
        result = on_end(end) if is_async else await call_sync_hook(on_end, end)
        if inspect.isawaitable(result):
            await result
    except Exception:
        logger.exception("on_end failed")


def _may_have_run(call: ToolPart, outcome: Outcome) -> bool:
    if is_approved(call):
        return True
    if outcome == "completed" or call.get("providerExecuted"):
        return False
    return call["state"] in (CALLED, SUCCEEDED) and not is_closed(call)


def with_result(chunk: wire.UIMessageChunk, stored: wire.UIMessage) -> wire.UIMessage:
    """Put a result in place of the error that closed its call, or a value in its data part."""
    parts = list(stored["parts"])
    places = [n for n, part in enumerate(parts) if _awaits(part, chunk)]
    # Some models reuse an id. A reply goes on after a time limit, so either call may be meant.
    if places and all(parts[n].get("errorText") != TIMED_OUT for n in places[:-1]):
        [parts[places[-1]]] = accumulate([chunk], {**stored, "parts": [parts[places[-1]]]})["parts"]
    return {**stored, "parts": parts}


def _awaits(part: wire.UIMessagePart, chunk: wire.UIMessageChunk) -> bool:
    if chunk["type"].startswith("data-"):
        return all(part.get(key) == chunk.get(key) for key in ("type", "id"))
    return _has_unknown_outcome(part) and part.get("toolCallId") == chunk.get("toolCallId")


def with_unsaved(ours: wire.UIMessage, stored: wire.UIMessage) -> wire.UIMessage:
    """Complete the parts of a reply that another worker has ended from its log.

    A page gets only text, reasoning and a step's start before they are logged.
    """
    pairs = list(zip(stored["parts"], ours["parts"], strict=False))
    parts = [own if _goes_further(own, part) else part for part, own in pairs]
    if parts == ours["parts"][: len(stored["parts"])]:  # Otherwise another turn has continued it.
        unlogged = ours["parts"][len(parts) :]
        parts += takewhile(lambda p: p["type"] in ("text", "reasoning", "step-start"), unlogged)
    return {**stored, "parts": parts + stored["parts"][len(pairs) :]}


def _goes_further(ours: wire.UIMessagePart, stored: wire.UIMessagePart) -> bool:
    if any(ours.get(key) != stored.get(key) for key in ("type", "toolCallId")):
        return False
    if stored.get("state") == "streaming":
        return str(ours.get("text")).startswith(str(stored.get("text")))
    if stored.get("state") == STREAMING:
        return ours.get("state") == STREAMING
    return _has_unknown_outcome(stored) and is_tool_part(ours) and is_closed(ours)


def _has_unknown_outcome(part: wire.UIMessagePart) -> bool:
    return part.get("state") == FAILED and part.get("errorText") in (UNKNOWN_OUTCOME, TIMED_OUT)
