"""The core's front door: chunks in, a document out. Every interface drives one of these."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, TypeVar, final

from partialjson.core import chars as ch
from partialjson.core.builder import Builder
from partialjson.core.ending import Ending
from partialjson.core.errors import NoJSONError, ParseError, TruncatedError
from partialjson.core.find.bare import BareLocator
from partialjson.core.find.locator import Locator
from partialjson.core.find.ranking import Ranking
from partialjson.core.find.reply import ReplyLocator
from partialjson.core.input_end import end_document
from partialjson.core.repairs import Repair, RepairList
from partialjson.core.scan import Scan
from partialjson.core.states import NOTHING, STRING_TEXT
from partialjson.core.tokenizer import is_plain_text, read_document

if TYPE_CHECKING:
    from mypy_extensions import i64

E = TypeVar("E", bound=ParseError)

_NOTHING_SHOWN: Final = Builder()


@final
class Reader:
    """Once it has raised, it raises the same error again on every call."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking: Final = ranking
        self.scan: Final[Scan] = ranking.scan
        self.closed = False
        self.failure: BaseException | None = None
        self.revised = False  # something that was shown has been replaced; the user clears it
        self.plain_chunks: i64 = 0  # in a row, each of which made the open string longer
        self._source: Final = self.scan.source
        self._locator = _new_locator(ranking)
        self._is_waiting = False  # a rule must see what follows `_unread`
        self._unread = ""

    def feed(self, chunk: object) -> bool:
        """Read a chunk of text or UTF-8, and return whether the value changed."""
        if self.closed:
            raise self.failure or ValueError("cannot feed a parser that is closed")
        text = self._source.admit(chunk)
        if self._is_in_string() and is_plain_text(text, len(text), self.scan.string.quoting.quote):
            self.scan.add_text(text)
            if not self._flush():
                return False
            self.plain_chunks += 1
            return True
        self.plain_chunks = 0
        try:
            self._read(text)
            if self._source.fault is not None:
                raise self.error(*self._source.fault)
        except BaseException as error:
            self.fail(error)
            raise
        return self._flush()

    def room_for_plain_text(self) -> i64:
        """After a plain chunk: how many more such characters are sure to be only added to it."""
        return self._source.room() if self.scan.string.quoting.quote == ch.QUOTE else 0

    def close(self, ending: Ending) -> bool:
        """End the input, and return whether the value changed. Raises if it has no document."""
        if self.failure is not None:
            raise self.failure
        if self.closed:
            return False
        self.closed = True
        try:
            self._end(ending)
        except BaseException as error:
            self.fail(error)
            raise
        return self._flush()

    def shown(self) -> Builder:
        """The builder of the document on show."""
        candidate = self.ranking.shown
        return _NOTHING_SHOWN if candidate is None else candidate.builder

    def snapshot(self) -> Any:
        candidate = self.ranking.shown
        return None if candidate is None else candidate.builder.snapshot()

    def repairs(self) -> list[Repair]:
        return self.ranking.repairs()

    def error(self, kind: type[E], message: str) -> E:
        """An error at the end of the text so far."""
        builder = self.shown()
        source = self.scan.source
        return source.error(
            kind, message, source.size, builder.path(builder.in_string), builder.plain()
        )

    def restart(self) -> bool:
        """Withdraw all the text so far, and return whether the value changed."""
        s = self.scan
        self.ranking.withdraw_all(s.source.size)
        s.state = NOTHING
        s.repairs = RepairList()
        s.source.pinned = False
        self._locator = _new_locator(self.ranking)
        self._is_waiting = False
        return self._flush()

    def _is_in_string(self) -> bool:
        """And nothing is waiting: no rule for more text, and no fault to be raised."""
        if self.scan.state != STRING_TEXT:
            return False
        return self._locator.in_document and not self._is_waiting and self._source.fault is None

    def _read(self, text: str) -> None:
        """Give each part of the text to the tokenizer or the locator, and keep what must wait."""
        s, locator = self.scan, self._locator
        if self._is_waiting:
            self._is_waiting = False
            text = self._unread + text
        size: i64 = len(text)
        s.base = self._source.size - size
        i: i64 = 0
        while i < size:
            if not locator.in_document:
                i = locator.read(text, i)
            else:
                try:
                    i = read_document(s, text, i, size)
                except ParseError as error:
                    i = error.pos - s.base
                    locator.fail(error, i)
                else:
                    if s.state == NOTHING:
                        locator.close_root(i)
            if s.ahead.starved:
                s.ahead.starved = False
                self._is_waiting = True
                self._unread = text[i:]
                return
            if locator.go_back_to >= 0:
                if locator.go_back_to < s.base:
                    self._go_back()
                    return
                i = locator.go_back_to - s.base
                locator.go_back_to = -1

    def _go_back(self) -> None:
        """Read a false start again as prose."""
        start = self._locator.go_back_to
        self._locator.go_back_to = -1
        self._read(self._source.between(start, self._source.size))

    def _end(self, ending: Ending) -> None:
        s, locator, source = self.scan, self._locator, self._source
        if ending.voids_reply:
            raise ending.void_error(self.error, source.between(0, source.size))
        s.ahead.final = True
        self._read("")
        fault = source.fault_at_end()
        if fault is not None and not (locator.in_document or ending.is_cut):
            raise self.error(*fault)
        s.base = source.size
        while locator.in_document:
            self._end_document(ending)
        too_soon = ending.explain("The input ends before the document starts")
        locator.end(too_soon)
        if self.ranking.decide() is not None:
            return
        if locator.is_mid_thought() or ending.is_cut:
            raise self.error(TruncatedError, too_soon)
        other = locator.other_format()
        raise self.error(NoJSONError, f"No JSON found, only {other}" if other else "No JSON found")

    def _end_document(self, ending: Ending) -> None:
        locator = self._locator
        try:
            end_document(self.scan, 0, ending)
        except ParseError as error:
            locator.fail(error, 0)
        else:
            locator.close_root(0)
        if locator.go_back_to >= 0:
            self._go_back()
            self.scan.base = self._source.size

    def _flush(self) -> bool:
        changed = self.ranking.was_reset
        if changed:
            self.ranking.was_reset = False
            self.revised = True
        shown = self.ranking.shown
        if shown is None or not shown.builder.changed:
            return changed
        builder = shown.builder
        builder.changed = False
        if builder.in_string and builder.listener is not None:
            builder.tell_text()
        if builder.revised:
            builder.revised = False
            self.revised = True
        return True

    def fail(self, error: BaseException) -> None:
        self.closed = True
        self.failure = error
        self.shown().tell_text()


def _new_locator(ranking: Ranking) -> Locator:
    if ranking.scan.settings.extract:
        return ReplyLocator(ranking.scan, ranking)
    return BareLocator(ranking.scan, ranking)
