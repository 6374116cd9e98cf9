"""The read-only containers that partials share. Not compiled: mypyc cannot subclass `list`."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

from partialjson.core.frozen import FrozenDict, FrozenList


class SharedList(FrozenList):
    """A deep copy also goes into the partials that this holds."""

    __slots__ = ()

    def __deepcopy__(self, memo: Any = None) -> Any:
        return deepcopy(list(self), memo)


class SharedDict(FrozenDict):
    __slots__ = ()

    def __deepcopy__(self, memo: Any = None) -> Any:
        return deepcopy(dict(self), memo)


class SharedSet(set[Any]):
    """pydantic takes no `frozenset` for a model's `model_fields_set`."""

    __slots__ = ()
    add = clear = discard = pop = remove = update = FrozenList.clear
    difference_update = intersection_update = symmetric_difference_update = FrozenList.clear
    __iand__ = __ior__ = __isub__ = __ixor__ = FrozenList.clear

    def __repr__(self) -> str:
        return repr(set(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return set, (list(self),)
