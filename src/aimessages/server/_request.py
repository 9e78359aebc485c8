"""Reads the body that useChat posts. A bad one gets a few short issues, and never its own text."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from aimessages_types import wire

from .._app import AppSchema
from .._app.validation import validate_ui_messages
from .._core.errors import (
    ISSUES_SHOWN,
    AIMessagesError,
    InvalidJSONError,
    Issue,
    MessageValidationError,
    pointer,
    shorten,
)
from .._core.issues import place_of
from .._core.options import require_size, wrong_option
from .._core.validation import find_issues
from .._json.extent import MAX_REQUEST_VALUES, excess_of_request
from .._json.text import dumps, escape_surrogates, parse_json
from ..stream._internal import logger

_LONGEST_TEXT = 300

MAX_BODY_BYTES = 64 * 2**20
MUST_BE_JSON = "The request must have the type application/json."


class ChatRequestError(AIMessagesError, HTTPException):
    """A request is refused. Starlette and FastAPI answer with `status_code` and `detail`."""

    def __init__(self, issues: Iterable[Issue], status_code: int = 422) -> None:
        self.issues = [
            Issue(shorten(i.path, _LONGEST_TEXT), i.code, shorten(i.message, _LONGEST_TEXT))
            for i in issues
        ]
        # Text, because plain Starlette can send nothing else.
        detail = escape_surrogates(str(MessageValidationError(self.issues)))
        HTTPException.__init__(self, status_code, detail)
        self.args = (self.issues, status_code)


async def invalid_request_handler(request: Request, error: Exception) -> Response:
    """Answer FastAPI's RequestValidationError, or a ChatRequestError, with `detail` and `issues`.

    FastAPI's own handler repeats the input, and fails if that holds a lone surrogate.
    """
    refusal = error if isinstance(error, ChatRequestError) else _from_fastapi(error)
    issues = [asdict(issue) for issue in refusal.issues[:ISSUES_SHOWN]]
    body = dumps({"detail": refusal.detail, "issues": issues})
    return Response(body, refusal.status_code, media_type="application/json")


def _from_fastapi(error: Any) -> ChatRequestError:
    return ChatRequestError(
        Issue(_path_of(fault, error.body), fault["type"], fault["msg"])
        for fault in error.errors()[: ISSUES_SHOWN + 1]
    )


def _path_of(fault: Mapping[str, Any], body: Any) -> str:
    source, *steps = fault["loc"]
    return place_of(steps, fault["type"], body) if source == "body" else pointer(fault["loc"])


async def read_chat_request(request: Request) -> wire.ChatRequest:
    """Return the validated body, or raise ChatRequestError: a 422, a 413 or a 415."""
    return await chat_request_reader()(request)


def chat_request_reader(
    *,
    app: AppSchema | None = None,
    max_bytes: int = MAX_BODY_BYTES,
    max_values: int = MAX_REQUEST_VALUES,
) -> Callable[[Request], Awaitable[wire.ChatRequest]]:
    """Make a read_chat_request with other limits, or one that also checks against `app`."""
    # They cannot be arguments of the reader: FastAPI would let the query string set them.
    require_size("max_bytes", max_bytes)
    if type(max_values) is not int or not 0 < max_values < 2**31:
        raise wrong_option("max_values", "a positive number of values", max_values)

    async def read(request: Request) -> wire.ChatRequest:
        if _may_be_forged(request):
            raise ChatRequestError([Issue("", "not-json", MUST_BE_JSON)], 415)
        data = await read_body(request, max_bytes, _too_large)
        if issue := excess_of_request(data, max_values):
            raise _too_large(issue) if issue.code == "too-large" else ChatRequestError([issue])
        try:
            body: wire.ChatRequest = parse_json(data)
        except InvalidJSONError as error:
            raise ChatRequestError([Issue("", "not-json", str(error))]) from None
        if issues := find_issues("chat-request", body):
            raise ChatRequestError(issues)
        if app is not None and "messages" in body:
            body["messages"] = _fit(body["messages"], app, "", "/messages")
        if app is not None and "message" in body:
            [body["message"]] = _fit([body["message"]], app, "/0", "/message")
        return body

    return read


def is_json(request: Request) -> bool:
    """A form on another site can post any type but this one."""
    media_type = request.headers.get("content-type", "").partition(";")[0]
    return media_type.strip().lower() == "application/json"


def _may_be_forged(request: Request) -> bool:
    """Only a browser adds a user's cookies by itself, and it names the origin of each POST."""
    is_own_site = request.headers.get("sec-fetch-site") == "same-origin"
    return "origin" in request.headers and not is_own_site and not is_json(request)


async def read_body(
    request: Request, max_bytes: int, refusal: Callable[[Issue], Exception]
) -> bytearray:
    body = bytearray()
    try:
        async for piece in request.stream():
            body += piece
            if len(body) > max_bytes:
                message = f"the request is larger than the limit of {max_bytes} bytes"
                raise refusal(Issue("", "too-large", message))
    except ClientDisconnect:
        raise ChatRequestError([Issue("", "incomplete", "the client left")], 400) from None
    return body


def _too_large(issue: Issue) -> ChatRequestError:
    logger.warning(
        "Refused a request: %s. To allow more, give chat_request_reader max_bytes or max_values.",
        issue.message,
    )
    message = f"{issue.message}. Send a smaller message, or start a new chat."
    return ChatRequestError([replace(issue, message=message)], 413)


def _fit(messages: object, app: AppSchema, old_root: str, root: str) -> list[wire.UIMessage]:
    try:
        return validate_ui_messages(messages, app=app)
    except MessageValidationError as error:
        raise ChatRequestError(
            replace(issue, path=root + issue.path.removeprefix(old_root)) for issue in error.issues
        ) from None
