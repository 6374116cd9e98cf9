"""Runs a view over a source of chunks, synchronously or not."""

from __future__ import annotations

from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    AsyncIterator,
    Generator,
    Iterable,
    Iterator,
)
from typing import Any

from partialjson.providers.intake import Intake
from partialjson.views.view import View


class _Run:
    """One pass of a view over a source. A second loop over it goes on where the first stopped."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.exhausted = False
        self._intake = Intake(view)
        self._waiting: list[Any] = []  # output not handed on yet, last first
        self._error: BaseException | None = None

    def _take_output(self) -> None:
        out = self.view.out
        self._waiting[:] = out[::-1]
        out.clear()

    def _finish(self) -> None:
        self.exhausted = True
        self._intake.finish()

    def _note_closed(self) -> None:
        self._error = self._error or RuntimeError(
            "the stream was left early, which closed its source"
        )


class Run(_Run):
    def __init__(self, view: View, source: Iterable[Any]) -> None:
        super().__init__(view)
        self._source = source
        self._chunks: Iterator[Any] | None = None

    def outputs(self) -> Generator[Any, None, None]:
        out, waiting, pull = self.view.out, self._waiting, self._intake.pull
        try:
            if self._chunks is None:
                self._chunks = iter(self._source)
            chunks = self._chunks
            while True:
                while waiting:
                    yield waiting.pop()
                if self._error is not None:
                    raise self._error
                if self.exhausted:
                    return
                try:
                    if not pull(chunks):
                        self._finish()
                except BaseException as error:
                    self._error = error
                if len(out) == 1:
                    waiting.append(out.pop())
                else:
                    self._take_output()
        finally:
            self.close()

    def close(self) -> None:
        if self.exhausted:
            return
        for part in _parts(self._chunks, self._source):
            if hasattr(part, "close"):
                self._note_closed()
                part.close()


class AsyncRun(_Run):
    def __init__(self, view: View, source: AsyncIterable[Any]) -> None:
        super().__init__(view)
        self._source = source
        self._chunks: AsyncIterator[Any] | None = None

    async def outputs(self) -> AsyncGenerator[Any, None]:
        out, waiting, push = self.view.out, self._waiting, self._intake.push
        try:
            if self._chunks is None:
                self._chunks = aiter(self._source)
            chunks = self._chunks
            while True:
                while waiting:
                    yield waiting.pop()
                if self._error is not None:
                    raise self._error
                if self.exhausted:
                    return
                try:
                    while not out:
                        push(await chunks.__anext__())
                except StopAsyncIteration:
                    try:
                        self._finish()
                    except Exception as error:
                        self._error = error
                except BaseException as error:
                    self._error = error
                if len(out) == 1:
                    waiting.append(out.pop())
                else:
                    self._take_output()
        finally:
            await self.aclose()

    async def aclose(self) -> None:
        if self.exhausted:
            return
        for part in _parts(self._chunks, self._source):
            close = getattr(part, "aclose", None) or getattr(part, "close", None)
            if close is not None:
                self._note_closed()
                closing = close()
                if hasattr(closing, "__await__"):
                    await closing


def _parts(chunks: object, source: object) -> list[Any]:
    """An SDK's stream holds the connection, and its iterator is another object."""
    return [source] if chunks is source else [chunks, source]
