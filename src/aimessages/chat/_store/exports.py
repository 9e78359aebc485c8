"""A chat as JSON, and the write that makes the same chat of that again.

`messages` and `cutMessages` hold the messages. `branches` has an entry for each, oldest first: its
`isCurrent` says from which list the next message comes, and its `parent` is a position in
`branches`, null for a first message, and absent if the place is not known.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from aimessages_types import wire

from ..._core.errors import InvalidOptionError, Issue, MessageValidationError
from ..._core.options import require_type, wrong_option
from ..._core.validation import find_issues, require_valid
from ..._json.extent import DEEPEST_MESSAGE, is_deeper, too_deep
from ..._json.text import dumps, parse_json
from .imports import creation, loadable
from .listing import time_of
from .records import ChatKey, Head, StoredChat, checked_title, data_text
from .tree import ROOT
from .writes import Write

_LATEST_TIME = 2**37  # Well within the years that a datetime can have.
# An import whose answer was lost finds its receipt in this row, even if the chat has gone on.
_ONLY_A_RECEIPT = b": imported\n\n"


def exported(chat: StoredChat) -> dict[str, Any]:
    places = {ROOT: None} | {seq: n for n, seq in enumerate(chat.tree.nodes)}
    return {
        "id": chat.head.id,
        "title": chat.head.title,
        "isTitled": chat.head.is_titled,
        "createdAt": time_of(chat.head.created_at).isoformat(),
        "updatedAt": time_of(chat.head.updated_at).isoformat(),
        "data": parse_json(chat.data),
        "messages": chat.messages,
        "cutMessages": list(chat.cut.values()),
        "branches": [
            {"isCurrent": not is_cut} | ({} if parent is None else {"parent": places[parent]})
            for _, parent, is_cut in chat.tree.nodes.values()
        ],
    }


def restoration(chat: ChatKey, export: Mapping[str, Any]) -> Write:
    """Only `messages` is needed. An export of format 1 has just `cutMessages` beside it."""
    kept, cut = export.get("messages"), export.get("cutMessages", ())
    require_type("the cut messages", cut, list | tuple, "a list")
    if kept not in ([], ()):
        require_valid("ui-messages", kept)
    kept, cut = parse_json(dumps([kept, cut]))
    for n, message in enumerate(kept):
        _require_shallow(message, f"/{n}")
    write = creation(chat, kept, cut)
    if "branches" in export:
        write = _with_branches(write, kept, cut, export["branches"])
    is_titled = export.get("isTitled", True)
    require_type("isTitled", is_titled, bool, "true or false")
    title = checked_title(export.get("title", "")) if is_titled else ""
    created_at, updated_at = _seconds(export, "createdAt"), _seconds(export, "updatedAt")

    def restored(head: Head) -> Head:
        head = head._replace(created_at=created_at or updated_at, updated_at=updated_at)
        return head.with_title(title, kept)

    data = data_text(export.get("data", {}))
    return replace(write, change=restored, data=data, events=_ONLY_A_RECEIPT)


def _with_branches(
    write: Write, kept: list[wire.UIMessage], cut: list[Any], branches: Sequence[Any]
) -> Write:
    require_type("branches", branches, list | tuple, "a list")
    for n, entry in enumerate(branches):
        if not (isinstance(entry, Mapping) and isinstance(entry.get("isCurrent"), bool)):
            raise wrong_option(f"branches[{n}]", "an object with isCurrent", entry)
    current = [n for n, entry in enumerate(branches) if entry["isCurrent"]]
    others = [n for n, entry in enumerate(branches) if not entry["isCurrent"]]
    if (len(current), len(others)) != (len(kept), len(cut)):
        raise InvalidOptionError("branches must have one entry for each message, cut or not")
    parents = {n: _parent(n, entry) for n, entry in enumerate(branches) if "parent" in entry}
    if [parents.get(n) for n in current] != [ROOT, *current][:-1]:
        raise InvalidOptionError("in branches, each current message must follow the one before it")
    placed, unplaced = dict(zip(current, kept, strict=True)), {}
    for index, (n, message) in enumerate(zip(others, cut, strict=True)):
        if n not in parents:
            unplaced[n] = loadable(message)
            continue
        path = f"/cutMessages/{index}"  # A switch can bring it before the model.
        if issues := find_issues("ui-message", message):
            raise MessageValidationError([Issue(path + i.path, i.code, i.message) for i in issues])
        _require_shallow(message, path)
        placed[n] = message
    leaf = max(current, default=ROOT) if cut else None
    return replace(write, messages=placed, unplaced=unplaced, parents=parents, leaf=leaf)


def _parent(n: int, entry: Mapping[str, object]) -> int:
    if (parent := entry["parent"]) is None:
        return ROOT
    if type(parent) is not int or not 0 <= parent < n:
        raise wrong_option(f"the parent in branches[{n}]", "an earlier position", parent)
    return parent


def _require_shallow(message: wire.UIMessage, path: str) -> None:
    if is_deeper(message, DEEPEST_MESSAGE):
        raise MessageValidationError([too_deep(DEEPEST_MESSAGE, path)])


def _seconds(export: Mapping[str, Any], key: str) -> float:
    """0 if there is none, which the write makes the present."""
    if key not in export:
        return 0
    with suppress(TypeError, ValueError):
        time = datetime.fromisoformat(export[key])
        if time.tzinfo and 0 < time.timestamp() < _LATEST_TIME:
            return time.timestamp()
    raise wrong_option(key, "an ISO time after 1970, with its time zone", export[key])
