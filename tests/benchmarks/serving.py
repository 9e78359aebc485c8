"""One server process on loopback, and the lightest client for it."""

import asyncio
import socket
import subprocess
import sys
from contextlib import contextmanager


def served(factory: str, backlog: int, *, is_fast=False, **options):
    """The address of the app that `factory`, as MODULE:FUNCTION, makes."""
    command = [sys.executable, "-m", "uvicorn", factory, "--factory", "--log-level", "warning"]
    # `pip install uvicorn` brings neither uvloop nor httptools.
    command += (
        ["--loop=uvloop", "--http=httptools"] if is_fast else ["--loop=asyncio", "--http=h11"]
    )
    return listening(lambda fd: [*command, "--fd", str(fd)], backlog, **options)


@contextmanager
def listening(command_for, backlog: int, **options):
    """The address of a server whose command takes the descriptor of its socket."""
    with socket.create_server(("127.0.0.1", 0), backlog=backlog) as listener:
        # uvicorn takes an inherited socket for a Unix one, and would leave Nagle's delay on.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        fd = listener.fileno()
        with subprocess.Popen(command_for(fd), pass_fds=[fd], **options) as server:
            try:
                yield listener.getsockname()
            finally:
                server.kill()


async def fetch(address, path, leave_after=None, *, posted=b""):
    """A bare socket, because an HTTP client would cost more than the server that it measures."""
    reader, writer = await asyncio.open_connection(*address)
    head = f"{'POST' if posted else 'GET'} {path} HTTP/1.0\r\n"
    if posted:
        head += f"content-type: application/json\r\ncontent-length: {len(posted)}\r\n"
    writer.write(f"{head}\r\n".encode() + posted)
    response = await (reader.readuntil(leave_after) if leave_after else reader.read())
    writer.close()
    return response.partition(b"\r\n\r\n")[2]
