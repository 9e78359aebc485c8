"""Model messages as the `system`, `messages` and `tools` of Anthropic's Messages API."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from ..._adapters.anthropic.content import Content
from ..._adapters.anthropic.files import Block, own
from ..._adapters.anthropic.replay import Replay
from ..._adapters.anthropic.server_tools import WEB_SEARCH
from ..._adapters.prompt import JAVASCRIPT_SPACE, Part, PromptMessage, Text, ToolResult
from ..._core.errors import InvalidOptionError
from ..._core.fields import not_none
from .._shared.passes import (
    CacheMarkers,
    Kind,
    Written,
    added_user_text,
    calls_last,
    drop_trailing_reasoning,
    filler_text,
    is_in_order,
    warn_system_as_user,
)
from .._shared.request import Draft, Tools, require_definitions, search_settings

_THINKING = ("thinking", "redacted_thinking")
_KINDS: dict[str, Kind] = {"tool_use": "call", **dict.fromkeys(_THINKING, "reasoning")}
# The API takes no cache marker on these, and tool calls must not be moved across them.
_FIXED_BLOCKS = (*_THINKING, "fallback")
_SYSTEM_BETAS = {
    "clear_at": "mid-conversation-system-clear-at-2026-08-21",
    "output_config": "mid-conversation-output-config-2026-07-01",
}


def declare_tools(
    draft: Draft,
    tools: Tools | None,
    web_search: bool | Mapping[str, Any],
    provider_tools: Sequence[Mapping[str, Any]],
) -> list[Block]:
    require_definitions(provider_tools)
    taken = [t.get("name") or str(t.get("type")).partition("_toolset")[0] for t in provider_tools]
    declared = [
        not_none(
            name=tool.name,
            description=tool.description,
            input_schema=tool.input_schema,
            eager_input_streaming=True,
        )
        for tool in draft.tools(tools, taken)
    ]
    if (settings := search_settings(web_search)) is not None:
        if WEB_SEARCH in (tools or {}):
            message = "web_search is the name of Anthropic's search, so take it out of tools"
            raise InvalidOptionError(message)
        declared.append({"type": "web_search_20250305", "name": WEB_SEARCH, **settings})
    return [*declared, *map(dict, provider_tools)]


class Conversation:
    """Writes the turns of one request, and gathers the beta headers that they need."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._notices = draft.notices
        self._replay = Replay(draft.notices)
        self._content = Content(draft.attachments, self._replay, draft.notices)
        self.betas = self._content.betas
        self._system: list[Block] | None = None
        self._messages: list[Block] = []
        self._markers = CacheMarkers(draft.notices)

    def fields(self, turns: list[PromptMessage]) -> Block:
        turns = self._draft.paired(turns, self._replay.is_own)
        self._replay.pair(turns)
        turns = self._draft.with_sound_calls(turns)
        roles = ["user" if turn.role == "tool" else turn.role for turn in turns]
        start = 0
        for end, (role, following) in enumerate(pairwise([*roles, None]), 1):
            if role == following:
                continue
            if role == "user":
                self._add_user(turns[start:end])
            elif role == "assistant":
                self._add_assistant(turns[start:end], turns[-1])
            else:
                self._add_system(turns[start:end], start == 0, following != "user")
            start = end
        self._content.files.cite_all_or_none()
        container = self._content.container
        return not_none(system=self._system, messages=self._messages, container=container)

    def _add_user(self, turns: list[PromptMessage]) -> None:
        content: list[Block] = []
        for turn in turns:
            content += self._input_blocks(turn)
        if turns[-1].role == "user":
            self._content.container = None  # No program waits any longer.
            if not content:
                content = [{"type": "text", "text": filler_text(turns[-1].path, self._notices)}]
        if content:
            self._messages.append({"role": "user", "content": content})

    def _add_system(self, turns: list[PromptMessage], is_first: bool, before_reply: bool) -> None:
        messages = [self._system_message(turn) for turn in turns]
        has_controls = any(message.keys() & _SYSTEM_BETAS for message in messages)
        if is_first or (self._system is None and not has_controls):
            self._system = [block for message in messages for block in message["content"]]
            pairs = zip(turns, messages, strict=True)
            messages = [message for turn, message in pairs if self._stays_inline(turn, message)]
        elif not any(message["content"] for message in messages) or (
            before_reply and self._messages and self._messages[-1]["role"] == "user"
        ):
            self.betas.add("mid-conversation-system-2026-04-07")
        else:
            warn_system_as_user(turns[0].path, self._notices)
            content = [block for message in messages for block in message["content"]]
            messages = [{"role": "user", "content": content}]
        messages = [each for each in messages if each["content"] or each.keys() & _SYSTEM_BETAS]
        self._messages += messages
        for message in messages:
            self.betas.update(beta for name, beta in _SYSTEM_BETAS.items() if name in message)

    def _system_message(self, turn: PromptMessage) -> Block:
        settings = own(turn.options)
        if settings.get("toolChanges"):
            self._notices.left_out(turn.path, "toolChanges: give the tools to to_request instead")
        effort = not_none(effort=settings.get("effort"))
        controls = not_none(clear_at=settings.get("clearAt"), output_config=effort or None)
        is_only_controls = controls and _is_empty_text(turn.parts[0])
        content = [] if is_only_controls else self._input_blocks(turn)
        return {"role": "system", "content": content, **controls}

    def _stays_inline(self, turn: PromptMessage, message: Block) -> bool:
        """Of the opening system messages, only one that sets nothing but the effort does."""
        if not message["content"] and "clear_at" not in message:
            return True
        if message.keys() & _SYSTEM_BETAS:
            self._notices.left_out(turn.path, "clearAt and effort, which the system prompt lacks")
        return False

    def _add_assistant(self, turns: list[PromptMessage], last_turn: PromptMessage) -> None:
        content: list[Written] = []
        for turn in turns:
            blocks = self._reply_blocks(turn, is_prefill=turn is last_turn)
            is_buried = content and blocks and _would_bury(content, blocks[0])
            if is_buried and _has_open_call(content):  # Nothing may part a call from its result.
                self._notices.left_out(blocks[0].path, "reasoning that cannot open its message")
                blocks = [each for each in blocks if each.kind != "reasoning"]
            elif is_buried:
                between = added_user_text("reasoning", turn.path, self._notices)
                self._add_reply(content, is_last=False)
                self._messages.append(
                    {"role": "user", "content": [{"type": "text", "text": between}]}
                )
                content = []
            content += blocks
        self._add_reply(content, is_last=turns[-1] is last_turn)

    def _add_reply(self, content: list[Written], *, is_last: bool) -> None:
        if is_last or not is_in_order(content):
            content = self._without_blanks(content)
            drop_trailing_reasoning(content, self._notices)
            if content and is_last and (last := content[-1].block)["type"] == "text":
                last["text"] = last["text"].rstrip(JAVASCRIPT_SPACE)
            content = calls_last(content, self._notices)
        if blocks := [each.block for each in content]:
            self._messages.append({"role": "assistant", "content": blocks})

    def _without_blanks(self, content: list[Written]) -> list[Written]:
        kept: list[Written] = []
        for index, each in enumerate(content):
            block, path = each.block, each.path
            if block["type"] != "text" or block["text"].strip() or _parts_citations(content, index):
                kept.append(each)
            elif kept and kept[-1].block["type"] == "text":
                kept[-1].block["text"] += block["text"]
                self._notices.warn(path, "joined-text", "joined blank text to the text before it")
            else:
                self._notices.left_out(path, "blank text, which Anthropic refuses")
        return kept

    def _input_blocks(self, turn: PromptMessage) -> list[Block]:
        blocks = []
        for part in turn.parts:
            block = self._content.input_block(part)
            has_inner = type(part) is ToolResult and (part.output_options or part.kind == "content")
            if turn.options or part.options or has_inner:
                self._mark(block, part, turn)
            if block:
                blocks.append(block)
        return blocks

    def _reply_blocks(self, turn: PromptMessage, *, is_prefill: bool) -> list[Written]:
        turn.parts = [
            p for p in turn.parts if type(p) is not Text or p.text or not _is_empty_text(p)
        ]
        last = turn.parts[-1] if is_prefill and turn.parts else None
        if type(last) is Text and own(last.options).get("type") != "compaction":
            # The model continues this text, and the API refuses it if it ends in a space.
            last.text = last.text.strip(JAVASCRIPT_SPACE)
        blocks = []
        for part in turn.parts:
            block = self._content.reply_block(part)
            if turn.options or part.options or type(part) is ToolResult:
                self._mark(block, part, turn)
            if block:
                kind = _KINDS.get(block["type"], "other")
                blocks.append(Written(block, part.path, kind, block["type"] in _FIXED_BLOCKS))
        return blocks

    def _item_marker(self, part: ToolResult) -> Any:
        # The API's marker is on the whole result. The SDK looks at the first item with options.
        items = [item for item in part.value if item.options]
        for item in items[1:]:
            if _cache_marker(item.options):
                self._notices.left_out(item.path, "a cache marker: put it on the tool result")
        return _cache_marker(items[0].options) if items else None

    def _mark(self, block: Block | None, part: Part, turn: PromptMessage) -> None:
        """Give the block the cache marker of its part, of a tool's output or of its message."""
        marker = part.options and _cache_marker(part.options)
        if not marker and type(part) is ToolResult:
            if part.kind == "content":
                marker = self._item_marker(part)
            elif part.output_options:
                marker = _cache_marker(part.output_options)
        if not marker and turn.options and part is turn.parts[-1]:
            marker = _cache_marker(turn.options)
        if not marker:
            return
        path = part.path
        if not block or block["type"] in (*_FIXED_BLOCKS, "container_upload", "mcp_tool_listing"):
            self._markers.count += 1  # As in the SDK, it uses up a place.
            self._notices.left_out(path, "a cache marker, which this part cannot carry")
        elif marker := self._markers.admit(marker, path):
            block["cache_control"] = marker


def _cache_marker(options: Mapping[str, Any]) -> Any:
    settings = options.get("anthropic")
    return settings and (settings.get("cacheControl") or settings.get("cache_control"))


def _is_empty_text(part: Part) -> bool:
    return isinstance(part, Text) and not (part.text or own(part.options).get("encryptedContent"))


def _would_bury(content: list[Written], following: Written) -> bool:
    """Whether reasoning would be joined to content that does not open with reasoning."""
    for each in content:
        if each.block["type"] not in ("compaction", "fallback"):
            return following.kind == "reasoning" and each.kind != "reasoning"
    return False


def _has_open_call(content: list[Written]) -> bool:
    answered = [each.block.get("tool_use_id") for each in content]
    calls = (each.block for each in content if each.block["type"].endswith("tool_use"))
    return any(call.get("id") not in answered for call in calls)


def _parts_citations(content: list[Written], index: int) -> bool:
    """Anthropic itself writes a blank block between two cited passages."""
    around = content[max(index - 1, 0) : index + 2 : 2]
    return bool(content[index].block["text"]) and sum("citations" in e.block for e in around) > 1
