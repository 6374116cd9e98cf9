"""Control characters in a string: they are text, unless a line's closing quote is missing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from partialjson.core import chars as ch
from partialjson.core.errors import AmbiguousError
from partialjson.core.repair import upcoming
from partialjson.core.repair import verdict as do
from partialjson.core.repair.context import Context
from partialjson.core.repair.upcoming import NOT_FOUND
from partialjson.core.repair.verdict import Verdict, refuse

if TYPE_CHECKING:
    from mypy_extensions import i64


def at_control_character(here: Context, i: i64) -> Verdict:
    """Or at a comma that one may follow, which is a separator if the quote is missing."""
    a, string = here.ahead, here.string
    text = Verdict(do.ADD_TEXT, i + 1, a.text[i])
    if len(string.quoting.closer) > 0:
        return text
    after_comma = a.at(i) == ch.COMMA
    j = i + 1 if after_comma else i
    if ch.is_line_end(a.at(j)) and _next_line_goes_on(here, j, after_comma):
        # A space or a quote has been shown already, and may not belong to the text.
        if ch.is_space(string.last) or ch.is_quote(string.last):
            return refuse(AmbiguousError, "The closing quote is missing or mistyped")
        return Verdict(do.CLOSE_STRING, i).mends("missing_quote", do.GUESS)
    return text if after_comma else text.mends("control_character")


def _next_line_goes_on(here: Context, i: i64, after_comma: bool) -> bool:
    """Whether the text after the line end at `i` reads as the document, not as more of a string."""
    a, string = here.ahead, here.string
    if here.in_key or here.depth() == 0 or here.contents().open_brackets:
        return False
    j = a.skip_space(i)
    if _is_member(here, j):
        return after_comma or not string.has_raw_line
    if string.has_raw_line or string.last == ch.END:
        return False
    if after_comma:
        return not here.top().is_object and _is_whole_item(here, j)
    return _closers_follow(here, j)


def _is_member(here: Context, i: i64) -> bool:
    """A key in other quotes than the string's own is more likely code that the string holds."""
    a = here.ahead
    is_alike = upcoming.quoting_at(a, i) is here.string.quoting
    return is_alike and upcoming.is_clear_value(a, upcoming.after_quoted_key(a, i))


def _is_whole_item(here: Context, i: i64) -> bool:
    a = here.ahead
    end = upcoming.after_quoted(a, i)
    if end == NOT_FOUND or not ch.is_alnum(a.at(i + 1)):
        return False
    end = a.skip_space(end)
    return a.at(end) == ch.CLOSE_BRACKET or (
        a.at(end) == ch.COMMA and ch.is_quote(a.at(a.skip_space(end + 1)))
    )


def _closers_follow(here: Context, i: i64) -> bool:
    """Whether the right closers come next, and then another member or the end of the reply."""
    a = here.ahead
    depth = here.depth()
    while depth and a.at(i) == here.frame(depth).closer:
        depth -= 1
        i = a.skip_space(i + 1)
    if depth == 0:
        return a.at(i) == ch.END or (here.fenced and upcoming.is_fence(a, i))
    if depth == here.depth() or a.at(i) != ch.COMMA:
        return False
    i = a.skip_space(i + 1)
    return _is_member(here, a.skip_space(i + 1) if a.at(i) == ch.OPEN_BRACE else i)
