"""The generated accumulators, converters and signatures agree with the SDK on seeded input.

The SDK is asked once, and its answers serve for every language.
"""

import json
from collections import Counter
from random import Random

import pytest

from aimessages import safe_validate_ui_messages
from aimessages.contract._protocol import ask, failures_of
from aimessages.stream import StreamError
from contract.runners.toolchains import TypesRunner
from contract.test_approval_signatures import INPUTS, SECRET, approved, asked
from languages.toolchains import LANGUAGES
from support.mutants import objects_in
from support.operations import run_operation
from support.oracle import SdkError
from support.random_histories import URLS, random_history, random_json, random_options
from support.random_streams import random_stream

pytestmark = [pytest.mark.languages, pytest.mark.parametrize("language", LANGUAGES)]

SEEDS = range(2000)
# These languages keep a file's URL as written, so it must be one that the SDK leaves alone.
NORMAL_URLS = ["https://example.com/a.png", "data:image/png;base64,AA==", "s3://bucket/a%20b"]
SIGNING = {"secret": SECRET}


def recorded(oracle, description, operation, value, options):
    vector = {"description": description, "operation": operation, "input": value}
    try:
        return vector | {"options": options, "output": oracle.run(operation, value, options)}
    except SdkError:
        # The SDK names no place, so that comes from Python, which must refuse too.
        with pytest.raises(StreamError) as raised:
            run_operation(operation, value, options)
        return vector | {"options": options, "errorPath": raised.value.issues[0].path}


def assert_passes(language, vectors):
    failures = failures_of(vectors, ask(TypesRunner(language).run, vectors))
    assert not failures, f"{len(failures)} failed:\n" + "\n".join(map(str, failures[:10]))


@pytest.fixture(scope="module")
def histories(oracle):
    vectors = []
    for seed in SEEDS:
        rng = Random(seed)
        history, options = random_history(rng), random_options(rng)
        for part in objects_in(history):
            if part.get("url") in URLS:
                part["url"] = rng.choice(NORMAL_URLS)
        vectors.append(recorded(oracle, f"seed {seed}", "convertToModelMessages", history, options))
    return vectors


@pytest.fixture(scope="module")
def streams(oracle):
    vectors = []
    for seed in SEEDS:
        rng = Random(seed)
        chunks = random_stream(rng)
        vectors.append(recorded(oracle, f"whole, seed {seed}", "accumulate", chunks, {}))
        cut = rng.randint(0, len(chunks))
        begun = recorded(oracle, f"cut, seed {seed}", "accumulate", chunks[:cut], {})
        vectors.append(begun)
        if "output" in begun and safe_validate_ui_messages([begun["output"]]):
            options = {"message": begun["output"]}
            name = f"continued, seed {seed}"
            vectors.append(recorded(oracle, name, "accumulate", chunks[cut:], options))
    return vectors


@pytest.fixture(scope="module")
def signatures(oracle):
    inputs = INPUTS | {f"seed {seed}": {"a": random_json(Random(seed), 3)} for seed in range(40)}
    ids = {"approvalId": "approval", "toolCallId": "call", "toolName": "pay"}
    return [
        recorded(oracle, name, "signApproval", ids | {"inputText": json.dumps(value)}, SIGNING)
        for name, value in inputs.items()
    ]


def approved_with(signature, input_text):
    history = approved(asked(json.loads(input_text)))
    history[1]["parts"][-1]["approval"]["signature"] = signature
    return history


def test_random_histories(language, histories):
    assert sum(bool(vector["output"]) for vector in histories) > 0.9 * len(SEEDS)
    assert_passes(language, histories)


def test_random_streams_whole_cut_and_continued(language, streams):
    kinds = Counter((v["description"].partition(",")[0], "output" in v) for v in streams)
    assert len(kinds) == 6, kinds
    assert min(kinds.values()) > 50, kinds
    assert_passes(language, streams)


def test_python_and_the_sdk_accept_its_signatures(language, oracle, signatures):
    answers = ask(TypesRunner(language).run, signatures)
    assert failures_of(signatures, answers) == []
    for vector, answer in zip(signatures, answers, strict=True):
        history = approved_with(answer["output"], vector["input"]["inputText"])
        assert run_operation("verifyApprovals", history, SIGNING) == ["call"]
        assert oracle.run("verifyApprovals", history, SIGNING) == ["call"]


def test_a_step_with_only_an_unfinished_input_does_not_hide_an_approval(
    language, oracle, signatures
):
    history = approved_with(signatures[0]["output"], signatures[0]["input"]["inputText"])
    begun = {"type": "tool-pay", "toolCallId": "next", "state": "input-streaming"}
    history[1]["parts"] += [{"type": "step-start"}, begun]
    vector = recorded(oracle, "an unfinished input", "verifyApprovals", history, SIGNING)
    assert vector["output"] == ["call"]
    assert_passes(language, [vector])


def test_it_accepts_the_signatures_of_the_sdk_for_their_own_input_only(language, signatures):
    vectors = []
    for signed in signatures:
        name, signature = signed["description"], signed["output"]
        request = {"description": name, "operation": "verifyApprovals", "options": SIGNING}
        own = approved_with(signature, signed["input"]["inputText"])
        other = approved_with(signature, '{"euros":500}')
        vectors.append(request | {"input": own, "output": ["call"]})
        vectors.append(request | {"input": other, "errorPath": "/1/parts/1/approval/signature"})
    assert_passes(language, vectors)
