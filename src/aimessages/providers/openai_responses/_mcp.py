"""Calls that OpenAI makes to an MCP server, and their approvals."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..._adapters.openai.hosted import MCP_PREFIX
from ..._adapters.openai.options import Item
from ..._adapters.prompt import ApprovalResponse, PromptMessage, ToolCall, ToolResult
from ..._core.boundary import read_field
from ..._core.fields import not_none
from ..._core.options import require_type
from ..._json.javascript import stringify
from .._shared.request import ModelMessages


def asking_call_id(item: Mapping[str, Any], approval_id: str) -> str:
    """The id of a call that awaits approval. The SDK's part has no other place for the server."""
    return f"{approval_id}@{item['server_label']}"


def asking_calls(model_messages: ModelMessages) -> set[str]:
    """The calls that asked for approval in the reply that the next response continues."""
    require_type("model_messages", model_messages, list | tuple, "a list of model messages")
    asked = set()
    for message in reversed(model_messages):
        if read_field(message, "role") == "user":
            break
        content = read_field(message, "content")
        for part in content if isinstance(content, list) else ():
            if read_field(part, "type") == "tool-approval-request":
                asked.add(str(read_field(part, "toolCallId")))
    return asked


def mcp_output(item: Mapping[str, Any]) -> Item:
    called = {"serverLabel": item["server_label"], "name": item["name"]}
    outcome = not_none(output=item.get("output"), error=item.get("error"))
    return {"type": "call", **called, "arguments": item["arguments"], **outcome}


def is_mcp_result(result: ToolResult) -> bool:
    output = result.value
    return isinstance(output, dict) and {"serverLabel", "name", "arguments"} <= output.keys()


def mcp_item(result: ToolResult, item_id: str, approval_id: str | None) -> Item:
    output = result.value
    return not_none(
        type="mcp_call",
        id=item_id,
        server_label=output["serverLabel"],
        name=output["name"],
        arguments=output["arguments"],
        approval_request_id=approval_id,
        output=output.get("output"),
        error=output.get("error"),
    )


@dataclass
class Approval:
    """A request for approval that has its answer."""

    call: ToolCall
    answer: ApprovalResponse
    result: ToolResult | None = None
    """That of the approved call, which is in the asking part or in a later one."""
    is_over: bool = False
    """The call was closed, or the model has spoken since."""

    @property
    def would_run_again(self) -> bool:
        """OpenAI runs every approved call whose result it does not find in the request."""
        return self.answer.approved and self.is_over and self.result is None

    def request_item(self) -> Item | None:
        """None where nothing names the server, as in a part that the SDK wrote."""
        server = self.call.call_id.partition("@")[2]
        if self.result:
            server = self.result.value["serverLabel"]
        item = {
            "type": "mcp_approval_request",
            "id": self.answer.approval_id,
            "server_label": server,
            "name": self.call.name.removeprefix(MCP_PREFIX),
            "arguments": stringify(self.call.input),
        }
        return item if server else None


def read_approvals(turns: list[PromptMessage]) -> dict[str, Approval]:
    """Each approval by the id of the call that asked, and by that of the call that then ran."""
    tool_parts = [part for turn in turns if turn.role == "tool" for part in turn.parts]
    answers = {part.call_id: part for part in tool_parts if type(part) is ApprovalResponse}
    approvals: dict[str, Approval] = {}
    for turn in turns if answers else ():
        if turn.role != "assistant":
            continue
        waiting = [each for each in approvals.values() if each.answer.approved and not each.result]
        for approval in waiting:
            approval.is_over = True
        for part in turn.parts:
            if isinstance(part, ToolCall) and part.call_id in answers:
                approvals.setdefault(part.call_id, Approval(part, answers[part.call_id]))
            elif isinstance(part, ToolCall) and part.provider_executed:
                # The SDK's parts do not say which approval a call follows.
                alike = [each for each in reversed(waiting) if each.call.name == part.name]
                if alike:
                    same = next((each for each in alike if each.call.input == part.input), alike[0])
                    approvals[part.call_id] = same
                    waiting.remove(same)
            elif isinstance(part, ToolResult) and (found := approvals.get(part.call_id)):
                found.is_over = True
                found.result = part if is_mcp_result(part) else found.result
    return approvals
