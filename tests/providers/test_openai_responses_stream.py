import pytest

from aimessages import MessageValidationError
from aimessages.providers.openai_responses import to_chunks
from aimessages.stream import accumulate
from support.providers import own_streams

NAME = "openai_responses"
STREAMS = own_streams(NAME)
FAILING = ["error", "failed"]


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
