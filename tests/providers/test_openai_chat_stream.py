"""Streams from Chat Completions and compatible servers."""

import pytest

from aimessages import MessageValidationError
from aimessages.providers.openai_chat import to_chunks
from aimessages.stream import accumulate
from support.provider_chats import TOOLS
from support.providers import comparable_parts, own_streams, recorded_streams

STREAMS = own_streams("openai_chat")
COMPLETE = [name for name in STREAMS if name != "error"]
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


def without_made_up_ids(parts, events):
    given = [part for part in parts if part["type"] != "reasoning"]
    return [
        part if part.get("toolCallId", "") in str(events) else {**part, "toolCallId": None}
        for part in given
    ]


def assert_equals_sdk(oracle, events):
    """The SDK's OpenAI provider ignores the reasoning of compatible servers."""
    expected = oracle.run("providerStream", events, SDK_OPTIONS)
    chunks = list(to_chunks(events))
    ours, theirs = comparable_parts(accumulate(chunks)), comparable_parts(expected["message"])
    assert without_made_up_ids(ours, events) == without_made_up_ids(theirs, events)
    assert chunks[-1]["finishReason"] == expected["finishReason"]
    usage = chunks[-1].get("messageMetadata", {}).get("usage", {})
    for name in ("inputTokens", "outputTokens", "totalTokens"):
        assert usage.get(name) == expected["usage"].get(name)


@pytest.mark.sdk
@pytest.mark.parametrize("name", [name for name in COMPLETE if name not in WITHOUT_INDEX])
def test_own_stream_equals_the_sdks(oracle, name):
    assert_equals_sdk(oracle, STREAMS[name])


@pytest.mark.sdk
@pytest.mark.parametrize("name", WITHOUT_INDEX)
def test_the_sdk_refuses_calls_without_an_index(oracle, name):
    assert oracle.run("providerStream", STREAMS[name], SDK_OPTIONS)["errors"]


@pytest.mark.sdk
def test_recorded_streams_equal_the_sdks(oracle):
    for events in recorded_streams("openai_chat").values():
        assert_equals_sdk(oracle, events)


@pytest.mark.parametrize("name", COMPLETE)
def test_a_stream_is_finished_only_once_it_has_given_a_reason(name):
    for length in range(len(STREAMS[name]) + 1):
        events = STREAMS[name][:length]
        ended = any(choice["finish_reason"] for item in events for choice in item["choices"])
        chunks = list(to_chunks(events))
        assert chunks[-1]["type"] == ("finish" if ended else "error")
        states = {part.get("state") for part in accumulate(chunks)["parts"]}
        assert ended or "input-available" not in states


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
