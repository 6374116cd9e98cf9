"""Walks a model's reply, and follows each candidate in it from its start to its verdict.

`Markup` knows of fences, reasoning and calls. Outside reasoning and calls that are not JSON, the
locator is in one phase:

    phase     in                                on                           goes to
    PROSE     text that may hold a value        a value                      DOCUMENT
                                                a first `{`, not yet clear   OPENING
                                                text that opens a fence      CODE, or PREAMBLE
    OPENING   that `{`, already on show         what it holds                DOCUMENT, or PROSE
    DOCUMENT  a value; the tokenizer reads it   its end                      AFTER, or ALONE
                                                a fault                      BROKEN, or CODE
    AFTER     space, commas, extra closers      more of the document         BROKEN
                                                anything else                PROSE
    ALONE     space after a value that counts   the fence's or reply's end   PROSE
              only if nothing else comes        anything else                PROSE, or CODE
    COMMENT   a comment beside a value          its end                      the phase before it
    BROKEN    the rest of a malformed value     a line that balances it      PROSE
    PREAMBLE  an unlabelled fence of text       its first `{`                DOCUMENT, or CODE
    CODE      a fence of other text

A fence or a marker takes each phase but DOCUMENT to PROSE.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core import states as st
from partialjson.core.errors import AmbiguousError, LimitError, ParseError, TruncatedError
from partialjson.core.find import bracket, leftovers, lines, rivals, wording
from partialjson.core.find import candidate as cd
from partialjson.core.find.bracket import Bracket
from partialjson.core.find.broken import BrokenDocument
from partialjson.core.find.candidate import Candidate
from partialjson.core.find.keyed_lines import KeyedLines, keyed_line, part_of
from partialjson.core.find.leftovers import TOO_EARLY, Leftovers
from partialjson.core.find.locator import Locator
from partialjson.core.find.ranking import Ranking
from partialjson.core.find.rules import starts_value
from partialjson.core.find.shortcut import Shortcut
from partialjson.core.markup import marker as mk
from partialjson.core.markup import markup as mu
from partialjson.core.markup.markup import Markup
from partialjson.core.repair.upcoming import NOT_FOUND, is_comment
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64

PROSE: Final = 0
OPENING: Final = 1
DOCUMENT: Final = 2
AFTER: Final = 3
ALONE: Final = 4
COMMENT: Final = 5
BROKEN: Final = 6
PREAMBLE: Final = 7
CODE: Final = 8

_NO_RANK: Final = -1
_WORDS_BEFORE: Final = 96
_TAIL: Final = 32
_NO_CANDIDATE: Final = Candidate(cd.IN_SENTENCE, 0)
_NOT_BROKEN: Final = BrokenDocument(0, False)
_PART_OF_ANOTHER: Final = "This value is only a part of another"
_NEVER_OPENED: Final = "This line is a piece of a value that never opened"


@final
class ReplyLocator(Locator):
    def __init__(self, scan: Scan, ranking: Ranking) -> None:
        super().__init__(scan, ranking)
        self._markup: Final = Markup(scan.ahead, scan.settings.reasoning)
        self._leftovers: Final = Leftovers(self._markup, ranking)
        self._keyed_lines: Final = KeyedLines(ranking)
        self._shortcut: Final = Shortcut()
        self._phase: i64 = PROSE
        self._candidate = _NO_CANDIDATE
        self._next_rank: i64 = _NO_RANK  # for a value that comes next, after another or a `name =`
        self._other_format = ""
        # A value without brackets may be the start of prose, which is then read again.
        self._retreat: tuple[i64, i64, i64] | None = None
        self._read_twice_until: i64 = 0
        # Each of these belongs to one phase.
        self._commas: i64 = 0  # AFTER
        self._line_ends: i64 = 0  # AFTER
        self._before_comment: i64 = PROSE  # COMMENT
        self._broken = _NOT_BROKEN  # BROKEN

    def read(self, text: str, i: i64) -> i64:
        markup, phase = self._markup, self._phase
        if (phase == PROSE and self._next_rank == _NO_RANK) or phase >= BROKEN:
            end = markup.skip_plain(text, i)
            if end > i:
                return end
        found = markup.look(text, i)
        if self.scan.ahead.starved:
            return i
        if markup.is_structure() and not self._broken.in_string:
            return self._read_markup(text, i, found)
        c: i64 = ord(text[i])
        if markup.region >= mu.REASONING or phase == CODE:
            return markup.step(text, i)
        if phase == AFTER:
            return self._read_after(text, i, c)
        if phase == ALONE:
            return self._read_alone(text, i, c)
        if phase == COMMENT:
            return self._read_comment(text, i, c)
        if phase == BROKEN:
            return self._read_broken(text, i, c)
        if ch.is_space(c):
            return self._pass(text, i, c)
        if found != mu.TEXT:
            return self._pass_prose(text, i, c)
        return self._read_prose(text, i, c)

    def end(self, cause: str) -> None:
        s, markup = self.scan, self._markup
        phase = self._phase_around_comment()
        self._leftovers.see(0, ch.NEWLINE)
        if phase == AFTER or phase == ALONE:
            self._finish(cd.ENDS_REPLY)
        elif phase == BROKEN:
            is_last = self._broken.depth > 0 or ch.is_closer(markup.last_mark)
            is_last &= self._candidate.builder.has_value()
            self._finish(cd.ENDS_LAST_SENTENCE if is_last else cd.ENDS_LINE)
        elif self._is_document_due():
            self._enter(0, cd.SET_APART, False, False)
            error = s.source.error(TruncatedError, cause, s.base, (), None)
            self.ranking.refuse(self._candidate, error)
            self._finish(cd.ENDS_REPLY)

    def _is_document_due(self) -> bool:
        """Whether the reply ends where its answer, or a corrected one, was about to start."""
        leader = self.ranking.leader
        is_fence_open = self._markup.fence == mu.JSON_FENCE and self._markup.is_first
        if leader is None:
            return is_fence_open
        if is_fence_open and leader.rank < cd.SET_APART:
            return True
        is_introduced = is_fence_open or self._markup.last_mark == ch.COLON
        return is_introduced and wording.is_correction(self.scan.behind(0, _WORDS_BEFORE))

    def is_mid_thought(self) -> bool:
        return self._markup.region == mu.REASONING

    def other_format(self) -> str:
        return self._other_format

    # Markup and comments.

    def _read_markup(self, text: str, i: i64, found: i64) -> i64:
        markup = self._markup
        is_marker = found == mu.MARKER
        phase = self._phase_around_comment()
        if phase == ALONE:
            ends = markup.marker.ends_text() if is_marker else markup.fence != mu.NO_FENCE
            if not ends:
                self._give_up(i)
                return i
        if phase == ALONE or phase == AFTER or phase == BROKEN:
            is_stray = phase == AFTER and markup.fence == mu.NO_FENCE  # nothing may come after it
            ends_at_fence = cd.ENDS_LAST_SENTENCE if is_stray else cd.ENDS_LINE
            self._finish(cd.ENDS_REPLY if is_marker else ends_at_fence)
        if is_marker:
            if markup.withdraws():
                self.ranking.withdraw_all(self.scan.base + i)
            if markup.marker.body == mk.NOT_JSON:
                self._other_format = f"a tool call in {markup.marker.family}"
        self._leftovers.see_markup(is_marker)
        self._phase = PROSE
        self._next_rank = _NO_RANK
        self._keyed_lines.end_run()
        return markup.step(text, i)

    def _phase_around_comment(self) -> i64:
        return self._before_comment if self._phase == COMMENT else self._phase

    def _opens_comment(self, i: i64) -> bool:
        if not is_comment(self.scan.ahead, i):
            return False
        self._before_comment = self._phase
        self._phase = COMMENT
        return True

    def _read_comment(self, text: str, i: i64, c: i64) -> i64:
        """It ends with its line at the latest, so that one left open hides no later document."""
        if c == ch.NEWLINE or self.scan.ahead.spells(i, "*/"):
            self._phase = self._before_comment
            return i if c == ch.NEWLINE else i + 2
        if self.scan.ahead.starved:
            return i
        is_after = self._before_comment == AFTER and ch.is_opener(c)
        if is_after and wording.is_correction(self.scan.behind(i, _WORDS_BEFORE)):
            self._finish(cd.ENDS_LINE)
            return i
        self._markup.pass_comment(text, i)
        return i + 1

    # Prose.

    def _read_prose(self, text: str, i: i64, c: i64) -> i64:
        markup = self._markup
        if markup.fence != mu.NO_FENCE and self._opens_comment(i):
            return i
        if self._phase == PREAMBLE and c == ch.OPEN_BRACE:
            self._offer_last_object(i)
            return i
        if self._phase != PREAMBLE and ch.is_opener(c):
            return self._read_bracket(text, i, c)
        return self._read_word(text, i, c) if self._is_placed() else self._pass_prose(text, i, c)

    def _is_placed(self) -> bool:
        return self._markup.opens_line() or self._next_rank != _NO_RANK

    def _offer_last_object(self, i: i64) -> None:
        """After other text, an unlabelled fence may still end in an object, as `Input: {...}`."""
        before = self.scan.behind(i, _TAIL).rstrip()
        is_offered = self._markup.starts_line or before.endswith(":")
        self._phase = PROSE if is_offered and not before.endswith(('":', "':")) else CODE
        self._next_rank = cd.IN_CODE

    def _pass_prose(self, text: str, i: i64, c: i64) -> i64:
        """Text that is no value. It makes code of a fence that it opens, but for a JSON fence."""
        markup = self._markup
        is_code = self._rank() == cd.IN_CODE
        is_preamble = markup.is_first and markup.fence == mu.PLAIN_FENCE
        end = self._pass(text, i, c)
        if end > i:
            self._next_rank = _NO_RANK
            if is_code or is_preamble:
                self._phase = CODE if is_code else PREAMBLE
        return end

    def _pass(self, text: str, i: i64, c: i64) -> i64:
        self._leftovers.see(i, c)
        return i if self.scan.ahead.starved else self._markup.step(text, i)

    # Into a value.

    def _read_word(self, text: str, i: i64, c: i64) -> i64:
        """The first text of a line or a fence, or after a value, if it is no bracket."""
        s, a, markup = self.scan, self.scan.ahead, self._markup
        takes_all = self.ranking.takes_all
        is_next = markup.is_first or (takes_all and self._next_rank != _NO_RANK)
        may_be_whole = is_next and s.base + i >= self._read_twice_until
        may_be_json = self._phase == PROSE and markup.fence != mu.CODE_FENCE
        is_member = may_be_json and lines.starts_member(a, i)
        is_scalar = may_be_whole and lines.starts_scalar(a, i)
        # Where every document counts, a line may not be passed over as prose so easily.
        is_record = takes_all and may_be_whole and not is_scalar and markup.fence <= mu.JSON_FENCE
        is_piece = is_member or (is_record and lines.is_broken_record(a, i))
        may_be_code = markup.is_first and markup.fence >= mu.PLAIN_FENCE
        value = lines.after_assignment(a, i) if may_be_code else NOT_FOUND
        line = keyed_line(a, i, s.base) if markup.starts_line else None
        if a.starved:
            return i
        if is_piece and not is_next and self.ranking.leader is not None:
            return self._pass_prose(text, i, c)
        if is_piece:
            self._read_piece(i, is_member and markup.is_first)
            return i
        if is_scalar:
            self._retreat = s.source.pin(s.base + i)
            rank = cd.IN_CODE if markup.fence == mu.PLAIN_FENCE else self._rank()
            self._enter(i, rank, True, c == ch.QUOTE)
            self._begin()
            return i
        if value != NOT_FOUND:
            markup.pass_value(ch.EQUALS)
            self._next_rank = cd.IN_CODE
            return value
        is_continued = line is None and (c == ch.HASH or markup.last == ch.SPACE)
        if markup.starts_line and not is_continued:
            self._keyed_lines.start_line(line, i)
            self._other_format = self._keyed_lines.format or self._other_format
        return self._pass_prose(text, i, c)

    def _read_piece(self, i: i64, is_first_member: bool) -> None:
        """A reply that starts with a member is the rest of an object whose `{` was prefilled."""
        s = self.scan
        is_mended = is_first_member and s.repair
        self._enter(i, self._rank() if self._markup.is_first else cd.IN_SENTENCE, True, is_mended)
        self._begin()
        if is_mended:
            s.add_first_brace(i)
        else:
            self.fail(s.error(ParseError, _NEVER_OPENED, i), i)

    def _read_bracket(self, text: str, i: i64, c: i64) -> i64:
        s = self.scan
        before = s.behind(i, _WORDS_BEFORE) if s.base + i > 0 else ""
        position = self._position(c)
        is_due = position != bracket.IN_SENTENCE or before.rstrip().endswith(":")
        if c == ch.OPEN_BRACE and is_due and self._phase == PROSE and self.ranking.leader is None:
            self._enter(i, self._rank(), False, True)
            self._candidate.builder.open(ch.CLOSE_BRACE)
            self._phase = OPENING
        is_value = starts_value(Bracket(s.ahead, i, position, before, self._kind_of_leader()))
        if s.ahead.starved:
            return i
        is_open = self._phase == OPENING
        if self._markup.starts_line:
            self._keyed_lines.start_line_with_bracket(s.base + i)
        if not is_value:
            if is_open:
                self.ranking.drop(self._candidate)
                self._phase = PROSE
            return self._pass_prose(text, i, c)
        if not is_open:
            rank = self._rank()
            self._enter(i, rank, rank == cd.IN_CODE, True)
        self._candidate.before = before
        self._begin()
        complaint = self._why_only_a_part(before, c)
        if complaint:
            self.fail(s.source.error(ParseError, complaint, s.base + i, (), None), i)
            return i + 1 if is_open else i
        if is_open:
            s.state = st.FIRST_KEY
        end = self._shortcut.read(s, text, i)
        if end > i:
            self.close_root(end)
            return end
        return i + 1 if is_open else i

    def _why_only_a_part(self, before: str, c: i64) -> str:
        if self._keyed_lines.format:
            return self._keyed_lines.complaint()
        if c == ch.OPEN_BRACKET and wording.is_xml_field(before):
            return part_of("XML")
        if wording.is_statement(before) and self._markup.fence == mu.NO_FENCE:
            return part_of("code")
        return _PART_OF_ANOTHER if leftovers.follows_a_member(before) else ""

    def _position(self, c: i64) -> i64:
        markup = self._markup
        if markup.is_first and markup.fence == mu.JSON_FENCE:
            return bracket.OPENS_JSON_FENCE
        # After an object, `[2]` is a footnote; after an array, it is another.
        follows_object = self._candidate.builder.holds_object() and not markup.opens_line()
        is_remark = c == ch.OPEN_BRACKET and follows_object
        return bracket.STARTS_LINE if self._is_placed() and not is_remark else bracket.IN_SENTENCE

    def _kind_of_leader(self) -> i64:
        leader = self.ranking.leader
        if leader is None or self.ranking.takes_all or self._markup.fence != mu.NO_FENCE:
            return bracket.NO_LEADER
        return bracket.kind_of_leader(leader.last_mark)

    def _rank(self) -> i64:
        """The rank of a value that starts here."""
        markup = self._markup
        if self._next_rank != _NO_RANK:
            return self._next_rank
        if markup.fence == mu.CODE_FENCE:
            return cd.IN_CODE
        if markup.is_first or markup.fence != mu.NO_FENCE:
            return cd.SET_APART
        return cd.STARTS_LINE if markup.starts_line else cd.IN_SENTENCE

    def _enter(self, i: i64, rank: i64, is_doubtful: bool, is_visible: bool) -> None:
        self._candidate = it = self.ranking.enter(rank, self.scan.base + i, is_doubtful, is_visible)
        it.starts_line = self._markup.opens_line()
        it.is_fenced = self._markup.fence != mu.NO_FENCE

    def _begin(self) -> None:
        it = self._candidate
        self.scan.begin(it.builder, it.repairs, it.is_fenced)
        self._leftovers.start_root(it.starts_line)
        self._phase = DOCUMENT
        self.in_document = True

    # Out of a value.

    def close_root(self, i: i64) -> None:
        tail = self._leave_document(i)
        it = self._candidate
        it.last_mark = tail.rstrip("] \t\r\n")[-1:]
        it.spans_lines = "\n" in tail[it.pos - self.scan.base - i :].rstrip()
        self._leftovers.end_root(tail)
        self._commas = self._line_ends = 0
        if self._retreat is None and self._candidate.rank != cd.IN_CODE:
            self._phase = AFTER
            self.ranking.confirm(self._candidate)
        elif self.scan.bare_values:  # they are variables, or words in parentheses
            self._give_up(i)
        else:
            self._phase = ALONE

    def fail(self, error: ParseError, i: i64) -> None:
        s, it = self.scan, self._candidate
        if isinstance(error, LimitError):
            raise error
        self._leave_document(i)
        is_cut = isinstance(error, TruncatedError) and s.ahead.final
        if self._retreat is not None and not is_cut:
            self._give_up(i)
            return
        self.ranking.refuse(it, error)
        self._phase = BROKEN
        if it.rank == cd.IN_CODE:
            self._finish(cd.ENDS_LINE)
            self._phase = CODE
        else:
            self._broken = BrokenDocument(it.builder.depth, s.state == st.STRING_TEXT)

    def _leave_document(self, i: i64) -> str:
        tail = self.scan.behind(i, _TAIL)
        self._markup.pass_value(ord(tail[-1]) if tail else ch.END)
        self.in_document = False
        return tail

    def _read_after(self, text: str, i: i64, c: i64) -> i64:
        s, a, markup, it = self.scan, self.scan.ahead, self._markup, self._candidate
        if ch.is_space(c):
            self._line_ends += 1 if c == ch.NEWLINE else 0
            return self._pass(text, i, c)
        if leftovers.is_fragment(it, c, self._leftovers.depth > 0):
            return self._refuse(ParseError, _PART_OF_ANOTHER, i)
        if ch.is_comma(c) or c == ch.SEMICOLON:
            self._commas += 1
            markup.pass_value(c)
            return i + 1
        if ch.is_closer(c) and self._leftovers.depth == 0:
            return self._read_extra_closer(i, c)
        if self.joins(it, c):
            self._phase = DOCUMENT
            return i
        if self._may_be_comment(c) and self._opens_comment(i):
            return i
        if self._commas > 0:
            goes_on = leftovers.goes_on_after_comma(a, i, it, s.bare_keys)
        else:
            is_close = self._line_ends < 2 or markup.last == ch.SPACE or it.is_fenced
            goes_on = is_close and lines.starts_member(a, i)
        ends = rivals.what_it_ends(a, i, self._line_ends > 0)
        if a.starved:
            return i
        if goes_on:
            return self._refuse(AmbiguousError, TOO_EARLY, i)
        if not (it.is_fenced or self._line_ends > 0 or it.holds_objects()):
            if c == ch.OPEN_PAREN and markup.last == ch.CLOSE_BRACKET:  # the text of a link
                self._give_up(i)
                return i
            if ch.is_alnum(c) and it.starts_line:  # `["a", "b"] are the options`
                is_remark = self._kind_of_leader() == bracket.OBJECT_LEADS
                it.rank = cd.IN_CODE if is_remark else cd.IN_SENTENCE
        self._finish(ends)
        return i

    def _may_be_comment(self, c: i64) -> bool:
        """Not if it may be a heading, or the rest of the root's last string."""
        if self._commas > 0:
            return True
        is_heading = c == ch.HASH and self._markup.starts_line and not self._candidate.is_fenced
        return not (is_heading or self._leftovers.string_may_go_on)

    def _read_extra_closer(self, i: i64, c: i64) -> i64:
        if self._commas > 0:
            return self._refuse(AmbiguousError, TOO_EARLY, i)
        try:
            self.scan.drop_extra_closer(i)
        except ParseError as error:
            self.fail(error, i)
            return i
        self._markup.pass_value(c)
        return i + 1

    def _refuse(self, kind: type[ParseError], message: str, i: i64) -> i64:
        self.fail(self.scan.error(kind, message, i), i)
        return i

    def _read_alone(self, text: str, i: i64, c: i64) -> i64:
        if c == ch.NEWLINE and self.ranking.takes_all and self._retreat is not None:
            self._finish(cd.ENDS_LINE)
            return i
        is_fenced = self._candidate.is_fenced
        if ch.is_space(c) or c == ch.SEMICOLON:
            self._markup.pass_comment(text, i)
            return i + 1
        if not ((is_fenced and self._opens_comment(i)) or self.scan.ahead.starved):
            self._give_up(i)
        return i

    def _read_broken(self, text: str, i: i64, c: i64) -> i64:
        if self._broken.is_over and not ch.is_space(c):
            self._finish(cd.ENDS_LINE)
            return i
        if c == ch.QUOTE or c == ch.NEWLINE:
            self._leftovers.see(i, c)
            if self.scan.ahead.starved:
                return i
        self._broken.count(c, self._markup.is_escaped())
        return self._markup.skip(text, i)

    def _finish(self, ends: i64) -> None:
        it = self._candidate
        if self._phase_around_comment() == ALONE:
            self.ranking.confirm(it)
        self._forget_retreat()
        self._phase = PROSE
        self._next_rank = max(it.rank, cd.IN_SENTENCE) if it.error is None else _NO_RANK
        it.ends = ends
        self.ranking.finish(it)

    def _give_up(self, i: i64) -> None:
        """The value was only the start of some prose or code."""
        self.ranking.drop(self._candidate)
        self._phase = CODE if self._markup.fence >= mu.PLAIN_FENCE else PROSE
        self._next_rank = _NO_RANK
        if self._retreat is not None:
            self._forget_retreat()
            self._read_twice_until = self.scan.base + i
            self._markup.pass_value(ch.SPACE)
            self.go_back_to = self._candidate.pos

    def _forget_retreat(self) -> None:
        if self._retreat is not None:
            self.scan.source.unpin(self._retreat)
            self._retreat = None
