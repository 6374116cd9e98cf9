"""Unquoted text: literals, numbers that are not short decimals, and bare keys and values."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core.errors import AmbiguousError, LimitError, ParseError, TruncatedError
from partialjson.core.options import MAX_DIGITS
from partialjson.core.repair.literals import (
    FOREIGN_CONSTANTS,
    JSON_CONSTANTS,
    LOOSE_NUMBER,
    is_json_number,
    is_scalar,
)
from partialjson.core.repair.shapes import NOT_FOUND, after_bare_key, is_comment, is_fence
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64

_BROKEN_SCALAR: Final = re.compile(r"tru|fals?|nul|[+-]+[0-9.]*|\.|[+-]?[0-9.]+[eE][+-]?")
_FIRST_GROUP: Final = re.compile(r"[+-]?[1-9][0-9]{0,2}")
_KEY_ESCAPE: Final = re.compile(r"((?:\\u[0-9a-fA-F]{4})+)|\\_")
_LEADING_ZERO: Final = re.compile(r"[+-]?0[0-9_]")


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
        is_number = ch.is_digit(ord(text[i - 1]))
        s.add_text(text[start:i] if is_number else s.keys.slice(text, start, i))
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
    if not (s.repair and s.builder.top.is_object and ch.is_digit(s.last)):
        return False
    if not (s.word_has_commas or _FIRST_GROUP.fullmatch(s.builder.text.read())):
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
    if is_comment(a, end) or not (ch.is_word_part(c) or c == ch.SLASH):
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
    if not (ch.is_colon(after) if s.in_key else ch.is_comma(after) or ch.is_closer(after)):
        end_word(s, i, _is_scalar_so_far(s))
        return i
    if not s.in_key and _is_scalar_so_far(s):
        raise s.error(
            AmbiguousError, "A quote after a number or literal is stray, or lacks its opener", i
        )
    if "\\" in s.builder.text.read():
        raise s.error(AmbiguousError, "With no opening quote, a backslash may or may not escape", i)
    s.mend_at("missing_quote", s.word_pos, i)
    _add_text_word(s, s.builder.text.take(), i)
    return i + 1


def end_word(s: Scan, i: i64, may_be_text: bool = True) -> None:
    word = s.builder.text.take()
    if _is_ellipsis(word):
        _skip_ellipsis(s, i)
    elif s.in_key:
        s.mend_at("unquoted_key", s.word_pos, i)
        s.bare_keys = True
        _add_text_word(s, _KEY_ESCAPE.sub(_unescape, word) if "\\" in word else word, i)
    elif is_json_number(word):
        s.add_scalar(_number(s, word, i))
    elif word in JSON_CONSTANTS:
        s.add_scalar(JSON_CONSTANTS[word])
    elif word in FOREIGN_CONSTANTS:
        s.mend_at("constant", s.word_pos, i)
        s.add_scalar(FOREIGN_CONSTANTS[word])
    elif LOOSE_NUMBER.fullmatch(word) and (s.builder.depth or not s.settings.extract):
        if _LEADING_ZERO.match(word):
            raise s.error(AmbiguousError, "A number with a leading zero may be a code or octal", i)
        s.mend_at("number", s.word_pos, i)
        s.add_scalar(_number(s, word.replace("_", "").replace(",", "").lstrip("+"), i))
    elif not may_be_text or _cannot_be_text(s, word):
        hint = "" if s.builder.depth else " (extract=True looks for JSON in other text)"
        raise s.error(ParseError, f"{word[:40]!r} is not a JSON value{hint}", i)
    else:
        s.mend_at("unquoted_value", s.word_pos, i)
        s.bare_values = True
        _add_text_word(s, word, i)
    s.word_lacks_comma = False


def _unescape(found: re.Match[str]) -> str:
    """Markdown escapes an underscore, and JSON5 a letter."""
    return (
        bytes.fromhex(found[1].replace("\\u", "")).decode("utf-16-be", "replace")
        if found[1]
        else "_"
    )


def _cannot_be_text(s: Scan, word: str) -> bool:
    if s.builder.depth == 0 or s.word_lacks_comma or s.word_has_commas:
        return True
    return _BROKEN_SCALAR.fullmatch(word) is not None


def _add_text_word(s: Scan, word: str, i: i64) -> None:
    s.word_lacks_comma = False
    if s.in_key:
        s.close_key(word, i)
    else:
        s.builder.open_string()
        s.builder.add_text(word)
        s.close_string(i)


def _is_ellipsis(word: str) -> bool:
    first: i64 = ord(word[0])
    last: i64 = ord(word[-1])
    if first == ch.ELLIPSIS or last == ch.ELLIPSIS:
        return True
    return (first == ch.DOT and word.startswith("...")) or (last == ch.DOT and word.endswith("..."))


def _skip_ellipsis(s: Scan, i: i64) -> None:
    if not (s.settings.allow_truncated and s.builder.depth):
        message = "'...' stands for missing data (allow_truncated=True gives the rest)"
        raise s.error(TruncatedError, message, i)
    s.mend_at("truncated", s.word_pos, i)
    s.in_key = False
    s.after_value()


def _number(s: Scan, word: str, i: i64) -> object:
    has_point = ch.is_one_of(ch.DOT, word)
    is_hex = not has_point and ("x" in word or "X" in word)
    if has_point or (not is_hex and ("e" in word or "E" in word)):
        parse_float = s.settings.parse_float
        if parse_float is None:
            return float(word)
        try:
            return parse_float(word)
        except ArithmeticError as error:  # Decimal has a limit on exponents
            raise s.error(LimitError, "A number is out of range for parse_float", i) from error
    too_long = f"An integer has more than {MAX_DIGITS} digits"
    # Five hex digits are a little over six decimal ones.
    if len(word.lstrip("-")) > (MAX_DIGITS * 4 // 5 if is_hex else MAX_DIGITS):
        raise s.error(LimitError, too_long, i)
    try:
        return int(word, 16 if is_hex else 10)
    except ValueError as error:  # the interpreter's own limit has been lowered
        raise s.error(LimitError, str(error), i) from error
