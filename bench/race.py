"""Times contenders in turn, so that noise falls on all of them, and keeps each one's best."""

import gc
import math
import resource
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from time import process_time

SAMPLE = 0.004  # seconds; a quicker call is looped to fill it
SLOW = 1.0  # seconds; a call that takes longer is not repeated


def cpu_time():
    """Of all threads and ended children. Unlike the wall clock, it stops while others run."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return process_time() + children.ru_utime + children.ru_stime


def is_the_value(result, document):
    return result == document.value


@dataclass(frozen=True)
class Way:
    """One way to read a document, and the check that it gave the right thing."""

    name: str
    run: Callable
    is_right: Callable = is_the_value
    # Timed in place of a `run` that keeps every output for the check, which burdens the collector.
    drain: Callable | None = None


class Clock:
    def __init__(self, way, document):
        self.call = lambda: (way.drain or way.run)(document)
        start = cpu_time()
        result = way.run(document)
        self.best = cpu_time() - start
        assert way.is_right(result, document), f"{way.name} gave another value"
        del result
        self.loops = 1
        self.sample()  # the first call may have paid for imports
        self.loops = math.ceil(SAMPLE / self.best)

    def sample(self):
        if self.best < SLOW:
            seconds = timeit.timeit(self.call, gc.enable, cpu_time, self.loops)
            self.best = min(self.best, seconds / self.loops)


def race(benchmark, entries, seconds):
    """The best time of each `(way, document)`. pytest-benchmark keeps statistics on the first."""
    gc.collect()
    gc.freeze()  # or each contender's collections would walk the workloads and every library
    first, *others = clocks = [Clock(way, document) for way, document in entries]
    round_time = sum(c.best * c.loops for c in clocks if c is first or c.best < SLOW)
    benchmark.pedantic(
        first.call,
        teardown=lambda: [clock.sample() for clock in others],
        rounds=max(int(seconds / round_time), 3 if first.best < SLOW else 1),
        iterations=first.loops,
    )
    return [min(first.best, benchmark.stats.stats.min), *[clock.best for clock in others]]
