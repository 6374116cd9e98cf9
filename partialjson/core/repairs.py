"""The entries of `parser.repairs`."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.record import Record
from partialjson.core.values import Path

if TYPE_CHECKING:
    from mypy_extensions import i64

_KEPT_AFTER_DROPPING: Final = 1000


@final
class Repair(Record):
    """One thing that was mended or left out: what, where in the text, and where in the document."""

    __match_args__: Final = ("kind", "pos", "path")

    def __init__(self, kind: str, pos: int, path: Sequence[str | int]) -> None:
        self.kind = kind
        self.pos = pos
        self.path: Path = tuple(path)  # a serializer gives back a list

    def _fields(self) -> dict[str, Any]:
        return {"kind": self.kind, "pos": self.pos, "path": self.path}


@final
class Place:
    """A member of the container at `parent`. The root has no place, and is `None`."""

    def __init__(self, parent: Place | None, key: str | int) -> None:
        self.parent = parent
        self.key = key


@final
class RepairList:
    """Repairs in flat arrays, so that many cost little memory and no garbage collection."""

    def __init__(self) -> None:
        self._kinds: Final[list[str]] = []
        self._positions: Final = array("q")
        self._containers: Final[list[Place | None]] = []
        self._keys: Final[list[str | int | None]] = []
        self._taken: i64 = 0

    def add(
        self, kind: str, pos: int, container: Place | None = None, key: str | int | None = None
    ) -> None:
        """List a repair to the member `key` of a container, or to the container itself."""
        self._kinds.append(kind)
        self._positions.append(pos)
        self._containers.append(container)
        self._keys.append(key)

    def extend(self, other: RepairList) -> None:
        self._kinds.extend(other._kinds)
        self._positions.extend(other._positions)
        self._containers.extend(other._containers)
        self._keys.extend(other._keys)

    def all(self) -> list[Repair]:
        """In the order in which they were made, which may not be that of the text."""
        return self._from(0)

    def take_new(self) -> list[Repair]:
        """Those that were added since the last call. They stay listed."""
        start = self._taken
        self._taken = len(self._kinds)
        return self._from(start)

    def trim(self, keep_new: bool) -> None:
        """Keep only the first thousand, for a reader whose memory must stay flat."""
        stop: i64 = self._taken if keep_new else len(self._kinds)
        if stop > _KEPT_AFTER_DROPPING:
            surplus = slice(_KEPT_AFTER_DROPPING, stop)
            del self._kinds[surplus], self._positions[surplus]
            del self._containers[surplus], self._keys[surplus]
            self._taken = min(self._taken, _KEPT_AFTER_DROPPING)

    def _from(self, start: i64) -> list[Repair]:
        return [self._repair(index) for index in range(start, len(self._kinds))]

    def _repair(self, index: i64) -> Repair:
        key = self._keys[index]
        keys = [] if key is None else [key]
        place = self._containers[index]
        while place is not None:
            keys.append(place.key)
            place = place.parent
        return Repair(self._kinds[index], self._positions[index], keys[::-1])


def in_text_order(repairs: list[Repair]) -> list[Repair]:
    return sorted(repairs, key=_position)


def _position(repair: Repair) -> int:
    return repair.pos
