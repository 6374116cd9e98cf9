"""UTF-8, a chunk at a time.

The standard incremental decoder joins and slices bytes for each cut character, which costs more
than parsing a short chunk does. Here the bits of such a character wait in an integer.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch

if TYPE_CHECKING:
    from mypy_extensions import i64

_SHORT: Final = 8
_FIRST_LEAD: Final = 0xC0  # bytes from 0x80 up to here go on with a character


@final
class Decoder:
    def __init__(self) -> None:
        self.has_failed = False
        self.bytes_due: i64 = 0  # of the character that is open
        self._bits: i64 = 0
        self._least: i64 = 0  # anything less has a shorter spelling

    def decode(self, data: bytes) -> str:
        """The characters that `data` completes, up to the first fault."""
        size: i64 = len(data)
        if self.bytes_due == 0 and size > 0 and data[size - 1] <= ch.LAST_ASCII:
            return self._decode_whole(data)
        if size <= _SHORT:
            return self._decode_bytewise(data, 0, size)
        start = self.bytes_due
        stop = size - 1  # the start of the last character
        while stop > size - 4 and ch.LAST_ASCII < data[stop] < _FIRST_LEAD:
            stop -= 1
        text = self._decode_bytewise(data, 0, start)
        if not self.has_failed:
            text += self._decode_whole(data[start:stop])
        return text if self.has_failed else text + self._decode_bytewise(data, stop, size)

    def _decode_whole(self, data: bytes) -> str:
        try:
            return data.decode()
        except UnicodeDecodeError as error:
            self.has_failed = True
            return data[: error.start].decode()

    def _decode_bytewise(self, data: bytes, i: i64, stop: i64) -> str:
        text = ""
        due, bits = self.bytes_due, self._bits
        while i < stop:
            byte: i64 = data[i]
            i += 1
            if (due > 0) != (ch.LAST_ASCII < byte < _FIRST_LEAD):
                self.has_failed = True
                break
            if due > 0:
                due -= 1
                bits = bits << 6 | byte & 0x3F
            elif byte <= ch.LAST_ASCII:
                bits, self._least = byte, 0
            elif byte < 0xE0:
                due, bits, self._least = 1, byte - 0xC0, 0x80
            elif byte < 0xF0:
                due, bits, self._least = 2, byte - 0xE0, 0x800
            else:
                due, bits, self._least = 3, byte - 0xF0, 0x10000
            if due == 0:
                if bits < self._least or bits > ch.LAST_CODE_POINT or ch.is_surrogate(bits):
                    self.has_failed = True
                    break
                text += chr(bits)
        self.bytes_due, self._bits = due, bits
        return text
