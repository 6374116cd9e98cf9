"""Runs a view over a source of chunks, synchronously or not, and closes the source if left.

Not compiled: it is generators, which gain nothing.
"""

from __future__ import annotations

from collections.abc import AsyncGenerator, AsyncIterable, Generator, Iterable
from typing import Any

from partialjson._pipeline import Pipeline, Pull
from partialjson.views.view import View


class _Run:
    """One pass of a view over a source. A second loop over it goes on where the first stopped."""

    def __init__(self, view: View, source: Iterable[Any] | AsyncIterable[Any]) -> None:
        self.view = view
        self.pipeline = Pipeline(view)
        self._source: Any = source
        self._chunks: Any = None

    def _closers(self, *names: str) -> list[Any]:
        """The methods that close an unfinished source, after which it cannot be read on."""
        if self.pipeline.is_finished:
            return []
        # An SDK's stream holds the connection, and its iterator is another object.
        parts = [self._source] if self._chunks is self._source else [self._chunks, self._source]
        methods = [[getattr(part, name) for name in names if hasattr(part, name)] for part in parts]
        closers = [found[0] for found in methods if found]
        if closers and self.pipeline.failure is None:
            self.pipeline.failure = RuntimeError(
                "the stream was left early, which closed its source"
            )
        return closers


class Run(_Run):
    def outputs(self) -> Generator[Any, None, None]:
        try:
            if self._chunks is None:
                self._chunks = iter(self._source)
            yield from Pull(self.pipeline, self._chunks)
        finally:
            self.close()

    def close(self) -> None:
        for close in self._closers("close"):
            close()


class AsyncRun(_Run):
    async def outputs(self) -> AsyncGenerator[Any, None]:
        pipeline = self.pipeline
        push, take, has_output = pipeline.push, pipeline.take, pipeline.has_output
        try:
            if self._chunks is None:
                self._chunks = aiter(self._source)
            try:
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
