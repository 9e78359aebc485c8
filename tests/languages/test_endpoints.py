"""The SDK's real client talks to the endpoint that each language's guide shows."""

import json
import os
import re
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from uuid import uuid4

import pytest

from aimessages.cli import main
from languages.toolchains import LANGUAGES, built

pytestmark = pytest.mark.languages

HISTORY = json.loads((Path(__file__).parents[2] / "examples/history.json").read_bytes())
QUESTION = {"id": "u", "role": "user", "parts": [{"type": "text", "text": "Hi"}]}
REFUND = "Please refund my order"


@pytest.fixture(scope="module", params=LANGUAGES)
def port(request):
    programs = built(request.param)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = os.environ | programs.ENVIRONMENT | {"PORT": str(port)}
    with subprocess.Popen(programs.SERVER, env=environment) as server:
        try:
            wait_until_listening(server, port)
            yield port
        finally:
            server.kill()


def wait_until_listening(server, port):
    deadline = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    pytest.fail(f"the server does not listen; its exit status is {server.poll()}")


def talk(oracle, port, messages, *texts, then=(), chat_id=None):
    chat = {"api": f"http://127.0.0.1:{port}/api/chat", "id": chat_id or uuid4().hex}
    script = {"messages": messages, "texts": texts, "actions": then}
    return chat | oracle.run("talkToEndpoint", chat | script)


def send(port, method, path, body=None, media_type="application/json"):
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request(method, path, body, {"Content-Type": media_type})
        response = connection.getresponse()
        return response.status, response.read().decode()


def post(port, body):
    return send(port, "POST", "/api/chat", body)


def assert_saved(port, client):
    """A server may save just after the stream's last byte."""
    assert client["error"] is None
    deadline = time.monotonic() + 10
    while True:
        status, text = send(port, "GET", f"/api/chat/{client['id']}")
        assert status == 200, text
        if json.loads(text) == client["messages"] or time.monotonic() > deadline:
            break
        time.sleep(0.05)
    assert json.loads(text) == client["messages"]


def refund_in(client):
    [call] = [part for part in client["messages"][-1]["parts"] if part["type"] == "tool-refund"]
    return call


def test_a_new_chat_is_an_empty_list(port):
    status, text = send(port, "GET", "/api/chat/new")
    assert (status, json.loads(text)) == (200, [])


def test_a_refund_waits_for_a_signed_approval(oracle, port):
    client = talk(oracle, port, [], "Hi", REFUND)
    assert_saved(port, client)
    call = refund_in(client)
    assert (call["state"], call["input"]) == ("approval-requested", {"order": 7})
    assert call["approval"]["signature"]


@pytest.mark.parametrize(
    ("action", "state", "status"),
    [("approve", "output-available", "refunded"), ("deny", "output-denied", None)],
)
def test_an_answer_continues_the_reply(oracle, port, action, state, status):
    client = talk(oracle, port, [], REFUND, then=[action])
    assert_saved(port, client)
    _, reply = client["messages"]
    call = refund_in(client)
    assert (call["state"], call.get("output", {}).get("status")) == (state, status)
    assert (reply["parts"][-1]["type"], reply["parts"][-1]["state"]) == ("text", "done")

    later = talk(oracle, port, client["messages"], "Thanks", chat_id=client["id"])
    assert_saved(port, later)
    assert later["messages"][:2] == client["messages"]
    assert "refunded" not in later["responses"][0]["body"]


@pytest.mark.parametrize(("text", "actions"), [("Hi", []), (REFUND, ["approve"])])
def test_a_regenerated_reply_replaces_the_first(oracle, port, text, actions):
    first = talk(oracle, port, [], text, then=actions)
    assert_saved(port, first)
    client = talk(oracle, port, first["messages"], then=["regenerate"], chat_id=first["id"])
    assert_saved(port, client)
    _, reply = client["messages"]
    assert reply["id"] != first["messages"][1]["id"]
    assert reply["parts"][-1]["state"] == ("approval-requested" if actions else "done")


@pytest.mark.parametrize(
    "forge",
    [
        lambda call: call["approval"].pop("signature"),
        lambda call: call["approval"].update(signature="A" * 43),
        lambda call: call.update(input={"order": 8}),
        lambda call: call.update(toolCallId="another"),
    ],
    ids=["no signature", "a made-up signature", "another order", "another call"],
)
def test_a_made_up_approval_is_refused(oracle, port, forge):
    asked = talk(oracle, port, [], REFUND)
    forge(refund_in(asked))
    client = talk(oracle, port, asked["messages"], then=["approve"])
    assert client["error"]
    assert refund_in(client)["state"] == "approval-responded"


def approved_refund(oracle, port):
    asked = talk(oracle, port, [], REFUND)
    assert_saved(port, asked)
    call = refund_in(asked)
    call["state"] = "approval-responded"
    call["approval"]["approved"] = True
    return asked["messages"]


