"""Fits a prompt into a budget of tokens."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from aimessages_types import wire

from ..._convert.model_form import model_messages_like
from ..._core.errors import AIMessagesError
from ..._core.options import require_function, require_positive, wrong_option
from .._compact import is_summary_message
from .._shared import Change, HistoryResult, valid_prompt
from .estimate import message_tokens
from .window import Entry, Window, tokens_of, turns_of

_Message = TypeVar("_Message")


class PromptTooLargeError(AIMessagesError, ValueError):
    """The system text and the current round exceed the budget. The text is meant for the user."""

    def __init__(self, tokens: float, max_tokens: int, sentence: str) -> None:
        super().__init__(tokens, max_tokens, sentence)
        self.tokens = tokens
        """The count of the smallest prompt that could be made."""
        self.max_tokens = max_tokens

    def __str__(self) -> str:
        return str(self.args[2])


def fit_messages(
    prompt: Sequence[_Message],
    *,
    max_tokens: int,
    count_tokens: Callable[[wire.ModelMessage], float] | None = None,
) -> HistoryResult[_Message]:
    """Fit model messages into `max_tokens`: shorten old results and files, then drop old turns.

    System messages and the current turn stay whole, or PromptTooLargeError is raised.
    `count_tokens` takes the JSON of one message, and is `estimate_tokens` by default.
    """
    require_positive("max_tokens", max_tokens)
    require_function("count_tokens", count_tokens)

    def count(message: Any) -> float:
        tokens = (count_tokens or message_tokens)(message)
        if not isinstance(tokens, int | float) or not tokens >= 0:
            raise wrong_option("the result of count_tokens", "a number of tokens", tokens)
        return tokens

    entries = [Entry(index, each, count(each)) for index, each in enumerate(valid_prompt(prompt))]
    if tokens_of(entries) <= max_tokens:
        return HistoryResult(list(prompt), [])
    kept = {entry.index for entry in _kept(entries, max_tokens, count)}
    changes: list[Change] = []
    for entry in entries:
        dropped = Change(f"/{entry.index}", "dropped-message", "Removed it with its round.")
        changes += entry.changes if entry.index in kept else [dropped]
    fitted = [entry.message for entry in entries if entry.index in kept]
    return HistoryResult(model_messages_like(fitted, prompt), changes)


def _kept(entries: list[Entry], budget: int, count: Callable[[Any], float]) -> list[Entry]:
    fixed = [entry for entry in entries if entry.message["role"] == "system"]
    turns = turns_of([entry for entry in entries if entry.message["role"] != "system"])
    current = turns.pop() if turns else []
    if (least := tokens_of(fixed + current)) > budget:
        raise PromptTooLargeError(least, budget, _cause(tokens_of(fixed), current, budget))
    # A summary stands for more than any turn, but it must not crowd out the turns after it.
    room = min(budget - least, (budget - tokens_of(fixed)) / 2)
    if turns and _is_summary(turns[0][0]) and turns[0][0].tokens <= room:
        fixed.append(turns[0].pop(0))
    window = Window(budget, count)
    for turn in filter(None, turns):
        window.add(turn, tokens_of([entry for entry in fixed if entry.index < turn[-1].index]))
    window.make_requests(current, tokens_of(fixed))
    window.make_room(tokens_of(fixed), tokens_of(current))
    return fixed + window.entries() + current


def _is_summary(entry: Entry) -> bool:
    return entry.message["role"] == "user" and is_summary_message(entry.message)


def _cause(system_tokens: float, current: list[Entry], budget: int) -> str:
    if system_tokens >= budget:
        return "The assistant's instructions and tools leave no room for a message."
    if system_tokens + current[0].tokens > budget:
        return "This message is too long for the model. Send a shorter one, or smaller files."
    return "This reply and its tool results have grown too long for the model. Send a new message."
