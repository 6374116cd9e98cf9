"""A string that can be extended and read in turn without being copied each time."""

from __future__ import annotations

from typing import Final, final

_CHEAP_TO_COPY: Final = 512


@final
class GrowingText:
    """CPython extends a string in place when one local holds the only reference to it.

    A reader usually still holds the last string that it was given, so a long text lives in two
    buffers that are extended and handed out in turn.
    """

    def __init__(self) -> None:
        self._fresh = ""  # in neither buffer yet
        self._shown = ""
        self._spare = ""
        self._spare_lacks = ""

    def is_empty(self) -> bool:
        return not self._fresh and not self._shown

    def add(self, piece: str) -> None:
        fresh = self._fresh
        if fresh:
            self._fresh = ""
            fresh += piece
            self._fresh = fresh
        else:
            self._fresh = piece

    def read(self) -> str:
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
            text = self._fresh
            self._fresh = ""
        return text
