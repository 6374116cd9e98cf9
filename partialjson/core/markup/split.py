"""Splits a reply's text into content, reasoning and the calls that are written in it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, TypeVar, final

from partialjson.core import chars as ch
from partialjson.core.errors import ParseError
from partialjson.core.lookahead import Lookahead
from partialjson.core.markup import markup as mu
from partialjson.core.markup.marker import CLOSES_CALL, OPENS_CALL
from partialjson.core.markup.markup import Markup
from partialjson.core.options import Settings
from partialjson.core.source import Source

if TYPE_CHECKING:
    from mypy_extensions import i64

E = TypeVar("E", bound=ParseError)

# Kinds of piece.
CONTENT: Final = 0
REASONING: Final = 1
WAS_REASONING: Final = 2  # so was all before it, content and calls alike
CALL_START: Final = 3
CALL_TEXT: Final = 4
CALL_END: Final = 5  # a marker has ended the call; the end of the text gives none
MARKER: Final = 6  # the text of one that opens or closes reasoning or a call

_GEMMA_QUOTE: Final = '<|"|>'
_NO_STRING: Final = 0


@final
class TextCall:
    """What a call's opening marker says. `body` is one of the kinds in `marker.py`."""

    def __init__(self, family: str, body: str, name: str, id: str) -> None:
        self.family: Final = family
        self.body: Final = body
        self.name: Final = name
        self.id: Final = id


@final
class Piece:
    """`pos` is where it starts in the reply. The pieces of a call have its `call`."""

    def __init__(self, kind: i64, text: str, pos: i64, call: TextCall | None) -> None:
        self.kind: Final[i64] = kind
        self.text: Final = text
        self.pos: Final[i64] = pos
        self.call: Final = call


@final
class Splitter:
    """`feed` and `close` add to `pieces`, also before they raise. The user clears it.

    Only what may still become a marker is held back.
    """

    def __init__(self, settings: Settings) -> None:
        self.pieces: Final[list[Piece]] = []
        self.source: Final = Source(settings.max_chars)
        self._ahead: Final = Lookahead()
        self._markup: Final = Markup(self._ahead, settings.reasoning)
        self._unread = ""
        self._base: i64 = 0  # the position of the text being read
        self._given: i64 = 0  # the position up to which it is in pieces
        self._call: TextCall | None = None
        self._has_spoken = False  # there is something for a closer to withdraw
        # Just enough of JSON to know its strings, in which markers are text.
        self._depth: i64 = 0
        self._quote: i64 = _NO_STRING

    def feed(self, chunk: object) -> None:
        """Read a chunk of text or UTF-8."""
        source = self.source
        self._read(source.admit(chunk))
        if source.fault is not None:
            raise self.error(*source.fault)

    def close(self, is_cut: bool) -> None:
        """End the text. Half a character is a fault, unless the reply is known to be cut off."""
        self._ahead.final = True
        self._read("")
        fault = self.source.fault_at_end()
        if fault is not None and not is_cut:
            raise self.error(*fault)

    def is_in_reasoning(self) -> bool:
        return self._markup.region == mu.REASONING

    def has_call_in_open_fence(self) -> bool:
        return self._markup.fence != mu.NO_FENCE and self._markup.fence_holds_call

    def error(self, kind: type[E], message: str, partial: object = None) -> E:
        """An error at the end of the text so far."""
        return self.source.error(kind, message, self.source.size, (), partial)

    def _read(self, text: str) -> None:
        a, markup = self._ahead, self._markup
        text = self._unread + text
        self._base = self.source.size - len(text)
        if self._base == 0 and text.startswith("\ufeff"):
            self._given = max(self._given, 1)
        i: i64 = 0
        while i < len(text) and not a.starved:
            i = self._read_string(text, i) if self._quote else self._read_outside(text, i)
        self._give(text, i if a.starved and not self._quote and markup.may_be_marker else len(text))
        a.starved = False
        self._unread = text[i:]

    def _read_outside(self, text: str, i: i64) -> i64:
        markup = self._markup
        end = markup.skip_plain(text, i)
        if end > i:
            return end
        found = markup.look(text, i)
        c: i64 = ord(text[i])
        may_be_quote = found == mu.TEXT and self._is_value_due()
        is_gemma_quote = may_be_quote and self._ahead.spells(i, _GEMMA_QUOTE)
        if self._ahead.starved:
            return i
        if found == mu.MARKER:
            return self._read_marker(text, i)
        if found != mu.TEXT:
            return markup.take(text, i)
        if is_gemma_quote or (may_be_quote and (c == ch.QUOTE or c == ch.APOSTROPHE)):
            self._quote = c
            return i + len(_GEMMA_QUOTE) if is_gemma_quote else i + 1
        if markup.region <= mu.JSON_CALL and ch.is_opener(c):
            self._depth += 1
        elif ch.is_closer(c) and self._depth > 0:
            self._depth -= 1
        return markup.skip(text, i)

    def _is_value_due(self) -> bool:
        mark = self._markup.last_mark
        return mark == ch.END or (self._depth > 0 and ch.is_one_of(mark, "{[,:"))

    def _read_string(self, text: str, i: i64) -> i64:
        """Outside a call, a line's end shows that the quote was none of JSON's."""
        a, quote = self._ahead, self._quote
        while i < len(text):
            c: i64 = ord(text[i])
            if c == quote or c == ch.BACKSLASH or c == ch.NEWLINE:
                a.open(text, i)
                end = self._after_string(i, c)
                is_escape = c == ch.BACKSLASH and quote != ch.LESS and a.at(i + 1) > ch.SPACE
                if a.starved:
                    return i
                if end >= 0:
                    self._quote = _NO_STRING
                    self._markup.pass_value(ch.QUOTE)
                    return end
                i += 1 if is_escape else 0
            i += 1
        return i

    def _after_string(self, i: i64, c: i64) -> i64:
        if c == ch.NEWLINE:
            return i if self._call is None else -1
        if c == ch.LESS:
            return i + len(_GEMMA_QUOTE) if self._ahead.spells(i, _GEMMA_QUOTE) else -1
        return i + 1 if c == self._quote else -1

    def _read_marker(self, text: str, i: i64) -> i64:
        markup = self._markup
        marker = markup.marker
        pos = self._base + i
        self._give(text, i)
        if self._call is not None:
            self.pieces.append(Piece(CALL_END, "", pos, self._call))
            self._call = None
        if markup.withdraws() and self._has_spoken:
            self.pieces.append(Piece(WAS_REASONING, "", pos, None))
            self._has_spoken = False
        if marker.role == OPENS_CALL:
            name, id = markup.name_and_id(text, i)
            self._call = TextCall(marker.family, marker.body, name, id)
            self.pieces.append(Piece(CALL_START, "", pos, self._call))
            self._has_spoken = True
        end = markup.take(text, i)
        if marker.role <= CLOSES_CALL:
            self.pieces.append(Piece(MARKER, text[i:end], pos, None))
        self._given = self._base + end
        self._depth = 0
        return end

    def _give(self, text: str, stop: i64) -> None:
        start = self._given - self._base
        if stop <= start:
            return
        words = text[start:stop]
        kind: i64 = CONTENT if self._call is None else CALL_TEXT
        if self.is_in_reasoning():
            kind = REASONING
        elif not self._has_spoken:
            self._has_spoken = not words.isspace()
        self.pieces.append(Piece(kind, words, self._given, self._call))
        self._given = self._base + stop
