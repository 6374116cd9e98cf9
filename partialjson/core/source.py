"""Just enough of the text so far to say where an error is."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, TypeVar, final

from partialjson.core.errors import ParseError
from partialjson.core.lookahead import REACH
from partialjson.core.values import Path

if TYPE_CHECKING:
    from mypy_extensions import i64

E = TypeVar("E", bound=ParseError)

_EXCERPT: Final = 40
_KEPT: Final = 2 * REACH + _EXCERPT


@final
class Source:
    def __init__(self) -> None:
        self.chunks: Final[list[str]] = []  # read since the last `compact`
        self.size: i64 = 0
        self.pinned = False  # while set, nothing is forgotten
        self._text = ""
        self._start: i64 = 0
        # Lines are counted up to `_counted`; each character is counted once.
        self._counted: i64 = 0
        self._line: i64 = 1
        self._line_start: i64 = 0

    def compact(self) -> None:
        """Join the chunks, and forget the text that is well behind them."""
        if not self.chunks:
            return
        surplus: i64 = len(self._text) - _KEPT
        if surplus > 0 and not self.pinned:
            self._count_lines(self._start + surplus)
            self._text = self._text[surplus:]
            self._start += surplus
        text = self._text
        self._text = ""  # so that a pinned text grows in place
        text += "".join(self.chunks)
        self._text = text
        self.chunks.clear()

    def between(self, start: i64, stop: i64) -> str:
        self.compact()
        return self._text[max(start - self._start, 0) : stop - self._start]

    def error(self, kind: type[E], message: str, pos: i64, path: Path, partial: object) -> E:
        excerpt = self.between(pos - _EXCERPT, pos)
        self._count_lines(pos)
        return kind(message, excerpt, pos, self._line, pos - self._line_start + 1, path, partial)

    def pin(self, pos: i64) -> tuple[i64, i64, i64]:
        """Keep all text from `pos` on. The result takes `unpin` back to that place."""
        self.compact()
        self._count_lines(pos)
        self.pinned = True
        return self._counted, self._line, self._line_start

    def unpin(self, place: tuple[i64, i64, i64]) -> None:
        self.compact()
        self.pinned = False
        self._counted, self._line, self._line_start = place

    def _count_lines(self, pos: i64) -> None:
        if pos <= self._counted:
            return
        start, stop = self._counted - self._start, pos - self._start
        lines = self._text.count("\n", start, stop)
        if lines:
            self._line += lines
            self._line_start = self._start + self._text.rfind("\n", start, stop) + 1
        self._counted = pos
