"""When all the text is at hand, a candidate that is valid JSON is read by a faster parser."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core import scan as st
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64

_TRIES: Final = 2  # a try may copy the rest of the text


@final
class Shortcut:
    def __init__(self) -> None:
        self._tries_left: i64 = _TRIES

    def read(self, s: Scan, text: str, i: i64) -> i64:
        """The index after the container at `i`, now in the builder; or `i`, to read it as usual."""
        read_valid = s.settings.read_valid
        if read_valid is None or self._tries_left == 0 or s.settings.keeps_spelling:
            return i
        self._tries_left -= 1
        stop: i64 = text.find("`", i) if s.fenced else -1  # one character is found far faster
        if stop >= 0:
            stop = text.find("\n```", stop - 1)
        closer = "}" if ord(text[i]) == ch.OPEN_BRACE else "]"
        end: i64 = text.rfind(closer, i, stop if stop >= 0 else len(text)) + 1
        try:
            value = read_valid(text[i:end])
        except ValueError:
            return i
        s.builder.set_root(value)
        s.state = st.NOTHING
        return end
