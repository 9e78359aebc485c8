"""Streams from Chat Completions and compatible servers."""

import pytest

from aimessages import MessageValidationError
from aimessages.providers.openai_chat import to_chunks
from aimessages.stream import accumulate
from support.provider_chats import TOOLS
from support.providers import own_streams

STREAMS = own_streams("openai_chat")
WITHOUT_INDEX = ["no-index", "no-id-or-index"]
ODDLY_LABELLED = [
    *("whole-calls", "shared-index", "shared-id", "changing-id", "repeated-name"),
    *("no-id", *WITHOUT_INDEX),
]
SDK_OPTIONS = {"provider": "openai_chat", "model": "gpt-4o", "tools": TOOLS}


def event(delta, finish_reason=None, index=0):
    return {"choices": [{"index": index, "delta": delta, "finish_reason": finish_reason}]}


def parts_of(events, **options):
    return accumulate(to_chunks(events, **options))["parts"][1:]


@pytest.mark.sdk
@pytest.mark.parametrize("name", WITHOUT_INDEX)
def test_the_sdk_refuses_calls_without_an_index(oracle, name):
    assert oracle.run("providerStream", STREAMS[name], SDK_OPTIONS)["errors"]


@pytest.mark.parametrize("name", ODDLY_LABELLED)
def test_calls_are_told_apart_however_they_are_labelled(name):
    parts = parts_of(STREAMS[name])
    assert [part["input"] for part in parts] == [{"city": "Oslo"}, {"city": "Bergen"}]
    assert len({part["toolCallId"] for part in parts}) == 2


def test_made_up_ids_differ_between_model_calls():
    assert len({part["toolCallId"] for _ in "ab" for part in parts_of(STREAMS["no-id"])}) == 4


@pytest.mark.parametrize(
    "deltas",
    [
        [{"function_call": {"name": "weather"}}, {"function_call": {"arguments": '{"a":1}'}}],
        [{"tool_calls": [{"function": {"name": "weather", "arguments": {"a": 1}}}]}],
        [
            {"tool_calls": [{"index": 0, "function": {"arguments": '{"a"'}}]},
            {"tool_calls": [{"index": 0, "function": {"name": "weather", "arguments": ":1}"}}]},
        ],
    ],
    ids=["function_call", "arguments as an object", "a late name"],
)
def test_other_spellings_of_a_call(deltas):
    [part] = parts_of([*map(event, deltas), event({}, "stop")])
    assert (part["type"], part["input"]) == ("tool-weather", {"a": 1})


@pytest.mark.parametrize("name", ["reasoning-content", "reasoning-no-usage"])
def test_reasoning_comes_before_the_text(name):
    reasoning, text = parts_of(STREAMS[name])[:2]
    assert (reasoning["type"], reasoning["text"]) == ("reasoning", "Ask the tool.")
    assert text["type"] == "text"


def test_a_whole_completion_reads_as_one_event():
    completion = {"choices": [{"message": {"content": "Rain"}, "finish_reason": "stop"}]}
    assert parts_of([completion]) == [{"type": "text", "text": "Rain", "state": "done"}]


def test_usage_is_reported_only_if_it_came():
    reported = []
    for name in ("text", "reasoning-no-usage"):
        parts_of(STREAMS[name], on_usage=reported.append)
    totals = {"inputTokens": 20, "outputTokens": 9, "totalTokens": 29}
    assert reported == [{**totals, "reasoningTokens": 3, "cachedInputTokens": 4}]


@pytest.mark.parametrize(
    "last",
    [
        STREAMS["error"][-1],
        {"error": "The server is overloaded."},
        {"object": "error", "message": "The server is overloaded."},
    ],
)
def test_an_error_ends_the_reply(last):
    chunks = list(to_chunks([*STREAMS["error"][:-1], last, event({}, "stop")]))
    assert chunks[-1] == {"type": "error", "errorText": "The server is overloaded."}


def test_a_reply_that_the_server_aborted_is_not_finished():
    assert list(to_chunks([event({"content": "Ra"}, "abort")]))[-1]["type"] == "error"


def test_what_has_no_translation_warns_once():
    unknown = [
        {"type": "ping"},
        event({"audio": {"data": "AAAA"}}),
        event({"content": "Sun"}, index=1),
        event({"tool_calls": [{"index": 0, "type": "custom"}]}),
        event({"annotations": [{"type": "file_citation"}]}),
    ]
    warnings = []
    parts = parts_of(unknown * 2 + STREAMS["text"], on_warning=warnings.append)
    assert parts == parts_of(STREAMS["text"])
    assert [warning.path for warning in warnings] == ["/0", "/1", "/2", "/3", "/4"]


def test_something_else_than_an_event_is_our_error():
    with pytest.raises(MessageValidationError, match="not an event"):
        list(to_chunks(["data: {}"]))
