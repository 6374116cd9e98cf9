"""The input as text: decoded, held to its limit, and kept just long enough to place an error."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, TypeVar, cast, final

from partialjson.core.decoder import Decoder
from partialjson.core.errors import LimitError, ParseError
from partialjson.core.lookahead import REACH
from partialjson.core.options import MAX_CHARS
from partialjson.core.values import Path

if TYPE_CHECKING:
    from mypy_extensions import i64

E = TypeVar("E", bound=ParseError)
Fault = tuple[type[ParseError], str]

_EXCERPT: Final = 40
_KEPT: Final = 3 * REACH + _EXCERPT  # the longest look ahead, and then a look behind
_COMPACT_EVERY: Final = 4096
_NOT_UTF_8: Final = "The input is not valid UTF-8 (it may be UTF-16 or Latin-1)"


@final
class Source:
    def __init__(self, max_chars: i64 = MAX_CHARS) -> None:
        self.size: i64 = 0
        self.fault: Fault | None = None  # to raise, once the text before it has been read
        self.pinned = False  # while set, nothing is forgotten
        self.chunks: Final[list[str]] = []  # admitted since the last `compact`
        self._max_chars: Final[i64] = max_chars
        self._next_check: i64 = 0
        self._decoder: Final = Decoder()
        self._text = ""
        self._start: i64 = 0
        # Lines are counted up to `_counted`; each character is counted once.
        self._counted: i64 = 0
        self._line: i64 = 1
        self._line_start: i64 = 0

    def admit(self, chunk: object) -> str:
        """The text of a chunk of `str` or UTF-8, as far as it is sound. See `fault` after it."""
        is_text = type(chunk) is str and self._decoder.bytes_due == 0
        text = cast(str, chunk) if is_text else self._decode(chunk)
        size: i64 = len(text)
        if self.size + size > self._next_check:
            text = self._check(text)
            size = len(text)
        if size > 0:
            self.size += size
            self.chunks.append(text)
        return text

    def room(self) -> i64:
        """How much more `str` it would admit."""
        return self._max_chars - self.size if self._decoder.bytes_due == 0 else 0

    def fault_at_end(self) -> Fault | None:
        return (ParseError, _NOT_UTF_8) if self._decoder.bytes_due > 0 else None

    def _check(self, text: str) -> str:
        self.compact()
        self._next_check = min(self.size + _COMPACT_EVERY, self._max_chars)
        room = self._max_chars - self.size
        if len(text) <= room:
            return text
        self.fault = LimitError, f"The input is longer than max_chars={self._max_chars}"
        return text[:room]

    def _decode(self, chunk: object) -> str:
        if isinstance(chunk, bytes):
            data = chunk
        elif isinstance(chunk, (bytearray, memoryview)):
            data = bytes(chunk)
        elif isinstance(chunk, str):
            self.fault = self.fault_at_end() if chunk else None
            # A subclass, such as LangChain's, must not become part of a value.
            return str.__str__(chunk) if self.fault is None else ""
        else:
            raise TypeError(f"a chunk must be str or bytes, not {type(chunk).__name__}")
        text = self._decoder.decode(data)
        if self._decoder.has_failed:
            self.fault = ParseError, _NOT_UTF_8
        # UTF-16 with no byte order mark decodes, with a NUL beside each letter.
        nul: i64 = text.find("\0", 0, 2 - self.size) if self.size < 2 else -1
        if nul >= 0:
            self.fault = ParseError, _NOT_UTF_8
            return text[:nul]
        return text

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
