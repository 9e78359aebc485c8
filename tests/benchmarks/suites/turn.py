"""Go from the stored chat and the page's request to each provider's request, beside the SDK."""

import asyncio
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from aimessages.history import merge_request, repair
from benchmarks.node import node_job
from benchmarks.report import Result, require_same_output
from benchmarks.timing import measure, python_timer
from benchmarks.turns import CHAT_ID, RouterJob, by_functions, sqlite_store
from benchmarks.workloads import MODELS, QUESTION, TOOLS, Json, inline_chat, stopped_chat, to_json

SDK_JOBS = Path(__file__).with_suffix(".mjs")
CHAT = inline_chat(100)
STORED = to_json(CHAT).encode()
STOPPED = stopped_chat(len(CHAT))
ONE_MESSAGE = to_json({"id": CHAT_ID, "message": QUESTION}).encode()
WHOLE_HISTORY = to_json({"id": CHAT_ID, "messages": [*CHAT, QUESTION]}).encode()
ROUTER_PROVIDER = "anthropic"
# Ten times the messages may take 15 times as long.
GROWTH_TARGET = 0.67
# Settings that only one side writes, or whose defaults differ. The docs name each.
SETTINGS = {
    *("stream", "tool_choice", "max_tokens", "additionalModelResponseFieldPaths"),
    *("model", "modelId", "generationConfig"),
}


def run() -> Iterator[Result]:
    for form in zip(*map(_provider, MODELS), strict=True):
        yield from form
    yield from _steps()
    yield from _router()


def _provider(name: str) -> tuple[Result, ...]:
    stopped = to_json(STOPPED).encode()
    one, whole, after_stop = (
        partial(by_functions, name, *inputs)
        for inputs in ((STORED, ONE_MESSAGE), (STORED, WHOLE_HISTORY), (stopped, ONE_MESSAGE))
    )
    with (
        _sdk_job(name, STORED, ONE_MESSAGE) as sdk_one,
        _sdk_job(name, STORED, WHOLE_HISTORY) as sdk_whole,
        _sdk_job(name, stopped, ONE_MESSAGE, ignoreIncompleteToolCalls=True) as sdk_after_stop,
    ):
        # The SDK leaves the stopped call out, where we send it with an error as its result.
        dropped, closed = (
            by_functions(name, to_json(chat).encode(), ONE_MESSAGE)
            for chat in (_ended("drop"), _ended("close"))
        )
        require_same_output(after_stop(), closed)
        for ours, sdk in ((one(), sdk_one), (whole(), sdk_whole), (dropped, sdk_after_stop)):
            require_same_output(_content(ours), _content(sdk.output))
        times = measure(
            *(python_timer(one), sdk_one.timer),
            *(python_timer(after_stop), sdk_after_stop.timer),
            *(python_timer(whole), sdk_whole.timer),
        )
    return (
        Result(f"{name}, one message", *times[:2], target=1),
        Result(f"{name}, stopped call", *times[2:4], target=1),
        Result(f"{name}, whole history", *times[4:]),
    )


def _ended(unfinished) -> list[Json]:
    result = repair(STOPPED, unfinished=unfinished)
    require_same_output([change.code for change in result.changes], ["missing-result"])
    return result.messages


def _sdk_job(provider: str, stored: bytes, posted: bytes, **options: bool):
    call = {"provider": provider, "model": MODELS[provider], "tools": TOOLS, "options": options}
    return node_job(SDK_JOBS, "turn", call | {"stored": stored.decode(), "posted": posted.decode()})


def _content(request: bytes | str) -> Json:
    fields = json.loads(request)
    if "contents" in fields:  # Gemini's client moves `config` to the top of the body.
        fields |= fields.pop("config", {})
        fields.pop("toolConfig", None)
    return {name: value for name, value in fields.items() if name not in SETTINGS}


def _steps() -> Iterator[Result]:
    # Parsed apart, so that comparing a posted message with the stored one is real work.
    stored, posted = json.loads(STORED), json.loads(WHOLE_HISTORY)
    merge, mend = partial(merge_request, stored, posted), partial(repair, stored)
    require_same_output(merge().messages, [*CHAT, QUESTION])
    require_same_output(mend().messages, CHAT)
    parse, merged, mended = measure(*map(python_timer, (partial(json.loads, STORED), merge, mend)))
    yield Result("merge_request, whole history", merged, parse, 1, "json.loads")
    yield Result("repair, sound chat", mended, parse, 1, "json.loads")


def _router() -> Iterator[Result]:
    functions = partial(by_functions, ROUTER_PROVIDER, STORED, ONE_MESSAGE)
    with asyncio.Runner() as runner, sqlite_store(runner) as store:

        def checked_timer(chat, posted):
            job = RouterJob(store, ROUTER_PROVIDER, chat, posted)
            runner.run(job.time(1))
            expected = by_functions(ROUTER_PROVIDER, to_json(chat).encode(), posted)
            require_same_output(json.loads(job.output), json.loads(expected))
            return lambda calls: runner.run(job.time(calls))

        short, direct, long = measure(
            checked_timer(CHAT, ONE_MESSAGE),
            python_timer(functions),
            checked_timer(inline_chat(10 * len(CHAT)), ONE_MESSAGE),
        )
    yield Result("chat_router, 100 messages", short, 3 * direct, 1, "3 x functions")
    yield Result("chat_router, 1,000 messages", long, 10 * short, GROWTH_TARGET, "10 x 100")
