"""Brings a stored history up to the current SDK."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar, overload

from aimessages_types import wire

from ..._core.boundary import as_json, class_of, first_fit
from ..._core.errors import Issue, MessageValidationError
from ..._core.fields import changed
from ..._core.options import require_type
from ..._core.states import FAILED
from ..._core.validation import find_issues
from .._shared import Change, HistoryResult, require_list
from .message import MessageMigration
from .parts import Json, MigrationLog, PartConverter, is_v4_part

if TYPE_CHECKING:
    from ... import models

_UIModel = TypeVar("_UIModel", bound="models.UIMessage[Any]")


@overload
def migrate(  # type: ignore[overload-overlap]
    messages: Sequence[_UIModel], *, reasoning_provider: str = ...
) -> HistoryResult[_UIModel]: ...
@overload
def migrate(  # type: ignore[overload-overlap]
    messages: Sequence["models.V4Message"], *, reasoning_provider: str = ...
) -> HistoryResult["models.UIMessage[Any]"]: ...
@overload
def migrate(
    messages: object, *, reasoning_provider: str = ...
) -> HistoryResult[wire.UIMessage]: ...
def migrate(messages: Any, *, reasoning_provider: str = "anthropic") -> HistoryResult[Any]:
    """Turn the messages of AI SDK 4 into current ones, and move a failed call's rawInput to input.

    Newer messages are otherwise left as they are, unchecked. A malformed SDK 4 message is set
    aside. SDK 4 did not store who signed its reasoning: signatures go into `providerMetadata`
    under `reasoning_provider`.
    """
    require_type("reasoning_provider", reasoning_provider, str, "a string")
    history = as_json(require_list(messages))
    log = MigrationLog()
    converter = PartConverter(log, reasoning_provider)
    ids = {m["id"] for m in history if isinstance(m, dict) and isinstance(m.get("id"), str)}
    unused_ids = (new for n in count(1) if (new := f"migrated-{n}") not in ids)
    migrated, set_aside = [], []
    for index, message in enumerate(history):
        noted = len(log.changes)
        current = _without_raw_input(message, index, log)
        try:
            migrated.append(
                _from_v4(current, index, converter, unused_ids) if _is_v4(message) else current
            )
        except MessageValidationError as error:
            first = error.issues[0]
            sentence = f"Set the message aside: {first.message}"
            # What was noted on the way to the fault has not happened after all.
            log.changes[noted:] = [Change(first.path, "set-aside", sentence)]
            set_aside.append(messages[index])
    return HistoryResult(_in_callers_form(migrated, messages), log.changes, set_aside)


def _is_v4(message: Any) -> bool:
    """A message of SDK 4 can pass as current, while its attachments are ignored."""
    if not isinstance(message, dict) or not isinstance(parts := message.get("parts"), list):
        return True
    if message.get("role") == "data" or any(map(is_v4_part, parts)):
        return True
    if "experimental_attachments" in message or "toolInvocations" in message:
        return True
    # Applications add these fields to current messages too, but SDK 4 gave no part a state.
    has_state = any(isinstance(part, dict) and "state" in part for part in parts)
    return not has_state and (isinstance(message.get("content"), str) or "annotations" in message)


def _from_v4(old: Any, index: int, converter: PartConverter, unused_ids: Iterator[str]) -> Json:
    message = MessageMigration(old, (index,), converter).run()
    if "id" not in message:
        message = {"id": next(unused_ids), **message}
        converter.log.note((index, "id"), "missing-id", f"Named the message {message['id']}.")
    # A key that SDK 4 did not know may mean something now.
    if issues := find_issues("ui-message", message):
        raise MessageValidationError(
            Issue(f"/{index}", issue.code, f"once migrated, at {issue.path}: {issue.message}")
            for issue in issues
        )
    return message


def _without_raw_input(message: Any, index: int, log: MigrationLog) -> Any:
    parts = message.get("parts") if isinstance(message, dict) else None
    if not isinstance(parts, list) or not any(map(_has_raw_input, parts)):
        return message
    parts = list(parts)
    for position, part in enumerate(parts):
        if _has_raw_input(part):
            parts[position] = changed(part, "rawInput", input=part["rawInput"])
            log.note((index, "parts", position, "rawInput"), "raw-input", "Moved it to input.")
    return message | {"parts": parts}


def _has_raw_input(part: Any) -> bool:
    """Beside an input, rawInput is not read, and moving it would lose that input."""
    return (
        isinstance(part, dict)
        and part.get("state") == FAILED
        and "rawInput" in part
        and part.get("input") is None
    )


def _in_callers_form(migrated: list[Any], given: Any) -> list[Any]:
    if (model := class_of(given)) is None:
        return migrated
    from ...models import UIMessage, V4Message

    was_v4 = any(isinstance(message, V4Message) for message in given)
    # Newer messages are not checked, so one may fit no class.
    return [first_fit(message, UIMessage if was_v4 else model) for message in migrated]
