"""What servers and models put around a call's JSON, which is no part of it."""

from __future__ import annotations

import re
from typing import Final

LONGEST: Final = 64

# Any other tag may be an argument that is written as XML.
_TOKEN: Final = r"<(?=[^<>\s]{1,40}>)(?:[|｜/][^>]*|[^>]*\||tool_call|end_of_turn|eos)>"
# Space, a fence, its label, or a special token.
_PADDING: Final = r"\s+|`+|(?i:json)|" + _TOKEN
_BEFORE_ARGUMENTS: Final = re.compile(_PADDING + r'|\{\s*\}|null|""')
_BETWEEN_CALLS: Final = re.compile(_PADDING + r"|[;,]")
_UNFINISHED: Final = re.compile(r'\{\s*|nu?|nul|"|(?i:js?|jso)|<[^<>\s]{0,40}|')


def skip_lead(text: str) -> str:
    """`text` without the padding and the placeholders, such as `{}`, that it starts with."""
    return text[lead_end(text, 0) :]


def lead_end(text: str, at: int) -> int:
    return _end(_BEFORE_ARGUMENTS, text, at)


def skip_separators(text: str) -> str:
    return text[_end(_BETWEEN_CALLS, text, 0) :]


def may_become_lead(text: str) -> bool:
    return _UNFINISHED.fullmatch(text) is not None


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    while found := pattern.match(text, at):
        at = found.end()
    return at
