"""The order of a Converse request's messages and blocks, and of the calls that a provider ran."""

from msgspec import Struct
from msgspec.structs import replace

from ..._adapters.notices import Notices
from ..._adapters.prompt import Part, PromptMessage, ToolCall, ToolResult
from ..._adapters.raw import raw_item
from ..._core.errors import Path
from .._shared.families import Needs
from .._shared.passes import (
    CacheMarkers,
    Written,
    calls_last,
    drop_trailing_reasoning,
    is_in_order,
    warn_added_reply,
)
from ._blocks import Block

_ATTACHED = "(A file is attached.)"
_ACKNOWLEDGED = "(The tool results have arrived.)"


class Message(Struct, gc=False):
    role: str
    content: list[Written]


def append(messages: list[Message], role: str, content: list[Written]) -> None:
    """Bedrock has two roles, which alternate."""
    if messages and messages[-1].role == role:
        messages[-1].content.extend(content)
    elif content:
        messages.append(Message(role, content))


def has_content(blocks: list[Written]) -> bool:
    return any(each.kind != "cache" for each in blocks)


class Arranger:
    def __init__(self, needs: Needs, notices: Notices) -> None:
        self._needs = needs
        self._notices = notices
        self._markers = CacheMarkers(notices)

    def messages(self, written: list[Message]) -> list[Block]:
        if self._is_arranged(written):
            return [{"role": m.role, "content": [b.block for b in m.content]} for m in written]
        messages: list[Message] = []
        for message in written:
            if message.role == "assistant":
                message.content = self._reply(message.content)
            if has_content(message.content):
                append(messages, message.role, message.content)
            elif message.content:
                what = "the cache point of a message that has no content"
                self._notices.left_out(message.content[0].path, what)
        if self._needs.no_user_after_result:
            messages = [each for message in messages for each in self._results_apart(message)]
        return [{"role": each.role, "content": self.content(each.content)} for each in messages]

    def _is_arranged(self, written: list[Message]) -> bool:
        """The usual chat, in which nothing below would change anything."""
        if self._needs.no_user_after_result or self._needs.no_signed_reasoning:
            return False
        for message in written:
            if message.role == "user":
                for each in message.content:
                    if each.kind == "cache" or "document" in each.block:
                        return False
            elif not is_in_order(message.content):
                return False
        return True

    def _reply(self, blocks: list[Written]) -> list[Written]:
        if self._needs.no_signed_reasoning and (signed := list(filter(_is_signed, blocks))):
            self._notices.left_out(signed[0].path, "signed reasoning, which another model wrote")
            blocks = [b for b in blocks if not _is_signed(b) and b.block.get("text", "-").strip()]
        if self._needs.reasoning_leads:
            drop_trailing_reasoning(blocks, self._notices)
        return calls_last(blocks, self._notices)

    def _results_apart(self, message: Message) -> list[Message]:
        role, blocks = message.role, message.content
        if role == "user" and "toolResult" in blocks[0].block:
            for index, each in enumerate(blocks):
                if each.kind != "cache" and "toolResult" not in each.block:
                    warn_added_reply(each.path[:1], self._notices)
                    reply = Message("assistant", [Written({"text": _ACKNOWLEDGED}, each.path)])
                    return [Message(role, blocks[:index]), reply, Message(role, blocks[index:])]
        return [message]

    def content(self, blocks: list[Written]) -> list[Block]:
        """Give documents their text, and keep the cache points that Bedrock takes."""
        kept: list[Block] = []
        document: Written | None = None
        for each in blocks:
            if each.kind == "cache":
                kept += self._cache_point(each, kept[-1] if kept else None)
            else:
                kept.append(block := each.block)
                if "document" in block:
                    document = each
        if document and not any("text" in block for block in kept):
            kept.append(self._companion(document.path))
        return kept

    def _companion(self, path: Path) -> Block:
        message = "added a short text, which a document needs beside it"
        self._notices.warn(path, "added-text", message)
        return {"text": _ATTACHED}

    def _cache_point(self, mark: Written, before: Block | None) -> list[Block]:
        if self._needs.no_cache:
            self._notices.left_out(mark.path, "a cache point, since this model has no prompt cache")
        elif before is None or "reasoningContent" in before:
            self._notices.left_out(mark.path, "a cache point that follows reasoning, or nothing")
        elif point := self._markers.admit(mark.block["cachePoint"], mark.path):
            needs_text = "document" in before and before["document"]["format"] != "pdf"
            return [*([self._companion(mark.path)] if needs_text else []), {"cachePoint": point}]
        return []


def _is_signed(written: Written) -> bool:
    return "reasoningText" in written.block.get("reasoningContent", ())


def raw_block(part: ToolCall | ToolResult) -> Block | None:
    item = raw_item(part, "bedrock")
    member = "toolUse" if isinstance(part, ToolCall) else "toolResult"
    return item if item and list(item) == [member] and isinstance(item[member], dict) else None


def sort_out(turns: list[PromptMessage], takes_nova: bool) -> tuple[list[PromptMessage], set[int]]:
    """The turns, and the identities of the calls that go back as Bedrock wrote them.

    Any other call that a provider ran goes as the application's.
    """
    own: set[int] = set()
    written = []
    for turn in turns:
        if turn.role == "assistant" and ToolResult in map(type, turn.parts):
            written += _split_at_results(turn, takes_nova, own)
        else:
            written.append(turn)
    return written, own


def _split_at_results(turn: PromptMessage, takes_nova: bool, own: set[int]) -> list[PromptMessage]:
    turns: list[PromptMessage] = []
    calls: dict[str, ToolCall] = {}
    part: Part
    for part in turn.parts:
        role = turn.role
        if isinstance(part, ToolCall) and part.provider_executed:
            calls[part.call_id] = part
        elif isinstance(part, ToolResult) and (call := calls.pop(part.call_id, None)):
            fits_model = takes_nova or not call.name.startswith("nova_")
            if fits_model and raw_block(call) and raw_block(part):
                own.add(id(call))
            else:
                call.provider_executed, role = False, "tool"
        if not turns or turns[-1].role != role:
            turns.append(replace(turn, role=role, parts=[], options={}))
        turns[-1].parts.append(part)
    turns[-1].options = turn.options
    return turns
