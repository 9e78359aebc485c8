"""Sends one request, and judges the response's status, its headers and how its body arrived.

http.client knows no proxy and follows no redirect.
"""

import socket
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection, IncompleteRead
from threading import Thread

from ada_url import URL

from ...stream import SSE_HEADERS
from .findings import Finding, quoted

_PIECE = 2**16
_GZIP = 16 + zlib.MAX_WBITS

_WITHOUT_HEADER = {
    "content-type": "It reads the stream anyway, but a proxy may compress it or hold it back.",
    "cache-control": "It reads the stream anyway, but a cache on the way may hold it back.",
    "x-vercel-ai-ui-message-stream": "It reads the stream anyway, but the protocol asks for this.",
    "x-accel-buffering": "Behind nginx, it gets the reply late and in large pieces.",
}
# A body that takes this long to begin, and then comes within a moment, was held back.
_LONG_WAIT_SECONDS = 0.25
_MOMENT_SECONDS = 0.02


@dataclass
class Response:
    """As much of a response as has arrived."""

    status: int | None = None
    headers: Message = field(default_factory=Message)
    body: bytearray = field(default_factory=bytearray)
    arrivals: list[float] = field(default_factory=list)
    """The seconds from the request to the body's first piece and, if it has more, to its last."""
    failure: Finding | None = None
    """Why the response is not whole."""


class Exchange:
    def __init__(self, url: URL, path: str, deadline: float, max_bytes: int) -> None:
        """`path` is empty, or names a route below the URL."""
        self._url = url
        self._target = (url.pathname.rstrip("/") + path if path else url.pathname) + url.search
        self._deadline = deadline
        self._max_bytes = max_bytes
        self._socket: socket.socket | None = None
        self._response = Response()

    def send(self, method: str, headers: Mapping[str, str], body: bytes | None) -> Response:
        # A socket's timeout bounds neither a name's lookup nor headers that come byte by byte.
        worker = Thread(target=self._run, args=(method, headers, body), daemon=True)
        worker.start()
        worker.join(self._seconds_left())
        if not worker.is_alive():
            return self._response
        so_far = self._response
        late = Response(so_far.status, so_far.headers, so_far.body.copy(), failure=self._too_slow())
        if self._socket is not None:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
        return late

    def _seconds_left(self) -> float:
        return max(self._deadline - time.monotonic(), 0.001)

    def _run(self, method: str, headers: Mapping[str, str], body: bytes | None) -> None:
        url = self._url
        connect = HTTPSConnection if url.protocol == "https:" else HTTPConnection
        try:
            with closing(connect(url.host, timeout=self._seconds_left())) as connection:
                connection.connect()
                self._socket = connection.sock
                asked = time.monotonic()
                connection.request(method, self._target, body, headers)
                with connection.getresponse() as answer:
                    self._response.status, self._response.headers = answer.status, answer.headers
                    if answer.status != 204:  # It has no body, whatever its headers say.
                        self._response.failure = self._read(answer, asked)
        except TimeoutError:
            self._response.failure = self._too_slow()
        except (OSError, HTTPException, ValueError, zlib.error) as error:
            self._response.failure = self._broken(error)

    def _read(self, answer: HTTPResponse, asked: float) -> Finding | None:
        body, arrivals = self._response.body, self._response.arrivals
        encoding = answer.headers.get("content-encoding", "").strip().lower()
        if encoding not in ("", "identity", "gzip"):
            return Finding(
                f"the body has the content-encoding {quoted(encoding)}, which was not asked for",
                "It can read the reply only if the browser knows that encoding.",
                "Send the stream uncompressed, or follow the request's accept-encoding.",
            )
        gzip = zlib.decompressobj(_GZIP) if encoding == "gzip" else None
        received = 0
        while piece := answer.read1(_PIECE):
            received += len(piece)
            if gzip is not None:
                piece = gzip.decompress(piece, self._max_bytes + 1 - len(body))
            if piece:
                body += piece
                arrivals[1:] = [time.monotonic() - asked]
            if max(received, len(body)) > self._max_bytes:
                return Finding(
                    f"the body is larger than the limit of {self._max_bytes} bytes",
                    "It keeps reading, and grows for as long as the stream does.",
                    "End the stream or, if the reply is meant to be so large, raise --max-bytes.",
                )
        if answer.length:  # Unlike read, read1 is silent about a body short of its length.
            raise IncompleteRead(b"")
        return None

    def _too_slow(self) -> Finding:
        has_begun = self._response.status is not None
        return Finding(
            f"the response did not {'end' if has_begun else 'begin'} within the time limit",
            "It stays busy until the response ends, even after finish and [DONE].",
            "End the response after the last chunk or, if the backend is slow, raise --timeout.",
        )

    def _broken(self, error: Exception) -> Finding:
        cause = quoted(str(getattr(error, "strerror", None) or error))
        if self._response.status is None:
            return Finding(
                f"no HTTP response came: {cause}",
                "Its request fails with a network error.",
                "Check that the backend runs, that the URL is right, and any certificate.",
            )
        return Finding(
            "the connection closed before the end of the body"
            if isinstance(error, IncompleteRead)
            else f"the body could not be read: {cause}",
            "It keeps the reply so far, and shows a network error.",
            "Look in the backend's log. Catch errors while streaming, and send an error chunk.",
        )


