"""Walks a model's reply: through prose, fences and reasoning, and into each candidate."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core import scan as st
from partialjson.core.ending import end_document
from partialjson.core.errors import AmbiguousError, LimitError, ParseError, TruncatedError
from partialjson.core.locate import gates, markup, trailer
from partialjson.core.locate.candidate import (
    IN_CODE,
    IN_SENTENCE,
    SET_APART,
    STARTS_LINE,
    Candidate,
)
from partialjson.core.locate.locator import Locator
from partialjson.core.locate.markup import CODE_FENCE, JSON_FENCE, NO_FENCE, PLAIN_FENCE
from partialjson.core.locate.ranking import Ranking
from partialjson.core.locate.shortcut import Shortcut
from partialjson.core.locate.wreck import Wreck
from partialjson.core.repair import shapes
from partialjson.core.repair.brackets import drop_extra_closer
from partialjson.core.scan import Scan
from partialjson.core.tokenizer import read_document

if TYPE_CHECKING:
    from mypy_extensions import i64

# What is being read, when it is not a document.
_PROSE: Final = 0
_REASONING: Final = 1
_CODE: Final = 2
_TRAILER: Final = 3  # just after a root
_REST_OF_WHOLE: Final = 4  # after a value that counts only if nothing else follows
_WRECK: Final = 5

_NO_RANK: Final = -1
_LOOK_BEHIND: Final = 12
_NO_CANDIDATE: Final = Candidate(_NO_RANK, 0)


@final
class ReplyLocator(Locator):
    def __init__(self, scan: Scan, ranking: Ranking) -> None:
        super().__init__(scan, ranking)
        self._state: i64 = _PROSE
        self._candidate = _NO_CANDIDATE
        self._shortcut = Shortcut()
        self._wreck: Wreck | None = None
        self._closing_tag = ""
        self._fence: i64 = NO_FENCE
        self._fence_marks = ""
        self._in_comment = False
        # Where the next character stands.
        self._is_first = True  # in the reply or the fence
        self._starts_line = True
        self._run_rank: i64 = _NO_RANK  # that of a value just before it, with only commas between
        self._previewing = False
        self._before_root: i64 = ch.END
        # A value without brackets may be the start of prose, which is then read again.
        self._retreat: tuple[i64, i64, i64] | None = None
        self._read_twice_until: i64 = 0

    def read(self, text: str, i: i64) -> i64:
        while i < len(text) and not self.scan.ahead.starved and self.go_back_to < 0:
            if self.in_document:
                i = self._read_document(text, i)
            elif self._state == _REASONING:
                i = self._read_reasoning(text, i)
            elif self._state == _TRAILER:
                i = self._read_trailer(text, i)
            elif self._state == _WRECK:
                i = self._read_wreck(text, i)
            else:
                i = self._read_outside(text, i)
        return i

    def end(self, finish_reason: str) -> None:
        s = self.scan
        if self.in_document:
            try:
                end_document(s, 0, finish_reason)
            except ParseError as error:
                self._fail(error, 0)
            else:
                self._close_root(0)
        if self._state == _REST_OF_WHOLE:
            self._keep_whole()
        elif self._state == _TRAILER:
            self._finish()
        elif self._fence == JSON_FENCE and self._is_first:
            # The answer was about to come, so nothing less will do.
            leader = self.ranking.leader
            if leader is None or leader.rank < SET_APART:
                self._candidate = self.ranking.enter(SET_APART, s.base, False, False)
                message = "The input ends before the document starts"
                self._fail(s.source.error(TruncatedError, message, s.base, (), None), 0)
        self.ends_mid_thought = self._state == _REASONING

    # Outside any value.

    def _read_outside(self, text: str, i: i64) -> i64:
        c: i64 = ord(text[i])
        if c == ch.NEWLINE:
            self._starts_line = True
            self._in_comment = False
            if (
                self._state == _REST_OF_WHOLE
                and self.ranking.takes_all
                and self._retreat is not None
            ):
                self._keep_whole()
            return i + 1
        if ch.is_space(c):
            return i + 1
        a = self.scan.ahead
        a.open(text, i)
        if (c == ch.BACKTICK or (c == ch.TILDE and self._starts_line)) and shapes.is_fence(a, i):
            return self._read_fence(text, i)
        if self._in_comment or self._state == _CODE:
            return i if a.starved else self._skip_text(text, i)
        if self._fence != NO_FENCE and (c == ch.HASH or a.spells(i, "//")):
            self._in_comment = True
        if a.starved:
            return i
        if self._in_comment:
            self._starts_line = False
            return i + 1
        if self._state == _REST_OF_WHOLE:
            return i + 1 if c == ch.SEMICOLON and self._fence != NO_FENCE else self._give_up(i)
        return self._read_prose(text, i, c)

    def _read_prose(self, text: str, i: i64, c: i64) -> i64:
        if ch.is_opener(c):
            return self._read_bracket(text, i, c)
        if c == ch.LESS and self._fence != CODE_FENCE:
            return self._read_tag(text, i)
        if (c == ch.COMMA or c == ch.SEMICOLON) and self._run_rank != _NO_RANK:
            return i + 1
        a = self.scan.ahead
        follows_document = (
            self.ranking.takes_all and self._starts_line and self._run_rank != _NO_RANK
        )
        may_be_whole = (
            self._is_first or follows_document
        ) and self.scan.base + i >= self._read_twice_until
        is_member = (
            (self._starts_line or self._is_first)
            and self._fence != CODE_FENCE
            and shapes.is_clear_value(a, shapes.after_quoted_key(a, i))
        )
        is_scalar = may_be_whole and gates.starts_scalar(a, i)
        value = (
            markup.after_assignment(a, i) if self._is_first and self._fence >= PLAIN_FENCE else i
        )
        is_assigned = value > i and ch.is_opener(a.at(value))
        if a.starved:
            return i
        if is_member:
            return self._read_orphan_member(i)
        if is_scalar:
            self._retreat = self.scan.source.pin()
            self._begin(i, self._rank(), True, c == ch.QUOTE)
            return i
        if is_assigned:
            self._fence = CODE_FENCE
            return value
        return self._skip_text(text, i)

    def _skip_text(self, text: str, i: i64) -> i64:
        """Step over the character at `i`, and those after it that can start nothing."""
        if not self._in_comment:
            if self._is_first and self._fence >= PLAIN_FENCE:
                self._state = _CODE
            self._is_first = False
            self._run_rank = _NO_RANK
        self._starts_line = False
        i += 1
        while i < len(text) and not _may_matter(ord(text[i])):
            i += 1
        return i

    def _behind(self, i: i64) -> str:
        pos = self.scan.base + i
        return self.scan.source.between(pos - _LOOK_BEHIND, pos)

    def _read_tag(self, text: str, i: i64) -> i64:
        tag = markup.reasoning_tag(self.scan.ahead, i)
        if self.scan.ahead.starved:
            return i
        if not tag or self._behind(i).endswith("`"):
            return self._skip_text(text, i)
        if tag.startswith("</"):
            self.ranking.withdraw_all(self.scan.base + i)
            self._fence = NO_FENCE
            self._is_first = True
        else:
            self._closing_tag = "</" + tag[1:]
            self._state = _REASONING
        self._starts_line = True
        self._run_rank = _NO_RANK
        return i + len(tag)

    def _read_reasoning(self, text: str, i: i64) -> i64:
        i = text.find("<", i)
        if i < 0:
            return len(text)
        a = self.scan.ahead
        a.open(text, i)
        if markup.reasoning_tag(a, i) == self._closing_tag:
            self._state = _PROSE
            return i + len(self._closing_tag)
        return i if a.starved else i + 1

    def _read_fence(self, text: str, i: i64) -> i64:
        a = self.scan.ahead
        marks_end = markup.after_marks(a, i)
        label_end = markup.after_label(a, marks_end)
        after = a.at(a.skip_blanks(label_end))
        if a.starved:
            return i
        label = text[marks_end:label_end].strip()
        line_ends = after == ch.END or ch.is_line_end(after)
        if self._fence == NO_FENCE:
            opens = self._starts_line or line_ends or ch.is_opener(after)
        else:
            closes = text[i:marks_end].startswith(self._fence_marks)
            if not closes and self._is_first and self._fence == CODE_FENCE:
                self._state = _CODE
            if self._state == _CODE:
                closes = closes and not label and line_ends
            if closes and self._state == _REST_OF_WHOLE:
                self._keep_whole()
            elif self._state == _REST_OF_WHOLE:
                return self._give_up(i)
            opens = (
                self._state != _CODE
                and line_ends
                and ch.is_alnum(ord(text[marks_end : marks_end + 1] or " "))
            )
            if closes:
                self._fence = NO_FENCE
                self._state = _PROSE
                self._in_comment = False
        self._run_rank = _NO_RANK
        self._is_first = opens
        self._starts_line = False
        if not opens:
            return marks_end
        self._fence = markup.fence_kind(label)
        self._fence_marks = text[i:marks_end]
        return label_end

    # Into a value.

    def _rank(self) -> i64:
        if self._fence != NO_FENCE:
            return IN_CODE if self._fence == CODE_FENCE else SET_APART
        if self._run_rank != _NO_RANK:
            return self._run_rank
        if self._is_first:
            return SET_APART
        return STARTS_LINE if self._starts_line else IN_SENTENCE

    def _read_bracket(self, text: str, i: i64, c: i64) -> i64:
        s = self.scan
        in_code = self._fence == CODE_FENCE
        follows_its_like = self._run_rank != _NO_RANK and (
            c == ch.OPEN_BRACE or self._is_after_array()
        )
        placed = self._is_first or self._starts_line or follows_its_like
        before = "" if placed else self._behind(i)
        # The first `{` is shown before the text that confirms it has come.
        is_first_brace = c == ch.OPEN_BRACE and self.ranking.leader is None
        if is_first_brace and not self._previewing and (placed or before.rstrip().endswith(":")):
            self._candidate = self.ranking.enter(self._rank(), s.base + i, in_code, True)
            self._candidate.builder.open(ch.CLOSE_BRACE)
            self._previewing = True
        if self._is_first and self._fence == JSON_FENCE:
            starts = True
        elif c == ch.OPEN_BRACE:
            starts = gates.starts_object(s.ahead, i, placed, before)
        else:
            starts = gates.starts_array(s.ahead, i, placed, before)
        if s.ahead.starved:
            return i
        previewed = self._previewing
        self._previewing = False
        if not starts:
            if previewed:
                self.ranking.drop(self._candidate)
            return self._skip_text(text, i)
        self._before_root = ord(before[-1]) if before else ch.END
        if previewed:
            self._enter_document()
            s.state = st.FIRST_KEY
        else:
            self._begin(i, self._rank(), in_code, True)
        end = self._shortcut.read(s, text, i)
        if end > i:
            self._close_root(end)
            return end
        return i + 1 if previewed else i

    def _is_after_array(self) -> bool:
        return isinstance(self.scan.builder.peek(), list)

    def _begin(self, i: i64, rank: i64, doubtful: bool, visible: bool) -> None:
        self._candidate = self.ranking.enter(rank, self.scan.base + i, doubtful, visible)
        self._enter_document()

    def _enter_document(self) -> None:
        self.scan.begin(self._candidate.builder, self._candidate.repairs, self._fence != NO_FENCE)
        self.in_document = True
        self._is_first = self._starts_line = False

    def _read_orphan_member(self, i: i64) -> i64:
        """A line that starts `"key": value` is a piece of an object, not a sentence about one."""
        self._begin(i, self._rank() if self._is_first else IN_SENTENCE, True, False)
        message = "These members have no opening '{'"
        return self._fail(self.scan.error(ParseError, message, i), i)

    def _read_document(self, text: str, i: i64) -> i64:
        s = self.scan
        try:
            i = read_document(s, text, i)
        except ParseError as error:
            return self._fail(error, error.pos - s.base)
        if s.state == st.NOTHING:
            self._close_root(i)
        return i

    # Out of a value.

    def _close_root(self, i: i64) -> None:
        self.in_document = False
        self._state = _REST_OF_WHOLE
        if self._retreat is None and self._fence != CODE_FENCE:
            self._state = _TRAILER
            self.ranking.confirm(self._candidate)
        elif self.scan.bare_values:  # they are variables, or words in parentheses
            self._give_up(i)

    def _read_trailer(self, text: str, i: i64) -> i64:
        s = self.scan
        a = s.ahead
        a.open(text, i)
        j = a.skip_space(i)
        extra_closer = ch.is_closer(a.at(j))
        too_early = not extra_closer and trailer.closed_too_early(s, i, self._before_root)
        is_link = trailer.is_link_text(s, i)
        is_cited = self._fence == NO_FENCE and trailer.is_cited_in_sentence(s, i)
        if a.starved:
            return i
        if too_early:
            message = "The document closed too early: more of it follows"
            return self._fail(s.error(AmbiguousError, message, i), i)
        if extra_closer:
            try:
                drop_extra_closer(s, j)
            except ParseError as error:
                return self._fail(error, j)
            return j + 1
        if is_link:
            self.ranking.drop(self._candidate)
            self._state = _PROSE
            self._run_rank = _NO_RANK
        else:
            if is_cited:
                self._candidate.rank = IN_SENTENCE
            self._finish()
        return i

    def _finish(self) -> None:
        self._state = _PROSE
        self._run_rank = self._candidate.rank
        self.ranking.finish(self._candidate)

    def _keep_whole(self) -> None:
        self._forget_retreat()
        self.ranking.confirm(self._candidate)
        self._finish()

    def _forget_retreat(self) -> None:
        if self._retreat is not None:
            self.scan.source.unpin(self._retreat)
            self._retreat = None

    def _give_up(self, i: i64) -> i64:
        """The value was only the start of some prose or code."""
        self.ranking.drop(self._candidate)
        self._state = _CODE if self._fence >= PLAIN_FENCE else _PROSE
        self._run_rank = _NO_RANK
        if self._retreat is not None:
            self._forget_retreat()
            self._read_twice_until = self.scan.base + i
            self._starts_line = self._in_comment = False
            self.go_back_to = self._candidate.pos
        return i

    def _fail(self, error: ParseError, i: i64) -> i64:
        if isinstance(error, LimitError):
            raise error
        self.in_document = False
        if self._retreat is not None and not (
            isinstance(error, TruncatedError) and self.scan.ahead.final
        ):
            return self._give_up(i)
        self._forget_retreat()
        self._candidate.error = error
        self._finish()
        self._run_rank = _NO_RANK
        if self._fence == CODE_FENCE:
            self._state = _CODE
        else:
            self._state = _WRECK
            self._wreck = Wreck(self._candidate.builder.depth, self.scan.state == st.STRING_TEXT)
        return i

    def _read_wreck(self, text: str, i: i64) -> i64:
        assert self._wreck is not None
        i = self._wreck.read(self.scan.ahead, text, i)
        if self._wreck.is_over:
            self._state = _PROSE
        return i


def _may_matter(c: i64) -> bool:
    return c == ch.NEWLINE or c == ch.BACKTICK or c == ch.LESS or ch.is_opener(c)
