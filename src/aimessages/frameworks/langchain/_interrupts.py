"""Turns a graph's interrupts into approval requests, and the answers into what resumes it."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..._core.fields import not_none
from ..._core.parts import is_tool_part, latest_calls, tool_name
from ..._core.states import ASKED, CALLED, is_approved, is_closed, is_refused
from ...stream import Chunks, UIMessageWriter

_QUESTION = "interrupt:"
_UNANSWERED = "The user did not answer."


def is_question(part: Any) -> bool:
    """Whether the part is a call that stands for an interrupt. No model made it."""
    return is_tool_part(part) and part["toolCallId"].startswith(_QUESTION)


def open_calls(writer: UIMessageWriter) -> list[Any]:
    return [part for part in latest_calls(writer.message).values() if not is_closed(part)]


def ask(writer: UIMessageWriter, interrupts: Sequence[Any]) -> Chunks:
    """A client sends its answers once every call of the last step has one.

    So the questions go on the calls only if they cover that step. Otherwise they get their own.
    """
    questions = {key: each for one in interrupts for key, each in _questions(one).items()}
    if not questions:
        return []
    parts: list[Any] = writer.message["parts"]
    start = max((n for n, part in enumerate(parts) if part["type"] == "step-start"), default=0)
    waiting = [part for part in parts[start:] if is_tool_part(part) and part["state"] == CALLED]
    call_ids = {key: _take_call(waiting, question) for key, question in questions.items()}
    chunks: Chunks = []
    if waiting or None in call_ids.values():
        chunks += writer.start_step()
        for key, question in questions.items():
            call_ids[key] = _QUESTION + key
            chunks += writer.tool_call("interrupt", question, call_id=call_ids[key], dynamic=True)
    for key, call_id in call_ids.items():
        chunks += writer.request_approval(call_id=call_id, approval_id=key)
    return chunks


def settle(writer: UIMessageWriter) -> Chunks:
    """Close what the answers decide. Only approved calls and those that waited for them stay open.

    A graph that is resumed in part would keep a checkpoint from which an approved call runs again.
    """
    chunks: Chunks = []
    for part in open_calls(writer):
        call_id = part["toolCallId"]
        if part["state"] == ASKED:
            chunks += writer.answer_approval(False, call_id=call_id, reason=_UNANSWERED)
        if part["state"] == ASKED or is_refused(part):
            chunks += writer.tool_denied(call_id=call_id)
        elif is_approved(part) and is_question(part):
            chunks += writer.tool_result(True, call_id=call_id)
    return chunks


def resume_values(calls: Sequence[Any], interrupts: Sequence[Any]) -> dict[str, Any]:
    """By the id of each interrupt. Empty unless the open `calls` ask all of their questions."""
    approvals = {call["approval"]["id"]: call["approval"] for call in calls if "approval" in call}
    values: dict[str, Any] = {}
    for interrupt in interrupts:
        if not (keys := _questions(interrupt)).keys() <= approvals.keys():
            return {}
        answers = [approvals[key] for key in keys]
        if _actions(interrupt.value):
            values[interrupt.id] = {"decisions": list(map(_decision, answers))}
        elif _field(interrupt.value, "type") == "tool_approval":
            values[interrupt.id] = _decision(answers[0])
        else:  # Anything but a flag would pass `if interrupt(...)` when it is a refusal.
            values[interrupt.id] = answers[0].get("approved", False)
    return values


def approved_calls(calls: Sequence[Any]) -> set[str]:
    """The ids of the model's calls that were approved, on the call or in a question about it."""
    waiting = [call for call in calls if call["state"] == CALLED]
    ids = (
        _take_call(waiting, call["input"]) if is_question(call) else call["toolCallId"]
        for call in filter(is_approved, calls)
    )
    return set(filter(None, ids))


def approved_questions(calls: Sequence[Any]) -> list[Any]:
    """Unlike `approved_calls`, these also name the calls that the client does not show."""
    return [
        call["input"] if is_question(call) else {"tool_call_id": call["toolCallId"]}
        for call in filter(is_approved, calls)
    ]


def is_about(question: object, call_id: str, name: object, args: object) -> bool:
    if (named := _field(question, "tool_call_id")) is not None:
        return bool(named == call_id)
    return (_field(question, "name"), _field(question, "args")) == (name, args)


def _decision(approval: Mapping[str, Any]) -> dict[str, Any]:
    if approval.get("approved"):
        return {"type": "approve"}
    return not_none(type="reject", message=approval.get("reason"))


def _questions(interrupt: Any) -> dict[str, Any]:
    """By the id of the approval."""
    asked = _actions(interrupt.value) or [interrupt.value]
    return {f"{interrupt.id}:{n}": question for n, question in enumerate(asked)}


def _actions(value: object) -> list[Any]:
    """The calls that LangChain's HumanInTheLoopMiddleware asks about at once."""
    actions = _field(value, "action_requests")
    return actions if isinstance(actions, list) else []


def _take_call(waiting: list[Any], question: object) -> str | None:
    for call in waiting:
        if is_about(question, call["toolCallId"], tool_name(call), call["input"]):
            waiting.remove(call)
            return str(call["toolCallId"])
    return None


def _field(value: object, name: str) -> Any:
    return value.get(name) if isinstance(value, Mapping) else None
