"""Converts UI messages to model messages, exactly as the SDK does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias, assert_never, overload

from aimessages_types import wire
from aimessages_types.validators import ENOUGH_PROBLEMS, Problems, under, wrong
from aimessages_types.validators.model_message import check_user_content_part
from aimessages_types.validators.ui_message import check_ui_message

from ._boundary import as_json, in_callers_form
from ._errors import Issue, MessageValidationError, pointer
from ._issues import describe_value, raise_problems
from ._javascript import normalize_url
from ._model_parts import Path, Tools, hook_result, with_options
from ._parts import ToolPart, is_data_part, is_tool_part
from ._steps import Step, is_complete

if TYPE_CHECKING:
    from . import models

ConvertDataPart: TypeAlias = Callable[
    [wire.DataUIPart], "wire.TextPart | wire.FilePart | models.TextPart | models.FilePart | None"
]


@overload
def convert_to_model_messages(
    messages: Sequence[Mapping[str, Any]],
    *,
    tools: Tools | None = None,
    ignore_incomplete_tool_calls: bool = False,
    convert_data_part: ConvertDataPart | None = None,
    plain_file_urls: bool = False,
) -> list[wire.ModelMessage]: ...
@overload
def convert_to_model_messages(
    messages: Sequence["models.UIMessage[Any]"],
    *,
    tools: Tools | None = None,
    ignore_incomplete_tool_calls: bool = False,
    convert_data_part: ConvertDataPart | None = None,
    plain_file_urls: bool = False,
) -> list["models.ModelMessage"]: ...
def convert_to_model_messages(
    messages: Sequence[Any],
    *,
    tools: Tools | None = None,
    ignore_incomplete_tool_calls: bool = False,
    convert_data_part: ConvertDataPart | None = None,
    plain_file_urls: bool = False,
) -> Any:
    """Turn a chat into the messages that a model receives. The messages need no ids.

    A tool in `tools` may have a `to_model_output(tool_call_id=, input=, output=)` function that
    returns what the model is told in place of the raw output. `convert_data_part` turns a data
    part into a text or file part; without it, or when it returns None, the part is left out.
    `ignore_incomplete_tool_calls` leaves out calls that have neither a final result nor an
    answered approval. `plain_file_urls` writes a file's data as a URL string, which is the form
    that the TypeScript SDK reads back correctly from JSON.

    The result shares tool payloads and provider options with the input. Malformed input raises
    MessageValidationError.
    """
    history = as_json(messages)
    raise_problems(_obstacles(history), history)
    converter = _Converter(
        tools or {}, ignore_incomplete_tool_calls, convert_data_part, plain_file_urls
    )
    return in_callers_form(converter.convert(history), "ModelMessages", messages)


def _obstacles(history: Any) -> Problems:
    """The problems that matter here: conversion reads no ids and takes empty lists."""
    if not isinstance(history, list):
        return wrong("wrong-type", "a list", history)
    problems: Problems = ()
    for index, message in enumerate(history):
        if found := check_ui_message(message):
            serious = tuple(p for p in found if p.path != ("id",) and p.code != "empty")
            problems += under(index, serious)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems


@dataclass
class _Converter:
    tools: Tools
    ignore_incomplete: bool
    convert_data_part: ConvertDataPart | None
    plain_file_urls: bool

    def convert(self, history: list[wire.UIMessage]) -> list[wire.ModelMessage]:
        user_indexes = (n for n in reversed(range(len(history))) if history[n]["role"] == "user")
        last_user_index = next(user_indexes, -1)
        result: list[wire.ModelMessage] = []
        for index, message in enumerate(history):
            role, parts = message["role"], message["parts"]
            if role == "assistant":
                self.add_reply(result, parts, index, superseded=index < last_user_index)
            elif role == "user":
                result.append(self.user_message(parts, (index, "parts")))
            else:
                result.append(_system_message(parts))
        return result

    def user_message(self, parts: Sequence[Any], path: Path) -> wire.UserModelMessage:
        content: list[wire.UserContentPart] = []
        for index, part in enumerate(parts):
            if part["type"] == "text":
                content.append(_text(part))
            elif part["type"] == "file":
                content.append(self.file(part, (*path, index)))
            elif is_data_part(part):
                content += self.data(part, (*path, index))
        return {"role": "user", "content": content}

    def add_reply(
        self,
        result: list[wire.ModelMessage],
        parts: list[wire.UIMessagePart],
        message_index: int,
        superseded: bool,
    ) -> None:
        step = Step()
        for index, part in enumerate(parts):
            if is_tool_part(part):
                if self.keeps(part, superseded):
                    step.add_tool_part(part, self.tools, (message_index, "parts", index))
            elif is_data_part(part):
                step.said += self.data(part, (message_index, "parts", index))
            elif part["type"] == "step-start":
                step.flush_into(result)
            elif part["type"] == "text":
                step.said.append(_text(part))
            elif part["type"] == "reasoning":
                reasoning: wire.ReasoningPart = {"type": "reasoning", "text": part["text"]}
                step.said.append(with_options(reasoning, part.get("providerMetadata")))
            elif part["type"] == "file":
                step.said.append(self.file(part, (message_index, "parts", index)))
            elif part["type"] == "reasoning-file":
                step.said.append(self.reasoning_file(part, (message_index, "parts", index)))
            elif part["type"] == "custom":
                custom: wire.CustomPart = {"type": "custom", "kind": part["kind"]}
                step.said.append(with_options(custom, part.get("providerMetadata")))
            elif part["type"] == "steering-message":
                step.flush_into(result)
                path = (message_index, "parts", index, "parts")
                result.append(self.user_message(part["parts"], path))
            elif part["type"] != "source-url" and part["type"] != "source-document":
                assert_never(part)
        step.flush_into(result)

    def keeps(self, part: ToolPart, superseded: bool) -> bool:
        # Once the user has moved on, nobody will answer an approval request.
        if superseded and part["state"] == "approval-requested":
            return False
        return not self.ignore_incomplete or is_complete(part)

    def data(self, part: wire.DataUIPart, path: Path) -> list[wire.TextPart | wire.FilePart]:
        converted = self.convert_data_part(part) if self.convert_data_part else None
        if converted is None:
            return []
        return [hook_result("convert_data_part", converted, check_user_content_part, path)]

    def file(self, part: wire.FileUIPart, path: Path) -> wire.FilePart:
        data: str | wire.FileData
        if "providerReference" in part:
            data = {"type": "reference", "reference": part["providerReference"]}
        else:
            data = self.file_url(part["url"], path)
        file: wire.FilePart = {"type": "file", "mediaType": part["mediaType"], "data": data}
        if "filename" in part:
            file["filename"] = part["filename"]
        return with_options(file, part.get("providerMetadata"))

    def reasoning_file(self, part: wire.ReasoningFileUIPart, path: Path) -> wire.ReasoningFilePart:
        file: wire.ReasoningFilePart = {
            "type": "reasoning-file",
            "data": self.file_url(part["url"], path),
            "mediaType": part["mediaType"],
        }
        return with_options(file, part.get("providerMetadata"))

    def file_url(self, url: str, path: Path) -> str | wire.FileDataUrl:
        try:
            href = normalize_url(url)
        except ValueError:
            message = (
                f"expected an absolute URL, found {describe_value(url)}. "
                "Inline content is written as data:MEDIA-TYPE;base64,CONTENT."
            )
            issue = Issue(pointer((*path, "url")), "invalid-url", message)
            raise MessageValidationError([issue]) from None
        return href if self.plain_file_urls else {"type": "url", "url": href}


def _text(part: wire.TextUIPart) -> wire.TextPart:
    text: wire.TextPart = {"type": "text", "text": part["text"]}
    return with_options(text, part.get("providerMetadata"))


def _system_message(parts: Sequence[Any]) -> wire.SystemModelMessage:
    texts: list[wire.TextUIPart] = [part for part in parts if part["type"] == "text"]
    options: wire.ProviderOptions = {}
    for text in texts:
        options |= text.get("providerMetadata", {})
    message: wire.SystemModelMessage = {
        "role": "system",
        "content": "".join(text["text"] for text in texts),
    }
    return with_options(message, options or None)
