# Written by `make generate` from schemas/. Do not edit.

from typing import Any

from ._problems import ABSENT, ENOUGH_PROBLEMS, Problems, Validator, under, wrong
from .common import check_provider_metadata, check_provider_reference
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
    try:  # Plainly valid items need no call. Any doubt is settled below.
        for item in value:
            if type(item) is not dict:
                break
            match item["type"]:
                case "text" if (
                    type(item["text"]) is str
                    and (
                        "providerMetadata" not in item
                        or not check_provider_metadata(item["providerMetadata"])
                    )
                    and "citations" not in item
                    and ("state" not in item or item["state"] in ("streaming", "done"))
                ):
                    continue
                case "step-start":
                    continue
                case "reasoning" if (
                    type(item["text"]) is str
                    and ("id" not in item or type(item["id"]) is str)
                    and ("state" not in item or item["state"] in ("streaming", "done"))
                    and (
                        "providerMetadata" not in item
                        or not check_provider_metadata(item["providerMetadata"])
                    )
                ):
                    continue
                case "dynamic-tool" if (
                    len(item) == 6
                    and type(item["toolName"]) is str
                    and type(item["toolCallId"]) is str
                    and item["state"] == "output-available"
                    and "input" in item
                    and "output" in item
                ):
                    continue
                case "file" if (
                    type(item["mediaType"]) is str
                    and type(item["url"]) is str
                    and ("filename" not in item or type(item["filename"]) is str)
                    and (
                        "providerReference" not in item
                        or not check_provider_reference(item["providerReference"])
                    )
                    and (
                        "providerMetadata" not in item
                        or not check_provider_metadata(item["providerMetadata"])
                    )
                ):
                    continue
                case "reasoning-file" if (
                    type(item["mediaType"]) is str
                    and type(item["url"]) is str
                    and (
                        "providerMetadata" not in item
                        or not check_provider_metadata(item["providerMetadata"])
                    )
                ):
                    continue
                case "source-url" if (
                    type(item["sourceId"]) is str
                    and type(item["url"]) is str
                    and ("title" not in item or type(item["title"]) is str)
                    and (
                        "providerMetadata" not in item
                        or not check_provider_metadata(item["providerMetadata"])
                    )
                ):
                    continue
                case "source-document" if (
                    type(item["sourceId"]) is str
                    and type(item["mediaType"]) is str
                    and type(item["title"]) is str
                    and ("filename" not in item or type(item["filename"]) is str)
                    and (
                        "providerMetadata" not in item
                        or not check_provider_metadata(item["providerMetadata"])
                    )
                ):
                    continue
                case "custom" if type(item["kind"]) is str and (
                    "providerMetadata" not in item
                    or not check_provider_metadata(item["providerMetadata"])
                ):
                    continue
                case tag if (
                    tag[:5] == "tool-"
                    and len(item) == 5
                    and type(item["toolCallId"]) is str
                    and item["state"] == "output-available"
                    and "input" in item
                    and "output" in item
                ):
                    continue
                case tag if (
                    tag[:5] == "data-"
                    and "data" in item
                    and ("id" not in item or type(item["id"]) is str)
                ):
                    continue
                case _ if check_ui_message_part(item):
                    break
        else:
            return ()
    except (KeyError, TypeError):
        pass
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
    try:  # Plainly valid items need no call. Any doubt is settled below.
        for item in value:
            if type(item) is not dict:
                break
            if not (
                type(item["id"]) is str
                and item["role"] in ("system", "user", "assistant")
                and not _check_ui_message_parts(item["parts"])
                and item.get("parts") != []
            ) and check_ui_message(item):
                break
        else:
            return ()
    except (KeyError, TypeError):
        pass
    problems: Problems = ()
    for index, item in enumerate(value):
        if found := check_ui_message(item):
            problems += under(index, found)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems
