"""The passes that make a prompt fit its `Needs`, and the one warning of each mend.

A pass depends only on a message and those before it, so caches still hit as the chat grows.
Most read turns. Those that must know what the encoder left out read the blocks that it wrote.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..._adapters.anthropic.content import NO_CONTENT
from ..._adapters.names import are_sound, mend_calls
from ..._adapters.notices import Notices
from ..._adapters.prompt import Part, PromptMessage, Text, ToolCall, ToolResult
from ..._core.errors import Path
from ..._json.javascript import stringify
from .families import Needs

Kind: TypeAlias = Literal["reasoning", "call", "cache", "other"]

UNSIGNED = "skip_thought_signature_validator"
"""Google's stand-in for the signature of a call that Gemini did not make."""

_GO_ON = "(The conversation continues.)"
_MOST_CACHE_MARKERS = 4

_ADDED_BECAUSE = {
    "first": "the user must speak first",
    "last": "the user must speak last",
    "reasoning": "reasoning must open its message",
}


def added_user_text(why: Literal["first", "last", "reasoning"], at: Path, notices: Notices) -> str:
    notices.warn(at, "added-message", f"added a short user message, since {_ADDED_BECAUSE[why]}")
    return _GO_ON


def warn_added_reply(at: Path, notices: Notices) -> None:
    message = "added a short reply, since the model takes no user message right after a result"
    notices.warn(at, "added-message", message)


def warn_system_as_user(at: Path, notices: Notices) -> None:
    message = "sent as the user's text, since the model takes no system message here"
    notices.warn(at, "system-as-user", message)


def filler_text(at: Path, notices: Notices) -> str:
    """For an empty user message. Leaving it out would have the model continue its last reply."""
    notices.warn(at, "added-text", "a message needs content")
    return NO_CONTENT


def tool_content_as_text(turns: list[PromptMessage], notices: Notices) -> None:
    """Left out, a result would be lost to the model that is to answer from it."""
    found = [p for turn in turns for p in turn.parts if isinstance(p, ToolCall | ToolResult)]
    if found:
        why = "the API takes them as such only when tools are declared, so pass tools"
        message = f"sent every tool call and result as text ({len(found)} parts): {why}"
        notices.warn(found[0].path, "tools-as-text", message)
        for turn in turns:
            turn.parts = [each for part in turn.parts for each in _as_text(part)]


def _as_text(part: Part) -> list[Part]:
    if isinstance(part, ToolCall):
        said = f"[Called the tool {stringify(part.name)} with {stringify(part.input)}]"
        return [Text(said, part.options, part.path)]
    if not isinstance(part, ToolResult):
        return [part]
    what = "result" if part.kind in ("text", "json", "content") else "error"
    start, end = f"[Start of the {what} of the tool {stringify(part.name)}]", f"[End of the {what}]"
    if part.kind != "content":
        return [Text(f"{start}\n{part.as_text()}\n{end}", part.options, part.path)]
    return [Text(start, {}, part.path), *part.value, Text(end, part.options, part.path)]


def with_sound_calls(
    turns: list[PromptMessage], needs: Needs, notices: Notices, usual_calls: list[ToolCall] | None
) -> list[PromptMessage]:
    """Results are paired already."""
    if usual_calls is None or not are_sound(usual_calls, needs.call_ids, needs.tool_names):
        unique = needs.distinct_ids == "chat"
        mend_calls(turns, notices, ids=needs.call_ids, names=needs.tool_names, unique=unique)
        for reply, results in pairwise(turns) if needs.distinct_ids == "step" else ():
            if results.role == "tool" and _repeats_an_id(reply):
                mend_calls([reply, results], notices, ids=needs.call_ids)
    return _in_steps_of(needs.most_calls, turns, notices) if needs.most_calls else turns


def _repeats_an_id(reply: PromptMessage) -> bool:
    ids = [part.call_id for part in reply.parts if isinstance(part, ToolCall)]
    return len(set(ids)) < len(ids)


def _in_steps_of(most: int, turns: list[PromptMessage], notices: Notices) -> list[PromptMessage]:
    mended: list[PromptMessage] = []
    for turn in turns:
        if turn.role != "tool" or len(turn.parts) <= most:
            mended.append(turn)
            continue
        reply = mended.pop()
        notices.warn(reply.path, "split-message", f"sent in steps of {most} calls")
        calls = [part for part in reply.parts if isinstance(part, ToolCall)]
        others = [part for part in reply.parts if not isinstance(part, ToolCall)]
        results = {part.call_id: part for part in turn.parts if isinstance(part, ToolResult)}
        for start in range(0, len(calls), most):
            some = calls[start : start + most]
            mended.append(replace(reply, parts=[*(() if start else others), *some]))
            mended.append(replace(turn, parts=[results[call.call_id] for call in some]))
    return mended


