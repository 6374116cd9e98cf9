"""The options, as a type checker sees them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, TypedDict


class Options(TypedDict, total=False):
    """The keyword options of `loads`, `Parser`, `stream` and `astream`, other than `schema`."""

    extract: bool
    repair: bool
    allow_truncated: bool
    choose: Literal["first", "last"] | None
    parse_float: Callable[[str], Any]
    max_depth: int
    max_chars: int
