"""The core's front door: chunks in, a document out. Every interface drives one of these."""

from __future__ import annotations

from codecs import utf_8_decode
from typing import TYPE_CHECKING, Any, Final, TypeVar, cast, final

from partialjson.core import chars as ch
from partialjson.core.builder import Builder
from partialjson.core.ending import Ending
from partialjson.core.errors import (
    LimitError,
    NoJSONError,
    ParseError,
    TruncatedError,
)
from partialjson.core.find.bare import BareLocator
from partialjson.core.find.locator import Locator
from partialjson.core.find.ranking import Ranking
from partialjson.core.find.reply import ReplyLocator
from partialjson.core.repairs import Repair, RepairList
from partialjson.core.scan import NOTHING, Scan

if TYPE_CHECKING:
    from mypy_extensions import i64

E = TypeVar("E", bound=ParseError)

_COMPACT_EVERY: Final = 4096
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
        settings = self.scan.settings
        self._locator = self._new_locator()
        self._unread = ""  # a rule is waiting to see what follows this
        self._undecoded = b""
        self._next_check: i64 = min(_COMPACT_EVERY, settings.max_chars)

    def feed(self, chunk: object) -> bool:
        """Read a chunk of text or UTF-8, and return whether the value changed."""
        if self.closed:
            raise self.failure or ValueError("cannot feed a parser that is closed")
        if not (isinstance(chunk, str) or isinstance(chunk, (bytes, bytearray, memoryview))):
            raise TypeError(f"a chunk must be str or bytes, not {type(chunk).__name__}")
        try:
            if not isinstance(chunk, str):
                is_whole = isinstance(chunk, bytes) and len(self._undecoded) == 0
                self._take_bytes(cast(bytes, chunk) if is_whole else self._undecoded + chunk)
            elif len(self._undecoded) > 0 and len(chunk) > 0:
                raise self._not_utf_8()
            else:
                self._take(chunk)
        except BaseException as error:
            self.fail(error)
            raise
        shown = self.ranking.shown
        return (
            self.ranking.was_reset or (shown is not None and shown.builder.changed)
        ) and self._flush()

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
        self._locator = self._new_locator()
        self._unread = ""
        return self._flush()

    def _new_locator(self) -> Locator:
        if self.scan.settings.extract:
            return ReplyLocator(self.scan, self.ranking)
        return BareLocator(self.scan, self.ranking)

    def _take_bytes(self, data: bytes) -> None:
        try:
            if len(data) > 0 and data[-1] <= ch.LAST_ASCII:
                text, used = data.decode(), len(data)
            else:
                text, used = utf_8_decode(data, "strict", False)
        except UnicodeDecodeError as error:
            self._take_bytes(data[: error.start])
            raise self._not_utf_8() from None
        self._undecoded = data[used:] if used < len(data) else b""
        start: i64 = self.scan.source.size
        nul: i64 = text.find("\0", 0, 2 - start) if start < 2 else -1
        if nul >= 0:  # UTF-16 with no byte order mark decodes, with a NUL beside each letter
            self._take(text[:nul])
            raise self._not_utf_8()
        self._take(text)

    def _not_utf_8(self) -> ParseError:
        return self.error(ParseError, "The input is not valid UTF-8 (it may be UTF-16 or Latin-1)")

    def _take(self, text: str) -> None:
        s = self.scan
        size = s.source.size + len(text)
        if size > self._next_check:
            self._check_size(text, size)
        if len(text) == 0:
            return
        s.source.size = size
        s.source.chunks.append(text)
        if len(self._unread) > 0:
            text = self._unread + text
            self._unread = ""
        s.base = size - len(text)
        i = self._locator.read(text, 0)
        if s.ahead.starved or self._locator.go_back_to >= 0:
            self._deal_with_rest(text, i)

    def _check_size(self, text: str, size: i64) -> None:
        source = self.scan.source
        max_chars = self.scan.settings.max_chars
        if size > max_chars:
            self._take(text[: max_chars - source.size])
            raise self.error(LimitError, f"The input is longer than max_chars={max_chars}")
        self._next_check = min(size + _COMPACT_EVERY, max_chars)
        source.compact()

    def _deal_with_rest(self, text: str, i: i64) -> None:
        """Read a false start again as prose, and keep what a starved rule has left."""
        s = self.scan
        locator = self._locator
        while locator.go_back_to >= 0:
            if locator.go_back_to < s.base:
                s.base = locator.go_back_to
                text = s.source.between(s.base, s.source.size)
            i = locator.go_back_to - s.base
            locator.go_back_to = -1
            i = locator.read(text, i)
        s.ahead.starved = False
        self._unread = text[i:]

    def _end(self, ending: Ending) -> None:
        s = self.scan
        locator = self._locator
        if ending.voids_reply:
            raise ending.void_error(self.error, s.source.between(0, s.source.size))
        s.ahead.final = True
        s.base = s.source.size - len(self._unread)
        self._deal_with_rest(self._unread, locator.read(self._unread, 0))
        if self._undecoded and not (locator.in_document or ending.is_cut):
            raise self._not_utf_8()
        while True:
            s.base = s.source.size
            locator.end(ending)
            if locator.go_back_to < 0:
                break
            self._deal_with_rest("", 0)
        if self.ranking.decide() is not None:
            return
        if locator.ends_mid_thought or ending.is_cut:
            message = ending.explain("The input ends before the document starts")
            raise self.error(TruncatedError, message)
        raise self.error(NoJSONError, "No JSON found")

    def _flush(self) -> bool:
        ranking = self.ranking
        changed = ranking.was_reset
        if changed:
            ranking.was_reset = False
            self.revised = True
        if ranking.shown is None:
            return changed
        builder = ranking.shown.builder
        if not builder.changed:
            return changed
        builder.changed = False
        if builder.in_string:
            builder.tell_text()
        if builder.revised:
            builder.revised = False
            self.revised = True
        return True

    def fail(self, error: BaseException) -> None:
        self.closed = True
        self.failure = error
        self.shown().tell_text()
