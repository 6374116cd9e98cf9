"""The base of the views that read the reply's document."""

from __future__ import annotations

from typing import Any

from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.core.find.ranking import Ranking
from partialjson.core.options import Settings
from partialjson.core.paths import exact_path
from partialjson.core.reader import Reader
from partialjson.core.repairs import Repair
from partialjson.core.scan import Scan
from partialjson.core.values import Path, value_at
from partialjson.views.view import DOCUMENT, SEVERAL_MESSAGES, View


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

    def close(self, ending: Ending) -> None:
        if self.reader.close(ending):
            self.changed()

    def changed(self) -> None:
        """The last chunk has changed the value."""

    def result(self) -> Any:
        return self.reader.shown().plain()

    def scope(self) -> int:
        return DOCUMENT

    def repairs(self) -> list[Repair]:
        return self.reader.repairs()

    def is_whole(self) -> bool:
        return self.reader.shown().is_whole()

    def switch_message(self, resumed: bool) -> None:
        """Prose may come first, as when an agent says what it will do. A document may not."""
        ranking = self.reader.ranking
        if not resumed and (ranking.shown is None or self.is_whole()):
            self.feed("\n\n")
            if ranking.takes_all or (ranking.shown is None and ranking.leader is None):
                return
        raise self.reader.error(AmbiguousError, SEVERAL_MESSAGES)

    def withdraw_text(self) -> None:
        if self.reader.restart():
            self.changed()

    def is_complete(self, path: object) -> bool:
        return self.reader.shown().is_complete(exact_path(path))

    def value_at(self, path: Path) -> object:
        return value_at(self.reader.shown().peek(), path)

    def error(self, kind: type[ParseError], message: str) -> ParseError:
        return self.reader.error(kind, message)
