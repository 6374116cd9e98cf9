"""A number together with its text, for a schema that may want the text."""

from __future__ import annotations

from typing import Any, final

from partialjson.core.values import is_container, members, plain_copy


@final
class SpelledNumber:
    """Under `Settings.keeps_spelling`, this stands for a number whose `repr` may not be its text.

    `value` is `None` if it has a leading zero: only a schema can say that `00750` is a code.
    """

    def __init__(self, text: str, value: object) -> None:
        self.text = text
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SpelledNumber) and self.text == other.text

    def __ne__(self, other: object) -> bool:
        return not self == other

    def plain(self) -> object:
        return self.text if self.value is None else self.value


def without_spellings(value: object) -> Any:
    """A plain copy, with an ordinary value in place of each `SpelledNumber`."""
    holder: list[Any] = [plain_copy(value)]
    waiting: list[Any] = [holder]
    for parent in waiting:  # it grows as we go
        for key, child in members(parent):
            if isinstance(child, SpelledNumber):
                parent[key] = child.plain()
            elif is_container(child):
                waiting.append(child)
    return holder[0]
