"""The options that every way of parsing takes."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, final

if TYPE_CHECKING:
    from mypy_extensions import i64

MAX_DEPTH: Final = 256
MAX_CHARS: Final = 2**26
MAX_DIGITS: Final = 4300
MAX_MARKER: Final = 64  # it must fit in the look-ahead


@final
class Settings:
    """The options, checked. `schema` is let through for the typed layer."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.extract = True
        self.repair = True
        self.allow_truncated = False
        self.choose = ""
        self.parse_float: Callable[[str], Any] | None = None
        self.max_depth: i64 = MAX_DEPTH
        self.max_chars: i64 = MAX_CHARS
        self.reasoning: tuple[tuple[str, str], ...] = ()  # a user's own openers and closers
        self.on_repair: Callable[[Any], object] | None = None
        self.context: Any = None  # for the user's validators
        # Breaks a tie between documents. This is all that the core knows of a schema.
        self.accept: Callable[[Any], bool] | None = None
        # Reads whole, valid JSON faster than we can, and raises ValueError on all else.
        self.read_valid: Callable[[str], Any] | None = None
        self.list_repairs = True
        self.keeps_spelling = False  # numbers keep their text: see spelled_number.py
        self.joins_objects = False  # adjacent root objects are one document, for a list
        for name, value in options.items():
            self._set(name, value)

    def _set(self, name: str, value: Any) -> None:
        if name == "extract":
            self.extract = _flag(name, value)
        elif name == "repair":
            self.repair = _flag(name, value)
        elif name == "allow_truncated":
            self.allow_truncated = _flag(name, value)
        elif name == "max_depth":
            self.max_depth = _limit(name, value)
        elif name == "max_chars":
            self.max_chars = _limit(name, value)
        elif name == "choose":
            if value not in (None, "first", "last"):
                raise ValueError(f"choose must be 'first', 'last' or None, not {value!r}")
            self.choose = value or ""
        elif name == "parse_float":
            self.parse_float = None if value is float else _function(name, value)
        elif name == "on_repair":
            self.on_repair = _function(name, value)
        elif name == "reasoning":
            self.reasoning = _marker_pairs(value)
        elif name == "context":
            self.context = value
        elif name != "schema":
            raise TypeError(
                f"unknown option {name!r}; the options are schema, context, extract, reasoning, "
                "repair, on_repair, allow_truncated, choose, parse_float, max_depth and max_chars"
            )


def _flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return value


def _function(name: str, value: Any) -> Any:
    if value is not None and not callable(value):
        raise TypeError(f"{name} must be callable, not {value!r}")
    return value


def _marker_pairs(value: object) -> tuple[tuple[str, str], ...]:
    pairs: list[tuple[str, str]] = []
    for pair in value if isinstance(value, (list, tuple)) else [value]:
        if not (isinstance(pair, (list, tuple)) and [type(part) for part in pair] == [str, str]):
            raise TypeError(f"reasoning must be a list of (opener, closer) pairs, not {value!r}")
        if not all([marker.strip() != "" and len(marker) <= MAX_MARKER for marker in pair]):
            raise ValueError(f"a reasoning marker must have 1 to {MAX_MARKER} characters: {pair!r}")
        pairs.append((pair[0].strip(), pair[1].strip()))
    return tuple(pairs)


def _limit(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if value < 1:
        raise ValueError(f"{name} must be at least 1, not {value}")
    return min(value, sys.maxsize // 2)
