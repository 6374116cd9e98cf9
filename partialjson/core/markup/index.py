"""The markers that count in some part of a reply, by their first character."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core.markup.families import MARKERS, reasoning
from partialjson.core.markup.marker import Marker

if TYPE_CHECKING:
    from mypy_extensions import i64

# What a character may be, least first.
PLAIN: Final = 0
FIRST_INITIAL: Final = 1  # of a marker that can only open the reply
GLUED_INITIAL: Final = 2  # of a marker of plain words
STOP: Final = 3  # the users of markup want to see it
INITIAL: Final = 4  # of any other marker


@final
class Index:
    def __init__(self, markers: list[Marker], stops: str) -> None:
        self._by_initial: Final[dict[int, list[Marker]]] = {}
        kinds: dict[int, int] = dict.fromkeys(map(ord, stops), STOP)
        for marker in markers:
            self._by_initial.setdefault(marker.initial, []).append(marker)
            kind = GLUED_INITIAL if marker.is_glued else INITIAL
            kind = FIRST_INITIAL if marker.only_first else kind
            kinds[marker.initial] = max(kind, kinds.get(marker.initial, PLAIN))
        self.ascii_kinds: Final = bytes([kinds.get(c, PLAIN) for c in range(ch.LAST_ASCII + 1)])
        self._wide: Final = "".join([chr(c) for c in kinds if c > ch.LAST_ASCII])
        self.only_initial: Final = chr(next(iter(kinds))) if len(kinds) == 1 else ""

    def kind_of(self, c: i64) -> i64:
        if c <= ch.LAST_ASCII:
            return self.ascii_kinds[c]
        return INITIAL if ch.is_one_of(c, self._wide) else PLAIN

    def starting_with(self, c: i64) -> list[Marker] | None:
        kind = self.kind_of(c)
        return None if kind == PLAIN or kind == STOP else self._by_initial.get(c)


_CONTENT_STOPS: Final = "\n`\"'()[]{}"
EVERY_FAMILY: Final = Index(MARKERS, _CONTENT_STOPS)


@lru_cache(maxsize=64)
def index_with(pairs: tuple[tuple[str, str], ...]) -> Index:
    """Every family's markers, after a user's own pairs for reasoning."""
    own = [each for start, end in pairs for each in reasoning(start, end, is_literal=True)]
    return Index(own + MARKERS, _CONTENT_STOPS)


@lru_cache(maxsize=256)
def closers_of(opener: Marker) -> Index:
    return Index(opener.closers, "")
