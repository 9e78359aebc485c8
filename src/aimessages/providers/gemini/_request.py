"""Model messages as the arguments of Gemini's generate_content_stream."""

import base64
from contextlib import suppress
from typing import assert_never

from ..._adapters.calls import object_input
from ..._adapters.files import File
from ..._adapters.notices import refuse
from ..._adapters.prompt import (
    ApprovalResponse,
    Custom,
    Part,
    PromptMessage,
    Reasoning,
    Text,
    ToolCall,
    ToolResult,
)
from ..._core.file_data import decode_base64
from ..._core.issues import describe_value
from ..._json.text import dumps
from .._shared.passes import UNSIGNED, added_user_text, warn_system_as_user
from .._shared.request import Draft
from .._shared.tool_schemas import Tool
from ._parts import (
    FILE_OPTIONS,
    Json,
    Responses,
    can_fetch,
    code_outcome,
    executable_code,
    file_options,
    file_part,
    own_calls,
    own_options,
    raw_part,
    server_tool,
)

_MOST_INLINE_BYTES = 20_000_000


def tool_config(tools: list[Tool]) -> Json:
    declarations = [
        {"name": t.name, "description": t.description or "", "parametersJsonSchema": t.input_schema}
        for t in tools
    ]
    return {"tools": [{"functionDeclarations": declarations}]} if declarations else {}


