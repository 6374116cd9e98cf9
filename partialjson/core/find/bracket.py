"""A bracket in prose, classified for the rules in `rules.py`.

Each fact is one bit of its group, so that a rule can name several. The body and what follows it
are looked at only if a rule asks, since waiting for them would hold a document back.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core.find.wording import CORRECTING, introduction, is_correction
from partialjson.core.lookahead import Lookahead
from partialjson.core.repair import upcoming
from partialjson.core.repair.literals import is_constant, is_scalar
from partialjson.core.repair.upcoming import NOT_FOUND

if TYPE_CHECKING:
    from mypy_extensions import i64

# Its position.
OPENS_JSON_FENCE: Final = 1
STARTS_LINE: Final = 2  # or comes right after another value
IN_SENTENCE: Final = 4
AFTER_NAME: Final = 8  # rows[
QUOTED: Final = 16  # "["   <![CDATA[

# The best document before it.
NO_LEADER: Final = 1  # or none that matters here
OBJECT_LEADS: Final = 2
NUMBERS_LEAD: Final = 4

# How it opens.
KEY: Final = 1  # {"a"   {a: 1   [{"a"
ITEM: Final = 2  # ["a"   [[1, 2]   or nothing, where the text ends
BARE_KEY: Final = 4  # {a: b   {"a", "b"}
LIKELY_ITEM: Final = 8  # [1,   [true,   [`a`
LINE_BREAK: Final = 16  # or a comment
EMPTY: Final = 32
OTHER: Final = 64

# Its body, up to the first closer.
VALUES: Final = 1  # [a, "b"   {a: b, c: 1   [0.5, 1, 2]
NUMBERS: Final = 2  # [4, 5, 6]   [0.5, 1]: as a citation or an interval has them
MARK: Final = 4  # [4]   [ ]: as a footnote or a checkbox has
ONE_VALUE: Final = 8  # [true]   []
WORD_LIST: Final = 16  # [a, b]
WORDS: Final = 32  # [INFO]   {name}
UNCLOSED: Final = 64  # [a, b   { a

# What follows its closer.
LINE_END: Final = 1
PUNCTUATION: Final = 2
NEW_SENTENCE: Final = 4
MORE_WORDS: Final = 8

_NOT_YET: Final = 0


@final
class Bracket:
    """Its facts are void if the look-ahead was starved."""

    def __init__(self, a: Lookahead, i: i64, position: i64, before: str, leader: i64) -> None:
        self._a: Final = a
        self._is_brace: Final = a.at(i) == ch.OPEN_BRACE
        self._start: Final[i64] = i
        self._stop: i64 = i  # where the body ends
        self._before: Final = before
        self.position: Final[i64] = self._refine(position)
        self.leader: Final[i64] = leader
        self._introduction: i64 = _NOT_YET
        self._opening: i64 = _NOT_YET
        self._body: i64 = _NOT_YET

    def introduction(self) -> i64:
        if self._introduction == _NOT_YET:
            self._introduction = introduction(self._before)
            if self.leader == NUMBERS_LEAD and is_correction(self._before):
                self._introduction |= CORRECTING
        return self._introduction

    def opening(self) -> i64:
        if self._opening == _NOT_YET:
            read = _opening_of_object if self._is_brace else _opening_of_array
            self._opening = read(self._a, self._start)
        return self._opening

    def body(self) -> i64:
        if self._body == _NOT_YET:
            self._body = self._read_body()
        return self._body

    def follower(self) -> i64:
        a = self._a
        self.body()
        end = a.skip_any(self._stop, "]}")
        c = a.at(a.skip_any(end, "[], \t0123456789"))  # further marks: [1][2]
        if c < 0 or ch.is_one_of(c, "\r\n`<;"):
            return LINE_END
        c = a.at(a.skip_blanks(end))
        if ch.is_lower(c):
            return MORE_WORDS
        return NEW_SENTENCE if ch.is_alnum(c) else PUNCTUATION

    def _refine(self, position: i64) -> i64:
        if position != IN_SENTENCE:
            return position
        a, before = self._a, self._before
        last: i64 = ord(before[-1])
        if before.endswith("<![CDATA"):
            return QUOTED
        if ch.is_quote(last) and a.at(self._start + 1) == last:
            return IN_SENTENCE if ch.is_alnum(a.at(self._start + 2)) else QUOTED
        is_name = ch.is_ascii_alnum(last) or before.endswith(("_", ")", '"]', "']"))
        return AFTER_NAME if is_name and not self._is_brace else IN_SENTENCE

    def _read_body(self) -> i64:
        a = self._a
        first = a.skip_any(self._start, "[{")
        self._stop = stop = a.find_any(first, '[]{})"\n')
        c = a.at(stop)
        text = a.text[first:stop].replace("，", ",").replace("、", ",")
        if self._holds_values(first, stop):
            return VALUES
        words = text.replace(",", " ").split()
        if c == ch.CLOSE_PAREN:
            return WORDS
        if ch.is_closer(c):
            return _closed_body(text, words, self._is_brace)
        if len(words) > 1 and _are_scalars(words[:-1]):
            return VALUES
        goes_on = self._is_brace or c == ch.END or "," in text or _are_scalars(words)
        return UNCLOSED if goes_on else WORDS

    def _holds_values(self, i: i64, stop: i64) -> bool:
        """Whether a string, container or member comes after a first part that is none."""
        a = self._a
        if a.at(stop) == ch.QUOTE and ch.is_one_of(a.at(stop + 1), ",]"):
            return self.position == STARTS_LINE  # the first quote is missing
        if self._is_brace and upcoming.after_quoted_key(a, stop) != NOT_FOUND:
            return True
        while i < stop:
            i += 1
            if a.at(i - 1) == ch.COMMA:
                i = a.skip_blanks(i)
                if ch.is_quote(a.at(i)) or ch.is_opener(a.at(i)):
                    return True
                if self._is_brace and upcoming.is_clear_value(a, upcoming.after_bare_key(a, i)):
                    return True
        return False


def kind_of_leader(last_mark: str) -> i64:
    return OBJECT_LEADS if last_mark == "}" else NUMBERS_LEAD if last_mark.isdigit() else NO_LEADER


def _closed_body(text: str, words: list[str], is_brace: bool) -> i64:
    if not text:
        return ONE_VALUE
    if is_brace:
        return WORDS
    if not _are_scalars(words):
        return WORD_LIST if "," in text and not text.endswith((".", "!", "?")) else WORDS
    are_whole = all([word.isdigit() for word in words])
    if len(words) < 2:
        return MARK if are_whole else ONE_VALUE
    return NUMBERS if are_whole or (len(words) == 2 and not is_constant(words[0])) else VALUES


def _are_scalars(words: list[str]) -> bool:
    return all([is_scalar(word) for word in words])


def _opening_of_object(a: Lookahead, i: i64) -> i64:
    first = upcoming.skip_gap(a, i + 1)
    if a.at(first) == ch.OPEN_BRACE:
        first = a.skip_space(first + 1)
    c = a.at(first)
    if ch.is_quote(c):
        end = upcoming.after_quoted(a, first)
        is_name = end != NOT_FOUND and ch.is_one_of(a.at(end), ",}")
        return BARE_KEY if is_name and a.at(a.find_any(end, ":{[}")) == ch.CLOSE_BRACE else KEY
    if c < 0 or a.spells(first, '\\"'):
        return KEY
    if c == ch.CLOSE_BRACE:
        return EMPTY
    value = upcoming.after_bare_key(a, first)
    if upcoming.is_clear_value(a, value):
        return KEY
    if value != NOT_FOUND:
        return BARE_KEY
    return LINE_BREAK if _breaks_line(a, i, first) else OTHER


def _opening_of_array(a: Lookahead, i: i64) -> i64:
    first = upcoming.skip_gap(a, i + 1)
    is_nested = False
    while a.at(first) == ch.OPEN_BRACKET or a.at(first) == ch.OPEN_PAREN:
        is_nested = True
        first = upcoming.skip_gap(a, first + 1)
    c = a.at(first)
    if c == ch.OPEN_BRACE:
        return OTHER if _opening_of_object(a, first) == OTHER else KEY
    if c < 0 or ch.is_quote(c) or a.spells(first, '\\"'):
        return ITEM
    if _breaks_line(a, i, first):
        return LINE_BREAK
    if c == ch.CLOSE_BRACKET and first == i + 1:
        return EMPTY
    end = upcoming.after_quoted(a, first)
    if end != NOT_FOUND:  # in backticks, as the text of a link may be too
        return OTHER if a.spells(end, "](") else LIKELY_ITEM
    end = first if c == ch.CLOSE_BRACKET else upcoming.after_scalar(a, first)
    if end == NOT_FOUND:
        return OTHER
    if is_nested:  # `[[1]]` may be a footnote
        is_single = a.spells(end, "]]") and not ch.is_comma(a.at(a.skip_any(end, "] ")))
        return OTHER if is_single else ITEM
    c = a.at(a.skip_blanks(end))
    return LIKELY_ITEM if ch.is_comma(c) or c == ch.FAR else OTHER


def _breaks_line(a: Lookahead, i: i64, first: i64) -> bool:
    return a.line_ends(i, first) > 0 or (a.at(first) != ch.HASH and upcoming.is_comment(a, first))
