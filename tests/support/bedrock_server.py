"""A loopback stand-in for Bedrock, and a real boto3 client that talks to it."""

import json
import struct
import threading
import zlib
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import boto3
import pytest
from botocore.config import Config


def _frame(event):
    """One message of application/vnd.amazon.eventstream, which botocore can only read."""
    [(name, payload)] = event.items()
    kind = "exception" if name.endswith("Exception") else "event"
    headers = b"".join(
        struct.pack(f">B{len(key)}sBH", len(key), key.encode(), 7, len(value)) + value.encode()
        for key, value in {":message-type": kind, f":{kind}-type": name}.items()
    )
    body = json.dumps(payload).encode()
    prelude = struct.pack(">II", 16 + len(headers) + len(body), len(headers))
    message = prelude + struct.pack(">I", zlib.crc32(prelude)) + headers + body
    return message + struct.pack(">I", zlib.crc32(message))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"".join(map(_frame, self.server.events)))

    def log_message(self, *_):
        pass


class Bedrock:
    def __init__(self, server, client):
        self._server = server
        self._client = client

    def respond(self, request, events):
        """boto3 checks the request against its service model before it sends it."""
        self._server.events = events
        return self._client.converse_stream(**request)

    @property
    def last_body(self):
        return self._server.body

    def body_of(self, request):
        self.respond(request, [])["stream"].close()
        return self.last_body


@contextmanager
def running_bedrock():
    with pytest.MonkeyPatch.context() as patch, HTTPServer(("127.0.0.1", 0), _Handler) as server:
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        session = boto3.Session("dummy", "dummy", region_name="us-east-1")
        client = session.client(
            "bedrock-runtime",
            endpoint_url=f"http://127.0.0.1:{server.server_port}",
            config=Config(proxies={}, retries={"total_max_attempts": 1}),
        )
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with closing(client):
            try:
                yield Bedrock(server, client)
            finally:
                server.shutdown()
