"""Print the message that a useChat client builds from a captured stream, or name the wrong chunk.

examples:
  aimessages replay reply.sse
  aimessages replay --continue request.json --partial reply.sse
  curl -sN --json @request.json localhost:8000/api/chat | aimessages replay -
"""

import argparse

from ..._json.text import dumps
from ...stream import MessageAccumulator, StreamError
from .._io.captures import (
    add_continue_argument,
    read_chunks,
    read_earlier_message,
    suggesting_continue,
)
from .._io.input import add_size_argument
from .._io.output import add_output_argument, refuse_to_replace, write_json
from .._io.report import report

SUMMARY = "rebuild the message of a captured stream"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a body of server-sent events, or a JSON list of chunks; - for standard input",
    )
    add_continue_argument(parser)
    parser.add_argument(
        "--partial", action="store_true", help="after a fault, still write the message so far"
    )
    add_output_argument(parser)
    add_size_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    refuse_to_replace(arguments.output, arguments.file, arguments.history)
    accumulator = MessageAccumulator(read_earlier_message(arguments.history, arguments.max_bytes))
    try:
        for chunk in read_chunks(arguments.file, arguments.max_bytes):
            with suggesting_continue(arguments.history):
                accumulator.add(chunk)
            if accumulator.error_text is not None:
                text = dumps(accumulator.error_text, ensure_ascii=False)
                report(arguments.file, f"a client stops at this stream's error chunk: {text}")
                break
    except StreamError:
        if arguments.partial:
            write_json(accumulator.message, arguments.output)
        raise
    if accumulator.aborted:
        report(arguments.file, "the reply was aborted")
    write_json(accumulator.message, arguments.output)
    return 0
