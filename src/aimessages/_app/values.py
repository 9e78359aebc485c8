"""What must be known of a value before the native engine may see it."""

import math
import re
from typing import Any

from aimessages_types.validators import Problem, Problems, under, wrong

from .._core.issues import describe_value
from .._json.walk import mapped, members

# The engine recurses on the native stack, where an overflow would end the process. It also
# cannot report on a value of more than 255 levels.
_DEEPEST = 250

_PLAIN = {str, int, bool, type(None)}
_SURROGATE = re.compile("[\ud800-\udfff]")
_PRIVATE_USE_OFFSET = 0x100000 - 0xD800


def json_problem(value: object, deepest: int = _DEEPEST, depth: int = 0) -> Problems:
    """The first place, if any, that is not JSON or is nested too deeply."""
    if isinstance(value, dict | list | tuple):
        if depth == deepest:
            return wrong("too-deep", f"at most {deepest} levels of nesting", value)
        is_object = isinstance(value, dict)
        for key, item in members(value):
            if is_object and not isinstance(key, str):
                return wrong("not-json", "a string as key", key)
            if type(item) not in _PLAIN and (found := json_problem(item, deepest, depth + 1)):
                return found if found[0].code == "too-deep" else under(key, found)
        return ()
    if isinstance(value, str | int | None) or (isinstance(value, float) and math.isfinite(value)):
        return ()
    return wrong("not-json", "a JSON value", value)


def encodable(value: Any) -> Any:
    """A copy that UTF-8 can hold: each lone surrogate becomes its own private-use character."""
    return mapped(value, lambda x: _SURROGATE.sub(_private_use, x) if isinstance(x, str) else x)


def _private_use(surrogate: re.Match[str]) -> str:
    return chr(ord(surrogate[0]) + _PRIVATE_USE_OFFSET)


def describe_problem(problem: Problem) -> str:
    """A payload's text may be a secret, so it is never quoted. The name of a part is no payload."""
    is_private = isinstance(problem.found, str) and not problem.code.startswith("unknown-")
    found = (
        f"a string of length {len(problem.found)}" if is_private else describe_value(problem.found)
    )
    return f"expected {problem.expected}, found {found}"
