"""Whether a quote ends its string.

It does if what follows can go on as JSON. If not, it is text. Quotes in the text are paired up,
and in a string with unescaped ones, one that closes a quotation cannot also be the end: where it
seems to be, a quote is missing somewhere and there is no telling where.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core import tokens
from partialjson.core.errors import AmbiguousError
from partialjson.core.repair import upcoming
from partialjson.core.repair import verdict as do
from partialjson.core.repair.context import Context
from partialjson.core.repair.upcoming import NOT_FOUND
from partialjson.core.repair.verdict import Verdict, refuse
from partialjson.core.tokens import OpenString

if TYPE_CHECKING:
    from mypy_extensions import i64

_UNDECIDED: Final = "Cannot tell whether this quote ends the string"
_KEY_SO_FAR: Final = r"[,\n]\s*[\"'][^\"']*\Z|\A[^\"']*\Z"


def at_quote(here: Context, i: i64) -> Verdict:
    a, string = here.ahead, here.string
    quote = string.quoting.quote
    if len(string.quoting.closer) > 0:
        return _at_quote_in_delimited(here, i)
    if not here.repair:
        return Verdict(do.CLOSE_STRING, i + 1)
    if string.last == ch.END and a.at(i + 1) == quote:
        if a.at(i + 2) == quote and not a.spells(i + 3, a.text[i] * 2):  # it holds a docstring
            return Verdict(do.OPEN_QUOTATION, i + 1, a.text[i]).mends("inner_quote", do.GUESS)
        triple = tokens.TRIPLE_DOUBLE if quote == ch.QUOTE else tokens.TRIPLE_SINGLE
        return Verdict(do.REQUOTE, i + 2, triple).mends(triple.kind).back_at(here.base + i - 1)
    if quote == ch.APOSTROPHE and ch.is_alnum(string.last) and ch.is_alnum(a.at(i + 1)):
        return Verdict(do.ADD_TEXT, i + 1, a.text[i]).mends("inner_quote", do.GUESS)
    if here.in_key or here.depth() == 0:
        return Verdict(do.CLOSE_STRING, i + 1)
    if not (string.quotations and string.has_inner_quote) and _json_goes_on(here, i):
        return Verdict(do.CLOSE_STRING, i + 1)
    if _is_structure(here, i):
        return refuse(AmbiguousError, _UNDECIDED)
    return quote_as_text(here, i + 1, a.text[i]).mends("inner_quote", do.GUESS)


def _at_quote_in_delimited(here: Context, i: i64) -> Verdict:
    a, quoting = here.ahead, here.string.quoting
    end = i + len(quoting.closer)
    if quoting is tokens.ESCAPED_QUOTES:
        return refuse(AmbiguousError, _UNDECIDED)
    if quoting is tokens.BACKTICKS and "${" in here.text():
        return refuse(AmbiguousError, "A template with ${...} in it is code, not text")
    if a.spells(i, quoting.closer) and not (end == i + 3 and a.at(end) == quoting.quote):
        return Verdict(do.CLOSE_STRING, end)
    return Verdict(do.ADD_TEXT, i + 1, a.text[i])


def at_curly_quote(here: Context, i: i64) -> Verdict:
    a, string = here.ahead, here.string
    c = a.at(i)
    if ch.straight_quote(c) != string.quoting.quote:
        return Verdict(do.ADD_TEXT, i + 1, a.text[i])
    if string.quoting.is_curly:
        return at_quote(here, i)
    if string.quoting is not tokens.JSON_QUOTES:
        return Verdict(do.ADD_TEXT, i + 1, a.text[i])
    if string.quotations:
        return Verdict(do.CLOSE_QUOTATION, i + 1, a.text[i])
    if c != ch.RIGHT_DOUBLE:
        return Verdict(do.OPEN_QUOTATION, i + 1, a.text[i])
    if _curly_quote_ends(here, i):
        return Verdict(do.CLOSE_STRING, i + 1).mends("curly_quotes", do.GUESS)
    return Verdict(do.ADD_TEXT, i + 1, a.text[i])


def _curly_quote_ends(here: Context, i: i64) -> bool:
    """In `"x”, "b": 1`, the `"b` rules out valid JSON."""
    a = here.ahead
    if not ch.is_comma(a.at(i + 1)):
        return False
    key = a.skip_space(i + 2)
    if a.at(key) != ch.QUOTE or not ch.is_alnum(a.at(key + 1)):
        return False
    return upcoming.after_quoted_key(a, key) != NOT_FOUND


def is_doubtful_ending(here: Context, last: i64) -> bool:
    """Whether a quote and a comma may still be text, as in `3/4", wide` and `split(",")`."""
    may_go_on = ch.is_digit(last) or last == ch.OPEN_PAREN or last == ch.EQUALS
    return may_go_on and here.top().is_object


def _leads_into_quotation(here: Context) -> bool:
    return ch.is_one_of(here.string.last, "([{= " if here.string.has_inner_quote else "(=")


def _json_goes_on(here: Context, i: i64) -> bool:
    """Whether what follows the quote at `i` can follow a value."""
    a, string, top = here.ahead, here.string, here.top()
    is_clean = not (string.has_inner_quote or string.quotations)
    if ch.is_line_end(a.at(i + 1)):
        return True
    j = a.skip_space(i + 1)
    if is_clean and a.at(j) == ch.BACKSLASH:
        end = upcoming.skip_gap(a, j)
        return a.at(end) == top.closer or a.at(end) == ch.COMMA
    c = a.at(j)
    if c < 0:
        return True
    if ch.is_closer(c) or c == top.closer:
        return is_clean or _closers_go_on(here, j)
    if ch.is_comma(c):
        if is_clean and c == ch.COMMA and not is_doubtful_ending(here, string.last):
            return True
        return member_follows(here, upcoming.skip_gap(a, j + 1))
    if upcoming.is_fence(a, j) or a.line_ends(i, j):
        return True
    if string.quotations:
        return False
    spaced = j > i + 1
    if upcoming.is_comment(a, j):
        is_opening = _leads_into_quotation(here) or string.last == ch.SPACE or string.last == ch.END
        return spaced or not is_opening
    return _only_a_comma_is_missing(here, j, spaced)


def _closers_go_on(here: Context, i: i64) -> bool:
    """Whether the closers at `i` are the right ones, and no more of the string follows them."""
    a, depth = here.ahead, here.depth()
    end = i
    while a.at(i) == here.frame(depth).closer:
        depth -= 1
        end = i + 1
        if depth == 0:
            return not (here.string.has_inner_quote and a.at(end) == here.string.quoting.quote)
        i = a.skip_space(end)
    if depth == here.depth():
        return False
    return a.at(i) < 0 or a.at(i) == ch.COMMA or i > end


def _only_a_comma_is_missing(here: Context, i: i64, spaced: bool) -> bool:
    a = here.ahead
    c = a.at(i)
    if here.top().is_object:
        if ch.is_quote(c):
            return upcoming.after_quoted_key(a, i) != NOT_FOUND
        return spaced and here.bare_keys and upcoming.after_bare_key(a, i) != NOT_FOUND
    if not spaced or ch.straight_quote(c) == here.string.quoting.quote or ch.is_opener(c):
        return spaced
    end = upcoming.after_scalar(a, i)
    return end != NOT_FOUND and ch.is_one_of(a.at(a.skip_blanks(end)), ',]{["\r\n')


def member_follows(here: Context, i: i64) -> bool:
    """Whether the text at `i`, after a quote and a comma, reads as the container's next member."""
    a, string = here.ahead, here.string
    c = a.at(i)
    if c < 0 or ch.is_closer(c) or c == ch.COMMA or upcoming.is_comment(a, i):
        return True
    if upcoming.is_fence(a, i) or upcoming.is_ellipsis(a, i):
        return True
    if string.quotations and (c == ch.BACKSLASH or c == ch.LOW_DOUBLE):
        return False
    if not here.top().is_object:
        is_opening = string.has_inner_quote and _leads_into_quotation(here)
        return upcoming.is_clear_value(a, i) and not is_opening
    if upcoming.quoting_at(a, i) is not None:
        is_inches = ch.is_digit(string.last) and not (string.has_inner_quote or string.quotations)
        return is_inches or upcoming.may_be_quoted_key(a, i)
    value = upcoming.after_bare_key(a, i)
    if value == NOT_FOUND:
        return False
    quote = string.quoting.quote
    return upcoming.is_clear_value(a, value) or a.at(a.find_any(value, ',}"\n')) != quote


