"""Mends to the order of a chat that was trimmed, or begun on another provider."""

from collections.abc import Callable

from .notices import Notices
from .prompt import ApprovalResponse, Part, PromptMessage, ToolCall, ToolResult, refuse_unanswered


def pair_results(
    turns: list[PromptMessage],
    notices: Notices,
    is_own: Callable[[ToolCall], bool] = lambda _: False,
    *,
    joins_replies: bool = False,
) -> list[PromptMessage]:
    """Give each of the application's calls one result, in the turn right after the call's.

    A call that a provider ran goes whole or not at all. `is_own` picks those that this API takes.
    With `joins_replies`, assistant turns in a row count as one.
    """
    pairing = _Pairing(notices, is_own)
    previous = None
    for turn in turns:
        pairing.add(turn, continues=joins_replies and turn.role == previous == "assistant")
        previous = turn.role
    for calls in pairing.waiting.values():
        for call, _ in calls:
            refuse_unanswered(call)
    return pairing.turns


class _Pairing:
    def __init__(self, notices: Notices, is_own: Callable[[ToolCall], bool]) -> None:
        self.turns: list[PromptMessage] = []
        self.waiting: dict[str, list[tuple[ToolCall, PromptMessage]]] = {}
        """Each open call, with the turn that is to hold its result."""
        self._notices = notices
        self._is_own = is_own
        self._provider_call_stays: dict[str, bool] = {}
        self._answers: PromptMessage | None = None

    def add(self, turn: PromptMessage, *, continues: bool) -> None:
        if turn.role != "tool" and not continues:
            self._answers = None
        if turn.role in ("user", "system"):
            self.turns.append(turn)
            return
        parts, turn.parts = turn.parts, []
        if turn.role == "tool" and self._answers:
            self._answers.options, self._answers.path = turn.options, turn.path
            turn = self._answers
        place = len(self.turns) - bool(self._answers)
        if turn is not self._answers:
            self.turns.insert(place, turn)
        for part in parts:
            if home := self._home(part, turn):
                home.parts.append(part)
        if parts and not turn.parts and turn is not self._answers:
            del self.turns[place]

    def _home(self, part: Part, turn: PromptMessage) -> PromptMessage | None:
        if isinstance(part, ToolCall):
            return turn if self._takes_call(part, turn) else None
        if isinstance(part, ApprovalResponse):
            return turn if self._provider_call_stays.get(part.call_id or "", True) else None
        if not isinstance(part, ToolResult):
            return turn
        if calls := self.waiting.get(part.call_id):
            _, home = calls.pop(0)
            if home is not turn:
                self._notices.warn(part.path, "moved-result", "sent right after its call")
            return home
        stays = self._provider_call_stays.get(part.call_id)
        if stays is None:
            self._notices.left_out(part.path, "a result that answers no call before it")
        return turn if stays else None

    def _takes_call(self, call: ToolCall, turn: PromptMessage) -> bool:
        if call.provider_executed:
            stays = self._provider_call_stays[call.call_id] = self._is_own(call)
            if not stays:
                self._notices.left_out(
                    call.path, "a call of a built-in tool that this API cannot take, and its result"
                )
            return stays
        if self._answers is None:
            self._answers = PromptMessage("tool", [], {}, turn.path)
            self.turns.append(self._answers)
        self._provider_call_stays.pop(call.call_id, None)
        self.waiting.setdefault(call.call_id, []).append((call, self._answers))
        return True
