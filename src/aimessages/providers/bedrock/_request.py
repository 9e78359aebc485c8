"""Turns and tools as the fields of a Converse request."""

from collections.abc import Mapping, Sequence
from typing import Any, assert_never

from ..._adapters.anthropic.content import NO_CONTENT
from ..._adapters.calls import object_input
from ..._adapters.files import File
from ..._adapters.notices import refuse
from ..._adapters.prompt import (
    JAVASCRIPT_SPACE,
    ApprovalResponse,
    Custom,
    Part,
    PromptMessage,
    Reasoning,
    Text,
    ToolCall,
    ToolResult,
)
from ..._core.file_data import decode_base64
from .._shared.passes import Kind, Written, added_user_text, filler_text, warn_system_as_user
from .._shared.request import Draft, require_definitions
from .._shared.tool_schemas import Tool
from ._arrange import Arranger, Message, append, has_content, raw_block, sort_out
from ._blocks import NAMES, Block, FileBlocks, cache_point, has_cache_point, mistral_id, option


def tool_config(tools: list[Tool], provider_tools: Sequence[Mapping[str, Any]]) -> Block:
    require_definitions(provider_tools)
    specs = [*({"toolSpec": _tool_spec(tool)} for tool in tools), *map(dict, provider_tools)]
    return {"toolConfig": {"tools": specs, "toolChoice": {"auto": {}}}} if specs else {}


def _tool_spec(tool: Tool) -> Block:
    described = {"description": tool.description} if (tool.description or "").strip() else {}
    return {"name": tool.name, **described, "inputSchema": {"json": tool.input_schema}}


class Conversation:
    """In Converse, every tool result belongs to the user."""

    def __init__(self, draft: Draft) -> None:
        self._system: list[Written] = []
        self._messages: list[Message] = []
        self._draft = draft
        self._notices = draft.notices
        self._files = FileBlocks(draft.attachments, hears=draft.needs.hears)

    def fields(self, turns: list[PromptMessage]) -> Block:
        draft = self._draft
        if draft.usual_calls is None:
            turns, own = sort_out(turns, draft.needs.nova_tools)
            turns = draft.paired(turns, lambda call: id(call) in own)
        turns = draft.with_sound_calls(turns)
        if draft.needs.hashed_ids:
            _hash_ids(turns)
        for turn in turns:
            if turn.role == "system":
                self._add_system(turn)
            elif turn.role == "assistant":
                self._add_assistant(turn, is_last=turn is turns[-1])
            else:
                self._add_user(turn)
        arranger = Arranger(draft.needs, self._notices)
        system, messages = arranger.content(self._system), arranger.messages(self._messages)
        if messages and messages[0]["role"] == "assistant":
            first = next(turn for turn in turns if turn.role == "assistant")
            opening = added_user_text("first", first.path, self._notices)
            messages.insert(0, {"role": "user", "content": [{"text": opening}]})
        return {"system": system, "messages": messages}

    def _add_user(self, turn: PromptMessage) -> None:
        content = []
        is_empty = turn.role == "user"
        for part in turn.parts:
            if block := self._result(part) if type(part) is ToolResult else self._user_block(part):
                content.append(Written(block, part.path))
                is_empty = False
            if part.options:
                content += cache_point(part)
        if is_empty and not self._user_has_spoken():
            content.append(Written({"text": filler_text(turn.path, self._notices)}, turn.path))
        append(self._messages, "user", content + cache_point(turn) if turn.options else content)

    def _user_has_spoken(self) -> bool:
        return any(
            last.role == "user" and has_content(last.content) for last in self._messages[-1:]
        )

    def _add_system(self, turn: PromptMessage) -> None:
        if not turn.text.strip():
            self._notices.left_out(turn.path, "an empty system message, which Bedrock refuses")
            return
        content = [Written({"text": turn.text}, turn.path), *cache_point(turn)]
        if self._messages:
            warn_system_as_user(turn.path, self._notices)
            append(self._messages, "user", content)
        else:
            self._system += content

    def _user_block(self, part: Part) -> Block | None:
        if type(part) is Text and part.text.strip():
            if not part.options or not option(part, "guardContent", bool):
                return {"text": part.text}
            qualifiers = option(part, "guardContentQualifiers", list)
            qualified = {} if qualifiers is None else {"qualifiers": qualifiers}
            return {"guardContent": {"text": {"text": part.text, **qualified}}}
        if not isinstance(part, File):
            self._leave_out(part)
            return None
        block = self._file(part)
        if "image" in block and option(part, "guardContent", bool):
            if part.form == "base64":
                return {"guardContent": block}
            self._notices.left_out(part.path, "guardContent, which needs the image inline")
        return block

    def _add_assistant(self, turn: PromptMessage, *, is_last: bool) -> None:
        parts = [p for p in turn.parts if type(p) is not Text or p.text or not _is_foreign(p)]
        if parts and type(parts[0]) is Reasoning and self._would_bury(parts[0]):
            between = added_user_text("reasoning", turn.path, self._notices)
            append(self._messages, "user", [Written({"text": between}, turn.path)])
        content = []
        for part in parts:
            if type(part) is Text:
                # A reply that the model is to continue must not end in white space.
                is_prefill = is_last and part is parts[-1]
                text = part.text.strip(JAVASCRIPT_SPACE) if is_prefill else part.text
                if text.strip() or (text and _is_signed_over(part, parts)):
                    content.append(Written({"text": text}, part.path))
            elif type(part) is ToolCall and not part.provider_executed:
                arguments = object_input(part, self._notices)
                use = {"toolUseId": part.call_id, "name": part.name, "input": arguments}
                content.append(Written({"toolUse": use}, part.path, "call"))
            elif type(part) is Reasoning and (thought := _reasoning_content(part)):
                content.append(Written({"reasoningContent": thought}, part.path, "reasoning"))
            elif (type(part) is ToolCall or type(part) is ToolResult) and (raw := raw_block(part)):
                content.append(Written(raw, part.path, _kind_of_raw(raw)))
            else:
                self._leave_out(part)
            if part.options:
                content += cache_point(part)
        if self._files.in_message and has_content(content):
            self._files.in_message.clear()
        append(
            self._messages, "assistant", content + cache_point(turn) if turn.options else content
        )

    def _would_bury(self, first: Reasoning) -> bool:
        """Whether this is Claude's reasoning, and would be joined to an earlier reply's text."""
        last = self._messages[-1] if self._messages else None
        if not (last and last.role == "assistant" and self._draft.needs.reasoning_leads):
            return False
        is_text = all(each.kind == "cache" or "text" in each.block for each in last.content)
        return is_text and bool(_reasoning_content(first))

    def _file(self, file: File) -> Block:
        return self._draft.attachments.send(
            file, self._files.write, lambda note: {"text": note.text}
        )

    def _result(self, result: ToolResult) -> Block:
        if result.kind == "content":
            content = [block for item in result.value for block in self._result_blocks(item)]
            is_marked = any(has_cache_point(item.options) for item in result.value)
        else:
            text = result.as_text()
            content = [{"text": text}] if text.strip() else []
            is_marked = has_cache_point(result.output_options) if result.output_options else False
        if not content:
            self._notices.warn(result.path, "added-text", "a result needs content")
            content = [{"text": NO_CONTENT}]
        if is_marked:
            what = "a cache point inside a tool's output: put it on the tool-result part"
            self._notices.left_out((*result.path, "output"), what)
        return {"toolResult": {"toolUseId": result.call_id, "content": content}}

    def _result_blocks(self, item: Part) -> list[Block]:
        if isinstance(item, Text) and item.text.strip():
            return [{"text": item.text}]
        if isinstance(item, File):
            return [self._file(item)]
        self._leave_out(item)
        return []

    def _leave_out(self, part: Part) -> None:
        self._notices.left_out(part.path, _why_left_out(part))


