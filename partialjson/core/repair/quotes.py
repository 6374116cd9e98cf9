"""Whether a quote ends its string, and strings in quotes that JSON does not have.

A quote ends a string if what follows can go on as JSON. If not, it is text. Inner quotes are
paired up, and one that closes a quotation cannot also end the string: where it seems to, a quote
is missing somewhere and there is no telling where.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core.errors import AmbiguousError
from partialjson.core.repair import upcoming
from partialjson.core.repair.upcoming import NOT_FOUND
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64

# What a quote does.
_ENDS_STRING: Final = 0
_OPENS_QUOTATION: Final = 1
_CLOSES_QUOTATION: Final = 2
_STANDS_ALONE: Final = 3  # an apostrophe or an inch mark
_UNDECIDED: Final = 4

_UNCLOSED_KEY: Final = re.compile(r"(\w[\w -]{0,63}): ?")


def open_foreign_string(s: Scan, i: i64, c: i64, is_key: bool) -> None:
    curly = ch.is_curly_quote(c)
    kind = "curly_quotes" if curly else "single_quotes"
    if not s.repair:
        s.mend(kind, i)
    s.open_string(ch.straight_quote(c), is_key)
    s.mend(kind, i)
    if curly:
        s.odd_string().curly = True


def reopen_key_as_value(s: Scan, i: i64) -> bool:
    """In `{"name: "Ada"}`, the quote that seemed to close the key opens its value."""
    top = s.builder.top
    found = _UNCLOSED_KEY.fullmatch(top.key) if s.key_end == s.base + i - 1 else None
    if found is None:
        return False
    top.key = found[1]
    s.mend("missing_quote", i)
    s.open_string(s.quote, False)
    return True


def is_doubtful_ending(s: Scan) -> bool:
    """Whether a quote and a comma may still be text, as in `3/4", wide` and `split(",")`."""
    return (ch.is_digit(s.last) or _leads_into_quotation(s.last)) and s.builder.top.is_object


def _leads_into_quotation(c: i64) -> bool:
    return c == ch.OPEN_PAREN or c == ch.EQUALS


def read_curly_quote(s: Scan, text: str, i: i64) -> i64:
    c: i64 = ord(text[i])
    if s.odd is not None and s.odd.curly and ch.straight_quote(c) == s.quote:
        return read_quote(s, text, i)
    if c == ch.RIGHT_DOUBLE and s.quote == ch.QUOTE and _curly_quote_ends(s, text, i):
        s.mend("curly_quotes", i)
        s.close_string(i)
    elif s.ahead.starved:
        return i
    else:
        s.add_text(text[i])
    return i + 1


def _curly_quote_ends(s: Scan, text: str, i: i64) -> bool:
    """In `"x”, "b": 1`, the `"b` rules out valid JSON, and nothing has opened the `”`."""
    a = s.ahead
    a.open(text, i)
    if not s.repair or s.in_key or not s.builder.top.is_object or not ch.is_comma(a.at(i + 1)):
        return False
    key = a.skip_space(i + 2)
    if a.at(key) != ch.QUOTE or not ch.is_alnum(a.at(key + 1)):
        return False
    if upcoming.after_quoted_key(a, key) == NOT_FOUND:
        return False
    recent = s.odd_string().recent()
    return recent.count("“") <= recent.count("”")


def read_quote(s: Scan, text: str, i: i64) -> i64:
    a = s.ahead
    a.open(text, i)
    if s.odd is not None and s.odd.triple:
        return _read_quote_in_triple(s, text, i)
    if s.repair and s.last == ch.END and not s.in_key and s.odd is None and a.at(i + 1) == s.quote:
        s.mend_at("triple_quotes", s.base + i - 1, i)
        s.odd_string().triple = True
        return i + 2
    role = _role(s, i)
    if a.starved:
        return i
    if role == _ENDS_STRING:
        s.close_string(i)
        return i + 1
    if role == _UNDECIDED:
        raise s.error(AmbiguousError, "Cannot tell whether this quote ends the string", i)
    odd = s.odd_string()
    odd.has_inner_quote = True
    if role == _OPENS_QUOTATION:
        odd.open_quotations += 1
    elif role == _CLOSES_QUOTATION:
        odd.open_quotations -= 1
    elif not (ch.is_alnum(s.last) and ch.is_alnum(a.at(i + 1))):
        odd.has_lone_quote = True
    s.mend("inner_quote", i)
    s.add_text(text[i])
    return i + 1


def _read_quote_in_triple(s: Scan, text: str, i: i64) -> i64:
    a = s.ahead
    ends = a.at(i + 1) == s.quote and a.at(i + 2) == s.quote and a.at(i + 3) != s.quote
    if a.starved:
        return i
    if ends:
        s.close_string(i)
        return i + 3
    s.add_text(text[i])
    return i + 1


def _role(s: Scan, i: i64) -> i64:
    a = s.ahead
    if not s.repair:
        return _ENDS_STRING
    if s.quote == ch.APOSTROPHE and ch.is_alnum(s.last) and ch.is_alnum(a.at(i + 1)):
        return _STANDS_ALONE
    if s.in_key or s.builder.depth == 0:
        return _ENDS_STRING
    odd = s.odd
    if odd is not None and odd.open_quotations:
        return _role_in_quotation(s, i)
    if _json_goes_on(s, i):
        return _ENDS_STRING
    return _role_as_text(s, i)


def _role_in_quotation(s: Scan, i: i64) -> i64:
    a = s.ahead
    j = a.skip_space(i + 1)
    if not s.odd_string().open_brackets:
        if a.at(j) == s.builder.top.closer and ch.is_closer(a.at(j)):
            return _UNDECIDED
        if a.at(j) == ch.COMMA and upcoming.after_quoted_key(a, a.skip_space(j + 1)) != NOT_FOUND:
            return _UNDECIDED
    nests = s.last == ch.SPACE and ch.is_alnum(a.at(i + 1))
    return _OPENS_QUOTATION if nests else _CLOSES_QUOTATION


def _json_goes_on(s: Scan, i: i64) -> bool:
    """Whether what follows the quote at `i` can follow a value."""
    a = s.ahead
    top = s.builder.top
    j = a.skip_space(i + 1)
    c = a.at(j)
    if c < 0 or ch.is_closer(c) or c == top.closer:
        return True
    if ch.is_comma(c):
        is_clean = c == ch.COMMA and (s.odd is None or not s.odd.has_inner_quote)
        return (is_clean and not is_doubtful_ending(s)) or member_follows(s, a.skip_space(j + 1))
    spaced = j > i + 1
    if upcoming.is_comment(a, j):
        return spaced or not (_leads_into_quotation(s.last) or s.last == ch.SPACE)
    if upcoming.is_fence(a, j) or a.line_ends(i, j):
        return True
    # Only a comma is missing?
    if top.is_object:
        if upcoming.after_quoted_key(a, j) != NOT_FOUND:
            return True
        return spaced and s.bare_keys and upcoming.after_bare_key(a, j) != NOT_FOUND
    if not spaced or ch.straight_quote(c) == s.quote or ch.is_opener(c):
        return spaced
    end = upcoming.after_scalar(a, j)
    return end != NOT_FOUND and ch.is_one_of(a.at(a.skip_blanks(end)), ',]{["\r\n')


def member_follows(s: Scan, i: i64) -> bool:
    """Whether the text at `i`, after a comma, reads as the container's next member."""
    a = s.ahead
    c = a.at(i)
    if c < 0 or ch.is_closer(c) or c == ch.COMMA or upcoming.is_comment(a, i):
        return True
    if upcoming.is_fence(a, i) or upcoming.is_ellipsis(a, i):
        return True
    if not s.builder.top.is_object:
        return upcoming.is_clear_value(a, i) and not _leads_into_quotation(s.last)
    if ch.is_quote(c):
        return not _leads_into_quotation(s.last) or upcoming.may_be_quoted_key(a, i)
    value = upcoming.after_bare_key(a, i)
    if value == NOT_FOUND:
        return False
    return upcoming.is_clear_value(a, value) or a.at(a.find_any(value, ',}"\n')) != s.quote


