"""`map_step`: one generator function for `stream`, `astream` and `invoke`."""

from __future__ import annotations

import inspect
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from langchain_core.messages import BaseMessage
from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config

from partialjson.langchain._run import aclose, close
from partialjson.langchain._step import Step
from partialjson.langchain._tape import whole
from partialjson.langchain._worker import in_thread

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
        self._function = function
        self._is_async = any(map(inspect.isasyncgenfunction, [function, type(function).__call__]))

    def __reduce__(self) -> tuple[Any, ...]:
        module, name = getattr(self._function, "__module__", ""), self.get_name()
        if getattr(sys.modules.get(module), name, None) is self:  # a decorator took its name
            return _look_up, (module, name)
        return _MapStep, (self._function,)

    def _sum_inputs(self, inputs: list[Any]) -> Any:
        return whole(inputs) if len(inputs) < 2 or isinstance(inputs[0], BaseMessage) else inputs

    def _transform(self, inputs: Iterator[Any], config: RunnableConfig) -> Iterator[Any]:
        if self._is_async:
            raise TypeError(
                f"{self.name} is an async generator, so its chain runs only with astream or "
                "ainvoke; a plain generator serves those and stream and invoke too"
            )
        outputs = self._start(inputs)
        try:
            while True:
                with _inherited(config):
                    output = next(outputs, _END)
                if output is _END:
                    return
                yield output
        finally:
            close(outputs)

    async def _atransform(
        self, inputs: AsyncIterator[Any], config: RunnableConfig
    ) -> AsyncIterator[Any]:
        outputs = self._function(inputs) if self._is_async else in_thread(self._start, inputs)
        try:
            while True:
                with _inherited(config):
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


@contextmanager
def _inherited(config: RunnableConfig) -> Iterator[None]:
    """Runnables that the function calls become children of its run."""
    token = var_child_runnable_config.set(config)
    try:
        yield
    finally:
        var_child_runnable_config.reset(token)


def _look_up(module: str, name: str) -> Any:
    return getattr(import_module(module), name)
