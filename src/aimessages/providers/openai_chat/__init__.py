"""OpenAI's Chat Completions API, and compatible servers such as vLLM and Ollama."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator
from typing import Unpack, get_args

from aimessages_types import wire

from ..._adapters.attachments import UnsupportedFiles
from ..._adapters.notices import OnWarning
from ..._adapters.openai.options import ReasoningField, SystemRole, ToolFiles
from ..._core.options import require_choice
from .._shared.model import ChatModel, raw_binding
from .._shared.request import Draft, ModelMessages, Request, Tools
from .._shared.stream import StreamOptions, known_options
from ._replies import Replies
from ._request import Conversation, tool_fields
from ._stream import ChatTranslator

__all__ = ["chat_model", "to_chunks", "to_chunks_async", "to_request"]


def to_request(
    model_messages: ModelMessages,
    *,
    model: str,
    tools: Tools | None = None,
    on_warning: OnWarning | None = None,
    system_role: SystemRole | None = None,
    reasoning_field: ReasoningField | None = None,
    tool_files: ToolFiles = "json",
    include_usage: bool = True,
    unsupported_files: UnsupportedFiles = "error",
) -> Request:
    """The arguments for `client.chat.completions.create(**request, stream=True)`.

    The model's name tells which server's rules apply. `system_role` overrides the role that it
    suggests, and `reasoning_field` the name under which reasoning goes back. With
    `tool_files="attach"`, the files in tool results follow in a user message, where the model can
    see them. `include_usage` asks for token counts. With `unsupported_files="placeholder"`, a file
    that cannot be sent becomes a short note.
    """
    if system_role is not None:
        require_choice("system_role", system_role, get_args(SystemRole))
    if reasoning_field is not None:
        require_choice("reasoning_field", reasoning_field, get_args(ReasoningField))
    require_choice("tool_files", tool_files, get_args(ToolFiles))
    draft = Draft("openai_chat", model_messages, model, unsupported_files, on_warning)
    role = system_role or ("developer" if draft.needs.reasons else "system")
    replies = Replies(draft.needs, reasoning_field, draft.notices)
    messages = Conversation(draft, role, replies, tool_files).messages()
    request = {"model": model, "messages": messages, **tool_fields(draft.tools(tools), draft.needs)}
    if include_usage:
        request["stream_options"] = {"include_usage": True}
    return draft.finished(request)


def to_chunks(
    events: Iterable[object], *, reasoning_tag: str | None = None, **options: Unpack[StreamOptions]
) -> Iterator[wire.UIMessageChunk]:
    """The UI chunks of one model call, from the client's stream or from plain dicts.

    With `reasoning_tag="think"`, what the model writes between <think> and </think> is reasoning.
    """
    return ChatTranslator(known_options("to_chunks", options), reasoning_tag).chunks(events)


def to_chunks_async(
    events: AsyncIterable[object],
    *,
    reasoning_tag: str | None = None,
    **options: Unpack[StreamOptions],
) -> AsyncIterator[wire.UIMessageChunk]:
    """`to_chunks` for the asynchronous client."""
    return ChatTranslator(known_options("to_chunks_async", options), reasoning_tag).chunks_async(
        events
    )


def chat_model(client: object, model: str, **settings: object) -> ChatModel:
    """A model for `tool_loop`, on `AsyncOpenAI` or `OpenAI`.

    `settings` are the options of `to_request` and the arguments of `chat.completions.create`.
    """
    api = raw_binding(
        "openai", "chat.completions", "messages", to_request, to_chunks, to_chunks_async
    )
    # As JSON text, a tool's image would cost many tokens, and the model would not see it.
    return ChatModel(api, client, model, {"tool_files": "attach", **settings})
