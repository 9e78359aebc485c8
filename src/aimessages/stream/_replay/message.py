"""The chunks that rebuild a message, whole or in the middle of its stream."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import TYPE_CHECKING, Any, cast

from aimessages_types import wire

from ..._core.boundary import as_json
from ..._core.errors import MessageValidationError
from ..._core.fields import picked
from ..._core.parts import is_data_part, is_tool_part
from ..._core.states import CALLED, STREAMING
from ..._core.validation import find_issues
from ..._json.text import dumps, parse_json
from ..._json.walk import containers, copied
from .._rebuild.accumulator import accumulate
from .._rebuild.assembly import Assembly, is_plain_delta
from .._rebuild.parts import CHUNK_FIELDS, Json
from .._sse.chunk_json import forbidden_keys
from .calls import CallChunks

if TYPE_CHECKING:
    from ... import models


def message_to_chunks(
    message: "Mapping[str, Any] | models.UIMessage[Any]",
) -> list[wire.UIMessageChunk]:
    """The chunks, from `start` to `finish`, that build this message on an empty client.

    They make a client run its onToolCall for an answered call only where no other chunks give
    the same part. docs/guides/streaming.md lists what chunks cannot carry.
    """
    plain = as_json(message)
    if (issues := find_issues("ui-message", plain)) and not _could_be_streamed(plain):
        raise MessageValidationError(issues)
    chunks = _chunks_of(parse_json(dumps(plain)), {}, always_quiet=False)
    return cast(list[wire.UIMessageChunk], [*chunks, {"type": "finish"}])


def _could_be_streamed(message: Any) -> bool:
    """Chunks can build a call that the schema refuses, such as a denied one that never asked."""
    try:
        for part in filter(is_tool_part, message["parts"]):
            call = CallChunks(cast(Json, part), shadowed=False, always_quiet=False)
            built: Any = accumulate([call.opening, call.closing])
            if built["parts"][0]["state"] != part["state"]:
                return False
        others = [part for part in message["parts"] if not is_tool_part(part)]
    except (MessageValidationError, LookupError, TypeError, AttributeError):
        return False
    return len(others) < len(message["parts"]) and not find_issues(
        "ui-message", {**message, "parts": others}
    )


def replay(earlier: Mapping[str, Any], chunks: Iterable[Any]) -> list[wire.UIMessageChunk]:
    """What brings an emptied client to where `chunks` left `earlier`, so that the rest can follow.

    Both must be valid. No answered call makes the client run its onToolCall, even if its part must
    gain `providerExecuted: false` for that.
    """
    assembly = Assembly(copied(earlier))
    for chunk in chunks:
        assembly.apply(chunk if is_plain_delta(chunk) else copied(chunk))
    message = assembly.snapshot()
    for position, text in assembly.open_inputs().items():
        message["parts"][position]["rawInput"] = text
    replayed = _chunks_of(message, assembly.open_text_ids(), always_quiet=True)
    # A stored message may hold keys on which a client would throw.
    for keys, holder in containers(replayed):
        for key in forbidden_keys(keys, holder):
            del holder[key]
    return cast(list[wire.UIMessageChunk], replayed)


def _chunks_of(message: Json, open_ids: dict[int, str], *, always_quiet: bool) -> list[Json]:
    parts = message["parts"]
    taken = set(open_ids.values())
    new_ids = (name for number in count() if (name := f"part-{number}") not in taken)
    for position, part in enumerate(parts):
        if part["type"] == "text":
            part["id"] = open_ids[position] if position in open_ids else next(new_ids)
        elif part["type"] == "reasoning" and "id" not in part:
            part["id"] = next(new_ids)
    parts, windows = _kept_apart(parts)
    groups = _call_groups(parts, windows, always_quiet)
    chunks: list[Json] = [{"type": "start", "messageId": message["id"]}]
    if message.get("metadata") is not None:
        chunks[0]["messageMetadata"] = message["metadata"]
    for position, part in enumerate(parts):
        chunks += [*_plain_chunks(part), *groups[position]]
    return chunks


def _call_groups(
    parts: list[Json], windows: dict[int, range], always_quiet: bool
) -> dict[int, list[Json]]:
    """The tool chunks that are due at each position."""
    groups: defaultdict[int, list[Json]] = defaultdict(list)
    answered_at: dict[str, int] = {}
    for position, window in reversed(windows.items()):
        part, due = parts[position], window.start
        if approval := part.get("approval"):
            # An answer goes to the first part with its id, so later parts must get theirs first.
            due = max(due, answered_at.get(approval["id"], 0))
            if due not in window:
                approval["id"], due = f"{approval['id']}-{position}", window.start
            if "approved" in approval:
                answered_at[approval["id"]] = due
        call = CallChunks(part, shadowed=window.start > position, always_quiet=always_quiet)
        groups[position][:0] = call.opening
        groups[due] += call.closing
    return groups


def _plain_chunks(part: Any) -> Iterator[Json]:
    kind = part["type"]
    if kind == "step-start":
        yield {"type": "start-step"}
    elif kind in ("text", "reasoning"):
        yield {"type": f"{kind}-start", **picked(part, "id", "providerMetadata")}
        if part["text"]:
            yield {"type": f"{kind}-delta", "id": part["id"], "delta": part["text"]}
        if part.get("state") != "streaming":
            citations = picked(part, "citations") if kind == "text" else {}
            yield {"type": f"{kind}-end", "id": part["id"], **citations}
    elif is_data_part(part):
        yield {key: value for key, value in part.items() if key != "transient" or value is False}
    elif not is_tool_part(part):
        yield picked(part, *CHUNK_FIELDS[kind])


def _kept_apart(given: list[Any]) -> tuple[list[Json], dict[int, range]]:
    """The parts to build, and for each call the positions after which its id leads to it.

    Only a message that no stream built is changed: a step starts before a call that repeats an id,
    and a data part that repeats one loses it.
    """
    parts: list[Json] = []
    in_step: dict[str, list[bool]] = {}
    data_ids: set[tuple[str, str]] = set()
    last_step = max((n for n, part in enumerate(given) if part["type"] == "step-start"), default=0)
    for position, part in enumerate(given):
        if part["type"] == "step-start":
            in_step = {}
        elif is_tool_part(part):
            # A step can hold a static and a dynamic call with one id. Until the step ends, the
            # second takes only its input.
            dynamic = part["type"] == "dynamic-tool"
            kinds = in_step.get(part["toolCallId"], [])
            is_stuck = position > last_step and part["state"] not in (STREAMING, CALLED)
            if dynamic in kinds or (kinds and is_stuck):
                parts.append({"type": "step-start"})
                in_step = {}
            in_step.setdefault(part["toolCallId"], []).append(dynamic)
        elif is_data_part(part) and "id" in part:
            if (part["type"], part["id"]) in data_ids:
                del part["id"]
            else:
                data_ids.add((part["type"], part["id"]))
        parts.append(part)
    return parts, _windows(parts)


def _windows(parts: list[Any]) -> dict[int, range]:
    windows: dict[int, range] = {}
    in_step: dict[str, list[int]] = {}
    earlier: dict[str, int] = {}
    for position, part in enumerate(parts):
        if part["type"] == "step-start":
            for call_id, (first, *seconds) in in_step.items():
                earlier[call_id] = seconds[0] if seconds else first
                for second in seconds:
                    windows[first] = range(first, position)
                    windows[second] = range(position, len(parts))
            in_step = {}
        elif is_tool_part(part):
            if (hidden := earlier.pop(part["toolCallId"], None)) is not None:
                windows[hidden] = range(windows[hidden].start, position)
            in_step.setdefault(part["toolCallId"], []).append(position)
            windows[position] = range(position, len(parts))
    return windows
