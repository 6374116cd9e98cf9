"""What the text just after a root says about it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from partialjson.core import chars as ch
from partialjson.core.repair import shapes
from partialjson.core.repair.literals import is_scalar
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
    if not isinstance(s.builder.peek(), list):
        return False
    end = shapes.after_quoted(a, j)
    if end == NOT_FOUND:
        end = a.skip_name(j, ".+-")
        if not is_scalar(a.text[j:end]):
            return False
    return ch.is_one_of(a.at(a.skip_space(end)), ",]")


def is_link_text(s: Scan, i: i64) -> bool:
    return s.ahead.at(i) == ch.OPEN_PAREN and isinstance(s.builder.peek(), list)


def is_cited_in_sentence(s: Scan, i: i64) -> bool:
    """`[1, 2] agree that ...` is part of a sentence even where it starts the line."""
    a = s.ahead
    if not ch.is_alnum(a.at(a.skip_blanks(i))):
        return False
    value = s.builder.peek()
    return isinstance(value, list) and all(
        [type(item) is int and 0 < item < 1000 for item in value]
    )
