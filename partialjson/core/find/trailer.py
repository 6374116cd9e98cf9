"""What the text just after a root says about it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from partialjson.core import chars as ch
from partialjson.core.find.gates import is_citation
from partialjson.core.lookahead import REACH
from partialjson.core.repair import upcoming
from partialjson.core.repair.upcoming import NOT_FOUND
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64


def closed_too_early(s: Scan, i: i64, before_root: str) -> bool:
    """Whether more of the document follows the root that ended just before `i`."""
    a = s.ahead
    c = a.at(i)
    if c == ch.QUOTE or c == ch.APOSTROPHE:
        return not before_root.endswith(('"', "'"))
    if _string_goes_on(s, i):
        return True
    j = a.skip_space(i)
    if not ch.is_comma(a.at(j)):
        return a.line_ends(i, j) < 2 and upcoming.is_clear_value(a, upcoming.after_quoted_key(a, j))
    j = a.skip_space(j + 1)
    while upcoming.is_comment(a, j):
        j = a.skip_space(a.find_any(j, "\n"))
    if upcoming.may_be_quoted_key(a, j):
        return True
    value = upcoming.after_bare_key(a, j)
    if value != NOT_FOUND:
        return s.bare_keys or (" " not in a.text[j:value] and upcoming.is_clear_value(a, value))
    end = upcoming.after_quoted(a, j)
    end = upcoming.after_scalar(a, j) if end == NOT_FOUND else end
    separators = "]" if s.builder.holds_object() else ",]"
    return end != NOT_FOUND and ch.is_one_of(a.at(a.skip_space(end)), separators)


def _string_goes_on(s: Scan, i: i64) -> bool:
    """In `{"a": "f() {"} x"}`, the quote and brace that seemed to end it all were text."""
    a = s.ahead
    quote = a.find_any(i, '"{[\n')
    if a.at(quote) != ch.QUOTE:
        return False
    j = a.skip_space(quote + 1)
    key = upcoming.after_quoted_key(a, a.skip_space(j + 1)) if a.at(j) == ch.COMMA else NOT_FOUND
    ended_in_string = s.behind(i).rstrip("]} ").endswith('"')
    return ended_in_string and (ch.is_closer(a.at(j)) or key != NOT_FOUND)


def is_fragment(s: Scan, i: i64, before_root: str) -> bool:
    """Whether the root is a member of an object that never opened, or an argument of a call."""
    c = s.ahead.at(s.ahead.skip_space(i))
    before = before_root.rstrip()
    if before.endswith(('":', '"：')) or (before.endswith(":") and not s.builder.holds_object()):
        return ch.is_one_of(c, "}｝")
    return before_root.endswith("=") and (c == ch.CLOSE_PAREN or c == ch.COMMA)


def is_link_text(s: Scan, i: i64) -> bool:
    return s.ahead.at(i) == ch.OPEN_PAREN and not s.builder.holds_object()


def is_part_of_sentence(s: Scan, i: i64, root_pos: i64) -> bool:
    """`["a", "b"] are the options` and `[1, 2] Smith` are sentences, even at a line's start."""
    c = s.ahead.at(s.ahead.skip_blanks(i))
    end = s.base + i
    if end - root_pos > REACH or not ch.is_alnum(c):
        return False
    root = s.source.between(root_pos, end)
    return "{" not in root and (ch.is_lower(c) or is_citation(root[1:-1]))
