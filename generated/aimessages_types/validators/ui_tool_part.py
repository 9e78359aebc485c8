# Written by `make generate` from schemas/. Do not edit.

from typing import Any

from ._problems import ABSENT, Problems, Validator, under, wrong
from .common import check_provider_metadata


def check_granted_approval(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    field = value.get("approved", ABSENT)
    if field is not True:
        problems += wrong("wrong-value", "true", field, "approved")
    if len(value) == 2 and not problems:
        return problems
    if "requestReason" in value and not isinstance(value["requestReason"], str):
        problems += wrong("wrong-type", "a string", value["requestReason"], "requestReason")
    if "isAutomatic" in value and not isinstance(value["isAutomatic"], bool):
        problems += wrong("wrong-type", "true or false", value["isAutomatic"], "isAutomatic")
    if "signature" in value and not isinstance(value["signature"], str):
        problems += wrong("wrong-type", "a string", value["signature"], "signature")
    if "reason" in value and not isinstance(value["reason"], str):
        problems += wrong("wrong-type", "a string", value["reason"], "reason")
    return problems


def check_tool_ui_part_output_available(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if not (isinstance(field, str) and field.startswith("tool-")):
        problems += wrong("wrong-value", 'a string that starts with "tool-"', field, "type")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if "input" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "input")
    if "output" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "output")
    if len(value) == 5 and not problems:
        return problems
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "resultProviderMetadata" in value and (
        found := check_provider_metadata(value["resultProviderMetadata"])
    ):
        problems += under("resultProviderMetadata", found)
    if "preliminary" in value and not isinstance(value["preliminary"], bool):
        problems += wrong("wrong-type", "true or false", value["preliminary"], "preliminary")
    if "approval" in value and (found := check_granted_approval(value["approval"])):
        problems += under("approval", found)
    if "errorText" in value:
        problems += wrong("not-allowed", "no value", value["errorText"], "errorText")
    return problems


