"""What servers and models put around a call's JSON, which is no part of it."""

from __future__ import annotations

import re
from typing import Final

LONGEST: Final = 64

# Space, a fence, its label, or a special token.
_PADDING: Final = r"\s+|`+|(?i:json)|<[^<>\s]{1,40}>"
_BEFORE_ARGUMENTS: Final = re.compile(_PADDING + r"|\{\s*\}|null")
_BETWEEN_CALLS: Final = re.compile(_PADDING + r"|[;,]")
_UNFINISHED: Final = re.compile(r"\{\s*|nu?|nul|(?i:js?|jso)|<[^<>\s]{0,40}|")


def skip_lead(text: str) -> str:
    """`text` without the padding and the placeholders, `{}` and `null`, that it starts with."""
    return _skip(_BEFORE_ARGUMENTS, text)


def skip_separators(text: str) -> str:
    return _skip(_BETWEEN_CALLS, text)


def may_become_lead(text: str) -> bool:
    return _UNFINISHED.fullmatch(text) is not None


def _skip(pattern: re.Pattern[str], text: str) -> str:
    i = 0
    while found := pattern.match(text, i):
        i = found.end()
    return text[i:]
