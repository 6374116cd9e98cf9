"""Runs a view over a source of chunks, synchronously or not, and closes the source if left.

Not compiled: it is generators, which gain nothing.
"""

from __future__ import annotations

from collections.abc import AsyncGenerator, AsyncIterable, Generator, Iterable
from typing import Any, Generic, TypeVar

from partialjson._pipeline import Pipeline, Pull
from partialjson.views.view import View

Outputs = TypeVar("Outputs")

_SECOND_VIEW = "a stream is read through one view, and already has one; merge() reads several"


class Driver(Generic[Outputs]):
    """One pass over a source. A second loop over its view goes on where the first stopped."""

    def __init__(self, source: Iterable[Any] | AsyncIterable[Any]) -> None:
        self.pipeline: Pipeline | None = None
        self._source: Any = source
        self._chunks: Any = None
        self._was_left = False

    def outputs(self, view: View) -> Outputs:
        """The view's output. The first view to be read claims the source."""
        raise NotImplementedError

    def _claim(self, view: View) -> Pipeline:
        pipeline = self.pipeline = self.pipeline or Pipeline(view)
        if pipeline.view is not view:
            raise RuntimeError(_SECOND_VIEW)
        self._fail_if_left()
        return pipeline

    def _closers(self, *names: str) -> list[Any]:
        """The methods that close an unfinished source, after which it cannot be read on."""
        if self.pipeline is not None and self.pipeline.is_finished:
            return []
        # An SDK's stream holds the connection, and its iterator is another object.
        parts = [self._source] if self._chunks is self._source else [self._chunks, self._source]
        methods = [[getattr(part, name) for name in names if hasattr(part, name)] for part in parts]
        closers = [found[0] for found in methods if found]
        self._was_left = bool(closers)
        self._fail_if_left()
        return closers

    def _fail_if_left(self) -> None:
        if self._was_left and self.pipeline is not None and self.pipeline.failure is None:
            self.pipeline.failure = RuntimeError(
                "the stream was left early, which closed its source"
            )


class SyncDriver(Driver[Generator[Any, None, None]]):
    def outputs(self, view: View) -> Generator[Any, None, None]:
        pipeline = self._claim(view)
        try:
            if self._chunks is None:
                self._chunks = iter(self._source)
            yield from Pull(pipeline, self._chunks)
        finally:
            self.close()

    def close(self) -> None:
        for close in self._closers("close"):
            close()


class AsyncDriver(Driver[AsyncGenerator[Any, None]]):
    async def outputs(self, view: View) -> AsyncGenerator[Any, None]:
        pipeline = self._claim(view)
        push, take, has_output = pipeline.push, pipeline.take, pipeline.has_output
        try:
            if self._chunks is None:
                self._chunks = aiter(self._source)
            try:
                while has_output():  # what an earlier loop left of its last chunk
                    yield take()
                if pipeline.is_running():
                    async for chunk in self._chunks:
                        if push(chunk):
                            while has_output():
                                yield take()
                            if pipeline.failure is not None:
                                break
                    pipeline.finish()
            except GeneratorExit:
                raise
            except BaseException as error:
                pipeline.failure = error
            for output in pipeline:
                yield output
        finally:
            await self.aclose()

    async def aclose(self) -> None:
        for close in self._closers("aclose", "close"):
            closing = close()
            if hasattr(closing, "__await__"):
                await closing
