"""Knows what a reply has open, and so which chunks must come before the next."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from aimessages_types import wire

from ..._app import AppSchema
from ..._core.errors import Issue
from ..._core.issues import describe_value
from ..._core.parts import is_tool_part
from ..._core.states import is_closed
from ..._json.walk import copied
from .._chunks import PART_DELTAS, RefusedChunkError, StreamError, chunk_error
from .._payloads import WITH_METADATA, merge_metadata, metadata_issues, part_issues
from .._sse.chunk_json import as_received
from .open_calls import CALL_INPUTS, CALL_OUTPUTS, OpenCall, OpenCalls, why_not_yet

_PART_STARTS = ("text-start", "reasoning-start")
_PART_ENDS = ("text-end", "reasoning-end")
_MODEL_CONTENT = (*_PART_STARTS, *CALL_INPUTS, "file", "reasoning-file", "custom")


class WriterState:
    def __init__(self, message: Mapping[str, Any], app: AppSchema | None) -> None:
        self._app = app
        self.message_id: str = message["id"]
        self.finish_reason: wire.FinishReason | None = None
        self.open_calls = OpenCalls()
        self._open_parts: dict[tuple[str, str], None] = {}
        self._own_part: tuple[str, str] | None = None
        self._written = 0
        self._ended = False
        self._source_failed = False
        self._step = 0
        self._step_is_open = False
        self._step_has_results = False
        self._metadata = kept_metadata(app, message.get("metadata"))
        for part in message["parts"]:
            self._resume(part)

    def write(self, chunk: dict[str, Any]) -> list[Any]:
        """The chunk, after those that must precede it."""
        return self._place(as_received(_with_known_reason(chunk), self._written))

    def write_delta(
        self, kind: str, delta: str, provider_metadata: object, new_id: Callable[[], str]
    ) -> list[Any]:
        own = self._own_part if self._own_part and self._own_part[0] == kind else None
        if delta == "" and provider_metadata is None:
            return []
        chunk: Any = {"type": f"{kind}-delta", "id": own[1] if own else new_id(), "delta": delta}
        if provider_metadata is not None:
            chunk["providerMetadata"] = provider_metadata
        elif own and isinstance(delta, str):  # Nearly every chunk of a reply: nothing to check.
            self._written += 1
            return [chunk]
        chunk = as_received(chunk, self._written)
        opening = [] if own else self._place({"type": f"{kind}-start", "id": chunk["id"]})
        self._own_part = (kind, chunk["id"])
        return opening + self._place(chunk)

    def end_part(self, fields: dict[str, object]) -> list[Any]:
        if self._own_part:
            return self.write({**_end_of(self._own_part), **fields})
        if fields:
            raise self._misplaced("text-end", "no text or reasoning is being written")
        return []

    def forward(self, chunks: list[Any]) -> list[Any]:
        if len(chunks) == 1:
            return self._forward_one(chunks[0])
        # If a later chunk is refused, the caller never gets the earlier ones.
        before = {**vars(self), "_open_parts": dict(self._open_parts)}
        try:
            with self.open_calls.all_or_nothing():
                return [placed for chunk in chunks for placed in self._forward_one(chunk)]
        except StreamError:
            vars(self).update(before)
            raise

    def only_call(self, kind: str) -> str:
        if len(self.open_calls) == 1:
            return self.open_calls.ids()[0]
        if self.open_calls:
            raise self._misplaced(kind, f"{len(self.open_calls)} calls are open: pass call_id")
        raise self._misplaced(kind, "no call is open: tool_call must come first")

    def call_of_tool(self, kind: str, name: str, call_id: str | None) -> str:
        among = [call_id] if call_id else self.open_calls.ids()
        ids = [each for each in among if self._open_call(kind, each).name == name]
        if len(ids) > 1:
            raise self._misplaced(kind, f"{len(ids)} calls of this tool are open: pass call_id")
        if not ids:
            raise self._misplaced(kind, f"expected an open call of {describe_value(name)}")
        return ids[0]

    def streaming_call(self, kind: str, name: str) -> str | None:
        ids = self.open_calls.streaming(self._step, name) if isinstance(name, str) else ()
        if len(ids) > 1:
            raise self._misplaced(kind, f"{len(ids)} calls of this tool are open: pass call_id")
        return next(iter(ids), None)

    def approval_of(self, call_id: str | None) -> str:
        kind = "tool-approval-response"
        call = self._open_call(kind, call_id or self.only_call(kind))
        if call.approval_id is None:
            raise self._misplaced(kind, "a tool-approval-request must come first")
        return call.approval_id

    def _resume(self, part: Any) -> None:
        if part["type"] == "step-start":
            self._step += 1
        elif is_tool_part(part) and not is_closed(part):
            self.open_calls.put(part["toolCallId"], OpenCall.of_part(part, self._step))

    def _forward_one(self, chunk: Any) -> list[Any]:
        chunk = as_received(_with_known_reason(chunk), self._written)
        self._source_failed |= chunk["type"] == "error"
        if chunk["type"] not in ("start", "finish"):
            return self._place(chunk)
        placed = []
        if chunk["type"] == "finish" and not self._ended:
            # Refused here, it leaves the step open.
            metadata_after(self._app, self._metadata, chunk, self._written)
            self.finish_reason = chunk.get("finishReason", self.finish_reason)
            placed = self._place({"type": "finish-step"})
        if (metadata := chunk.get("messageMetadata")) is not None:
            placed += self._place({"type": "message-metadata", "messageMetadata": metadata})
        return placed

    def _place(self, chunk: dict[str, Any]) -> list[Any]:
        kind = chunk["type"]
        if self._ended:
            if kind in ("finish", "abort"):
                return []
            raise self._misplaced(kind, "the reply has ended")
        if kind == "finish" and self._source_failed:
            return []  # It would mark the parts that were cut off as done.
        if kind == "start" and self._written:
            raise self._misplaced(kind, "the reply has started: start must come first")
        self._check_order(chunk)
        if kind in WITH_METADATA:
            self._metadata = metadata_after(self._app, self._metadata, chunk, self._written)
        elif self._app:
            require_fitting_part(self._app, self.open_calls, chunk, self._written)
        placed = [*self._lead_up_to(kind), chunk]
        if kind == "start":
            chunk["messageId"] = self.message_id
        elif kind == "finish-step" and not self._step_is_open:
            placed.pop()
        for each in placed:
            self._record(each)
        self._written += len(placed)
        return placed

    def _lead_up_to(self, kind: str) -> list[Any]:
        lead: list[Any] = []
        if not self._written and kind != "start":
            lead.append({"type": "start", "messageId": self.message_id})
        starts_step = kind == "start-step" or (kind in _MODEL_CONTENT and self._needs_step(kind))
        if starts_step or kind in ("finish-step", "finish"):
            lead += map(_end_of, self._open_parts)
            if self._step_is_open and kind != "finish-step":
                lead.append({"type": "finish-step"})
            if starts_step and kind != "start-step":
                lead.append({"type": "start-step"})
        elif self._own_part and kind in _MODEL_CONTENT:
            lead.append(_end_of(self._own_part))
        return lead

    def _needs_step(self, kind: str) -> bool:
        if kind in CALL_INPUTS[1:] and self.open_calls.streaming(self._step):
            return False  # In another step, the client would make a second part of the call.
        if not self._step_is_open:
            return True
        # What follows the results is a new turn of the model, and converts wrongly without a step.
        return self._step_has_results and not (
            self._open_parts or self.open_calls.in_step(self._step)
        )

    def _check_order(self, chunk: dict[str, Any]) -> None:
        kind = chunk["type"]
        if kind in PART_DELTAS or kind in _PART_ENDS:
            family, part_id = _part_of(chunk)
            if (family, part_id) not in self._open_parts:
                cause = f"a {family}-start with the id {describe_value(part_id)} must come first"
                raise self._misplaced(kind, cause)
        elif kind.startswith("tool-") and kind not in CALL_INPUTS:
            call = self._open_call(kind, self._call_id_of(chunk))
            if kind == "tool-input-delta" and not self._streams(call):
                raise self._misplaced(kind, "a tool-input-start must come first, in the same step")
            if kind != "tool-input-delta" and (fault := why_not_yet(kind, call)):
                raise self._misplaced(kind, fault)

    def _record(self, chunk: dict[str, Any]) -> None:
        kind = chunk["type"]
        if kind in _PART_STARTS:
            self._open_parts[_part_of(chunk)] = None
        elif kind in _PART_ENDS:
            del self._open_parts[_part_of(chunk)]
            self._own_part = None if self._own_part == _part_of(chunk) else self._own_part
        elif kind in CALL_INPUTS:
            self._record_input(chunk)
        elif kind.startswith("tool-"):
            self._record_progress(chunk)
        elif kind in ("start-step", "finish-step"):
            self._step += kind == "start-step"
            self._step_is_open, self._step_has_results = kind == "start-step", False
        elif kind == "reset-step":
            for call_id in list(self.open_calls.in_step(self._step)):
                self.open_calls.close(call_id)
            self._open_parts, self._own_part = {}, None
            self._step_is_open, self._step_has_results = self._step > 0, False
        elif kind in ("finish", "abort"):
            self._ended, self._own_part = True, None

    def _record_input(self, chunk: dict[str, Any]) -> None:
        kind, call_id = chunk["type"], chunk["toolCallId"]
        if (begun := self.open_calls.get(call_id)) and begun.streaming:
            # Without these, a client would show a second call, or run the provider's tool itself.
            flags = {"dynamic": begun.dynamic, "providerExecuted": begun.provider_executed}
            chunk.update({key: True for key, is_set in flags.items() if is_set})
        call = OpenCall(
            chunk["toolName"],
            self._step,
            dynamic=chunk.get("dynamic", False),
            provider_executed=chunk.get("providerExecuted", False),
            streaming=kind == "tool-input-start",
        )
        self.open_calls.put(call_id, call)
        if kind == "tool-input-error":
            self._close_call(call_id, call)

    def _record_progress(self, chunk: dict[str, Any]) -> None:
        kind = chunk["type"]
        call_id = self._call_id_of(chunk)
        call = self._open_call(kind, call_id)
        if kind.startswith("tool-approval-"):
            approved = chunk["approved"] if kind == "tool-approval-response" else None
            call = replace(call, approval_id=chunk["approvalId"], approved=approved)
            self.open_calls.put(call_id, call)
        elif kind in CALL_OUTPUTS:
            if call.dynamic and kind != "tool-output-denied":
                chunk["dynamic"] = True  # SDK 5 finds the call by this flag.
            if chunk.get("preliminary") and kind == "tool-output-available":
                self.open_calls.put(call_id, replace(call, has_output=True))
            else:
                self._close_call(call_id, call)

    def _streams(self, call: OpenCall) -> bool:
        """A client adds input only to a call of the latest step."""
        return call.streaming and call.step == self._step

    def _close_call(self, call_id: str, call: OpenCall) -> None:
        self.open_calls.close(call_id)
        self._step_has_results |= call.step == self._step and not call.provider_executed

    def _open_call(self, kind: str, call_id: str) -> OpenCall:
        call = self.open_calls.get(call_id) if isinstance(call_id, str) else None
        if call is None:
            raise self._misplaced(
                kind,
                f"no call {describe_value(call_id)} is open: its input must come first. "
                "If an earlier message has the call, give that message to the writer",
            )
        return call

    def _call_id_of(self, chunk: dict[str, Any]) -> str:
        if chunk["type"] != "tool-approval-response":
            return str(chunk["toolCallId"])
        if (call_id := self.open_calls.with_approval(chunk["approvalId"])) is not None:
            return call_id
        raise self._misplaced("tool-approval-response", "a tool-approval-request must come first")

    def _misplaced(self, kind: str, cause: str) -> StreamError:
        return chunk_error([Issue("", "out-of-order", cause)], self._written, {"type": kind})


def _with_known_reason(chunk: Any) -> Any:
    is_unknown = isinstance(chunk, dict) and chunk.get("finishReason") == "unknown"
    return {**chunk, "finishReason": "other"} if is_unknown else chunk


def _part_of(chunk: dict[str, Any]) -> tuple[str, str]:
    return chunk["type"].partition("-")[0], chunk["id"]


def _end_of(part: tuple[str, str]) -> dict[str, str]:
    return {"type": f"{part[0]}-end", "id": part[1]}


def kept_metadata(app: AppSchema | None, metadata: object) -> object:
    """A client can merge anything into an object or a list, so only an app needs their content."""
    if app:
        return copied(metadata)
    return {} if isinstance(metadata, dict | list) else metadata


def metadata_after(
    app: AppSchema | None, earlier: object, chunk: dict[str, Any], index: int
) -> object:
    """What to keep of the metadata after this chunk. `earlier` stays as it is."""
    if (update := chunk.get("messageMetadata")) is None:
        return earlier
    try:
        merged = merge_metadata(copied(earlier), update)
    except RefusedChunkError as refusal:
        raise chunk_error(refusal.issues, index, chunk) from None
    if app and (issues := metadata_issues(app, merged)):
        raise chunk_error(issues, index, chunk)
    return kept_metadata(app, merged)


def require_fitting_part(
    app: AppSchema, calls: OpenCalls, chunk: dict[str, Any], index: int
) -> None:
    kind, tool = chunk["type"], None
    if kind in CALL_INPUTS:
        begun = calls.get(chunk["toolCallId"])
        is_dynamic = chunk.get("dynamic") or (begun and begun.streaming and begun.dynamic)
        tool = None if is_dynamic else chunk["toolName"]
    elif kind in ("tool-output-available", "tool-approval-request"):
        call = calls.get(chunk["toolCallId"])
        tool = call.name if call and not call.dynamic else None
    if issues := part_issues(app, chunk, tool):
        raise chunk_error(issues, index, chunk)
