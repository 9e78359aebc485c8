"""What each type of chunk does to the message."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, assert_never, cast

from typing_extensions import TypeIs

from aimessages_types import wire

from ..._core.fields import picked
from ..._core.parts import is_tool_part
from ..._core.states import STREAMING
from ..._json.walk import copied
from .._chunks import DELTAS
from .._payloads import merge_metadata
from .parts import CHUNK_FIELDS, Json, Parts, joined, out_of_order
from .tool_calls import ToolCalls


class _Texts:
    """The open parts of one kind, text or reasoning. Each kind has its own ids."""

    def __init__(self, parts: Parts, kind: str) -> None:
        self._parts = parts
        self._kind = kind
        self.open: dict[str, tuple[Json, list[str]]] = {}

    def start(self, chunk: Json) -> None:
        pieces: list[str] = []
        part = {
            "type": self._kind,
            **(picked(chunk, "id") if self._kind == "reasoning" else {}),
            "text": partial(joined, pieces),
            **picked(chunk, "providerMetadata"),
            "state": "streaming",
        }
        self.open[chunk["id"]] = part, pieces
        self._parts.append(part)

    def delta(self, chunk: Json) -> None:
        part, pieces = self.open.get(chunk["id"]) or self._refuse(chunk)
        pieces.append(chunk["delta"])
        if "providerMetadata" in chunk:
            part["providerMetadata"] = chunk["providerMetadata"]

    def end(self, chunk: Json) -> None:
        part, pieces = self.open.pop(chunk["id"], None) or self._refuse(chunk)
        part.update(picked(chunk, "providerMetadata"), text=joined(pieces), state="done")
        if self._kind == "text":
            part.update(picked(chunk, "citations"))

    def _refuse(self, chunk: Json) -> Any:
        note = f", with no {self._kind}-end or reset-step after it"
        raise out_of_order(chunk, "id", f"{self._kind}-start", note)


class Assembly:
    """Takes valid chunks, and keeps and changes their values. A refused chunk changes nothing."""

    def __init__(self, message: Json) -> None:
        self.finish_reason: wire.FinishReason | None = None
        self.error_text: str | None = None
        self.aborted = False
        self._message = message
        self._parts = parts = Parts(message["parts"])
        self._text = _Texts(parts, "text")
        self._reasoning = _Texts(parts, "reasoning")
        self._tools = ToolCalls(parts)

    def apply(self, chunk: wire.UIMessageChunk) -> None:
        if _is_data(chunk):
            if not chunk.get("transient"):
                self._parts.put_data(cast(Json, chunk))
            return None
        handle: Callable[[Any], None]
        match chunk["type"]:
            case "text-delta":
                handle = self._text.delta
            case "reasoning-delta":
                handle = self._reasoning.delta
            case "tool-input-delta":
                handle = self._tools.input_delta
            case "text-start":
                handle = self._text.start
            case "text-end":
                handle = self._text.end
            case "reasoning-start":
                handle = self._reasoning.start
            case "reasoning-end":
                handle = self._reasoning.end
            case "tool-input-start":
                handle = self._tools.input_start
            case "tool-input-available":
                handle = self._tools.input_available
            case "tool-input-error":
                handle = self._tools.input_error
            case "tool-approval-request":
                handle = self._tools.approval_request
            case "tool-approval-response":
                handle = self._tools.approval_response
            case "tool-output-available":
                handle = self._tools.output_available
            case "tool-output-error":
                handle = self._tools.output_error
            case "tool-output-denied":
                handle = self._tools.output_denied
            case "file" | "reasoning-file" | "source-url" | "source-document":
                handle = self._whole_part
            case "custom" | "steering-message":
                handle = self._whole_part
            case "start":
                handle = self._start
            case "message-metadata":
                handle = self._metadata
            case "finish":
                handle = self._finish
            case "error":
                handle = self._error
            case "abort":
                handle = self._abort
            case "reset-step":
                handle = self._reset_step
            case "start-step":
                return self._parts.append({"type": "step-start"})
            case "finish-step":
                return None  # Parts stay open: merged streams overlap their steps.
            case _:
                assert_never(chunk)
        return handle(cast(Any, chunk))

    def snapshot(self) -> Json:
        """A copy of the message that shares nothing with the assembly."""
        message: Json = copied({**self._message, "parts": self._parts.read()})
        return message

    def open_text_ids(self) -> dict[int, str]:
        """By position, the ids of the open text parts, which the message does not show."""
        ids = {id(part): name for name, (part, _) in self._text.open.items()}
        return {n: ids[id(part)] for n, part in enumerate(self._parts) if id(part) in ids}

    def open_inputs(self) -> dict[int, str]:
        """By position, the text of the inputs that still stream, which a part may not show."""
        calls = {
            (part["toolCallId"], part["type"] == "dynamic-tool"): (position, part)
            for position, part in enumerate(self._parts)
            if is_tool_part(cast(Any, part))
        }
        return {
            position: text
            for position, part in calls.values()
            if part["state"] == STREAMING and (text := self._tools.text_so_far(part))
        }

    def _whole_part(self, chunk: Json) -> None:
        """The chunk becomes a part as it is, less any key that its schema does not name."""
        self._parts.append(picked(chunk, *CHUNK_FIELDS[chunk["type"]]))

    def _start(self, chunk: Json) -> None:
        self._metadata(chunk)
        self._message["id"] = chunk.get("messageId", self._message["id"])

    def _metadata(self, chunk: Json) -> None:
        if (update := chunk.get("messageMetadata")) is not None:
            self._message["metadata"] = merge_metadata(self._message.get("metadata"), update)

    def _finish(self, chunk: Json) -> None:
        self._metadata(chunk)
        self.finish_reason = chunk.get("finishReason", self.finish_reason)

    def _error(self, chunk: Json) -> None:
        if self.error_text is None:
            self.error_text = chunk["errorText"]

    def _abort(self, _: Json) -> None:
        self.aborted = True

    def _reset_step(self, _: Json) -> None:
        self._text.open.clear()
        self._reasoning.open.clear()
        self._tools.forget_inputs()
        self._parts.drop_step()


def is_plain_delta(chunk: Mapping[str, Any]) -> bool:
    """Whether an assembly keeps only strings from the chunk, which then needs no copy."""
    return chunk["type"] in DELTAS and "providerMetadata" not in chunk


def _is_data(chunk: wire.UIMessageChunk) -> TypeIs[wire.DataUIMessageChunk]:
    return chunk["type"][:5] == "data-"
