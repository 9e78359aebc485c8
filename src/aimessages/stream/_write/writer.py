"""Makes the chunks of a reply, in an order that a client accepts."""

from collections.abc import Callable, Mapping, Sequence
from secrets import token_urlsafe
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack, cast

from typing_extensions import TypedDict

from aimessages_types import wire

from ..._app import AppSchema
from ..._core.boundary import as_json
from ..._core.options import require_type
from ..._core.parts import is_tool_part
from ..._core.validation import require_valid
from ..._json.approval_signature import read_secret, sign
from ..._json.text import dumps, parse_json
from ..._json.walk import copied
from .._chunks import Batch, chunks_in
from .._rebuild.assembly import Assembly, is_plain_delta
from .state import WriterState

if TYPE_CHECKING:
    from ... import models

Chunks: TypeAlias = list[wire.UIMessageChunk]
_Metadata: TypeAlias = wire.ProviderMetadata | None


class CallOptions(TypedDict, total=False):
    """What a writer's methods for a call take, besides its name, input and id."""

    title: str | None
    dynamic: bool | None
    provider_executed: bool | None
    provider_metadata: wire.ProviderMetadata | None
    tool_metadata: wire.JSONObject | None


class UIMessageWriter:
    """Writes one reply. It does no I/O: each method returns the list of chunks to yield.

    `message` is the last message of the history. If it is the assistant's, the reply continues it.
    A method that raises StreamError has changed nothing, so the reply can go on. Where `call_id`
    is left out, a new call gets a new id, and anything else goes to the only open call.
    With `app`, metadata, data parts and the input and output of calls must fit its schemas.
    """

    def __init__(
        self,
        message: "Mapping[str, Any] | models.UIMessage[Any] | None" = None,
        *,
        message_id: str | None = None,
        generate_id: Callable[[], str] = lambda: token_urlsafe(12),
        app: AppSchema | None = None,
    ) -> None:
        require_type("app", app, AppSchema | None, "an AppSchema")
        require_type("message_id", message_id, str | None, "a string")
        earlier = as_json(message)
        if earlier is not None:
            require_valid("ui-message", earlier)
        if earlier is None or earlier["role"] != "assistant":
            earlier = {"id": message_id or generate_id(), "role": "assistant", "parts": []}
        self._new_id = generate_id
        earlier = parse_json(dumps(earlier))
        self._state = WriterState(earlier, app)
        self._assembly = Assembly(earlier)

    @property
    def message(self) -> wire.UIMessage:
        """A copy of the message so far, as a dict. It continues the one that was given."""
        return cast(wire.UIMessage, self._assembly.snapshot())

    @property
    def message_id(self) -> str:
        return self._state.message_id

    @property
    def open_calls(self) -> list[str]:
        """The ids of the tool calls that have no final result, oldest first."""
        return self._state.open_calls.ids()

    def start(self, *, metadata: object = None) -> Chunks:
        """Start the message now. Otherwise the first other method does."""
        return self._write({"type": "start"}, message_metadata=metadata)

    def text(self, delta: str, *, provider_metadata: _Metadata = None) -> Chunks:
        """Add to the text part that is being written, or to a new one."""
        return self._write_delta("text", delta, provider_metadata)

    def reasoning(self, delta: str, *, provider_metadata: _Metadata = None) -> Chunks:
        """Add to the reasoning part that is being written, or to a new one."""
        return self._write_delta("reasoning", delta, provider_metadata)

    def end_part(
        self,
        *,
        citations: Sequence[wire.Citation] | None = None,
        provider_metadata: _Metadata = None,
    ) -> Chunks:
        """End the text or reasoning that is being written, so that the next delta starts anew."""
        fields = as_fields(citations=citations, provider_metadata=provider_metadata)
        return self._kept(self._state.end_part(fields))

    def tool_input_start(
        self, name: str, *, call_id: str | None = None, **options: Unpack[CallOptions]
    ) -> Chunks:
        """Begin a call whose input arrives in pieces. `tool_call` completes it."""
        call = {"toolCallId": call_id or self._new_id(), "toolName": name}
        return self._write({"type": "tool-input-start", **call}, **known(options))

    def tool_input_delta(self, delta: str, *, call_id: str | None = None) -> Chunks:
        """Add a piece of the input's JSON text."""
        return self._write_to_call("tool-input-delta", call_id, {"inputTextDelta": delta})

    def tool_call(
        self,
        name: str,
        input: object,
        *,
        call_id: str | None = None,
        **options: Unpack[CallOptions],
    ) -> Chunks:
        """Call a tool with its whole input."""
        call = self._call_with_input("tool-input-available", name, input, call_id)
        return self._write(call, **known(options))

    def tool_input_error(
        self,
        name: str,
        input: object,
        error_text: str,
        *,
        call_id: str | None = None,
        **options: Unpack[CallOptions],
    ) -> Chunks:
        """Record a call that cannot run, because its input is wrong."""
        call = self._call_with_input("tool-input-error", name, input, call_id)
        return self._write({**call, "errorText": error_text}, **known(options))

    def tool_result(
        self,
        output: object,
        *,
        name: str | None = None,
        call_id: str | None = None,
        preliminary: bool = False,
        provider_metadata: _Metadata = None,
    ) -> Chunks:
        """Give a call its output. None is an output too. A preliminary one leaves the call open.

        With `name`, the call must be one of that tool.
        """
        if name is not None:
            call_id = self._state.call_of_tool("tool-output-available", name, call_id)
        fields = as_fields(preliminary=preliminary or None, provider_metadata=provider_metadata)
        return self._write_to_call("tool-output-available", call_id, {"output": output, **fields})

    def tool_error(
        self, error_text: str, *, call_id: str | None = None, provider_metadata: _Metadata = None
    ) -> Chunks:
        """Say that a tool failed."""
        fields = {"errorText": error_text, **as_fields(provider_metadata=provider_metadata)}
        return self._write_to_call("tool-output-error", call_id, fields)

    def request_approval(
        self,
        *,
        call_id: str | None = None,
        approval_id: str | None = None,
        reason: str | None = None,
        secret: str | bytes | None = None,
    ) -> Chunks:
        """Ask the user whether a call may run. The answer comes with the next request.

        With `secret`, the request is signed for `aimessages.history.verified_tool_calls`.
        """
        approval_id = approval_id or self._new_id()
        fields = as_fields(approval_id=approval_id, reason=reason)
        if secret is not None and isinstance(approval_id, str):  # Any other is refused below.
            call_id = call_id or self._state.only_call("tool-approval-request")
            for part in filter(is_tool_part, reversed(self.message["parts"])):
                if part["toolCallId"] == call_id:
                    fields["signature"] = sign(read_secret(secret), approval_id, part)
                    break
        return self._write_to_call("tool-approval-request", call_id, fields)

    def answer_approval(
        self, approved: bool, *, call_id: str | None = None, reason: str | None = None
    ) -> Chunks:
        """Answer a request for approval on the server, in the user's place."""
        chunk = {"type": "tool-approval-response", "approved": approved}
        return self._write(chunk, approval_id=self._state.approval_of(call_id), reason=reason)

    def tool_denied(self, *, call_id: str | None = None) -> Chunks:
        """Close a call whose approval was refused."""
        return self._write_to_call("tool-output-denied", call_id, {})

    def data(
        self, name: str, data: object, *, id: str | None = None, transient: bool = False
    ) -> Chunks:
        """Write a part `data-NAME`. It replaces one of the same name and id."""
        require_type("name", name, str, "a string")
        chunk = {"type": f"data-{name}", "data": data}
        return self._write(chunk, id=id, transient=transient or None)

    def source_url(
        self,
        url: str,
        *,
        title: str | None = None,
        source_id: str | None = None,
        provider_metadata: _Metadata = None,
    ) -> Chunks:
        """Name a web page that the reply draws on."""
        chunk = {"type": "source-url", "sourceId": source_id or self._new_id(), "url": url}
        return self._write(chunk, title=title, provider_metadata=provider_metadata)

    def source_document(
        self,
        title: str,
        media_type: str,
        *,
        filename: str | None = None,
        source_id: str | None = None,
        provider_metadata: _Metadata = None,
    ) -> Chunks:
        """Name a document that the reply draws on."""
        chunk = {"type": "source-document", "title": title, "mediaType": media_type}
        chunk["sourceId"] = source_id or self._new_id()
        return self._write(chunk, filename=filename, provider_metadata=provider_metadata)

    def file(self, url: str, media_type: str, *, provider_metadata: _Metadata = None) -> Chunks:
        """Attach a file by its URL, which may be a data URL."""
        chunk = {"type": "file", "url": url, "mediaType": media_type}
        return self._write(chunk, provider_metadata=provider_metadata)

    def metadata(self, metadata: object) -> Chunks:
        """Merge this into the message's metadata."""
        return self._write({"type": "message-metadata", "messageMetadata": metadata})

    def start_step(self) -> Chunks:
        """Start a step, after finishing any open one."""
        return self._write({"type": "start-step"})

    def finish_step(self) -> Chunks:
        """Finish the open step, if there is one."""
        return self._write({"type": "finish-step"})

    def reset_step(self) -> Chunks:
        """Take back the parts of the latest step, to try it again."""
        return self._write({"type": "reset-step"})

    def forward(self, chunks: Batch) -> Chunks:
        """Pass on a chunk, or a list of them, from a model provider or any other source.

        Their `start` and `finish` do not start or finish this reply, which may hold several model
        calls. Their metadata is kept, and the last finish reason is the default of `finish`.
        """
        return self._kept(self._state.forward(chunks_in(chunks)))

    def error(self, error_text: str) -> Chunks:
        """Make the client show an error. It reads nothing after this."""
        return self._write({"type": "error", "errorText": error_text})

    def abort(self, reason: str | None = None) -> Chunks:
        """End the reply as stopped. Unfinished parts stay unfinished."""
        return self._write({"type": "abort"}, reason=reason)

    def finish(self, reason: wire.FinishReason | None = None, *, metadata: object = None) -> Chunks:
        """End the open parts, the step and the reply. After a forwarded error, do nothing."""
        reason = reason or self._state.finish_reason
        return self._write({"type": "finish"}, finish_reason=reason, message_metadata=metadata)

    def _write(self, chunk: Mapping[str, object], /, **optional: object) -> Chunks:
        return self._kept(self._state.write({**chunk, **as_fields(**optional)}))

    def _write_delta(self, kind: str, delta: str, provider_metadata: _Metadata) -> Chunks:
        return self._kept(self._state.write_delta(kind, delta, provider_metadata, self._new_id))

    def _kept(self, chunks: Chunks) -> Chunks:
        for chunk in chunks:
            # The caller may change its chunks.
            self._assembly.apply(chunk if is_plain_delta(chunk) else copied(chunk))
        return chunks

    def _write_to_call(self, kind: str, call_id: str | None, fields: dict[str, object]) -> Chunks:
        call_id = call_id or self._state.only_call(kind)
        return self._kept(self._state.write({"type": kind, "toolCallId": call_id, **fields}))

    def _call_with_input(
        self, kind: str, name: str, input: object, call_id: str | None
    ) -> dict[str, object]:
        call_id = call_id or self._state.streaming_call(kind, name) or self._new_id()
        return {"type": kind, "toolCallId": call_id, "toolName": name, "input": input}


class RelayWriter(UIMessageWriter):
    """Keeps no message, since whoever gets all of its chunks does, and shows it through `read`."""

    def __init__(self, read: Callable[[], wire.UIMessage]) -> None:
        super().__init__(read())
        self._read = read

    @property
    def message(self) -> wire.UIMessage:
        return self._read()

    def _kept(self, chunks: Chunks) -> Chunks:
        return chunks


def known(options: CallOptions) -> CallOptions:
    """A misspelled option would otherwise go out as a key that the client ignores or throws on."""
    if unknown := options.keys() - CallOptions.__optional_keys__:
        names = ", ".join(["call_id", *CallOptions.__annotations__])
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}: a call takes {names}")
    return options


def as_fields(**optional: object) -> dict[str, object]:
    """Optional arguments as JSON fields. None is left out, since a client throws on null."""
    return {_camel_case(name): value for name, value in optional.items() if value is not None}


def _camel_case(name: str) -> str:
    return name[0] + name.title().replace("_", "")[1:]
