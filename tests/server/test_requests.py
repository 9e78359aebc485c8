"""Reading the request, and refusing it briefly."""

import asyncio
import importlib
import json
import pickle
import sys
from typing import Annotated

import pytest
from fastapi import Depends, FastAPI, Response
from fastapi.exceptions import RequestValidationError
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.routing import Route
from starlette.testclient import TestClient

from aimessages import AppSchema, dumps, models, wire
from aimessages.server import (
    ChatRequestError,
    chat_request_reader,
    invalid_request_handler,
    read_chat_request,
)
from support.replies import USER

APP = AppSchema.from_json({"dataParts": {"n": {"type": "object", "additionalProperties": False}}})


def api(reader=read_chat_request, handles=(RequestValidationError, ChatRequestError)):
    app = FastAPI(exception_handlers=dict.fromkeys(handles, invalid_request_handler))

    @app.post("/")
    def as_json(body: Annotated[wire.ChatRequest, Depends(reader)]):
        return Response(dumps(body))

    @app.post("/model")
    def as_model(body: models.ChatRequest, page: int = 1):
        return Response(dumps(body))

    return app


async def plain(request):
    return Response(dumps(await read_chat_request(request)))


def post(app, body, path="/"):
    client = TestClient(app, base_url="http://127.0.0.1")
    content = body if isinstance(body, bytes) else json.dumps(body)
    return client.post(path, content=content, headers={"content-type": "application/json"})


def with_parts(*parts):
    return {"id": "c", "messages": [{**USER, "parts": list(parts)}], "custom": "\ud83d"}


def paths_in(response):
    assert response.status_code == 422
    return [issue["path"] for issue in response.json()["issues"]]


def test_a_20_mb_file_and_custom_fields_are_kept():
    url = "data:image/png;base64," + "A" * 28_000_000
    body = with_parts({"type": "file", "mediaType": "image/png", "url": url})
    assert post(api(), body).json() == body


def test_the_size_limit_is_exact():
    body = json.dumps({"id": "c", "message": USER}).encode()
    app = api(chat_request_reader(max_bytes=len(body)))
    assert post(app, body).status_code == 200
    assert post(app, body + b" ", "/?max_bytes=9999").status_code == 413


@pytest.mark.parametrize(
    ("app", "path"),
    [
        (api(), "/"),
        (api(), "/model"),
        (api(handles=()), "/"),
        (Starlette(routes=[Route("/", plain, methods=["POST"])]), "/"),
    ],
)
@pytest.mark.parametrize(
    "body",
    [
        with_parts({"type": "\ud83d" + "x" * 100_000}),
        with_parts(*[{"type": "text", "text": ["\ud83d" * 1000]}] * 100),
        with_parts({"type": "text", "text": "", "providerMetadata": {"\ud83d" * 9000: 1}}),
        b'{"id": ' + b"x" * 100_000,
        b"",
        [],
    ],
    ids=["tag", "many", "key", "not JSON", "empty", "list"],
)
def test_a_422_is_short(app, path, body):
    response = post(app, body, path)
    assert response.status_code == 422
    assert 0 < len(response.content) < 3000


@pytest.mark.parametrize("path", ["/", "/model"])
@pytest.mark.parametrize(
    ("part", "key"),
    [({}, "text"), ({"text": 1}, "text"), ({"text": "", "state": "over"}, "state")],
)
def test_a_path_points_into_the_body(path, part, key):
    response = post(api(), with_parts({"type": "text", **part}), path)
    assert paths_in(response) == [f"/messages/0/parts/0/{key}"]


def test_a_wrong_query_is_named():
    assert paths_in(post(api(), {"id": "c", "message": USER}, "/model?page=x")) == ["/query/page"]


@pytest.mark.parametrize(("key", "root"), [("messages", "/messages/0"), ("message", "/message")])
def test_an_app_checks_the_messages(key, root):
    def body(data):
        message = {**USER, "parts": [{"type": "data-n", "data": data}]}
        return {"id": "c", key: [message] if key == "messages" else message}

    app = api(chat_request_reader(app=APP))
    assert post(app, body({})).json() == body({})
    assert paths_in(post(app, body(1))) == [f"{root}/parts/0/data"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "http://other.test", "content-type": "text/plain"}, 415),
        ({"origin": "http://other.test", "sec-fetch-site": "cross-site"}, 415),
        ({"origin": "http://other.test", "content-type": "application/json"}, 200),
        ({"origin": "http://127.0.0.1", "sec-fetch-site": "same-origin"}, 200),
        ({"content-type": "text/plain"}, 200),
    ],
)
def test_a_form_on_another_site_cannot_post(headers, status):
    client = TestClient(api(), base_url="http://127.0.0.1")
    body = json.dumps(with_parts({"type": "text", "text": "Hi"}))
    assert client.post("/", content=body, headers=headers).status_code == status


def test_a_client_that_leaves_while_posting():
    async def receive():
        return {"type": "http.disconnect"}

    with pytest.raises(ChatRequestError) as raised:
        asyncio.run(read_chat_request(Request({"type": "http", "headers": []}, receive)))
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.status_code, copy.detail) == (400, "the client left")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "starlette", None)
    monkeypatch.delitem(sys.modules, "aimessages.server")
    with pytest.raises(ModuleNotFoundError, match=r"aimessages\[server\]"):
        importlib.import_module("aimessages.server")


def test_the_limit_on_values_is_exact_and_names_a_remedy(caplog):
    body = {"id": "c", "message": {"id": "u", "role": "user", "parts": [{"type": "step-start"}]}}
    app = api(chat_request_reader(max_values=7))
    assert post(app, body).status_code == 200
    refusal = post(app, body | {"more": 1})
    assert refusal.status_code == 413
    assert "start a new chat" in refusal.json()["detail"]
    assert "max_values" in caplog.text


def test_values_and_depth_are_limited_by_default():
    assert post(api(), b"[" + b"0," * 250_000 + b"0]").status_code == 413
    assert post(api(), b"[" * 213).json()["issues"][0]["code"] == "too-deep"
