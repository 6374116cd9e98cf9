"""What a whole unquoted word becomes: a key, a literal, a number or a string."""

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
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64

CURRENCIES: Final = "$€£¥"

# Half a literal, a malformed number, or a Python string with a prefix.
_BROKEN: Final = re.compile(r"tru|fals?|nul|[+-]+[0-9.]*|\.|[+-]?[0-9.]+[eE][+-]?|[ubrf]'.*")
_KEY_ESCAPE: Final = re.compile(r"((?:\\u[0-9a-fA-F]{4})+)|\\_")
_LEADING_ZERO: Final = re.compile(r"[+-]?0[0-9_]")
_TO_ASCII: Final = str.maketrans("−–－．０１２３４５６７８９", "---.0123456789")


def end_word(s: Scan, i: i64, may_be_text: bool = True) -> None:
    word = s.builder.text.take()
    if _is_ellipsis(word) or (word == "etc." and not s.builder.top.is_object):
        _skip_ellipsis(s, i)
    elif s.in_key:
        s.mend_at("unquoted_key", s.word_pos, i)
        s.bare_keys = True
        add_text_word(s, _KEY_ESCAPE.sub(_unescape, word) if "\\" in word else word, i)
    elif is_json_number(word):
        s.add_scalar(_number(s, word, i))
    elif word in JSON_CONSTANTS:
        s.add_scalar(JSON_CONSTANTS[word])
    elif word in FOREIGN_CONSTANTS:
        s.mend_at("constant", s.word_pos, i)
        s.add_scalar(FOREIGN_CONSTANTS[word])
    elif LOOSE_NUMBER.fullmatch(_in_ascii(word)) and (s.builder.depth or not s.settings.extract):
        word = _in_ascii(word)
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
        add_text_word(s, word, i)
    s.word_lacks_comma = False


def _in_ascii(word: str) -> str:
    return word if word.isascii() else word.translate(_TO_ASCII)


def _unescape(found: re.Match[str]) -> str:
    """Markdown escapes an underscore, and JSON5 a letter."""
    if not found[1]:
        return "_"
    return bytes.fromhex(found[1].replace("\\u", "")).decode("utf-16-be", "replace")


def _cannot_be_text(s: Scan, word: str) -> bool:
    if s.builder.depth == 0 or s.word_lacks_comma:
        return True
    if s.word_has_commas and word[0] not in CURRENCIES:
        return True
    return _BROKEN.fullmatch(word) is not None or (word.endswith(".") and is_scalar(word[:-1]))


def add_text_word(s: Scan, word: str, i: i64) -> None:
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
