"""Comments: `//`, `/* */` and `#`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from partialjson.core import chars as ch
from partialjson.core import scan as st
from partialjson.core.repair.upcoming import is_comment
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64


def starts_comment(s: Scan, i: i64) -> bool:
    """Where a value is due, `#a0c4ff` and `#tag,` are unquoted values."""
    a = s.ahead
    if a.at(i) != ch.HASH or s.state > st.FIRST_ITEM:
        return is_comment(a, i)
    end = a.skip_name(i + 1, "_-")
    if end == i + 1:
        return True
    after = a.at(a.skip_blanks(end))
    if not ch.is_line_end(after):
        return not (after == ch.COMMA or ch.is_closer(after))
    is_colour = end - i > 3 and a.skip_any(i + 1, "0123456789abcdefABCDEF") == end
    return not (is_colour or s.bare_values)
