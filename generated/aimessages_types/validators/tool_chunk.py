# Written by `make generate` from schemas/. Do not edit.

from typing import Any

from ._problems import ABSENT, Problems, under, wrong
from .common import check_provider_metadata


def check_tool_input_start_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if len(value) == 3 and not problems:
        return problems
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "inputEncoding" in value and value["inputEncoding"] not in ("json", "text"):
        problems += wrong(
            "wrong-value", '"json" or "text"', value["inputEncoding"], "inputEncoding"
        )
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "dynamic" in value and not isinstance(value["dynamic"], bool):
        problems += wrong("wrong-type", "true or false", value["dynamic"], "dynamic")
    return problems


def check_tool_input_delta_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    field = value.get("inputTextDelta", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "inputTextDelta")
    return problems


def check_tool_input_available_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    if "input" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "input")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if len(value) == 4 and not problems:
        return problems
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "dynamic" in value and not isinstance(value["dynamic"], bool):
        problems += wrong("wrong-type", "true or false", value["dynamic"], "dynamic")
    return problems


def check_tool_input_error_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    if "input" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "input")
    field = value.get("errorText", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "errorText")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if len(value) == 5 and not problems:
        return problems
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "dynamic" in value and not isinstance(value["dynamic"], bool):
        problems += wrong("wrong-type", "true or false", value["dynamic"], "dynamic")
    return problems


def check_tool_approval_request_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("approvalId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "approvalId")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if len(value) == 3 and not problems:
        return problems
    if "reason" in value and not isinstance(value["reason"], str):
        problems += wrong("wrong-type", "a string", value["reason"], "reason")
    if "isAutomatic" in value and not isinstance(value["isAutomatic"], bool):
        problems += wrong("wrong-type", "true or false", value["isAutomatic"], "isAutomatic")
    if "signature" in value and not isinstance(value["signature"], str):
        problems += wrong("wrong-type", "a string", value["signature"], "signature")
    return problems


def check_tool_approval_response_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("approvalId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "approvalId")
    field = value.get("approved", ABSENT)
    if not isinstance(field, bool):
        problems += wrong("wrong-type", "true or false", field, "approved")
    if "reason" in value and not isinstance(value["reason"], str):
        problems += wrong("wrong-type", "a string", value["reason"], "reason")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_tool_output_available_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    if "output" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "output")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if len(value) == 3 and not problems:
        return problems
    if "preliminary" in value and not isinstance(value["preliminary"], bool):
        problems += wrong("wrong-type", "true or false", value["preliminary"], "preliminary")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "dynamic" in value and not isinstance(value["dynamic"], bool):
        problems += wrong("wrong-type", "true or false", value["dynamic"], "dynamic")
    return problems


def check_tool_output_error_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("errorText", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "errorText")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if len(value) == 3 and not problems:
        return problems
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "dynamic" in value and not isinstance(value["dynamic"], bool):
        problems += wrong("wrong-type", "true or false", value["dynamic"], "dynamic")
    return problems


def check_tool_output_denied_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    return problems