def _is_structure(here: Context, i: i64) -> bool:
    """Whether a quote that cannot end the string looks too much like JSON or code to be text."""
    a, string = here.ahead, here.string
    j = a.skip_space(i + 1)
    c = a.at(j)
    if string.last == ch.BACKSLASH:  # `\\"` has one backslash too many, or one too few
        return True
    if string.quotations:
        return _has_run_into_structure(here, c)
    if ch.is_one_of(string.last, " ([{="):
        return False
    if ch.is_colon(c):
        return True
    if string.has_inner_quote or ch.is_digit(string.last):
        return False
    # `"a" "b"`, `"a" + "b"` and `"a"; "b"` are code.
    return c == string.quoting.quote or c == ch.PLUS or c == ch.SEMICOLON


def _has_run_into_structure(here: Context, after: i64) -> bool:
    """Whether a quote that would close a quotation rather ends a key, or a value."""
    contents = here.contents()
    if contents.open_brackets:
        return ch.is_colon(after) and contents.has_unmatched_closer
    if ch.is_colon(after):
        return contents.has_unmatched_closer or bool(re.search(_KEY_SO_FAR, contents.recent()))
    return after == here.top().closer and after != ch.CLOSE_PAREN


def quote_as_text(here: Context, end: i64, quote: str) -> Verdict:
    """Add the quote that ends at `end`."""
    change = change_in_quotations(here.string, here.ahead.at(end))
    step = do.ADD_TEXT if change == 0 else do.OPEN_QUOTATION if change > 0 else do.CLOSE_QUOTATION
    return Verdict(step, end, quote)


def change_in_quotations(string: OpenString, after: i64) -> i64:
    """1 if a quote before `after` opens a quotation, -1 if it closes one, 0 if it stands alone."""
    before = string.last
    if string.quotations:
        return 1 if before == ch.SPACE and ch.is_alnum(after) else -1
    if before == ch.END or ch.is_space(before):
        return 0 if ch.is_space(after) else 1
    if ch.are_spaced_letters(before, after):  # as in a Hebrew abbreviation, but not in `f"x"`
        return 1 if ch.is_one_of(before, "bfru") else 0
    is_possessive = string.quoting.quote == ch.APOSTROPHE and ch.is_lower(before)
    return 0 if ch.is_digit(before) or is_possessive else 1


def has_run_on(here: Context) -> bool:
    """Whether a string that the input ends in has taken in the rest of the document."""
    if not here.string.has_inner_quote or here.depth() == 0:
        return False
    contents = here.contents()
    closer = chr(here.frame(1).closer)
    return contents.has_unmatched_closer and contents.recent().rstrip(" \r\n`").endswith(closer)
