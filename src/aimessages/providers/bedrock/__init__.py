"""Amazon Bedrock's Converse API, for boto3's `client.converse_stream(**request)`."""

from collections.abc import (
    AsyncIterable,
    AsyncIterator,
    Generator,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import closing
from typing import Any, Unpack

from aimessages_types import wire

from ..._adapters.attachments import UnsupportedFiles
from ..._adapters.notices import OnWarning
from .._shared.model import Binding, ChatModel, Method
from .._shared.request import Draft, ModelMessages, Request, Tools
from .._shared.stream import StreamOptions, known_options
from ._request import Conversation, tool_config
from ._stream import BedrockTranslator, events_of, read_in_thread

__all__ = ["chat_model", "to_chunks", "to_chunks_async", "to_request"]


def to_request(
    model_messages: ModelMessages,
    *,
    model: str,
    tools: Tools | None = None,
    provider_tools: Sequence[Mapping[str, Any]] = (),
    unsupported_files: UnsupportedFiles = "error",
    on_warning: OnWarning | None = None,
) -> Request:
    """Keyword arguments for `converse_stream` or `converse`. Binary fields hold `bytes`.

    Bedrock refuses tool calls and results in a request that declares no tool, so without `tools`
    or `provider_tools`, such as a `systemTool`, they are left out with a warning.
    """
    draft = Draft("bedrock", model_messages, model, unsupported_files, on_warning)
    declared = tool_config(draft.tools(tools), provider_tools)
    fields = Conversation(draft).fields(draft.read("bedrock", has_tools=bool(declared)))
    return draft.finished({"modelId": model, **fields, **declared}, takes_bytes=True)


def to_chunks(
    events: Iterable[object], **options: Unpack[StreamOptions]
) -> Iterator[wire.UIMessageChunk]:
    """UI chunks from the response of `converse_stream`, or from its "stream"."""
    return BedrockTranslator(known_options("to_chunks", options)).chunks(events_of(events))


def to_chunks_async(
    events: AsyncIterable[object] | Iterable[object], **options: Unpack[StreamOptions]
) -> AsyncIterator[wire.UIMessageChunk]:
    """`to_chunks` for `async for`. A blocking stream, such as boto3's, is read in a thread."""
    stream = events_of(events)
    if not isinstance(stream, AsyncIterable):
        stream = read_in_thread(stream)
    return BedrockTranslator(known_options("to_chunks_async", options)).chunks_async(stream)


def chat_model(client: object, model: str, **settings: object) -> ChatModel:
    """A model for `tool_loop`, on boto3's client for `bedrock-runtime`.

    `settings` are the options of `to_request` and the arguments of `converse_stream`.
    """
    expected = "boto3's client for bedrock-runtime"
    api = Binding("aws.bedrock", expected, "converse_stream", to_request, to_chunks, _send)
    return ChatModel(api, client, model, settings)


def _send(converse_stream: Method, request: Request) -> Generator[object, None, None]:
    with closing(converse_stream(**request)["stream"]) as events:
        yield from events
