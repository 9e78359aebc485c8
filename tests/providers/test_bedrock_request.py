"""Bedrock requests, judged on the body that boto3 sends."""

import copy
import re
from contextlib import closing
from random import Random

import pytest

from aimessages import MessageValidationError, convert_to_model_messages
from aimessages.providers import ProviderWarning
from aimessages.providers.bedrock import to_request
from providers.chats import PDF, PNG, TOOLS, random_chat
from providers.clients import Bedrock
from support.field_cases import field_case
from support.random_histories import random_model_messages
from support.vectors import canonical_json, load_vectors

MODEL = "us.amazon.nova-pro-v1:0"
CLAUDE = "us.anthropic.claude-sonnet-4-5-20250929-v1:0"
USER = {"role": "user", "content": "Hi"}
MARK = {"cachePoint": {"type": "default"}}
VECTORS = [
    vector
    for vector in load_vectors("operation", "providerRequest")
    if vector["options"]["provider"] == "bedrock"
]

# Where Bedrock's rule wins over the SDK's request, with the warnings that say so.
MENDED = {
    "Bedrock: cache points under both names": ["left-out"] * 4,
    "Bedrock: a call that another provider ran": ["renamed-call"],
    "Bedrock: late system text": ["system-as-user"],
    "Bedrock: tool content without tools": ["tools-as-text"],
}
LEFT_OUT_BY_THE_SDK = re.compile("no signature")
# These equal the SDK's but for the text that a document needs.
WITH_TEXT_ADDED = ["Bedrock: document names", "Bedrock: text, office and video files"]


@pytest.fixture
def bedrock(model_api):
    with closing(Bedrock(model_api)) as client:
        yield client


def convert(messages, tools=TOOLS, model=MODEL):
    """The request, and the paths of its warnings. The input must stay as it was."""
    before, issues = copy.deepcopy(messages), []
    request = to_request(messages, model=model, tools=tools, on_warning=issues.append)
    assert messages == before
    return request, [issue.path for issue in issues]


def warning_codes(messages, tools, model):
    issues = []
    to_request(messages, model=model, tools=tools, on_warning=issues.append)
    return [issue.code for issue in issues]


def say(role, *content, **fields):
    return {"role": role, "content": list(content), **fields}


def thought(**options):
    return {"type": "reasoning", "text": "Hm.", "providerOptions": {"bedrock": options}}


def file(media_type, data, **fields):
    return {"type": "file", "mediaType": media_type, "data": data, **fields}


def step(output, call_id="c1"):
    call = {"toolCallId": call_id, "toolName": "clock"}
    return [
        say("assistant", {"type": "tool-call", **call, "input": {}}),
        say("tool", {"type": "tool-result", **call, "output": output}),
    ]


def test_there_are_vectors():
    assert VECTORS


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["description"])
def test_vector(bedrock, vector):
    arguments = vector["input"], vector["options"].get("tools"), vector["options"]["model"]
    if "signed" in vector["description"]:  # The SDK sends Claude's signatures to any model.
        assert "signature" not in str(convert(*arguments)[0])
        arguments = *arguments[:2], CLAUDE
    if vector["description"] in MENDED:
        assert warning_codes(*arguments) == MENDED[vector["description"]]
        assert bedrock.body_of(convert(*arguments)[0]) != vector.get("output")
    elif "errorPath" in vector:
        with pytest.raises(MessageValidationError) as caught:
            convert(*arguments)
        assert caught.value.issues[0].path == vector["errorPath"]
    else:
        body = bedrock.body_of(convert(*arguments)[0])
        if vector["description"] in WITH_TEXT_ADDED:
            assert body["messages"][0]["content"].pop() == {"text": "(A file is attached.)"}
        assert canonical_json(body) == canonical_json(vector["output"])


@pytest.mark.sdk
def test_random_chats_give_the_body_of_the_sdk(bedrock, oracle):
    compared = 0
    for seed in range(600):
        messages, tools = random_chat(Random(seed), "bedrock")
        model = CLAUDE if seed % 4 else "mistral.mistral-large-2402-v1:0"
        issues = []
        to_request(messages, model=model, tools=tools, on_warning=issues.append)
        if not all(LEFT_OUT_BY_THE_SDK.search(issue.message) for issue in issues):
            continue
        compared += 1
        options = {"provider": "bedrock", "model": model, "tools": tools}
        expected = oracle.run("providerRequest", messages, options)
        expected.pop("additionalModelResponseFieldPaths", None)
        body = bedrock.body_of(convert(messages, tools, model)[0])
        assert canonical_json(body) == canonical_json(expected), seed
    assert compared > 100


def test_any_valid_messages_give_our_error_or_a_request_that_boto3_takes(bedrock):
    sent = 0
    for seed in range(600):
        try:
            request, _ = convert(random_model_messages(Random(seed)), TOOLS if seed % 2 else None)
        except MessageValidationError:
            continue
        assert len(bedrock.body_of(request)["messages"]) == len(request["messages"])
        sent += 1
    assert sent > 50


def test_tool_content_without_tools_goes_as_text():
    with pytest.warns(ProviderWarning, match="pass tools"):
        request = to_request([USER, *step({"type": "text", "value": "noon"})], model=MODEL)
    result = '[Start of the result of the tool "clock"]\nnoon\n[End of the result]'
    assert request["messages"][1:] == [
        {"role": "assistant", "content": [{"text": '[Called the tool "clock" with {}]'}]},
        {"role": "user", "content": [{"text": result}]},
    ]
    assert "toolConfig" not in request


