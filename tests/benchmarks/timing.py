"""The one timing method, which drives both sides of every comparison."""

import gc
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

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


@contextmanager
def frozen_heap() -> Iterator[None]:
    """The collector stays on, but only for what is made from here on.

    A full collection would otherwise walk every peer's modules and every workload, and charge that
    to the side in whose turn it fell.
    """
    gc.collect()
    gc.freeze()
    gc.collect()  # Resets the count of old objects, which decides when a full collection is due.
    try:
        yield
    finally:
        gc.unfreeze()


@frozen_heap()
def measure(*timers: Timer) -> list[float]:
    """Return each side's typical seconds per call. Sides take turns, so noise falls on all."""
    batches = [_warm_up(timer) for timer in timers]
    rounds = [
        [timer(calls) / calls for timer, calls in zip(timers, batches, strict=True)]
        for _ in range(ROUNDS)
    ]
    return typical(rounds)


def typical(rounds: list[list[float]]) -> list[float]:
    """Sides are compared within each round, since a shared machine's speed drifts between them."""
    first = statistics.median(times[0] for times in rounds)
    ratios = ([each / times[0] for each in times] for times in rounds)
    return [first * statistics.median(side) for side in zip(*ratios, strict=True)]


def _warm_up(timer: Timer) -> int:
    """Run until warm, and return how many calls fill a round."""
    calls, spent = 1, 0.0
    while spent < WARM_UP_SECONDS:
        seconds = timer(calls)
        spent += seconds
        calls = max(1, round(calls * ROUND_SECONDS / seconds))
    return calls
