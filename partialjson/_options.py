"""The options, as a type checker sees them. Not compiled: it is only types."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypedDict

from partialjson.core.repairs import Repair


class Options(TypedDict, total=False):
    """The keyword options of `loads`, `Parser`, `stream` and `astream`, other than `schema`."""

    context: Any
    extract: bool
    reasoning: Sequence[tuple[str, str]]
    repair: bool
    on_repair: Callable[[Repair], object] | None
    allow_truncated: bool
    choose: Literal["first", "last"] | None
    parse_float: Callable[[str], Any]
    max_depth: int
    max_chars: int
