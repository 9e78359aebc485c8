"""What every chat_model shares: its settings and defaults, the call of the client, and a stop."""

import inspect
import logging
from collections.abc import (
    AsyncGenerator,
    AsyncIterator,
    Awaitable,
    Callable,
    Generator,
    Iterator,
    Mapping,
)
from contextlib import aclosing, closing
from dataclasses import dataclass
from functools import lru_cache, partial
from importlib import import_module
from operator import attrgetter
from typing import Any, TypeAlias

from aimessages_types import wire

from ..._core.errors import InvalidOptionError, Issue
from ..._core.options import require_type, wrong_option
from .blocking import in_thread
from .relay import Relay, in_task
from .request import ModelMessages, Request, Tools

Method: TypeAlias = Callable[..., Any]
_ReadAsync: TypeAlias = Callable[[Method, Request, Mapping[str, object], Relay], Awaitable[None]]

_STREAM_OPTIONS = ("on_warning", "on_error", "detailed_usage", "reasoning_tag")
_NOT_SETTINGS = {"tools", "stream", "messages", "input", "contents", "modelId", "model_messages"}
_NOT_SETTINGS |= {"on_usage", "earlier_usage"}


@dataclass(frozen=True)
class Binding:
    """One API's part of a `chat_model`."""

    provider: str
    """As OpenTelemetry names it."""
    client: str
    """How an error names the right client."""
    method: str
    """The path from the client to the method that streams."""
    to_request: Callable[..., Request]
    to_chunks: Callable[..., Iterator[wire.UIMessageChunk]]
    send: Callable[[Method, Request], Generator[object, None, None]]
    read_async: _ReadAsync | None = None
    """For an async client: sends the request, and translates with the options."""


class ChatModel:
    """A model for `tool_loop`. A call takes a prompt and tools, and yields one step's chunks."""

    def __init__(
        self, api: Binding, client: object, model: str, settings: Mapping[str, object]
    ) -> None:
        require_type("model", model, str, "a string")
        self.provider, self.model = api.provider, model
        self._api, self._is_async = api, hasattr(client, "__aenter__")
        self._client = client  # Gemini's closes its connections once nothing refers to it.
        try:
            self._method: Method = attrgetter(api.method)(client)
        except AttributeError:
            raise wrong_option("client", api.client, client) from None
        if self._is_async and api.read_async is None:
            raise wrong_option("client", api.client, client)
        if taken := sorted(_NOT_SETTINGS.intersection(settings)):
            raise InvalidOptionError(f"{taken[0]} is no setting: the model or its loop sets it")

        given = {"unsupported_files": "placeholder", **settings}
        given["on_warning"] = given.get("on_warning") or partial(_log, model)
        own = inspect.signature(api.to_request).parameters
        self._request_options = {name: given[name] for name in given if name in own}
        self._stream_options = {name: given[name] for name in given if name in _STREAM_OPTIONS}
        self._arguments = {n: given[n] for n in given if n not in own and n not in _STREAM_OPTIONS}
        self._takes_prompt = "model_messages" in inspect.signature(api.to_chunks).parameters

        # A wrong setting fails when the server starts, and not in a user's chat.
        try:
            inspect.signature(self._method).bind_partial(**self._arguments)
        except TypeError as error:
            raise TypeError(f"chat_model() {error}") from None
        api.to_request([{"role": "user", "content": "Hi"}], model=model, **self._request_options)

    async def __call__(
        self, prompt: ModelMessages, tools: Tools | None = None
    ) -> AsyncGenerator[wire.UIMessageChunk, None]:
        api = self._api
        request = api.to_request(prompt, model=self.model, tools=tools, **self._request_options)
        request = _merged(request, self._arguments)
        options = self._stream_options | ({"model_messages": prompt} if self._takes_prompt else {})

        def read() -> Generator[wire.UIMessageChunk, None, None]:
            with closing(api.send(self._method, request)) as events:
                yield from api.to_chunks(events, **options)

        if self._is_async and api.read_async:
            chunks = in_task(partial(api.read_async, self._method, request, options))
        else:
            chunks = in_thread(read())
        async with aclosing(chunks):  # This ends the request, and with it the cost.
            async for chunk in chunks:
                yield chunk


def _merged(request: Request, arguments: Mapping[str, object], *, is_top: bool = True) -> Request:
    """The application's arguments add to what the messages need, such as `include` or a header."""
    merged = dict(request)
    for name, given in arguments.items():
        ours = request.get(name)
        # A deeper object is one value, such as Bedrock's `toolChoice`.
        if is_top and isinstance(ours, dict) and isinstance(given, Mapping):
            merged[name] = _merged(ours, given, is_top=False)
        elif isinstance(ours, list) and isinstance(given, list | tuple):
            merged[name] = ours + [item for item in given if item not in ours]
        elif ours and name == "anthropic-beta":
            merged[name] = f"{ours},{given}"
        elif given is not None or not isinstance(ours, dict | list):
            merged[name] = given
    return merged


def _log(model: str, issue: Issue) -> None:
    # Without the path, which moves as a chat grows or is cut to fit.
    _log_once(model, issue.code, issue.message[:500])


@lru_cache(maxsize=1024)
def _log_once(model: str, code: str, message: str) -> None:
    logging.getLogger("aimessages").warning("%s: %s (%s)", model, message, code)


def raw_binding(
    package: str,
    resource: str,
    history: str,
    to_request: Callable[..., Request],
    to_chunks: Callable[..., Iterator[wire.UIMessageChunk]],
    to_chunks_async: Callable[..., AsyncIterator[wire.UIMessageChunk]],
) -> Binding:
    """For a client of `openai` or `anthropic`: its retries and errors, without its slow models."""

    def arguments(request: Request) -> Request:
        # In `extra_body`, the client does not walk through the `history` to check its types.
        body = {history: request[history], **(request.get("extra_body") or {})}
        return {**request, history: [], "extra_body": body, "stream": True}

    def send(create: Method, request: Request) -> Generator[object, None, None]:
        with create(**arguments(request)) as response:
            yield from response.parse(to=import_module(package).Stream[object])

    async def read_async(
        create: Method, request: Request, options: Mapping[str, object], relay: Relay
    ) -> None:
        async with create(**arguments(request)) as response:
            request[history].clear()  # It is sent. Kept, it would bring on more full collections.
            connection = response.http_response.extensions.get("network_stream")
            if connection and response.http_version == "HTTP/1.1":
                relay.reads_from(connection.get_extra_info("socket"))
            events = await response.parse(to=import_module(package).AsyncStream[object])
            async for chunk in to_chunks_async(events, **options):
                relay.put(chunk)

    client, method = f"a client of {package}", f"{resource}.with_streaming_response.create"
    return Binding(package, client, method, to_request, to_chunks, send, read_async)
