"""Regular expressions, which JavaScript, Pydantic and Python each read in their own way."""

import re
from typing import Any

from .keywords import map_children

ESCAPE_OR_CLASS = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]")
_LOOSE_HYPHEN = re.compile(r"(?P<escape>^\[\^?-|\\.)|(?<=[^\\]\\[dswDSW])-(?!\])|-(?=\\[dswDSW])")
_ESCAPE = re.compile(r"\\.")

_AS_WRITTEN = "x-python-pattern"
_RUST_WORD = r"\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}"
_PYTHON_WORD = r"\p{L}\p{N}_"
_UNSPELLED_FLAGS = re.IGNORECASE | re.MULTILINE | re.DOTALL | re.VERBOSE


def portable(pattern: str) -> str:
    r"""JavaScript without the u flag allows [^], [\w-.] and [.-\w], which other engines refuse."""

    def portable_class(found: re.Match[str]) -> str:
        if found[0] == "[^]":
            return r"[\s\S]"
        return _LOOSE_HYPHEN.sub(lambda match: match["escape"] or r"\-", found[0])

    return ESCAPE_OR_CLASS.sub(portable_class, pattern)


def python_keywords(source: str | re.Pattern[str]) -> dict[str, str]:
    r"""The keywords that take every text that Pydantic's pattern takes.

    In a JSON Schema, `\w` and `\d` match only ASCII. What has no other spelling is left unchecked.
    """
    written = portable(source if isinstance(source, str) else source.pattern)
    flags = re.UNICODE if isinstance(source, str) else source.flags
    if flags & _UNSPELLED_FLAGS:
        return {_AS_WRITTEN: written}
    if not flags & re.UNICODE:
        return {"pattern": written}
    # Pydantic runs a text on Rust's engine, and a compiled pattern on Python's.
    word = _RUST_WORD if isinstance(source, str) else _PYTHON_WORD
    inside = {r"\w": word, r"\d": r"\p{Nd}", r"\D": r"\P{Nd}"}
    outside = inside | {r"\w": f"[{word}]", r"\W": f"[^{word}]"}

    def widened(found: re.Match[str]) -> str:
        spellings = inside if found[0].startswith("[") else outside
        return _ESCAPE.sub(lambda escape: spellings.get(escape[0], escape[0]), found[0])

    pattern = ESCAPE_OR_CLASS.sub(widened, written)
    if {r"\W", r"\b", r"\B"}.intersection(_ESCAPE.findall(pattern)):
        return {_AS_WRITTEN: written}
    return {"pattern": pattern} | ({} if pattern == written else {_AS_WRITTEN: written})


def as_written(schema: Any, _: object = None) -> Any:
    """With the patterns of its Python types as their author spelled them."""
    if not isinstance(schema, dict):
        return schema
    copy = map_children(schema, as_written)
    if isinstance(copy.get(_AS_WRITTEN), str):
        copy["pattern"] = copy.pop(_AS_WRITTEN)
    return copy
