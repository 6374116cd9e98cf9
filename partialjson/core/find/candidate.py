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

# What it ends. Punctuation, emphasis and closing tags do not count as more text.
ENDS_NOTHING: Final = 0
ENDS_LINE: Final = 1
ENDS_LAST_SENTENCE: Final = 2
ENDS_REPLY: Final = 3  # with not even punctuation after it


@final
class Candidate:
    def __init__(self, rank: i64, pos: i64) -> None:
        self.rank: i64 = rank
        self.pos: i64 = pos
        self.before = ""  # the text in front of it
        self.starts_line = False
        self.spans_lines = False
        self.is_fenced = False
        self.last_mark = "}"  # before the closers of its arrays; a guess, until it is whole
        self.ends: i64 = ENDS_NOTHING
        self.has_witnessed_end = False  # markup has closed it in, so no later text is a part of it
        self.builder = Builder()
        self.repairs = RepairList()
        self.error: ParseError | None = None  # why it is malformed or cut off
        self.tie: ParseError | None = None  # what to raise if it ties with an earlier one
        self.accepted: bool | None = None
        self.parts: set[str] | None = None  # its root's keys or items, once they are asked for

    def has_own_lines(self) -> bool:
        """Whether no words share its line, or it is set out over several."""
        line = self.before[self.before.rfind("\n") + 1 :]
        starts_line = self.starts_line or not any([c.isalpha() for c in line])
        return self.spans_lines or (starts_line and self.ends >= ENDS_LINE)

    def holds_objects(self) -> bool:
        """Whether it is an object or a list of them. Its items may be gone, so its text tells."""
        return self.last_mark == "}"

    def is_placeholder(self) -> bool:
        if self.error is not None or self.builder.forgot:
            return False
        value = self.builder.peek()
        return self.builder.is_whole() and (value == {} or value == [])
