"""Reports a stream to LangChain's callbacks as one run.

LangChain's own helper reads its input to the end when the output is closed early, holds every
input until then, and adds up the outputs, so the runs of our parsers and steps are made here.
"""

from __future__ import annotations

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Generator, Iterator
from contextlib import AsyncExitStack, ExitStack, suppress
from itertools import chain, islice
from typing import Any

from langchain_core.runnables import RunnableConfig, ensure_config, patch_config
from langchain_core.runnables.config import (
    get_async_callback_manager_for_config,
    get_callback_manager_for_config,
)

from partialjson.langchain.runtime.chunks import joined
from partialjson.langchain.runtime.internals import INPUT_COMES_LATER, output_taps
from partialjson.langchain.runtime.patches import Patch
from partialjson.langchain.runtime.snapshots import replaces
from partialjson.providers.langchain_nameless import with_provider_named

Summary = Callable[[list[Any]], Any]


class TracedRun:
    """`sum_in` and `sum_out` make the end event's input and output from what was streamed."""

    def __init__(
        self,
        name: str,
        run_type: str | None,
        config: RunnableConfig | None,
        sum_in: Summary = joined,
        sum_out: Summary = joined,
    ) -> None:
        self._config = ensure_config(config)
        self._start: dict[str, Any] = {
            "name": self._config.get("run_name") or name,
            "run_type": run_type,
            "run_id": self._config.pop("run_id", None),
        }
        self._sum_in = sum_in
        self._sum_out = sum_out
        self._inputs: list[Any] = []
        self._outputs: list[Any] = []

    def stream(
        self,
        inputs: Iterator[Any],
        transform: Callable[[Iterator[Any], RunnableConfig], Iterator[Any]],
    ) -> Generator[Any, None, None]:
        inputs = iter(with_provider_named(inputs))
        first = list(islice(inputs, 1))  # the runs before this one start first
        callbacks = get_callback_manager_for_config(self._config)
        run = callbacks.on_chain_start(None, INPUT_COMES_LATER, **self._start)
        is_watched = bool(run.handlers)
        try:
            with ExitStack() as stack:
                stack.callback(_close_input, inputs)
                items: Iterator[Any] = chain(first, inputs)
                outputs = transform(
                    map(self._note_input, items) if is_watched else items,
                    patch_config(self._config, callbacks=run.get_child()),
                )
                stack.callback(close, outputs)
                for tap in output_taps(run.handlers, is_async=False):
                    outputs = tap(run.run_id, outputs)
                for output in outputs:
                    if is_watched:
                        _record(self._outputs, output)
                    yield output
        except GeneratorExit:
            pass
        except BaseException as error:
            run.on_chain_error(error, inputs=self._input())
            raise
        run.on_chain_end(self._sum_out(self._outputs), inputs=self._input())

    async def astream(
        self,
        inputs: AsyncIterator[Any],
        transform: Callable[[AsyncIterator[Any], RunnableConfig], AsyncIterator[Any]],
    ) -> AsyncGenerator[Any, None]:
        inputs = aiter(with_provider_named(inputs))
        try:
            first = [await anext(inputs)]
        except StopAsyncIteration:
            first = []
        callbacks = get_async_callback_manager_for_config(self._config)
        run = await callbacks.on_chain_start(None, INPUT_COMES_LATER, **self._start)
        is_watched = bool(run.handlers)

        async def items() -> AsyncGenerator[Any, None]:
            for item in first:
                yield self._note_input(item) if is_watched else item
            async for item in inputs:
                yield self._note_input(item) if is_watched else item

        try:
            async with AsyncExitStack() as stack:
                stack.push_async_callback(aclose, inputs)
                outputs = transform(items(), patch_config(self._config, callbacks=run.get_child()))
                stack.push_async_callback(aclose, outputs)
                for tap in output_taps(run.handlers, is_async=True):
                    outputs = tap(run.run_id, outputs)
                async for output in outputs:
                    if is_watched:
                        _record(self._outputs, output)
                    yield output
        except GeneratorExit:
            pass
        except BaseException as error:
            await run.on_chain_error(error, inputs=self._input())
            raise
        await run.on_chain_end(self._sum_out(self._outputs), inputs=self._input())

    def _note_input(self, item: Any) -> Any:
        _record(self._inputs, item)
        return item

    def _input(self) -> Any:
        return self._sum_in(self._inputs)


def _record(items: list[Any], item: Any) -> None:
    """Snapshots and patches are added up as they come, since all of them take quadratic memory."""
    last = items[-1] if items else None
    if isinstance(item, Patch) and (isinstance(last, Patch) or item.run.has_summed(last)):
        items[-1] = item.run.add_up(items[-1], item)
    elif items and replaces(item, last):
        items[-1] = item
    else:
        items.append(item)


def _close_input(inputs: object) -> None:
    with suppress(RuntimeError):  # a thread of a `RunnableParallel` is still reading it
        close(inputs)


def close(iterator: object) -> None:
    if hasattr(iterator, "close"):
        iterator.close()


async def aclose(iterator: object) -> None:
    """A loop that shuts down closes all its generators at once, so this one may be closing."""
    if hasattr(iterator, "aclose") and not getattr(iterator, "ag_running", False):
        await iterator.aclose()
