"""The entries of `parser.repairs`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, final

from partialjson.core.record import Record
from partialjson.core.values import Path

if TYPE_CHECKING:
    from mypy_extensions import i64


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
class ListedRepair:
    """A repair as the parser keeps it. Paths share their parents, so depth costs no memory."""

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
