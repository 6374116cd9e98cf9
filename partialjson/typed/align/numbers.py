"""Gives each number the form that its place needs: its text, all its digits, or a plain value."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.spelled_number import LeadingZero, Spelled, SpelledFloat
from partialjson.typed.align.alignment import NUMBER_SPELLING, Alignment
from partialjson.typed.schema import node as kinds
from partialjson.typed.schema.node import Node

if TYPE_CHECKING:
    from mypy_extensions import i64

# A last zero, many digits or an exponent. Each starts with a literal, which is found far faster.
_INEXACT: Final = [
    re.compile(r"\.(?:[0-9]*0(?![0-9])|[0-9]{8}|(?<=[0-9]{8}\.))"),
    re.compile(r"e(?<=[0-9]e)"),
    re.compile(r"E(?<=[0-9]E)"),
]


@final
class NumberAligner:
    def __init__(self, has_decimals: bool) -> None:
        self.is_for_views = False  # numbers stay numbers, where validation needs their digits
        self.keeps_spelling = False  # another schema will read the result
        self.knows_spelling = True  # a plain float was written as its `repr`
        self._has_decimals: Final = has_decimals

    def needs_decimal(self, choices: list[Node], number: object) -> bool:
        """Whether only a `Decimal` among a union's choices can hold all the digits."""
        if self.is_for_views or not _loses_digits(number):
            return False
        found = [one.kind for one in choices]
        return kinds.DECIMAL in found and kinds.FLOAT not in found

    def align(self, node: Node, number: Any, mends: bool, now: Alignment) -> object:
        kind = node.kind
        if (kind == kinds.TEXT or kind == kinds.STRING or kind == kinds.LABEL) and mends:
            is_refused = isinstance(number, LeadingZero) or not (
                node.coerces or (kind == kinds.LABEL and node.fits(number))
            )
            text = self._spelling(number, now) if is_refused else None
            if text is not None and (kind != kinds.LABEL or text in node.labels):
                now.note(NUMBER_SPELLING)
                return text
        if self.keeps_spelling:
            return number
        if isinstance(number, LeadingZero):
            now.note_leading_zero()
            return str(number)
        if isinstance(number, int):
            return int(number)
        may_be_decimal = self._has_decimals and (kind == kinds.DECIMAL or kind == kinds.OPAQUE)
        if _is_float(number) and not may_be_decimal:
            return _plain_float(number)
        return number if self.is_for_views else self._for_validation(kind, number, now)

    def _for_validation(self, kind: i64, number: Any, now: Alignment) -> object:
        """A float that may be for a `Decimal` field, or what `parse_float` has made."""
        if not (_is_float(number) or isinstance(number, Decimal)):
            now.is_json = False
            return number
        digits = digits_of(number)
        if kind == kinds.DECIMAL:  # as a JSON number, it would go through a float
            return digits if isinstance(number, Spelled) or math.isfinite(number) else number
        if _is_float(number):
            # From Python data, pydantic makes a Decimal of a float's `str`.
            if not _loses_digits(number):
                return _plain_float(number)
        elif kind != kinds.ANY and kind != kinds.OPAQUE:
            return float(number)
        now.is_json = False
        return number

    def _spelling(self, number: object, now: Alignment) -> str | None:
        if isinstance(number, Spelled) or isinstance(number, LeadingZero):
            return str(number)
        if not self.knows_spelling and (type(number) is float or number == 0):  # it may be -0
            now.lacks_spelling = True
        if type(number) is float:
            return repr(number) if self.knows_spelling and math.isfinite(number) else None
        return str(number) if type(number) is int else None


def may_lose_digits(text: object) -> bool:
    """False if every number in the text makes the same `Decimal` by way of a float."""
    if isinstance(text, bytes):
        text = text.decode("latin-1")
    return not isinstance(text, str) or any([one.search(text) is not None for one in _INEXACT])


def _is_float(number: object) -> bool:
    """Where mypyc sees this test, it unboxes the number, which drops its spelling."""
    return isinstance(number, float)


def _plain_float(number: Any) -> object:
    return number if type(number) is float else number.real


def digits_of(number: object) -> str:
    return str(number).replace(",", "").replace("−", "-")


def _loses_digits(number: object) -> bool:
    try:
        return isinstance(number, SpelledFloat) and Decimal(digits_of(number)) != Decimal(
            repr(number)
        )
    except ArithmeticError:  # Decimal has a limit on exponents
        return False