def test_without_tools_a_result_keeps_its_image_and_an_error_says_that_it_is_one(bedrock):
    image = file("image/png", {"type": "data", "data": PNG})
    shown, failed = {"type": "content", "value": [image]}, {"type": "error-text", "value": "slow"}
    request, _ = convert([USER, *step(shown), *step(failed, "c2")], tools=None)
    *_, first, _, second = bedrock.body_of(request)["messages"]
    assert first["content"][1]["image"]["source"] == {"bytes": PNG}
    assert second["content"] == [
        {"text": '[Start of the error of the tool "clock"]\nslow\n[End of the error]'}
    ]


CUSTOM = {"type": "custom", "kind": "openai.compaction"}
MARKED = {"providerOptions": {"bedrock": MARK}}
APPROVAL = {"type": "tool-approval-response", "approvalId": "a", "approved": True}
GUARDED = {"providerOptions": {"bedrock": {"guardContent": True}}}


@pytest.mark.parametrize(
    ("messages", "paths"),
    [
        ([say("assistant", thought())], ["/0/content/0"]),
        ([say("assistant", thought(), **MARKED)], ["/0/content/0", "/0"]),
        ([say("assistant", CUSTOM, file("image/png", PNG))], ["/0/content/0", "/0/content/1"]),
        ([say("tool", {**APPROVAL, "providerExecuted": True})], ["/0/content/0"]),
        ([{"role": "system", "content": ""}], ["/0"]),
        ([say("user", file("image/png", "s3://b/a", **GUARDED))], ["/0/content/0"]),
        ([USER, *step({"type": "text", "value": "noon", **MARKED})], ["/2/content/0/output"]),
        (
            [USER, *step({"type": "content", "value": [{"type": "custom"}]})],
            ["/2/content/0/output/value/0", "/2/content/0"],
        ),
    ],
)
def test_what_is_left_out_is_reported(bedrock, messages, paths):
    request, warned = convert([*messages, USER])
    assert warned == paths
    assert bedrock.body_of(request)["messages"][-1]["content"][-1] == {"text": "Hi"}


@pytest.mark.parametrize(
    ("messages", "words"),
    [
        ([say("user", file("application/pdf", "https://a.example/b"))], "download it"),
        ([say("user", file("image/bmp", "AAEC"))], "image/png, image/jpeg"),
        ([say("user", file("image/png", "data:image/png;base64,"))], "empty"),
        ([say("user", file("text/plain", "not base64!"))], "base64"),
        ([say("assistant", thought(signature=1))], "signature must be a str"),
        ([say("assistant", thought(redactedContent="é"))], "not base64"),
        ([{**USER, "providerOptions": {"bedrock": {"cachePoint": True}}}], "cachePoint must"),
    ],
)
def test_a_refusal_names_its_cause(messages, words):
    with pytest.raises(MessageValidationError, match=words):
        convert(messages)


def test_roles_alternate_around_a_reply_that_is_left_out():
    request, _ = convert([USER, say("assistant", thought()), USER])
    assert request["messages"] == [{"role": "user", "content": [{"text": "Hi"}] * 2}]


@pytest.mark.parametrize("options", [{"redactedData": "AP8="}, {"redactedContent": "AA==/w=="}])
def test_redacted_reasoning_takes_the_one_form_that_boto3_has(bedrock, options):
    body = bedrock.body_of(convert([USER, say("assistant", thought(**options))])[0])
    assert body["messages"][1]["content"] == [{"reasoningContent": {"redactedContent": "AP8="}}]


def test_documents_may_be_in_s3_or_have_a_charset(bedrock):
    files = file("application/pdf", "s3://b/a.pdf"), file("text/csv; charset=utf-8", PDF)
    [message] = bedrock.body_of(convert([say("user", *files)])[0])["messages"]
    assert [block["document"] for block in message["content"][:2]] == [
        {"format": "pdf", "name": "document-1", "source": {"s3Location": {"uri": "s3://b/a.pdf"}}},
        {"format": "csv", "name": "document-2", "source": {"bytes": PDF}},
    ]


def test_field_case_malformed_input_string(bedrock):
    request, _ = convert(convert_to_model_messages(field_case("malformed-input-string")))
    [block] = bedrock.body_of(request)["messages"][1]["content"]
    assert block["toolUse"]["input"] == {"rawInvalidInput": '{"pier": "nor'}


def test_field_case_cache_markers(bedrock):
    body = bedrock.body_of(convert(convert_to_model_messages(field_case("cache-markers")))[0])
    assert body["system"][1] == body["messages"][0]["content"][1] == MARK


def test_field_case_image_tool_output(bedrock):
    def as_image(*, output, **_):
        data = {"type": "data", "data": output["data"]}
        return {"type": "content", "value": [file(output["mediaType"], data)]}

    tools = {"snapshot": {"to_model_output": as_image}}
    request, _ = convert(convert_to_model_messages(field_case("image-tool-output"), tools=tools))
    block = bedrock.body_of(request)["messages"][2]["content"][0]
    image = {"format": "png", "source": {"bytes": "iVBORw0KGgo="}}
    assert block["toolResult"]["content"] == [{"image": image}]