def with_roles_in_order(
    turns: list[PromptMessage], needs: Needs, notices: Notices
) -> list[PromptMessage]:
    """For an API on which each turn becomes one message."""
    mended: list[PromptMessage] = []
    awaits_user = needs.user_first
    for turn in turns:
        if turn.role == "user" and needs.no_empty_user and not turn.parts:
            notices.left_out(turn.path, "a user message with no content")
            continue
        if turn.role == "assistant" and needs.no_silent_reply and _is_silent(turn):
            notices.left_out(turn.path, "an assistant message with neither text nor calls")
            continue
        if awaits_user and turn.role == "assistant":
            mended.append(_said("user", added_user_text("first", turn.path, notices), turn.path))
        awaits_user = awaits_user and (turn.role == "system" or not turn.parts)
        previous = mended[-1].role if mended else None
        if turn.role == "system" and previous in needs.no_system_after:
            warn_system_as_user(turn.path, notices)
            turn = replace(turn, role="user")
        if needs.no_user_after_result and (previous, turn.role) == ("tool", "user"):
            mended.append(reply_after_results(turn, notices))
        if needs.alternates and turn.role == previous and previous in ("user", "assistant"):
            message = "joined to the message before it, since the model wants roles to alternate"
            notices.warn(turn.path, "joined-messages", message)
            mended[-1].parts += [Text("\n\n", {}, turn.path), *turn.parts]
        else:
            mended.append(turn)
    if needs.user_last and mended and (last := mended[-1]).role == "assistant":
        mended.append(_said("user", added_user_text("last", last.path, notices), last.path))
    return mended


def reply_after_results(turn: PromptMessage, notices: Notices) -> PromptMessage:
    warn_added_reply(turn.path, notices)
    return _said("assistant", "(No reply was given.)", turn.path)


def _said(role: Literal["user", "assistant"], text: str, path: Path) -> PromptMessage:
    return PromptMessage(role, [Text(text, {}, path)], {}, path)


def _is_silent(reply: PromptMessage) -> bool:
    return not (reply.text.strip() or any(isinstance(part, ToolCall) for part in reply.parts))


class Written(Struct, gc=False):
    """A block as an encoder wrote it, with the path of what it stands for."""

    block: dict[str, Any]
    path: Path
    kind: Kind = "other"
    """A call is one that the application runs. A cache marker belongs to the block before it."""
    is_fixed: bool = False
    """Nothing may be moved across it."""


def is_in_order(reply: list[Written]) -> bool:
    """The usual reply, which no pass changes: reasoning or text that is not blank, then calls."""
    kind = "other"
    for each in reply:
        if each.kind != "call":
            is_blank = "text" in each.block and not str(each.block["text"]).strip()
            if kind == "call" or each.kind == "cache" or is_blank:
                return False
        kind = each.kind
    return kind != "reasoning"


def drop_trailing_reasoning(reply: list[Written], notices: Notices) -> None:
    for index in reversed(range(len(reply))):
        if reply[index].kind == "reasoning":
            notices.left_out(reply.pop(index).path, "reasoning that nothing follows")
        elif reply[index].kind != "cache":
            break


def calls_last(reply: list[Written], notices: Notices) -> list[Written]:
    """Results must come straight after their calls, so what follows a call goes before it."""
    ordered: list[Written] = []
    calls: list[Written] = []
    moved: Written | None = None
    home = ordered
    for each in reply:
        if each.is_fixed:
            ordered += calls
            calls = []
        if each.kind != "cache":
            home = calls if each.kind == "call" else ordered
        if calls and home is ordered:
            moved = moved or each
        home.append(each)
    if moved:
        notices.warn(moved.path, "moved-text", "sent what follows a tool call before it")
    return ordered + calls


@dataclass
class CacheMarkers:
    """A request takes only a few, and none for an hour after a shorter one."""

    notices: Notices
    count: int = 0
    _has_short_one: bool = False

    def admit(self, marker: Any, path: Path) -> Any:
        """The marker to send, or None."""
        self.count += 1
        if self.count > _MOST_CACHE_MARKERS:
            self.notices.left_out(path, f"a cache marker beyond the first {_MOST_CACHE_MARKERS}")
            return None
        if not isinstance(marker, dict) or marker.get("ttl") != "1h":
            self._has_short_one = True
        elif self._has_short_one:
            message = "cached for 5 minutes, since an hour's marker cannot follow a shorter one"
            self.notices.warn(path, "shortened-cache", message)
            return {**marker, "ttl": "5m"}
        return marker