def test_an_approval_that_is_posted_again_gets_the_first_result(oracle, port):
    def receipt(messages):
        status, text = post(port, json.dumps({"id": uuid4().hex, "messages": messages}))
        assert status == 200, text
        [found] = re.findall(r'"receipt":"([^"]+)"', text)
        return found

    messages = approved_refund(oracle, port)
    with ThreadPoolExecutor(4) as pool:
        [first] = set(pool.map(receipt, [messages] * 4))
    assert receipt(messages) == first
    assert receipt(approved_refund(oracle, port)) != first


@pytest.mark.parametrize(
    ("later", "fields"),
    [
        ([], {"trigger": "regenerate-message"}),
        ([], {"messageId": "earlier"}),
        ([{"id": "empty", "role": "assistant", "parts": [{"type": "step-start"}]}], {}),
        ([QUESTION], {"messageId": "asked"}),
    ],
    ids=["a regeneration", "another message", "an empty message", "a later question"],
)
def test_an_approval_whose_result_would_have_no_place_is_refused(oracle, port, later, fields):
    question, asked = approved_refund(oracle, port)
    earlier = QUESTION | {"id": "earlier", "role": "assistant"}
    messages = [earlier, question, asked | {"id": "asked"}, *later]
    request = {"id": uuid4().hex, "messages": messages, **fields}
    status, text = post(port, json.dumps(request))
    assert (status, "its call was not run" in text) == (400, True), text
    assert json.loads(send(port, "GET", f"/api/chat/{request['id']}")[1]) == []


def test_an_approval_before_an_empty_message_runs_if_its_message_is_named(oracle, port):
    question, asked = approved_refund(oracle, port)
    messages = [question, asked, {"id": "empty", "role": "assistant", "parts": []}]
    _, text = post(port, json.dumps({"id": "c", "messages": messages, "messageId": asked["id"]}))
    assert "refunded" in text


def test_a_form_on_another_site_cannot_post(port):
    body = json.dumps({"id": "c", "messages": [QUESTION]})
    assert send(port, "POST", "/api/chat", body, "text/plain")[0] == 415


def test_a_client_with_a_history_gets_each_reply(oracle, port):
    texts = ["Hello there", 'é中😀  "two"\r\n\ndata: [DONE]\u2028', "half \ud83d of it"]
    client = talk(oracle, port, HISTORY, *texts)
    assert client["error"] is None
    replies = client["messages"][len(HISTORY) + 1 :: 2]
    assert [
        (reply["role"], part["text"], part["state"])
        for reply in replies
        for part in reply["parts"]
        if part["type"] == "text"
    ] == [("assistant", f"You said: {text}", "done") for text in texts]


def test_the_reply_is_a_stream_with_the_headers_of_the_sdk(oracle, port):
    [response] = talk(oracle, port, [], "one two three")["responses"]
    expected = oracle.run("streamHeaders", None)
    del expected["connection"]  # It is the HTTP server's to send.
    assert {name: response["headers"].get(name) for name in expected} == expected
    assert response["body"].count('"text-delta"') > 1
    assert response["body"].endswith("\n\ndata: [DONE]\n\n")


@pytest.mark.parametrize("text", ["Hi", REFUND])
def test_the_probe_finds_no_fault(port, text, tmp_path, capsys):
    body = tmp_path / "body.json"
    question = QUESTION | {"parts": [{"type": "text", "text": text}]}
    body.write_text(json.dumps({"messages": [question]}))
    status = main(["probe", "--body", str(body), f"http://127.0.0.1:{port}/api/chat"])
    out = capsys.readouterr().out
    assert (status, "the header" in out) == (0, False), out
    assert out.count("status 200") >= 3, out


def test_the_client_shows_where_its_history_is_invalid(oracle, port):
    client = talk(oracle, port, [QUESTION | {"parts": [{"type": "text", "text": 7}]}], "Hi")
    assert "/messages/0/parts/0/text" in client["error"]


@pytest.mark.parametrize(
    "body", [b"", b"null", b"{}", b'{"messages":[', b'{"id":"\xff"', b"[" * 100_000], ids=len
)
def test_a_bad_body_gets_a_sentence(port, body):
    status, sentence = post(port, body)
    assert status // 100 == 4
    assert " " in sentence


@pytest.mark.parametrize(
    "body",
    [
        {"id": "c", "message": QUESTION},
        {"id": "c", "messages": []},
        {"id": "c", "messages": [QUESTION | {"parts": [{"type": "data-x", "data": 1}]}]},
    ],
    ids=["the last message alone", "no messages", "no text"],
)
def test_an_unusual_request_is_answered_or_refused(port, body):
    status, text = post(port, json.dumps(body))
    assert status // 100 == 4 or (status, text[-14:]) == (200, "data: [DONE]\n\n")
