"""What the commands that change a stored chat share."""

import argparse
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from .._errors import Issue
from .._json import dumps
from ..history import HistoryResult
from ._bulk import rewrite_lines
from ._files import EXIT_INVALID, Chat, is_device, read_document, report, write_json
from ._line_options import reads_lines
from ._row_work import Outcome, Work

Change = Callable[[Any], HistoryResult[Any]]


def rewrite_chat(arguments: argparse.Namespace, change: Change) -> int:
    """Write the document of FILE with its messages changed, and report each change."""
    if reads_lines(arguments, arguments.file):
        return rewrite_lines(arguments, partial(_prepare, change))
    document = read_document(arguments.file, arguments.max_bytes)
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
    write_json(_with_messages(document, chat, result.messages), arguments.output)
    return 0


def _prepare(change: Change, arguments: argparse.Namespace) -> Work:
    return partial(_rewrite_row, change)


def _rewrite_row(change: Change, document: Any) -> Outcome:
    chat = Chat.within(document)
    with chat.locating_errors():
        result = change(chat.messages)
    notes = [str(replace(made, path=chat.locate(made.path))) for made in result.changes]
    if result.set_aside and not result.messages:
        cause = " ".join(["No message could be saved.", *notes[:1]])
        return Outcome(faults=[Issue("", "nothing-saved", cause)])
    text = dumps(_with_messages(document, chat, result.messages), ensure_ascii=False)
    return Outcome(text, notes, result.set_aside)


def _with_messages(document: Any, chat: Chat, messages: list[Any]) -> Any:
    value = messages[0] if chat.is_single and len(messages) == 1 else messages
    return {**document, chat.path[1:]: value} if chat.path else value


def _keep(set_aside: list[Any], arguments: argparse.Namespace) -> None:
    """Save these before the output is written, since it may replace the only copy of them."""
    output = arguments.output
    if output in (None, "-") or is_device(output):
        for message in set_aside:
            report(arguments.file, f"set aside: {dumps(message, ensure_ascii=True)}")
        return
    names = (f"{output}.set-aside{f'-{n}' if n > 1 else ''}.json" for n in count(1))
    name = next(name for name in names if not os.path.lexists(name))
    write_json(set_aside, name)
    report(arguments.file, f"The messages that were set aside are in {name}.")
