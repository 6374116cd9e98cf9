"""Runs a view over a source of chunks, synchronously or not, and closes the source if left."""

from __future__ import annotations

from collections.abc import AsyncGenerator, AsyncIterable, Generator, Iterable
from typing import Any

from partialjson._pump import Pump
from partialjson.views.view import View


class _Run:
    """One pass of a view over a source. A second loop over it goes on where the first stopped."""

    def __init__(self, view: View, source: Iterable[Any] | AsyncIterable[Any]) -> None:
        self.view = view
        self.pump = Pump(view)
        self._source: Any = source
        self._chunks: Any = None

    def _closers(self, *names: str) -> list[Any]:
        """The methods that close an unfinished source, after which it cannot be read on."""
        if self.pump.exhausted:
            return []
        # An SDK's stream holds the connection, and its iterator is another object.
        parts = [self._source] if self._chunks is self._source else [self._chunks, self._source]
        methods = [[getattr(part, name) for name in names if hasattr(part, name)] for part in parts]
        closers = [found[0] for found in methods if found]
        if closers and self.pump.error is None:
            self.pump.error = RuntimeError("the stream was left early, which closed its source")
        return closers


class Run(_Run):
    def outputs(self) -> Generator[Any, None, None]:
        try:
            if self._chunks is None:
                self._chunks = self.pump.chunks = iter(self._source)
            yield from self.pump
        finally:
            self.close()

    def close(self) -> None:
        for close in self._closers("close"):
            close()


class AsyncRun(_Run):
    async def outputs(self) -> AsyncGenerator[Any, None]:
        pump = self.pump
        push, take, has_output = pump.push, pump.take, pump.has_output
        try:
            if self._chunks is None:
                self._chunks = aiter(self._source)
            try:
                if pump.is_running():
                    async for chunk in self._chunks:
                        if push(chunk):
                            yield take()
                            while has_output():
                                yield take()
                    pump.finish()
            except GeneratorExit:
                raise
            except BaseException as error:
                pump.error = error
            for output in pump:
                yield output
        finally:
            await self.aclose()

    async def aclose(self) -> None:
        for close in self._closers("aclose", "close"):
            closing = close()
            if hasattr(closing, "__await__"):
                await closing
