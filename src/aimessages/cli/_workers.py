"""Spreads work over processes, and keeps its order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing import parent_process
from threading import Thread
from typing import Any, TypeVar

_Label = TypeVar("_Label")
_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_function_of_process: Callable[[Any], Any]


def map_in_processes(
    function: Callable[[_Task], _Result], tasks: Iterable[tuple[_Label, _Task]], jobs: int
) -> Generator[tuple[_Label, _Result], None, None]:
    """Each task's label with its result, from no more processes than there are cores."""
    count = min(jobs, os.cpu_count() or 1)
    pool = ProcessPoolExecutor(count, initializer=_start, initargs=(function,))
    # Executor.map would read all the tasks ahead.
    pending: deque[tuple[_Label, Future[_Result]]] = deque()
    try:
        for label, task in tasks:
            pending.append((label, pool.submit(_apply, task)))
            if len(pending) > 2 * count:
                oldest, future = pending.popleft()
                yield oldest, future.result()
        for label, future in pending:
            yield label, future.result()
    except BrokenExecutor:
        raise OSError("a worker process died, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(function: Callable[[Any], Any]) -> None:
    """The function is sent once, since it may hold an app that has to be compiled."""
    global _function_of_process
    _function_of_process = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    Thread(target=_end_with_parent, daemon=True).start()


def _apply(task: object) -> Any:
    return _function_of_process(task)


def _end_with_parent() -> None:
    """A killed parent cannot shut the pool down, and its workers would wait for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
