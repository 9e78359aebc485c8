"""A real boto3 client that talks to the `model_api` fixture's loopback server."""

import boto3


class Bedrock:
    def __init__(self, model_api):
        self._server = model_api
        session = boto3.Session("dummy", "dummy", region_name="us-east-1")
        address = f"http://127.0.0.1:{model_api.server_port}"
        self._client = session.client("bedrock-runtime", endpoint_url=address)

    def respond(self, request, events):
        """boto3 checks the request against its service model before it sends it."""
        self._server.replies.append(events)
        return self._client.converse_stream(**request)

    @property
    def last_body(self):
        return self._server.requests[-1]

    def body_of(self, request):
        self.respond(request, [])["stream"].close()
        return self.last_body

    def close(self):
        self._client.close()
