"""What a builder tells of its value while it is being built."""

from __future__ import annotations

from typing import Final

OBJECT: Final = "object"
ARRAY: Final = "array"
STRING: Final = "string"


class Listener:
    """Is called from inside the parse, so it must not raise `ParseError`.

    `key` is a member's name or index, and 0 for the root. A container that is passed in belongs
    to the builder: it will not change again, and must be copied before a user gets it.
    """

    def start(self, key: str | int, kind: str) -> None:
        """An object, array or string has opened."""

    def delta(self, text: str) -> None:
        """The open string has grown."""

    def end(self, value: object) -> None:
        """The innermost open object, array or string is whole."""

    def scalar(self, key: str | int, value: object) -> None:
        """A number, boolean or null has arrived."""

    def replace(self, old: object) -> None:
        """The next `start` or `scalar` repeats a key, whose value was `old`."""
