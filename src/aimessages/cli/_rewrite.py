"""What the commands that change a stored chat share."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .._json import loads
from ..history import HistoryResult
from ._files import Chat, read_bytes, report, write_json


def rewrite_chat(arguments: argparse.Namespace, change: Callable[[Any], HistoryResult[Any]]) -> int:
    """Write the document of FILE with its messages changed, and report each change."""
    document = loads(read_bytes(arguments.file))
    chat = Chat.within(document)
    with chat.locating_errors():
        result = change(chat.messages)
    for made in result.changes:
        report(arguments.file, replace(made, path=chat.locate(made.path)))
    messages: Any = result.messages
    if chat.is_single and len(messages) == 1:
        messages = messages[0]
    write_json({**document, chat.path[1:]: messages} if chat.path else messages, arguments.output)
    return 0
