"""Numbers that keep their text, under `Settings.keeps_spelling`, for a schema that may want it.

Not compiled: mypyc cannot subclass `float`, `int` or `str`.
"""

from __future__ import annotations

from typing import Any

from partialjson.core.errors import AmbiguousError
from partialjson.core.values import is_container, members, plain_copy


class Spelled:
    """A number whose `repr` is not what was written. Its `str` is."""

    text: str

    def __str__(self) -> str:
        return self.text


class SpelledFloat(Spelled, float):
    def __reduce__(self) -> tuple[Any, ...]:
        return float, (float(self),)


class SpelledInt(Spelled, int):
    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)


class LeadingZero(str):
    """A number such as `00750`. Only a schema can say that it is a code, and not octal."""

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


def spelled(text: str, value: object) -> object:
    """`value`, with `text` if that cannot be told from it. What `parse_float` made is left."""
    if type(value) not in (float, int) or repr(value) == text:
        return value
    number = SpelledFloat(value) if isinstance(value, float) else SpelledInt(value)  # type: ignore[call-overload]
    number.text = text
    return number


def without_spellings(value: object) -> Any:
    """A plain copy, as it would have been read with no spelling kept."""
    holder: list[Any] = [plain_copy(value)]
    waiting: list[Any] = [holder]
    for parent in waiting:  # it grows as we go
        for key, child in members(parent):
            if isinstance(child, LeadingZero):
                raise AmbiguousError(f"{child} has a leading zero, so it may be a code or octal")
            if isinstance(child, (SpelledFloat, SpelledInt)):
                parent[key] = child.real
            elif is_container(child):
                waiting.append(child)
    return holder[0]
