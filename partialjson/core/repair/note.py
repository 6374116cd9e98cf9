"""A repair as the parser keeps it. Paths share their parents, so depth costs no memory."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from partialjson.core.repair.record import Repair

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Place:
    """A member of the container at `parent`. The root has no place, and is `None`."""

    def __init__(self, parent: Place | None, key: str | int) -> None:
        self.parent = parent
        self.key = key


@final
class Note:
    def __init__(self, kind: str, pos: i64, place: Place | None) -> None:
        self.kind = kind
        self.pos: i64 = pos
        self.place = place

    def repair(self) -> Repair:
        keys: list[str | int] = []
        place = self.place
        while place is not None:
            keys.append(place.key)
            place = place.parent
        return Repair(self.kind, self.pos, tuple(keys[::-1]))
