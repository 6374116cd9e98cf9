"""The rest of a malformed document, which is skipped so that nothing in it becomes a candidate."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from partialjson.core import chars as ch

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class BrokenDocument:
    """It lasts to the end of the line where its brackets balance.

    Its quotes cannot be trusted, so brackets count only against ending early: an opener always,
    a closer only outside quotes or to match an opener inside them.
    """

    def __init__(self, depth: i64, in_string: bool) -> None:
        self.is_over = False
        self.in_string = in_string
        self.depth: i64 = depth
        self._opened_in_string: i64 = 0

    def count(self, c: i64, is_escaped: bool) -> None:
        if c == ch.NEWLINE:
            self.in_string = False
            self.is_over = self.depth <= 0
        elif c == ch.QUOTE and not is_escaped:
            self.in_string = not self.in_string
        elif ch.is_opener(c):
            self.depth += 1
            self._opened_in_string += 1 if self.in_string else 0
        elif ch.is_closer(c) and (self._opened_in_string > 0 or not self.in_string):
            self.depth -= 1
            self._opened_in_string -= 1 if self.in_string else 0
