"""Check messages against the AI SDK's rules, and name each wrong field.

examples:
  aimessages validate chat.json
  aimessages validate --kind model prompt.json
  aimessages validate --kind chunks reply.sse
  aimessages validate --kind chunks --client-version 6 --app app.json reply.sse
  aimessages validate --app app.json chat.json
  aimessages validate --format json chats/*.json
"""

import argparse
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from ..._app import AppSchema
from ..._app.validation import validate_ui_messages
from ..._core.errors import InvalidJSONError, Issue, MessageValidationError
from ..._core.validation import require_valid
from ..._json.text import dumps
from ...stream import MessageAccumulator
from .._bulk.options import add_line_arguments, reads_lines
from .._bulk.row_work import Outcome
from .._bulk.run import NothingToWrite, Run
from .._io.captures import (
    Expectations,
    add_continue_argument,
    add_expectation_arguments,
    read_chunks,
    read_earlier_message,
    suggesting_continue,
)
from .._io.groups import grouped
from .._io.input import FILE_HELP, NO_MEMORY, Chat, read_chat
from .._io.output import (
    add_output_argument,
    is_stream,
    open_output,
    refuse_to_replace,
    write_json,
    write_text,
)
from .._io.report import EXIT_INVALID, EXIT_WRONG_CALL, WrongCall, report, report_failure, reworded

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
    add_expectation_arguments(parser)
    parser.add_argument(
        "--format",
        choices=("text", "json"),
        default="text",
        help="a line for each issue, or a JSON list with an entry for each file (default: text)",
    )
    add_output_argument(parser)
    add_line_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.app is not None and arguments.kind == "model":
        raise WrongCall("--app describes UI messages, so it needs --kind ui or --kind chunks")
    if arguments.client_version is not None and arguments.kind != "chunks":
        raise WrongCall("--client-version applies to a stream, so it needs --kind chunks")
    if arguments.history is not None and arguments.kind != "chunks":
        raise WrongCall("--continue applies to a stream, so it needs --kind chunks")
    refuse_to_replace(arguments.output, *arguments.files, arguments.app, arguments.history)
    earlier = read_earlier_message(arguments.history, arguments.max_bytes)
    app = None if arguments.app is None else AppSchema.from_file(arguments.app)
    if arguments.kind == "chunks":
        if arguments.lines or arguments.rejects or arguments.jobs > 1:
            raise WrongCall("--kind chunks takes none of --lines, --jobs and --rejects")
        if arguments.group_by is not None:
            raise WrongCall("--group-by applies to messages, so it cannot go with --kind chunks")
    elif reads_lines(arguments, *arguments.files):
        return _validate_lines(arguments, app)
    return _validate_documents(arguments, app, earlier)


def _validate_documents(arguments: argparse.Namespace, app: AppSchema | None, earlier: Any) -> int:
    results: list[tuple[str, list[Issue]]] = []
    for name in arguments.files:
        try:
            results.append((name, _find_issues(name, arguments, app, earlier)))
        except OSError as error:
            report(name, error.strerror)
        except MemoryError:
            report(name, NO_MEMORY)
    is_whole = len(results) == len(arguments.files)
    if not is_whole and not (results and is_stream(arguments.output)):
        return EXIT_WRONG_CALL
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
    if not is_whole:
        return EXIT_WRONG_CALL
    return EXIT_INVALID if any(issues for _, issues in results) else 0


def _find_issues(
    name: str, arguments: argparse.Namespace, app: AppSchema | None, earlier: Any
) -> list[Issue]:
    try:
        if arguments.kind == "chunks":
            _check_stream(name, arguments, app, earlier)
        else:
            _check(read_chat(name, arguments.max_bytes), arguments.kind, app, arguments.group_by)
    except InvalidJSONError as error:
        return [Issue("", "not-json", str(error))]
    except MessageValidationError as error:
        return _reworded(error.issues)
    return []


def _check_stream(
    name: str, arguments: argparse.Namespace, app: AppSchema | None, earlier: Any
) -> None:
    accumulator = MessageAccumulator(earlier)
    expectations = Expectations(arguments.client_version, app, earlier)
    refusal: list[Issue] = []
    try:
        with suggesting_continue(arguments.history):
            for index, chunk in enumerate(read_chunks(name, arguments.max_bytes)):
                accumulator.add(chunk)
                expectations.add(index, chunk)
    except MessageValidationError as error:
        refusal = error.issues
    if issues := expectations.of_client + expectations.of_app + refusal:
        raise MessageValidationError(issues)


def _reworded(issues: list[Issue]) -> list[Issue]:
    return [replace(issue, message=reworded(issue.message)) for issue in issues]


def _check(whole: Chat, kind: str, app: AppSchema | None, group_by: str | None) -> None:
    issues: list[Issue] = []
    for chat in grouped(whole, group_by):
        try:
            if app is None:
                require_valid(_SCHEMAS[kind], chat.messages)
            else:
                validate_ui_messages(chat.messages, app=app)
        except MessageValidationError as error:
            issues += map(chat.located, error.issues)
    if issues:
        raise MessageValidationError(issues)


def _validate_lines(arguments: argparse.Namespace, app: AppSchema | None) -> int:
    statuses = []
    with suppress(NothingToWrite), open_output(arguments.output) as output:
        for name in arguments.files:
            run = Run(name, arguments, output, partial(_word_faults, arguments.format))
            try:
                run.through(partial(_check_row, arguments.kind, app, arguments.group_by))
                statuses.append(EXIT_INVALID if run.causes else 0)
            except InvalidJSONError as error:
                run.report_faults(1, [Issue("", "not-json", str(error))])
                statuses.append(EXIT_INVALID)
            except OSError as error:
                if error.filename != name:
                    raise
                report_failure(error)
                statuses.append(EXIT_WRONG_CALL)
        if max(statuses) == EXIT_WRONG_CALL:
            raise NothingToWrite
    return max(statuses)


def _check_row(kind: str, app: AppSchema | None, group_by: str | None, document: Any) -> Outcome:
    _check(Chat.within(document), kind, app, group_by)
    return Outcome()


def _word_faults(form: str, name: str, line: int, faults: list[Issue]) -> str:
    faults = _reworded(faults)
    if form == "json":
        issues = [asdict(fault) for fault in faults]
        return dumps({"file": name, "line": line, "valid": False, "issues": issues})
    return "\n".join(f"{name}:{line}: {fault}" for fault in faults)
