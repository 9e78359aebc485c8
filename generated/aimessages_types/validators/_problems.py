# Written by `make generate` from schemas/. Do not edit.

"""What the compiled validators report."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

ABSENT: Any = object()

# Checking a list or a map stops here, so that hostile input costs little.
ENOUGH_PROBLEMS = 20


class Problem(NamedTuple):
    """One broken rule. `found` is the value itself, or ABSENT."""

    path: tuple[str | int, ...]
    code: str
    expected: str
    found: Any


Problems: TypeAlias = tuple[Problem, ...]
Validator: TypeAlias = Callable[[Any], Problems]


def wrong(code: str, expected: str, found: Any, *path: str | int) -> Problems:
    return (Problem(path, "missing" if found is ABSENT else code, expected, found),)


def under(key: str | int, problems: Problems) -> Problems:
    return tuple(problem._replace(path=(key, *problem.path)) for problem in problems)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def is_integer(value: Any) -> bool:
    return value.is_integer() if isinstance(value, float) else is_number(value)
