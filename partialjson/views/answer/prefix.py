"""Finding the words that introduce an agent's answer, however they are spaced or emphasised."""

from __future__ import annotations

import re
from typing import Final, final

_MARKS: Final = "*_"
_QUOTES: Final = "\"'`“‘"
_GAP: Final = r"[\s*_]{0,16}"
_LONGEST_GAP: Final = 16


def skeleton(text: str) -> str:
    """The characters that count in a match."""
    return "".join(text.replace("*", "").replace("_", "").split())


@final
class Prefix:
    def __init__(self, prefix: object) -> None:
        if not isinstance(prefix, str):
            raise TypeError(f"prefix must be a string, not {type(prefix).__name__}")
        self.skeleton = skeleton(prefix)
        if not self.skeleton:
            raise ValueError(f"prefix must have a character besides spaces, * and _: {prefix!r}")
        self.last = self.skeleton[-1]
        self.reach = (len(self.skeleton) + 1) * (_LONGEST_GAP + 1)
        self._pattern = re.compile(_GAP.join([re.escape(c) for c in self.skeleton]) + r"\Z")

    def ending(self, text: str) -> str:
        """The prefix as it is written at the end of `text`, with its opening marks, or ""."""
        found = self._pattern.search(text, max(len(text) - self.reach, 0))
        if found is None:
            return ""
        before = text[: found.start()].rstrip(_MARKS)
        c = before[-1:]
        if c and (c in _QUOTES or (c.isascii() and c.isalnum() and found[0][0].isalnum())):
            return ""  # only mentioned, or the end of a longer word
        return text[len(before) :]


@final
class Lead:
    """Drops the space after a prefix, and the marks that close its emphasis."""

    def __init__(self, written: str) -> None:
        marks = written[: len(written) - len(written.lstrip(_MARKS))] or "**"
        self._closing = marks[::-1] if written.replace(marks[::-1], marks).count(marks) % 2 else ""
        self._held = ""
        self._started = False

    def is_over(self) -> bool:
        return self._started and not self._closing

    def trim(self, text: str) -> str:
        if self._closing:
            text = self._drop_closing(self._held + text)
        if not self._started:
            text = text.lstrip()
            self._started = text != ""
        return text

    def rest(self) -> str:
        return self._held

    def _drop_closing(self, text: str) -> str:
        closing = self._closing
        self._held = ""
        line = text.partition("\n")[0]
        if closing in line:
            self._closing = ""
            return text.replace(closing, "", 1)
        if len(line) < len(text):
            self._closing = ""
            return text
        for size in range(len(closing) - 1, 0, -1):
            if text.endswith(closing[:size]):
                self._held = text[-size:]
                return text[:-size]
        return text
