"""Turns a chunk into JSON text and back, and refuses what would make a client throw."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from json.encoder import encode_basestring
from typing import Any

from aimessages_types.validators import VALIDATORS

from ..._core.errors import InvalidJSONError, Issue, pointer
from ..._core.issues import describe_problems
from ..._json.extent import DEEPEST_CHUNK, is_deeper, too_deep
from ..._json.text import dumps, parse_json, unwritable, with_json_leaves
from ..._json.walk import containers
from .._chunks import PART_DELTAS, RefusedChunkError, chunk_error
from .._endings import notes_of

_check_chunk = VALIDATORS["ui-message-chunk"]
_UNKNOWN_REASON = '. Only a client on SDK 5 takes "unknown": send "other"'


def write_chunk(chunk: Any, index: int) -> str:
    _require_valid(chunk, index)
    if is_bare_delta(chunk):  # Most chunks are, and this is several times faster than dumps.
        kind, part_id = encode_basestring(chunk["type"]), encode_basestring(chunk["id"])
        return f'{{"type":{kind},"id":{part_id},"delta":{encode_basestring(chunk["delta"])}}}'
    text = _dump(chunk, index)
    _require_shallow(chunk, text, index)
    if '"__proto__":' in text or '"prototype":' in text:
        _refuse_forbidden_keys(parse_json(text), index)
    return text


def read_chunk(text: str, index: int) -> Any:
    try:
        chunk = parse_json(text)
    except InvalidJSONError as error:
        raise chunk_error([Issue("", "not-json", str(error))], index, None) from None
    _require_valid(chunk, index)
    if may_hold_forbidden_key(text):
        _refuse_forbidden_keys(chunk, index)
    return chunk


def as_received(chunk: Any, index: int) -> Any:
    """A copy of the chunk as a client will read it: plain JSON that its author cannot change."""
    if not isinstance(chunk, dict) or is_bare_delta(chunk):
        _require_valid(chunk, index)
        return dict(chunk)
    try:
        text = json_text(chunk)
    except RefusedChunkError:
        # A tool has run by now, so its dates, dataclasses and the like are spelled, not refused.
        with suppress(RecursionError):
            chunk = with_json_leaves(chunk)
        text = _dump(chunk, index)
    _require_shallow(chunk, text, index)
    return read_chunk(text, index) | notes_of(chunk)


def json_text(chunk: object) -> str:
    """Raises RefusedChunkError with the path of a value that JSON cannot hold."""
    try:
        return dumps(chunk, ensure_ascii=False)
    except InvalidJSONError as error:
        issue = Issue("", "not-json", str(error))
        with suppress(RecursionError):
            issue = next(unwritable(chunk), issue)
        raise RefusedChunkError(issue) from None


def is_bare_delta(chunk: dict[str, Any]) -> bool:
    return len(chunk) == 3 and chunk.get("type") in PART_DELTAS


def _require_valid(chunk: Any, index: int) -> None:
    if problems := _check_chunk(chunk):
        issues = [
            replace(issue, message=issue.message + _UNKNOWN_REASON)
            if issue.path == "/finishReason" and chunk["finishReason"] == "unknown"
            else issue
            for issue in describe_problems(problems, chunk)
        ]
        raise chunk_error(issues, index, chunk)


def _require_shallow(chunk: Any, text: str, index: int) -> None:
    """What a client gets, it must be able to post again, and a store to load."""
    if text.count("[") + text.count("{") > DEEPEST_CHUNK:
        try:
            is_refused = is_deeper(parse_json(text), DEEPEST_CHUNK)  # The chunk may hold models.
        except InvalidJSONError:
            is_refused = True
        if is_refused:
            raise chunk_error([too_deep(DEEPEST_CHUNK)], index, chunk)


def _dump(chunk: object, index: int) -> str:
    try:
        return json_text(chunk)
    except RefusedChunkError as refusal:
        raise chunk_error(refusal.issues, index, chunk) from None


def _refuse_forbidden_keys(chunk: Any, index: int) -> None:
    for keys, holder in containers(chunk):
        for key in forbidden_keys(keys, holder):
            cause = "a client refuses this key, to guard against prototype pollution"
            issue = Issue(pointer([*keys, key]), "forbidden-key", cause)
            raise chunk_error([issue], index, chunk)


def may_hold_forbidden_key(text: str) -> bool:
    return "proto" in text or "\\u00" in text  # A key may be spelled with escapes.


def forbidden_keys(path: Sequence[object], holder: object) -> list[str]:
    """The keys on which a client throws, of the container at this path."""
    is_constructor = bool(path) and path[-1] == "constructor"
    forbidden = ("__proto__", "prototype") if is_constructor else ("__proto__",)
    return [key for key in forbidden if isinstance(holder, dict) and key in holder]
