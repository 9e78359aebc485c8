"""Stream whole replies from a mock provider to clients, beside the SDK and pydantic-ai."""

import asyncio
import os
import statistics
from collections.abc import Iterator

from benchmarks.replies.load import (
    FLOOR,
    OURS,
    POSTGRES,
    PYDANTIC_AI,
    SDK,
    TUNED,
    Backend,
    Round,
    backends,
    delay_of,
)
from benchmarks.replies.provider import DELTAS, SECONDS_APART
from benchmarks.report import Result
from benchmarks.workloads import MODELS

AT_ONCE, ROUNDS = 10, 8
MOST_ADDED, MOST_ADDED_AT_FIRST = 0.025, 0.001
SECONDS_PER_REPLY = DELTAS * SECONDS_APART
LONGEST_DELAY = 0.1
# Enough for several full garbage collections, so that no single one decides a step.
REPLIES_PER_STEP = 60
MAIN_API = "openai_responses"


def run() -> Iterator[Result]:
    if "POSTGRES_URL" not in os.environ:
        raise RuntimeError("This suite needs PostgreSQL: run it with `make bench`.")
    rounds = {api: asyncio.run(_rounds(api)) for api in MODELS}
    for api, sides in rounds.items():
        cpu = {name: statistics.mean(each.cpu for each in side) for name, side in sides.items()}
        for peer, target in ((SDK, 1.5), (PYDANTIC_AI, 2), (FLOOR, None)):
            yield Result(f"CPU, {api}", cpu[OURS], cpu[peer], target, peer)
        if TUNED in cpu:
            yield Result(f"CPU, {api}, tuned", cpu[TUNED], cpu[SDK])
    for api, sides in rounds.items():
        allowed = delay_of(sides[FLOOR]) + MOST_ADDED
        yield Result(f"Delay, {api}", delay_of(sides[OURS]), allowed, 1, "floor + 25")
        if TUNED in sides:
            yield Result(
                f"Delay, {api}, tuned", delay_of(sides[TUNED]), allowed, None, "floor + 25"
            )
    for api, sides in rounds.items():
        ours, floor = (_first_delay(sides[name]) for name in (OURS, FLOOR))
        yield Result(f"First text, {api}", ours, floor + MOST_ADDED_AT_FIRST, 1, "floor + 1")
    most = asyncio.run(_capacities())
    for name in (OURS, POSTGRES, TUNED):
        for peer in (SDK, PYDANTIC_AI):
            yield Result(f"At once, {name}", most[name], most[peer], None, peer, "replies")


async def _rounds(api: str) -> dict[str, list[Round]]:
    names = [OURS, SDK, PYDANTIC_AI, FLOOR, *([TUNED] if api == MAIN_API else [])]
    rounds: dict[str, list[Round]] = {name: [] for name in names}
    async with backends(api, names) as sides:
        for side in sides * ROUNDS:
            rounds[side.name].append(await side.round(AT_ONCE, 1 / AT_ONCE))
    return rounds


def _first_delay(rounds: list[Round]) -> float:
    return statistics.median(reply[0][1] for each in rounds for reply in each.replies)


async def _capacities() -> dict[str, int]:
    async with backends(MAIN_API, [OURS, POSTGRES, TUNED, SDK, PYDANTIC_AI]) as sides:
        return {side.name: await _most_at_once(side) for side in sides}


async def _most_at_once(side: Backend) -> int:
    """Doubles the number until the delay is too long, and then halves the gap down to five."""
    good, bad = 0, 20
    while await _keeps_up(side, bad):
        good, bad = bad, 2 * bad
    while bad - good > 5:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if await _keeps_up(side, middle) else (good, middle)
    return good


async def _keeps_up(side: Backend, count: int) -> bool:
    """A reply begins whenever one ends, and the delay counts once so many run."""
    total, seconds_apart = count + max(count, REPLIES_PER_STEP), SECONDS_PER_REPLY / count
    steady = await side.round(total, seconds_apart)
    return delay_of([steady], SECONDS_PER_REPLY, total * seconds_apart) < LONGEST_DELAY
