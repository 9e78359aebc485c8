"""Validate UI messages against an app of 20 tools."""

import json
from collections.abc import Iterator
from pathlib import Path

from aimessages import AppSchema, validate_ui_messages
from benchmarks.node import node_job
from benchmarks.report import Result, require_same_output
from benchmarks.timing import measure, python_timer
from benchmarks.workloads import Json, agent_chat, to_json

SDK_JOBS = Path(__file__).with_suffix(".mjs")
TOOLS_OF_A_KIND = 10


def run() -> Iterator[Result]:
    text = to_json(_chat_that_calls_every_tool())
    messages = json.loads(text)
    with node_job(SDK_JOBS, "description", TOOLS_OF_A_KIND) as exported:
        app = AppSchema.from_json(exported.output)

    def job() -> object:
        return validate_ui_messages(messages, app=app)

    with node_job(SDK_JOBS, "validate", [TOOLS_OF_A_KIND, text]) as sdk:
        require_same_output(job(), sdk.output)
        ours, peer = measure(python_timer(job), sdk.timer)
    yield Result("Validate with an app of 20 tools", ours, peer, target=0.34)


def _chat_that_calls_every_tool() -> list[Json]:
    messages = agent_chat()
    for turn, reply in enumerate(messages[1::2]):
        for part in reply["parts"]:
            if part["type"].startswith("tool-"):
                part["type"] += str(turn % TOOLS_OF_A_KIND)
    return messages
