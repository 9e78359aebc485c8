"""Reads the pieces of an SDK 4 message, converts them, and notes what becomes of them."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from aimessages_types.validators import Problem, Validator

from ..._core.errors import Issue, MessageValidationError, Path, pointer
from ..._core.fields import changed
from ..._core.file_data import data_url, declared_media_type, has_scheme
from ..._core.issues import describe_value
from ..._core.states import CALLED, STREAMING, SUCCEEDED
from .._shared import Change, is_field, without_fields

Json: TypeAlias = dict[str, Any]


@dataclass
class MigrationLog:
    changes: list[Change] = field(default_factory=list)

    def note(self, path: Path, code: str, message: str) -> None:
        self.changes.append(Change(pointer(path), code, message))

    def read(self, value: Any, check: Validator, path: Path) -> Any:
        """The value as its schema wants it. A null, as from an empty column, counts as absent."""
        while problems := check(value):
            nulls = dict.fromkeys(p.path for p in problems if p.found is None and is_field(p.path))
            if not nulls:
                raise MessageValidationError([_issue(problems[0], path)])
            value = without_fields(value, nulls)
            for null in nulls:
                self.note((*path, *null), "null-field", "Removed a null that stood for no value.")
        return value


def _issue(problem: Problem, path: Path) -> Issue:
    found = describe_value(problem.found)
    message = f"expected {problem.expected} in a message from AI SDK 4, found {found}"
    return Issue(pointer((*path, *problem.path)), problem.code, message)


_TOOL_STATES = {"partial-call": STREAMING, "call": CALLED, "result": SUCCEEDED}


def is_v4_part(part: Any) -> bool:
    """Whether a part has a form that only SDK 4 wrote. Text and step-start never changed."""
    if not isinstance(part, dict):
        return False
    match part.get("type"):
        case "tool-invocation":  # Also the current type of a tool named "invocation".
            return "toolInvocation" in part or "toolCallId" not in part
        case "reasoning":
            return "reasoning" in part and ("details" in part or "text" not in part)
        case "file":
            return "mimeType" in part and "url" not in part
        case kind:
            return bool(kind == "source")


@dataclass(frozen=True)
class PartConverter:
    log: MigrationLog
    reasoning_provider: str

    def convert(self, part: Json, path: Path) -> list[Json]:
        match part["type"]:
            case "tool-invocation":
                call = self.tool_call(part["toolInvocation"], (*path, "toolInvocation"))
                return [changed(part, "toolInvocation") | call]
            case "reasoning":
                return self.reasoning(part, path)
            case "file":
                return [self._file(part, path)]
            case _:
                return [self._source(part, path)]

    def tool_call(self, invocation: Json, path: Path) -> Json:
        state = _TOOL_STATES[invocation["state"]]
        part: Json = {"type": f"tool-{invocation['toolName']}", "state": state}
        part |= changed(invocation, "type", "state", "step", "toolName", "args")
        self.log.note(path, "tool-invocation", f"Made the call a tool part in state {state}.")
        if "args" in invocation:
            part["input"] = invocation["args"]
        elif state != STREAMING:
            part["input"] = {}
            self.log.note((*path, "args"), "missing-input", "Gave the call an empty input.")
        if state == SUCCEEDED:
            if "result" not in part:
                self.log.note((*path, "result"), "missing-output", "Gave the call a null output.")
            part["output"] = part.pop("result", None)
        return part

    def reasoning(self, part: Json, path: Path) -> list[Json]:
        """One part for each block, since a signature holds for its own block only."""
        text, details = part["reasoning"], part.get("details", [])
        readable = [detail["text"] for detail in details if detail["type"] == "text"]
        if not readable and (text or not details):
            details, readable = [{"type": "text", "text": text}, *details], [text]
        rest = changed(part, "reasoning", "details")
        blocks = [rest | self._reasoning_block(detail) for detail in details]
        if "".join(readable) != text:
            blocks[0]["reasoning"] = text
        self.log.note(path, "reasoning", "Made a reasoning part of each block.")
        return blocks

    def attachment(self, attachment: Json, path: Path) -> Json:
        media_type = attachment.get("contentType")
        self.log.note(path, "attachment", "Made the attachment a file part.")
        if not media_type:
            media_type = _media_type_of(attachment)
            self.log.note((*path, "contentType"), "missing-media-type", f"Took {media_type}.")
        part = {"type": "file", "mediaType": media_type}
        if "name" in attachment:
            part["filename"] = attachment["name"]
        return part | changed(attachment, "name", "contentType", *part)

    def _reasoning_block(self, detail: Json) -> Json:
        is_redacted = detail["type"] == "redacted"
        old, new = ("data", "redactedData") if is_redacted else ("signature", "signature")
        block = {"type": "reasoning", "text": ""} | changed(detail, "type", old)
        if old in detail:
            block["providerMetadata"] = {self.reasoning_provider: {new: detail[old]}}
        return block

    def _file(self, part: Json, path: Path) -> Json:
        media_type, data = part["mimeType"], part["data"]
        url = data if has_scheme(data) else data_url(media_type, data)
        self.log.note(path, "file", "Gave the file a mediaType, and its data as a URL.")
        return changed(part, "mimeType", "data") | {"mediaType": media_type, "url": url}

    def _source(self, part: Json, path: Path) -> Json:
        source = part["source"]
        self.log.note(path, "source", "Made the source a source-url part.")
        fields: Json = changed(part, "source") | changed(source, "sourceType", "id")
        return fields | {"type": "source-url", "sourceId": source["id"]}


def _media_type_of(attachment: Json) -> str:
    from mimetypes import guess_type  # Slow to load, and seldom needed.

    if declared := declared_media_type(attachment["url"]):
        return declared
    for name in (attachment.get("name", ""), attachment["url"].partition("?")[0]):
        if guessed := guess_type("file." + name.rpartition(".")[2])[0]:
            return guessed
    return "application/octet-stream"
