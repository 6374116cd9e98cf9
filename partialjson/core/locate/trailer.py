"""What the text just after a root says about it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from partialjson.core import chars as ch
from partialjson.core.locate.gates import is_citation
from partialjson.core.lookahead import REACH
from partialjson.core.repair import shapes
from partialjson.core.repair.shapes import NOT_FOUND
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64


def closed_too_early(s: Scan, i: i64, before_root: i64) -> bool:
    """Whether more of the document follows the root that ended just before `i`."""
    a = s.ahead
    c = a.at(i)
    if c == ch.QUOTE or c == ch.APOSTROPHE:
        return not ch.is_quote(before_root)
    if _string_goes_on(s, i):
        return True
    j = a.skip_space(i)
    if not ch.is_comma(a.at(j)):
        return a.line_ends(i, j) < 2 and shapes.is_clear_value(a, shapes.after_quoted_key(a, j))
    j = a.skip_space(j + 1)
    while shapes.is_comment(a, j):
        j = a.skip_space(a.find_any(j, "\n"))
    if shapes.may_be_quoted_key(a, j):
        return True
    value = shapes.after_bare_key(a, j)
    if value != NOT_FOUND:
        return s.bare_keys or (" " not in a.text[j:value] and shapes.is_clear_value(a, value))
    end = shapes.after_quoted(a, j)
    end = shapes.after_scalar(a, j) if end == NOT_FOUND else end
    separators = ",]" if isinstance(s.builder.peek(), list) else "]"
    return end != NOT_FOUND and ch.is_one_of(a.at(a.skip_space(end)), separators)


def _string_goes_on(s: Scan, i: i64) -> bool:
    """In `{"a": "f() {"} x"}`, the quote and brace that seemed to end it all were text."""
    a = s.ahead
    quote = a.find_any(i, '"{[\n')
    if a.at(quote) != ch.QUOTE:
        return False
    j = a.skip_space(quote + 1)
    key = shapes.after_quoted_key(a, a.skip_space(j + 1)) if a.at(j) == ch.COMMA else NOT_FOUND
    pos = s.base + i
    ended_in_string = s.source.between(pos - REACH, pos).rstrip("]} ").endswith('"')
    return ended_in_string and (ch.is_closer(a.at(j)) or key != NOT_FOUND)


def is_link_text(s: Scan, i: i64) -> bool:
    return s.ahead.at(i) == ch.OPEN_PAREN and isinstance(s.builder.peek(), list)


def is_cited_in_sentence(s: Scan, i: i64, root_pos: i64) -> bool:
    """`[1, 2] agree that ...` is part of a sentence even where it starts the line."""
    a = s.ahead
    end = s.base + i
    if end - root_pos > REACH or not ch.is_alnum(a.at(a.skip_blanks(i))):
        return False
    return is_citation(s.source.between(root_pos + 1, end - 1))