def check_tool_ui_part_input_streaming(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if not (isinstance(field, str) and field.startswith("tool-")):
        problems += wrong("wrong-value", 'a string that starts with "tool-"', field, "type")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if len(value) == 3 and not problems:
        return problems
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "rawInput" in value and not isinstance(value["rawInput"], str):
        problems += wrong("wrong-type", "a string", value["rawInput"], "rawInput")
    if "inputEncoding" in value and value["inputEncoding"] not in ("json", "text"):
        problems += wrong(
            "wrong-value", '"json" or "text"', value["inputEncoding"], "inputEncoding"
        )
    if "output" in value:
        problems += wrong("not-allowed", "no value", value["output"], "output")
    if "errorText" in value:
        problems += wrong("not-allowed", "no value", value["errorText"], "errorText")
    if "approval" in value:
        problems += wrong("not-allowed", "no value", value["approval"], "approval")
    return problems


def check_tool_ui_part_input_available(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if not (isinstance(field, str) and field.startswith("tool-")):
        problems += wrong("wrong-value", 'a string that starts with "tool-"', field, "type")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if "input" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "input")
    if len(value) == 4 and not problems:
        return problems
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "output" in value:
        problems += wrong("not-allowed", "no value", value["output"], "output")
    if "errorText" in value:
        problems += wrong("not-allowed", "no value", value["errorText"], "errorText")
    if "approval" in value:
        problems += wrong("not-allowed", "no value", value["approval"], "approval")
    return problems


def check_requested_approval(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    if len(value) == 1 and not problems:
        return problems
    if "requestReason" in value and not isinstance(value["requestReason"], str):
        problems += wrong("wrong-type", "a string", value["requestReason"], "requestReason")
    if "isAutomatic" in value and not isinstance(value["isAutomatic"], bool):
        problems += wrong("wrong-type", "true or false", value["isAutomatic"], "isAutomatic")
    if "signature" in value and not isinstance(value["signature"], str):
        problems += wrong("wrong-type", "a string", value["signature"], "signature")
    if "approved" in value:
        problems += wrong("not-allowed", "no value", value["approved"], "approved")
    if "reason" in value:
        problems += wrong("not-allowed", "no value", value["reason"], "reason")
    return problems


def check_tool_ui_part_approval_requested(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if not (isinstance(field, str) and field.startswith("tool-")):
        problems += wrong("wrong-value", 'a string that starts with "tool-"', field, "type")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if "input" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "input")
    if found := check_requested_approval(value.get("approval", ABSENT)):
        problems += under("approval", found)
    if len(value) == 5 and not problems:
        return problems
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "output" in value:
        problems += wrong("not-allowed", "no value", value["output"], "output")
    if "errorText" in value:
        problems += wrong("not-allowed", "no value", value["errorText"], "errorText")
    return problems


def check_responded_approval(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    field = value.get("approved", ABSENT)
    if not isinstance(field, bool):
        problems += wrong("wrong-type", "true or false", field, "approved")
    if len(value) == 2 and not problems:
        return problems
    if "requestReason" in value and not isinstance(value["requestReason"], str):
        problems += wrong("wrong-type", "a string", value["requestReason"], "requestReason")
    if "isAutomatic" in value and not isinstance(value["isAutomatic"], bool):
        problems += wrong("wrong-type", "true or false", value["isAutomatic"], "isAutomatic")
    if "signature" in value and not isinstance(value["signature"], str):
        problems += wrong("wrong-type", "a string", value["signature"], "signature")
    if "reason" in value and not isinstance(value["reason"], str):
        problems += wrong("wrong-type", "a string", value["reason"], "reason")
    return problems


def check_tool_ui_part_approval_responded(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if not (isinstance(field, str) and field.startswith("tool-")):
        problems += wrong("wrong-value", 'a string that starts with "tool-"', field, "type")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if "input" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "input")
    if found := check_responded_approval(value.get("approval", ABSENT)):
        problems += under("approval", found)
    if len(value) == 5 and not problems:
        return problems
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "output" in value:
        problems += wrong("not-allowed", "no value", value["output"], "output")
    if "errorText" in value:
        problems += wrong("not-allowed", "no value", value["errorText"], "errorText")
    return problems


def check_tool_ui_part_output_error(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if not (isinstance(field, str) and field.startswith("tool-")):
        problems += wrong("wrong-value", 'a string that starts with "tool-"', field, "type")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    field = value.get("errorText", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "errorText")
    if len(value) == 4 and not problems:
        return problems
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "resultProviderMetadata" in value and (
        found := check_provider_metadata(value["resultProviderMetadata"])
    ):
        problems += under("resultProviderMetadata", found)
    if "approval" in value and (found := check_granted_approval(value["approval"])):
        problems += under("approval", found)
    if "output" in value:
        problems += wrong("not-allowed", "no value", value["output"], "output")
    return problems


def check_denied_approval(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    field = value.get("approved", ABSENT)
    if field is not False:
        problems += wrong("wrong-value", "false", field, "approved")
    if len(value) == 2 and not problems:
        return problems
    if "requestReason" in value and not isinstance(value["requestReason"], str):
        problems += wrong("wrong-type", "a string", value["requestReason"], "requestReason")
    if "isAutomatic" in value and not isinstance(value["isAutomatic"], bool):
        problems += wrong("wrong-type", "true or false", value["isAutomatic"], "isAutomatic")
    if "signature" in value and not isinstance(value["signature"], str):
        problems += wrong("wrong-type", "a string", value["signature"], "signature")
    if "reason" in value and not isinstance(value["reason"], str):
        problems += wrong("wrong-type", "a string", value["reason"], "reason")
    return problems


def check_tool_ui_part_output_denied(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if not (isinstance(field, str) and field.startswith("tool-")):
        problems += wrong("wrong-value", 'a string that starts with "tool-"', field, "type")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if "input" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "input")
    if found := check_denied_approval(value.get("approval", ABSENT)):
        problems += under("approval", found)
    if len(value) == 5 and not problems:
        return problems
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "output" in value:
        problems += wrong("not-allowed", "no value", value["output"], "output")
    if "errorText" in value:
        problems += wrong("not-allowed", "no value", value["errorText"], "errorText")
    return problems


_TOOL_UI_PART_CHECKS: dict[str, Validator] = {
    "output-available": check_tool_ui_part_output_available,
    "input-streaming": check_tool_ui_part_input_streaming,
    "input-available": check_tool_ui_part_input_available,
    "approval-requested": check_tool_ui_part_approval_requested,
    "approval-responded": check_tool_ui_part_approval_responded,
    "output-error": check_tool_ui_part_output_error,
    "output-denied": check_tool_ui_part_output_denied,
}


def check_tool_ui_part(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    tag = value.get("state", ABSENT)
    if isinstance(tag, str) and (check := _TOOL_UI_PART_CHECKS.get(tag)):
        return check(value)
    expected = (
        "one of approval-requested, approval-responded, input-available, input-streaming, "
        "output-available, output-denied, output-error"
    )
    return wrong("wrong-value", expected, tag, "state")


def check_dynamic_tool_ui_part_output_available(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if field != "dynamic-tool":
        problems += wrong("wrong-value", '"dynamic-tool"', field, "type")
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if "input" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "input")
    if "output" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "output")
    if len(value) == 6 and not problems:
        return problems
    if "dynamic" in value and value["dynamic"] is not False:
        problems += wrong("wrong-value", "false", value["dynamic"], "dynamic")
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "resultProviderMetadata" in value and (
        found := check_provider_metadata(value["resultProviderMetadata"])
    ):
        problems += under("resultProviderMetadata", found)
    if "preliminary" in value and not isinstance(value["preliminary"], bool):
        problems += wrong("wrong-type", "true or false", value["preliminary"], "preliminary")
    if "approval" in value and (found := check_granted_approval(value["approval"])):
        problems += under("approval", found)
    if "errorText" in value:
        problems += wrong("not-allowed", "no value", value["errorText"], "errorText")
    return problems


def check_dynamic_tool_ui_part_input_streaming(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if field != "dynamic-tool":
        problems += wrong("wrong-value", '"dynamic-tool"', field, "type")
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if len(value) == 4 and not problems:
        return problems
    if "dynamic" in value and value["dynamic"] is not False:
        problems += wrong("wrong-value", "false", value["dynamic"], "dynamic")
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "rawInput" in value and not isinstance(value["rawInput"], str):
        problems += wrong("wrong-type", "a string", value["rawInput"], "rawInput")
    if "inputEncoding" in value and value["inputEncoding"] not in ("json", "text"):
        problems += wrong(
            "wrong-value", '"json" or "text"', value["inputEncoding"], "inputEncoding"
        )
    if "output" in value:
        problems += wrong("not-allowed", "no value", value["output"], "output")
    if "errorText" in value:
        problems += wrong("not-allowed", "no value", value["errorText"], "errorText")
    if "approval" in value:
        problems += wrong("not-allowed", "no value", value["approval"], "approval")
    return problems


def check_dynamic_tool_ui_part_input_available(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if field != "dynamic-tool":
        problems += wrong("wrong-value", '"dynamic-tool"', field, "type")
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if "input" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "input")
    if len(value) == 5 and not problems:
        return problems
    if "dynamic" in value and value["dynamic"] is not False:
        problems += wrong("wrong-value", "false", value["dynamic"], "dynamic")
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "output" in value:
        problems += wrong("not-allowed", "no value", value["output"], "output")
    if "errorText" in value:
        problems += wrong("not-allowed", "no value", value["errorText"], "errorText")
    if "approval" in value:
        problems += wrong("not-allowed", "no value", value["approval"], "approval")
    return problems


def check_dynamic_tool_ui_part_approval_requested(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if field != "dynamic-tool":
        problems += wrong("wrong-value", '"dynamic-tool"', field, "type")
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if "input" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "input")
    if found := check_requested_approval(value.get("approval", ABSENT)):
        problems += under("approval", found)
    if len(value) == 6 and not problems:
        return problems
    if "dynamic" in value and value["dynamic"] is not False:
        problems += wrong("wrong-value", "false", value["dynamic"], "dynamic")
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "output" in value:
        problems += wrong("not-allowed", "no value", value["output"], "output")
    if "errorText" in value:
        problems += wrong("not-allowed", "no value", value["errorText"], "errorText")
    return problems


def check_dynamic_tool_ui_part_approval_responded(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if field != "dynamic-tool":
        problems += wrong("wrong-value", '"dynamic-tool"', field, "type")
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if "input" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "input")
    if found := check_responded_approval(value.get("approval", ABSENT)):
        problems += under("approval", found)
    if len(value) == 6 and not problems:
        return problems
    if "dynamic" in value and value["dynamic"] is not False:
        problems += wrong("wrong-value", "false", value["dynamic"], "dynamic")
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "output" in value:
        problems += wrong("not-allowed", "no value", value["output"], "output")
    if "errorText" in value:
        problems += wrong("not-allowed", "no value", value["errorText"], "errorText")
    return problems


def check_dynamic_tool_ui_part_output_error(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if field != "dynamic-tool":
        problems += wrong("wrong-value", '"dynamic-tool"', field, "type")
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    field = value.get("errorText", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "errorText")
    if len(value) == 5 and not problems:
        return problems
    if "dynamic" in value and value["dynamic"] is not False:
        problems += wrong("wrong-value", "false", value["dynamic"], "dynamic")
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "resultProviderMetadata" in value and (
        found := check_provider_metadata(value["resultProviderMetadata"])
    ):
        problems += under("resultProviderMetadata", found)
    if "approval" in value and (found := check_granted_approval(value["approval"])):
        problems += under("approval", found)
    if "output" in value:
        problems += wrong("not-allowed", "no value", value["output"], "output")
    return problems


def check_dynamic_tool_ui_part_output_denied(value: dict[str, Any]) -> Problems:
    """For an object whose state a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if field != "dynamic-tool":
        problems += wrong("wrong-value", '"dynamic-tool"', field, "type")
    field = value.get("toolName", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolName")
    field = value.get("toolCallId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "toolCallId")
    if "input" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "input")
    if found := check_denied_approval(value.get("approval", ABSENT)):
        problems += under("approval", found)
    if len(value) == 6 and not problems:
        return problems
    if "dynamic" in value and value["dynamic"] is not False:
        problems += wrong("wrong-value", "false", value["dynamic"], "dynamic")
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "toolMetadata" in value and not isinstance(value["toolMetadata"], dict):
        problems += wrong("wrong-type", "an object", value["toolMetadata"], "toolMetadata")
    if "providerExecuted" in value and not isinstance(value["providerExecuted"], bool):
        problems += wrong(
            "wrong-type", "true or false", value["providerExecuted"], "providerExecuted"
        )
    if "callProviderMetadata" in value and (
        found := check_provider_metadata(value["callProviderMetadata"])
    ):
        problems += under("callProviderMetadata", found)
    if "output" in value:
        problems += wrong("not-allowed", "no value", value["output"], "output")
    if "errorText" in value:
        problems += wrong("not-allowed", "no value", value["errorText"], "errorText")
    return problems


_DYNAMIC_TOOL_UI_PART_CHECKS: dict[str, Validator] = {
    "output-available": check_dynamic_tool_ui_part_output_available,
    "input-streaming": check_dynamic_tool_ui_part_input_streaming,
    "input-available": check_dynamic_tool_ui_part_input_available,
    "approval-requested": check_dynamic_tool_ui_part_approval_requested,
    "approval-responded": check_dynamic_tool_ui_part_approval_responded,
    "output-error": check_dynamic_tool_ui_part_output_error,
    "output-denied": check_dynamic_tool_ui_part_output_denied,
}


def check_dynamic_tool_ui_part(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    tag = value.get("state", ABSENT)
    if isinstance(tag, str) and (check := _DYNAMIC_TOOL_UI_PART_CHECKS.get(tag)):
        return check(value)
    expected = (
        "one of approval-requested, approval-responded, input-available, input-streaming, "
        "output-available, output-denied, output-error"
    )
    return wrong("wrong-value", expected, tag, "state")
