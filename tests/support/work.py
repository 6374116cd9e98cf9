"""Measures of work that need no clock, and so give the same on a busy machine."""

import contextlib
import gc
import sys
import tracemalloc

BYTES_A_CHARACTER = 60  # the most that a parse may hold


@contextlib.contextmanager
def traced_by(tracer):
    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(before)


@contextlib.contextmanager
def watching_memory():
    gc.collect(1)  # a full collection would walk every library that the tests have loaded
    tracemalloc.start()
    try:
        # Under a tracer, such as coverage's, CPython copies a string that it would have extended.
        with traced_by(None):
            yield
    finally:
        tracemalloc.stop()


def peak_memory(work):
    with watching_memory():
        work()
        return tracemalloc.get_traced_memory()[1]


def bytes_allocated(read, chunks):
    """The sum, over the chunks, of how far memory rose while `read` was on each.

    A copy of what came before shows here, whether Python or native code made it.
    """
    total = held = 0

    def count():
        nonlocal total, held
        now, peak = tracemalloc.get_traced_memory()
        total += peak - held
        held = now
        tracemalloc.reset_peak()

    def source():
        for chunk in chunks:
            yield chunk
            count()

    with watching_memory():
        read(source())
        count()
    return total


def lines_run(read, chunks):
    """A second walk over what came before shows here, but only in code that is not compiled."""
    total = 0

    def count(frame, event, argument):
        nonlocal total
        total += 1
        return count

    with traced_by(count):
        read(iter(chunks))
    return total
