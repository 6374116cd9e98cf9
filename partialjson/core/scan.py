"""The tokenizer's state, and the steps that valid JSON and repairs both take.

States are named for what comes next. Each reading function takes the text and an index, and
returns the index that it got to. One that needs more text leaves `ahead.starved` set; the text
from its index on is then put in front of the next chunk.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core.builder import Builder
from partialjson.core.errors import AmbiguousError, LimitError, ParseError, TruncatedError
from partialjson.core.lookahead import REACH, Lookahead
from partialjson.core.options import Settings
from partialjson.core.repair.odd_string import OddString
from partialjson.core.repairs import RepairList
from partialjson.core.source import Source

if TYPE_CHECKING:
    from mypy_extensions import i64

# Between tokens, where white space is skipped.
VALUE: Final = 0
FIRST_ITEM: Final = 1
FIRST_KEY: Final = 2
KEY: Final = 3
COLON: Final = 4
SEPARATOR: Final = 5
SECOND_BRACE: Final = 6
NOTHING: Final = 7  # the root is whole
# Inside a token.
STRING_TEXT: Final = 8
DIGITS: Final = 9
WORD_TEXT: Final = 10
LINE_COMMENT: Final = 11
BLOCK_COMMENT: Final = 12

_NO_DOCUMENT: Final = Builder()


@final
class Scan:
    def __init__(self, settings: Settings) -> None:
        self.settings: Final = settings
        self.repair = settings.repair
        self.source: Final = Source(settings.max_chars)
        self.ahead: Final = Lookahead()
        self.base: i64 = 0  # the position of the text being read
        self.builder = _NO_DOCUMENT
        self.repairs = RepairList()
        self.state: i64 = NOTHING
        self.state_after_comment: i64 = NOTHING
        self.comma_pos: i64 = 0
        self.fenced = False
        # What this document has needed so far.
        self.bare_keys = False
        self.bare_values = False
        self.bracket_guess = ""  # the kind of the last repair to a wrong bracket
        # The open string or word.
        self.in_key = False
        self.quote: i64 = ch.QUOTE
        self.last: i64 = ch.END
        self.odd: OddString | None = None
        self.key_end: i64 = 0
        self.word_pos: i64 = 0
        self.word_has_break = False  # it has gone on past a character that can end a word
        self.word_has_space = False
        self.word_has_commas = False
        self.word_lacks_comma = False
        # The open number, while it is a short decimal.
        self.negative = False
        self.mantissa: i64 = 0
        self.digits: i64 = 0
        self.point: i64 = -1

    def begin(self, builder: Builder, repairs: RepairList, fenced: bool) -> None:
        self.builder = builder
        self.repairs = repairs
        self.fenced = fenced
        self.state = VALUE
        self.odd = None
        self.bare_keys = self.bare_values = False
        self.bracket_guess = ""
        self.in_key = self.word_lacks_comma = False

    def open_container(self, closer: i64, i: i64) -> None:
        if self.builder.depth >= self.settings.max_depth:
            message = f"Nesting is deeper than max_depth={self.settings.max_depth}"
            raise self.error(LimitError, message, i)
        self.builder.open(closer)
        self.state = FIRST_KEY if closer == ch.CLOSE_BRACE else FIRST_ITEM

    def close_container(self) -> None:
        self.builder.close()
        self.after_value()

    def add_scalar(self, value: object) -> None:
        self.builder.add_scalar(value)
        self.after_value()

    def after_value(self) -> None:
        self.state = SEPARATOR if self.builder.depth else NOTHING

    def open_string(self, quote: i64, is_key: bool) -> None:
        self.quote = quote
        self.in_key = is_key
        self.last = ch.END
        self.state = STRING_TEXT
        if not is_key:
            self.builder.open_string()

    def add_text(self, piece: str) -> None:
        self.last = ord(piece[len(piece) - 1])
        if self.odd is None:
            self.builder.add_text(piece)
        else:
            self.odd.add(piece)

    def odd_string(self) -> OddString:
        if self.odd is None:
            self.odd = OddString(self.builder)
        return self.odd

    def close_string(self, i: i64) -> None:
        if self.odd is not None:
            self.odd.release(False)
            self.odd = None
        if self.in_key:
            self.close_key(self.builder.text.take(), i)
        else:
            self.builder.close_string()
            self.after_value()

    def close_key(self, key: str, i: i64) -> None:
        self.key_end = self.base + i
        self.builder.top.key = key
        self.in_key = False
        self.state = COLON

    def open_word(self, is_key: bool, pos: i64) -> None:
        self.in_key = is_key
        self.word_pos = pos
        self.word_has_break = self.word_has_space = self.word_has_commas = False
        self.last = ch.END
        self.state = WORD_TEXT

    def cut_off(self, message: str, i: i64) -> None:
        """End the document unfinished, if that is allowed. What is open stays open."""
        if not self.builder.has_value():
            raise self.error(TruncatedError, message, i)
        if not self.settings.allow_truncated:
            hint = "allow_truncated=True gives what came before"
            raise self.error(TruncatedError, f"{message} ({hint})", i)
        self.list_repair("truncated", self.base + i)
        self.state = NOTHING

    def mend(self, kind: str, i: i64) -> None:
        """List a repair at index `i`, or refuse it if repair is off."""
        self.mend_at(kind, self.base + i, i)

    def mend_at(self, kind: str, pos: i64, i: i64) -> None:
        """The same, where the fault lies back at `pos` and only shows at index `i`."""
        if not self.repair:
            fault = kind.replace("_", " ")
            raise self.error(ParseError, f"Not valid JSON: {fault} (repair=True mends this)", i)
        self.list_repair(kind, pos)

    def list_repair(self, kind: str, pos: i64) -> None:
        if not self.settings.list_repairs:
            return
        builder = self.builder
        if builder.forgot:
            self.repairs.trim(self.settings.on_repair is not None)
        key = builder.top.slot() if builder.depth and self._is_in_member() else None
        self.repairs.add(kind, pos, builder.place(), key)

    def open_comment(self, text: str, i: i64) -> i64:
        self.mend("comment", i)
        self.state_after_comment = self.state
        if ord(text[i]) == ch.SLASH and ord(text[i + 1]) == ch.STAR:
            self.state = BLOCK_COMMENT
            return i + 2
        self.state = LINE_COMMENT
        return i + 1

    def drop_extra_closer(self, i: i64) -> None:
        """A closer after the root."""
        if self.bracket_guess:
            message = "The brackets do not balance, so the nesting is unclear"
            raise self.error(AmbiguousError, message, i)
        self.mend("extra_bracket", i)

    def behind(self, i: i64, size: i64 = REACH) -> str:
        """The text just before index `i`, whichever chunks it came in."""
        return self.source.between(self.base + i - size, self.base + i)

    def _is_in_member(self) -> bool:
        state = self.state_after_comment if self.state >= LINE_COMMENT else self.state
        in_value = state >= STRING_TEXT and not self.in_key
        after_key = state == COLON or (state == VALUE and self.builder.top.is_object)
        return in_value or after_key

    def error(self, kind: type[ParseError], message: str, i: i64) -> ParseError:
        path = self.builder.path(self._is_in_member())
        return self.source.error(kind, message, self.base + i, path, self.builder.plain())
