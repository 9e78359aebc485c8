"""Validation with an app: the recorded vectors, and the live SDK on seeded random histories."""

import json
from collections import Counter
from random import Random

import pytest

from aimessages import (
    AppSchema,
    MessageValidationError,
    UIMessage,
    convert_to_model_messages,
    safe_validate_ui_messages,
    validate_ui_messages,
)
from support.oracle import SdkError
from support.random_histories import DATA_NAMES, TOOL_NAMES, random_history
from support.vectors import canonical_json, each_vector

ROUNDS = 2000
PLACE = {"type": "object", "required": ["city"], "properties": {"city": {"type": "string"}}}
SCHEMAS = [
    True,
    PLACE,
    {"$ref": "#/$defs/Place"},
    {**PLACE, "additionalProperties": False},
    {"anyOf": [PLACE, {"type": "null"}, {"type": "array", "items": {"type": "integer"}}]},
]
FITTING = [{"city": "Oslo"}, {"city": "Bergen\ud83d"}]
DOUBTFUL = [{}, [], None, [1], [True], {"city": 1}, {"city": "Oslo", "day": 1}, "Oslo"]


@each_vector("operation", "validateWithApp", "convertWithApp")
@pytest.mark.parametrize("as_models", [False, True])
def test_vector(vector, as_models):
    app = AppSchema.from_json(vector["options"]["app"])
    given = [UIMessage.model_validate(m) for m in vector["input"]] if as_models else vector["input"]
    before = repr(given)
    if "errorPath" in vector:
        with pytest.raises(MessageValidationError) as raised:
            validate_ui_messages(given, app=app)
        assert [issue.path for issue in raised.value.issues] == [vector["errorPath"]]
    else:
        result = validate_ui_messages(given, app=app)
        if vector["operation"] == "convertWithApp":
            result = convert_to_model_messages(result, tools=app.tools)
        written = [message.model_dump() for message in result] if as_models else result
        assert canonical_json(written) == canonical_json(vector["output"])
    assert repr(given) == before


def random_app(rng):
    def some(names):
        return [name for name in names if rng.random() < 0.8]

    sides = {
        "metadata": rng.choice(SCHEMAS),
        "dataParts": {name: rng.choice(SCHEMAS) for name in some(DATA_NAMES)},
        "tools": {
            name: {key: rng.choice(SCHEMAS) for key in ["inputSchema", *some(["outputSchema"])]}
            for name in some(TOOL_NAMES)
        },
    }
    return {key: sides[key] for key in some(sides)} | {"$defs": {"Place": PLACE}}


def history_with_likely_payloads(rng):
    history = random_history(rng)
    for holder in [*history, *(part for message in history for part in message["parts"])]:
        for key in ("metadata", "data", "input", "output"):
            if key in holder:
                holder[key] = rng.choice(FITTING if rng.random() < 0.85 else DOUBTFUL)
        if "inputSchemaInput" in holder.get("approval", {}) and rng.random() < 0.9:
            options = [holder.get("input")] * 8 + FITTING + DOUBTFUL[:2]
            holder["approval"]["inputSchemaInput"] = json.loads(json.dumps(rng.choice(options)))
    return history


def part_types(history):
    keys = ("type", "toolName", "dynamic")
    return [
        [part.get(key) for key in keys]
        for message in history
        for part in message["parts"]
        if "toolCallId" in part
    ]


@pytest.mark.sdk
def test_random_histories_get_the_sdks_verdict_and_rewriting(oracle):
    outcomes = Counter()
    for seed in range(ROUNDS):
        rng = Random(seed)
        description, history = random_app(rng), history_with_likely_payloads(rng)
        result = safe_validate_ui_messages(history, app=AppSchema.from_json(description))
        try:
            expected = oracle.run("validateWithApp", history, {"app": description})
        except SdkError as error:
            outcomes[error.name] += 1
            assert not result, seed
            continue
        assert result, (seed, result.error)
        # The SDK strips unknown keys, so both results are compared as it reads them.
        assert part_types(result.data) == part_types(expected), seed
        assert oracle.run("validateWithApp", result.data, {"app": {}}) == expected, seed
        outcomes["kept" if result.data == history else "rewritten"] += 1
    assert outcomes.keys() == {"kept", "rewritten", "AI_TypeValidationError"}
    assert min(outcomes.values()) > ROUNDS / 30, outcomes
