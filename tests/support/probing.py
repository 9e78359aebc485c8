"""Servers on loopback for `aimessages probe`."""

import json
import socket
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import uvicorn

from aimessages.cli import main
from aimessages.stream import SSE_HEADERS


def events(*chunks):
    return [f"data: {json.dumps(chunk)}\n\n".encode() for chunk in chunks]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections += 1
        with suppress(ConnectionError):  # The probe hangs up at its limits.
            self.handle_one_request()

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["content-length"] or 0)) or "null")
        self.server.requests.append(self)
        self.server.answer(self)

    do_GET = do_OPTIONS = do_POST

    def stream(self, pieces, status=200, headers=SSE_HEADERS, pause=0, end=True):
        self.send_response(status)
        for name, value in {**headers, "transfer-encoding": "chunked"}.items():
            self.send_header(name, value)
        self.end_headers()
        for piece in pieces:
            self.wfile.write(b"%x\r\n%b\r\n" % (len(piece), piece))
            time.sleep(pause)
        if end:
            self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *_):
        pass


@contextmanager
def scripted_server(answer):
    """`answer` is called with the Handler of each request."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answer, server.requests, server.connections = answer, [], 0
        server.url = f"http://127.0.0.1:{server.server_port}/api/chat"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def served(app):
    """The URL of an ASGI application's chat route."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None))
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/api/chat"
        finally:
            server.should_exit = True
            thread.join(30)


def prober(capsys, tmp_path):
    """A function that probes a scripted server, and gives the exit status and the report."""

    def probe(answer, *options, body=None):
        if body is not None:
            (tmp_path / "body.json").write_text(json.dumps(body))
            options = (*options, "--body", str(tmp_path / "body.json"))
        with scripted_server(answer) as server:
            status = main(["probe", server.url, *options])
        probe.requests = server.requests
        out, probe.err = capsys.readouterr()
        findings = out.count("\n  Fault: ") + out.count("\n  Warning: ")
        assert out.count("\n    Client: ") == out.count("\n    Remedy: ") == findings
        return status, out

    return probe
