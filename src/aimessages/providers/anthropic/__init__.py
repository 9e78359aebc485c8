"""Anthropic's Messages API: `client.messages.create(**to_request(...), stream=True)`."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator, Mapping, Sequence
from typing import Any, Unpack

from aimessages_types import wire

from ..._adapters.anthropic.content import MCP_BETA
from ..._adapters.attachments import UnsupportedFiles
from ..._adapters.notices import OnWarning
from ..._core.options import read_names
from .._shared.model import ChatModel, raw_binding
from .._shared.request import Draft, ModelMessages, Request, Tools
from .._shared.stream import StreamOptions, known_options
from ._request import Conversation, declare_tools
from ._stream import MessagesTranslator

__all__ = ["chat_model", "to_chunks", "to_chunks_async", "to_request"]


def to_request(
    model_messages: ModelMessages,
    *,
    model: str,
    tools: Tools | None = None,
    max_tokens: int = 8192,
    web_search: bool | Mapping[str, Any] = False,
    provider_tools: Sequence[Mapping[str, Any]] = (),
    betas: Iterable[str] = (),
    unsupported_files: UnsupportedFiles = "error",
    on_warning: OnWarning | None = None,
) -> Request:
    """Keyword arguments for `messages.create` or `messages.stream`.

    `web_search` offers Anthropic's search tool; a mapping holds its settings under the API's
    names. `provider_tools` are the definitions of Anthropic's other tools. `betas` joins
    the beta headers that the messages need.
    """
    draft = Draft("anthropic", model_messages, model, unsupported_files, on_warning)
    conversation = Conversation(draft)
    request = {
        "model": model,
        "max_tokens": max_tokens,
        **conversation.fields(draft.read("anthropic")),
    }
    if declared := declare_tools(draft, tools, web_search, provider_tools):
        request["tools"] = declared
    given = {betas} if isinstance(betas, str) else set(read_names("betas", betas))
    if any(name.startswith("mcp-client-") for name in given):
        conversation.betas.discard(MCP_BETA)
    if names := conversation.betas | given:
        request["extra_headers"] = {"anthropic-beta": ",".join(sorted(names))}
    return draft.finished(request)


def to_chunks(
    events: Iterable[object],
    *,
    model_messages: ModelMessages = (),
    **options: Unpack[StreamOptions],
) -> Iterator[wire.UIMessageChunk]:
    """The UI chunks of one reply. The request's `model_messages` name the files that it cites."""
    return MessagesTranslator(model_messages, known_options("to_chunks", options)).chunks(events)


def to_chunks_async(
    events: AsyncIterable[object],
    *,
    model_messages: ModelMessages = (),
    **options: Unpack[StreamOptions],
) -> AsyncIterator[wire.UIMessageChunk]:
    """`to_chunks` for the stream of `AsyncAnthropic`."""
    return MessagesTranslator(
        model_messages, known_options("to_chunks_async", options)
    ).chunks_async(events)


def chat_model(client: object, model: str, **settings: object) -> ChatModel:
    """A model for `tool_loop`, on `AsyncAnthropic` or `Anthropic`.

    `settings` are the options of `to_request` and the arguments of `messages.create`.
    """
    api = raw_binding("anthropic", "messages", "messages", to_request, to_chunks, to_chunks_async)
    return ChatModel(api, client, model, settings)
