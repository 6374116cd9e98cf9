"""The markers that count in some part of a reply, by their first character."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Final, final

from partialjson.core.markup.families import MARKERS, reasoning
from partialjson.core.markup.marker import Marker

if TYPE_CHECKING:
    from mypy_extensions import i64

_NONE: Final[list[Marker]] = []


@final
class Index:
    def __init__(self, markers: list[Marker]) -> None:
        self._by_initial: Final[dict[int, list[Marker]]] = {}
        for marker in markers:
            self._by_initial.setdefault(marker.initial, []).append(marker)
        anywhere = [marker for marker in markers if not marker.only_first]
        self.initials: Final = _initials([marker for marker in anywhere if not marker.is_glued])
        self.glued_initials: Final = _initials([marker for marker in anywhere if marker.is_glued])

    def starting_with(self, c: i64) -> list[Marker]:
        return self._by_initial.get(c, _NONE)


def _initials(markers: list[Marker]) -> str:
    return "".join(sorted({chr(marker.initial) for marker in markers}))


EVERY_FAMILY: Final = Index(MARKERS)


@lru_cache(maxsize=64)
def index_with(pairs: tuple[tuple[str, str], ...]) -> Index:
    """Every family's markers, after a user's own pairs for reasoning."""
    own = [each for start, end in pairs for each in reasoning(start, end, is_literal=True)]
    return Index(own + MARKERS)


@lru_cache(maxsize=256)
def closers_of(opener: Marker) -> Index:
    return Index(opener.closers)
