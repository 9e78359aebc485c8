"""The Flask example of docs/guides/server.md and its notes on Django, as a server drives them."""

import asyncio
import json
import re
from functools import partial
from pathlib import Path
from types import ModuleType
from wsgiref.util import is_hop_by_hop

import pytest
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse, StreamingHttpResponse
from django.test import override_settings
from django.urls import path
from werkzeug.test import create_environ

from aimessages import AIMessagesError
from aimessages.server import UIMessageStreamResponse
from support.replies import OPEN, USER, chunks_of, delta

PAGE = Path(__file__).parents[2] / "docs/guides/server.md"


def django_urls(example):
    def view(request, **options):
        try:
            stream = example.reply_to(request.body, **options)
        except AIMessagesError as error:
            return example.refusal(error, HttpResponse)
        return StreamingHttpResponse(stream, headers=stream.headers)

    async def async_view(request):
        return view(request, kind=UIMessageStreamResponse)

    return [path("api/chat", view), path("api/async-chat", async_view)]


@pytest.fixture
def example():
    example = ModuleType("server_guide")
    for block in re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S):
        exec(block, vars(example))
    example.urlpatterns = django_urls(example)
    if not settings.configured:
        settings.configure(ALLOWED_HOSTS=["localhost"], LOGGING_CONFIG=None)
    with override_settings(ROOT_URLCONF=example):
        yield example


@pytest.fixture(params=["flask", "django"])
def post(request, example):
    app = example.flask_app if request.param == "flask" else get_wsgi_application()

    def post(body):
        head = []
        environ = create_environ("/api/chat", method="POST", json=body)
        return app(environ, lambda *status_and_headers: head.extend(status_and_headers)), *head

    post.chats = example.chats
    return post


def text_of(history):
    return "".join(part.get("text", "") for part in history[-1]["parts"])


def test_a_reply_is_streamed_and_saved(post):
    body, status, headers = post({"id": "c", "messages": [USER]})
    sent = chunks_of(b"".join(body))
    body.close()
    assert status == "200 OK"
    assert [v for k, v in headers if k.lower() == "content-type"] == ["text/event-stream"]
    assert not any(is_hop_by_hop(name) for name, _ in headers)
    assert post.chats["c"][-1]["id"] == sent[0]["messageId"]
    assert text_of(post.chats["c"]) == "Hello there"


def test_a_client_that_leaves_halfway(post):
    body, *_ = post({"id": "c", "messages": [USER]})
    assert any(b"Hello" in piece for piece in body)
    body.close()
    assert text_of(post.chats["c"]) == "Hello"


def test_a_client_that_leaves_before_the_first_byte(post):
    post({"id": "c", "messages": [USER]})[0].close()
    assert post.chats == {"c": [USER]}


@pytest.mark.parametrize(
    "request_body", [[], {"messages": [USER]}, {"id": "c", "messages": [{"role": "\ud83d"}]}]
)
def test_a_bad_request_is_a_422(post, request_body):
    body, status, _ = post(request_body)
    assert status.startswith("422")
    assert b"expected" in b"".join(body)


def test_a_form_on_another_site_cannot_post_to_flask(example):
    body = json.dumps({"id": "c", "messages": [USER]})
    client = example.flask_app.test_client()
    assert client.post("/api/chat", data=body, content_type="text/plain").status_code == 415
    assert example.chats == {}


def test_a_system_message_is_refused_in_a_sentence(post):
    body, status, headers = post({"id": "c", "messages": [USER | {"role": "system"}]})
    assert status.startswith("422")
    assert dict(headers)["Content-Type"].startswith("text/plain")
    assert b"".join(body) == b"This chat does not accept system messages."
    assert post.chats == {}


@pytest.mark.parametrize("leaves", ["never", "while the model is silent", "while Django sends"])
def test_django_under_asgi(example, leaves):
    async def answer(messages):
        yield OPEN, delta("Hello")
        if leaves != "never":
            await asyncio.Event().wait()
        yield delta(" there")

    async def serve():
        inbox, saved, sent = asyncio.Queue(), asyncio.Queue(), []
        example.answer, example.save = answer, partial(put, saved)
        inbox.put_nowait(
            {"type": "http.request", "body": json.dumps({"id": "c", "messages": [USER]}).encode()}
        )

        async def send(message):
            sent.append(message.get("body", b""))
            if leaves != "never" and b"Hello" in sent[-1]:
                inbox.put_nowait({"type": "http.disconnect"})
                if leaves == "while Django sends":
                    await asyncio.Event().wait()

        scope = {"type": "http", "method": "POST", "path": "/api/async-chat"}
        await get_asgi_application()(
            scope | {"headers": [(b"host", b"localhost")]}, inbox.get, send
        )
        return b"".join(sent), await saved.get()

    async def put(saved, chat_id, history):
        await saved.put(history)

    body, history = asyncio.run(asyncio.wait_for(serve(), 10))
    assert text_of(history) == ("Hello there" if leaves == "never" else "Hello")
    assert body.endswith(b"[DONE]\n\n") == (leaves == "never")
