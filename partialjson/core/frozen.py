"""The read-only containers that snapshots share. Not compiled: mypyc cannot subclass `list`."""

from __future__ import annotations

from typing import Any, NoReturn

from partialjson.core.values import plain_copy


def _refuse(self: object, *args: object, **kwargs: object) -> NoReturn:
    raise TypeError(
        "this part of a snapshot is shared with other snapshots and is read-only; "
        "copy.deepcopy(snapshot) gives a plain copy that you can change"
    )


def _plain(self: object, memo: object = None) -> Any:
    return plain_copy(self)


class FrozenDict(dict[str, Any]):
    __slots__ = ("__weakref__",)
    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse
    __deepcopy__ = _plain

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (_plain(self),)


class FrozenList(list[Any]):
    __slots__ = ("__weakref__",)
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse
    __deepcopy__ = _plain

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (_plain(self),)
