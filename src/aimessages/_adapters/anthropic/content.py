"""The parts of a turn as Anthropic's content blocks."""

from typing import Any, assert_never

from ..._core.fields import not_none
from ..._core.issues import describe_value
from ..._json.javascript import stringify
from ..._json.text import parse_json
from ..attachments import Attachments
from ..calls import object_input
from ..files import File
from ..notices import Notices
from ..prompt import ApprovalResponse, Custom, Part, Reasoning, Text, ToolCall, ToolResult
from .files import Block, FileBlocks, own
from .replay import Replay, raw_block

MCP_BETA = "mcp-client-2025-11-20"
NO_CONTENT = "(empty)"


class Content:
    """Writes the blocks of one request in order, and notes what they need beside them."""

    def __init__(self, attachments: Attachments, replay: Replay, notices: Notices) -> None:
        self.betas: set[str] = set()
        self.container: object = None
        self._attachments = attachments
        self._replay = replay
        self._notices = notices
        self.files = FileBlocks(attachments, self.betas, notices)
        self._toolsets: dict[str, Any] = {}
        """For each of the application's calls, its toolset or None."""
        self._has_searched = False

    def input_block(self, part: Part) -> Block | None:
        if type(part) is ToolResult:
            return self._tool_result(part) if part.call_id in self._toolsets else None
        if type(part) is Text:
            return self._text(part)
        if isinstance(part, File):
            return self._attachments.send(part, self.files.attachment, self._text)
        self._notices.left_out(part.path, "an approval, which Anthropic never asks for")
        return None

    def _text(self, text: Text) -> Block | None:
        if text.text.strip():
            return {"type": "text", "text": text.text}
        self._notices.left_out(text.path, "blank text, which Anthropic refuses")
        return None

    def _tool_result(self, result: ToolResult) -> Block:
        block: Block = {"type": "tool_result", "tool_use_id": result.call_id}
        named = result.options and own(result.options).get("toolsetName")
        if toolset := named or self._toolsets[result.call_id]:
            block["toolset_name"] = toolset
        if result.kind == "content":
            block["content"] = list(filter(None, map(self._result_item, result.value)))
        else:
            block["content"] = result.as_text()
        if result.kind in ("error-text", "error-json"):
            block["is_error"] = True
            if not block["content"].strip():
                block["content"] = NO_CONTENT
                self._notices.warn(result.path, "added-text", "an error needs a text")
        return block

    def _result_item(self, item: Text | File | Custom) -> Block | None:
        if isinstance(item, Text):
            return self._text(item)
        if isinstance(item, File):
            return self._attachments.send(item, self.files.block, self._text)
        if own(item.options).get("type") == "tool-reference":
            return {"type": "tool_reference", "tool_name": own(item.options).get("toolName")}
        self._notices.left_out(item.path, "custom content that Anthropic does not know")
        return None

    def reply_block(self, part: Part) -> Block | None:
        if type(part) is Text:
            return self._reply_text(part)
        if type(part) is Reasoning:
            return self._thinking(part)
        if type(part) is ToolCall and not part.provider_executed:
            return self._tool_use(part)
        if isinstance(part, ToolCall | ToolResult):
            return self._server_tool(part)
        if isinstance(part, Custom):
            return self._custom(part)
        if isinstance(part, File | ApprovalResponse):  # An approval is never the assistant's.
            self._notices.left_out(part.path, "an assistant's file: send it in a user message")
            return None
        assert_never(part)

    def _reply_text(self, text: Text) -> Block:
        block: Block = {"type": "text", "text": text.text}
        if not text.options:
            return block
        settings = own(text.options)
        if settings.get("type") == "compaction":
            signature = settings.get("signature")
            self.betas.add("compact-2026-01-12" if signature is None else "compact-2026-09-04")
            sealed = not_none(
                signature=signature,
                encrypted_content=settings.get("encryptedContent"),
                tool_changes=settings.get("toolChanges"),
            )
            return {"type": "compaction", "content": text.text or None, **sealed}
        if isinstance(citations := settings.get("citations"), list):
            kept = list(filter(self._has_source, citations))
            if len(kept) < len(citations):
                self._notices.left_out(text.path, "a citation whose search is not in the chat")
            if kept or not citations:
                block["citations"] = kept
        return block

    def _has_source(self, citation: object) -> bool:
        kind = citation.get("type") if isinstance(citation, dict) else None
        return self._has_searched or kind != "web_search_result_location"

    def _thinking(self, reasoning: Reasoning) -> Block | None:
        settings = own(reasoning.options)
        if signature := settings.get("signature"):
            return {"type": "thinking", "thinking": reasoning.text, "signature": signature}
        if data := settings.get("redactedData"):
            return {"type": "redacted_thinking", "data": data}
        self._notices.left_out(reasoning.path, "reasoning that has no signature from Anthropic")
        return None

    def _custom(self, custom: Custom) -> Block | None:
        settings = own(custom.options)
        if custom.kind == "anthropic.fallback" and "from" in settings and "to" in settings:
            self.betas.add("server-side-fallback-2026-06-01")
            return {"type": "fallback", "from": settings["from"], "to": settings["to"]}
        if custom.kind == "anthropic.container":
            self.container = settings.get("id")
        # The SDK notes the id and usage of every reply in this part. It holds no content.
        elif custom.kind != "anthropic.message_start":
            self._notices.left_out(custom.path, f"the custom part {describe_value(custom.kind)}")
        return None

    def _tool_use(self, call: ToolCall) -> Block:
        arguments = _as_in_javascript(object_input(call, self._notices))
        block = {"type": "tool_use", "id": call.call_id, "name": call.name, "input": arguments}
        if not call.options:
            self._toolsets[call.call_id] = None
            return block
        if (raw := raw_block(call)) and raw["type"] == "tool_use":
            block = {**raw, "id": call.call_id}
        elif toolset := own(call.options).get("toolsetName"):
            block.update(name=arguments.get("action", toolset), toolset_name=toolset)
        self._toolsets[call.call_id] = block.get("toolset_name")
        return self._replay.with_caller(block, call)

    def _server_tool(self, part: ToolCall | ToolResult) -> Block | None:
        block = self._replay.block(part)
        match block:
            case {"type": "web_search_tool_result"}:
                self._has_searched = True
            case {"type": "server_tool_use", "input": dict(arguments)} if block:
                block["input"] = _as_in_javascript(arguments)
            case {"type": "mcp_tool_use"}:
                self.betas.add(MCP_BETA)
        return block


def _as_in_javascript(arguments: Block) -> Any:
    """With JavaScript's numbers and key order, a prompt that Node cached still hits."""
    return parse_json(stringify(arguments))
