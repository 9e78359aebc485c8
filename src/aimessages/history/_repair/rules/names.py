"""Gives names and ids where they are empty or shared. New ids depend only on the input."""

from collections.abc import Iterator
from itertools import count

from aimessages_types import wire

from ...._core.parts import Approval, ToolPart, is_tool_part, tool_name
from ..._shared import are_unique, unique_ids
from ..chat import Node, WorkingChat, edit, steps_of

_UNKNOWN = "unknown"


def fill_empty_names(chat: WorkingChat) -> None:
    suspects = [call for call in chat.calls if call["type"] in ("tool-", "dynamic-tool")]
    nameless: list[wire.UIMessagePart] = [call for call in suspects if not tool_name(call)]
    for reply in chat.unusual_replies():
        nameless += [p for p in reply["parts"] if p["type"] == "custom" and not p.get("kind")]
    for part in sorted(nameless, key=chat.path_of):
        if part["type"] == "custom":
            _set(chat, part, "kind", f"{_UNKNOWN}.{_UNKNOWN}", "The content had no kind.")
        elif part["type"] == "dynamic-tool":
            _set(chat, part, "toolName", _UNKNOWN, "The tool had no name.")
        else:
            _set(chat, part, "type", f"tool-{_UNKNOWN}", "The tool had no name.")


def fill_empty_ids(chat: WorkingChat) -> None:
    old_calls = [call["toolCallId"] for call in chat.calls]
    old_approvals = [approval["id"] for _, approval in _approvals(chat)]
    if all(old_calls) and all(old_approvals):
        return
    call_ids, approval_ids = _new_ids("call", old_calls), _new_ids("approval", old_approvals)
    for call in chat.calls:
        if not call["toolCallId"]:
            _set(chat, call, "toolCallId", next(call_ids), "The call had no id.")
        if "approval" in call and not call["approval"]["id"]:
            _set_approval_id(chat, call, next(approval_ids), "The approval had no id.")


def separate_call_ids(chat: WorkingChat) -> None:
    """Some providers number calls afresh in each step, so only a step's own ids must differ."""
    if are_unique(ids := [call["toolCallId"] for call in chat.calls]):
        return
    new_ids = _new_ids("call", ids)
    for reply in chat.replies_with_calls:
        for step in steps_of(reply):
            seen = set()
            for call in filter(is_tool_part, step):
                if call["toolCallId"] in seen:
                    why = "Another call of this step had the same id."
                    _set(chat, call, "toolCallId", next(new_ids), why)
                seen.add(call["toolCallId"])


def separate_approval_ids(chat: WorkingChat) -> None:
    approvals = _approvals(chat)
    # The last call keeps the id: its answer or its signature may still be needed.
    owners = {approval["id"]: call for call, approval in approvals}
    new_ids = _new_ids("approval", list(owners))
    for call, approval in approvals:
        if owners[approval["id"]] is not call:
            _set_approval_id(chat, call, next(new_ids), "A later call had the same approval id.")


def separate_message_ids(chat: WorkingChat) -> None:
    if are_unique([message["id"] for message in chat.messages]):
        return
    for message, new in zip(chat.messages, unique_ids(chat.messages), strict=True):
        if (old := message["id"]) != new:
            why = "An earlier message had the same id." if old else "The message had no id."
            _set(chat, message, "id", new, why)


def _approvals(chat: WorkingChat) -> list[tuple[ToolPart, Approval]]:
    return [(call, call["approval"]) for call in chat.calls if "approval" in call]


def _new_ids(prefix: str, old_ids: list[str]) -> Iterator[str]:
    taken = set(old_ids)
    yield from (new for n in count(1) if (new := f"{prefix}_repaired_{n}") not in taken)


def _set(chat: WorkingChat, node: Node, key: str, value: str, why: str) -> None:
    edit(node, **{key: value})
    chat.report(node, f'{why} Wrote "{value}".', key)


def _set_approval_id(chat: WorkingChat, call: ToolPart, value: str, why: str) -> None:
    edit(call, approval={**call["approval"], "id": value})
    chat.report(call, f'{why} Wrote "{value}".', "approval", "id")
