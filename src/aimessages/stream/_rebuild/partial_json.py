"""Reads the value that a useChat client shows for JSON that has not fully arrived."""

import json
import math
import re
from collections.abc import Callable
from typing import Any, TypeAlias

from aimessages_types.validators import ABSENT

from ..._json.extent import is_deeper
from ..._json.faults import DEEPEST_NESTING
from ..._json.text import refuse_constant
from ..._json.walk import containers
from .._sse.chunk_json import forbidden_keys, may_hold_forbidden_key

# The client passes over whatever does not fit where it stands, and so do these patterns.
_VALUE = re.compile(r'["{\[tfn0-9-]')
_VALUE_OR_END = re.compile(r'["{\[tfn0-9\]-]')
_KEY_OR_END = re.compile(r'["}]')
_KEY = re.compile(r'[^"]*+"[^"]*+"[^:]*+:')
_COMMA_OR = {"}": re.compile(r"[,}]"), "]": re.compile(r"[,\]]")}
_STRING = re.compile(r'"(?:[^"\\]++|\\[^u]|\\u(?:[^0-9a-fA-F]*+[0-9a-fA-F]){4})*+(")?')
_NUMBER = re.compile(r"((?:[-.eE]*+[0-9]++)*+)[-.eE]*+")
_WORD = re.compile(r"t(?:r(?:ue?)?)?|f(?:a(?:l(?:se?)?)?)?|n(?:u(?:ll?)?)?")
_WORDS = {"t": "true", "f": "false", "n": "null"}

_Step: TypeAlias = "Callable[[], _Step] | None"


def parse_partial_json(text: str) -> Any:
    """The value so far, or ABSENT if there is none. Never raises."""
    value = _parse(text)
    return _parse(_Completion(text).run()) if value is ABSENT else value


def _parse(text: str) -> Any:
    try:
        value = json.loads(
            text, parse_constant=refuse_constant, parse_float=_float, parse_int=_integer
        )
    except (ValueError, RecursionError):
        return ABSENT
    if is_deeper(value, DEEPEST_NESTING):
        return ABSENT
    suspects = containers(value) if may_hold_forbidden_key(text) else ()
    return ABSENT if any(forbidden_keys(path, holder) for path, holder in suspects) else value


def _float(text: str) -> float | None:
    """As the client sends it back: null beyond a double, and zero without a sign."""
    number = float(text)
    return number + 0.0 if math.isfinite(number) else None


def _integer(text: str) -> int | None:
    return None if _float(text) is None else int(text)


class _Completion:
    """Cuts a text after its last usable token and closes what is open there.

    Each step reads one token and returns the next step, so depth costs no recursion.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self._usable = 0
        self._token_ending = ""
        self._closers: list[str] = []

    def run(self) -> str:
        step: _Step = self._value
        while step:
            step = step()
        return self._text[: self._usable] + self._token_ending + "".join(reversed(self._closers))

    def _seek(self, pattern: re.Pattern[str]) -> str:
        """Move to the next character that the pattern finds. It is empty at the end."""
        found = pattern.search(self._text, self._position)
        self._position = found.start() if found else len(self._text)
        return found[0] if found else ""

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._position):
            self._position = found.end()
        return found

    def _value(self) -> _Step:
        first = self._seek(_VALUE)
        if first in ("{", "["):
            self._closers.append("}" if first == "{" else "]")
            self._usable = self._position = self._position + 1
            return self._first_entry
        if string := self._take(_STRING):
            self._usable = string.end()
            self._token_ending = "" if string[1] else '"'
            return self._separator if string[1] else None
        if word := self._take(_WORD):
            self._usable = word.end()
            if word.end() == len(self._text):
                self._token_ending = _WORDS[first][len(word[0]) :]
        elif (number := self._take(_NUMBER)) and number[1]:
            self._usable = number.end(1)
        return self._after_bare_token if self._position < len(self._text) else None

    def _after_bare_token(self) -> _Step:
        """The client skips one UTF-16 unit after a number or a word, unless it is punctuation."""
        following = self._text[self._position]
        if following not in (",", *self._closers[-1:]) and following <= "\uffff":
            self._position += 1
        return self._separator

    def _first_entry(self) -> _Step:
        closer = self._closers[-1]
        found = self._seek(_KEY_OR_END if closer == "}" else _VALUE_OR_END)
        return self._separator if found == closer else self._entry

    def _entry(self) -> _Step:
        return self._value if self._closers[-1] == "]" or self._take(_KEY) else None

    def _separator(self) -> _Step:
        if not self._closers:
            return None
        start, closer = self._position, self._closers[-1]
        found = self._seek(_COMMA_OR[closer])
        if closer == "]" and self._position > start:
            self._usable = self._position  # The client keeps stray text after a list's item.
        self._position += 1
        if found != closer:
            return self._entry if found else None
        self._closers.pop()
        self._usable = self._position
        return self._separator
