"""What the commands that change a stored chat share."""

import argparse
import os
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any

from .._json import dumps, loads
from ..history import HistoryResult
from ._files import EXIT_INVALID, Chat, read_bytes, report, write_json


def rewrite_chat(arguments: argparse.Namespace, change: Callable[[Any], HistoryResult[Any]]) -> int:
    """Write the document of FILE with its messages changed, and report each change."""
    document = loads(read_bytes(arguments.file))
    chat = Chat.within(document)
    with chat.locating_errors():
        result = change(chat.messages)
    for made in result.changes:
        report(arguments.file, replace(made, path=chat.locate(made.path)))
    if result.set_aside and not result.messages:
        report(arguments.file, "No message could be saved, so nothing was written.")
        return EXIT_INVALID
    if result.set_aside:
        _keep(result.set_aside, arguments)
    messages: Any = result.messages
    if chat.is_single and len(messages) == 1:
        messages = messages[0]
    write_json({**document, chat.path[1:]: messages} if chat.path else messages, arguments.output)
    return 0


def _keep(set_aside: list[Any], arguments: argparse.Namespace) -> None:
    """Save these before the output is written, since it may replace the only copy of them."""
    output = arguments.output
    if output in (None, "-") or (os.path.exists(output) and not os.path.isfile(output)):
        for message in set_aside:
            report(arguments.file, f"set aside: {dumps(message, ensure_ascii=True)}")
        return
    names = (f"{output}.set-aside{f'-{n}' if n > 1 else ''}.json" for n in count(1))
    name = next(name for name in names if not os.path.lexists(name))
    write_json(set_aside, name)
    report(arguments.file, f"The messages that were set aside are in {name}.")
