"""The application's side of a Responses request: text, files, and its calls with their results."""

from dataclasses import replace
from functools import cached_property

from ..._adapters.attachments import Attachments, text_of
from ..._adapters.files import OFFICE, File
from ..._adapters.notices import Notices
from ..._adapters.openai.general import answer_fields, kept_item
from ..._adapters.openai.options import (
    IMAGE_TYPES,
    Item,
    cache_breakpoint,
    marked_text,
    openai_options,
    result_text,
    text_part,
)
from ..._adapters.prompt import Part, PromptMessage, Text, ToolCall, ToolResult
from ..._core.fields import not_none, picked
from ..._json.javascript import stringify
from ..._json.text import is_json_text

# Each with its extension, since the API tells a file's type by its name too.
_DOCUMENTS = {
    "application/pdf": ".pdf",
    "application/msword": ".doc",
    f"{OFFICE}.wordprocessingml.document": ".docx",
    "application/rtf": ".rtf",
    "text/rtf": ".rtf",
    "application/vnd.oasis.opendocument.text": ".odt",
    "application/vnd.ms-powerpoint": ".ppt",
    f"{OFFICE}.presentationml.presentation": ".pptx",
    "application/vnd.ms-excel": ".xls",
    f"{OFFICE}.spreadsheetml.sheet": ".xlsx",
    "text/csv": ".csv",
    "text/plain": ".txt",
    "text/markdown": ".md",
    "text/html": ".html",
    "text/xml": ".xml",
    "application/json": ".json",
}
_MOST_IMAGES = 1500
_MOST_DOCUMENT_BYTES = 50 * 2**20
_LONGEST_TEXT = 10 * 2**20
_UNREADABLE = "the API does not read it, so convert it to PDF, or upload it for a tool"
_LONGEST_ARGUMENTS = 2**20


class Content:
    """Writes the content of one request, whose files share the API's limits."""

    def __init__(self, attachments: Attachments, notices: Notices) -> None:
        self._attachments = attachments
        self._notices = notices
        self._images = 0
        self._document_bytes = 0

    def of_user(self, parts: list[Part]) -> list[Item]:
        content = []
        for index, part in enumerate(parts):
            if isinstance(part, Text):
                content.append(self._text(part))
            elif isinstance(part, File):
                # How ids were given before provider references.
                if part.form == "base64" and part.content.startswith("file-"):
                    part = replace(part, form="reference", content={"openai": part.content})
                content.append(self._send(part, index))
        return content

    def of_result(self, result: ToolResult) -> str | list[Item]:
        if result.kind != "content":
            text = result_text(result)
            self.check_length(text, result, _LONGEST_TEXT)
            return marked_text("input_text", text, result.output_options, result.options)
        content = []
        for item in result.value:
            if isinstance(item, Text):
                content.append(self._text(item))
            elif isinstance(item, File):
                content.append(self._send(item, None))
            else:
                self._notices.left_out(item.path, "tool output that is neither text nor a file")
        return content

    def check_length(self, text: str, part: Part, longest: int) -> None:
        """Only users' reports state these limits, and a cut would lose something."""
        if len(text) > longest:
            message = f"the API may refuse more than {longest} characters here, so shorten it"
            self._notices.warn(part.path, "over-limit", message)

    def _text(self, part: Text) -> Item:
        self.check_length(part.text, part, _LONGEST_TEXT)
        return text_part("input_text", part)

    def _send(self, file: File, index: int | None) -> Item:
        """`index` is the place in a user message, and None in a tool result."""

        def as_file(file: File) -> Item:
            return self._file(file, index) | cache_breakpoint(file.options)

        return self._attachments.send(file, as_file, self._text)

    def _file(self, file: File, index: int | None) -> Item:
        if file.form == "reference":
            return _uploaded(file, file.id_at("openai"))
        if file.form == "text":
            file.refuse("send its content as a text part")
        if file.form == "url" and not file.content.startswith(("http://", "https://")):
            file.refuse_url()
        if not file.content:
            file.refuse("it is empty, so remove it")
        if file.top_level_type == "image":
            return self._image(file)
        if file.form == "url":
            is_known = file.bare_type in _DOCUMENTS or file.top_level_type == "text"
            # A tool need not say what its URL holds.
            if not (is_known or (index is None and file.bare_type == "application/octet-stream")):
                file.refuse(_UNREADABLE)
            return {"type": "input_file", "file_url": file.content}
        return self._document(file, index)

    def _image(self, file: File) -> Item:
        if file.has_subtype and file.bare_type not in IMAGE_TYPES:
            file.refuse("convert it to PNG, JPEG, WebP or GIF")
        if self._images == _MOST_IMAGES:
            file.refuse(f"a request takes {_MOST_IMAGES} images, so remove earlier ones")
        item = _image(file, image_url=file.content if file.form == "url" else file.as_data_url())
        self._images += 1
        return item

    def _document(self, file: File, index: int | None) -> Item:
        file = replace(
            file, media_type=file.bare_type if file.has_subtype else file.full_media_type()
        )
        extension = _DOCUMENTS.get(file.media_type)
        if extension is None:
            file.refuse(_UNREADABLE)
        # This refuses text that is not UTF-8, which RTF need not be.
        is_text = extension != ".rtf" and text_of(file) is not None
        name = file.filename
        if not name:
            name = "data" if index is None else f"part-{index}{extension}"
        elif extension != ".pdf" and not name.lower().endswith(extension):
            if is_text:  # Such as a .log, or a .csv that Windows calls an Excel file.
                file.refuse("its name and its type disagree, so send it as text")
            name += extension
        size = self._document_bytes + len(file.content) * 3 // 4
        if size > _MOST_DOCUMENT_BYTES:
            file.refuse("a request takes 50 MB of documents, so shorten it or remove earlier ones")
        self._document_bytes = size
        return {"type": "input_file", "filename": name, "file_data": file.as_data_url()}


