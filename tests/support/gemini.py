"""The real google-genai client on a mock transport, and its bodies in the SDK's spelling."""

import json

import httpx2
from google import genai
from pydantic.alias_generators import to_camel

from support.vectors import canonical_json, load_vectors

MODEL = "gemini-3-pro-preview"
_FREE_FORM = ("args", "response", "parametersJsonSchema")


class MockGemini:
    """Answers each request with the next list of events, and keeps the bodies."""

    def __init__(self):
        self.replies = []
        self.bodies = []
        transport = httpx2.MockTransport(self._answer)
        options = {
            "base_url": "http://127.0.0.1:9",
            "httpx_client": httpx2.Client(transport=transport),
            "httpx_async_client": httpx2.AsyncClient(transport=transport),
        }
        self.client = genai.Client(api_key="dummy", vertexai=False, http_options=options)

    def _answer(self, request):
        self.bodies.append(json.loads(request.content))
        text = "".join(f"data: {json.dumps(event)}\n\n" for event in self.replies.pop(0))
        return httpx2.Response(200, text=text, headers={"content-type": "text/event-stream"})

    def stream(self, request, *replies):
        self.replies = list(replies)
        return self.client.models.generate_content_stream(**request)

    def events(self, *replies):
        """The client's objects for events of the REST API."""
        return list(self.stream({"model": MODEL, "contents": "Hi"}, *replies))

    def body(self, request):
        list(self.stream(request, []))
        return self.bodies[-1]


def message_fields(body):
    """Equal where Google reads the same: protobuf JSON has two key styles and two alphabets."""
    fields = _respell({key: body.get(key) for key in ("contents", "systemInstruction", "tools")})
    if fields["systemInstruction"]:
        fields["systemInstruction"].pop("role", None)
    return json.loads(canonical_json(fields))


def _respell(value, key=None):
    if key in _FREE_FORM:
        return canonical_json(value)
    if key in ("data", "thoughtSignature"):
        return value.replace("-", "+").replace("_", "/")
    if isinstance(value, dict):
        return {to_camel(name): _respell(item, to_camel(name)) for name, item in value.items()}
    return [_respell(item) for item in value] if isinstance(value, list) else value


def gemini_vectors(operation):
    vectors = load_vectors("operation", operation)
    found = [vector for vector in vectors if vector["options"]["provider"] == "gemini"]
    assert found
    return found
