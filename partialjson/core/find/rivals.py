"""When a later value is the equal of an earlier one that layout ranks higher, or lower."""

from __future__ import annotations

from typing import TYPE_CHECKING

from partialjson.core import chars as ch
from partialjson.core.find import candidate as cd
from partialjson.core.find import wording
from partialjson.core.find.candidate import Candidate
from partialjson.core.lookahead import Lookahead

if TYPE_CHECKING:
    from mypy_extensions import i64


def what_it_ends(a: Lookahead, i: i64, has_ended_line: bool) -> i64:
    """For a value, given the first text after it."""
    end = a.skip_any(i, " .!。`*\"')]}$")
    rest = a.skip_space(end)
    if a.at(rest) < 0 or a.spells(rest, "</") or a.spells(rest, "<|"):
        return cd.ENDS_LAST_SENTENCE if end > i else cd.ENDS_REPLY
    return cd.ENDS_LINE if has_ended_line or ch.is_line_end(a.at(end)) else cd.ENDS_NOTHING


def may_be_meant(later: Candidate, leader: Candidate) -> bool:
    """Whether a value of a lower rank may be the answer all the same, unless it is a quotation."""
    if wording.is_correction(later.before):
        return True
    if later.rank == cd.IN_CODE:
        return False
    if wording.is_announcement(later.before):
        return True
    if leader.builder.holds_object() and not later.holds_objects():
        return False
    if later.has_own_lines() or later.ends == cd.ENDS_REPLY:
        return True
    if later.ends == cd.ENDS_NOTHING or wording.is_aside(later.before):
        return False
    return later.ends == cd.ENDS_LAST_SENTENCE or _has_same_keys(later, leader)


def is_meant_anew(later: Candidate) -> bool:
    """Whether it is an answer even though the leader holds it, as when a member is taken back."""
    is_claimed = wording.is_correction(later.before) or wording.is_announcement(later.before)
    return is_claimed and later.ends >= cd.ENDS_LINE


def stands_as_answer(leader: Candidate) -> bool:
    """Whether an example or a quotation, however well set apart, may not unseat it."""
    is_given = leader.has_own_lines() or wording.is_announcement(leader.before)
    return is_given and leader.error is None and not wording.is_aside(leader.before)


def _has_same_keys(later: Candidate, leader: Candidate) -> bool:
    if later.error is not None or leader.error is not None:
        return False
    one, other = later.builder.peek(), leader.builder.peek()
    return isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys()
