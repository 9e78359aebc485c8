"""Whether the last reply has all that it waited for, so that the model can go on."""

from collections.abc import Sequence
from itertools import takewhile

from aimessages_types import wire
from aimessages_types.validators import under, wrong
from aimessages_types.validators.ui_message import check_ui_message

from .._boundary import as_json
from .._errors import MessageValidationError
from .._issues import describe_problems
from .._parts import is_tool_part
from .._steps import is_complete


def last_assistant_message_is_complete_with_tool_calls(messages: Sequence[object]) -> bool:
    """Whether the last step called your tools, and each call has its final output or error.

    Calls that the provider runs do not count. Text after the last call must be `done`.
    """
    has_calls = False
    for part in _last_step_backwards(messages):
        if is_tool_part(part):
            if part.get("providerExecuted"):
                continue
            if part["state"] not in ("output-available", "output-error") or not is_complete(part):
                return False
            has_calls = True
        elif not has_calls and part["type"] == "text" and part.get("state") != "done":
            return False
    return has_calls


def last_assistant_message_is_complete_with_approval_responses(messages: Sequence[object]) -> bool:
    """Whether the last step has a newly answered approval, and no call that still waits."""
    calls = [part for part in _last_step_backwards(messages) if is_tool_part(part)]
    has_answer = any(call["state"] == "approval-responded" for call in calls)
    return has_answer and all(map(is_complete, calls))


def _last_step_backwards(messages: object) -> list[wire.UIMessagePart]:
    """Only the last message is read and checked. As in conversion, it needs no id."""
    if not isinstance(messages, list | tuple):
        problems = wrong("wrong-type", "a list", messages)
        raise MessageValidationError(describe_problems(problems, messages))
    if not messages:
        return []
    last = as_json(messages[-1])
    if problems := tuple(p for p in check_ui_message(last) if p.path != ("id",)):
        history = [*messages[:-1], last]
        raise MessageValidationError(describe_problems(under(len(history) - 1, problems), history))
    parts = last["parts"] if last["role"] == "assistant" else []
    return list(takewhile(lambda part: part["type"] != "step-start", reversed(parts)))
