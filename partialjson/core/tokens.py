"""What is known of the token that is being read. Its text is in the builder."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core import states as st
from partialjson.core.growing_text import GrowingText

if TYPE_CHECKING:
    from mypy_extensions import i64

_RECENT: Final = 260  # the longest Windows path


@final
class Quoting:
    """A way to mark a string. One with a `closer` ends there, whatever it holds."""

    def __init__(self, quote: i64, kind: str, closer: str = "", is_curly: bool = False) -> None:
        self.quote: Final[i64] = quote
        self.kind: Final = kind  # of the repair
        self.closer: Final = closer
        self.is_curly: Final = is_curly


JSON_QUOTES: Final = Quoting(ch.QUOTE, "")
SINGLE_QUOTES: Final = Quoting(ch.APOSTROPHE, "single_quotes")
CURLY_DOUBLE: Final = Quoting(ch.QUOTE, "curly_quotes", is_curly=True)
CURLY_SINGLE: Final = Quoting(ch.APOSTROPHE, "curly_quotes", is_curly=True)
TRIPLE_DOUBLE: Final = Quoting(ch.QUOTE, "triple_quotes", '"""')
TRIPLE_SINGLE: Final = Quoting(ch.APOSTROPHE, "triple_quotes", "'''")
BACKTICKS: Final = Quoting(ch.BACKTICK, "backtick_quotes", "`")
QUOTE_TOKENS: Final = Quoting(ch.LESS, "quote_token", '<|"|>')  # Gemma's; it has no escapes
ESCAPED_QUOTES: Final = Quoting(ch.QUOTE, "over_escaped", '\\"')


@final
class Contents:
    """What a string's text shows so far. It is worked out only once a rule asks."""

    def __init__(self) -> None:
        self.open_brackets: i64 = 0
        self.has_unmatched_closer = False
        self._recent = ""

    def recent(self, size: i64 = _RECENT) -> str:
        return self._recent[-size:]

    def observe(self, piece: str) -> None:
        self._recent += piece
        if len(self._recent) > 2 * _RECENT:
            self._recent = self.recent()
        i: i64 = 0
        while i < len(piece):
            c: i64 = ord(piece[i])
            if ch.is_opener(c):
                self.open_brackets += 1
            elif ch.is_closer(c) and self.open_brackets > 0:
                self.open_brackets -= 1
            elif ch.is_closer(c):
                self.has_unmatched_closer = True
            i += 1


@final
class HeldText:
    """A string from its first doubtful escape on, as it was written. None of it is shown yet."""

    def __init__(self) -> None:
        self.text: Final = GrowingText()
        self.size: i64 = 0
        # Of each doubtful escape: where it is in this text, and where in the reply.
        self.offsets: Final = array("q")
        self.positions: Final = array("q")

    def add(self, piece: str) -> None:
        self.text.add(piece)
        self.size += len(piece)


@final
class OpenString:
    def __init__(self) -> None:
        self.quoting = JSON_QUOTES
        self.last: i64 = ch.END
        self.before_colon: i64 = ch.END  # while `last` is one
        self.has_escaped_quote = False
        self.quotations: i64 = 0  # opened inside it, and not yet closed
        self.is_plain = True  # all below is as it was at the start
        self.has_inner_quote = False
        self.has_raw_line = False
        self.has_stray = False
        self.contents: Contents | None = None
        self.held: HeldText | None = None

    def begin(self, quoting: Quoting) -> None:
        self.quoting = quoting
        self.last = ch.END
        self.quotations = 0
        self.has_escaped_quote = False
        if not self.is_plain:
            self.is_plain = True
            self.has_inner_quote = self.has_raw_line = self.has_stray = False
            self.contents = self.held = None


@final
class OpenWord:
    """Unquoted text: a literal, a key, a bare string, or a number that is no short decimal."""

    def __init__(self) -> None:
        self.pos: i64 = 0
        self.end: i64 = -1  # of the last word that was a key
        self.last: i64 = ch.END
        self.has_break = False  # it has gone on past a character that can end a word
        self.has_commas = False

    def begin(self, pos: i64) -> None:
        self.pos = pos
        self.last = ch.END
        self.has_break = self.has_commas = False


@final
class OpenNumber:
    """A short decimal, added up without building its text."""

    def __init__(self) -> None:
        self.is_negative = False
        self.mantissa: i64 = 0
        self.digits: i64 = 0
        self.point: i64 = -1  # how many digits came before it

    def begin(self, is_negative: bool) -> None:
        self.is_negative = is_negative
        self.mantissa = self.digits = 0
        self.point = -1

    def value(self) -> object:
        if self.point < 0:
            return -self.mantissa if self.is_negative else self.mantissa
        scale: i64 = 1
        for _ in range(self.digits - self.point):
            scale *= 10
        value = float(self.mantissa) / float(scale)
        return -value if self.is_negative else value

    def is_as_repr(self) -> bool:
        """Whether the value's `repr` is sure to be the text: not so for `-0` or `1.50`."""
        if self.point < 0:
            return self.mantissa > 0 or not self.is_negative
        places = self.digits - self.point
        return places == 1 or (self.mantissa % 10 != 0 and places <= 4)

    def text(self) -> str:
        text = str(self.mantissa).zfill(self.digits) if self.digits else ""
        if self.point > 0:
            text = f"{text[: self.point]}.{text[self.point :]}"
        return "-" + text if self.is_negative else text


@final
class OpenComment:
    def __init__(self) -> None:
        self.state_after: i64 = st.NOTHING
        self.has_odd_quote = False
