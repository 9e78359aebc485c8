"""Gemini, through `client.models.generate_content_stream(**request)` of google-genai."""

from collections.abc import AsyncIterable, AsyncIterator, Generator, Iterable, Iterator
from importlib import import_module
from typing import Unpack

from aimessages_types import wire

from ..._adapters.attachments import UnsupportedFiles
from ..._adapters.notices import OnWarning
from .._shared.model import Binding, ChatModel, Method
from .._shared.request import Draft, ModelMessages, Request, Tools
from .._shared.stream import StreamOptions, known_options
from ._request import Conversation, tool_config
from ._stream import GeminiTranslator

__all__ = ["chat_model", "to_chunks", "to_chunks_async", "to_request"]


def to_request(
    model_messages: ModelMessages,
    *,
    model: str,
    tools: Tools | None = None,
    unsupported_files: UnsupportedFiles = "error",
    on_warning: OnWarning | None = None,
) -> Request:
    """The keyword arguments `model`, `contents` and `config`. Add other settings to `config`."""
    draft = Draft("gemini", model_messages, model, unsupported_files, on_warning)
    request = {"model": model, **Conversation(draft).fields(draft.read("google"))}
    request["config"] |= tool_config(draft.tools(tools))
    return draft.finished(request)


def to_chunks(
    events: Iterable[object], **options: Unpack[StreamOptions]
) -> Iterator[wire.UIMessageChunk]:
    """The UI chunks of one model call, from the client's responses or from plain dicts."""
    return GeminiTranslator(known_options("to_chunks", options)).chunks(events)


def to_chunks_async(
    events: AsyncIterable[object], **options: Unpack[StreamOptions]
) -> AsyncIterator[wire.UIMessageChunk]:
    """`to_chunks` for the stream of `client.aio`."""
    return GeminiTranslator(known_options("to_chunks_async", options)).chunks_async(events)


def chat_model(client: object, model: str, **settings: object) -> ChatModel:
    """A model for `tool_loop`, on `genai.Client`.

    `settings` are the options of `to_request`, and the `config` of `generate_content_stream`.
    """
    config: dict[str, object] = {"automatic_function_calling": {"disable": True}}  # The loop's job.
    if given := settings.get("config"):  # In one spelling, so that it merges with the request's.
        typed = import_module("google.genai.types").GenerateContentConfig.model_validate(given)
        config |= {name: value for name, value in typed if value is not None}
    # `client.aio` would prepare each request on the event loop, which is slow for a long chat.
    expected = "a genai.Client itself (it runs in a thread, so without .aio)"
    api = Binding(
        "gcp.gemini", expected, "models.generate_content_stream", to_request, to_chunks, _send
    )
    return ChatModel(api, client, model, settings | {"config": config})


def _send(generate: Method, request: Request) -> Generator[object, None, None]:
    yield from generate(**request)
