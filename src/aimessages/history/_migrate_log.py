"""Reads the pieces of an SDK 4 message, and notes what becomes of them."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from aimessages_types.validators import Problem, Validator

from .._errors import Issue, MessageValidationError, pointer
from .._issues import describe_value
from ._changes import Change

Json: TypeAlias = dict[str, Any]
Path: TypeAlias = tuple[object, ...]


@dataclass
class MigrationLog:
    changes: list[Change] = field(default_factory=list)

    def note(self, path: Path, code: str, message: str) -> None:
        self.changes.append(Change(pointer(path), code, message))

    def read(self, value: Any, check: Validator, path: Path) -> Any:
        """The value as its schema wants it. A null, as from an empty column, counts as absent."""
        while problems := check(value):
            nulls = [problem.path for problem in problems if _is_null_field(problem)]
            if not nulls:
                raise MessageValidationError(_issue(problem, path) for problem in problems)
            for null in dict.fromkeys(map(tuple, nulls)):
                value = _without_field(value, null)
                self.note((*path, *null), "null-field", "Removed a null that stood for no value.")
        return value


def without(source: Json, *keys: str) -> Json:
    return {key: value for key, value in source.items() if key not in keys}


def _is_null_field(problem: Problem) -> bool:
    return problem.found is None and bool(problem.path) and isinstance(problem.path[-1], str)


def _without_field(value: Any, path: tuple[Any, ...]) -> Any:
    step, *rest = path
    copy = value.copy()
    if rest:
        copy[step] = _without_field(value[step], tuple(rest))
    else:
        del copy[step]
    return copy


def _issue(problem: Problem, path: Path) -> Issue:
    found = describe_value(problem.found)
    message = f"expected {problem.expected} in a message from AI SDK 4, found {found}"
    return Issue(pointer((*path, *problem.path)), problem.code, message)
