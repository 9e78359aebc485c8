"""Ends the calls that the chat has left behind."""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from aimessages_types import wire

from ...._core.parts import ToolPart, is_tool_part
from ...._core.states import (
    ANSWERED,
    APPROVED_WITHOUT_RESULT,
    ASKED,
    CALLED,
    DENIED,
    FAILED,
    INTERRUPTED_CALL,
    STREAMING,
    is_approved,
)
from ..chat import WorkingChat, edit, identities, steps_with_content
from .reasoning import unlink

# The model reads these.
_NEVER_ANSWERED = "The approval request was not answered."
_UNFIT = "The tool call was ended: the tool is not available, or does not take this input."


def end_calls_without_result(chat: WorkingChat) -> None:
    calls = _left_behind(chat, STREAMING, CALLED)
    _end(chat, calls, "a call that has no result", "with an error", _interrupt)


def end_unanswered_approvals(chat: WorkingChat) -> None:
    calls = _left_behind(chat, ASKED)
    _end(chat, calls, "a call whose approval was never answered", "as denied", _deny)


def end_unrun_approvals(chat: WorkingChat) -> None:
    calls = [call for call in _left_behind(chat, ANSWERED) if is_approved(call)]
    what = "an approved call that has no result"
    _end(chat, calls, what, "with an error", lambda call: _fail(call, APPROVED_WITHOUT_RESULT))


def close_unfit_call(call: ToolPart) -> None:
    if call["state"] == ASKED:
        _deny(call, _UNFIT)
    else:
        _interrupt(call, _UNFIT)


def current_calls(latest_first: Iterable[wire.UIMessage]) -> list[ToolPart]:
    """The calls that can still be answered: neither the user nor the model has spoken since."""
    replies = takewhile(lambda message: message["role"] == "assistant", latest_first)
    steps = next(filter(None, map(steps_with_content, replies)), [])
    calls: list[ToolPart] = []
    for step in steps:
        if step[0]["type"] == "steering-message":
            calls = []
        for call in filter(is_tool_part, step):
            # A provider may give the result of its own call some steps later.
            if step is steps[-1] or (call.get("providerExecuted") and call["state"] == CALLED):
                calls.append(call)
    return calls


def _left_behind(chat: WorkingChat, *states: str) -> list[ToolPart]:
    if not (calls := [call for call in chat.calls if call["state"] in states]):
        return []
    # The user has moved on even if the message that says so could not be saved.
    unsaved = chat.last_unsaved_question
    since = (m for m in reversed(chat.messages) if unsaved < 0 or chat.index_of(m) > unsaved)
    current = identities(current_calls(since))
    return [call for call in calls if id(call) not in current]


def _end(
    chat: WorkingChat,
    calls: Sequence[ToolPart],
    what: str,
    how: str,
    close: Callable[[ToolPart], None],
) -> None:
    for call in calls:
        if chat.drops_unfinished:
            chat.report(call, f"Dropped {what}.")
        else:
            close(call)
            chat.report(call, f"Closed {what} {how}.")
    if chat.drops_unfinished:
        chat.remove_calls(calls)


def _interrupt(call: ToolPart, text: str = INTERRUPTED_CALL) -> None:
    if call["state"] == STREAMING:
        unlink(call)  # The provider never finished this item.
        written = call.pop("rawInput", None)
        if call.get("input") is None:
            call["input"] = written or {}
    _fail(call, text)


def _fail(call: ToolPart, text: str) -> None:
    # The result's metadata was unchecked until now, and is not about this result.
    edit(call, "resultProviderMetadata", state=FAILED, errorText=text)


def _deny(call: ToolPart, reason: str = _NEVER_ANSWERED) -> None:
    edit(call, state=DENIED, approval={**call["approval"], "approved": False, "reason": reason})