class Conversation:
    def __init__(self, draft: Draft) -> None:
        self._system: list[str] = []
        self._contents: list[Json] = []
        self._draft = draft
        self._needs, self._notices, self._attachments = (
            draft.needs,
            draft.notices,
            draft.attachments,
        )
        self._responses = Responses(draft.notices, draft.attachments, draft.needs.files_in_results)
        self._step_is_signed = False
        self._built_in_calls: dict[str, Json | None] = {}
        """By id, each with its raw form if it has one."""
        self._inline_bytes = 0

    def fields(self, turns: list[PromptMessage]) -> Json:
        if self._draft.usual_calls is None:
            turns = self._draft.paired(turns, own_calls(turns))
        turns = self._draft.with_sound_calls(turns)
        for turn in turns:
            self._add(turn)
        contents, system = self._contents, self._system
        if not contents:
            refuse((), "empty-prompt", "Gemini needs a message with content: add a user message")
        if self._needs.user_last and contents[-1]["role"] == "model":
            closing = added_user_text("last", turns[-1].path, self._notices)
            contents.append({"role": "user", "parts": [{"text": closing}]})
        config: Json = {}
        if system and self._needs.no_system_role:
            if contents[0]["role"] != "user":
                contents.insert(0, {"role": "user", "parts": []})
            contents[0]["parts"].insert(0, {"text": "".join(f"{text}\n\n" for text in system)})
        elif system:
            config["system_instruction"] = {"parts": [{"text": text} for text in system]}
        return {"contents": contents, "config": config}

    def _add(self, turn: PromptMessage) -> None:
        if turn.role == "system":
            if not self._contents:
                self._system += [turn.text] if turn.text else []
                return
            warn_system_as_user(turn.path, self._notices)
        if turn.role == "assistant":
            convert, self._step_is_signed = self._from_model, False
        else:
            convert = self._from_tool if turn.role == "tool" else self._from_user
        parts: list[Json] = []
        for part in turn.parts:
            parts += convert(part)
        if not parts:
            if turn.role != "tool":
                self._notices.left_out(turn.path, "a message with no content, which Gemini refuses")
        elif turn.role == "assistant":
            self._add_reply(turn, parts)
        else:
            self._contents.append({"role": "user", "parts": parts})

    def _add_reply(self, turn: PromptMessage, parts: list[Json]) -> None:
        """A turn with a function call must come right after one of the user's role."""
        contents = self._contents
        follows_user = contents and contents[-1]["role"] == "user"
        if not follows_user and any("functionCall" in part for part in parts):
            if contents:
                message = "joined to the assistant message before it, which no call may follow"
                self._notices.warn(turn.path, "joined-messages", message)
            while contents and contents[-1]["role"] == "model":
                parts = contents.pop()["parts"] + parts
            if not contents and not (self._needs.no_system_role and self._system):
                opening = {"text": added_user_text("first", turn.path, self._notices)}
                contents.append({"role": "user", "parts": [opening]})
        contents.append({"role": "model", "parts": parts})

    def _leave_out(self, part: Part, what: str = "content") -> list[Json]:
        self._notices.left_out(part.path, f"{what} that Gemini has no place for")
        return []

    def _from_user(self, part: Part) -> list[Json]:
        if isinstance(part, Text):
            return _text(part)
        if not isinstance(part, File):
            return self._leave_out(part)
        return self._attachments.send(part, self._user_file, _text)

    def _user_file(self, file: File) -> list[Json]:
        if file.form == "url" and not can_fetch(file, from_the_web=self._needs.fetches_urls):
            file.refuse_url()
        part = self._file(file) | file_options(file, FILE_OPTIONS)
        is_data = file.top_level_type == "text" and file.bare_type not in ("text", "text/plain")
        if is_data and file.filename and "inlineData" in part:  # Inline data has no name.
            return [{"text": f"[The file {dumps(file.filename)} follows]"}, part]
        return [part]

    def _model_file(self, file: File) -> list[Json]:
        if file.form == "url":
            file.refuse_url()
        is_thought = file.is_reasoning or own_options(file).get("thought") is True
        thought = {"thought": True} if is_thought else {}
        return [self._file(file) | thought | self._signature(file)]

    def _file(self, file: File) -> Json:
        part, before = file_part(file), self._inline_bytes
        self._inline_bytes += len(part["inlineData"]["data"]) if "inlineData" in part else 0
        if before <= _MOST_INLINE_BYTES < self._inline_bytes:
            message = "the inline files pass 20 MB, which Gemini may refuse: upload them instead"
            self._notices.warn(file.path, "over-limit", message)
        return part

    def _from_model(self, part: Part) -> list[Json]:
        if type(part) is File:
            return self._attachments.send(part, self._model_file, _text)
        signature = self._signature(part) if part.options else {}
        if type(part) is Text:
            return [{"text": part.text, **signature}] if part.text or signature else []
        if type(part) is Reasoning:
            return self._thought(part, signature)
        if type(part) is ToolCall:
            return [self._call(part, signature)]
        if type(part) is ToolResult:
            return self._provider_result(part, signature)
        if isinstance(part, Custom | ApprovalResponse):
            return self._leave_out(part)
        assert_never(part)

    def _provider_result(self, part: ToolResult, signature: Json) -> list[Json]:
        if self._built_in_calls.get(part.call_id):
            return [raw] if (raw := raw_part(part)) else []
        if outcome := code_outcome(part):
            return [{"codeExecutionResult": outcome}]
        if server_tool(part):
            return [self._server_result(part) | signature]
        return self._leave_out(part, "a built-in tool's result")

    def _thought(self, part: Reasoning, signature: Json) -> list[Json]:
        is_foreign = bool(part.options) and not own_options(part)
        if not (part.text or signature):
            return self._leave_out(part, "another provider's reasoning") if is_foreign else []
        if is_foreign:  # The SDK sends it too, and equal requests share a prompt cache.
            message = "sent another provider's reasoning as a thought: prune_messages removes it"
            self._notices.warn(part.path, "foreign-reasoning", message)
        return [{"text": part.text, "thought": True, **signature}]

    def _signature(self, part: Part) -> Json:
        signature = own_options(part).get("thoughtSignature")
        if signature is None:
            return {}
        if signature == UNSIGNED:
            return {"thoughtSignature": signature}
        if isinstance(signature, str):
            with suppress(ValueError):
                return {"thoughtSignature": base64.b64encode(decode_base64(signature)).decode()}
        self._notices.left_out(part.path, "a thoughtSignature that is not base64")
        return {}

    def _call(self, call: ToolCall, signature: Json) -> Json:
        self._built_in_calls.pop(call.call_id, None)
        if call.provider_executed:
            raw = self._built_in_calls[call.call_id] = raw_part(call)
            if raw:
                return raw
            if code := executable_code(call):
                return {"executableCode": code}
        arguments = object_input(call, self._notices)
        built_in = server_tool(call) if call.options else {}
        if signature:
            self._step_is_signed |= not built_in
        # Of parallel calls, Gemini signs only the first.
        elif self._needs.signed_calls and (built_in or not self._step_is_signed):
            signature = {"thoughtSignature": UNSIGNED}
            message = (
                f"the call of {describe_value(call.name)} has no thoughtSignature, so Google's "
                "placeholder stands in: store the providerMetadata of Gemini's own calls"
            )
            self._notices.warn(call.path, "missing-signature", message)
        if built_in:
            return {"toolCall": {**built_in, "args": arguments}, **signature}
        function = {"id": call.call_id, "name": call.name, "args": arguments}
        return {"functionCall": function, **signature}

    def _server_result(self, result: ToolResult) -> Json:
        is_object = result.kind == "json" and isinstance(result.value, dict)
        if not is_object:
            self._notices.left_out(result.path, "a server tool's output that is not an object")
        response = result.value if is_object else {}
        return {"toolResponse": {**server_tool(result), "response": response}}

    def _from_tool(self, part: Part) -> list[Json]:
        if not isinstance(part, ToolResult):
            return self._leave_out(part, "an approval")
        is_built_in = part.options and server_tool(part)
        if is_built_in and self._contents and self._contents[-1]["role"] == "model":
            self._contents[-1]["parts"].append(self._server_result(part) | self._signature(part))
            return []
        if part.call_id in self._built_in_calls:
            return self._leave_out(part, "an answer to a built-in tool")
        return self._responses.parts(part)


def _text(part: Text) -> list[Json]:
    return [{"text": part.text}] if part.text else []
