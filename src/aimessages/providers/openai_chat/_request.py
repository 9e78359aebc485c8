"""Model messages, their files and the tools, as the fields of Chat Completions."""

import re
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any

from ..._adapters.attachments import Attachments
from ..._adapters.files import File
from ..._adapters.notices import refuse
from ..._adapters.openai.options import (
    IMAGE_TYPES,
    Item,
    SystemRole,
    ToolFiles,
    cache_breakpoint,
    marked_text,
    openai_options,
    result_text,
    text_part,
)
from ..._adapters.prompt import Part, PromptMessage, Text, ToolResult
from ..._core.fields import not_none
from ..._json.javascript import stringify
from .._shared.families import Needs
from .._shared.passes import reply_after_results, with_roles_in_order
from .._shared.request import Draft
from .._shared.tool_schemas import Tool
from ._replies import Replies

_NOT_IN_A_NAME = re.compile(r"[\s<|\\/>]")
_ATTACHED = "[The file is attached to the next user message.]"
_AS_TEXT = (
    "a tool message holds only text, so the model gets this file as JSON and cannot see it: "
    'pass tool_files="attach" to send it in a user message'
)
_AUDIO_FORMATS = {
    **dict.fromkeys(["audio/wav", "audio/x-wav", "audio/wave"], "wav"),
    **dict.fromkeys(["audio/mp3", "audio/mpeg"], "mp3"),
}
_LARGEST_IMAGE = 20 * 2**20


@dataclass
class Conversation:
    draft: Draft
    system_role: SystemRole
    replies: Replies
    tool_files: ToolFiles

    def messages(self) -> list[Item]:
        messages: list[Item] = []
        draft = self.draft
        turns = draft.with_sound_calls(draft.paired(draft.read("openai"), lambda _: False))
        for turn in with_roles_in_order(turns, draft.needs, draft.notices):
            name = self._name(turn) if turn.options else None
            if turn.role == "tool":
                messages += self._tool_messages(turn)
            else:
                message = self._message(turn)
                messages.append(message | name if name else message)
        if self.draft.messages and not messages:
            refuse((), "empty-prompt", "nothing in the chat can be sent: add a user message")
        return messages

    def _name(self, turn: PromptMessage) -> Item:
        if (name := openai_options(turn.options).get("name")) is None:
            return {}
        if turn.role == "tool" or not (name and isinstance(name, str)):
            self.draft.notices.left_out(
                turn.path, "a name that is not text, or is a tool message's"
            )
            return {}
        if self.draft.needs.served_by_openai and _NOT_IN_A_NAME.search(name):
            message = "sent the name with _ for each character that OpenAI refuses"
            self.draft.notices.warn(turn.path, "renamed-speaker", message)
            name = _NOT_IN_A_NAME.sub("_", name)
        return {"name": name}

    def _message(self, turn: PromptMessage) -> Item:
        if turn.role == "assistant":
            return self.replies.message(turn)
        if turn.role == "system":
            content = marked_text("text", turn.text, turn.options)
            return {"role": self.system_role, "content": content}
        if len(turn.parts) == 1 and isinstance(only := turn.parts[0], Text):
            return {"role": "user", "content": marked_text("text", only.text, only.options)}
        parts = [
            self._file(part, position) if isinstance(part, File) else text_part("text", part)
            for position, part in enumerate(turn.parts)
            if isinstance(part, File | Text)
        ]
        return {"role": "user", "content": parts}

    def _file(self, file: File, position: int) -> Item:
        def as_file(file: File) -> Item:
            if self.draft.needs.served_by_openai and file.top_level_type == "image":
                _require_openai_image(file, self.draft.attachments)
            return _file_part(file, position)

        return self.draft.attachments.send(file, as_file, lambda text: text_part("text", text))

    def _tool_messages(self, turn: PromptMessage) -> list[Item]:
        messages: list[Item] = []
        attachments: list[Item] = []
        for part in turn.parts:
            if not isinstance(part, ToolResult):
                self.draft.notices.left_out(
                    part.path, "the approval of a tool that a provider runs"
                )
                continue
            if part.kind == "content":
                text = stringify([self._item(item, part, attachments) for item in part.value])
                options = [item.options for item in part.value]
            else:
                text, options = result_text(part), [part.output_options]
            content = marked_text("text", text, *options, part.options)
            messages.append({"role": "tool", "tool_call_id": part.call_id, "content": content})
        # Only now, since nothing may stand between the results of one step.
        if attachments:
            if self.draft.needs.no_user_after_result:
                messages.append(self._message(reply_after_results(turn, self.draft.notices)))
            messages.append({"role": "user", "content": attachments})
        return messages

    def _item(self, item: Part, result: ToolResult, attachments: list[Item]) -> object:
        written: Any = reduce(getitem, item.path, self.draft.messages)
        if not isinstance(item, File):
            return written
        if self.tool_files == "json":
            self.draft.notices.warn(item.path, "file-as-text", _AS_TEXT)
            return _file_as_json(item, written)
        label = {"type": "text", "text": f"From the tool call {result.call_id}:"}
        attachments += [label, self._file(item, len(attachments) + 1)]
        return {"type": "text", "text": _ATTACHED}


