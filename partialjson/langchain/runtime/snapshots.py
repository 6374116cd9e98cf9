"""A parser's snapshots, marked so that LangChain and our later steps treat them rightly.

LangChain adds up the outputs of every run with `+`. A snapshot is the whole value so far, so the
sum of two from one run is the later one. A value that is whole goes out plain, with no mark.
"""

from __future__ import annotations

import sys
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from partialjson.core.frozen import FrozenDict, FrozenList
from partialjson.core.values import MISSING, plain_copy, same_value
from partialjson.langchain.runtime.cut_off import CutParts, CutReply, cut_parts
from partialjson.langchain.runtime.parts import is_json, is_single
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


class RunSnapshots:
    """Makes the outputs of one run, from the first snapshot to the final value."""

    def __init__(self, may_restart: bool = False) -> None:
        self.may_restart = may_restart  # with another reply, so that nothing in them is sure
        self._plain: dict[int, Any] = {}  # by id
        self._last_plain: Any = MISSING  # the latest output, if it is plain

    def add(
        self, value: Any, source: ParserInput | None = None, is_whole: bool = False
    ) -> list[Any]:
        if type(value) not in _MARKED_TYPES and _MARKED_BY_ID.isdisjoint(type(value).__mro__):
            return []  # LangChain would add a number to what follows it
        if is_whole and self._last_plain is MISSING and is_json(value):
            return [self._as_plain(plain_copy(value))]
        self._last_plain = MISSING
        return [_marked(value, Mark(self, source, len(source.chunks) if source else 0))]

    def end(self, value: Any, cut_reply: CutReply | None = None) -> list[Any]:
        """The final value, unless it has just gone out."""
        if cut_reply is not None:
            return [_marked(value, Mark(self, cut=cut_parts(value, cut_reply)))]
        last = self._last_plain
        if last is MISSING:
            return [self._as_plain(value)]
        if same_value(last, value) and is_json(value):
            return []
        # Two plain values in a row would be added up.
        return [_marked(plain_copy(last), Mark(self)), self._as_plain(value)]

    def has_given(self, value: object) -> bool:
        """Whether `value` is one of its outputs that carry no mark."""
        return id(value) in self._plain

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
        return right
    if isinstance(left, (list, tuple, str)):
        return left[:] + right  # a slice has the plain type
    return NotImplemented


def _radd(right: Any, left: Any) -> Any:
    return right if replaces(right, left) else NotImplemented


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
        return other if replaces(other, self) else super().__iadd__(other)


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
# A named tuple or a class with slots takes no weak reference. It is held, so that its id stays its
# own, until the next such value finds that nothing else refers to it.
_held_marks: Final[dict[int, tuple[Any, Mark]]] = {}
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
    for key, entry in _held_marks.copy().items():
        if _references(entry) == _references((object(),)):
            _held_marks.pop(key, None)
    _held_marks[id(value)] = value, mark


def _references(entry: tuple[Any, ...]) -> int:
    return sys.getrefcount(entry[0])
