"""Gemini's parts for files, tool results and its own tools, and the options that shape them."""

import base64
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import msgspec

from ..._adapters.attachments import Attachments
from ..._adapters.calls import spelled_object
from ..._adapters.files import File
from ..._adapters.notices import Notices, refuse
from ..._adapters.prompt import Part, PromptMessage, Text, ToolCall, ToolResult
from ..._adapters.raw import raw_item
from ..._json.walk import containers

Json: TypeAlias = dict[str, Any]

_RESULT_FILE_OPTIONS = (
    "mediaResolution",
    "audioMetadata",
    "documentMetadata",
    "spreadsheetMetadata",
    "videoMetadata",
)
FILE_OPTIONS = (*_RESULT_FILE_OPTIONS, "imageMetadata")
_UPLOADED = re.compile(r"https://generativelanguage\.googleapis\.com/v1beta/files/")
_YOUTUBE = re.compile(r"https://((www\.)?youtube\.com/watch\?|youtu\.be/)")
_GOOGLES_OWN = re.compile(rf"{_UPLOADED.pattern}|gs://|{_YOUTUBE.pattern}")
_FETCHED_TYPES = re.compile(
    r"application/(json|pdf)|image/(bmp|jpeg|png|webp)|text/(css|csv|html|javascript|plain|rtf|xml)"
    r"|video/(3gpp|avi|mp4|mpe?g|quicktime|webm|wmv|x-flv)",
    re.IGNORECASE,
)
_INLINE_TYPES = re.compile(
    r"application/pdf|image/(bmp|heic|heif|jpeg|jpg|png|webp)|(audio|video)/(?!mp2t).+"
    r"|text/(css|csv|html|javascript|markdown|md|plain|rtf|x-python|xml)"
)
_SUCCESS = "Tool executed successfully."
# A history can come from a page, and these would upset the pairing of calls.
_NOT_RAW = {"functionCall", "functionResponse", "function_call", "function_response"}


def own_options(part: Part) -> Mapping[str, Any]:
    for name in ("google", "googleVertex", "vertex"):
        if name in part.options:
            return part.options[name]
    return {}


def file_options(file: File, names: tuple[str, ...]) -> Json:
    options = own_options(file)
    found = {name: options[name] for name in names if options.get(name) is not None}
    for name, value in found.items():
        if not isinstance(value, dict):
            refuse(file.path, "invalid-option", f"give the option {name} as an object")
    return found


def file_part(file: File) -> dict[str, Any]:
    _require_known_type(file)
    if file.form == "reference":
        return {"fileData": {"mimeType": file.full_media_type(), "fileUri": file.id_at("google")}}
    if file.form == "url":
        # An object's name in a bucket is literal, so URL escapes would name another one.
        uri = file.original_url if file.content.startswith("gs:") else None
        return {"fileData": {"mimeType": file.full_media_type(), "fileUri": uri or file.content}}
    is_untyped_text = file.form == "text" and not file.has_subtype
    media_type = "text/plain" if is_untyped_text else file.full_media_type()
    # The client decodes the text again, and refuses line breaks and mixed alphabets.
    data = base64.b64encode(file.as_bytes()).decode()
    if not data:
        file.refuse("it is empty, so leave it out")
    return {"inlineData": {"mimeType": media_type, "data": data}}


def _require_known_type(file: File) -> None:
    # An option for documents says that the application knows its model to read this one.
    if not file.has_subtype or file_options(file, ("documentMetadata", "spreadsheetMetadata")):
        return
    is_remote = file.form in ("url", "reference")
    is_remote_text = is_remote and file.bare_type.startswith(("text/", "application/json"))
    is_video_page = file.form == "url" and _YOUTUBE.match(file.content)
    if not (_INLINE_TYPES.fullmatch(file.bare_type) or is_remote_text or is_video_page):
        file.refuse("convert it to PDF, text, PNG, JPEG, WebP, HEIC, audio or video")


def _is_uploaded(file: File) -> bool:
    return file.form == "reference" or (file.form == "url" and bool(_UPLOADED.match(file.content)))


def can_fetch(file: File, *, from_the_web: bool) -> bool:
    if _GOOGLES_OWN.match(file.content):
        return True
    is_https = from_the_web and file.content.startswith("https:")
    return is_https and bool(_FETCHED_TYPES.match(file.full_media_type()))


