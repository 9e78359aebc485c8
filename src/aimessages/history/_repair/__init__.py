"""Makes a stored chat safe to send."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from aimessages_types import wire
from aimessages_types.validators.ui_message import check_ui_message, check_ui_messages

from ..._app import AppSchema
from ..._core.boundary import as_json, holds_models
from ..._core.errors import InvalidOptionError, shorten
from ..._core.options import read_names, require_choice, require_type
from ..._core.parts import ToolPart
from .._shared import HistoryResult, in_given_class, require_list
from .chat import WorkingChat
from .reading import read_invalid
from .rules import CALL_STATE, MESSAGE_ID, NULL_FIELD, RULES
from .rules.names import separate_message_ids

if TYPE_CHECKING:
    from ... import models

_UIModel = TypeVar("_UIModel", bound="models.UIMessage[Any]")

REPAIR_RULES: tuple[str, ...] = (NULL_FIELD, CALL_STATE, *RULES, MESSAGE_ID)
"""The names of the rules, in the order in which they run. They are also the codes of changes."""


@overload
def repair(  # type: ignore[overload-overlap]
    messages: Sequence[_UIModel],
    *,
    app: AppSchema | None = None,
    rules: Iterable[str] = REPAIR_RULES,
    skip: Iterable[str] = (),
    unfinished: Literal["close", "drop"] = "close",
) -> HistoryResult[_UIModel]: ...
@overload
def repair(
    messages: object,
    *,
    app: AppSchema | None = None,
    rules: Iterable[str] = REPAIR_RULES,
    skip: Iterable[str] = (),
    unfinished: Literal["close", "drop"] = "close",
) -> HistoryResult[wire.UIMessage]: ...
def repair(
    messages: object,
    *,
    app: AppSchema | None = None,
    rules: Iterable[str] = REPAIR_RULES,
    skip: Iterable[str] = (),
    unfinished: Literal["close", "drop"] = "close",
) -> HistoryResult[Any]:
    """Return a copy of a chat that is safe to send to a model, and a list of what was changed.

    `rules` and `skip` select from REPAIR_RULES. A call that the chat has left behind is closed
    with an error or a denial, or removed if `unfinished` is "drop". Calls that are pending at the
    end of the chat stay. A message that no selected rule makes valid is set aside.

    With `app`, the result is also valid for that app. Metadata and data parts that do not fit move
    to the message's `beforeRepair`, a finished call becomes dynamic, and a pending one is closed.

    The result shares payloads and metadata with the input. Only an input that is not a list
    raises MessageValidationError, and an unknown rule or choice InvalidOptionError.
    """
    selected = _rule_names("rules", rules) - _rule_names("skip", skip)
    require_choice("unfinished", unfinished, ("close", "drop"))
    if app is not None:
        require_type(
            "app", app, AppSchema, "an AppSchema, as from AppSchema.from_json or from_file"
        )
    given = require_list(messages)
    history = as_json(given)
    chat = WorkingChat(unfinished == "drop", app, holds_models(messages))
    _read(chat, history, selected)
    _apply(chat, [name for name in RULES if name in selected])
    if MESSAGE_ID in selected:
        chat.rule = MESSAGE_ID
        separate_message_ids(chat)
    return HistoryResult(
        in_given_class(chat.messages, given, lambda n: f"/{chat.index_of(chat.messages[n])}"),
        sorted(chat.changes, key=lambda change: int(change.path.split("/")[1])),
        [given[index] for index in sorted(chat.set_aside)],
    )


def repaired(
    messages: Sequence[wire.UIMessage], edit_call: Callable[[ToolPart], None]
) -> list[wire.UIMessage]:
    """`repair` for a prompt. First `edit_call` may set the keys of each call's copy."""
    chat = WorkingChat(lists_changes=False)
    _read(chat, list(messages), set(REPAIR_RULES))
    for call in chat.calls:
        edit_call(call)
    _apply(chat, list(RULES))
    return chat.messages


def _read(chat: WorkingChat, history: list[Any], selected: set[str]) -> None:
    has_problems = check_ui_messages(history)  # Quicker than asking about each.
    for index, message in enumerate(history):
        if problems := has_problems and check_ui_message(message):
            read_invalid(chat, history, index, problems, selected)
        else:
            chat.read(index, message)


def _rule_names(option: str, names: Iterable[str]) -> set[str]:
    chosen = {names} if isinstance(names, str) else set(read_names(option, names))
    if unknown := sorted(chosen.difference(REPAIR_RULES)):
        raise InvalidOptionError(
            f"no rule is called {shorten(unknown[0], 40)!r}; there are {', '.join(REPAIR_RULES)}"
        )
    return chosen


def _apply(chat: WorkingChat, names: list[str]) -> None:
    """One repair can call for another, as when a dropped call leaves its reasoning alone."""
    reported = None
    while reported != chat.reports:
        reported = chat.reports
        for name in names:
            chat.rule = name
            RULES[name](chat)
