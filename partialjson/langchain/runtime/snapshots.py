"""A parser's snapshots, marked so that LangChain and our later steps treat them rightly.

LangChain adds up the outputs of every run with `+`. A snapshot is the whole value so far, so the
sum of two from one run is the later one. A whole or final value goes out plain.
"""

from __future__ import annotations

import sys
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from partialjson.core.frozen import FrozenDict, FrozenList
from partialjson.core.values import MISSING, Path, plain_copy, same_value
from partialjson.langchain.runtime.cut_off import CutParts, CutReply, cut_parts
from partialjson.langchain.runtime.parts import is_json, is_single, part_at
from partialjson.typed.partial.models import Partial


class ParserInput(NamedTuple):
    """What a parser has read and how, so that a later step can read it again."""

    chunks: list[Any]
    options: dict[str, Any]
    schemas: list[Any]
    new_stage: Callable[[], Any]  # with `push`, and `is_complete` for a snapshot's paths
    is_text: bool


@dataclass(slots=True)
class Mark:
    run: RunSnapshots
    source: ParserInput | None = None
    chunks_read: int = 0
    cut: CutParts | None = None  # in a final value
    place: Path = ()  # in that value, of the part that has this mark
    withdraws: bool = False  # its sum with an earlier snapshot is None


class RunSnapshots:
    """Makes the outputs of one run, from the first snapshot to the final value."""

    def __init__(self, may_restart: bool = False) -> None:
        self.may_restart = may_restart  # with another reply, so that nothing in them is sure
        self._plain: dict[int, Any] = {}  # by id
        self._last_plain: Any = MISSING  # the latest output, if it is plain
        self._has_begun = False

    def add(
        self, value: Any, source: ParserInput | None = None, is_whole: bool = False
    ) -> list[Any]:
        if type(value) not in _MARKED_TYPES and _MARKED_BY_ID.isdisjoint(type(value).__mro__):
            return []  # LangChain would add a number to what follows it
        self._has_begun = True
        if is_whole and self._last_plain is MISSING and is_json(value):
            return [self._as_plain(plain_copy(value))]
        self._last_plain = MISSING
        return [_marked(value, Mark(self, source, len(source.chunks) if source else 0))]

    def end(self, value: Any, cut_reply: CutReply | None = None) -> list[Any]:
        """The final value, unless it has just gone out."""
        if value is None and self._has_begun:  # in a `RunnableParallel`, None replaces nothing
            return [_marked({}, Mark(self, withdraws=True)), self._as_plain(None)]
        last = self._last_plain
        if cut_reply is None and same_value(last, value) and is_json(value):
            return []
        # Two plain values in a row would be added up.
        between = [] if last is MISSING else [_marked(plain_copy(last), Mark(self))]
        return [*between, self._as_cut(value, cut_reply) if cut_reply else self._as_plain(value)]

    def has_given(self, value: object) -> bool:
        """Whether `value` is one of its outputs that carry no mark."""
        return id(value) in self._plain

    def _as_cut(self, value: Any, reply: CutReply) -> Any:
        """Each open dict and list has the mark, since a later step may pass on just that part."""
        cut = cut_parts(value, reply)
        for place in cut.unfinished:
            if type(part := part_at(value, place)) in (dict, list):
                _hold(part, Mark(self, cut=cut, place=place))
        return value if type(value) in (dict, list) else _marked(value, Mark(self, cut=cut))

    def _as_plain(self, value: Any) -> Any:
        self._plain[id(value)] = self._last_plain = value
        return value


def mark_of(value: object) -> Mark | None:
    if isinstance(value, _Marked):
        return value.mark
    entry = _marks_by_id.get(id(value)) or _held_marks.get(id(value))
    return None if entry is None else entry[1]


def replaces(later: object, earlier: object) -> bool:
    before, after = mark_of(earlier), mark_of(later)
    if before is None:
        return after is not None and after.run.has_given(earlier)
    return before.run.has_given(later) if after is None else before.run is after.run


def _add(left: Any, right: Any) -> Any:
    if replaces(right, left):
        return _in_place_of_earlier(right)
    if isinstance(left, (list, tuple, str)):
        return left[:] + right  # a slice has the plain type
    return NotImplemented


def _radd(right: Any, left: Any) -> Any:
    return _in_place_of_earlier(right) if replaces(right, left) else NotImplemented


def _in_place_of_earlier(later: Any) -> Any:
    return None if isinstance(later, _Marked) and later.mark.withdraws else later


class _Marked:
    """The root of a snapshot. It copies and pickles as its plain type."""

    plain_type: type[Any]
    mark: Mark
    __add__ = _add
    __radd__ = _radd

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return self.plain_type, (self.plain_type(self),)


class DictSnapshot(_Marked, dict[str, Any]):
    plain_type = dict


class ListSnapshot(_Marked, list[Any]):
    plain_type = list

    def __iadd__(self, other: Any) -> Any:  # type: ignore[misc]
        return self + other if replaces(other, self) else super().__iadd__(other)


class TupleSnapshot(_Marked, tuple[Any, ...]):
    plain_type = tuple


class TextSnapshot(_Marked, str):
    plain_type = str


_MARKED_TYPES: Final[dict[type, Any]] = {
    kind.plain_type: kind for kind in (DictSnapshot, ListSnapshot, TupleSnapshot, TextSnapshot)
}
# A model has no room for a mark, and a wide container is not to be copied for one. Their marks are
# kept here, by id, for as long as they live, and their classes learn to add up.
_marks_by_id: Final[dict[int, tuple[weakref.ref[Any], Mark]]] = {}
# A cut-off final value may take no weak reference, as a plain dict does not. It is held, so that
# its id stays its own, until a later such value finds that nothing else refers to it.
_held_marks: Final[dict[int, tuple[Any, Mark]]] = {}
_held_in_turn: Final[deque[int]] = deque()
_MARKED_BY_ID: Final[frozenset[Any]] = frozenset([Partial, FrozenDict, FrozenList])
for _kind in _MARKED_BY_ID:
    _kind.__add__, _kind.__radd__ = _add, _radd


def _marked(value: Any, mark: Mark) -> Any:
    kind = _MARKED_TYPES.get(type(value))
    if kind is not None:
        snapshot = kind(value)
        snapshot.mark = mark
        return snapshot
    key, marks = id(value), _marks_by_id
    if type(value).__weakrefoffset__:
        marks[key] = weakref.ref(value, lambda _: marks.pop(key, None)), mark
    elif not is_single(value):  # a number is never unfinished
        _hold(value, mark)
    return value


def _hold(value: Any, mark: Mark) -> None:
    for _ in range(3):  # a few at a time, since a batch may keep thousands
        with suppress(IndexError, KeyError):
            key = _held_in_turn.popleft()
            if _references(_held_marks[key]) == _references((object(),)):
                del _held_marks[key]
            else:
                _held_in_turn.append(key)
    _held_marks[id(value)] = value, mark
    _held_in_turn.append(id(value))


def _references(entry: tuple[Any, ...]) -> int:
    return sys.getrefcount(entry[0])
