"""With `extract=False`, the input is the document."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from partialjson.core import chars as ch
from partialjson.core import states as st
from partialjson.core.errors import ParseError, TruncatedError
from partialjson.core.find.candidate import SET_APART, Candidate
from partialjson.core.find.locator import Locator
from partialjson.core.find.ranking import Ranking
from partialjson.core.repair.upcoming import is_comment
from partialjson.core.scan import Scan
from partialjson.core.tokenizer import read_comment

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class BareLocator(Locator):
    def __init__(self, scan: Scan, ranking: Ranking) -> None:
        super().__init__(scan, ranking)
        self._candidate: Candidate | None = None

    def read(self, text: str, i: i64) -> i64:
        s = self.scan
        if s.state != st.NOTHING:
            return read_comment(s, text, i)
        c: i64 = ord(text[i])
        if ch.is_json_space(c) or (c == ch.BOM and s.base + i == 0):
            return i + 1
        if ch.is_space(c):
            s.mend("unicode_space", i)
            return i + 1
        s.ahead.open(text, i)
        if is_comment(s.ahead, i):
            return s.open_comment(text, i)
        return i if s.ahead.starved else self._read_mark(i, c)

    def close_root(self, i: i64) -> None:
        self.in_document = False
        assert self._candidate is not None
        self.ranking.confirm(self._candidate)

    def end(self, cause: str) -> None:
        if self.scan.state == st.BLOCK_COMMENT:
            raise self.scan.error(TruncatedError, "The input ends inside a comment", 0)
        if self._candidate is not None:
            self.ranking.finish(self._candidate)

    def _read_mark(self, i: i64, c: i64) -> i64:
        s = self.scan
        previous = self._candidate
        if previous is None:
            if c == ch.BACKTICK or c == ch.LESS:
                raise self._other_text("before", i)
        elif ch.is_closer(c):
            s.drop_extra_closer(i)
            return i + 1
        elif self.joins(previous, c):
            return i
        elif c == ch.COMMA and self.may_join(previous):
            return i + 1
        elif not self.ranking.takes_all:
            raise self._other_text("after", i)
        elif c == ch.COMMA:
            return i + 1
        else:
            self.ranking.finish(previous)
        self._candidate = candidate = self.ranking.enter(SET_APART, s.base + i, False, True)
        if previous is None:
            candidate.repairs = s.repairs
        s.begin(candidate.builder, candidate.repairs, False)
        self.in_document = True
        return i

    def _other_text(self, where: str, i: i64) -> ParseError:
        message = f"There is other text {where} the document (extract=True skips it)"
        return self.scan.error(ParseError, message, i)