@dataclass
class Responses:
    """Writes a tool's result as exactly one functionResponse, with its files."""

    notices: Notices
    attachments: Attachments
    hold_files: bool
    """Before Gemini 3, files stand beside the response."""

    def parts(self, result: ToolResult) -> list[Json]:
        if result.kind == "content":
            return self._content(result)
        # Gemini takes {"$ref": ...} for the name of an attached file, except in a string.
        as_text = result.kind == "execution-denied" or _has_ref(result.value)
        value = result.as_text() if as_text else result.value
        return [_response(result, "content" if result.kind in ("text", "json") else "error", value)]

    def _content(self, result: ToolResult) -> list[Json]:
        items = [usable for item in result.value for usable in self._item(item)]
        texts = [item for item in items if isinstance(item, str)]
        files = [item for item in items if isinstance(item, dict)]
        text = "\n".join(texts) if texts else _SUCCESS
        if self.hold_files or not items:
            return [_response(result, "content", text, **({"parts": files} if files else {}))]
        if len(texts) != 1:
            message = "sent as one response, since Gemini needs exactly one for each call"
            self.notices.warn(result.path, "single-response", message)
            items = [text, *files]
        return [part for item in items for part in _beside_response(result, item)]

    def _item(self, item: Part) -> list[str | Json]:
        if isinstance(item, Text):
            return [item.text]
        if not isinstance(item, File):
            self.notices.left_out(item.path, "content that Gemini has no place for")
            return []
        if item.form == "text":
            return [item.content]
        return [self.attachments.send(item, self._file, lambda stand_in: stand_in.text)]

    def _file(self, file: File) -> str | Json:
        if file.form != "base64" and not (self.hold_files and _is_uploaded(file)):
            file.refuse("this model does not fetch it from a tool result, so give its data")
        is_inside = self.hold_files and file.form == "base64"
        if is_inside and file.top_level_type == "text" and file.bare_type != "text/plain":
            file.refuse("a function response holds only plain text, so return it as text")
        part, sent = file_part(file), _RESULT_FILE_OPTIONS if self.hold_files else ()
        for name in file_options(file, FILE_OPTIONS):
            if name not in sent:
                why = f"a tool result's {name} that Gemini has no place for"
                self.notices.left_out(file.path, why)
        return part | file_options(file, sent)


def _response(result: ToolResult, key: str, value: object, **fields: Any) -> Json:
    name = result.name
    body = {"id": result.call_id, "name": name, "response": {"name": name, key: value}}
    return {"functionResponse": body | fields if fields else body}


def _beside_response(result: ToolResult, item: str | Json) -> list[Json]:
    """The note is the SDK's, so that prompts match."""
    if isinstance(item, str):
        return [_response(result, "content", item)]
    noun = "image" if item["inlineData"]["mimeType"].startswith("image/") else "file"
    return [item, {"text": f"Tool executed successfully and returned this {noun} as a response"}]


def _has_ref(value: object) -> bool:
    try:
        packed = msgspec.msgpack.encode(value)  # Far quicker than a walk.
        if ord("$") not in packed or b"$ref" not in packed:  # One byte is found ten times sooner.
            return False
    except (TypeError, ValueError, OverflowError, RecursionError):
        pass
    try:
        return any(isinstance(each, dict) and "$ref" in each for _, each in containers(value))
    except RecursionError:  # The last check of the request refuses such a value.
        return False


def raw_part(part: ToolCall | ToolResult) -> Json | None:
    item = raw_item(part, "google")
    return dict(item) if item and _NOT_RAW.isdisjoint(item) else None


def own_calls(turns: list[PromptMessage]) -> Callable[[ToolCall], bool]:
    """Tells which calls that a provider ran can go to Gemini."""
    answered = {
        part.call_id
        for turn in turns
        if turn.role == "assistant"
        for part in turn.parts
        if isinstance(part, ToolResult) and raw_part(part)
    }

    def is_own(call: ToolCall) -> bool:
        if raw := raw_part(call):  # A stopped reply can leave a toolCall without its response.
            return "toolCall" not in raw or call.call_id in answered
        return bool(server_tool(call) or executable_code(call))

    return is_own


def executable_code(call: ToolCall) -> Json:
    if call.provider_executed and call.name == "code_execution":
        return _strings(spelled_object(call.input), "language", "code")
    return {}


def code_outcome(result: ToolResult) -> Json:
    is_code = result.name == "code_execution" and result.kind == "json"
    return _strings(result.value, "outcome", "output") if is_code else {}


def server_tool(part: Part) -> Json:
    options = own_options(part)
    call_id, kind = options.get("serverToolCallId"), options.get("serverToolType")
    return {"toolType": str(kind), "id": str(call_id)} if call_id and kind else {}


def _strings(value: object, *keys: str) -> Json:
    """Those fields of an object, or nothing unless each is a string."""
    if isinstance(value, dict) and all(isinstance(value.get(key), str) for key in keys):
        return {key: value[key] for key in keys}
    return {}
