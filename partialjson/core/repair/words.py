"""Where unquoted text ends."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.core.repair import upcoming
from partialjson.core.repair import verdict as do
from partialjson.core.repair.context import Context
from partialjson.core.repair.literals import is_scalar
from partialjson.core.repair.upcoming import NOT_FOUND, is_comment
from partialjson.core.repair.verdict import Verdict, refuse
from partialjson.core.repair.word_values import CURRENCIES, at_word_end

if TYPE_CHECKING:
    from mypy_extensions import i64

_FIRST_GROUP: Final = rf"[+-]?(?P<currency>[{CURRENCIES}]?)[1-9][0-9]{{0,2}}"


def starts_word(c: i64) -> bool:
    if c > ch.LAST_ASCII:
        return ch.is_word_part(c)
    return ch.is_ascii_alnum(c) or ch.is_one_of(c, "_$.+-/#@~\\")


def is_inside_word(c: i64) -> bool:
    """Whether a word goes on through `c` with no rule being asked."""
    return c != ch.BACKSLASH and c != ch.EQUALS and ch.is_word_part(c)


def at_break(here: Context, i: i64) -> Verdict:
    a = here.ahead
    c = a.at(i)
    if here.word.last == ch.END:
        end = i + 1
    elif here.depth() == 0:
        end = i
    elif c == ch.BACKSLASH:
        end = i if upcoming.is_escaped_space(a, i) else i + 1
    elif ch.straight_quote(c) == ch.QUOTE or (ch.is_quote(c) and here.in_key):
        return _at_quote(here, i)
    else:
        end = _key_goes_on_to(here, i, c) if here.in_key else _value_goes_on_to(here, i, c)
    return at_word_end(here, i) if end == i else Verdict(do.EXTEND_WORD, end, a.text[i:end])


def _key_goes_on_to(here: Context, i: i64, c: i64) -> i64:
    a = here.ahead
    if c == ch.SLASH:
        return i if is_comment(a, i) else i + 1
    end = a.skip_blanks(i)
    return end if ch.is_alnum(a.at(end)) else i


def _value_goes_on_to(here: Context, i: i64, c: i64) -> i64:
    """The index that the word takes in from `i` on: `i` itself if it ends there."""
    a = here.ahead
    if c == ch.COMMA:
        return i + 1 if _is_thousands_comma(here, i) else i
    if ch.is_space(c):
        return _past_inner_space(here, i)
    if c == ch.SLASH:
        return i if is_comment(a, i) and _is_scalar_so_far(here) else i + 1
    if c == ch.TILDE:
        return i if upcoming.is_fence(a, i) else i + 1
    is_apostrophe = ch.is_quote(c) and ch.is_alnum(a.at(i + 1))
    return i + 1 if is_apostrophe or c == ch.COLON or c == ch.EQUALS else i


def _is_scalar_so_far(here: Context) -> bool:
    # Only at the word's first break, or a long word would be read again at each one.
    return not here.word.has_break and is_scalar(here.text())


def _is_thousands_comma(here: Context, i: i64) -> bool:
    if not ch.is_digit(here.word.last):
        return False
    if not here.word.has_commas:
        first = re.fullmatch(_FIRST_GROUP, here.text())
        # In an array, commas part plain numbers.
        if first is None or not (here.top().is_object or first["currency"]):
            return False
    a = here.ahead
    end = a.skip_any(i + 1, "0123456789")
    return end == i + 4 and not ch.is_colon(a.at(end))


def _past_inner_space(here: Context, i: i64) -> i64:
    a = here.ahead
    if not here.repair:
        return i
    end = a.skip_blanks(i)
    c = a.at(end)
    is_tag = ch.is_alnum(a.at(end + 1))  # as in `Apt #5` and `on #general`
    if (is_comment(a, end) and not is_tag) or not (is_inside_word(c) or c == ch.SLASH):
        return i
    # A thin or invisible space does not part two numbers.
    if a.at(i) > ch.LAST_ASCII or not _is_scalar_so_far(here):
        return end
    # `3 days` is one value; in `3 "b"`, `3 b: 4` and `[3 4]` a comma is missing.
    is_text = ch.is_alnum(c) and upcoming.after_bare_key(a, end) == NOT_FOUND
    return end if is_text and here.top().is_object else i


def _at_quote(here: Context, i: i64) -> Verdict:
    """A quote against the end of a word closes a string whose opening quote is missing."""
    a, word = here.ahead, here.text()
    after = a.at(a.skip_space(i + 1))
    closes = ch.is_colon(after) if here.in_key else ch.is_comma(after) or ch.is_closer(after)
    if _is_scalar_so_far(here) and not here.in_key:
        if here.top().is_object and not closes:
            return at_word_end(here, i)
        message = "A quote after a number or literal is stray, or lacks its opener"
        return refuse(AmbiguousError, message)
    if not closes:
        return refuse(ParseError, f"{word[:40]!r} is not a JSON value")
    if "\\" in word:
        return refuse(AmbiguousError, "With no opening quote, a backslash may or may not escape")
    verdict = Verdict(do.END_AS_TEXT, i + 1, word)
    return verdict.mends("missing_quote", do.GUESS).back_at(here.word.pos)
