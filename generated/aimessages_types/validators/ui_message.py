# Written by `make generate` from schemas/. Do not edit.

from typing import Any

from ._problems import ABSENT, ENOUGH_PROBLEMS, Problems, Validator, under, wrong
from .ui_part import (
    check_custom_content_ui_part,
    check_data_ui_part,
    check_file_ui_part,
    check_reasoning_file_ui_part,
    check_reasoning_ui_part,
    check_source_document_ui_part,
    check_source_url_ui_part,
    check_steering_message_ui_part,
    check_step_start_ui_part,
    check_text_ui_part,
)
from .ui_tool_part import check_dynamic_tool_ui_part, check_tool_ui_part

_UI_MESSAGE_PART_CHECKS: dict[str, Validator] = {
    "text": check_text_ui_part,
    "step-start": check_step_start_ui_part,
    "reasoning": check_reasoning_ui_part,
    "dynamic-tool": check_dynamic_tool_ui_part,
    "file": check_file_ui_part,
    "reasoning-file": check_reasoning_file_ui_part,
    "source-url": check_source_url_ui_part,
    "source-document": check_source_document_ui_part,
    "custom": check_custom_content_ui_part,
    "steering-message": check_steering_message_ui_part,
}


def check_ui_message_part(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    tag = value.get("type", ABSENT)
    if isinstance(tag, str) and (check := _UI_MESSAGE_PART_CHECKS.get(tag)):
        return check(value)
    if isinstance(tag, str) and tag.startswith("tool-"):
        return check_tool_ui_part(value)
    if isinstance(tag, str) and tag.startswith("data-"):
        return check_data_ui_part(value)
    expected = (
        "one of custom, data-*, dynamic-tool, file, reasoning, reasoning-file, "
        "source-document, source-url, steering-message, step-start, text, tool-*"
    )
    return wrong("wrong-value", expected, tag, "type")


def _check_ui_message_parts(value: Any) -> Problems:
    if not isinstance(value, list):
        return wrong("wrong-type", "a list", value)
    problems: Problems = ()
    for index, item in enumerate(value):
        if found := check_ui_message_part(item):
            problems += under(index, found)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems


def check_ui_message(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    field = value.get("role", ABSENT)
    if field not in ("system", "user", "assistant"):
        problems += wrong("wrong-value", '"system", "user" or "assistant"', field, "role")
    if found := _check_ui_message_parts(value.get("parts", ABSENT)):
        problems += under("parts", found)
    if value.get("parts") == [] and value.get("role") in ("system", "user"):
        problems += wrong("empty", "at least one item", [], "parts")
    return problems


def check_ui_messages(value: Any) -> Problems:
    if not isinstance(value, list):
        return wrong("wrong-type", "a list", value)
    if not value:
        return wrong("empty", "at least one item", value)
    problems: Problems = ()
    for index, item in enumerate(value):
        if found := check_ui_message(item):
            problems += under(index, found)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems
