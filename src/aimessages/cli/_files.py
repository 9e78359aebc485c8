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

from .._errors import InvalidJSONError, Issue, MessageValidationError
from .._json import MAX_DOCUMENT_BYTES, dumps, loads

EXIT_INVALID = 1
EXIT_WRONG_CALL = 2

FILE_HELP = "JSON with a list of messages, one message or a request body; - for standard input"


class WrongCall(Exception):
    """The options do not fit together."""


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

    def located(self, issue: Issue) -> Issue:
        return replace(issue, path=self.locate(issue.path))

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        try:
            yield
        except MessageValidationError as error:
            raise MessageValidationError(map(self.located, error.issues)) from None


@contextmanager
def open_input(name: str) -> Iterator[BinaryIO]:
    if name == "-":
        yield sys.stdin.buffer
        return
    with open(name, "rb") as stream:
        yield stream


def read_bytes(name: str, max_bytes: int = MAX_DOCUMENT_BYTES) -> bytes:
    content = bytearray()
    with open_input(name) as stream:
        while piece := stream.read(2**20):
            content += piece
            if len(content) > max_bytes:
                raise InvalidJSONError(too_large("document", max_bytes))
    return bytes(content)


def too_large(what: str, max_bytes: int) -> str:
    return f"the {what} is larger than the limit of {max_bytes} bytes"


def read_document(name: str, max_bytes: int = MAX_DOCUMENT_BYTES) -> Any:
    return loads(read_bytes(name, max_bytes), max_bytes=max_bytes)


def read_chat(name: str, max_bytes: int = MAX_DOCUMENT_BYTES) -> Chat:
    return Chat.within(read_document(name, max_bytes))


def is_device(name: str) -> bool:
    """Or a pipe: something to write into, not to replace."""
    return os.path.exists(name) and not os.path.isfile(name)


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
    if is_device(output):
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


def report(name: str, what: object, line: int | None = None) -> None:
    label = ("standard input" if name == "-" else name) + (f":{line}" if line else "")
    for text in str(what).splitlines():
        print(f"{label}: {text}", file=sys.stderr)
