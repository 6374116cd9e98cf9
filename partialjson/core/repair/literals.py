"""What an unquoted word stands for."""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch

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

LOOSE_NUMBER: Final = re.compile(
    rf"[+-]?(?:0[xX][0-9a-fA-F]+|(?:{_RUN}(?:,[0-9]{{3}})*(?:\.(?:{_RUN})?)?|\.{_RUN})(?:[eE][+-]?[0-9]+)?)"
)


def is_constant(word: str) -> bool:
    return word in JSON_CONSTANTS or word in FOREIGN_CONSTANTS


def is_scalar(word: str) -> bool:
    return is_json_number(word) or is_constant(word) or LOOSE_NUMBER.fullmatch(word) is not None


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
