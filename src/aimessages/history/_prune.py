"""Shortens a prompt by taking out reasoning and tool calls, as the SDK does."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, get_args, overload

from aimessages_types import wire

from .._adapters.raw import RAW_CALL
from .._convert.model_form import model_messages_like
from .._core.errors import InvalidOptionError, pointer, shorten
from .._core.issues import describe_value
from .._core.options import read_names, require_choice
from ._shared import Change, HistoryResult, valid_prompt

if TYPE_CHECKING:
    from .. import models

_Reasoning: TypeAlias = Literal["none", "all", "before-last-message"]
_ToolCalls: TypeAlias = str | Sequence[Mapping[str, Any]]
_EmptyMessages: TypeAlias = Literal["remove", "keep"]

_SPAN = re.compile(r"all|(?P<one>before-last-message)|before-last-(?P<count>[0-9]{1,99})-messages")
_TOOL_CALLS_FORMS = 'tool_calls takes a string, or a list of {"type": ..., "tools": [...]}'
_CALL_PARTS = ("tool-call", "tool-result")
_APPROVAL_PARTS = ("tool-approval-request", "tool-approval-response")


@overload
def prune_messages(
    messages: Sequence[Mapping[str, Any]],
    *,
    reasoning: _Reasoning = "none",
    tool_calls: _ToolCalls = "none",
    empty_messages: _EmptyMessages = "remove",
    whole_units: bool = False,
) -> HistoryResult[wire.ModelMessage]: ...
@overload
def prune_messages(
    messages: Sequence["models.ModelMessage"],
    *,
    reasoning: _Reasoning = "none",
    tool_calls: _ToolCalls = "none",
    empty_messages: _EmptyMessages = "remove",
    whole_units: bool = False,
) -> HistoryResult["models.ModelMessage"]: ...
def prune_messages(
    messages: Sequence[Any],
    *,
    reasoning: _Reasoning = "none",
    tool_calls: _ToolCalls = "none",
    empty_messages: _EmptyMessages = "remove",
    whole_units: bool = False,
) -> HistoryResult[Any]:
    """Prune model messages. `.messages` is the SDK's result, and `.changes` lists what went.

    `tool_calls` is "none", "all", "before-last-message" or "before-last-N-messages", or a list of
    rules such as `{"type": "all", "tools": ["search"]}`. `whole_units` goes beyond the SDK: it
    leaves no half of a pair of OpenAI items, and no message of reasoning alone.
    """
    require_choice("reasoning", reasoning, get_args(_Reasoning))
    require_choice("empty_messages", empty_messages, get_args(_EmptyMessages))
    rules = _read_rules(tool_calls)
    history = valid_prompt(messages)
    prompt = [_PrunedMessage(index, json) for index, json in enumerate(history)]
    if reasoning != "none":
        for message in prompt if reasoning == "all" else prompt[:-1]:
            message.remove_reasoning("pruned-reasoning")
    for rule in rules:
        _prune_tools(prompt, rule)
    pruned, changes = [], []
    for message in prompt:
        if whole_units:
            message.keep_units_whole()
        changes += message.changes()
        if (content := message.content()) or empty_messages == "keep":
            pruned.append({**message.json, "content": content})
        else:
            changes.append(
                Change(f"/{message.index}", "pruned-message", "Removed an empty message.")
            )
    return HistoryResult(model_messages_like(pruned, messages), changes)


class _Rule(NamedTuple):
    spared_messages: int
    tools: frozenset[str] | None

    def covers(self, tool: str | None) -> bool:
        return self.tools is None or tool is None or tool in self.tools


def _read_rules(tool_calls: _ToolCalls) -> list[_Rule]:
    if isinstance(tool_calls, str):
        return [] if tool_calls == "none" else [_read_rule({"type": tool_calls})]
    if not isinstance(tool_calls, Iterable):
        raise InvalidOptionError(_TOOL_CALLS_FORMS)
    return [_read_rule(rule) for rule in tool_calls]


def _read_rule(rule: object) -> _Rule:
    # A misspelt "tools" would otherwise prune every tool.
    if not isinstance(rule, Mapping) or not rule.keys() <= {"type", "tools"}:
        raise InvalidOptionError(_TOOL_CALLS_FORMS)
    kind = rule.get("type")
    if not (span := isinstance(kind, str) and _SPAN.fullmatch(kind)):
        raise InvalidOptionError(
            'tool_calls must say "all", "before-last-message" or "before-last-N-messages", '
            f"not {describe_value(kind)}"
        )
    if isinstance(tools := rule.get("tools"), str):
        raise InvalidOptionError(f"tools must be a list of names: write [{shorten(tools, 40)!r}]")
    names = None if tools is None else read_names("tools", tools)
    return _Rule(1 if span["one"] else int(span["count"] or 0), names)


def _prune_tools(prompt: list["_PrunedMessage"], rule: _Rule) -> None:
    """What the spared messages refer to stays, wherever it stands."""
    cut = max(len(prompt) - rule.spared_messages, 0)
    tool_of_call = {part["toolCallId"]: part["toolName"] for part in _parts(prompt, *_CALL_PARTS)}
    requests = [(p["approvalId"], p["toolCallId"]) for p in _parts(prompt, "tool-approval-request")]
    tool_of_approval = {key: tool_of_call[call] for key, call in requests if call in tool_of_call}
    approvals = {part["approvalId"] for part in _parts(prompt[cut:], *_APPROVAL_PARTS)}
    calls = {part["toolCallId"] for part in _parts(prompt[cut:], *_CALL_PARTS)}
    calls |= {call for key, call in dict(requests).items() if key in approvals}

    def goes(part: Mapping[str, Any]) -> bool:
        if part["type"] in _CALL_PARTS:
            return part["toolCallId"] not in calls and rule.covers(part["toolName"])
        if part["type"] in _APPROVAL_PARTS:
            key = part["approvalId"]
            return key not in approvals and rule.covers(tool_of_approval.get(key))
        return False

    for message in prompt[:cut]:
        if positions := {position for position, part in message.parts.items() if goes(part)}:
            message.remove_tool_parts(positions)


def _parts(prompt: list["_PrunedMessage"], *kinds: str) -> list[Any]:
    return [part for message in prompt for part in message.parts.values() if part["type"] in kinds]


class _PrunedMessage:
    """Keeps the remaining parts under their original positions, so that paths fit the input."""

    def __init__(self, index: int, message: Mapping[str, Any]) -> None:
        self.index = index
        self.json = message
        content = message["content"]
        self.given: dict[int, Any] = {} if isinstance(content, str) else dict(enumerate(content))
        self.parts = dict(self.given)
        self._changes: dict[int, Change] = {}

    def content(self) -> Any:
        return list(self.parts.values()) if self.given else self.json["content"][:]

    def changes(self) -> list[Change]:
        return [self._changes[position] for position in sorted(self._changes)]

    def remove(self, positions: Iterable[int], code: str, why: str) -> None:
        for position in list(positions):
            if part := self.parts.pop(position, None):
                self._note(position, code, f"Removed the {part['type']} part{why}.")

    def remove_reasoning(self, code: str, why: str = "") -> None:
        self.remove((n for n, part in self.parts.items() if _is_reasoning(part)), code, why)

    def remove_tool_parts(self, positions: set[int]) -> None:
        """Reasoning goes too, if all that it led to goes."""
        for reasoning, sequel in _units(self.parts):
            if sequel and positions.issuperset(sequel):
                self.remove(reasoning, "pruned-with-sequel", ", as all that it led to is gone")
        self.remove(positions, "pruned-tool-part", "")

    def keep_units_whole(self) -> None:
        """OpenAI refuses a stored reasoning item without the next item, and the reverse."""
        for reasoning, sequel in _units(self.given):
            providers = {name for n in reasoning for name in _storing_providers(self.given[n])}
            if providers and sequel and sequel[0] not in self.parts:
                self.remove(reasoning, "pruned-with-sequel", ", as the item after it is gone")
            if providers and reasoning[0] not in self.parts:
                for position in self.parts.keys() & sequel:
                    self._unlink(position, providers)
        if all(map(_is_reasoning, self.parts.values())):
            self.remove_reasoning("pruned-lone-reasoning", ", as its message holds nothing else")

    def _unlink(self, position: int, providers: set[str]) -> None:
        part = self.parts[position]
        if linked := providers & _storing_providers(part):
            options = dict(part["providerOptions"])
            for name in linked:
                options[name] = {k: v for k, v in options[name].items() if k != "itemId"}
            self.parts[position] = {**part, "providerOptions": options}
            self._note(position, "pruned-item-id", "Removed the itemId, as its reasoning is gone.")
        if "openai" in providers and _is_built_in_call(part):
            # Its item's id is also its call id, or lies in the raw item, so it cannot be removed.
            options = dict(self.parts[position].get("providerOptions", {}))
            options["openai"] = {**options.get("openai", {}), "reasoningPruned": True}
            self.parts[position] = {**part, "providerOptions": options}
            self._note(position, "pruned-item-id", "Marked the call, as its reasoning is gone.")

    def _note(self, position: int, code: str, text: str) -> None:
        self._changes[position] = Change(pointer((self.index, "content", position)), code, text)


def _is_reasoning(part: Mapping[str, Any]) -> bool:
    return part["type"] in ("reasoning", "reasoning-file")


def _is_built_in_call(part: Mapping[str, Any]) -> bool:
    is_raw = RAW_CALL in part.get("providerOptions", {}).get("openai", {})
    return part["type"] == "tool-call" and (is_raw or bool(part.get("providerExecuted")))


def _storing_providers(part: Mapping[str, Any]) -> set[str]:
    return {name for name, given in part.get("providerOptions", {}).items() if "itemId" in given}


def _units(parts: Mapping[int, Any]) -> Iterator[tuple[list[int], list[int]]]:
    """The positions of each run of reasoning, and of the parts from there to the next run."""
    runs = [list(run) for _, run in groupby(parts, lambda n: _is_reasoning(parts[n]))]
    for run, sequel in zip(runs, [*runs[1:], []], strict=False):
        if _is_reasoning(parts[run[0]]):
            yield run, sequel
