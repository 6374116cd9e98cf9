"""Records repeat their keys, and a key that is reused needs no memory and no hashing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

if TYPE_CHECKING:
    from mypy_extensions import i64

_SLOTS: Final = 64
_LONGEST: Final = 40


@final
class KeyCache:
    def __init__(self) -> None:
        self._keys: list[str] = []
        self._asked: i64 = 0

    def slice(self, text: str, start: i64, stop: i64) -> str:
        """`text[start:stop]`, which is not empty."""
        size = stop - start
        if size == len(text) or size > _LONGEST:
            return text[start:stop]
        if not self._keys:
            self._asked += 1
            if self._asked < _SLOTS // 4:  # a small document would not repay the table
                return text[start:stop]
            self._keys = [""] * _SLOTS
        first: i64 = ord(text[start])
        last: i64 = ord(text[stop - 1])
        slot = (first * 31 + last * 7 + size) & (_SLOTS - 1)
        key = self._keys[slot]
        if len(key) == size:
            i: i64 = 0
            while i < size and ord(key[i]) == ord(text[start + i]):
                i += 1
            if i == size:
                return key
        self._keys[slot] = key = text[start:stop]
        return key
