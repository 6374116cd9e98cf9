"""Which candidate is the document, and which one is on show meanwhile."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from partialjson.core.builder import Builder
from partialjson.core.document_listener import DocumentListener
from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.core.find import rivals, wording
from partialjson.core.find.candidate import IN_SENTENCE, Candidate
from partialjson.core.repairs import Repair, RepairList, in_text_order
from partialjson.core.replay import replay
from partialjson.core.scan import Scan
from partialjson.core.values import is_part_of, same_value

if TYPE_CHECKING:
    from mypy_extensions import i64

_TIE: Final = "The input holds several documents (choose='first' or 'last' picks one)"
# Each search goes through the whole leader, so their number is limited to keep time linear.
_QUOTATION_SEARCHES: Final = 16


class Ranking:
    """Keeps only the best candidate so far, so memory does not grow with their number."""

    def __init__(self, scan: Scan, listener: DocumentListener | None) -> None:
        self.scan = scan
        self.listener = listener
        self.takes_all = False
        self.leader: Candidate | None = None
        self.shown: Candidate | None = None
        self.was_reset = False
        self.listed = RepairList()
        self._objection: ParseError | None = None
        self._searches_left: i64 = _QUOTATION_SEARCHES

    def enter(self, rank: i64, pos: i64, doubtful: bool, visible: bool) -> Candidate:
        """A candidate starts. A doubtful one, which may yet be prose, never unseats another."""
        candidate = Candidate(rank, pos)
        leader = self.leader
        if visible and (leader is None or (not doubtful and self._is_likely_to_win(rank, leader))):
            self._show(candidate)
        if leader is not None and self._objection is None:
            candidate.tie = self.scan.source.error(AmbiguousError, _TIE, pos, (), None)
        return candidate

    def confirm(self, candidate: Candidate) -> None:
        """The candidate is a whole document, unless the very next text says otherwise."""

    def finish(self, candidate: Candidate) -> None:
        leader = self.leader
        if leader is None or self._wins(candidate, leader):
            self.leader = candidate
            self._objection = None
            self._show(candidate)
            if leader is not None:
                self._discard(leader)
        else:
            self._discard(candidate)
            self.drop(candidate)

    def refuse(self, candidate: Candidate, error: ParseError) -> None:
        """It is malformed or cut off, or later text shows that it is not what it seemed."""
        candidate.error = error

    def contradict(self, leader: Candidate, kind: type[ParseError], message: str, i: i64) -> None:
        s = self.scan
        if leader.error is None:
            error = s.source.error(kind, message, s.base + i, (), leader.builder.plain())
            self.refuse(leader, error)

    def drop(self, candidate: Candidate) -> None:
        """The candidate has lost, or was only prose."""
        if candidate is self.shown:
            self._hide()

    def withdraw_all(self, pos: i64) -> None:
        """All that came before `pos` was reasoning."""
        if self.leader is not None:
            self._discard(self.leader)
        self.leader = self._objection = None
        self._hide()

    def decide(self) -> Candidate | None:
        """The document, now on show. Raises if it is malformed or has an equal."""
        leader = self.leader
        if leader is None:
            return None
        self._show(leader)
        if leader.error is not None:
            raise leader.error
        if self._objection is not None:
            if self._objection.partial is None:
                self._objection.partial = leader.builder.plain()
            raise self._objection
        return leader

    def repairs(self) -> list[Repair]:
        own = [] if self.shown is None else self.shown.repairs.all()
        return in_text_order(self.listed.all() + own)

    def _is_likely_to_win(self, rank: i64, leader: Candidate) -> bool:
        if rank != leader.rank:
            return rank > leader.rank and rank > IN_SENTENCE
        return (
            self.scan.settings.choose == "last"
            or leader.is_placeholder()
            or not self._accepts(leader)
        )

    def _wins(self, candidate: Candidate, leader: Candidate) -> bool:
        if candidate.rank < leader.rank:
            if not self._is_rival(candidate, leader):
                return False
        elif candidate.rank > leader.rank:
            is_explanation = candidate.rank == IN_SENTENCE and self._explains(candidate, leader)
            if is_explanation or not self._is_remark(candidate, leader):
                return not is_explanation
        candidate.rank = leader.rank = max(candidate.rank, leader.rank)
        return self._wins_among_equals(candidate, leader)

    def _wins_among_equals(self, candidate: Candidate, leader: Candidate) -> bool:
        if self._repeats(candidate, leader):
            return candidate is self.shown and self._objection is None
        if candidate.is_placeholder() and not wording.is_correction(candidate.before):
            return False
        if leader.is_placeholder() and not wording.is_aside(candidate.before):
            return True
        if self._accepts(candidate) != self._accepts(leader):
            if self._accepts(candidate):
                return True
            if not wording.is_correction(candidate.before):  # else what fits was taken back
                return False
        if rivals.was_only_working(leader, candidate):
            return True
        choose = self.scan.settings.choose
        if not choose and self._objection is None:
            self._objection = candidate.error or candidate.tie
        return choose == "last"

    def _is_rival(self, candidate: Candidate, leader: Candidate) -> bool:
        """Layout alone never beats a later document."""
        # A mere doubt is too weak a claim to win because the leader fails the schema.
        if not (
            rivals.may_be_meant(candidate, leader)
            or (rivals.casts_doubt(candidate, leader) and self._accepts(leader))
        ):
            return False
        return rivals.takes_members_back(candidate, leader) or not self._quotes(candidate, leader)

    def _is_remark(self, candidate: Candidate, leader: Candidate) -> bool:
        """Whether a value that is better set apart only illustrates the answer before it."""
        if not rivals.stands_as_answer(leader) or rivals.is_claimed(candidate):
            return False
        if wording.is_the_answer(leader.before):
            return not self._quotes(leader, candidate)
        return wording.is_aside(candidate.before) or self._quotes(candidate, leader)

    def _explains(self, candidate: Candidate, leader: Candidate) -> bool:
        """Whether a sentence only explains the value in a code fence."""
        if candidate.error is not None:
            return False
        is_detail = leader.builder.holds_object() and not candidate.builder.holds_object()
        return is_detail or candidate.is_placeholder() or self._quotes(candidate, leader)

    def _repeats(self, candidate: Candidate, leader: Candidate) -> bool:
        if candidate.error or leader.builder.forgot:
            return False
        if not (candidate.builder.is_whole() and leader.builder.is_whole()):
            return False
        return same_value(candidate.builder.peek(), leader.builder.peek())

    def _quotes(self, candidate: Candidate, leader: Candidate) -> bool:
        if candidate.error is not None or candidate.is_placeholder():
            return False
        self._searches_left -= 1
        if self._searches_left < 0:
            self._objection = self._objection or candidate.tie
            return True
        return is_part_of(candidate.builder.peek(), leader.builder.peek())

    def _accepts(self, candidate: Candidate) -> bool:
        accept = self.scan.settings.accept
        # A broken candidate may be the one that was meant, so a schema cannot rule it out.
        if accept is None or candidate.error is not None or candidate.builder.forgot:
            return True
        if candidate.accepted is None:
            candidate.accepted = bool(accept(candidate.builder.plain()))
        return candidate.accepted

    def _discard(self, candidate: Candidate) -> None:
        if self.scan.settings.list_repairs:
            self.listed.add("discarded_document", candidate.pos)

    def _show(self, candidate: Candidate) -> None:
        if candidate is self.shown:
            return
        self._hide()
        self.shown = candidate
        if self.listener is None:
            candidate.builder.changed = candidate.builder.has_value()
            return
        unheard = candidate.builder
        if unheard.has_value():
            candidate.builder = Builder()
        candidate.builder.listener = self.listener
        self.listener.begin(candidate.builder)
        if unheard.has_value():
            replay(unheard, candidate.builder)
            candidate.builder.forgot |= unheard.forgot

    def _hide(self) -> None:
        if self.shown is None:
            return
        builder = self.shown.builder
        self.shown = None
        builder.tell_text()
        builder.listener = None
        if builder.has_value():
            self.was_reset = True
            if self.listener is not None:
                self.listener.reset()
