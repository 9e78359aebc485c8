"""Talk to a running backend as a useChat client would, and say what would go wrong.

It asks two questions, regenerates once, and denies an approval. It never grants one.
The requests are real: the backend may call its model, run tools and store the chat.
Only the URL's host is contacted. No proxy is used, and no redirect is followed.

examples:
  aimessages probe http://localhost:8000/api/chat
  aimessages probe --client-version 6 --app app.json http://localhost:8000/api/chat
  aimessages probe --routes --origin http://localhost:5173 http://localhost:8000/api/chat
  aimessages probe --header "Authorization: Bearer $TOKEN" --body request.json URL
"""

import argparse
import re
from typing import Any

from ada_url import URL, check_url

from ..._app import AppSchema
from ..._core.errors import AIMessagesError, AppSchemaError
from ..._json.text import MAX_DOCUMENT_BYTES
from .._io.captures import add_expectation_arguments
from .._io.input import Chat, is_message, positive_number, read_document
from .._io.output import write_text
from .._io.report import EXIT_INVALID, WrongCall
from .._probe.conversation import Conversation, Options, history_of, holds_approval
from .._probe.findings import printable

SUMMARY = "check a running backend"

_HEADER = re.compile(r"([\w!#$%&'*+.^`|~-]+):([\t -~]*)", re.ASCII)
_MOST_SHOWN = 20
_LONGEST_TIMEOUT = 24 * 60 * 60
_LARGEST_LIMIT = 2**40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", type=_url, metavar="URL", help="where the client posts its messages")
    add_expectation_arguments(parser)
    parser.add_argument(
        "--header",
        type=_header,
        action="append",
        default=[],
        metavar="'NAME: VALUE'",
        help="send this header too; may be repeated",
    )
    parser.add_argument(
        "--body",
        metavar="FILE",
        help="a JSON object with more fields for the requests, or with your own messages",
    )
    parser.add_argument(
        "--routes",
        action="store_true",
        help="also check GET URL/ID, GET URL/ID/stream and POST URL/ID/stop",
    )
    parser.add_argument(
        "--origin",
        type=_origin,
        metavar="ORIGIN",
        help="also check CORS for a client on this origin, such as http://localhost:5173",
    )
    parser.add_argument(
        "--timeout",
        type=positive_number,
        default=120,
        metavar="SECONDS",
        help="the time for all requests together (default: %(default)s)",
    )
    parser.add_argument(
        "--max-bytes",
        type=positive_number,
        default=16 * 2**20,
        metavar="N",
        help="stop reading a larger response (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    options = Options(
        arguments.url,
        dict(arguments.header),
        arguments.client_version,
        _read_app(arguments.app),
        min(arguments.timeout, _LONGEST_TIMEOUT),
        min(arguments.max_bytes, _LARGEST_LIMIT),
        arguments.routes,
        arguments.origin,
    )
    fields = _read_fields(arguments.body)
    # A server resolves such a segment, so the headers would go to a path beside the chat's.
    if arguments.routes and fields.get("id") in ("", ".", ".."):
        raise WrongCall(f"--body {arguments.body}: its id cannot be part of a path for --routes")
    conversation = Conversation(options, fields)
    faults = warnings = 0
    for heading, findings in conversation.reports():
        faults += sum(finding.is_fault for finding in findings)
        warnings += sum(not finding.is_fault for finding in findings)
        shown = sorted(findings, key=lambda finding: not finding.is_fault)[:_MOST_SHOWN]
        lines = [heading, *(line for finding in shown for line in finding.lines())]
        if len(findings) > len(shown):
            lines.append(f"  Findings not shown: {len(findings) - len(shown)}")
        write_text("".join(f"{printable(line)}\n" for line in lines), "-")
    gaps = "".join(f"  {gap}\n" for gap in conversation.not_exercised())
    write_text(f"Not exercised:\n{gaps}", "-")
    write_text(f"{'Failed' if faults else 'Passed'}. Faults: {faults}, warnings: {warnings}\n", "-")
    return EXIT_INVALID if faults else 0


def _url(text: str) -> URL:
    try:
        url = URL(text)
    except ValueError:
        url = None
    if url is None or url.protocol not in ("http:", "https:"):
        raise argparse.ArgumentTypeError("expected a URL such as http://localhost:8000/api/chat")
    if url.username or url.password:
        raise argparse.ArgumentTypeError("a client cannot put credentials in a URL: use --header")
    return url


def _origin(text: str) -> str:
    origin = URL(text).origin if check_url(text) else "null"
    if origin == "null":
        raise argparse.ArgumentTypeError("expected an origin such as http://localhost:5173")
    return origin


def _header(text: str) -> tuple[str, str]:
    found = _HEADER.fullmatch(text)
    if found is None:  # It may hold a secret, so it is not repeated.
        raise argparse.ArgumentTypeError("expected 'NAME: VALUE', on one line and in ASCII")
    return found[1].lower(), found[2].strip()


def _read_app(name: str | None) -> AppSchema | None:
    try:
        return None if name is None else AppSchema.from_file(name)
    except AppSchemaError as error:
        # Status 1 would blame the backend.
        raise WrongCall(f"--app {error}") from None


def _read_fields(name: str | None) -> dict[str, Any]:
    if name is None:
        return {}
    try:
        fields = read_document(name, MAX_DOCUMENT_BYTES)
        if not isinstance(fields, dict) or is_message(fields):
            raise AIMessagesError('expected the body of a request, such as {"messages": [...]}')
        for key in fields.keys() & {"messages", "message"}:
            Chat.within({key: fields[key]}).validated()
            if holds_approval(history_of({key: fields[key]})):
                raise AIMessagesError("it approves a call, which the probe never does")
    except AIMessagesError as error:
        # Status 1 would blame the backend.
        raise WrongCall(f"--body {name}: {error}") from None
    return fields
