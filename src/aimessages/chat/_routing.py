"""What all routes share: the checks of user, id, body and query, and the form of a refusal."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial, wraps
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote_to_bytes

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Match
from starlette.types import Scope

from .._core.boundary import read_field
from .._core.errors import InvalidJSONError
from .._core.options import require_type, wrong_option
from .._json.text import dumps, parse_json
from ..server import ChatRequestError
from ..server._request import MUST_BE_JSON, is_json, read_body
from ._errors import ChatError, refused

if TYPE_CHECKING:
    from fastapi import APIRouter

TEXT = {"schema": {"type": "string"}}

_PRIVATE = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
_REFUSAL = {"description": "A sentence that a page can show", "content": {"text/plain": TEXT}}
_SMALL_BODY_BYTES = 2**16


class Count(NamedTuple):
    """A number in the query. FastAPI would refuse a wrong one in JSON, which no page can show."""

    name: str
    least: int
    most: int

    @property
    def parameter(self) -> dict[str, object]:
        schema = {"type": "integer", "minimum": self.least, "maximum": self.most}
        return {"name": self.name, "in": "query", "schema": schema}

    def read(self, request: Request) -> int | None:
        if not (text := request.query_params.get(self.name)):
            return None
        if re.fullmatch("[0-9]{1,10}", text) and self.least <= int(text) <= self.most:
            return int(text)
        sentence = f"The {self.name} must be a whole number from {self.least} to {self.most}."
        raise ChatError(422, "wrong-type", sentence)


def new_router(prefix: str, user: object, close: Callable[[], Awaitable[None]]) -> "APIRouter":
    from fastapi import APIRouter  # ChatService works without it.
    from fastapi.routing import APIRoute

    require_type("user", user, Callable, "a FastAPI dependency")  # type: ignore[arg-type]
    if not isinstance(prefix, str) or not re.fullmatch("(/[^/]+)*", prefix):
        raise wrong_option("prefix", "a path such as /api/chat, with no slash at its end", prefix)

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        yield
        await close()

    class ChatRoute(APIRoute):
        def get_route_handler(self) -> Callable[[Request], Coroutine[None, None, Response]]:
            return partial(_with_refusals, super().get_route_handler())

        def matches(self, scope: Scope) -> tuple[Match, Scope]:
            match, found = super().matches(scope)
            if match is Match.NONE or "{chat_id:path}" not in self.path:
                return match, found
            after_id = self.path.rpartition("}")[2]
            is_ours = _is_one_segment(found["path_params"]["chat_id"], after_id, scope)
            return (match, found) if is_ours else (Match.NONE, {})

    return APIRouter(
        prefix=prefix,
        lifespan=lifespan,
        route_class=ChatRoute,
        default_response_class=Response,
        responses={"4XX": _REFUSAL},
    )


async def _with_refusals(
    handle: Callable[[Request], Awaitable[Response]], request: Request
) -> Response:
    """A page shows the body of a failed response as it is, so that is plain text.

    `handle` includes the dependencies, so they can refuse too.
    """
    try:
        response = await handle(request)
    except ChatRequestError as error:
        response = PlainTextResponse(str(refused(error.issues)), error.status_code)
    except ChatError as error:
        response = PlainTextResponse(str(error), error.status_code)
    response.headers.update(_PRIVATE)
    return response


def for_owner(route: Callable[..., Awaitable[Response]]) -> Callable[..., Awaitable[Response]]:
    @wraps(route)
    async def answer(**arguments: object) -> Response:
        if arguments["owner"] is None:
            raise ChatError(401, "no-user", "Sign in to use this chat.")
        return await route(**arguments)

    return answer


def require_json(request: Request) -> None:
    if not is_json(request):
        raise ChatError(415, "not-json", MUST_BE_JSON)


async def posted_text(request: Request, key: str) -> str:
    """The one field of a small JSON body."""
    require_json(request)
    with suppress(InvalidJSONError):
        body = parse_json(await read_body(request, _SMALL_BODY_BYTES, lambda i: refused([i], 413)))
        if isinstance(text := read_field(body, key), str):
            return text
    raise ChatError(422, "wrong-type", f"The request must be a JSON object with the text {key}.")


def json_response(value: object) -> Response:
    return Response(dumps(value), media_type="application/json")


def text_body(key: str, **limits: int) -> dict[str, object]:
    """What `posted_text` reads, for OpenAPI."""
    schema = {
        "type": "object",
        "properties": {key: {"type": "string", **limits}},
        "required": [key],
    }
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def _is_one_segment(chat_id: str, after_id: str, scope: Scope) -> bool:
    """Routes are matched after decoding, but only an encoded slash belongs to the id."""
    segments = (scope.get("raw_path") or scope["path"].encode()).partition(b"?")[0].split(b"/")
    encoded = [unquote_to_bytes(segment).count(b"/") for segment in segments]
    expected = [chat_id.count("/"), *[0] * after_id.count("/")]
    return bool(chat_id) and encoded[-len(expected) :] == expected
