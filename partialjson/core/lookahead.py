"""A bounded look at the text to come: the reason that chunking never matters.

A rule reads ahead through `at` and changes nothing. If it touched text that has not arrived,
`starved` is set, its verdict is thrown away, and it runs again from the same place on the next
chunk. So every verdict rests on the same characters however they were split.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch

if TYPE_CHECKING:
    from mypy_extensions import i64

REACH: Final = 128


@final
class Lookahead:
    def __init__(self) -> None:
        self.text = ""
        self.limit: i64 = 0
        self.final = False  # no more text will come
        self.starved = False
        self.was_far = False  # the look has reached its end

    def open(self, text: str, i: i64) -> None:
        self.text = text
        self.limit = i + REACH
        self.was_far = False

    def at(self, i: i64) -> i64:
        """The character at `i`; `END` past the text and `FAR` past the reach."""
        if i >= self.limit:
            self.was_far = True
            return ch.FAR
        if i >= len(self.text):
            self.wait()
            return ch.END
        return ord(self.text[i])

    def wait(self) -> bool:
        """Ask for more text, if more can come."""
        self.starved = not self.final
        return self.starved

    def skip_space(self, i: i64) -> i64:
        while ch.is_space(self.at(i)):
            i += 1
        return i

    def skip_blanks(self, i: i64) -> i64:
        """Skip white space, but stay on the line."""
        while ch.is_space(self.at(i)) and not ch.is_line_end(self.at(i)):
            i += 1
        return i

    def skip_any(self, i: i64, characters: str) -> i64:
        while ch.is_one_of(self.at(i), characters):
            i += 1
        return i

    def skip_name(self, i: i64, extra: str) -> i64:
        """Skip letters, digits and the `extra` characters."""
        while ch.is_alnum(self.at(i)) or ch.is_one_of(self.at(i), extra):
            i += 1
        return i

    def find_any(self, i: i64, characters: str) -> i64:
        """Where the first of `characters` is, or where the look ends."""
        while self.at(i) >= 0 and not ch.is_one_of(self.at(i), characters):
            i += 1
        return i

    def spells(self, i: i64, word: str) -> bool:
        k: i64 = 0
        while k < len(word):
            if self.at(i + k) != ord(word[k]):
                return False
            k += 1
        return True

    def line_ends(self, start: i64, stop: i64) -> i64:
        """How many lines end in text that has been looked at."""
        return self.text.count("\n", start, stop)
