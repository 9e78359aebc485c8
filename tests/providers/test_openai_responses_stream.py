import pytest

from aimessages import MessageValidationError
from aimessages.providers.openai_responses import to_chunks
from aimessages.stream import accumulate
from support.provider_chats import TOOLS
from support.providers import comparable_parts, own_streams, recorded_streams

NAME = "openai_responses"
STREAMS = own_streams(NAME)
FAILING = ["error", "failed"]
SDK_TOOLS = {
    **TOOLS,
    "calculator": {"inputSchema": {"type": "object"}},
    "web_search": {"providerTool": "webSearch"},
}


def assert_equals_sdk(oracle, events, **options):
    options = {"provider": NAME, "model": "gpt-5", "tools": SDK_TOOLS, **options}
    expected = oracle.run("providerStream", events, options)
    usages = []
    chunks = list(to_chunks(events, on_usage=usages.append, on_warning=pytest.fail))
    if expected["errors"]:
        assert chunks[-1] == {"type": "error", "errorText": expected["errors"][0]}
    else:
        assert chunks[-1]["finishReason"] == expected["finishReason"]
        for count in ("inputTokens", "outputTokens", "totalTokens"):
            assert usages[0][count] == expected["usage"][count]
    if expected["message"]["parts"]:
        assert comparable_parts(accumulate(chunks)) == comparable_parts(expected["message"])


@pytest.mark.sdk
@pytest.mark.parametrize("name", STREAMS)
@pytest.mark.parametrize("settings", [{}, {"store": False}])
def test_own_streams_equal_the_sdk(oracle, name, settings):
    assert_equals_sdk(oracle, STREAMS[name], providerOptions={"openai": settings})


@pytest.mark.sdk
@pytest.mark.parametrize("name", ["error", "phases", "reasoning-tool-call", "web-search"])
def test_recorded_streams_equal_the_sdk(oracle, name):
    assert_equals_sdk(oracle, recorded_streams(NAME)[name])


@pytest.mark.parametrize("name", STREAMS)
def test_a_stream_cut_at_any_event_is_not_finished(name):
    for length in range(len(STREAMS[name])):
        chunks = list(to_chunks(STREAMS[name][:length]))
        assert chunks[-1]["type"] == "error"
        assert "finish" not in [chunk["type"] for chunk in chunks]
        assert accumulate(chunks)["role"] == "assistant"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("text", "stop"),
        ("web-search", "stop"),
        ("parallel-calls", "tool-calls"),
        ("refusal", "content-filter"),
        ("content-filter", "content-filter"),
        ("token-limit", "length"),
    ],
)
def test_finish_reason_and_usage(name, reason):
    *_, finish = to_chunks(STREAMS[name])
    assert finish["finishReason"] == reason
    assert finish["messageMetadata"]["usage"] == {
        "inputTokens": 12,
        "outputTokens": 9,
        "totalTokens": 21,
        "reasoningTokens": 3,
        "cachedInputTokens": 4,
    }


@pytest.mark.parametrize("name", FAILING)
def test_an_error_ends_the_reply(name):
    *_, last = to_chunks(STREAMS[name])
    assert last == {"type": "error", "errorText": "The server had an error."}


def test_unparseable_arguments_are_kept():
    part = accumulate(to_chunks(STREAMS["unparseable-arguments"]))["parts"][-1]
    assert part["state"] == "output-error"
    assert '{"city":"Os' in part.values()


def test_a_tool_of_the_users_may_be_named_parallel():
    item = {"type": "function_call", "call_id": "c", "name": "parallel", "arguments": '{"n":1}'}
    done = {"type": "response.output_item.done", "output_index": 0, "item": item}
    part = accumulate(to_chunks([done, STREAMS["text"][-1]]))["parts"][-1]
    assert (part["type"], part["input"]) == ("tool-parallel", {"n": 1})


def test_other_tools_and_unknown_events_warn_once():
    item = {"type": "code_interpreter_call", "id": "ci_1"}
    strange = [
        {"type": "response.output_item.added", "output_index": 7, "item": item},
        {"type": "response.novel"},
        {"type": "response.novel"},
        {"type": "response.output_item.done", "output_index": 7, "item": item},
    ]
    warnings = []
    chunks = list(to_chunks(strange + STREAMS["text"], on_warning=warnings.append))
    assert chunks == list(to_chunks(STREAMS["text"]))
    assert [warning.path for warning in warnings] == ["/1", "/3"]
    assert "code_interpreter_call" in warnings[1].message


def test_a_chat_completions_stream_is_named():
    with pytest.raises(MessageValidationError, match="use openai_chat"):
        list(to_chunks([{"choices": []}]))