def _hash_ids(turns: list[PromptMessage]) -> None:
    for turn in turns:
        for part in turn.parts:
            if isinstance(part, ToolCall | ToolResult):
                part.call_id = mistral_id(part.call_id)


def _kind_of_raw(block: Block) -> Kind:
    """A call that Bedrock ran has a type, and its result and more text follow it."""
    return "call" if "toolUse" in block and "type" not in block["toolUse"] else "other"


def _why_left_out(part: Part) -> str:
    match part:
        case Reasoning():
            return "reasoning that has no signature from Bedrock"
        case File():
            return "a file from the assistant, which Bedrock does not take"
        case ApprovalResponse():
            return "an approval, which Bedrock has no block for"
        case Custom():
            return "custom content, which Bedrock has no block for"
        case Text():
            return "blank text, which Bedrock refuses"
        case ToolCall() | ToolResult():
            return "content that Bedrock does not take in this place"
        case _:
            assert_never(part)


def _is_signed_over(blank: Part, parts: list[Part]) -> bool:
    """Blank text between signed blocks is part of what was signed."""
    signed = [n for n, p in enumerate(parts) if isinstance(p, Reasoning) and _reasoning_content(p)]
    return bool(signed) and any(part is blank for part in parts[signed[0] : signed[-1]])


def _is_foreign(empty: Text) -> bool:
    """Whether it exists only to carry another provider's options."""
    return bool(empty.options) and empty.options.keys().isdisjoint(NAMES)


def _reasoning_content(part: Reasoning) -> Block | None:
    if part.options.keys().isdisjoint(NAMES):
        return None
    if (signature := option(part, "signature", str)) is not None:
        return {"reasoningText": {"text": part.text, "signature": signature}}
    for key in ("redactedContent", "redactedData"):
        if (encoded := option(part, key, str)) is None:
            continue
        try:
            # The SDK joins the base64 of each delta, so padding may stand in the middle.
            data = b"".join(map(decode_base64, encoded.split("=")))
        except ValueError:
            refuse(part.path, "invalid-option", f"{key} is not base64: remove this reasoning")
        return {"redactedContent": data}
    return None
