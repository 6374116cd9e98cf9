"""What is known of a string that may be damaged. An ordinary string never needs one of these."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core.builder import Builder

if TYPE_CHECKING:
    from mypy_extensions import i64

_RECENT: Final = 64


@final
class OddString:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self.curly = False
        self.triple = False
        self.has_inner_quote = False
        self.has_lone_quote = False
        self.open_quotations: i64 = 0
        self.open_brackets: i64 = 0
        self.has_unmatched_closer = False
        self.has_raw_line = False
        self.has_stray = False
        self.in_drive_path = False
        self._recent = ""
        # From the first doubtful escape on, text is held back in both of its readings.
        self.doubts: list[int] = []
        self._as_json: list[str] = []
        self._as_written: list[str] = []
        self._observe(builder.text.read())

    def recent(self) -> str:
        """The end of the text so far."""
        return self._recent[-_RECENT:]

    def add(self, piece: str) -> None:
        self._observe(piece)
        if self.doubts:
            self._as_json.append(piece)
            self._as_written.append(piece)
        else:
            self._builder.add_text(piece)

    def hold(self, as_json: str, as_written: str, pos: int) -> None:
        self._observe(as_written)
        self.doubts.append(pos)
        self._as_json.append(as_json)
        self._as_written.append(as_written)

    def release(self, as_written: bool) -> None:
        if self.doubts:
            self._builder.add_text("".join(self._as_written if as_written else self._as_json))
            self.doubts = []
            self._as_json = []
            self._as_written = []

    def _observe(self, piece: str) -> None:
        self._recent += piece
        if len(self._recent) > 2 * _RECENT:
            self._recent = self.recent()
        i: i64 = 0
        while i < len(piece):
            c: i64 = ord(piece[i])
            if ch.is_opener(c):
                self.open_brackets += 1
            elif ch.is_closer(c):
                self.has_unmatched_closer = self.has_unmatched_closer or not self.open_brackets
                self.open_brackets = max(self.open_brackets - 1, 0)
            i += 1
