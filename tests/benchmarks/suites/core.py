"""Validate UI messages and convert them to model messages."""

import json
from collections.abc import Iterator
from pathlib import Path

from aimessages import convert_to_model_messages, dumps, loads, validate_ui_messages
from benchmarks.node import node_job
from benchmarks.report import Result, require_same_output
from benchmarks.timing import measure, python_timer
from benchmarks.workloads import agent_chat, to_json

SDK_JOBS = Path(__file__).with_suffix(".mjs")


def run() -> Iterator[Result]:
    text = to_json(agent_chat())
    yield _parsed(text)
    yield _bytes_to_bytes(text)


def _parsed(text: str) -> Result:
    messages = json.loads(text)

    def job() -> object:
        return convert_to_model_messages(validate_ui_messages(messages))

    with node_job(SDK_JOBS, "parsed", text) as sdk:
        require_same_output(job(), sdk.output)
        ours, peer = measure(python_timer(job), sdk.timer)
    return Result("Validate and convert, parsed JSON", ours, peer, target=2)


def _bytes_to_bytes(text: str) -> Result:
    body = text.encode()

    def job() -> bytes:
        return dumps(convert_to_model_messages(validate_ui_messages(loads(body)))).encode()

    with node_job(SDK_JOBS, "bytesToBytes", text) as sdk:
        require_same_output(json.loads(job()), json.loads(sdk.output))
        ours, peer = measure(python_timer(job), sdk.timer)
    return Result("Validate and convert, bytes to bytes", ours, peer, target=1)
