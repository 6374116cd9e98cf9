"""Runs a plain generator function over an async stream, in a thread of its own.

The thread never touches the loop, which may have closed: the two share only queues. A pool's
thread would not do, since the generator holds it for the whole stream and would starve others.
"""

from __future__ import annotations

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, Final

from partialjson.langchain.runtime.tracing import close

# Most generators answer in microseconds, and waking the loop takes several times as long.
_PATIENCE: Final = 0.001
_LAST_WAIT: Final = 0.1  # for the generator's own clean-up
_NEEDS_INPUT: Final = object()


@dataclass
class _End:
    error: BaseException | None = None


async def in_thread(
    function: Callable[[Iterator[Any]], Iterator[Any]], inputs: AsyncIterator[Any], context: Context
) -> AsyncIterator[Any]:
    """No input is read ahead of the generator, which is at most one output ahead of its reader."""
    to_loop: SimpleQueue[Any] = SimpleQueue()
    to_thread: SimpleQueue[Any] = SimpleQueue()
    may_give: SimpleQueue[bool] = SimpleQueue()

    def pulled() -> Iterator[Any]:
        while True:
            to_loop.put(_NEEDS_INPUT)
            item = to_thread.get()
            if type(item) is not _End:
                yield item
            elif item.error is None:
                return
            else:
                raise item.error

    def work() -> None:
        try:
            outputs = function(pulled())
            try:
                for output in outputs:
                    if not may_give.get():
                        break
                    to_loop.put(output)
            finally:
                close(outputs)
        except BaseException as error:
            to_loop.put(_End(error))
        else:
            to_loop.put(_End())

    loop = asyncio.get_running_loop()
    waiter = ThreadPoolExecutor(1, "map_step")  # it starts its thread only if it is used
    thread = threading.Thread(target=context.run, args=[work], name="map_step", daemon=True)
    may_give.put(True)
    thread.start()
    message, is_quick = None, True
    try:
        while type(message) is not _End:
            try:
                message = to_loop.get(is_quick, _PATIENCE)
            except Empty:
                began = time.monotonic()
                message = await loop.run_in_executor(waiter, to_loop.get)
                is_quick = time.monotonic() - began < _PATIENCE
            if message is _NEEDS_INPUT:
                to_thread.put(await _next_input(inputs))
            elif type(message) is not _End:
                yield message
                may_give.put(True)
        if message.error is not None:
            raise message.error
    finally:
        may_give.put(False)
        to_thread.put(_End(GeneratorExit()))
        try:
            thread.join(_PATIENCE)
            if thread.is_alive():
                await loop.run_in_executor(waiter, thread.join)
        except asyncio.CancelledError:  # as when the loop shuts down
            thread.join(_LAST_WAIT)
            raise
        finally:
            waiter.shutdown(wait=False)


async def _next_input(inputs: AsyncIterator[Any]) -> Any:
    try:
        return await anext(inputs, _End())
    except Exception as error:
        return _End(error)
