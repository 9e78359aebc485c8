"""How a command says what went wrong."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

EXIT_INVALID = 1
EXIT_WRONG_CALL = 2


class WrongCall(Exception):
    """The options do not fit together."""


def labelled(name: str, what: object, line: int | None = None) -> list[str]:
    label = ("standard input" if name == "-" else name) + (f":{line}" if line else "")
    return [f"{label}: {text}\n" for text in str(what).splitlines()]


def report(name: str, what: object) -> None:
    sys.stderr.write("".join(labelled(name, what)))


def report_failure(error: OSError) -> None:
    report(error.filename or "aimessages", error.strerror or error)


@contextmanager
def blaming(name: str | None) -> Iterator[None]:
    """A failed read or write does not say which file it was, and so which disk is full."""
    try:
        yield
    except OSError as error:
        if error.errno:
            error.filename = error.filename or name
        raise
