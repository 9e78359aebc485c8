"""Recognises the common mix-ups behind a validation problem."""

import re
from typing import Any

from aimessages_types.validators import Problem
from aimessages_types.validators.model_message import (
    check_assistant_content_part,
    check_model_message,
    check_tool_content_part,
    check_user_content_part,
)

_SDK_4 = (
    "This looks like a message from AI SDK 4: convert it with aimessages.history.migrate() or "
    "`aimessages migrate`."
)
_ENCODED_TWICE = "This looks like JSON that was encoded twice: parse this text with loads()."
_MODEL_PART = (
    "This looks like a ModelMessage part. A UIMessage holds a tool call and its result in one "
    "part of type tool-NAME, and a file or image in a file part with a url."
)
_MODEL_PART_CHECKS = (
    check_assistant_content_part,
    check_user_content_part,
    check_tool_content_part,
)


def hint_for(problem: Problem, document: Any) -> str | None:
    if not problem.path:
        return _document_hint(document)
    if problem.code == "wrong-type" and _is_encoded(problem):
        return _ENCODED_TWICE
    *parent_path, key = problem.path
    parent = document
    for step in parent_path:
        parent = parent[step]
    if not isinstance(parent, dict) or not isinstance(key, str):
        return None
    if parent_path[-2:-1] == ["parts"] and (hint := _ui_part_hint(parent, key)):
        return hint
    if problem.code == "missing":
        return _missing_field_hint(parent, key)
    if problem.found is None:
        return "If the field is optional, leave it out: null does not mean absent."
    return None


def _is_encoded(problem: Problem) -> bool:
    wants_container = problem.expected.startswith(("a list", "an object"))
    return wants_container and isinstance(problem.found, str) and problem.found[:1] in ("[", "{")


def _document_hint(document: Any) -> str | None:
    if isinstance(document, str | bytes):
        return "Parse JSON text with loads() first. If you did, it was encoded twice."
    if isinstance(document, dict) and "messages" in document:
        return 'This looks like a request body: pass its "messages".'
    return None


def _missing_field_hint(parent: dict[str, Any], key: str) -> str | None:
    snake_case = re.sub("[A-Z]", r"_\g<0>", key).lower()
    if snake_case in parent:
        return f"Found {snake_case}, but JSON keys are camelCase: write {key}."
    if key in ("id", "parts") and "content" in parent and "parts" not in parent:
        is_model_message = "id" not in parent and not check_model_message(parent)
        return "This looks like a ModelMessage, not a UIMessage." if is_model_message else _SDK_4
    if key == "content" and "parts" in parent:
        return "This looks like a UIMessage: convert it with convert_to_model_messages()."
    return None


def _ui_part_hint(part: dict[str, Any], key: str) -> str | None:
    kind = part.get("type")
    if (
        "toolInvocation" in part
        or (kind == "file" and "mimeType" in part and "data" in part)
        or (kind in ("reasoning", "source") and kind in part)
    ):
        return _SDK_4
    if key not in ("type", "state", "url", "toolCallId") or kind == "text" or "state" in part:
        return None
    # Home-made tool parts borrow these tags without being valid ModelMessage parts.
    if kind in ("tool-call", "tool-result") or not all(check(part) for check in _MODEL_PART_CHECKS):
        return _MODEL_PART
    return None
