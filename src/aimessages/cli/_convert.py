"""Convert UI messages to model messages or to a provider's request, or model messages back.

examples:
  aimessages convert chat.json
  aimessages convert --plain-file-urls -o prompt.json - < request.json
  aimessages convert --to ui prompt.json
  aimessages convert --to anthropic --model claude-sonnet-4-5 --app app.json chat.json
"""

import argparse
import base64
import json
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

from .._app import AppSchema
from .._errors import AppSchemaError, Issue, MessageValidationError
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


def run(arguments: argparse.Namespace) -> int:
    if complaint := _misuse(arguments):
        report(f"--to {arguments.to}", complaint)
        return EXIT_WRONG_CALL
    chat = read_chat(arguments.file)
    if arguments.to in _PROVIDERS:
        return _write_request(chat, arguments)
    if arguments.to == "ui":
        with chat.locating_errors():
            converted = convert_to_ui_messages(chat.messages, on_loss=_reporter(chat, arguments))
    else:
        converted = _to_model_messages(chat, arguments)
    write_json(converted, arguments.output)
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


def _reporter(chat: Chat, arguments: argparse.Namespace) -> Callable[[Issue], None]:
    return lambda issue: report(arguments.file, replace(issue, path=chat.locate(issue.path)))


def _write_request(chat: Chat, arguments: argparse.Namespace) -> int:
    try:
        tools = AppSchema.from_file(arguments.app).tools if arguments.app else None
    except AppSchemaError as error:
        print(error, file=sys.stderr)
        return EXIT_INVALID
    if arguments.kind == "model":
        prompt, tell = chat.messages, _reporter(chat, arguments)
    else:
        # A path then leads into the converted messages, and would mislead under the file's name.
        prompt = _to_model_messages(chat, arguments)
        tell = partial(report, "model messages")
    provider = import_module(f"..providers.{arguments.to.replace('-', '_')}", __package__)
    try:
        request = provider.to_request(prompt, model=arguments.model, tools=tools, on_warning=tell)
    except MessageValidationError as error:
        for issue in error.issues:
            tell(issue)
        return EXIT_INVALID
    text = json.dumps(request, indent=2, ensure_ascii=False, default=_as_base64)
    write_text(text + "\n", arguments.output)
    return 0


def _as_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
