"""Model messages as the input items of OpenAI's Responses API."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ..._adapters.notices import Notices
from ..._adapters.openai.general import kept_item
from ..._adapters.openai.hosted import ID_PREFIXES, ran_at_openai
from ..._adapters.openai.options import Item, marked_text, openai_options
from ..._adapters.prompt import (
    ApprovalResponse,
    Part,
    PromptMessage,
    Reasoning,
    ToolCall,
    ToolResult,
)
from ..._core.fields import not_none
from .._shared.request import Draft, Tools, require_definitions
from .._shared.tool_schemas import Tool
from ._content import Calls, Content
from ._mcp import read_approvals
from ._replay import Replay

_MID_CHAT_SETTINGS = ("reasoningEffortUpdate", "textFormatUpdate", "additionalTools")
_WHY_UNLINKED = "the reasoning that OpenAI stored with it is not in the chat"


def declare_tools(
    draft: Draft, tools: Tools | None, provider_tools: Sequence[Mapping[str, Any]]
) -> list[Item]:
    require_definitions(provider_tools)
    taken = [
        each.get("name") or str(each.get("type")).removesuffix("_use_preview")
        for each in provider_tools
    ]
    return [*map(_function, draft.tools(tools, taken)), *map(dict, provider_tools)]


def _function(tool: Tool) -> Item:
    # Left to itself the API is strict, which makes every optional argument required.
    return not_none(
        type="function",
        name=tool.name,
        description=tool.description,
        parameters=tool.input_schema,
        strict=False,
    )


def input_items(draft: Draft, *, stored: bool, reasons: bool) -> list[Item]:
    turns, notices = draft.read("openai"), draft.notices
    if stored and _may_be_unlinked(draft.usual_calls):
        turns = _unlink_calls(turns, notices, always_reasons=reasons and draft.needs.always_reasons)
    turns = draft.with_sound_calls(draft.paired(turns, ran_at_openai))
    content = Content(draft.attachments, notices)
    calls = Calls(turns, notices, content)
    replay = Replay(turns, notices, calls, stored=stored, reasons=reasons)
    items = replay.items
    for turn in turns:
        if turn.role == "assistant":
            replay.add_reply(turn)
            continue
        replay.end_reply()
        if turn.role == "user":
            items.append({"role": "user", "content": content.of_user(turn.parts)})
        elif turn.role == "tool":
            for part in turn.parts:
                if type(part) is ApprovalResponse:
                    replay.add_answer(part)
                # The denial of a provider's call is in its approval response.
                elif type(part) is ToolResult and part.call_id not in replay.provider_calls:
                    items.append(calls.result_item(part))
                    if part.options:
                        _warn_of_settings(part, notices)
        elif not _warn_of_settings(turn, notices) or turn.text:
            text = marked_text("input_text", turn.text, turn.options)
            items.append({"role": "developer" if reasons else "system", "content": text})
    replay.end_reply()
    return items


def _warn_of_settings(holder: PromptMessage | ToolResult, notices: Notices) -> bool:
    options = openai_options(holder.options)
    names = [name for name in _MID_CHAT_SETTINGS if options.get(name) is not None]
    for name in names:
        notices.left_out(holder.path, f"the option {name}: set it on the request")
    return bool(names)


def _unlink_calls(
    turns: list[PromptMessage], notices: Notices, *, always_reasons: bool
) -> list[PromptMessage]:
    """The API refuses the id of its own call once the reasoning stored with it is gone.

    Make each such call a function call, or leave it out where that cannot hold it.
    """
    approvals = read_approvals(turns)
    gone: set[str | None] = {None}  # An answer has no call id once its request is trimmed away.
    mended: list[PromptMessage] = []
    for turn in turns:
        # A reply that ends the chat is to be continued, so only a mark changes it.
        for call in list(_unlinked(turn, always_reasons and turn is not turns[-1])):
            approval = approvals.get(call.call_id)
            if approval and (approval.call is not call or _is_in(approval.answer, turns[-1])):
                continue  # It follows an approval and needs no reasoning, or it has yet to run.
            result = next((p for p in turn.parts if _answers(p, call)), None)
            is_image = call.call_id.startswith(ID_PREFIXES["image_generation"])
            if call.provider_executed and (approval or is_image or not result):
                notices.left_out(
                    call.path, f"a call of OpenAI's and its result, since {_WHY_UNLINKED}"
                )
                turn.parts = [p for p in turn.parts if p is not call and p is not result]
                gone.add(call.call_id)
                continue
            notices.warn(call.path, "changed-call", f"sent as a function call: {_WHY_UNLINKED}")
            call.options, call.provider_executed = {}, False
            if result:
                after = next(n for n, part in enumerate(turn.parts, 1) if part is call)
                mended += [replace(turn, parts=turn.parts[:after])]
                mended += [PromptMessage("tool", [result], {}, turn.path)]
                turn.parts = [part for part in turn.parts[after:] if part is not result]
        if turn.role == "tool" and turn is not turns[-1]:
            for part in list(turn.parts):
                if isinstance(part, ApprovalResponse) and part.call_id in gone:
                    notices.left_out(part.path, "an approval whose request is not sent")
                    turn.parts.remove(part)
        mended.append(turn)
    return mended


def _may_be_unlinked(usual_calls: list[ToolCall] | None) -> bool:
    """Of the application's own calls, only one that `prune_messages` has marked can be."""
    return usual_calls is None or any(
        "reasoningPruned" in openai_options(call.options) for call in usual_calls if call.options
    )


def _unlinked(turn: PromptMessage, always_reasons: bool) -> Iterator[ToolCall]:
    """`prune_messages` marks them. Without its mark, only a model that always reasons tells."""
    is_led_to = not always_reasons
    for part in turn.parts if turn.role == "assistant" else ():
        if isinstance(part, Reasoning):
            is_led_to = is_led_to or "itemId" in openai_options(part.options)
        elif isinstance(part, ToolCall):
            is_hosted = part.provider_executed and ran_at_openai(part) and not kept_item(part)
            # The response to an approval opens with the MCP call, and has no reasoning before it.
            may_be_approved = part is turn.parts[0] and part.call_id.startswith("mcp_")
            is_unlinked = is_hosted and not (is_led_to or may_be_approved)
            if is_unlinked or openai_options(part.options).get("reasoningPruned"):
                yield part


def _answers(part: Part, call: ToolCall) -> bool:
    return isinstance(part, ToolResult) and part.call_id == call.call_id


def _is_in(part: Part, turn: PromptMessage) -> bool:
    return any(each is part for each in turn.parts)
