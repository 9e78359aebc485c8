"""OpenAI's Responses API: `client.responses.create(**request, stream=True)`."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator, Mapping, Sequence
from functools import wraps
from typing import Any, Unpack

from aimessages_types import wire

from ..._adapters.attachments import UnsupportedFiles
from ..._adapters.notices import OnWarning
from ..._core.fields import not_none
from ..._core.options import require_type
from .._shared.model import ChatModel, raw_binding
from .._shared.request import Draft, ModelMessages, Request, Tools, search_settings
from .._shared.stream import StreamOptions, known_options
from ._request import declare_tools, input_items
from ._stream import ResponsesTranslator

__all__ = ["chat_model", "to_chunks", "to_chunks_async", "to_request"]


def to_request(
    model_messages: ModelMessages,
    *,
    model: str,
    tools: Tools | None = None,
    store: bool | None = None,
    web_search: bool | Mapping[str, Any] = False,
    provider_tools: Sequence[Mapping[str, Any]] = (),
    reasoning_model: bool | None = None,
    unsupported_files: UnsupportedFiles = "error",
    on_warning: OnWarning | None = None,
) -> Request:
    """Keyword arguments for `client.responses.create`.

    OpenAI stores responses unless `store` is False, and earlier output is then sent by its id.
    `web_search` adds OpenAI's search tool; a mapping gives its settings. `provider_tools` are the
    definitions of OpenAI's other tools. `reasoning_model` says what a model is whose name does not
    tell, such as a deployment on Azure.
    """
    draft = Draft("openai_responses", model_messages, model, unsupported_files, on_warning)
    require_type("store", store, bool | None, "True, False or None")
    reasons = draft.needs.reasons if reasoning_model is None else reasoning_model
    items = input_items(draft, stored=store is not False, reasons=reasons)
    definitions = declare_tools(draft, tools, provider_tools)
    include = []
    if (settings := search_settings(web_search)) is not None:
        definitions.append({"type": "web_search", **settings})
        include.append("web_search_call.action.sources")
    if any(each.get("type") == "code_interpreter" for each in provider_tools):
        include.append("code_interpreter_call.outputs")
    if store is False and reasons:
        include.append("reasoning.encrypted_content")
    optional = not_none(store=store, include=include or None, tools=definitions or None)
    return draft.finished({"model": model, "input": items, **optional})


def to_chunks(
    events: Iterable[object],
    *,
    model_messages: ModelMessages = (),
    **options: Unpack[StreamOptions],
) -> Iterator[wire.UIMessageChunk]:
    """The UI chunks for one streamed response, from the client's events or plain dicts.

    With the request's `model_messages`, an approved MCP call ends in the part that asked.
    """
    return ResponsesTranslator(known_options("to_chunks", options), model_messages).chunks(events)


def to_chunks_async(
    events: AsyncIterable[object],
    *,
    model_messages: ModelMessages = (),
    **options: Unpack[StreamOptions],
) -> AsyncIterator[wire.UIMessageChunk]:
    """`to_chunks` for the stream of an AsyncOpenAI client."""
    translator = ResponsesTranslator(known_options("to_chunks_async", options), model_messages)
    return translator.chunks_async(events)


def chat_model(client: object, model: str, **settings: object) -> ChatModel:
    """A model for `tool_loop`, on `AsyncOpenAI` or `OpenAI`.

    `settings` are the options of `to_request` and the arguments of `responses.create`.
    """
    # A stopped reply keeps the ids of items that OpenAI may never have stored.
    defaults: dict[str, object] = {"store": False}
    if settings.get("reasoning"):  # The name of a deployment does not tell.
        defaults["reasoning_model"] = True
    api = raw_binding("openai", "responses", "input", _typed_request, to_chunks, to_chunks_async)
    return ChatModel(api, client, model, defaults | settings)


@wraps(to_request)
def _typed_request(model_messages: ModelMessages, **options: Any) -> Request:
    """The type of an assistant's message is optional for OpenAI, but llama.cpp needs it."""
    request = to_request(model_messages, **options)
    for item in request["input"]:
        if item.get("role") == "assistant":
            item.setdefault("type", "message")
    return request
