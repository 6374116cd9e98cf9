"""The base of the views that read the reply's document."""

from __future__ import annotations

from typing import Any, Final, NoReturn

from partialjson.core.builder import Builder
from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.core.find.ranking import Ranking
from partialjson.core.options import Settings
from partialjson.core.paths import exact_path
from partialjson.core.reader import Reader
from partialjson.core.repairs import Repair, in_text_order
from partialjson.core.scan import Scan
from partialjson.core.values import MISSING, Path, is_container, value_at
from partialjson.views.guide import Guide, value_so_far
from partialjson.views.view import DOCUMENT, SEVERAL_MESSAGES, View


class DocumentView(View):
    """A view of the reply's one document. As it stands, it yields nothing and has a `result`."""

    def __init__(self, settings: Settings, listens: bool = False) -> None:
        super().__init__()
        self.reader = Reader(Ranking(Scan(settings), None))
        self.guide: Guide | None = None  # under a schema
        self.on_repair: Final = settings.on_repair
        # Raised inside the parse, by a user's code. It ends the output, and is raised after it.
        self.refusal: BaseException | None = None
        if listens:
            self.reader.ranking.listener = self

    def feed(self, chunk: object) -> None:
        if self.advance(chunk):
            self.changed()

    def advance(self, chunk: object) -> bool:
        """Read a chunk, and return whether the value changed."""
        try:
            changed = self.reader.feed(chunk) if self.guide is None else self.guide.feed(chunk)
        except BaseException:
            if self.refusal is None:
                raise
        if self.refusal is not None:
            self._fail(self.refusal)
        return changed

    def close(self, ending: Ending) -> None:
        if self.reader.closed:
            self.reader.close(ending)  # it raises again if it has failed
            return
        guide = self.guide
        try:
            changed = self.reader.close(ending) if guide is None else guide.close(ending)
            self.report_repairs(True)
            if changed:
                self.changed()
            if guide is not None:
                guide.raise_if_invalid()
            self.closed()
        except BaseException as error:
            self.refusal = self.refusal or error
        if self.refusal is not None:
            self._fail(self.refusal)

    def changed(self) -> None:
        """The last chunk has changed the value."""

    def closed(self) -> None:
        """The input has ended, and the document is valid."""

    def shown(self) -> Builder:
        """The document so far, aligned if there is a schema."""
        return self.reader.shown() if self.guide is None else self.guide.shown()

    def result(self) -> Any:
        return self.reader.shown().plain() if self.guide is None else self.guide.result()

    def scope(self) -> int:
        return DOCUMENT

    def repairs(self) -> list[Repair]:
        listed = self.reader.repairs()
        return listed if self.guide is None else in_text_order(listed + self.guide.repairs())

    def report_repairs(self, is_last: bool) -> None:
        """Give `on_repair` the repairs that it has not heard.

        It hears them only when something is given as final. Any sooner, what it heard of a draft
        that is later discarded would depend on the chunking.
        """
        on_repair = self.on_repair
        if on_repair is None or self.refusal is not None:
            return
        ranking = self.reader.ranking
        new = ranking.listed.take_new() if is_last else []
        if ranking.shown is not None:
            new += ranking.shown.repairs.take_new()
        if self.guide is not None:
            new += self.guide.take_new_repairs()
        for repair in in_text_order(new):
            on_repair(repair)

    def may_give(self) -> bool:
        """Call this inside the parse, before a value is given as final."""
        if self.on_repair is not None:
            try:
                self.report_repairs(False)
            except BaseException as error:
                self.refusal = error
        return self.refusal is None

    def is_whole(self) -> bool:
        written = self.reader.shown()
        return written.is_whole() and written.depth == 0  # an adjacent object may be open

    def switch_message(self, resumed: bool) -> None:
        """Prose may come first, as when an agent says what it will do. A document may not."""
        ranking = self.reader.ranking
        if not resumed and (ranking.shown is None or self.is_whole()):
            self.feed("\n\n")
            if ranking.takes_all or (ranking.shown is None and ranking.leader is None):
                return
        raise self.reader.error(AmbiguousError, SEVERAL_MESSAGES)

    def withdraw_text(self) -> None:
        if self.reader.restart() if self.guide is None else self.guide.restart():
            self.changed()

    def is_complete(self, path: object) -> bool:
        return self.shown().is_complete(self.locate(path))

    def value_at(self, path: Path) -> object:
        try:
            path = path if self.guide is None else self.guide.locate(path)
        except ValueError:
            return MISSING
        builder = self.shown()
        value = value_so_far(builder, path)
        return value_at(builder.peek(), path) if is_container(value) else value

    def locate(self, path: object) -> Path:
        """The one place in the document that a user's `path` names."""
        return exact_path(path) if self.guide is None else self.guide.locate(path)

    def error(self, kind: type[ParseError], message: str) -> ParseError:
        return self.reader.error(kind, message)

    def _fail(self, error: BaseException) -> NoReturn:
        if self.reader.failure is not error:
            self.reader.fail(error)
        raise error
