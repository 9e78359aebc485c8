"""Reads the commands' input and writes their results."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

from .._errors import MessageValidationError
from .._json import dumps, loads

EXIT_INVALID = 1
EXIT_WRONG_CALL = 2

FILE_HELP = "JSON with a list of messages, one message or a request body; - for standard input"


@dataclass(frozen=True)
class Chat:
    """The messages of a document, and where in it they stand."""

    messages: Any
    path: str = ""
    is_single: bool = False

    @classmethod
    def within(cls, document: Any) -> "Chat":
        if not isinstance(document, dict):
            return cls(document)
        # A request body holds the application's own fields too, which may include a role.
        if not ("role" in document and ("parts" in document or "content" in document)):
            if "messages" in document:
                return cls(document["messages"], "/messages")
            if "message" in document:
                return cls([document["message"]], "/message", is_single=True)
        return cls([document], is_single=True)

    def locate(self, path: str) -> str:
        """Turn a path into the list of messages into a path into the document."""
        return self.path + (path.removeprefix("/0") if self.is_single else path)

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        try:
            yield
        except MessageValidationError as error:
            issues = [replace(issue, path=self.locate(issue.path)) for issue in error.issues]
            raise MessageValidationError(issues) from None


def read_bytes(name: str) -> bytes:
    return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()


def read_chat(name: str) -> Chat:
    return Chat.within(loads(read_bytes(name)))


def add_output_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", metavar="OUT", help="write to this file instead of standard output"
    )


def write_json(value: object, output: str | None) -> None:
    write_text(dumps(value, indent=2, ensure_ascii=False) + "\n", output)


def write_text(text: str, output: str | None) -> None:
    with open_output(output) as stream:
        stream.write(text.encode(errors="backslashreplace"))


@contextmanager
def open_output(output: str | None) -> Iterator[BinaryIO]:
    """A file is replaced only once all of it is written, so a failure loses nothing."""
    if output is None or output == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if os.path.exists(output) and not os.path.isfile(output):  # A pipe or a device.
        with open(output, "wb") as stream:
            yield stream
        return
    target = Path(output).resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
        draft.replace(target)
    except OSError as error:
        error.filename = output if error.filename == str(draft) else error.filename
        raise
    finally:
        draft.unlink(missing_ok=True)


def report(name: str, what: object) -> None:
    label = "standard input" if name == "-" else name
    for line in str(what).splitlines():
        print(f"{label}: {line}", file=sys.stderr)
