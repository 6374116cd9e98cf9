"""A string that can be extended and read in turn without being copied each time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

if TYPE_CHECKING:
    from mypy_extensions import i64

_CHEAP_TO_COPY: Final = 512
_WORTH_JOINING: Final = 128
_MOST_PIECES: Final = 256


@final
class GrowingText:
    """CPython extends a string in place when one local holds the only reference to it.

    A reader usually still holds the last string that it was given, so a long text lives in two
    buffers that are extended and handed out in turn.
    """

    def __init__(self) -> None:
        self._fresh = ""  # in neither buffer yet
        self._pieces: Final[list[str]] = []  # what follows `_fresh`
        self._shown = ""
        self._spare = ""
        self._spare_lacks = ""

    def is_empty(self) -> bool:
        return not self._fresh and not self._shown

    def add(self, piece: str) -> None:
        size: i64 = len(self._fresh)
        if size == 0:
            self._fresh = piece
        elif size < _WORTH_JOINING:
            self._extend(piece)
        else:
            self._pieces.append(piece)
            if len(self._pieces) == _MOST_PIECES:
                self._join_pieces()

    def _extend(self, piece: str) -> None:
        fresh = self._fresh
        self._fresh = ""
        fresh += piece
        self._fresh = fresh

    def _join_pieces(self) -> None:
        pieces = self._pieces
        if len(pieces) == 1:
            self._extend(pieces.pop())
        else:
            self._extend("".join(pieces))
            pieces.clear()

    def read(self) -> str:
        if len(self._pieces) > 0:
            self._join_pieces()
        if not self._fresh:
            return self._shown
        if not self._shown and len(self._fresh) < _CHEAP_TO_COPY:
            return self._fresh
        text = self._spare
        self._spare = self._shown
        text += self._spare_lacks
        text += self._fresh
        self._spare_lacks = self._fresh
        self._fresh = ""
        self._shown = text
        return text

    def take(self) -> str:
        """The whole text, leaving this empty."""
        if self._shown:
            text = self.read()
            self._shown = self._spare = self._spare_lacks = ""
        else:
            if len(self._pieces) > 0:
                self._join_pieces()
            text = self._fresh
            self._fresh = ""
        return text
