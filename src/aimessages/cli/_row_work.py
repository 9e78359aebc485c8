"""Applies a command to rows, in this process or in several."""

import argparse
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from .._errors import AIMessagesError, InvalidJSONError, Issue, MessageValidationError
from .._json import loads
from ._files import Chat, too_large
from ._rows import Row


@dataclass
class Outcome:
    """What became of one row. With faults it is rejected."""

    text: str | None = None
    notes: list[str] = field(default_factory=list)
    set_aside: list[Any] = field(default_factory=list)
    faults: list[Issue] = field(default_factory=list)


Work = Callable[[Any], Outcome]
Prepare = Callable[[argparse.Namespace], Work]
"""Each process makes its own Work, since a compiled schema cannot be sent to it."""

_work_of_process: Work


def outcomes(
    batches: Iterable[list[Row]], encoding: str, prepare: Prepare, arguments: argparse.Namespace
) -> Generator[tuple[Row, Outcome], None, None]:
    """Each row with its outcome, in the order of the file."""
    work = prepare(arguments)  # Also with --jobs, so that a wrong --app is reported once.
    if arguments.jobs > 1:
        yield from _in_processes(batches, encoding, prepare, arguments)
        return
    for batch in batches:
        for row in batch:
            yield row, _apply(work, _content(row), encoding, arguments.max_bytes)


def _content(row: Row) -> bytes | None:
    return None if row.overflow else row.content


def _apply(work: Work, content: bytes | None, encoding: str, max_bytes: int) -> Outcome:
    if content is not None:
        content = content.removesuffix("\n".encode(encoding)).removesuffix("\r".encode(encoding))
    if content is None or len(content) > max_bytes:
        return Outcome(faults=[Issue("", "too-large", too_large("row", max_bytes))])
    try:
        document = loads(content, max_bytes=max_bytes)
        _refuse_encoded_twice(Chat.within(document))
        return work(document)
    except MessageValidationError as error:
        return Outcome(faults=error.issues)
    except InvalidJSONError as error:
        return Outcome(faults=[Issue("", "not-json", str(error).replace("line 1 col", "col"))])
    except AIMessagesError as error:
        return Outcome(faults=[Issue("", "refused", str(error))])


def _refuse_encoded_twice(chat: Chat) -> None:
    if isinstance(chat.messages, str) and chat.messages.lstrip().startswith(("[", "{")):
        cause = "expected a list, found JSON inside a string: it was encoded twice"
        raise MessageValidationError([Issue(chat.path, "encoded-twice", cause)])


def _in_processes(
    batches: Iterable[list[Row]], encoding: str, prepare: Prepare, arguments: argparse.Namespace
) -> Generator[tuple[Row, Outcome], None, None]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    apply = partial(_apply_to_batch, encoding, arguments.max_bytes)
    pool = ProcessPoolExecutor(arguments.jobs, initializer=_start, initargs=(prepare, arguments))
    # Executor.map would read the whole file ahead.
    pending: deque[tuple[list[Row], Future[list[Outcome]]]] = deque()
    try:
        for batch in batches:
            pending.append((batch, pool.submit(apply, [_content(row) for row in batch])))
            if len(pending) > 2 * arguments.jobs:
                rows, future = pending.popleft()
                yield from zip(rows, future.result(), strict=True)
        for rows, future in pending:
            yield from zip(rows, future.result(), strict=True)
    except BrokenExecutor:
        raise OSError(None, "a worker process died, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(prepare: Prepare, arguments: argparse.Namespace) -> None:
    from threading import Thread

    global _work_of_process
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    Thread(target=_end_with_parent, daemon=True).start()
    _work_of_process = prepare(arguments)


def _end_with_parent() -> None:
    """A killed parent cannot shut the pool down, and its workers would wait for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _apply_to_batch(encoding: str, max_bytes: int, contents: list[bytes | None]) -> list[Outcome]:
    return [_apply(_work_of_process, content, encoding, max_bytes) for content in contents]
