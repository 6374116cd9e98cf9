"""Skips the rest of a malformed document, so that no value inside it becomes a candidate."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from partialjson.core import chars as ch
from partialjson.core.find.markup import reasoning_tag
from partialjson.core.lookahead import Lookahead
from partialjson.core.repair.upcoming import is_fence

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Wreck:
    """It lasts to the end of the line where its brackets balance, a fence or a closing tag.

    Its quotes cannot be trusted, so brackets count only against ending early: an opener always,
    a closer only outside quotes or to match an opener inside them.
    """

    def __init__(self, depth: i64, in_string: bool) -> None:
        self.is_over = False
        self._depth: i64 = depth
        self._in_string = in_string
        self._opened_in_string: i64 = 0
        self._escaped = False
        self._line_is_blank = False

    def read(self, a: Lookahead, text: str, i: i64) -> i64:
        while i < len(text):
            c: i64 = ord(text[i])
            if c == ch.LESS or (
                (c == ch.BACKTICK or c == ch.TILDE) and (self._line_is_blank or not self._in_string)
            ):
                a.open(text, i)
                ends = reasoning_tag(a, i).startswith("</") if c == ch.LESS else is_fence(a, i)
                if a.starved:
                    return i
                self.is_over = ends and not self._in_string
            elif c == ch.NEWLINE:
                self.is_over = self._depth <= 0
            if self.is_over:
                return i
            self._count(c)
            i += 1
        return i

    def _count(self, c: i64) -> None:
        if c == ch.NEWLINE or (c == ch.QUOTE and not self._escaped):
            self._in_string = c == ch.QUOTE and not self._in_string
        elif ch.is_opener(c):
            self._depth += 1
            self._opened_in_string += 1 if self._in_string else 0
        elif ch.is_closer(c) and (self._opened_in_string > 0 or not self._in_string):
            self._depth -= 1
            self._opened_in_string -= 1 if self._in_string else 0
        self._escaped = c == ch.BACKSLASH and not self._escaped
        self._line_is_blank = c == ch.NEWLINE or (self._line_is_blank and ch.is_space(c))
