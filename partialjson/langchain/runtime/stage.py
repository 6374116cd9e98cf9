"""One run's state as a push object, so that `invoke`, `stream` and `astream` share its logic."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Any, Protocol

from partialjson._pipeline import Pipeline
from partialjson.langchain.runtime.errors import BAD_REPLY, translate
from partialjson.views.view import View


class Stage(Protocol):
    """Each method gives the outputs that are now due, which must be read before the next call."""

    def push(self, item: Any) -> Iterable[Any]: ...

    def finish(self) -> Iterable[Any]: ...


def drive(stage: Stage, items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        yield from stage.push(item)
    yield from stage.finish()


async def adrive(stage: Stage, items: AsyncIterator[Any]) -> AsyncIterator[Any]:
    async for item in items:
        for output in stage.push(item):
            yield output
    for output in stage.finish():
        yield output


class ViewStage:
    """A pipeline over a model's chunks, whose errors are those that LangChain expects."""

    def __init__(self, view: View) -> None:
        self.pipeline = Pipeline(view)
        self.chunks: list[Any] = []

    def push(self, item: Any) -> Iterable[Any]:
        self.chunks.append(item)
        return self._due(False) if self.pipeline.push(item) else ()

    def finish(self) -> Iterable[Any]:
        self.pipeline.finish()
        return self._due(True)

    def convert(self, outputs: Iterator[Any]) -> Iterable[Any]:
        """What to give for the view's outputs of one chunk."""
        return outputs

    def convert_last(self, outputs: Iterator[Any]) -> Iterable[Any]:
        return self.convert(outputs)

    def llm_output(self) -> str | None:
        """What an error should quote, if not the reply's text."""
        return None

    def _due(self, is_last: bool) -> Iterator[Any]:
        try:
            yield from (self.convert_last if is_last else self.convert)(self.pipeline.drain())
        except BAD_REPLY as error:
            raise translate(error, self.chunks, self.llm_output()) from error
