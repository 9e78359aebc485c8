"""How a command says what went wrong, in words that are of use in a shell."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

EXIT_INVALID = 1
EXIT_WRONG_CALL = 2

# The library's advice for Python callers, and the same for a command line.
FOR_COMMANDS = {
    "aimessages.history.migrate() or ": "",
    "parse this text with loads()": "export it as JSON, or decode it with jq's fromjson",
    "Parse JSON text with loads() first. If you did, it was encoded twice": (
        "If this text is JSON, it was encoded twice"
    ),
    "with convert_to_ui_messages()": (
        "with `aimessages convert --to ui`, or check it with `aimessages validate --kind model`"
    ),
    "with convert_to_model_messages()": "with `aimessages convert`",
    "with aimessages.history.repair": "with `aimessages repair`",
    "larger than max_event_size": "larger than a client takes",
    ": use openai_responses": ": use --to openai-responses",
    "so pass tools": "so give --app APP.json",
    "give the tools to to_request instead": "give the tools with --app instead",
    # No command has an option for these.
    ': pass tool_files="attach" to send it in a user message': "",
    ": set reasoning_field if the server takes it back": "",
    ": prune_messages removes it": "",
}


class WrongCall(Exception):
    """The options do not fit together."""


def labelled(name: str, what: object, line: int | None = None) -> list[str]:
    label = ("standard input" if name == "-" else name) + (f":{line}" if line else "")
    # A plain string is a command's own, and may hold a user's message.
    report = what if isinstance(what, str) else reworded(str(what))
    return [f"{label}: {text}\n" for text in report.splitlines()]


def report(name: str, what: object) -> None:
    sys.stderr.write("".join(labelled(name, what)))


def report_failure(error: OSError) -> None:
    report(error.filename or "aimessages", error.strerror or error)


def require_open(stream: TextIO | None, name: str) -> None:
    """Python has None for a standard stream that was closed when it started."""
    if stream is None or stream.closed:
        raise OSError(errno.EBADF, "it is closed", name)


@contextmanager
def blaming(name: str | None) -> Iterator[None]:
    """A failed read or write does not say which file it was, and so which disk is full."""
    try:
        yield
    except OSError as error:
        if error.errno:
            error.filename = error.filename or name
        raise


def reworded(text: str) -> str:
    for in_python, in_a_shell in FOR_COMMANDS.items():
        text = text.replace(in_python, in_a_shell)
    return text
