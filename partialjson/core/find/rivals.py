"""When a later value is the equal of an earlier one that layout ranks higher, or lower."""

from __future__ import annotations

from typing import TYPE_CHECKING

from partialjson.core import chars as ch
from partialjson.core.errors import TruncatedError
from partialjson.core.find import candidate as cd
from partialjson.core.find import wording
from partialjson.core.find.candidate import Candidate
from partialjson.core.lookahead import Lookahead
from partialjson.core.repair.upcoming import is_comment

if TYPE_CHECKING:
    from mypy_extensions import i64


def what_it_ends(a: Lookahead, start: i64, has_ended_line: bool) -> i64:
    """For a value, given the first text after it. Only words outside tags count as more."""
    has_ended_line |= is_comment(a, start)
    i = start
    while a.at(i) >= 0 and not ch.is_alnum(a.at(i)):
        has_ended_line |= a.at(i) == ch.NEWLINE
        is_tag = ch.is_one_of(a.at(i), "<[")
        i = a.skip_name(i + 1, "/|_") if is_tag else i + 1
    if a.at(i) < 0:
        return cd.ENDS_REPLY if a.at(start) == ch.LESS else cd.ENDS_LAST_SENTENCE
    return cd.ENDS_LINE if has_ended_line else cd.ENDS_NOTHING


def may_be_meant(later: Candidate, leader: Candidate) -> bool:
    """Whether a value of a lower rank may be the answer all the same, unless it is a quotation."""
    is_announced = wording.is_announcement(later.before)
    if later.rank == cd.IN_CODE and not _has_same_parts(later, leader):
        is_announced = wording.is_the_answer(later.before)
    if leader.builder.holds_object() and not later.holds_objects():
        return is_announced or _is_correction_set_out(later)
    if is_announced or wording.is_correction(later.before):
        return True
    if later.rank == cd.IN_CODE:
        return False
    if _stands_out(later):
        return True
    if wording.is_aside(later.before):
        return False
    is_prominent = later.ends == cd.ENDS_LINE or later.before.rstrip().endswith(":")
    return (is_prominent and _has_same_parts(later, leader)) or later.ends == cd.ENDS_LAST_SENTENCE


def casts_doubt(later: Candidate, leader: Candidate) -> bool:
    """Whether a value in mid-sentence may replace the leader, in words that we do not know."""
    if later.rank == cd.IN_CODE or later.builder.holds_object() != leader.builder.holds_object():
        return False
    is_sketch = isinstance(later.error, TruncatedError)  # `{"a": [...]}`
    if is_sketch or leader.is_placeholder() or wording.is_aside(later.before):
        return False
    is_alike = later.error is None and later.holds_objects() == leader.holds_objects()
    if is_alike and leader.rank < cd.SET_APART:
        return True
    if not later.holds_objects() and _parts(later) < _parts(leader):  # it quotes some items
        return False
    has_lost_items = leader.builder.forgot and not leader.builder.holds_object()
    return has_lost_items or not _parts(later).isdisjoint(_parts(leader))


def takes_members_back(later: Candidate, leader: Candidate) -> bool:
    """Whether a value that may be a part of the leader is a new answer, and no quotation."""
    if not (later.builder.holds_object() and _parts(later) < _parts(leader)):
        return _is_correction_set_out(later)
    if is_claimed(later):
        return later.ends != cd.ENDS_NOTHING or wording.is_correction(later.before)
    return _stands_out(later) and not wording.speaks_of_a_part(later.before)


def was_only_working(leader: Candidate, later: Candidate) -> bool:
    """`Sorting gives [1, 2]. Answer: {...}`"""
    is_list_in_sentence = leader.rank == cd.IN_SENTENCE and not leader.holds_objects()
    return is_list_in_sentence and later.holds_objects() and wording.is_the_answer(later.before)


def is_claimed(it: Candidate) -> bool:
    return wording.is_correction(it.before) or wording.is_announcement(it.before)


def stands_as_answer(leader: Candidate) -> bool:
    """Whether an example or a quotation, however well set apart, may not unseat it."""
    is_given = leader.has_own_lines() or wording.is_announcement(leader.before)
    return is_given and leader.error is None and not wording.is_aside(leader.before)


def _stands_out(it: Candidate) -> bool:
    return it.has_own_lines() or it.ends == cd.ENDS_REPLY


def _is_correction_set_out(it: Candidate) -> bool:
    return _stands_out(it) and wording.is_correction(it.before)


def _has_same_parts(one: Candidate, other: Candidate) -> bool:
    return _parts(one) == _parts(other) != set()


def _parts(it: Candidate) -> set[str]:
    """An object's keys; or a list's plain items, and the keys of its objects."""
    if it.parts is None:
        it.parts = set()
        value = it.builder.peek()
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, dict):
                it.parts.update(item)
            elif not isinstance(item, list):  # a row may be too deep to spell
                it.parts.add(str(item))
    return it.parts
