"""Where in the reply the next character stands: in prose, a fence, code or reasoning."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core.find import markup
from partialjson.core.find.candidate import IN_CODE, IN_SENTENCE, SET_APART, STARTS_LINE
from partialjson.core.find.markup import CODE_FENCE, NO_FENCE, PLAIN_FENCE
from partialjson.core.lookahead import Lookahead

if TYPE_CHECKING:
    from mypy_extensions import i64

NO_RUN: Final = -1


@final
class Layout:
    def __init__(self) -> None:
        self.fence: i64 = NO_FENCE
        self.is_first = True  # in the reply or the fence
        self.starts_line = True
        self.run_rank: i64 = NO_RUN  # that of the value just before, with only commas between
        self.in_code = False  # skipped to the end of the fence
        self.in_comment = False  # skipped to the end of the line
        self.in_reasoning = False
        self._fence_marks = ""

    def rank(self) -> i64:
        """The rank of a value that starts here."""
        if self.fence != NO_FENCE:
            return IN_CODE if self.fence == CODE_FENCE else SET_APART
        if self.run_rank != NO_RUN:
            return self.run_rank
        if self.is_first:
            return SET_APART
        return STARTS_LINE if self.starts_line else IN_SENTENCE

    def is_mid_text(self) -> bool:
        return not (self.is_first or self.starts_line or self.run_rank != NO_RUN)

    def end_line(self) -> None:
        self.starts_line = True
        self.in_comment = False

    def pass_text(self) -> None:
        """Something that is no value has come. At the start of a fence, that makes it code."""
        if not self.in_comment:
            self.in_code = self.in_code or (self.is_first and self.fence >= PLAIN_FENCE)
            self.is_first = False
            self.run_rank = NO_RUN
        self.starts_line = False

    def skip_text(self, text: str, i: i64) -> i64:
        """Step over the character at `i`, and those after it that can start nothing mid-text."""
        self.pass_text()
        i += 1
        while i < len(text) and not _may_matter(ord(text[i])):
            i += 1
        return i

    def pass_tag(self, tag: str) -> None:
        if tag.startswith("</"):
            self.fence = NO_FENCE
            self.is_first = True
        else:
            self.in_reasoning = True
        self.starts_line = True
        self.run_rank = NO_RUN

    def skip_reasoning(self, a: Lookahead, text: str, i: i64) -> i64:
        i = text.find("<", i)
        if i < 0:
            return len(text)
        a.open(text, i)
        tag = markup.reasoning_tag(a, i)
        if not tag.startswith("</"):
            return i if a.starved else i + 1
        self.in_reasoning = False
        return i + len(tag)

    def read_fence(self, a: Lookahead, i: i64) -> i64:
        """Three or more marks open a fence, close one, do both, or are only text."""
        marks_end = markup.after_marks(a, i)
        label_end = markup.after_label(a, marks_end)
        after = a.at(a.skip_blanks(label_end))
        if a.starved:
            return i
        marks = a.text[i:marks_end]
        label = a.text[marks_end:label_end]
        line_ends = after == ch.END or ch.is_line_end(after)
        if self.fence == NO_FENCE:
            opens = self.starts_line or line_ends or ch.is_opener(after)
        elif not marks.startswith(self._fence_marks) or (self.in_code and (label or not line_ends)):
            opens = self.fence != CODE_FENCE and not self.in_code and bool(label) and line_ends
            if not opens:
                self.pass_text()
                return marks_end
        else:
            opens = line_ends and label[:1].isalpha()
        self.fence = markup.fence_kind(label) if opens else NO_FENCE
        self._fence_marks = marks
        self.is_first = opens
        self.starts_line = self.in_code = self.in_comment = False
        self.run_rank = NO_RUN
        return label_end if opens else marks_end


def _may_matter(c: i64) -> bool:
    return c == ch.NEWLINE or c == ch.BACKTICK or c == ch.LESS or ch.is_opener(c)
