"""Convert UI messages to model messages or to a provider's request, or model messages back.

examples:
  aimessages convert chat.json
  aimessages convert --plain-file-urls -o prompt.json - < request.json
  aimessages convert --jobs 4 -o prompts.jsonl chats.jsonl
  aimessages convert --to ui prompt.json
  aimessages convert --to anthropic --model claude-sonnet-4-5 --app app.json chat.json
"""

import argparse
import base64
import json
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .._app import AppSchema
from .._errors import AppSchemaError, Issue, MessageValidationError
from .._json import dumps
from .._to_model_messages import convert_to_model_messages
from .._to_ui_messages import convert_to_ui_messages
from ._files import (
    EXIT_INVALID,
    EXIT_WRONG_CALL,
    FILE_HELP,
    Chat,
    add_output_argument,
    read_chat,
    report,
    write_json,
    write_text,
)
from ._line_options import add_line_arguments, reads_lines

if TYPE_CHECKING:
    from ._row_work import Work

NAME = "convert"
SUMMARY = "convert UI messages to model messages or a provider's request, or back"

_PROVIDERS = ("openai-chat", "openai-responses", "anthropic", "bedrock", "gemini")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "--to",
        choices=("model", "ui", *_PROVIDERS),
        default="model",
        help="the format to write (default: model)",
    )
    parser.add_argument(
        "--ignore-incomplete-tool-calls",
        action="store_true",
        help="leave out calls with neither a final result nor an answered approval",
    )
    parser.add_argument(
        "--plain-file-urls",
        action="store_true",
        help="write file data as a URL string, which a TypeScript service reads back correctly",
    )
    provider = parser.add_argument_group("with --to PROVIDER")
    provider.add_argument("--model", metavar="ID", help="the provider's id of the model (required)")
    provider.add_argument("--app", metavar="APP.json", help="offer this application's tools")
    provider.add_argument(
        "--kind", choices=("ui", "model"), help="the messages that FILE holds (default: ui)"
    )
    add_output_argument(parser)
    add_line_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if complaint := _misuse(arguments):
        report(f"--to {arguments.to}", complaint)
        return EXIT_WRONG_CALL
    try:
        if reads_lines(arguments, arguments.file):
            from ._bulk import rewrite_lines

            return rewrite_lines(arguments, _prepare)
        chat = read_chat(arguments.file, arguments.max_bytes)
        if arguments.to in _PROVIDERS:
            return _write_request(chat, arguments)
    except AppSchemaError as error:
        print(error, file=sys.stderr)
        return EXIT_INVALID
    write_json(_to_messages(chat, arguments, partial(report, arguments.file)), arguments.output)
    return 0


def _misuse(arguments: argparse.Namespace) -> str | None:
    if arguments.to in _PROVIDERS:
        if not arguments.model:
            return "needs --model ID"
    elif arguments.model or arguments.app or arguments.kind:
        return "takes none of --model, --app and --kind, which are for a provider"
    reads_model_messages = arguments.to == "ui" or arguments.kind == "model"
    if reads_model_messages and (
        arguments.ignore_incomplete_tool_calls or arguments.plain_file_urls
    ):
        return "takes neither --ignore-incomplete-tool-calls nor --plain-file-urls"
    return None


def _to_model_messages(chat: Chat, arguments: argparse.Namespace) -> Any:
    with chat.locating_errors():
        return convert_to_model_messages(
            chat.messages,
            ignore_incomplete_tool_calls=arguments.ignore_incomplete_tool_calls,
            plain_file_urls=arguments.plain_file_urls,
        )


def _to_messages(chat: Chat, arguments: argparse.Namespace, tell: Callable[[Issue], None]) -> Any:
    if arguments.to != "ui":
        return _to_model_messages(chat, arguments)
    with chat.locating_errors():
        return convert_to_ui_messages(chat.messages, on_loss=lambda loss: tell(chat.located(loss)))


def _request_maker(arguments: argparse.Namespace) -> Callable[..., Any]:
    tools = AppSchema.from_file(arguments.app).tools if arguments.app else None
    provider = import_module(f"..providers.{arguments.to.replace('-', '_')}", __package__)
    return partial(provider.to_request, model=arguments.model, tools=tools)


def _write_request(chat: Chat, arguments: argparse.Namespace) -> int:
    to_request = _request_maker(arguments)
    is_prompt = arguments.kind == "model"
    prompt = chat.messages if is_prompt else _to_model_messages(chat, arguments)

    def tell(issue: Issue) -> None:
        if is_prompt:
            report(arguments.file, chat.located(issue))
        else:  # The path leads into the converted messages, and would mislead under FILE's name.
            report("model messages", issue)

    try:
        request = to_request(prompt, on_warning=tell)
    except MessageValidationError as error:
        for issue in error.issues:
            tell(issue)
        return EXIT_INVALID
    text = json.dumps(request, indent=2, ensure_ascii=False, default=_as_base64)
    write_text(text + "\n", arguments.output)
    return 0


def _prepare(arguments: argparse.Namespace) -> "Work":
    from ._row_work import Outcome

    to_request = _request_maker(arguments) if arguments.to in _PROVIDERS else None

    def convert_row(document: Any) -> Outcome:
        chat = Chat.within(document)
        losses: list[Issue] = []
        if to_request is None:
            row = _in_row(document, chat, "messages", _to_messages(chat, arguments, losses.append))
            text = dumps(row, ensure_ascii=False)
        else:
            is_prompt = arguments.kind == "model"
            prompt = chat.messages if is_prompt else _to_model_messages(chat, arguments)
            row = _in_row(document, chat, "request", to_request(prompt, on_warning=losses.append))
            text = json.dumps(row, separators=(",", ":"), ensure_ascii=False, default=_as_base64)
        return Outcome(text, [str(loss) for loss in losses])

    return convert_row


def _in_row(document: Any, chat: Chat, key: str, result: Any) -> Any:
    """The result takes the place of the messages, among the row's other keys."""
    if not chat.path:
        return result
    source = chat.path[1:]
    if key != source and key in document:
        raise MessageValidationError([Issue(f"/{key}", "key-taken", "the result needs this key")])
    return dict((key, result) if name == source else (name, document[name]) for name in document)


def _as_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
