"""Validate UI messages and convert them to model messages, beside every peer."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import jsonschema
import jsonschema_rs
from ai.ui import ai_sdk
from pydantic import TypeAdapter
from pydantic_ai.ui.vercel_ai import VercelAIAdapter, request_types

from aimessages import (
    UIMessage,
    convert_to_model_messages,
    dumps,
    get_schema,
    loads,
    validate_ui_messages,
)
from benchmarks.node import node_job
from benchmarks.report import Result, require_same_output
from benchmarks.timing import measure, python_timer
from benchmarks.workloads import agent_chat, attachment_chat, json_floor, text_chat, to_json

SDK_JOBS = Path(__file__).with_suffix(".mjs")
PYTHON_PEERS = {
    "pydantic-ai": (request_types.UIMessage, VercelAIAdapter.load_messages),
    "Python ai": (ai_sdk.UIMessage, ai_sdk.to_messages),
}


def run() -> Iterator[Result]:
    for name, chat, python_peers in (
        ("Text chat", text_chat(), PYTHON_PEERS),
        ("Agent chat", agent_chat(), PYTHON_PEERS),
        ("Agent chat x 10", agent_chat(1_000), PYTHON_PEERS),
        # One Python peer never reads the attachment, and the other decodes it.
        ("20 MB attachment", attachment_chat(), {}),
    ):
        yield from _parsed(name, to_json(chat), python_peers)
        yield from _bytes_to_bytes(name, to_json(chat))
    yield from _validation(agent_chat())


def _convert(messages):
    return convert_to_model_messages(validate_ui_messages(messages))


def _model_timer(model, convert, messages):
    adapter = TypeAdapter(list[model])
    return python_timer(lambda: convert(adapter.validate_python(messages)))


def _parsed(name: str, text: str, python_peers) -> Iterator[Result]:
    messages = json.loads(text)
    with node_job(SDK_JOBS, "parsed", text) as sdk:
        require_same_output(_convert(messages), sdk.output)
        as_models = convert_to_model_messages(list(map(UIMessage.model_validate, messages)))
        require_same_output(loads(dumps(as_models)), sdk.output)
        ours, models, node, *peers = measure(
            python_timer(partial(_convert, messages)),
            _model_timer(UIMessage, convert_to_model_messages, messages),
            sdk.timer,
            *(_model_timer(*peer, messages) for peer in python_peers.values()),
        )
    yield Result(f"{name}, parsed JSON", ours, node)
    for job, seconds in (("parsed JSON", ours), ("models", models)):
        for peer_name, peer in zip(python_peers, peers, strict=True):
            yield Result(f"{name}, {job}", seconds, peer, peer_name=peer_name)


def _bytes_to_bytes(name: str, text: str) -> Iterator[Result]:
    body = text.encode()

    def job() -> bytes:
        return dumps(_convert(loads(body))).encode()

    floor_timer = python_timer(partial(json_floor, body))
    with node_job(SDK_JOBS, "bytesToBytes", text) as sdk:
        require_same_output(json.loads(job()), json.loads(sdk.output))
        ours, node, floor = measure(python_timer(job), sdk.timer, floor_timer)
    yield Result(f"{name}, bytes to bytes", ours, node)
    yield Result(f"{name}, bytes to bytes", ours, floor, peer_name="json")


def _validation(messages) -> Iterator[Result]:
    schema = get_schema("ui-messages")
    checks = (
        validate_ui_messages,
        jsonschema_rs.validator_for(schema).validate,
        jsonschema.Draft202012Validator(schema).validate,
    )
    ours, rust, python = measure(*(python_timer(partial(check, messages)) for check in checks))
    yield Result("Agent chat, validation alone", ours, rust, peer_name="jsonschema-rs")
    yield Result("Agent chat, validation alone", ours, python, peer_name="jsonschema")
