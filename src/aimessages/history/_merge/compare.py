"""Compares stored JSON with the copy that has been through a browser, and recognizes an edit."""

import sys
from typing import Any

from aimessages_types import wire

from ..._core.fields import picked
from ..._core.parts import is_text_part
from .._jsonb import storable_text
from .._shared import NO_TEXT

# A file's URL does not count, since a server may have put that of its own copy there.
_SHOWN_KEYS = ("type", "filename", "mediaType", "data")


def same_in_browser(stored: object, sent: object) -> bool:
    """Equality but for key order, the precision of doubles, and what clean_for_jsonb replaces."""
    pairs = [(stored, sent)]
    while pairs:
        ours, theirs = pairs.pop()
        if isinstance(ours, dict) and isinstance(theirs, dict):
            if ours.keys() != theirs.keys():
                ours, theirs = _with_storable_keys(ours), _with_storable_keys(theirs)
            if ours.keys() != theirs.keys():
                return False
            pairs += [(item, theirs[key]) for key, item in ours.items()]
        elif isinstance(ours, list | tuple) and isinstance(theirs, list | tuple):
            if len(ours) != len(theirs):
                return False
            pairs += zip(ours, theirs, strict=True)
        elif not _same_leaf(ours, theirs):
            return False
    return True


def is_equal(stored: object, sent: object) -> bool:
    """Many times quicker than same_in_browser, but takes true for 1."""
    try:
        return stored == sent
    except RecursionError:
        return False


def _with_storable_keys(value: dict[object, object]) -> dict[object, object]:
    return {storable_text(str(key)): item for key, item in value.items()}


def _same_leaf(ours: object, theirs: object) -> bool:
    if isinstance(ours, str) and isinstance(theirs, str):
        return ours == theirs or storable_text(ours) == storable_text(theirs)
    if isinstance(ours, bool) or isinstance(theirs, bool):
        return ours is theirs
    return _as_double(ours) == _as_double(theirs)


def _as_double(value: object) -> object:
    if isinstance(value, int | float):
        # JavaScript reads a larger number as Infinity, and writes that as null.
        return float(value) if abs(value) <= sys.float_info.max else None
    return value


def has_other_text(ours: wire.UIMessage, theirs: wire.UIMessage) -> bool:
    return not same_in_browser(_text_of(ours), _text_of(theirs))


def says_something_else(ours: wire.UIMessage, theirs: wire.UIMessage) -> bool:
    return has_other_text(ours, theirs) or not _same_attachments(ours, theirs, _SHOWN_KEYS)


def shows_more(ours: wire.UIMessage, theirs: wire.UIMessage) -> bool:
    """Whether the page's copy has a text or an attachment that ours lacks.

    Lacking one is no sign of an edit: a page may leave out old files, or add parts as it sends.
    """
    if is_equal(ours["parts"], theirs["parts"]) or not says_something_else(ours, theirs):
        return False
    stored = iter(_contents(ours))
    # Each search goes on where the last one ended, so the order counts too.
    return not all(any(same_in_browser(c, shown) for c in stored) for shown in _contents(theirs))


def _contents(message: wire.UIMessage) -> list[object]:
    parts = message["parts"]
    contents = (p["text"].strip() if is_text_part(p) else picked(p, *_SHOWN_KEYS) for p in parts)
    return [content for content in contents if content not in ("", NO_TEXT)]


def resent_or_edited(ours: wire.UIMessage, theirs: wire.UIMessage) -> wire.UIMessage:
    """The page's message. If that is only sent again, what the server added to it still holds."""
    if says_something_else(ours, theirs):
        return theirs
    same_files = _same_attachments(ours, theirs, ("url",))
    message = ours | theirs
    message["parts"] = (ours if same_files else theirs)["parts"]
    if "metadata" in ours:
        message["metadata"] = _overlaid(ours["metadata"], theirs.get("metadata"))
    return message


def _same_attachments(ours: wire.UIMessage, theirs: wire.UIMessage, keys: tuple[str, ...]) -> bool:
    return same_in_browser(
        *([picked(p, *keys) for p in m["parts"] if p["type"] != "text"] for m in (ours, theirs))
    )


def _text_of(message: wire.UIMessage) -> str:
    """A repair removes blank text, and writes a placeholder where there is none."""
    texts = (part["text"].strip() for part in message["parts"] if is_text_part(part))
    return "".join(text for text in texts if text != NO_TEXT)


def _overlaid(ours: Any, theirs: Any) -> Any:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours | {key: _overlaid(ours.get(key), value) for key, value in theirs.items()}
    return ours if theirs is None else theirs
