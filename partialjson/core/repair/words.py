"""Where unquoted text ends."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core.errors import AmbiguousError
from partialjson.core.repair.literals import is_scalar
from partialjson.core.repair.upcoming import NOT_FOUND, after_bare_key, is_comment, is_fence
from partialjson.core.repair.word_values import CURRENCIES, add_text_word, end_word
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64

_FIRST_GROUP: Final = re.compile(rf"[+-]?(?P<currency>[{CURRENCIES}]?)[1-9][0-9]{{0,2}}")


def starts_word(c: i64) -> bool:
    if c > ch.LAST_ASCII:
        return ch.is_word_part(c)
    return ch.is_ascii_alnum(c) or ch.is_one_of(c, "_$.+-/#@~\\")


def read_word(s: Scan, text: str, i: i64) -> i64:
    n: i64 = len(text)
    start = i
    while i < n and ch.is_word_part(ord(text[i])):
        i += 1
    if i > start:
        s.add_text(text[start:i])
    if i == n:
        return n
    c: i64 = ord(text[i])
    s.ahead.open(text, i)
    if s.last == ch.END:
        end = i + 1  # its first character is `/` or `~`
    elif (
        s.builder.depth == 0
        or ch.is_closer(c)
        or ch.is_line_end(c)
        or (c == ch.COLON if s.in_key else c == ch.COMMA and not ch.is_digit(s.last))
    ):
        end = i
    elif ch.straight_quote(c) == ch.QUOTE or (ch.is_quote(c) and s.in_key):
        return _read_quote(s, i)
    else:
        end = _key_goes_on_to(s, i, c) if s.in_key else _value_goes_on_to(s, i, c)
    if s.ahead.starved:
        return i
    if end == i:
        end_word(s, i)
    else:
        s.word_has_break = s.word_has_break or c != ch.COMMA
        s.word_has_space = s.word_has_space or ch.is_space(c)
        s.word_has_commas = s.word_has_commas or c == ch.COMMA
        s.add_text(text[i:end])
    return end


def _key_goes_on_to(s: Scan, i: i64, c: i64) -> i64:
    a = s.ahead
    if c == ch.SLASH:
        return i if is_comment(a, i) else i + 1
    end = a.skip_blanks(i)
    return end if end > i and ch.is_alnum(a.at(end)) else i


def _value_goes_on_to(s: Scan, i: i64, c: i64) -> i64:
    """The index that the word takes in from `i` on: `i` itself if it ends there."""
    a = s.ahead
    if c == ch.COMMA:
        return i + 1 if _is_thousands_comma(s, i) else i
    if ch.is_space(c):
        return _past_inner_space(s, i)
    if c == ch.SLASH:
        return i if is_comment(a, i) and _is_scalar_so_far(s) else i + 1
    if c == ch.TILDE:
        return i if is_fence(a, i) else i + 1
    if c == ch.COLON:
        # Inside a time or a URL. After words, it more likely follows a key.
        follows_key = ch.is_space(a.at(i + 1)) or (s.word_has_space and not ch.is_digit(s.last))
        return i if follows_key else i + 1
    return i + 1 if ch.is_quote(c) and ch.is_alnum(a.at(i + 1)) else i


def _is_scalar_so_far(s: Scan) -> bool:
    # Only at the word's first break, or a long word would be read again at each one.
    return not s.word_has_break and is_scalar(s.builder.text.read())


def _is_thousands_comma(s: Scan, i: i64) -> bool:
    if not (s.repair and ch.is_digit(s.last)):
        return False
    if not s.word_has_commas:
        first = _FIRST_GROUP.fullmatch(s.builder.text.read())
        # In an array, commas part plain numbers.
        if first is None or not (s.builder.top.is_object or first["currency"]):
            return False
    a = s.ahead
    end = a.skip_any(i + 1, "0123456789")
    return end == i + 4 and not ch.is_colon(a.at(end))


def _past_inner_space(s: Scan, i: i64) -> i64:
    a = s.ahead
    if not s.repair:
        return i
    end = a.skip_blanks(i)
    c = a.at(end)
    is_numero = c == ch.HASH and ch.is_digit(a.at(end + 1)) and not _is_scalar_so_far(s)
    if (is_comment(a, end) and not is_numero) or not (ch.is_word_part(c) or c == ch.SLASH):
        return i
    if _is_scalar_so_far(s):
        # `3 days` is one value; in `3 "b"`, `3 b: 4` and `[3 4]` a comma is missing.
        is_text = ch.is_alnum(c) and not ch.is_digit(c) and after_bare_key(a, end) == NOT_FOUND
        return end if is_text and s.builder.top.is_object else i
    return end


def _read_quote(s: Scan, i: i64) -> i64:
    """A quote against the end of a word closes a string whose opening quote is missing."""
    a = s.ahead
    after = a.at(a.skip_space(i + 1))
    if a.starved:
        return i
    closes = ch.is_colon(after) if s.in_key else ch.is_comma(after) or ch.is_closer(after)
    after_scalar = _is_scalar_so_far(s)
    if not closes and (s.builder.top.is_object or not after_scalar):
        end_word(s, i, after_scalar)
        return i
    if not s.in_key and after_scalar:
        raise s.error(
            AmbiguousError, "A quote after a number or literal is stray, or lacks its opener", i
        )
    if "\\" in s.builder.text.read():
        raise s.error(AmbiguousError, "With no opening quote, a backslash may or may not escape", i)
    s.mend_at("missing_quote", s.word_pos, i)
    add_text_word(s, s.builder.text.take(), i)
    return i + 1
