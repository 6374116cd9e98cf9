"""When all the text is at hand, a candidate that is valid JSON is read by a faster parser."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core import states as st
from partialjson.core.repair.latex import may_hold_latex
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64

_TRIES: Final = 8  # a try may copy the rest of the text
# An extra closer is dropped only if the way in which the value was written allows it.
_MAY_CLOSE: Final = re.compile(r"[^!-~]*[]}/#]")
_TRAILING: Final = re.compile(r"trailing characters at line (\d+) column (\d+)")


@final
class Shortcut:
    def __init__(self) -> None:
        self._tries_left: i64 = _TRIES

    def read(self, s: Scan, text: str, i: i64) -> i64:
        """The index after the container at `i`, now in the builder; or `i`, to read it as usual."""
        read_valid = s.settings.read_valid
        if read_valid is None or self._tries_left <= 0:
            return i
        piece = _longest_piece(text, i, s.fenced)
        while piece:
            self._tries_left -= 1
            try:
                value = read_valid(piece)
            except ValueError as error:
                piece = _before_trailing_text(piece, str(error))
                continue
            if s.repair and (may_hold_latex(piece) or _MAY_CLOSE.match(text, i + len(piece))):
                break
            s.builder.set_root(value)
            s.state = st.NOTHING
            return i + len(piece)
        return i


def _longest_piece(text: str, i: i64, is_fenced: bool) -> str:
    stop: i64 = text.find("`", i) if is_fenced else -1  # one character is found far faster
    if stop >= 0:
        stop = text.find("\n```", stop - 1)
    closer = "}" if ord(text[i]) == ch.OPEN_BRACE else "]"
    return text[i : text.rfind(closer, i, stop if stop >= 0 else len(text)) + 1]


def _before_trailing_text(piece: str, message: str) -> str:
    """The value that `piece` starts with, if all that was wrong was more text after it."""
    place = _TRAILING.match(message)
    if place is None:
        return ""
    rest = piece.split("\n", int(place[1]) - 1)[-1]
    on_last_line = rest.encode()[: int(place[2]) - 1].decode()  # jiter counts bytes
    return (piece[: len(piece) - len(rest)] + on_last_line).rstrip()
