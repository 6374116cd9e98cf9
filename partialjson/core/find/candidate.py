"""A value in the reply that may be the document."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core.builder import Builder
from partialjson.core.errors import ParseError
from partialjson.core.repairs import RepairList

if TYPE_CHECKING:
    from mypy_extensions import i64

# Ranks, lowest first.
IN_CODE: Final = 0
IN_SENTENCE: Final = 1
STARTS_LINE: Final = 2
SET_APART: Final = 3  # opens the reply, or is fenced


@final
class Candidate:
    def __init__(self, rank: i64, pos: i64) -> None:
        self.rank: i64 = rank
        self.pos: i64 = pos
        self.builder = Builder()
        self.repairs = RepairList()
        self.error: ParseError | None = None  # why it is malformed or cut off
        self.tie: ParseError | None = None  # what to raise if it ties with an earlier one
        self.accepted: bool | None = None

    def is_placeholder(self) -> bool:
        if self.error is not None or self.builder.forgot or not self.builder.is_whole():
            return False
        value = self.builder.peek()
        return (isinstance(value, dict) or isinstance(value, list)) and len(value) == 0
