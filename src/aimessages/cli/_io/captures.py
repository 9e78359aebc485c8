"""Reads a captured stream, and holds it to an older client and to an app."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ..._app import AppSchema
from ..._core.errors import AIMessagesError, Issue, pointer
from ..._core.issues import describe_value
from ..._json.text import loads
from ...stream import ClientVersionError, StreamError, decode_sse
from ...stream._internal import DONE, AppChunks, Encoder, as_received
from .input import read_bytes, read_chat

# White space, and the bytes of a byte order mark in UTF-8 or UTF-16.
_BEFORE_JSON = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


def add_continue_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--continue",
        dest="history",
        metavar="HISTORY.json",
        help="the request or history whose last message the stream continues",
    )


def read_earlier_message(name: str | None, max_bytes: int) -> Any:
    if name is None:
        return None
    try:
        return read_chat(name, max_bytes).validated()[-1]
    except AIMessagesError as error:
        raise AIMessagesError(f"--continue {name}: {error}") from None


@contextmanager
def suggesting_continue(history: str | None) -> Iterator[None]:
    """After an approval or a client tool, a stream speaks of calls that an earlier one made."""
    try:
        yield
    except StreamError as error:
        first = error.issues[0]
        is_of_a_call = first.path.endswith(("/toolCallId", "/approvalId"))
        if history is None and first.code == "out-of-order" and is_of_a_call:
            advice = "If the stream continues a message, give its request with --continue FILE."
            error.issues[0] = replace(first, message=f"{first.message}. {advice}")
        raise


def read_chunks(name: str, max_bytes: int) -> Iterator[Any]:
    """The validated chunks of a response body, or of a JSON list."""
    data = read_bytes(name, max_bytes)
    if data.lstrip(_BEFORE_JSON).startswith(b"["):
        chunks = loads(data, max_bytes=max_bytes)
        return (as_received(chunk, index) for index, chunk in enumerate(chunks))
    return decode_sse(data)


def add_expectation_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--client-version",
        type=_release,
        metavar="V",
        help="hold the stream to a client on this release of the package ai, such as 6 or 5.0.299",
    )
    parser.add_argument(
        "--app", metavar="APP.json", help="also check metadata, data parts and tools against this"
    )


def _release(text: str) -> str:
    try:
        Encoder(text)
    except ClientVersionError as error:
        raise argparse.ArgumentTypeError(str(error).removeprefix("client_version ")) from None
    return text


class OlderClient:
    """Finds what a release throws on, from what the encoder would change for it."""

    def __init__(self, version: str) -> None:
        self._name = f"a client on ai@{version}"
        self._encoder = Encoder(version)
        self._ignores_unknown_keys = "unknown" in self._adapted({"type": "start", "unknown": 0})

    def issues(self, chunk: Any) -> list[Issue]:
        """Takes a stream's valid chunks in order. The paths start at the chunk."""
        return [
            Issue(pointer([key]), "older-client", f"{self._name} {cause}")
            for key, cause in self._refusals(chunk)
        ]

    def _adapted(self, chunk: Any) -> Any:
        return next(decode_sse(self._encoder.encode(chunk) + DONE), None)

    def _refusals(self, chunk: Any) -> Iterator[tuple[str, str]]:
        kind = describe_value(chunk["type"])
        try:
            adapted = self._adapted(chunk)
        except ClientVersionError as error:
            yield "type", f"throws: {error}"
            return
        if adapted is None and chunk["type"] == "finish-step":
            yield "type", "forgets the open text or reasoning here, and throws on its next chunk"
        elif adapted is None:
            yield "type", f"cannot read this {kind} chunk"
        else:
            for key in chunk | adapted:
                if key not in adapted:
                    if not self._ignores_unknown_keys:
                        yield key, f"does not know this key of a {kind} chunk"
                elif isinstance(adapted[key], str | bool) and chunk.get(key) != adapted[key]:
                    found = describe_value(chunk[key]) if key in chunk else "nothing"
                    yield key, f"needs {describe_value(adapted[key])} here, found {found}"


class Expectations:
    """Collects what one stream holds that the client's release or the app refuses."""

    def __init__(self, client_version: str | None, app: AppSchema | None, earlier: Any) -> None:
        """`earlier` is the history's last message, if there is one."""
        self.of_client: list[Issue] = []
        self.of_app: list[Issue] = []
        self._checks: list[tuple[OlderClient | AppChunks, list[Issue]]] = []
        if client_version is not None:
            self._checks.append((OlderClient(client_version), self.of_client))
        if app is not None:
            continued = earlier if earlier and earlier["role"] == "assistant" else None
            self._checks.append((AppChunks(app, continued), self.of_app))
        self._seen: set[Issue] = set()

    def add(self, index: int, chunk: Any) -> None:
        for check, found in self._checks:
            for issue in check.issues(chunk):
                if issue not in self._seen:  # Or a fault of every delta would fill the report.
                    self._seen.add(issue)
                    found.append(replace(issue, path=f"/{index}{issue.path}"))
