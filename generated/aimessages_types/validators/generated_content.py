# Written by `make generate` from schemas/. Do not edit.

from typing import Any

from ._problems import ABSENT, ENOUGH_PROBLEMS, Problems, Validator, under, wrong
from .common import check_citation, check_provider_metadata, check_source


def _check_text_output_citations(value: Any) -> Problems:
    if not isinstance(value, list):
        return wrong("wrong-type", "a list", value)
    try:  # Plainly valid items need no call. Any doubt is settled below.
        for item in value:
            if type(item) is not dict:
                break
            if not (
                not check_source(item["source"])
                and "startIndex" not in item
                and "endIndex" not in item
                and ("citedText" not in item or type(item["citedText"]) is str)
            ) and check_citation(item):
                break
        else:
            return ()
    except (KeyError, TypeError):
        pass
    problems: Problems = ()
    for index, item in enumerate(value):
        if found := check_citation(item):
            problems += under(index, found)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems


def check_text_output(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("text", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "text")
    if "citations" in value and (found := _check_text_output_citations(value["citations"])):
        problems += under("citations", found)
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_reasoning_output(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("text", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "text")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_tool_call_output(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if field != "tool-call":
        problems += wrong("wrong-value", '"tool-call"', field, "type")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    if len(value) == 3 and not problems:
        return problems
    if "invalid" in value and not isinstance(value["invalid"], bool):
        problems += wrong("wrong-type", "true or false", value["invalid"], "invalid")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "dynamic" in value and not isinstance(value["dynamic"], bool):
        problems += wrong("wrong-type", "true or false", value["dynamic"], "dynamic")
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_tool_call_result_output(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    if len(value) == 3 and not problems:
        return problems
    if "preliminary" in value and not isinstance(value["preliminary"], bool):
        problems += wrong("wrong-type", "true or false", value["preliminary"], "preliminary")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "dynamic" in value and not isinstance(value["dynamic"], bool):
        problems += wrong("wrong-type", "true or false", value["dynamic"], "dynamic")
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_tool_call_error_output(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    if len(value) == 3 and not problems:
        return problems
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "dynamic" in value and not isinstance(value["dynamic"], bool):
        problems += wrong("wrong-type", "true or false", value["dynamic"], "dynamic")
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_generated_file(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    field = value.get("base64", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "base64")
    field = value.get("mediaType", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "mediaType")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_file_output(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    if found := check_generated_file(value.get("file", ABSENT)):
        problems += under("file", found)
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_reasoning_file_output(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    if found := check_generated_file(value.get("file", ABSENT)):
        problems += under("file", found)
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_custom_output(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("kind", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "kind")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_tool_approval_request_output(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("approvalId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "approvalId")
    if found := check_tool_call_output(value.get("toolCall", ABSENT)):
        problems += under("toolCall", found)
    if "reason" in value and not isinstance(value["reason"], str):
        problems += wrong("wrong-type", "a string", value["reason"], "reason")
    if "isAutomatic" in value and not isinstance(value["isAutomatic"], bool):
        problems += wrong("wrong-type", "true or false", value["isAutomatic"], "isAutomatic")
    if "signature" in value and not isinstance(value["signature"], str):
        problems += wrong("wrong-type", "a string", value["signature"], "signature")
    return problems


def check_tool_approval_response_output(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("approvalId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "approvalId")
    if found := check_tool_call_output(value.get("toolCall", ABSENT)):
        problems += under("toolCall", found)
    field = value.get("approved", ABSENT)
    if not isinstance(field, bool):
        problems += wrong("wrong-type", "true or false", field, "approved")
    if "reason" in value and not isinstance(value["reason"], str):
        problems += wrong("wrong-type", "a string", value["reason"], "reason")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    return problems


_CONTENT_PART_CHECKS: dict[str, Validator] = {
    "text": check_text_output,
    "reasoning": check_reasoning_output,
    "tool-call": check_tool_call_output,
    "tool-result": check_tool_call_result_output,
    "tool-error": check_tool_call_error_output,
    "source": check_source,
    "file": check_file_output,
    "reasoning-file": check_reasoning_file_output,
    "custom": check_custom_output,
    "tool-approval-request": check_tool_approval_request_output,
    "tool-approval-response": check_tool_approval_response_output,
}


def check_content_part(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    tag = value.get("type", ABSENT)
    if isinstance(tag, str) and (check := _CONTENT_PART_CHECKS.get(tag)):
        return check(value)
    expected = (
        "one of custom, file, reasoning, reasoning-file, source, text, tool-approval-request, "
        "tool-approval-response, tool-call, tool-error, tool-result"
    )
    return wrong("wrong-value", expected, tag, "type")


def check_generated_content(value: Any) -> Problems:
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
                        "citations" not in item
                        or not _check_text_output_citations(item["citations"])
                    )
                    and (
                        "providerMetadata" not in item
                        or not check_provider_metadata(item["providerMetadata"])
                    )
                ):
                    continue
                case "reasoning" if type(item["text"]) is str and (
                    "providerMetadata" not in item
                    or not check_provider_metadata(item["providerMetadata"])
                ):
                    continue
                case "tool-call" if (
                    len(item) == 3
                    and type(item["toolCallId"]) is str
                    and type(item["toolName"]) is str
                ):
                    continue
                case "tool-result" if (
                    len(item) == 3
                    and type(item["toolCallId"]) is str
                    and type(item["toolName"]) is str
                ):
                    continue
                case "tool-error" if (
                    len(item) == 3
                    and type(item["toolCallId"]) is str
                    and type(item["toolName"]) is str
                ):
                    continue
                case "source" if (
                    item["sourceType"] == "url"
                    and type(item["id"]) is str
                    and type(item["url"]) is str
                    and ("title" not in item or type(item["title"]) is str)
                    and (
                        "providerMetadata" not in item
                        or not check_provider_metadata(item["providerMetadata"])
                    )
                ):
                    continue
                case "file" if not check_generated_file(item["file"]) and (
                    "providerMetadata" not in item
                    or not check_provider_metadata(item["providerMetadata"])
                ):
                    continue
                case "reasoning-file" if not check_generated_file(item["file"]) and (
                    "providerMetadata" not in item
                    or not check_provider_metadata(item["providerMetadata"])
                ):
                    continue
                case "custom" if type(item["kind"]) is str and (
                    "providerMetadata" not in item
                    or not check_provider_metadata(item["providerMetadata"])
                ):
                    continue
                case "tool-approval-request" if (
                    type(item["approvalId"]) is str
                    and not check_tool_call_output(item["toolCall"])
                    and ("reason" not in item or type(item["reason"]) is str)
                    and ("isAutomatic" not in item or type(item["isAutomatic"]) is bool)
                    and ("signature" not in item or type(item["signature"]) is str)
                ):
                    continue
                case "tool-approval-response" if (
                    type(item["approvalId"]) is str
                    and not check_tool_call_output(item["toolCall"])
                    and type(item["approved"]) is bool
                    and ("reason" not in item or type(item["reason"]) is str)
                    and ("providerExecuted" not in item or type(item["providerExecuted"]) is bool)
                ):
                    continue
                case _ if check_content_part(item):
                    break
        else:
            return ()
    except (KeyError, TypeError):
        pass
    problems: Problems = ()
    for index, item in enumerate(value):
        if found := check_content_part(item):
            problems += under(index, found)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems
