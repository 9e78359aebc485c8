"""The errors that the library raises."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

Path: TypeAlias = tuple[str | int, ...]
"""The keys and indexes that lead to a place in a document."""

_LONGEST_SHOWN_PATH = 120
ISSUES_SHOWN = 8


class AIMessagesError(Exception):
    """The base class of every error that this library raises."""


@dataclass(frozen=True)
class Issue:
    """One thing that is wrong with a document."""

    path: str
    """A JSON Pointer to the place. It is empty for the whole document."""
    code: str
    """The kind of fault, for programs."""
    message: str
    """What was expected and what was found, for people."""

    def __str__(self) -> str:
        # The keys in a path come from the input, so they can be long or hold control characters.
        path = repr(shorten(self.path, _LONGEST_SHOWN_PATH))[1:-1]
        return f"{path}: {self.message}" if path else self.message


class MessageValidationError(AIMessagesError, ValueError):
    """Messages break the rules of their format. `issues` says where and how."""

    def __init__(self, issues: Iterable[Issue]) -> None:
        self.issues = list(issues)
        super().__init__(self.issues)

    def __str__(self) -> str:
        lines = [str(issue) for issue in self.issues[:ISSUES_SHOWN]]
        if len(self.issues) > ISSUES_SHOWN:
            lines.append(f"and at least {len(self.issues) - ISSUES_SHOWN} more")
        return "\n".join(lines)


class InvalidJSONError(AIMessagesError, ValueError):
    """A text cannot be read as JSON, or a value cannot be written as JSON."""


class InvalidOptionError(AIMessagesError, ValueError):
    """An argument is of a kind, or has a value, that the function does not take."""


class UnknownSchemaError(AIMessagesError, LookupError):
    """There is no schema of the name that was asked for."""


class AppSchemaError(AIMessagesError, ValueError):
    """An application's description cannot be used. `file` is None unless it came from one."""

    def __init__(self, file: str | None, pointer: str, cause: str) -> None:
        super().__init__(file, pointer, cause)
        self.file = file
        self.pointer = pointer
        self.cause = cause

    def __str__(self) -> str:
        fault = str(Issue(self.pointer, "", self.cause))
        return f"{self.file}: {fault}" if self.file else fault


def pointer(path: Iterable[object]) -> str:
    keys = tuple(path)
    text = "/%s" * len(keys) % keys
    if "~" not in text and text.count("/") == len(keys):
        return text
    return "".join(["/" + str(key).replace("~", "~0").replace("/", "~1") for key in keys])


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}..."
