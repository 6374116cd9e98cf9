"""What an unquoted word stands for."""

from __future__ import annotations

import math
import re
from typing import Final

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

JSON_NUMBER: Final = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
LOOSE_NUMBER: Final = re.compile(
    rf"[+-]?(?:0[xX][0-9a-fA-F]+|(?:{_RUN}(?:,[0-9]{{3}})*(?:\.(?:{_RUN})?)?|\.{_RUN})(?:[eE][+-]?[0-9]+)?)"
)


def is_constant(word: str) -> bool:
    return word in JSON_CONSTANTS or word in FOREIGN_CONSTANTS


def is_scalar(word: str) -> bool:
    return is_constant(word) or LOOSE_NUMBER.fullmatch(word) is not None
