"""What an unquoted word stands for."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

from partialjson.core import chars as ch
from partialjson.core.options import MAX_DIGITS

if TYPE_CHECKING:
    from mypy_extensions import i64

JSON_CONSTANTS: Final[dict[str, object]] = {"true": True, "false": False, "null": None}

FOREIGN_CONSTANTS: Final[dict[str, object]] = {
    "True": True,
    "TRUE": True,
    "False": False,
    "FALSE": False,
    "None": None,
    "Null": None,
    "NULL": None,
    "undefined": None,
    "NaN": math.nan,
    "+NaN": math.nan,
    "-NaN": math.nan,
    "nan": math.nan,
    "Infinity": math.inf,
    "+Infinity": math.inf,
    "-Infinity": -math.inf,
    "inf": math.inf,
    "-inf": -math.inf,
}

_RUN: Final = r"[0-9]+(?:_[0-9]+)*"

_LOOSE_NUMBER: Final = re.compile(
    r"[+-]?(?:0[xX][0-9a-fA-F]+|"
    rf"(?:{_RUN}(?:,[0-9]{{3}})*(?:\.(?:{_RUN})?)?|\.{_RUN})(?:[eE][+-]?[0-9]+)?)"
)


def is_constant(word: str) -> bool:
    return word in JSON_CONSTANTS or word in FOREIGN_CONSTANTS


def is_scalar(word: str) -> bool:
    return is_constant(word) or is_loose_number(word)


def is_loose_number(word: str) -> bool:
    return _LOOSE_NUMBER.fullmatch(word) is not None


def has_leading_zero(number: str) -> bool:
    start: i64 = 1 if ch.is_one_of(_at(number, 0), "+-") else 0
    return _at(number, start) == ch.ZERO and ch.is_one_of(_at(number, start + 1), "0123456789_")


def number_of(text: str, parse_float: Callable[[str], Any] | None) -> object:
    """The value of a JSON number or a loose one. Raises `OverflowError` if it is out of range."""
    if not is_json_number(text):
        text = text.replace("_", "").replace(",", "").lstrip("+")
    is_hex = "x" in text or "X" in text
    if not is_hex and ("." in text or "e" in text or "E" in text):
        try:
            return float(text) if parse_float is None else parse_float(text)
        except ArithmeticError as error:  # Decimal has a limit on exponents
            raise OverflowError("A number is out of range for parse_float") from error
    # Five hex digits are a little over six decimal ones.
    if len(text.lstrip("-")) > (MAX_DIGITS * 4 // 5 if is_hex else MAX_DIGITS):
        raise OverflowError(f"An integer has more than {MAX_DIGITS} digits")
    try:
        return int(text, 16 if is_hex else 10)
    except ValueError as error:  # the interpreter's own limit has been lowered
        raise OverflowError(str(error)) from error


def is_json_number(word: str) -> bool:
    """Written out, since a regular expression would take longer than reading the number does."""
    start: i64 = 1 if _at(word, 0) == ch.MINUS else 0
    i = start + 1 if _at(word, start) == ch.ZERO else _after_digits(word, start)
    if i > start and _at(word, i) == ch.DOT:
        start = i + 1
        i = _after_digits(word, start)
    if i > start and ch.is_one_of(_at(word, i), "eE"):
        start = i + 2 if ch.is_one_of(_at(word, i + 1), "+-") else i + 1
        i = _after_digits(word, start)
    return i > start and i == len(word)


def _at(word: str, i: i64) -> i64:
    return ord(word[i]) if i < len(word) else ch.END


def _after_digits(word: str, i: i64) -> i64:
    while ch.is_digit(_at(word, i)):
        i += 1
    return i
