"""Reads a sync client's stream in a thread, and ends its request when the reader leaves.

No sync client can cancel a request that waits for the server, and each one retries a request whose
connection breaks. So the waiting thread is interrupted as Ctrl-C would, which all of them handle.
"""

import contextvars
import ctypes
import socket
import sys
import threading
import traceback
from collections.abc import AsyncGenerator, Generator
from contextlib import closing, suppress
from types import FrameType

from aimessages_types import wire

from .relay import Relay


class _Stopped(BaseException):
    """Not an `Exception`, which a client would answer with a retry."""


async def in_thread(
    chunks: Generator[wire.UIMessageChunk, None, None],
) -> AsyncGenerator[wire.UIMessageChunk, None]:
    relay, has_left = Relay(from_thread=True), threading.Event()

    def read() -> None:
        failure = None
        try:
            with closing(chunks):
                for chunk in chunks:
                    if has_left.is_set():
                        return
                    relay.put(chunk)
        except BaseException as error:
            failure = error
        with suppress(RuntimeError):  # The loop has closed.
            relay.end(failure)

    # Slow replies would use up the few threads of a pool, and Python waits for those at exit.
    run = contextvars.copy_context().run
    reader = threading.Thread(target=run, args=[read], name="aimessages", daemon=True)
    reader.start()
    try:
        async for chunk in relay.chunks():
            yield chunk
    finally:
        has_left.set()
        if not relay.has_ended:
            threading.Thread(target=_hang_up, args=[reader], name="aimessages", daemon=True).start()


def _hang_up(reader: threading.Thread) -> None:
    """Strikes only in a read, where an exception leaves the client's shared pool in order."""
    assert reader.ident is not None
    while True:
        connection = _awaited_socket(sys._current_frames().get(reader.ident))
        if not reader.is_alive():  # Another thread may have its id by now.
            return
        if connection is not None:
            ident = ctypes.c_ulong(reader.ident)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_Stopped))
            with suppress(OSError):  # This wakes the thread. A TLS socket's own method is unsafe.
                socket.socket.shutdown(connection, socket.SHUT_RDWR)
            return
        reader.join(0.02)


def _awaited_socket(frame: FrameType | None) -> socket.socket | None:
    """The socket on which a thread waits, in `ssl`, `socket` or httpcore."""
    if frame is None or frame.f_code.co_name not in ("read", "readinto"):
        return None
    callers = (caller.f_globals.get("__name__", "") for caller, _ in traceback.walk_stack(frame))
    if any(name.endswith(".http2") for name in callers):  # Other replies share the connection.
        return None
    owner = frame.f_locals.get("self")
    found = getattr(owner, "_sock", owner)
    return found if isinstance(found, socket.socket) else None