def _uploaded(file: File, file_id: str) -> Item:
    if file.top_level_type == "image":
        return _image(file, file_id=file_id)
    return {"type": "input_file", "file_id": file_id}


def _image(file: File, **source: str) -> Item:
    detail = openai_options(file.options).get("imageDetail")
    return not_none(type="input_image", **source, detail=detail)


class Calls:
    def __init__(self, turns: list[PromptMessage], notices: Notices, content: Content) -> None:
        self.hosted: set[str] = set()
        """The call ids of the provider's own calls that were sent, which include its programs."""
        self._turns = turns
        self._notices = notices
        self._content = content
        self._answers: dict[str, Item] = {}

    def call_item(self, call: ToolCall, sent_ids: set[str]) -> Item:
        """Never by id: the API pairs a result only with a call that is written out."""
        item = self._kept_call(call, sent_ids) if call.options else None
        if item is None:
            item = {
                "type": "function_call",
                "call_id": call.call_id,
                "name": call.name,
                "arguments": _arguments(call.input),
            }
            self._content.check_length(item["arguments"], call, _LONGEST_ARGUMENTS)
            if call.options and (options := openai_options(call.options)):
                item |= not_none(**{name: options.get(name) for name in ("async", "namespace")})
                item |= _caller_of(call)
        if "caller" in item and self._drop_lost_caller(item):
            self._notices.left_out(call.path, "the call's caller, a program that is not sent")
        return item

    def result_item(self, result: ToolResult) -> Item:
        item = self._answers.get(result.call_id)
        if item is None:
            output = self._content.of_result(result)
            item = {"type": "function_call_output", "call_id": result.call_id, "output": output}
            if result.options:
                item |= _caller_of(result)
        if "caller" in item:
            self._drop_lost_caller(item)
        return item

    @cached_property
    def _results(self) -> dict[str, ToolResult]:
        parts = (part for turn in self._turns if turn.role == "tool" for part in turn.parts)
        return {part.call_id: part for part in parts if isinstance(part, ToolResult)}

    def _kept_call(self, call: ToolCall, sent_ids: set[str]) -> Item | None:
        item = kept_item(call)
        if item is None:
            return None
        fields = answer_fields(item["type"], self._results[call.call_id], self._content.of_result)
        if fields is None or str(item.get("id")) in sent_ids:
            why = "its id was sent before" if fields else "its own output cannot hold this result"
            self._notices.warn(call.path, "changed-call", f"sent as a function call: {why}")
            return None
        if "id" in item:
            sent_ids.add(str(item["id"]))
        kind = "tool_search" if item["type"] == "tool_search_call" else item["type"]
        answer = {"type": f"{kind}_output", "call_id": call.call_id, **fields}
        self._answers[call.call_id] = answer | not_none(**picked(item, "caller"))
        return item | {"call_id": call.call_id}

    def _drop_lost_caller(self, item: Item) -> bool:
        caller = item["caller"]
        is_program = isinstance(caller, dict) and caller.get("type") == "program"
        if is_lost := is_program and str(caller.get("caller_id")) not in self.hosted:
            del item["caller"]
        return is_lost


def _caller_of(part: ToolCall | ToolResult) -> Item:
    caller = openai_options(part.options).get("caller")
    if isinstance(caller, dict) and caller.get("type") == "program":
        caller = not_none(type="program", caller_id=caller.get("callerId"))
    return {} if caller is None else {"caller": caller}


def _arguments(value: object) -> str:
    return value if isinstance(value, str) and is_json_text(value) else stringify(value)
