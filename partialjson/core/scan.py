"""The steps that valid JSON and repairs both take through a document."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core import states as st
from partialjson.core.builder import Builder
from partialjson.core.errors import AmbiguousError, LimitError, ParseError, TruncatedError
from partialjson.core.options import Settings
from partialjson.core.repair.context import Context
from partialjson.core.repair.guesses import Guesses
from partialjson.core.repair.verdict import LAST_NESTING, NESTING
from partialjson.core.repairs import RepairList
from partialjson.core.source import Source
from partialjson.core.tokens import OpenNumber, Quoting

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Scan(Context):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, Source(settings.max_chars))
        self.repairs = RepairList()
        self.guesses: Final = Guesses()
        self.number: Final = OpenNumber()
        self.line_start: i64 = -1  # its position, until the line has a token
        self._indent: i64 = 0

    def begin(self, builder: Builder, repairs: RepairList, fenced: bool) -> None:
        self.builder = builder
        self.repairs = repairs
        self.fenced = fenced
        self.state = st.VALUE
        self.bare_keys = self.bare_values = self.raw_backslashes = self.in_key = False
        self.line_start = -1
        self._indent = 0
        self.guesses.begin()

    def look(self, text: str, i: i64) -> Context:
        """What a rule sees from index `i`."""
        self.ahead.open(text, i)
        return self

    # Containers and members.

    def begin_line(self, i: i64, c: i64) -> None:
        """`c` is the first character of its line, white space aside."""
        above = self._indent
        self._indent = indent = self.base + i - self.line_start
        self.line_start = -1
        top = self.builder.top
        if ch.is_closer(c):
            self.guesses.meet_closing_line(top, indent, above)
        elif indent == top.member_indent:
            top.child_indent = -1
        elif not (self._is_in_member() or ch.is_one_of(c, ",/#`)")):
            self.heed(self.guesses.meet_line(self, indent), i)

    def open_container(self, closer: i64, i: i64) -> None:
        builder = self.builder
        if builder.depth >= self.settings.max_depth:
            message = f"Nesting is deeper than max_depth={self.settings.max_depth}"
            raise self.error(LimitError, message, i)
        builder.open(closer)
        builder.top.indent = self._indent
        self.guesses.tokens += 1
        self.state = st.FIRST_KEY if closer == ch.CLOSE_BRACE else st.FIRST_ITEM

    def close_container(self, i: i64) -> None:
        builder = self.builder
        frame = builder.top
        if frame.is_object and frame.count > len(frame.members):
            self.heed(self.guesses.meet_repeated_key(frame), i)
        builder.close()
        builder.top.child_indent = frame.member_indent
        self.after_value()

    def pass_comma(self, i: i64) -> None:
        self.state = st.KEY if self.builder.top.is_object else st.VALUE
        self.comma_pos = self.base + i

    def add_scalar(self, value: object) -> None:
        self.builder.add_scalar(value)
        self.after_value()

    def after_value(self) -> None:
        self.guesses.tokens += 1
        self.state = st.SEPARATOR if self.builder.depth else st.NOTHING

    # Tokens.

    def open_string(self, quoting: Quoting, is_key: bool) -> None:
        self.string.begin(quoting)
        self.in_key = is_key
        self.state = st.STRING_TEXT
        if not is_key:
            self.builder.open_string()

    def add_text(self, piece: str) -> None:
        string = self.string
        size: i64 = len(piece)
        last: i64 = ord(piece[size - 1])
        if last == ch.COLON:
            string.before_colon = string.last
            if size > 1:
                string.before_colon = ord(piece[size - 2])
        string.last = last
        if not string.is_plain:
            if string.contents is not None:
                string.contents.observe(piece)
            if string.held is not None:
                string.held.add(piece)
                return
        self.builder.add_text(piece)

    def close_string(self, i: i64) -> None:
        if self.in_key:
            self.close_key(self.builder.text.take(), i)
        else:
            self.after_string(self.builder.close_string())

    def after_string(self, value: str) -> None:
        self.after_value()
        self.guesses.last_string = value
        self.guesses.last_string_token = self.guesses.tokens

    def close_key(self, key: str, i: i64) -> None:
        self.key_end = self.base + i
        self.builder.top.key = key
        self.guesses.tokens += 1
        self.in_key = False
        self.state = st.COLON

    def close_bare_key(self, key: str, i: i64) -> None:
        self.close_key(key, i)
        self.word.end = self.key_end

    def open_word(self, is_key: bool, pos: i64) -> None:
        self.word.begin(pos)
        self.in_key = is_key
        self.state = st.WORD_TEXT

    def add_to_word(self, piece: str) -> None:
        self.word.last = ord(piece[len(piece) - 1])
        self.builder.text.add(piece)

    def open_comment(self, text: str, i: i64) -> i64:
        self.mend("comment", i)
        self.comment.state_after = self.state
        self.comment.has_odd_quote = False
        if ord(text[i]) == ch.SLASH and ord(text[i + 1]) == ch.STAR:
            self.state = st.BLOCK_COMMENT
            return i + 2
        self.state = st.LINE_COMMENT
        return i + 1

    # Repairs and errors.

    def cut_off(self, message: str, i: i64) -> None:
        """End the document unfinished, if that is allowed. What is open stays open."""
        if not self.builder.has_value():
            raise self.error(TruncatedError, message, i)
        if not self.settings.allow_truncated:
            hint = "allow_truncated=True gives what came before"
            raise self.error(TruncatedError, f"{message} ({hint})", i)
        self.list_repair("truncated", self.base + i)
        self.state = st.NOTHING

    def add_first_brace(self, i: i64) -> None:
        """Open a root whose `{` is missing, as after a prompt that ends in one."""
        self._guess_at_root("missing_bracket", NESTING, i)
        self.open_container(ch.CLOSE_BRACE, i)

    def drop_extra_closer(self, i: i64) -> None:
        """A closer after the root."""
        self._guess_at_root("extra_bracket", LAST_NESTING, i)

    def _guess_at_root(self, kind: str, sort: i64, i: i64) -> None:
        self.mend(kind, i)
        self.ahead.was_far = False  # the locator's look has no part in this
        self.heed(self.guesses.make(self, kind, sort), i)

    def mend(self, kind: str, i: i64, opens_value: bool = False) -> None:
        """List a spelling at index `i`, or refuse it if repair is off."""
        self.need_repair(kind, i)
        self.list_repair(kind, self.base + i, opens_value)

    def need_repair(self, kind: str, i: i64) -> None:
        if not self.repair:
            fault = kind.replace("_", " ")
            raise self.error(ParseError, f"Not valid JSON: {fault} (repair=True mends this)", i)

    def heed(self, contradiction: str, i: i64) -> None:
        if len(contradiction) > 0:
            raise self.error(AmbiguousError, contradiction, i)

    def list_repair(self, kind: str, pos: i64, opens_value: bool = False) -> None:
        if not self.settings.list_repairs:
            return
        builder = self.builder
        if builder.forgot:
            self.repairs.trim(self.settings.on_repair is not None)
        in_member = builder.depth > 0 and (opens_value or self._is_in_member())
        self.repairs.add(kind, pos, builder.place(), builder.top.slot() if in_member else None)

    def error(self, kind: type[ParseError], message: str, i: i64) -> ParseError:
        path = self.builder.path(self._is_in_member())
        return self.source.error(kind, message, self.base + i, path, self.builder.plain())

    def _is_in_member(self) -> bool:
        state = self.comment.state_after if self.state >= st.LINE_COMMENT else self.state
        in_value = state >= st.STRING_TEXT and not self.in_key
        after_key = state == st.COLON or (state == st.VALUE and self.builder.top.is_object)
        return in_value or after_key
