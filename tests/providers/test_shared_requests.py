"""The steps before and after each provider's own conversion."""

import base64
import pickle
from copy import deepcopy

import pytest

from aimessages import AppSchema, InvalidJSONError, MessageValidationError
from aimessages.providers import ProviderWarning
from aimessages.providers._files import read_file
from aimessages.providers._notices import Notices
from aimessages.providers._prompt import read_prompt
from aimessages.providers._request import read_tools, sendable
from support.provider_chats import PDF, PNG, TOOLS

USER = {"role": "user", "content": "Hi"}


def calls(*ids, **fields):
    call = {"type": "tool-call", "toolName": "clock", "input": {}, **fields}
    return {"role": "assistant", "content": [{**call, "toolCallId": id} for id in ids]}


def result(call_id, **fields):
    part = {"type": "tool-result", "toolCallId": call_id, "toolName": "clock"}
    part["output"] = {"type": "text", "value": "noon"}
    return {"role": "tool", "content": [part], **fields}


def file(data, media_type="image/png"):
    return read_file({"type": "file", "data": data, "mediaType": media_type}, (0,), "acme")


@pytest.mark.parametrize("after", [[], [USER], [USER, result("b")]])
def test_a_call_without_its_result_names_path_and_remedy(after):
    with pytest.raises(MessageValidationError, match=r"/1/content/1: .*history\.repair"):
        read_prompt([USER, calls("a", "b"), result("a"), *after], "acme")


def test_a_call_that_the_provider_runs_needs_no_result():
    assert len(read_prompt([USER, calls("a", providerExecuted=True), USER], "acme")) == 3


def test_joined_tool_messages_keep_a_marker_in_its_place():
    marker = {"acme": {"cache": {"ttl": 5}}}
    messages = [calls("a", "b"), result("a", providerOptions=marker), result("b")]
    messages[1]["content"][0]["providerOptions"] = {"acme": {"cache": {"kind": "short"}}}
    before = deepcopy(messages)
    _, joined = read_prompt(messages, "acme")
    merged = {"acme": {"cache": {"ttl": 5, "kind": "short"}}}
    assert [part.options for part in joined.parts] == [merged, {}]
    assert (joined.options, messages) == ({}, before)


@pytest.mark.parametrize(
    "data",
    [
        PNG,
        f"data:image/jpeg;base64,{PNG}",
        {"type": "data", "data": PNG},
        {"type": "url", "url": f"data:;base64,{PNG}"},
    ],
)
def test_every_inline_form_gives_the_image_with_its_true_type(data):
    assert file(data, "image").as_data_url() == f"data:image/png;base64,{PNG}"


@pytest.mark.parametrize(
    ("data", "content"),
    [
        ("data:text/plain,caf%C3%A9", "café".encode()),
        ("data:text/plain;charset=utf-8;base64,SGk=", b"Hi"),
        ("data:text/plain;base64,SGk%3D", b"Hi"),
        ("SG\r\nk", b"Hi"),
        ("-_8=", b"\xfb\xff"),
        ({"type": "text", "text": "é"}, "é".encode()),
    ],
)
def test_files_as_users_write_them_give_their_bytes(data, content):
    assert file(data, "text/plain").as_bytes() == content


def test_a_missing_subtype_is_read_from_the_content():
    assert file(PDF, "application").full_media_type() == "application/pdf"


@pytest.mark.parametrize(
    ("attempt", "remedy"),
    [
        (lambda: file("./cat.png").as_bytes(), "neither a URL nor base64"),
        (lambda: file("data:image/png"), "write its URL as"),
        (lambda: file("http://"), "does not parse"),
        (lambda: file(base64.b64encode(b"?").decode(), "image").as_data_url(), "full media type"),
        (lambda: file({"other": "file-1"}).id_at("acme"), "no id under acme"),
    ],
)
def test_an_unusable_file_names_the_remedy(attempt, remedy):
    with pytest.raises(MessageValidationError, match=f"/0: .*{remedy}"):
        attempt()


def test_tools_come_from_an_app():
    tools = read_tools(AppSchema.from_json({"tools": TOOLS}).tools)
    assert {tool.name: tool.input_schema for tool in tools} == {
        name: tool["inputSchema"] for name, tool in TOOLS.items()
    }


@pytest.mark.parametrize("tools", [[TOOLS], {"clock": {}}, {"clock": {"inputSchema": True}}])
def test_malformed_tools_are_refused(tools):
    with pytest.raises(MessageValidationError, match="inputSchema"):
        read_tools(tools)


def test_half_a_character_is_replaced_with_a_warning():
    with pytest.warns(ProviderWarning) as caught:
        request = sendable({"a": ["x\ud83d", "😀", b"\xff"]}, Notices(None))
    assert request == {"a": ["x\ufffd", "😀", b"\xff"]}
    assert pickle.loads(pickle.dumps(caught[0].message)).issue.code == "lone-surrogate"


@pytest.mark.parametrize("value", [float("nan"), {1}])
def test_a_request_that_is_not_json_is_refused(value):
    with pytest.raises(InvalidJSONError):
        sendable({"a": value}, Notices(None))
