"""One run's state as a push object, so that `invoke`, `stream` and `astream` share its logic."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from typing import Any, Protocol

from partialjson._pipeline import Pipeline
from partialjson.langchain._dumping import to_json_data
from partialjson.langchain._errors import BAD_REPLY, translate
from partialjson.langchain._outputs import root_patch
from partialjson.views.view import View


class Pump(Protocol):
    """Each method gives the outputs that are now due."""

    def push(self, item: Any) -> Iterable[Any]: ...

    def finish(self) -> Iterable[Any]: ...


def drive(pump: Pump, items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        yield from pump.push(item)
    yield from pump.finish()


async def adrive(pump: Pump, items: AsyncIterator[Any]) -> AsyncIterator[Any]:
    async for item in items:
        for output in pump.push(item):
            yield output
    for output in pump.finish():
        yield output


class ViewPump:
    """Feeds a model's chunks to a view. What the view gave before an error is handed on first."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.chunks: list[Any] = []
        self._pipeline = Pipeline(view)
        self.out: list[Any] = []

    def push(self, item: Any) -> Iterable[Any]:
        self.chunks.append(item)
        try:
            if self._pipeline.push(item):
                self.out.extend(self._pipeline.drain())
        except BAD_REPLY as error:
            return self._fail(error)
        return self.take() if self.out else ()

    def finish(self) -> Iterable[Any]:
        try:
            self._pipeline.finish()
            self.out.extend(self._pipeline.drain())
            return self.take_last()
        except BAD_REPLY as error:
            return self._fail(error)

    def take(self) -> list[Any]:
        """Empty the view's output, and give what should be made of it."""
        out = self.out
        outputs = out.copy()
        out.clear()
        return outputs

    def take_last(self) -> list[Any]:
        """As `take`, once the view has closed well."""
        return self.take()

    def take_before_error(self) -> list[Any]:
        return self.take()

    def explain(self, error: Exception) -> Exception:
        return translate(error, self.chunks)

    def _fail(self, error: Exception) -> Iterator[Any]:
        yield from self.take_before_error()
        raise self.explain(error) from error


class Lazy:
    """A pump that is chosen by its first input."""

    def __init__(self, choose: Callable[[Any], Pump]) -> None:
        self._choose = choose
        self._pump: Pump | None = None

    def push(self, item: Any) -> Iterable[Any]:
        if self._pump is None:
            self._pump = self._choose(item)
        return self._pump.push(item)

    def finish(self) -> Iterable[Any]:
        return (self._pump or self._choose("")).finish()


class AsRootPatch:
    """Gives each value of another pump as one patch that replaces the root."""

    def __init__(self, pump: Pump) -> None:
        self._pump = pump

    def push(self, item: Any) -> Iterable[Any]:
        return [root_patch(to_json_data(value)) for value in self._pump.push(item)]

    def finish(self) -> Iterable[Any]:
        return [root_patch(to_json_data(value)) for value in self._pump.finish()]
