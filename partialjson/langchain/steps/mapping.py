"""`map_step`: one generator function for `stream`, `astream` and `invoke`."""

from __future__ import annotations

import inspect
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextvars import copy_context
from typing import Any

from langchain_core.messages import BaseMessage
from langchain_core.runnables import Runnable, RunnableConfig

from partialjson.langchain.runtime.chunks import joined
from partialjson.langchain.runtime.internals import as_parent
from partialjson.langchain.runtime.step import Step
from partialjson.langchain.runtime.tracing import aclose, close
from partialjson.langchain.steps.worker import in_thread

_END = object()


def map_step(
    function: Callable[[Iterator[Any]], Iterator[Any]]
    | Callable[[AsyncIterator[Any]], AsyncIterator[Any]],
) -> Runnable[Any, Any]:
    """A step made of a generator function that takes the stream of inputs.

    `invoke` gives a list of what it yields. Under `astream`, a plain generator runs in one worker
    thread for each run, and an async one inline.
    """
    if not callable(function):
        raise TypeError(f"map_step takes a generator function, not {type(function).__name__}")
    return _MapStep(function)


class _MapStep(Step):
    def __init__(self, function: Any) -> None:
        super().__init__(getattr(function, "__name__", "map_step"))
        self.__module__ = getattr(function, "__module__", "")
        self._function = function
        self._is_async = any(map(inspect.isasyncgenfunction, [function, type(function).__call__]))

    def __reduce__(self) -> str | tuple[Any, ...]:
        if getattr(sys.modules.get(self.__module__), self.get_name(), None) is self:
            return str(self.name)  # as a decorator, it has taken its function's name
        return map_step, (self._function,)

    def _sum_inputs(self, inputs: list[Any]) -> Any:
        return joined(inputs) if len(inputs) < 2 or isinstance(inputs[0], BaseMessage) else inputs

    def _transform(self, inputs: Iterator[Any], config: RunnableConfig) -> Iterator[Any]:
        if self._is_async:
            raise TypeError(
                f"{self.name} is an async generator, so its chain runs only with astream or "
                "ainvoke; a plain generator serves those and stream and invoke too"
            )
        outputs = self._start(inputs)
        try:
            while True:
                with as_parent(config):
                    output = next(outputs, _END)
                if output is _END:
                    return
                yield output
        finally:
            close(outputs)

    def _atransform(self, inputs: AsyncIterator[Any], config: RunnableConfig) -> AsyncIterator[Any]:
        if self._is_async:
            return self._inline(inputs, config)
        with as_parent(config):
            return in_thread(self._start, inputs, copy_context())

    async def _inline(
        self, inputs: AsyncIterator[Any], config: RunnableConfig
    ) -> AsyncIterator[Any]:
        outputs = self._function(inputs)
        try:
            while True:
                with as_parent(config):
                    output = await anext(outputs, _END)
                if output is _END:
                    return
                yield output
        finally:
            await aclose(outputs)

    def _start(self, inputs: Iterator[Any]) -> Iterator[Any]:
        outputs = self._function(inputs)
        if not isinstance(outputs, Iterator):
            raise TypeError(
                f"{self.name} must yield its outputs, but it returned {type(outputs).__name__}"
            )
        return outputs
