"""Runs a plain generator function over an async stream, in a thread of its own."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextvars import copy_context
from enum import Enum, auto
from queue import SimpleQueue
from typing import Any

from partialjson.langchain._run import close


class _Says(Enum):
    NEED_INPUT = auto()
    OUTPUT = auto()
    DONE = auto()
    GO_ON = auto()
    NO_MORE_INPUT = auto()
    RAISE = auto()


async def in_thread(
    function: Callable[[Iterator[Any]], Iterator[Any]], inputs: AsyncIterator[Any]
) -> AsyncIterator[Any]:
    """The loop and the thread take turns, so nothing is read or run ahead of the consumer.

    A pool's thread would not do: the generator holds it for the whole stream, so a few slow
    streams would starve all others.
    """
    loop = asyncio.get_running_loop()
    requests: asyncio.Queue[tuple[_Says, Any]] = asyncio.Queue()
    answers: SimpleQueue[tuple[_Says, Any]] = SimpleQueue()
    is_stopped = False

    def tell(word: _Says, value: Any) -> None:
        loop.call_soon_threadsafe(requests.put_nowait, (word, value))

    def ask(word: _Says, value: Any = None) -> tuple[_Says, Any]:
        if not is_stopped:
            tell(word, value)
            word, value = answers.get()
        if is_stopped:
            raise GeneratorExit
        if word is _Says.RAISE:
            raise value
        return word, value

    def pulled() -> Iterator[Any]:
        while (answer := ask(_Says.NEED_INPUT))[0] is not _Says.NO_MORE_INPUT:
            yield answer[1]

    def work() -> None:
        try:
            outputs = function(pulled())
            try:
                for output in outputs:
                    ask(_Says.OUTPUT, output)
            finally:
                close(outputs)
        except BaseException as error:
            tell(_Says.DONE, error)
        else:
            tell(_Says.DONE, None)

    threading.Thread(target=copy_context().run, args=[work], name="map_step", daemon=True).start()
    word = _Says.GO_ON
    try:
        while word is not _Says.DONE:
            word, value = await requests.get()
            if word is _Says.OUTPUT:
                yield value
                answers.put((_Says.GO_ON, None))
            elif word is _Says.NEED_INPUT:
                answers.put(await _next_input(inputs))
            elif value is not None:
                raise value
    finally:
        is_stopped = True
        answers.put((_Says.GO_ON, None))
        while word is not _Says.DONE:
            word, _ = await requests.get()


async def _next_input(inputs: AsyncIterator[Any]) -> tuple[_Says, Any]:
    try:
        return _Says.GO_ON, await anext(inputs)
    except StopAsyncIteration:
        return _Says.NO_MORE_INPUT, None
    except Exception as error:
        return _Says.RAISE, error
