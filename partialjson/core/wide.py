"""Snapshots of a wide open container, at a cost that does not grow with its width.

It is handed out read-only, from a few buffers in turn. A buffer is brought up to date and used
again only once nothing else refers to it, so a value that someone keeps never changes: they pay
for a new copy instead.
"""

from __future__ import annotations

from sys import getrefcount
from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.values import MISSING

if TYPE_CHECKING:
    from mypy_extensions import i64

WIDE: Final = 64  # up to this many members, a copy is as quick
_MOST_BUFFERS: Final = 4

# The buffers' own methods refuse to change them.
_append: Final[Any] = list.append
_pop: Final[Any] = list.pop
_set: Final[Any] = dict.__setitem__
_include: Final[Any] = set.add


@final
class _Buffer:
    def __init__(self, value: object, settled: i64) -> None:
        self.value: Final = value
        self.settled: i64 = settled  # how many items, or entries of the log of keys, it has
        self.open_slot: object = MISSING  # where it holds a member that was not whole

    def references(self) -> int:
        return getrefcount(self.value)


# It differs between Python's versions, and between the builds.
_UNSHARED: Final = _Buffer([], 0).references()


@final
class WideCopies:
    """The copies of one container. For each snapshot, call `reclaim` and then a `copy_` method."""

    def __init__(self, read_only_class: Any) -> None:
        self.whole_keys: Final[list[Any]] = []  # the owner adds each member's, as it becomes whole
        self._class: Final = read_only_class
        self._buffers: Final[list[_Buffer]] = []
        self._free: _Buffer | None = None

    def reclaim(self) -> None:
        """Find the buffers that were let go. Outer containers come first: they hold inner ones."""
        for buffer in self._buffers:
            if buffer.references() == _UNSHARED:
                slot = buffer.open_slot
                if slot is not MISSING:
                    if isinstance(buffer.value, list):
                        _pop(buffer.value)
                    else:
                        _set(buffer.value, slot, None)
                    buffer.open_slot = MISSING
                self._free = buffer

    def copy_list(self, items: list[Any], whole: i64, child: object) -> object:
        """The first `whole` items, and then the open `child` unless it is `MISSING`."""
        buffer = self._take_free() or self._add(items[:whole], whole)
        while buffer.settled < whole:
            _append(buffer.value, items[buffer.settled])
            buffer.settled += 1
        if child is not MISSING:
            _append(buffer.value, child)
            buffer.open_slot = 0
        return buffer.value

    def copy_dict(self, members: dict[Any, Any], key: object, child: object) -> object:
        """The members, and the open `child` at `key` unless it is `MISSING`."""
        keys = self.whole_keys
        buffer = self._take_free() or self._add(members, len(keys))
        while buffer.settled < len(keys):
            _set(buffer.value, keys[buffer.settled], members[keys[buffer.settled]])
            buffer.settled += 1
        if child is not MISSING:
            _set(buffer.value, key, child)
            buffer.open_slot = key
        return buffer.value

    def copy_set(self, items: object) -> object:
        """The items, each of which counts as a key."""
        keys = self.whole_keys
        buffer = self._take_free() or self._add(items, len(keys))
        while buffer.settled < len(keys):
            _include(buffer.value, keys[buffer.settled])
            buffer.settled += 1
        return buffer.value

    def _take_free(self) -> _Buffer | None:
        buffer = self._free
        self._free = None
        return buffer

    def _add(self, contents: object, settled: i64) -> _Buffer:
        if len(self._buffers) == _MOST_BUFFERS:
            del self._buffers[0]
        buffer = _Buffer(self._class(contents), settled)
        self._buffers.append(buffer)
        return buffer
