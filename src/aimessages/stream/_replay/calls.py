"""The chunks that bring one tool part to its state.

A client runs its onToolCall for `tool-input-available`, unless the chunk says that the provider
runs the tool. So an answered call gets its input in another way wherever there is one.
"""

from typing import Any

from aimessages_types.validators import ABSENT, VALIDATORS

from ..._core.fields import picked
from ..._core.parts import tool_name
from ..._core.states import ANSWERED, ASKED, CALLED, DENIED, FINAL_STATES, RESULT_STATES, STREAMING
from ..._json.text import dumps
from .._rebuild.partial_json import parse_partial_json
from .._rebuild.parts import Json
from .._rebuild.tool_calls import APPROVAL_FIELDS

_check_chunk = VALIDATORS["ui-message-chunk"]


class CallChunks:
    """`opening` makes the part. `closing` may follow whenever the call's id leads to that part.

    Chunks can come in any order, so a part may hold what an earlier state left behind.
    """

    def __init__(self, part: Json, *, shadowed: bool, always_quiet: bool) -> None:
        """A part is `shadowed` if an earlier one in its step has the same call id."""
        self._part = part
        self._shadowed = shadowed
        self._always_quiet = always_quiet
        self._has_result = "output" in part or "errorText" in part
        self._restored: Json = {}
        self.opening: list[Json] = []
        self.closing: list[Json] = []
        if part["state"] in (STREAMING, CALLED):
            self._plan_unanswered()
        elif part["state"] in RESULT_STATES:
            self._plan_result()
        else:
            self._plan_approval()

    def _plan_unanswered(self) -> None:
        if leftovers := self._old_result() + self._approval():
            self.opening, self.closing = [self._start()], leftovers + self._input()
        else:
            self.opening = self._input()

    def _plan_result(self) -> None:
        self.opening = self._input()
        self.closing += self._approval() + self._result()
        kinds = [chunk["type"] for chunk in self.opening[-1:] + self.closing]
        if kinds == ["tool-input-error", "tool-output-error"]:
            self.opening[-1] |= picked(self.closing.pop(), "providerMetadata")

    def _plan_approval(self) -> None:
        if old_result := self._old_result():
            self.opening = [self._start(), *old_result]
        self.opening += self._input()
        self.closing += self._result() + self._approval()
        if self._part["state"] == DENIED:
            self.closing.append(self._chunk("tool-output-denied"))

    def _input(self) -> list[Json]:
        part = self._part
        if "output" not in part and (streamed := self._as_streamed()):
            return streamed
        value = part.get("input", part.get("rawInput", ABSENT) if "errorText" in part else ABSENT)
        if value is ABSENT:
            return [self._start(self._encoding())]
        text = dumps(value, ensure_ascii=False)
        if part["state"] == STREAMING:
            is_text = part.get("inputEncoding") == "text" and isinstance(value, str)
            return self._streamed(value if is_text else text, self._encoding())
        if not self._has_result:
            return self._announced(value, text)
        is_readable = _is_same(parse_partial_json(text), value)
        if "output" in part and is_readable:
            return self._streamed(text, {})
        if self._shadowed:  # A tool-input-error would go to the other part.
            if not is_readable:
                return self._announced(value, text)
            self.closing.append(self._chunk("tool-output-available", output=None))  # Ends rawInput.
            return self._streamed(text, {})
        error = self._named("tool-input-error", input=value, errorText=part.get("errorText", ""))
        return [self._start(), error]

    def _as_streamed(self) -> list[Json]:
        """The chunks that give both `rawInput` and `input`, if any do."""
        raw, value = self._part.get("rawInput"), self._part.get("input", ABSENT)
        if not isinstance(raw, str):
            return []
        encoding = self._encoding()
        if "errorText" in self._part and value == raw:
            encoding = {"inputEncoding": "text"}
        shown = raw if encoding.get("inputEncoding") == "text" else parse_partial_json(raw)
        fits = self._part["state"] == STREAMING or _is_same(shown, value)
        return self._streamed(raw, encoding) if fits else []

    def _streamed(self, text: str, encoding: Json) -> list[Json]:
        return [self._start(encoding), self._chunk("tool-input-delta", inputTextDelta=text)]

    def _announced(self, value: Any, text: str) -> list[Json]:
        part = self._part
        chunk = self._named("tool-input-available", input=value, **picked(part, "providerExecuted"))
        chunks = [self._start(), chunk]
        if part["state"] not in (ANSWERED, *FINAL_STATES) or part.get("providerExecuted"):
            return chunks
        if not self._has_result and "approved" not in part.get("approval", {}):
            # No later chunk could take the flag back.
            return self._streamed(text, {}) if self._always_quiet else chunks
        if self._always_quiet or "providerExecuted" in part:
            chunk["providerExecuted"] = True
            self._restored = {"providerExecuted": False}
        return chunks

    def _approval(self) -> list[Json]:
        approval = self._part.get("approval")
        if approval is None:
            return []
        fields = {key: approval[name] for key, name in APPROVAL_FIELDS.items() if name in approval}
        fields |= picked(approval, "inputSchemaInput", "isAutomatic")
        request = self._chunk("tool-approval-request", **fields)
        if self._part["state"] == ASKED or "approved" not in approval:
            return [request]
        answer = picked(approval, "approved", "reason") | self._restored
        return [request, {"type": "tool-approval-response", "approvalId": approval["id"], **answer}]

    def _result(self) -> list[Json]:
        part = self._part
        if "output" in part:
            chunk = self._chunk("tool-output-available", **picked(part, "output", "preliminary"))
        elif "errorText" in part:
            chunk = self._chunk("tool-output-error", errorText=part["errorText"])
        else:
            return []
        return [chunk | self._kind() | self._restored | self._provider_metadata("result")]

    def _old_result(self) -> list[Json]:
        """A result's provider metadata stays when the call starts again."""
        if self._has_result or not (metadata := self._provider_metadata("result")):
            return []
        chunk = self._chunk("tool-output-error", errorText="", **self._kind(), **metadata)
        return [] if self._shadowed or _check_chunk(chunk) else [chunk]

    def _start(self, encoding: Json | None = None) -> Json:
        return self._named("tool-input-start", **self._description(), **encoding or {})

    def _encoding(self) -> Json:
        encoding = picked(self._part, "inputEncoding")
        return {} if _check_chunk(self._start(encoding)) else encoding

    def _description(self) -> Json:
        fields: Json = picked(self._part, "title", "toolMetadata", "providerExecuted")
        return fields | self._provider_metadata("call")

    def _provider_metadata(self, side: str) -> Json:
        key = f"{side}ProviderMetadata"
        return {"providerMetadata": self._part[key]} if key in self._part else {}

    def _kind(self) -> Json:
        return {"dynamic": True} if self._part["type"] == "dynamic-tool" else {}

    def _named(self, kind: str, **fields: Any) -> Json:
        return self._chunk(kind, toolName=tool_name(self._part), **self._kind(), **fields)

    def _chunk(self, kind: str, **fields: Any) -> Json:
        return {"type": kind, "toolCallId": self._part["toolCallId"], **fields}


def _is_same(first: Any, second: Any) -> bool:
    """As JSON text, in which true is not 1 and the order of keys counts."""
    if first is ABSENT or second is ABSENT:
        return first is second
    return dumps(first) == dumps(second)