def status_fault(response: Response, remedy: str) -> Finding | None:
    status = response.status
    if status is None:
        return response.failure
    if status in (204, 205):
        client = "It throws, as there is no body."
        return Finding(f"the status is {status}", client, "Answer with status 200 and a stream.")
    if 200 <= status < 300:
        return None
    if 300 <= status < 400 and (location := response.headers.get("location")):
        return Finding(
            f"the status is {status}, a redirect to {quoted(location)}, which is not followed",
            "It posts again to that address."
            if status in (307, 308)
            else "It asks that address with GET, and so without the messages.",
            "Give the final URL to the client and to the probe. Look for a missing slash or login.",
        )
    return Finding(
        f"the status is {status}, with the body {quoted(response.body.decode(errors='replace'))}",
        "It throws, calls onError with the body's text, and shows no reply.",
        "Wait, or let this caller send several requests in a row." if status == 429 else remedy,
    )


def first_remedy(status: int | None) -> str:
    """For a backend that refuses even the first request."""
    if status in (401, 403):
        return "Pass the client's credentials with --header."
    if status in (404, 405):
        return "Give the URL to which the client posts, which is /api/chat by default."
    if status in range(500):
        return "Accept a client's request. If your client sends more fields, give them with --body."
    return "Look in the backend's log for the cause."


def header_warnings(response: Response) -> Iterator[Finding]:
    for name, client in _WITHOUT_HEADER.items():
        found = ", ".join(response.headers.get_all(name, []))
        words = {word.strip() for word in found.lower().replace(";", ",").split(",")}
        is_stricter = name == "cache-control" and "no-store" in words
        # nginx takes its own header out.
        is_consumed = name == "x-accel-buffering" and "nginx" in response.headers.get("server", "")
        if SSE_HEADERS[name] not in words and not (is_stricter or is_consumed):
            what = f"the header {name} is {quoted(found) if found else 'missing'}"
            yield Finding(what, client, f"Send {name}: {SSE_HEADERS[name]}.", is_fault=False)


def buffering_warnings(response: Response) -> Iterator[Finding]:
    first, last = response.arrivals[0], response.arrivals[-1]
    was_held = first > _LONG_WAIT_SECONDS and last - first < _MOMENT_SECONDS
    if was_held or len(response.arrivals) == 1 or "content-length" in response.headers:
        yield Finding(
            f"the body arrived in one piece, after {first:.2f} s",
            "It shows nothing until the reply is whole.",
            "Unless the backend really answers at once, flush after each event, and turn off "
            "buffering and compression for this route in every proxy and middleware.",
            is_fault=False,
        )
