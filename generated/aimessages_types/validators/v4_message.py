# Written by `make generate` from schemas/. Do not edit.

from typing import Any

from ._problems import ABSENT, ENOUGH_PROBLEMS, Problems, Validator, is_integer, under, wrong
from .common import check_provider_metadata


def check_v4_attachment(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    field = value.get("url", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "url")
    if "name" in value and not isinstance(value["name"], str):
        problems += wrong("wrong-type", "a string", value["name"], "name")
    if "contentType" in value and not isinstance(value["contentType"], str):
        problems += wrong("wrong-type", "a string", value["contentType"], "contentType")
    return problems


def check_v4_tool_invocation(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    field = value.get("state", ABSENT)
    if field not in ("partial-call", "call", "result"):
        problems += wrong("wrong-value", '"partial-call", "call" or "result"', field, "state")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    if "step" in value and not (is_integer(value["step"])):
        problems += wrong("wrong-value", "an integer", value["step"], "step")
    return problems


def check_v4_text_part(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("text", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "text")
    return problems


def check_v4_reasoning_text(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("text", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "text")
    if "signature" in value and not isinstance(value["signature"], str):
        problems += wrong("wrong-type", "a string", value["signature"], "signature")
    return problems


def check_v4_redacted_reasoning(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("data", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "data")
    return problems


_V4_REASONING_DETAIL_CHECKS: dict[str, Validator] = {
    "text": check_v4_reasoning_text,
    "redacted": check_v4_redacted_reasoning,
}


def check_v4_reasoning_detail(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    tag = value.get("type", ABSENT)
    if isinstance(tag, str) and (check := _V4_REASONING_DETAIL_CHECKS.get(tag)):
        return check(value)
    expected = "one of redacted, text"
    return wrong("wrong-value", expected, tag, "type")


def _check_v4_reasoning_part_details(value: Any) -> Problems:
    if not isinstance(value, list):
        return wrong("wrong-type", "a list", value)
    try:  # Plainly valid items need no call. Any doubt is settled below.
        for item in value:
            if type(item) is not dict:
                break
            match item["type"]:
                case "text" if type(item["text"]) is str and (
                    "signature" not in item or type(item["signature"]) is str
                ):
                    continue
                case "redacted" if type(item["data"]) is str:
                    continue
                case _ if check_v4_reasoning_detail(item):
                    break
        else:
            return ()
    except (KeyError, TypeError):
        pass
    problems: Problems = ()
    for index, item in enumerate(value):
        if found := check_v4_reasoning_detail(item):
            problems += under(index, found)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems


def check_v4_reasoning_part(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("reasoning", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "reasoning")
    if "details" in value and (found := _check_v4_reasoning_part_details(value["details"])):
        problems += under("details", found)
    return problems


def check_v4_tool_invocation_part(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    if found := check_v4_tool_invocation(value.get("toolInvocation", ABSENT)):
        problems += under("toolInvocation", found)
    return problems


def check_v4_source(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    field = value.get("sourceType", ABSENT)
    if field != "url":
        problems += wrong("wrong-value", '"url"', field, "sourceType")
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    field = value.get("url", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "url")
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_v4_source_part(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    if found := check_v4_source(value.get("source", ABSENT)):
        problems += under("source", found)
    return problems


def check_v4_file_part(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("mimeType", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "mimeType")
    field = value.get("data", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "data")
    return problems


def check_v4_step_start_part(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    return problems


_V4_PART_CHECKS: dict[str, Validator] = {
    "text": check_v4_text_part,
    "reasoning": check_v4_reasoning_part,
    "tool-invocation": check_v4_tool_invocation_part,
    "source": check_v4_source_part,
    "file": check_v4_file_part,
    "step-start": check_v4_step_start_part,
}


def check_v4_part(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    tag = value.get("type", ABSENT)
    if isinstance(tag, str) and (check := _V4_PART_CHECKS.get(tag)):
        return check(value)
    expected = "one of file, reasoning, source, step-start, text, tool-invocation"
    return wrong("wrong-value", expected, tag, "type")


def _check_v4_message_experimental_attachments(value: Any) -> Problems:
    if not isinstance(value, list):
        return wrong("wrong-type", "a list", value)
    try:  # Plainly valid items need no call. Any doubt is settled below.
        for item in value:
            if type(item) is not dict:
                break
            if not (
                type(item["url"]) is str
                and ("name" not in item or type(item["name"]) is str)
                and ("contentType" not in item or type(item["contentType"]) is str)
            ) and check_v4_attachment(item):
                break
        else:
            return ()
    except (KeyError, TypeError):
        pass
    problems: Problems = ()
    for index, item in enumerate(value):
        if found := check_v4_attachment(item):
            problems += under(index, found)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems


def _check_v4_message_annotations(value: Any) -> Problems:
    if not isinstance(value, list):
        return wrong("wrong-type", "a list", value)
    problems: Problems = ()
    return problems


def _check_v4_message_tool_invocations(value: Any) -> Problems:
    if not isinstance(value, list):
        return wrong("wrong-type", "a list", value)
    try:  # Plainly valid items need no call. Any doubt is settled below.
        for item in value:
            if type(item) is not dict:
                break
            if not (
                item["state"] in ("partial-call", "call", "result")
                and type(item["toolCallId"]) is str
                and type(item["toolName"]) is str
                and "step" not in item
            ) and check_v4_tool_invocation(item):
                break
        else:
            return ()
    except (KeyError, TypeError):
        pass
    problems: Problems = ()
    for index, item in enumerate(value):
        if found := check_v4_tool_invocation(item):
            problems += under(index, found)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems


def _check_v4_message_parts(value: Any) -> Problems:
    if not isinstance(value, list):
        return wrong("wrong-type", "a list", value)
    try:  # Plainly valid items need no call. Any doubt is settled below.
        for item in value:
            if type(item) is not dict:
                break
            match item["type"]:
                case "text" if type(item["text"]) is str:
                    continue
                case "reasoning" if type(item["reasoning"]) is str and (
                    "details" not in item or not _check_v4_reasoning_part_details(item["details"])
                ):
                    continue
                case "tool-invocation" if not check_v4_tool_invocation(item["toolInvocation"]):
                    continue
                case "source" if not check_v4_source(item["source"]):
                    continue
                case "file" if type(item["mimeType"]) is str and type(item["data"]) is str:
                    continue
                case "step-start":
                    continue
                case _ if check_v4_part(item):
                    break
        else:
            return ()
    except (KeyError, TypeError):
        pass
    problems: Problems = ()
    for index, item in enumerate(value):
        if found := check_v4_part(item):
            problems += under(index, found)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems


def check_v4_message(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    field = value.get("role", ABSENT)
    if field not in ("system", "user", "assistant", "data"):
        problems += wrong("wrong-value", '"system", "user", "assistant" or "data"', field, "role")
    if "id" in value and not isinstance(value["id"], str):
        problems += wrong("wrong-type", "a string", value["id"], "id")
    if "content" in value and not isinstance(value["content"], str):
        problems += wrong("wrong-type", "a string", value["content"], "content")
    if "reasoning" in value and not isinstance(value["reasoning"], str):
        problems += wrong("wrong-type", "a string", value["reasoning"], "reasoning")
    if "experimental_attachments" in value and (
        found := _check_v4_message_experimental_attachments(value["experimental_attachments"])
    ):
        problems += under("experimental_attachments", found)
    if "annotations" in value and (found := _check_v4_message_annotations(value["annotations"])):
        problems += under("annotations", found)
    if "toolInvocations" in value and (
        found := _check_v4_message_tool_invocations(value["toolInvocations"])
    ):
        problems += under("toolInvocations", found)
    if "parts" in value and (found := _check_v4_message_parts(value["parts"])):
        problems += under("parts", found)
    if "content" not in value and "parts" not in value:
        problems += wrong("wrong-type", 'a string, or the field "parts" instead', ABSENT, "content")
    return problems
