"""What Python writes, given to the running SDK: to three validators, and to `generateText`."""

import json
from collections import Counter
from itertools import chain
from random import Random

import pytest
from pydantic import BaseModel

import aimessages
from aimessages import models
from support.operations import keyword_arguments
from support.oracle import ORACLE_FOLDER, SdkError
from support.random_histories import random_history, random_options
from support.vectors import canonical_json, load_vectors

pytestmark = pytest.mark.sdk

ROUNDS = 1000
PINNED = json.loads((ORACLE_FOLDER / "package.json").read_bytes())["dependencies"]["ai"]
# The part types and tool states that each release's UIMessage type does not have.
LACKS = {PINNED: set(), "6.0.347": {"custom", "reasoning-file", "steering-message"}}
LACKS["5.0.299"] = LACKS["6.0.347"] | {"approval-requested", "approval-responded", "output-denied"}


def features(history):
    parts = [part for message in history for part in message["parts"]]
    return {part.get(key) for part in parts for key in ("type", "state")}


def constructed(value):
    """A copy of a model, made by calling each class with Python's names and no fixed tags."""
    if isinstance(value, list):
        return [constructed(item) for item in value]
    if not isinstance(value, BaseModel):
        return value
    fields = type(value).model_fields
    tags = {name for name, field in fields.items() if isinstance(field.default, str)}
    given = value.model_fields_set - tags
    return type(value)(**{name: constructed(item) for name, item in value if name in given})


def built_with_models(history):
    messages = constructed([models.UIMessage.model_validate(message) for message in history])
    return json.loads(aimessages.dumps(messages))


def valid_histories():
    vectors = load_vectors("schema", "ui-message", "ui-messages")
    recorded = [vector["input"] for vector in vectors if vector["valid"]]
    yield from (value if isinstance(value, list) else [value] for value in recorded)
    yield from (random_history(Random(seed))[:1] for seed in range(ROUNDS))


@pytest.mark.parametrize("version", LACKS)
def test_a_release_accepts_our_models_if_it_has_their_parts(oracle, version):
    histories = list(valid_histories())
    usable = [history for history in histories if LACKS[version].isdisjoint(features(history))]
    for history in usable:
        built = built_with_models(history)
        assert canonical_json(built) == canonical_json(history)
        assert oracle.run("releaseAcceptsUIMessages", built, {"version": version}), built
    assert features(chain(*usable)) == features(chain(*histories)) - LACKS[version]


@pytest.mark.parametrize("version", LACKS)
def test_a_release_refuses_a_part_that_it_lacks(oracle, version):
    history = [{"id": "m", "role": "assistant", "parts": [{"type": "custom", "kind": "acme.note"}]}]
    valid = oracle.run("releaseAcceptsUIMessages", history, {"version": version})
    assert valid == ("custom" not in LACKS[version])


def prompt_or_error(oracle, operation, messages, options):
    try:
        return "prompt", canonical_json(oracle.run(operation, messages, options))
    except SdkError as error:
        return "error", error.name


def compare_prompts(oracle, history, options):
    """Returns "prompt", or "error" if `generateText` refuses the chat from both sides alike."""
    ours = aimessages.convert_to_model_messages(
        history, plain_file_urls=True, **keyword_arguments(options)
    )
    sent = json.loads(aimessages.dumps(ours))
    expected = prompt_or_error(oracle, "promptForUIMessages", history, options)
    actual = prompt_or_error(oracle, "promptForModelMessages", sent, options)
    assert actual == expected, f"{json.dumps(history)} {options}"
    return expected[0]


@pytest.mark.parametrize("downloads", [False, True])
def test_recorded_chats_give_the_model_the_same_prompt(oracle, downloads):
    conversions = load_vectors("operation", "convertToModelMessages")
    chats = [vector for vector in conversions if "output" in vector and "sdkDiffers" not in vector]
    chats += [vector for vector in load_vectors("schema", "ui-messages") if vector["valid"]]
    outcomes = Counter(
        compare_prompts(oracle, chat["input"], chat.get("options", {}) | {"downloads": downloads})
        for chat in chats
    )
    assert outcomes["prompt"] > len(chats) / 2


@pytest.mark.parametrize("downloads", [False, True])
def test_random_chats_give_the_model_the_same_prompt(oracle, downloads):
    outcomes = Counter(
        compare_prompts(oracle, random_history(rng), random_options(rng) | {"downloads": downloads})
        for rng in map(Random, range(ROUNDS))
    )
    assert outcomes["prompt"] > ROUNDS / 3


def test_a_tagged_data_url_does_not_survive_json(oracle):
    """The reason for `plain_file_urls`."""
    file = {"type": "file", "mediaType": "image/png", "url": "data:image/png;base64,AA=="}
    history = [{"id": "m", "role": "user", "parts": [file]}]
    tagged = aimessages.convert_to_model_messages(history)
    expected = prompt_or_error(oracle, "promptForUIMessages", history, {})
    assert prompt_or_error(oracle, "promptForModelMessages", tagged, {}) != expected
    assert compare_prompts(oracle, history, {}) == "prompt"
