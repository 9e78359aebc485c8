# Written by `make generate` from schemas/. Do not edit.

from typing import Any

from ._problems import ABSENT, Problems, Validator, wrong
from .content_chunk import (
    check_custom_chunk,
    check_data_ui_message_chunk,
    check_file_chunk,
    check_reasoning_delta_chunk,
    check_reasoning_end_chunk,
    check_reasoning_file_chunk,
    check_reasoning_start_chunk,
    check_source_document_chunk,
    check_source_url_chunk,
    check_steering_message_chunk,
    check_text_delta_chunk,
    check_text_end_chunk,
    check_text_start_chunk,
)
from .tool_chunk import (
    check_tool_approval_request_chunk,
    check_tool_approval_response_chunk,
    check_tool_input_available_chunk,
    check_tool_input_delta_chunk,
    check_tool_input_error_chunk,
    check_tool_input_start_chunk,
    check_tool_output_available_chunk,
    check_tool_output_denied_chunk,
    check_tool_output_error_chunk,
)


def check_start_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    if "messageId" in value and not isinstance(value["messageId"], str):
        problems += wrong("wrong-type", "a string", value["messageId"], "messageId")
    return problems


def check_finish_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    if "finishReason" in value and value["finishReason"] not in (
        "stop",
        "length",
        "content-filter",
        "tool-calls",
        "error",
        "interrupted",
        "other",
    ):
        problems += wrong(
            "wrong-value",
            '"stop", "length", "content-filter", "tool-calls", "error", "interrupted" or "other"',
            value["finishReason"],
            "finishReason",
        )
    return problems


def check_abort_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    if "reason" in value and not isinstance(value["reason"], str):
        problems += wrong("wrong-type", "a string", value["reason"], "reason")
    return problems


def check_error_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("errorText", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "errorText")
    return problems


def check_message_metadata_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    if "messageMetadata" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "messageMetadata")
    return problems


def check_start_step_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    return problems


def check_finish_step_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    return problems


def check_reset_step_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    return problems


_UI_MESSAGE_CHUNK_CHECKS: dict[str, Validator] = {
    "text-start": check_text_start_chunk,
    "text-delta": check_text_delta_chunk,
    "text-end": check_text_end_chunk,
    "reasoning-start": check_reasoning_start_chunk,
    "reasoning-delta": check_reasoning_delta_chunk,
    "reasoning-end": check_reasoning_end_chunk,
    "custom": check_custom_chunk,
    "source-url": check_source_url_chunk,
    "source-document": check_source_document_chunk,
    "file": check_file_chunk,
    "reasoning-file": check_reasoning_file_chunk,
    "steering-message": check_steering_message_chunk,
    "tool-input-start": check_tool_input_start_chunk,
    "tool-input-delta": check_tool_input_delta_chunk,
    "tool-input-available": check_tool_input_available_chunk,
    "tool-input-error": check_tool_input_error_chunk,
    "tool-approval-request": check_tool_approval_request_chunk,
    "tool-approval-response": check_tool_approval_response_chunk,
    "tool-output-available": check_tool_output_available_chunk,
    "tool-output-error": check_tool_output_error_chunk,
    "tool-output-denied": check_tool_output_denied_chunk,
    "start": check_start_chunk,
    "finish": check_finish_chunk,
    "abort": check_abort_chunk,
    "error": check_error_chunk,
    "message-metadata": check_message_metadata_chunk,
    "start-step": check_start_step_chunk,
    "finish-step": check_finish_step_chunk,
    "reset-step": check_reset_step_chunk,
}


def check_ui_message_chunk(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    tag = value.get("type", ABSENT)
    if isinstance(tag, str) and (check := _UI_MESSAGE_CHUNK_CHECKS.get(tag)):
        return check(value)
    if isinstance(tag, str) and tag.startswith("data-"):
        return check_data_ui_message_chunk(value)
    expected = (
        "one of abort, custom, data-*, error, file, finish, finish-step, message-metadata, "
        "reasoning-delta, reasoning-end, reasoning-file, reasoning-start, reset-step, "
        "source-document, source-url, start, start-step, steering-message, text-delta, "
        "text-end, text-start, tool-approval-request, tool-approval-response, "
        "tool-input-available, tool-input-delta, tool-input-error, tool-input-start, "
        "tool-output-available, tool-output-denied, tool-output-error"
    )
    return wrong("wrong-value", expected, tag, "type")