def tool_fields(tools: list[Tool], needs: Needs) -> Item:
    if not tools:
        return {}
    functions = [
        not_none(name=t.name, description=t.description, parameters=t.input_schema) for t in tools
    ]
    return not_none(
        tools=[{"type": "function", "function": function} for function in functions],
        reasoning_effort="none" if needs.tools_without_reasoning else None,
    )


def _require_openai_image(file: File, files: Attachments) -> None:
    if file.form != "reference" and file.has_subtype and file.bare_type not in IMAGE_TYPES:
        file.refuse("convert it to PNG, JPEG, GIF or WebP")
    if file.form == "url" and not file.content.startswith(("http:", "https:")):
        file.refuse_url()
    if file.size > _LARGEST_IMAGE:
        files.over_limit(file, "OpenAI may refuse an image of more than 20 MB")


def _file_part(file: File, position: int) -> dict[str, Any]:
    kind, content = _kind_and_content(file, position)
    return {"type": kind, kind: content, **cache_breakpoint(file.options)}


def _kind_and_content(file: File, position: int) -> tuple[str, dict[str, Any]]:
    if file.form == "reference":
        return "file", {"file_id": file.id_at("openai")}
    if file.form == "text" or file.bare_type == "image/svg+xml":
        file.refuse("Chat Completions takes no text files, so put its content in a text part")
    if not file.content:
        file.refuse("it is empty")
    if file.top_level_type == "image":
        url = file.content if file.form == "url" else file.as_data_url()
        return "image_url", not_none(
            url=url, detail=openai_options(file.options).get("imageDetail")
        )
    media_type = file.full_media_type()
    if media_type != "application/pdf" and media_type not in _AUDIO_FORMATS:
        file.refuse("convert it to an image, PDF, WAV or MP3, or put its content in a text part")
    if file.form == "url":
        file.refuse_url()
    if media_type in _AUDIO_FORMATS:
        return "input_audio", {"data": file.content, "format": _AUDIO_FORMATS[media_type]}
    filename = file.filename or f"part-{position}.pdf"
    return "file", {"filename": filename, "file_data": file.as_data_url()}


def _file_as_json(file: File, item: dict[str, Any]) -> dict[str, Any]:
    """A tool result's item as the SDK spells it. The key order reaches the model."""
    key = "data" if file.form == "base64" else file.form
    fields = {
        "type": "file",
        "mediaType": file.media_type,
        "filename": file.filename,
        "data": not_none(type=key, **{key: file.content}, originalUrl=file.original_url),
        "providerOptions": item.get("providerOptions"),
    }
    if item["type"] != "file":
        order = ("type", "data", "filename", "mediaType", "providerOptions")
        fields = {name: fields[name] for name in order}
    return not_none(**fields)
