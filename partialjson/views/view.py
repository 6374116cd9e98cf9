"""What a driver needs from a view."""

from __future__ import annotations

from typing import Any

from partialjson.core.listener import Listener
from partialjson.core.locate.ranking import Ranking
from partialjson.core.options import Settings
from partialjson.core.reader import Reader
from partialjson.core.repair.record import Repair
from partialjson.core.scan import Scan


class View(Listener):
    """`feed` and `close` add to `out`. A driver hands that on before any error they raised."""

    def __init__(self) -> None:
        self.out: list[Any] = []

    def feed(self, chunk: object) -> None:
        """Read a chunk of the reply's text, as `str` or UTF-8."""
        raise NotImplementedError

    def close(self, finish_reason: str | None) -> None:
        raise NotImplementedError

    def result(self) -> Any:
        """The final value, after `close`."""
        raise NotImplementedError

    def repairs(self) -> list[Repair]:
        raise NotImplementedError


class DocumentView(View):
    """A view of the reply's one document. As it stands, it yields nothing and has a `result`."""

    def __init__(self, settings: Settings, listens: bool = False) -> None:
        super().__init__()
        self.reader = Reader(Ranking(Scan(settings), None))
        if listens:
            self.reader.ranking.listener = self

    def feed(self, chunk: object) -> None:
        if self.reader.feed(chunk):
            self.changed()

    def close(self, finish_reason: str | None) -> None:
        if self.reader.close(finish_reason):
            self.changed()

    def changed(self) -> None:
        """The last chunk has changed the value."""

    def result(self) -> Any:
        return self.reader.shown().plain()

    def repairs(self) -> list[Repair]:
        return self.reader.repairs()
