"""Check messages against the AI SDK's rules, and name each wrong field.

examples:
  aimessages validate chat.json
  aimessages validate --kind model prompt.json
  aimessages validate --kind chunks reply.sse
  aimessages validate --app app.json chat.json
  aimessages validate --format json chats/*.json
"""

import argparse
import sys
from dataclasses import asdict
from typing import Any

from .._app import AppSchema
from .._errors import AppSchemaError, InvalidJSONError, Issue, MessageValidationError
from .._validation import require_valid, validate_ui_messages
from ..stream import accumulate
from ._captures import add_continue_argument, read_chunks, read_earlier_message
from ._files import (
    EXIT_INVALID,
    EXIT_WRONG_CALL,
    FILE_HELP,
    add_output_argument,
    read_chat,
    report,
    write_json,
    write_text,
)

NAME = "validate"
SUMMARY = "check files of messages"

_SCHEMAS = {"ui": "ui-messages", "model": "model-messages"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "--kind",
        choices=(*_SCHEMAS, "chunks"),
        default="ui",
        help="UI messages, model messages, or a stream as events or a JSON list (default: ui)",
    )
    add_continue_argument(parser)
    parser.add_argument(
        "--app", metavar="APP.json", help="also check metadata, data parts and tools against this"
    )
    parser.add_argument(
        "--format",
        choices=("text", "json"),
        default="text",
        help="a line for each issue, or a JSON list with an entry for each file (default: text)",
    )
    add_output_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.app is not None and arguments.kind != "ui":
        report("aimessages", "--app describes UI messages, so it needs --kind ui")
        return EXIT_WRONG_CALL
    if arguments.history is not None and arguments.kind != "chunks":
        report("aimessages", "--continue applies to a stream, so it needs --kind chunks")
        return EXIT_WRONG_CALL
    earlier = read_earlier_message(arguments.history)
    try:
        app = None if arguments.app is None else AppSchema.from_file(arguments.app)
    except AppSchemaError as error:
        print(error, file=sys.stderr)
        return EXIT_INVALID
    results: list[tuple[str, list[Issue]]] = []
    for name in arguments.files:
        try:
            results.append((name, _find_issues(name, arguments.kind, app, earlier)))
        except OSError as error:
            report(name, error.strerror)
    if arguments.format == "json":
        entries = [
            {"file": name, "valid": not issues, "issues": [asdict(issue) for issue in issues]}
            for name, issues in results
        ]
        write_json(entries, arguments.output)
    else:
        lines = [
            f"{name}: {line}\n"
            for name, issues in results
            for line in [str(issue) for issue in issues] or ["valid"]
        ]
        write_text("".join(lines), arguments.output)
    if len(results) < len(arguments.files):
        return EXIT_WRONG_CALL
    return EXIT_INVALID if any(issues for _, issues in results) else 0


def _find_issues(name: str, kind: str, app: AppSchema | None, earlier: Any) -> list[Issue]:
    try:
        if kind == "chunks":
            accumulate(read_chunks(name), earlier)
            return []
        chat = read_chat(name)
        with chat.locating_errors():
            if app is None:
                require_valid(_SCHEMAS[kind], chat.messages)
            else:
                validate_ui_messages(chat.messages, app=app)
    except InvalidJSONError as error:
        return [Issue("", "not-json", str(error))]
    except MessageValidationError as error:
        return error.issues
    return []
