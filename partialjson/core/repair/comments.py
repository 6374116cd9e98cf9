"""Comments: `//`, `/* */` and `#`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core import states as st
from partialjson.core.errors import AmbiguousError
from partialjson.core.repair.context import Context
from partialjson.core.repair.upcoming import is_comment
from partialjson.core.repair.verdict import GO_TO, OPEN_COMMENT, Verdict, refuse

if TYPE_CHECKING:
    from mypy_extensions import i64

_END_OF_STRING: Final = r'(?:\D"|",)\Z'


def starts_comment(here: Context, i: i64) -> bool:
    """Where a value is due, `#a0c4ff` and `#tag,` are unquoted values."""
    a = here.ahead
    if a.at(i) != ch.HASH or here.state > st.FIRST_ITEM:
        return is_comment(a, i)
    end = a.skip_name(i + 1, "_-")
    if end == i + 1:
        return True
    after = a.at(a.skip_blanks(end))
    if not ch.is_line_end(after):
        return not (after == ch.COMMA or ch.is_closer(after))
    is_colour = end - i > 3 and a.skip_any(i + 1, "0123456789abcdefABCDEF") == end
    return not (is_colour or here.bare_values)


def at_comment(here: Context, i: i64) -> Verdict:
    return Verdict(OPEN_COMMENT, i + 2 if here.ahead.spells(i, "/*") else i + 1)


def at_line_end(here: Context, i: i64) -> Verdict:
    if here.comment.has_odd_quote and here.depth() and re.search(_END_OF_STRING, here.behind(i, 2)):
        return refuse(AmbiguousError, "This comment ends as a string does, and may be part of one")
    return Verdict(GO_TO, i, here.comment.state_after)


def at_star(here: Context, i: i64) -> Verdict:
    if here.ahead.at(i + 1) == ch.SLASH:
        return Verdict(GO_TO, i + 2, here.comment.state_after)
    return Verdict(GO_TO, i + 1, st.BLOCK_COMMENT)
