"""Control characters in a string: they are text, unless a line's closing quote is missing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from partialjson.core import chars as ch
from partialjson.core.repair import upcoming
from partialjson.core.repair.upcoming import NOT_FOUND
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64


def read_control_character(s: Scan, text: str, start: i64, i: i64) -> i64:
    """Read the plain text from `start`, and the control character at `i` that ends it."""
    line_ends = s.repair and ch.is_line_end(ord(text[i]))
    end = i - 1 if line_ends and i > start and ord(text[i - 1]) == ch.COMMA else i
    if end > start:
        s.add_text(text[start:end])
    if line_ends:
        s.ahead.open(text, i)
        quote_is_missing = _lacks_closing_quote(s, i, end < i)
        if s.ahead.starved:
            return end
        if quote_is_missing:
            s.mend("missing_quote", end)
            s.close_string(end)
            return end
        s.odd_string().has_raw_line = True
    if s.odd is None or not s.odd.triple:
        s.mend("control_character", i)
    s.add_text(text[end : i + 1])
    return i + 1


def _lacks_closing_quote(s: Scan, i: i64, after_comma: bool) -> bool:
    a = s.ahead
    odd = s.odd_string()
    if s.in_key or s.builder.depth == 0 or odd.triple or odd.open_brackets or odd.open_quotations:
        return False
    if odd.has_lone_quote:  # that may have been the end
        return False
    # A space or another kind of quote has been shown already, and may not belong to the text.
    if ch.is_space(s.last) or (ch.is_quote(s.last) and not odd.has_inner_quote):
        return False
    j = a.skip_space(i)
    if s.builder.top.is_object and upcoming.is_clear_value(a, upcoming.after_quoted_key(a, j)):
        return after_comma or not odd.has_raw_line
    if odd.has_raw_line or s.last == ch.END:
        return False
    if after_comma:
        return not s.builder.top.is_object and _is_whole_item(s, j)
    return _closers_follow(s, j)


def _is_whole_item(s: Scan, i: i64) -> bool:
    a = s.ahead
    end = upcoming.after_quoted(a, i)
    if end == NOT_FOUND or end == i + 2 or not ch.is_alnum(a.at(i + 1)):
        return False
    end = a.skip_space(end)
    return a.at(end) == ch.CLOSE_BRACKET or (
        a.at(end) == ch.COMMA and ch.is_quote(a.at(a.skip_space(end + 1)))
    )


def _closers_follow(s: Scan, i: i64) -> bool:
    """Whether the right closers come next, and then another member or the end of the reply."""
    a = s.ahead
    depth = s.builder.depth
    while depth and a.at(i) == s.builder.frames[depth].closer:
        depth -= 1
        i = a.skip_space(i + 1)
    if depth == 0:
        return a.at(i) == ch.END or (s.fenced and upcoming.is_fence(a, i))
    if depth == s.builder.depth or a.at(i) != ch.COMMA:
        return False
    i = a.skip_space(i + 1)
    if a.at(i) == ch.OPEN_BRACE:
        i = a.skip_space(i + 1)
    return upcoming.is_clear_value(a, upcoming.after_quoted_key(a, i))
