"""A history under repair: copies of valid messages, sorted by what they hold."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from operator import itemgetter
from typing import Any, TypeAlias, TypeGuard, TypeVar, assert_never

from typing_extensions import TypedDict, TypeIs

from aimessages_types import wire

from ..._app import AppSchema
from ..._core.errors import Path, pointer
from ..._core.file_data import is_url
from ..._core.parts import ToolPart, is_data_part, is_tool_part
from .._shared import Change

BEFORE_REPAIR = "beforeRepair"
ITEM_PROVIDERS = ("openai", "azure")
"""They link reasoning to what follows it, by item ids."""
STEP_OPENERS = ("step-start", "steering-message")


class Holder(TypedDict):
    """A message, or a steering message inside a reply."""

    parts: list[wire.UIMessagePart]


Node: TypeAlias = Holder | wire.UIMessagePart
_Holder = TypeVar("_Holder", bound=Holder)


@dataclass
class WorkingChat:
    """The messages that the rules edit, with the options and the account of one repair.

    A rule sets the keys of messages and parts, and edits nothing below them.
    """

    drops_unfinished: bool = False
    app: AppSchema | None = None
    holds_models: bool = False
    lists_changes: bool = True
    """Without the list, no place in the input need be found."""
    messages: list[wire.UIMessage] = field(default_factory=list)
    calls: list[ToolPart] = field(default_factory=list)
    """Those of the replies."""
    replies_with_calls: list[wire.UIMessage] = field(default_factory=list)
    replies_with_linked_reasoning: list[wire.UIMessage] = field(default_factory=list)
    unusual: list[wire.UIMessage] = field(default_factory=list)
    """Those with no, blank or cut-off text, text after a call, a broken file or a rare part."""
    changes: list[Change] = field(default_factory=list)
    reports: int = 0
    set_aside: set[int] = field(default_factory=set)
    last_unsaved_question: int = -1
    """The index of the last user message that was set aside."""
    rule: str = ""
    """The rule at work. Its name is the code of the changes that it reports."""
    _nodes: list[Node] = field(default_factory=list)
    """As they were read: each message or steering message, and then its parts."""
    _holders: list[tuple[int, Path]] = field(default_factory=list)
    """The place of each of these messages in `_nodes`, and in the input."""

    def read(self, index: int, given: wire.UIMessage) -> None:
        """The one walk over all parts. After it, a rule visits only the list that concerns it.

        No rule gives a message what would have put it on another list.
        """
        message = given.copy()
        parts = self._copy_parts(message, (index,))
        is_reply = message["role"] == "assistant"
        is_unusual = is_linked = speaks = has_call = follows_call = False
        for part in parts:  # Told apart in place, as guards would cost a call each.
            kind = part["type"]
            if kind == "step-start":
                follows_call = False
            elif kind == "text":
                speaks = True
                is_unusual = is_unusual or follows_call or not part["text"].strip()
            elif kind == "reasoning":
                is_unusual = is_unusual or follows_call or not part["text"].strip()
                if metadata := part.get("providerMetadata"):
                    is_linked = is_linked or not metadata.keys().isdisjoint(ITEM_PROVIDERS)
                    is_unusual = is_unusual or part.get("state") == "streaming"
            elif kind == "source-url" or (prefix := kind[:5]) == "data-":
                continue
            elif is_reply and (prefix == "tool-" or kind == "dynamic-tool"):
                self.calls.append(part)
                has_call = follows_call = True
            elif kind == "file" and is_reachable(part):
                speaks = speaks or message["role"] == "user"
            elif is_content(part):
                is_unusual = True
        for position, part in enumerate(parts) if is_unusual else ():
            if is_steering(part):
                self._copy_parts(part, (index, "parts", position))
        if has_call:
            self.replies_with_calls.append(message)
        if is_linked and is_reply:
            self.replies_with_linked_reasoning.append(message)
        if is_unusual or not (is_reply or speaks):
            self.unusual.append(message)
        self.messages.append(message)

    def _copy_parts(self, holder: Holder, path: Path) -> list[Any]:
        parts = holder["parts"] = [part.copy() for part in holder["parts"]]
        self._holders.append((len(self._nodes), path))
        self._nodes.append(holder)
        self._nodes += parts
        return parts

    def unusual_replies(self) -> list[wire.UIMessage]:
        return [message for message in self.unusual if message["role"] == "assistant"]

    @cached_property
    def _places(self) -> dict[int, int]:
        """In `_nodes`, by identity. A chat that needs no change never pays for this."""
        return dict(zip(map(id, self._nodes), count()))

    def path_of(self, node: Node) -> Path:
        """Where a message or part stood in the input."""
        place = self._places[id(node)]
        start, path = self._holders[bisect(self._holders, place, key=itemgetter(0)) - 1]
        return path if place == start else (*path, "parts", place - start - 1)

    def index_of(self, message: wire.UIMessage) -> int:
        return int(self.path_of(message)[0])

    def standing_for(self, old: Node, new: wire.UIMessagePart) -> wire.UIMessagePart:
        """Returns `new`, whose changes are now reported at the place of `old`."""
        self._places[id(new)] = self._places[id(old)]
        return new

    def report(self, node: Node, sentence: str, *keys: str) -> None:
        self.reports += 1
        if self.lists_changes:
            self.changes.append(Change(pointer((*self.path_of(node), *keys)), self.rule, sentence))

    def remove_calls(self, calls: Sequence[ToolPart]) -> None:
        if gone := identities(calls):
            self.calls = [call for call in self.calls if id(call) not in gone]
            for reply in self.replies_with_calls:
                reply["parts"] = [part for part in reply["parts"] if id(part) not in gone]

    def remove_messages(self, messages: Sequence[wire.UIMessage]) -> None:
        if gone := identities(messages):
            self.remove_calls([p for each in messages for p in each["parts"] if is_tool_part(p)])
            replies = self.replies_with_calls, self.replies_with_linked_reasoning
            for listed in (self.messages, self.unusual, *replies):
                listed[:] = [message for message in listed if id(message) not in gone]


def copied(holder: _Holder) -> _Holder:
    copy = holder.copy()
    copy["parts"] = [part.copy() for part in holder["parts"]]
    return copy


def identities(nodes: Iterable[Node]) -> set[int]:
    """Two parts can be equal, and only one of them at fault."""
    return set(map(id, nodes))


def edit(node: Any, /, *removed: str, **written: object) -> None:
    """For what the types cannot follow: a part that turns into another, and keys of our own."""
    for key in removed:
        node.pop(key, None)
    node.update(written)


def before_repair(holder: Mapping[str, object], taken: Mapping[str, object]) -> list[object]:
    """What repair has taken from a message or part, after what it took before."""
    earlier = holder.get(BEFORE_REPAIR, [])
    return [*(earlier if isinstance(earlier, list) else [earlier]), taken]


def is_prose(part: wire.UIMessagePart) -> TypeIs[wire.TextUIPart | wire.ReasoningUIPart]:
    return part["type"] in ("text", "reasoning")


def is_reachable(file: wire.FileUIPart | wire.ReasoningFileUIPart) -> bool:
    return (file["type"] == "file" and "providerReference" in file) or is_url(file["url"])


def is_steering(part: wire.UIMessagePart) -> TypeGuard[Holder]:
    return part["type"] == "steering-message"


def is_content(part: wire.UIMessagePart) -> bool:
    """Whether this part of a reply is for the model, and not only for the page."""
    if is_tool_part(part):
        return True
    if is_data_part(part):
        return False
    match part["type"]:
        case "step-start" | "source-url" | "source-document":
            return False
        case "text" | "file" | "reasoning" | "reasoning-file" | "custom" | "steering-message":
            return True
        case _:
            assert_never(part)


def steps_of(reply: wire.UIMessage) -> Iterator[list[wire.UIMessagePart]]:
    """The parts of each model call, with the boundary that opens it."""
    step: list[wire.UIMessagePart] = []
    for part in reply["parts"]:
        if step and part["type"] in STEP_OPENERS:
            yield step
            step = []
        step.append(part)
    yield step


def steps_with_content(reply: wire.UIMessage) -> list[list[wire.UIMessagePart]]:
    return [step for step in steps_of(reply) if any(map(is_content, step))]