def _role_as_text(s: Scan, i: i64) -> i64:
    a = s.ahead
    after = a.at(i + 1)
    j = a.skip_space(i + 1)
    if a.starved:
        return _UNDECIDED
    odd = s.odd_string()
    leads_in = s.last == ch.END or ch.is_one_of(s.last, "([{=")
    may_open = leads_in or ch.is_space(s.last)
    if not may_open and not odd.has_inner_quote and _looks_like_code(s, i, j):
        return _UNDECIDED
    # A key after a comma, a line end or a closer: the string has run on past a missing quote.
    after_separator = odd.recent().rstrip(" \t").endswith((",", "\n")) and not odd.open_brackets
    if (after_separator or odd.has_unmatched_closer) and upcoming.after_quoted_key(
        a, i
    ) != NOT_FOUND:
        return _UNDECIDED
    if leads_in or (may_open and j == i + 1):
        return _OPENS_QUOTATION
    if ch.is_digit(s.last) or j > i + 1 or ch.is_one_of(after, ",.;:)"):
        return _STANDS_ALONE
    return _OPENS_QUOTATION


def _looks_like_code(s: Scan, i: i64, j: i64) -> bool:
    """`"a": 1`, `"a" + "b"`, `"a"; "b"` and `"a" "b"` are not strings with quotes in them."""
    a = s.ahead
    c = a.at(j)
    if c == s.quote:
        return j > i + 1 or ch.is_alnum(a.at(j + 1))
    return ch.is_colon(c) or (not ch.is_digit(s.last) and (c == ch.PLUS or c == ch.SEMICOLON))
