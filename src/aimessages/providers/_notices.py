"""How a provider module says that it left something out, or cannot go on."""

import warnings
from collections.abc import Callable
from typing import NoReturn, TypeAlias

from .._errors import Issue, MessageValidationError, pointer
from .._model_parts import Path

OnWarning: TypeAlias = Callable[[Issue], object]


class ProviderWarning(UserWarning):
    """Something was left out or changed on the way to or from a provider. `issue` says what."""

    def __init__(self, issue: Issue) -> None:
        super().__init__(issue)
        self.issue = issue


class Notices:
    """Sends warnings to the caller's function, or else to Python's warnings."""

    def __init__(self, on_warning: OnWarning | None) -> None:
        self._on_warning = on_warning

    def warn(self, path: Path, code: str, message: str) -> None:
        issue = Issue(pointer(path), code, message)
        if self._on_warning:
            self._on_warning(issue)
        else:
            warnings.warn(ProviderWarning(issue), stacklevel=2)

    def left_out(self, path: Path, what_and_why: str) -> None:
        self.warn(path, "left-out", f"left out {what_and_why}")


def refuse(path: Path, code: str, message: str) -> NoReturn:
    """The message names the remedy."""
    raise MessageValidationError([Issue(pointer(path), code, message)])
