"""Convert UI messages to the model messages that the AI SDK would make of them, or back.

examples:
  aimessages convert chat.json
  aimessages convert --plain-file-urls -o prompt.json - < request.json
  aimessages convert --to ui prompt.json
"""

import argparse
from dataclasses import replace

from .._to_model_messages import convert_to_model_messages
from .._to_ui_messages import convert_to_ui_messages
from ._files import EXIT_WRONG_CALL, FILE_HELP, add_output_argument, read_chat, report, write_json

NAME = "convert"
SUMMARY = "convert UI messages to model messages, or back"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "--to",
        choices=("model", "ui"),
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
    add_output_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.to == "ui":
        return _run_to_ui(arguments)
    chat = read_chat(arguments.file)
    with chat.locating_errors():
        converted = convert_to_model_messages(
            chat.messages,
            ignore_incomplete_tool_calls=arguments.ignore_incomplete_tool_calls,
            plain_file_urls=arguments.plain_file_urls,
        )
    write_json(converted, arguments.output)
    return 0


def _run_to_ui(arguments: argparse.Namespace) -> int:
    if arguments.ignore_incomplete_tool_calls or arguments.plain_file_urls:
        report("--to ui", "takes neither --ignore-incomplete-tool-calls nor --plain-file-urls")
        return EXIT_WRONG_CALL
    chat = read_chat(arguments.file)
    with chat.locating_errors():
        converted = convert_to_ui_messages(
            chat.messages,
            on_loss=lambda loss: report(arguments.file, replace(loss, path=chat.locate(loss.path))),
        )
    write_json(converted, arguments.output)
    return 0
