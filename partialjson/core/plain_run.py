"""Chunks of a long string that need only be kept, while nobody looks at the value."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core.reader import Reader
from partialjson.core.tokenizer import is_plain_text

if TYPE_CHECKING:
    from mypy_extensions import i64

_WORTH_IT_AFTER: Final = 6  # plain chunks in a row; a shorter run costs more to join than it saves
_LONGEST: Final = 2048


@final
class PlainRun:
    """Stands before a reader that has no listener. Call `hand_on` before asking it anything."""

    def __init__(self, reader: Reader) -> None:
        self._reader: Final = reader
        self._chunks: Final[list[str]] = []
        self._room: i64 = 0

    def feed(self, chunk: object) -> bool:
        """As `Reader.feed`."""
        if self._reader.plain_chunks < _WORTH_IT_AFTER:
            return self._reader.feed(chunk)
        return (isinstance(chunk, str) and self._keep(chunk)) or self._end_with(chunk)

    def hand_on(self) -> None:
        if len(self._chunks) > 0:
            self._reader.feed("".join(self._chunks))
            self._chunks.clear()
        self._reader.plain_chunks = 0

    def _keep(self, chunk: str) -> bool:
        if len(self._chunks) == 0:
            self._room = min(self._reader.room_for_plain_text(), _LONGEST)
        size: i64 = len(chunk)
        if size >= self._room or not is_plain_text(chunk, size, ch.QUOTE):
            return False
        self._chunks.append(chunk)
        self._room -= size
        return True

    def _end_with(self, chunk: object) -> bool:
        self.hand_on()
        return self._reader.feed(chunk)
