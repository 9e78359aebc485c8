"""Splits one step of a reply into what the model said and was answered, for both conversions."""

from collections.abc import Mapping
from typing import Any, TypeAlias, TypeVar, assert_never

from aimessages_types import wire
from aimessages_types.validators import Validator
from aimessages_types.validators.tool_output import check_tool_result_output
from aimessages_types.validators.ui_tool_part import check_dynamic_tool_ui_part, check_tool_ui_part

from .._core.boundary import as_json, read_field
from .._core.errors import InvalidOptionError, Issue, MessageValidationError, Path, pointer
from .._core.fields import picked
from .._core.issues import describe_problems
from .._core.options import require_function
from .._core.parts import Approval, SucceededCall, ToolPart, tool_name
from .._core.states import ANSWERED, FAILED, STREAMING, SUCCEEDED

# These two texts reach the model, so they have to be the SDK's own.
DENIED_TEXT = "Tool call execution denied."
RETIRED_TEXT = "Tool output omitted because the tool is no longer available."

_BARE_RESULT_SIZE = len(wire.ToolUIPartOutputAvailable.__required_keys__)

Tools: TypeAlias = Mapping[str, object]
"""Tools by name. Each is a mapping or an object, and may have a `to_model_output` function."""

_Part = TypeVar("_Part", bound=Mapping[str, object])


class MalformedError(Exception):
    """The converter has met bad input. It does not say where: the validators are asked that."""


class Step:
    """Collects the content of one assistant message and of the tool message after it."""

    __slots__ = ("answers", "said")

    def __init__(self) -> None:
        self.said: list[wire.AssistantContentPart] = []
        self.answers: list[wire.ToolContentPart] = []

    def flush_into(self, messages: list[wire.ModelMessage]) -> None:
        if self.said:
            messages.append({"role": "assistant", "content": self.said})
            self.said = []
        if self.answers:
            messages.append({"role": "tool", "content": self.answers})
            self.answers = []

    def add_tool_part(self, part: ToolPart, tools: Tools, path: Path) -> None:
        """Raises MalformedError or KeyError if the part is malformed."""
        call_id, kind = part["toolCallId"], part["type"]
        is_dynamic = kind == "dynamic-tool"
        name = tool_name(part) if is_dynamic else kind[5:]
        if part["state"] == SUCCEEDED and len(part) == _BARE_RESULT_SIZE + is_dynamic:
            # The commonest call, with no optional field: there is little to check or to decide.
            if not (isinstance(call_id, str) and isinstance(name, str) and "output" in part):
                raise MalformedError
            self.said.append(
                {
                    "type": "tool-call",
                    "toolCallId": call_id,
                    "toolName": name,
                    "input": part["input"],
                }
            )
            output = model_output(tools.get(name), part, path)
            self.answers.append(
                {"type": "tool-result", "toolCallId": call_id, "toolName": name, "output": output}
            )
            return
        check: Validator = check_dynamic_tool_ui_part if is_dynamic else check_tool_ui_part
        if check(part):
            raise MalformedError
        if part["state"] != STREAMING:
            self._add_call(part, name, tools.get(name), path)

    def _add_call(self, part: ToolPart, name: str, tool: object, path: Path) -> None:
        self.said.append(_call(part, name))
        if approval := part.get("approval"):
            self.said.append(_approval_request(approval, part["toolCallId"]))
            if "approved" in approval:
                self.answers.append(_approval_response(approval, part))
        output = _output(part, tool, path)
        if output is None:
            return
        options = part.get("callProviderMetadata")
        if part.get("providerExecuted") and part["state"] != ANSWERED:
            # The provider produced this result itself, so it is part of what the model said.
            own_options: Any = part.get("resultProviderMetadata", options)
            self.said.append(tool_result(part["toolCallId"], name, output, own_options))
        else:
            self.answers.append(tool_result(part["toolCallId"], name, output, options))


def _call(part: ToolPart, name: str) -> wire.ToolCallPart:
    call: wire.ToolCallPart = {
        "type": "tool-call",
        "toolCallId": part["toolCallId"],
        "toolName": name,
    }
    options = part.get("callProviderMetadata")
    if part["state"] == FAILED:
        options = part.get("callProviderMetadata", part.get("resultProviderMetadata"))
        source = "rawInput" if part.get("input") is None else "input"
        if source in part:
            call["input"] = part.get(source)
    else:
        call["input"] = part["input"]
    if "providerExecuted" in part:
        call["providerExecuted"] = part["providerExecuted"]
    return with_options(call, options)


