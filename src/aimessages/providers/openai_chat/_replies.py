"""Assistant messages, with the reasoning and signatures that their server wants back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, assert_never, get_args

from ..._adapters.calls import spelled_object
from ..._adapters.files import File
from ..._adapters.notices import Notices
from ..._adapters.openai.options import Item, ReasoningField, cache_breakpoint, text_part
from ..._adapters.prompt import (
    ApprovalResponse,
    Custom,
    Part,
    PromptMessage,
    Reasoning,
    Text,
    ToolCall,
    ToolResult,
)
from ..._adapters.raw import raw_item
from ..._json.javascript import stringify
from .._shared.families import Needs
from .._shared.passes import UNSIGNED
from ._carried import PROVIDER, call_fields, kept_for, message_fields, signed

_FIELDS = get_args(ReasoningField)
_NO_THOUGHT = " "  # Some servers refuse an empty string.


@dataclass
class Replies:
    """Writes a chat's assistant messages in order. None depends on a later one."""

    needs: Needs
    reasoning_field: ReasoningField | None
    notices: Notices
    _has_called: bool = False
    _has_reasoned: bool = False

    def message(self, turn: PromptMessage) -> Item:
        texts, thoughts, calls, all_kept = [], [], [], []
        for part in turn.parts:
            if type(part) is Text:
                texts.append(part)
            elif type(part) is ToolCall:
                calls.append(self._call(part))
            elif type(part) is Reasoning:
                thoughts.append(part)
            else:
                self.notices.left_out(part.path, _why_left_out(part))
            if PROVIDER in part.options and isinstance(part, (Text, Reasoning)):
                all_kept.append(kept_for(part, self.needs))
        message: Item = {"role": "assistant", "content": _content(texts, bool(calls))}
        if thoughts or calls or self.needs.reasoning_in_each_step:
            message.update(self._reasoning(turn, thoughts, bool(calls)))
        if any(all_kept):
            message |= message_fields(all_kept)
        if calls:
            message["tool_calls"] = calls
            if self.needs.signed_calls and "reasoning_details" not in message:
                self._sign(turn, calls[0])
        return message

    def _reasoning(
        self, turn: PromptMessage, thoughts: list[Reasoning], has_calls: bool
    ) -> dict[str, str]:
        self._has_called |= has_calls
        chosen = self.reasoning_field
        required = chosen if has_calls else None
        if self.needs.reasoning_in_each_step and self._has_called:
            required = chosen = chosen or "reasoning_content"
        elif self._has_reasoned and has_calls:
            required = chosen or "reasoning_content"
        fields: dict[str, str] = {}
        for thought in thoughts:
            kept = kept_for(thought, self.needs)
            name = chosen if chosen and thought.options.keys() <= {PROVIDER} else _field_in(kept)
            if name and thought.text:
                fields[name] = fields.get(name, "") + thought.text
            elif not (name or kept):
                self.notices.left_out(thought.path, _why_left_out(thought))
        self._has_reasoned |= "reasoning_content" in fields
        if required and required not in fields:
            fields[required] = _NO_THOUGHT
            message = f"sent a blank {required}, since the server wants one in each step"
            self.notices.warn(turn.path, "added-reasoning", message)
        return fields

    def _sign(self, turn: PromptMessage, first_call: Item) -> None:
        if not ("extra_content" in first_call or "provider_specific_fields" in first_call):
            first_call |= signed(UNSIGNED)
            message = "the first call has no thought signature, so Google's stand-in is sent"
            self.notices.warn(turn.path, "missing-signature", message)

    def _call(self, call: ToolCall) -> Item:
        if call.options and (item := raw_item(call, PROVIDER)):
            is_openais = item.get("type") == "custom"
            takes_it = self.needs.takes_fields_of("openai/" if is_openais else None)
            if takes_it or (is_openais and self.needs.served_by_openai):
                return {**item, "id": call.call_id}
        function = {"name": call.name, "arguments": self._arguments(call)}
        written = {"id": call.call_id, "type": "function", "function": function}
        return written | call_fields(call, self.needs) if call.options else written

    def _arguments(self, call: ToolCall) -> str:
        if isinstance(call.input, dict):
            return stringify(call.input)
        if isinstance(call.input, str) and spelled_object(call.input) is not None:
            return call.input
        self.notices.left_out((*call.path, "input"), "tool input that is not a JSON object")
        return "{}"


def _content(texts: list[Text], has_calls: bool) -> str | list[Item] | None:
    joined = ""
    for text in texts:
        if text.options and cache_breakpoint(text.options):  # Only a part can carry one.
            return [text_part("text", each) for each in texts]
        joined += text.text
    return joined or (None if has_calls else "")


def _field_in(kept: Mapping[str, Any]) -> str | None:
    return kept["field"] if kept.get("field") in _FIELDS else None


def _why_left_out(part: Part) -> str:
    match part:
        case Reasoning() if part.options:
            return "another provider's reasoning"
        case Reasoning():
            return "reasoning: set reasoning_field if the server takes it back"
        case ToolResult():
            return "a tool result inside an assistant message"
        case File():
            return "a file in an assistant message, which Chat Completions cannot hold"
        case Custom() | Text() | ToolCall() | ApprovalResponse():  # Only the first gets this far.
            return "another provider's custom content"
        case _:
            assert_never(part)
