"""The steps before and after each provider's own conversion."""

import base64
import pickle
import re
from copy import deepcopy
from datetime import date
from importlib import import_module

import pytest

from aimessages import AppSchema, InvalidJSONError, InvalidOptionError, MessageValidationError
from aimessages._adapters.files import read_file
from aimessages._adapters.notices import Notices
from aimessages._adapters.prompt import read_prompt
from aimessages.providers import ProviderWarning
from aimessages.providers._shared.request import as_encodable, read_tools
from providers.chats import PDF, PNG, TOOLS
from support.providers import PROVIDERS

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
    with pytest.raises(InvalidOptionError, match="inputSchema"):
        read_tools(tools)


@pytest.mark.parametrize(
    ("provider", "option", "value"),
    [
        ("anthropic", "web_search", "no"),  # It would turn the search on.
        ("openai_responses", "web_search", "no"),
        ("openai_responses", "store", 0),  # It would refer to items that are not stored.
        ("gemini", "on_warning", "ignore"),
    ],
)
def test_an_option_that_would_be_misread_is_refused(provider, option, value):
    to_request = import_module(f"aimessages.providers.{provider}").to_request
    with pytest.raises(InvalidOptionError, match=f"{option} must be"):
        to_request([USER], model="some-model", **{option: value})


def test_half_a_character_is_replaced_with_a_warning():
    with pytest.warns(ProviderWarning) as caught:
        request = as_encodable({"a": ["x\ud83d", "😀", b"\xff"]}, Notices(None), takes_bytes=True)
    assert request == {"a": ["x\ufffd", "😀", b"\xff"]}
    assert pickle.loads(pickle.dumps(caught[0].message)).issue.code == "lone-surrogate"


@pytest.mark.parametrize(
    "value",
    [
        *(float("nan"), [10**5000], {1}, b"x", {b"key": 1}, ["\ud83d", [{1}]]),
        *([{"b": [0.5, float("inf")]}], [{"b": date(2026, 1, 2)}], {date(2026, 1, 2): 1}),
    ],
)
def test_a_request_that_is_not_json_is_refused(value):
    with pytest.raises(InvalidJSONError):
        as_encodable({"a": value}, Notices(None))


def build(provider, messages, tools=TOOLS):
    before, issues = deepcopy(messages), []
    to_request = import_module(f"aimessages.providers.{provider}").to_request
    request = to_request(messages, model="some-model", tools=tools, on_warning=issues.append)
    assert messages == before
    return request, [(issue.path, issue.code) for issue in issues]


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize("value", [b"x", {1}, float("inf")])
def test_tool_input_that_is_not_json_is_refused_with_its_path(provider, value):
    with pytest.raises(MessageValidationError, match=r"/1/content/0/input: .*/n: "):
        build(provider, [USER, calls("a", input={"n": value}), result("a")])


@pytest.mark.parametrize("provider", ["anthropic", "bedrock", "gemini"])
@pytest.mark.parametrize("value", ['{"a":', "[1]", 7, None])
def test_input_that_is_no_object_is_wrapped(provider, value):
    request, _ = build(provider, [USER, calls("a", input=value), result("a")])
    assert str({"rawInvalidInput": value}) in str(request)


@pytest.mark.parametrize("provider", PROVIDERS)
def test_an_id_that_later_turns_repeat_is_renamed_where_the_api_needs_it(provider):
    given = ["call_0", "call_0_2", "call_0", "call_0"]
    turns = [message for id in given for message in (USER, calls(id), result(id))]
    request, warned = build(provider, turns)
    expected, renamed = given, []
    if provider in ("anthropic", "bedrock", "openai_responses"):
        expected, renamed = [*given[:2], "call_0_3", "call_0_4"], ["/7/content/0", "/10/content/0"]
    ids = re.findall(r"call_0\w*", str(request))
    assert ids[::2] == ids[1::2] == expected
    assert warned == [(path, "renamed-call") for path in renamed]


@pytest.mark.parametrize("provider", PROVIDERS)
def test_another_providers_reasoning_always_warns(provider):
    thought = {"type": "reasoning", "text": "Hmm", "providerOptions": {"acme": {"seal": "x"}}}
    reply = {"role": "assistant", "content": [thought, {"type": "text", "text": "Yes"}]}
    request, warned = build(provider, [USER, reply, USER])
    is_sent = provider == "gemini"
    assert warned == [("/1/content/0", "foreign-reasoning" if is_sent else "left-out")]
    assert ("Hmm" in str(request)) == is_sent