def _approval_request(approval: Approval, call_id: str) -> wire.ToolApprovalRequest:
    request: wire.ToolApprovalRequest = {
        "type": "tool-approval-request",
        "approvalId": approval["id"],
        "toolCallId": call_id,
    }
    if "requestReason" in approval:
        request["reason"] = approval["requestReason"]
    for key in ("isAutomatic", "inputSchemaInput", "signature"):
        if key in approval:
            request[key] = approval[key]
    return request


def _approval_response(approval: Approval, part: ToolPart) -> wire.ToolApprovalResponse:
    response: wire.ToolApprovalResponse = {
        "type": "tool-approval-response",
        "approvalId": approval["id"],
        "approved": approval["approved"],
    }
    if "reason" in approval:
        response["reason"] = approval["reason"]
    if "providerExecuted" in part:
        response["providerExecuted"] = part["providerExecuted"]
    return response


def _output(part: ToolPart, tool: object, path: Path) -> wire.ToolResultOutput | None:
    match part["state"]:
        case "output-available":
            if tool is None and part["type"] == "dynamic-tool" and "dynamic" in part:
                return {"type": "text", "value": RETIRED_TEXT}
            return model_output(tool, part, path)
        case "output-error":
            if part.get("providerExecuted"):
                return {"type": "error-json", "value": part["errorText"]}
            return {"type": "error-text", "value": part["errorText"]}
        case "output-denied":
            if part.get("providerExecuted"):
                return None
            return {"type": "error-text", "value": part["approval"].get("reason", DENIED_TEXT)}
        case "approval-responded":
            return None if part["approval"]["approved"] else denial(part["approval"])
        case "input-streaming" | "input-available" | "approval-requested":
            return None
        case _:
            assert_never(part)


def denial(
    answer: wire.RespondedApproval | wire.ToolApprovalResponseOutput,
) -> wire.ExecutionDeniedToolOutput:
    output: wire.ExecutionDeniedToolOutput = {"type": "execution-denied"}
    output.update(picked(answer, "reason"))
    return output


def with_options(part: _Part, options: wire.ProviderOptions | None) -> _Part:
    """Give a newly built part or message its provider options, if there are any."""
    if options is not None:
        part["providerOptions"] = options  # type: ignore[index]
    return part


def tool_result(
    call_id: str, name: str, output: wire.ToolResultOutput, options: wire.ProviderOptions | None
) -> wire.ToolResultPart:
    result: wire.ToolResultPart = {
        "type": "tool-result",
        "toolCallId": call_id,
        "toolName": name,
        "output": output,
    }
    return with_options(result, options)


def model_output(
    tool: object, call: SucceededCall | wire.ToolCallResultOutput, path: Path
) -> wire.ToolResultOutput:
    output = call.get("output")
    is_bare = type(tool) is dict and "to_model_output" not in tool and "toModelOutput" not in tool
    if tool is not None and not is_bare and (hook := _output_hook(tool)):
        result = hook(tool_call_id=call["toolCallId"], input=call.get("input"), output=output)
        checked: wire.ToolResultOutput = hook_result(
            "to_model_output", result, check_tool_result_output, path
        )
        return checked
    if isinstance(output, str):
        return {"type": "text", "value": output}
    return {"type": "json", "value": output}


def _output_hook(tool: object) -> Any:
    hook = read_field(tool, "to_model_output")
    require_function("to_model_output", hook)
    # Were it ignored, the model would get the very output that the hook is there to withhold.
    if hook is None and callable(read_field(tool, "toModelOutput")):
        raise InvalidOptionError("a tool has the key toModelOutput: write to_model_output")
    return hook


def hook_result(hook_name: str, result: object, check: Validator, path: Path) -> Any:
    """Check what a caller's hook returned for the part at `path`, and give it as JSON."""
    value = as_json(result)
    if issues := describe_problems(check(value), value):
        message = f"{hook_name} returned an invalid value ({issues[0]})"
        raise MessageValidationError([Issue(pointer(path), "invalid-hook-result", message)])
    return value
