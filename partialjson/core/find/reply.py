"""Walks a model's reply, and follows each candidate in it from its start to its verdict."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core import scan as st
from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError, LimitError, ParseError, TruncatedError
from partialjson.core.find import gates, markup, trailer
from partialjson.core.find.candidate import IN_CODE, IN_SENTENCE, SET_APART, Candidate
from partialjson.core.find.layout import NO_RUN, Layout
from partialjson.core.find.locator import Locator
from partialjson.core.find.markup import CODE_FENCE, JSON_FENCE, NO_FENCE, PLAIN_FENCE
from partialjson.core.find.ranking import Ranking
from partialjson.core.find.shortcut import Shortcut
from partialjson.core.find.wreck import Wreck
from partialjson.core.input_end import end_document
from partialjson.core.repair import upcoming
from partialjson.core.scan import Scan
from partialjson.core.tokenizer import read_document

if TYPE_CHECKING:
    from mypy_extensions import i64

# What the candidate waits for, once its root has closed.
_NOTHING: Final = 0
_TRAILER: Final = 1  # the very next text
_END_OF_FENCE: Final = 2  # or of the reply: it counts only if nothing else comes first

_LOOK_BEHIND: Final = 12
_NO_CANDIDATE: Final = Candidate(IN_SENTENCE, 0)


@final
class ReplyLocator(Locator):
    def __init__(self, scan: Scan, ranking: Ranking) -> None:
        super().__init__(scan, ranking)
        self._at: Final = Layout()
        self._candidate = _NO_CANDIDATE
        self._waits_for: i64 = _NOTHING
        self._shortcut = Shortcut()
        self._wreck: Wreck | None = None
        self._previewing = False
        self._before_root = ""
        # A value without brackets may be the start of prose, which is then read again.
        self._retreat: tuple[i64, i64, i64] | None = None
        self._read_twice_until: i64 = 0

    def read(self, text: str, i: i64) -> i64:
        while i < len(text) and not self.scan.ahead.starved and self.go_back_to < 0:
            if not self.in_document:
                i = self._read_around(text, i)
                continue
            try:
                i = read_document(self.scan, text, i)
            except ParseError as error:
                i = self._fail(error, error.pos - self.scan.base)
                continue
            if self.scan.state != st.NOTHING:
                break
            self._close_root(i)
        return i

    def _read_around(self, text: str, i: i64) -> i64:
        if self._waits_for == _TRAILER:
            return self._read_trailer(text, i)
        if self._wreck is not None and not self._wreck.is_over:
            return self._wreck.read(self.scan.ahead, text, i)
        if self._at.in_reasoning:
            return self._at.skip_reasoning(self.scan.ahead, text, i)
        return self._read_outside(text, i)

    def end(self, ending: Ending) -> None:
        s = self.scan
        if self.in_document:
            try:
                end_document(s, 0, ending)
            except ParseError as error:
                self._fail(error, 0)
            else:
                self._close_root(0)
        leader = self.ranking.leader
        was_about_to_start = self._at.fence == JSON_FENCE and self._at.is_first
        if self._waits_for != _NOTHING:
            self._finish()
        elif was_about_to_start and (leader is None or leader.rank < SET_APART):
            self._candidate = self.ranking.enter(SET_APART, s.base, False, False)
            message = ending.explain("The input ends before the document starts")
            self._fail(s.source.error(TruncatedError, message, s.base, (), None), 0)
        self.ends_mid_thought = self._at.in_reasoning

    # Outside any value.

    def _read_outside(self, text: str, i: i64) -> i64:
        at = self._at
        c: i64 = ord(text[i])
        is_waiting = self._waits_for == _END_OF_FENCE
        if c == ch.NEWLINE:
            at.end_line()
            if is_waiting and self.ranking.takes_all and self._retreat is not None:
                self._finish()
        if ch.is_space(c):
            return i + 1
        a = self.scan.ahead
        a.open(text, i)
        if (c == ch.BACKTICK or (c == ch.TILDE and at.starts_line)) and upcoming.is_fence(a, i):
            return self._read_fence(i)
        if at.fence != NO_FENCE and not at.in_comment and (is_waiting or not at.is_mid_text()):
            at.in_comment = c == ch.HASH or a.spells(i, "//")
        if a.starved:
            return i
        if at.in_code and at.fence == PLAIN_FENCE and c == ch.OPEN_BRACE and not at.in_comment:
            self._offer_last_object(i)
        if at.in_comment or at.in_code:
            return at.skip_text(text, i)
        if is_waiting:
            return i + 1 if c == ch.SEMICOLON and at.fence != NO_FENCE else self._give_up(i)
        if ch.is_opener(c):
            return self._read_bracket(text, i, c)
        if c == ch.LESS and at.fence != CODE_FENCE:
            return self._read_tag(text, i)
        if (c == ch.COMMA or c == ch.SEMICOLON) and at.run_rank != NO_RUN:
            return i + 1
        return self._read_word(text, i) if at.is_first or at.starts_line else at.skip_text(text, i)

    def _offer_last_object(self, i: i64) -> None:
        """After other text, an unlabelled fence may still end in an object, as `Input: {...}`."""
        at = self._at
        before = self._behind(i).rstrip()
        if (at.starts_line or before.endswith(":")) and not before.endswith(('":', "':")):
            at.in_code = False
            at.starts_line = True
        at.fence = CODE_FENCE  # only the first object has this chance

    def _read_fence(self, i: i64) -> i64:
        at = self._at
        end = at.read_fence(self.scan.ahead, i)
        if end > i and self._waits_for == _END_OF_FENCE:
            if not self.scan.fenced:
                at.fence = NO_FENCE
                return self._give_up(i)
            self._finish()
            at.run_rank = NO_RUN
        return end

    def _read_tag(self, text: str, i: i64) -> i64:
        a = self.scan.ahead
        tag = markup.reasoning_tag(a, i)
        is_text = not tag or markup.is_tag_mentioned(a, i + len(tag), self._behind(i))
        if a.starved:
            return i
        if is_text:
            return self._at.skip_text(text, i)
        if tag.startswith("</"):
            self.ranking.withdraw_all(self.scan.base + i)
        self._at.pass_tag(tag)
        return i + len(tag)

    def _behind(self, i: i64) -> str:
        return self.scan.behind(i, _LOOK_BEHIND)

    # Into a value.

    def _read_word(self, text: str, i: i64) -> i64:
        """The first text of a line or a fence, if it is no bracket."""
        s, at, a = self.scan, self._at, self.scan.ahead
        follows_document = self.ranking.takes_all and at.run_rank != NO_RUN
        may_be_whole = (at.is_first or follows_document) and s.base + i >= self._read_twice_until
        is_scalar = may_be_whole and gates.starts_scalar(a, i)
        key_end = upcoming.after_quoted_key(a, i)
        is_member = at.fence != CODE_FENCE and upcoming.is_clear_value(a, key_end)
        # Where every document counts, a line may not be passed over as prose so easily.
        if self.ranking.takes_all and may_be_whole and not is_scalar and at.fence <= JSON_FENCE:
            is_member = is_member or gates.is_broken_record(a, i)
        value = markup.after_assignment(a, i) if at.is_first and at.fence >= PLAIN_FENCE else i
        is_assigned = value > i and ch.is_opener(a.at(value))
        if a.starved:
            return i
        if is_member:
            quotes_answer = (
                not (at.is_first or follows_document) and self.ranking.leader is not None
            )
            if quotes_answer:
                self._wreck = Wreck(0, False)
                at.pass_text()
                return i
            self._begin(i, at.rank() if at.is_first else IN_SENTENCE, True, False)
            return self._fail(
                s.error(ParseError, "This line is a piece of a value that never opened", i), i
            )
        if is_scalar:
            self._retreat = s.source.pin(s.base + i)
            rank = IN_CODE if at.fence == PLAIN_FENCE else at.rank()
            self._begin(i, rank, True, ord(text[i]) == ch.QUOTE)
            return i
        if is_assigned:
            at.fence = CODE_FENCE
            return value
        return at.skip_text(text, i)

    def _read_bracket(self, text: str, i: i64, c: i64) -> i64:
        s, at = self.scan, self._at
        is_brace = c == ch.OPEN_BRACE
        # After an object, `[2]` is a footnote; after an array, it is another.
        follows_its_like = at.run_rank != NO_RUN and (is_brace or not s.builder.holds_object())
        placed = at.is_first or at.starts_line or follows_its_like
        before = "" if placed else self._behind(i)
        # The first `{` is shown before the text that confirms it has come.
        is_first_brace = is_brace and self.ranking.leader is None
        if is_first_brace and not self._previewing and (placed or before.rstrip().endswith(":")):
            self._candidate = self.ranking.enter(at.rank(), s.base + i, False, True)
            self._candidate.builder.open(ch.CLOSE_BRACE)
            self._previewing = True
        if at.is_first and at.fence == JSON_FENCE:
            starts = True
        elif gates.is_mentioned(s.ahead, i, before) or self._is_footnote(i):
            starts = False
        elif is_brace:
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
            return at.skip_text(text, i)
        self._before_root = before
        if previewed:
            self._enter_document()
            s.state = st.FIRST_KEY
        else:
            self._begin(i, at.rank(), at.fence == CODE_FENCE, True)
        end = self._shortcut.read(s, text, i)
        if end > i:
            self._close_root(end)
            return end
        return i + 1 if previewed else i

    def _is_footnote(self, i: i64) -> bool:
        """After an object, `[1]` is one even on a line of its own."""
        a, leader = self.scan.ahead, self.ranking.leader
        if leader is None or self._at.fence != NO_FENCE or self.ranking.takes_all:
            return False
        end = a.skip_any(i + 1, "0123456789")
        return end > i + 1 and a.at(end) == ch.CLOSE_BRACKET and leader.builder.holds_object()

    def _begin(self, i: i64, rank: i64, doubtful: bool, visible: bool) -> None:
        self._candidate = self.ranking.enter(rank, self.scan.base + i, doubtful, visible)
        self._enter_document()

    def _enter_document(self) -> None:
        at = self._at
        self.scan.begin(self._candidate.builder, self._candidate.repairs, at.fence != NO_FENCE)
        self.in_document = True
        at.is_first = at.starts_line = False

    # Out of a value.

    def _close_root(self, i: i64) -> None:
        self.in_document = False
        if self._retreat is None and self._at.fence != CODE_FENCE:
            self._waits_for = _TRAILER
            self.ranking.confirm(self._candidate)
        elif self.scan.bare_values:  # they are variables, or words in parentheses
            self._give_up(i)
        else:
            self._waits_for = _END_OF_FENCE

    def _read_trailer(self, text: str, i: i64) -> i64:
        s, a = self.scan, self.scan.ahead
        a.open(text, i)
        j = a.skip_space(i)
        extra_closer = ch.is_closer(a.at(j))
        too_early = not extra_closer and trailer.closed_too_early(s, i, self._before_root)
        is_link = trailer.is_link_text(s, i)
        in_sentence = not s.fenced and trailer.is_part_of_sentence(s, i, self._candidate.pos)
        is_fragment = trailer.is_fragment(s, i, self._before_root)
        if a.starved:
            return i
        if is_fragment:
            return self._fail(s.error(ParseError, "This value is only a part of another", i), i)
        if too_early:
            message = "The document closed too early: more of it follows"
            return self._fail(s.error(AmbiguousError, message, i), i)
        if extra_closer:
            try:
                s.drop_extra_closer(j)
            except ParseError as error:
                return self._fail(error, j)
            return j + 1
        if is_link and not s.fenced:
            return self._give_up(i)
        if in_sentence and not self._before_root:
            leader = self.ranking.leader
            is_remark = leader is not None and leader.builder.holds_object()
            self._candidate.rank = IN_CODE if is_remark else IN_SENTENCE
        self._finish()
        return i

    def _finish(self) -> None:
        if self._waits_for == _END_OF_FENCE:
            self.ranking.confirm(self._candidate)
        self._forget_retreat()
        self._waits_for = _NOTHING
        self._at.run_rank = self._candidate.rank
        self.ranking.finish(self._candidate)

    def _forget_retreat(self) -> None:
        if self._retreat is not None:
            self.scan.source.unpin(self._retreat)
            self._retreat = None

    def _give_up(self, i: i64) -> i64:
        """The value was only the start of some prose or code."""
        at = self._at
        self.ranking.drop(self._candidate)
        self._waits_for = _NOTHING
        at.in_code = at.fence >= PLAIN_FENCE
        at.run_rank = NO_RUN
        if self._retreat is not None:
            self._forget_retreat()
            self._read_twice_until = self.scan.base + i
            at.is_first = at.starts_line = at.in_comment = False
            self.go_back_to = self._candidate.pos
        return i

    def _fail(self, error: ParseError, i: i64) -> i64:
        s, at = self.scan, self._at
        if isinstance(error, LimitError):
            raise error
        self.in_document = False
        if self._retreat is not None and not (isinstance(error, TruncatedError) and s.ahead.final):
            return self._give_up(i)
        self._candidate.error = error
        self._finish()
        at.run_rank = NO_RUN
        if at.fence == CODE_FENCE:
            at.in_code = True
        else:
            self._wreck = Wreck(self._candidate.builder.depth, s.state == st.STRING_TEXT)
        return i
