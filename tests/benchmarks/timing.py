"""The one timing method, which drives both sides of every comparison."""

import statistics
import time
from collections.abc import Callable

Timer = Callable[[int], float]
"""Does its job so many times, and returns the seconds that took."""

# Long enough for V8 to finish optimizing the SDK.
WARM_UP_SECONDS = 2.0
ROUND_SECONDS = 0.1
ROUNDS = 11


def python_timer(job: Callable[[], object]) -> Timer:
    """Time a job in this process. Unlike `timeit`, leave the garbage collector on, as Node does."""

    def timer(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            job()
        return time.perf_counter() - start

    return timer


def measure(*timers: Timer) -> list[float]:
    """Return each side's median seconds per call. Sides take turns, so noise falls on all."""
    batches = [_warm_up(timer) for timer in timers]
    rounds = [
        [timer(calls) / calls for timer, calls in zip(timers, batches, strict=True)]
        for _ in range(ROUNDS)
    ]
    return [statistics.median(side) for side in zip(*rounds, strict=True)]


def _warm_up(timer: Timer) -> int:
    """Run until warm, and return how many calls fill a round."""
    calls, spent = 1, 0.0
    while spent < WARM_UP_SECONDS:
        seconds = timer(calls)
        spent += seconds
        calls = max(1, round(calls * ROUND_SECONDS / seconds))
    return calls
