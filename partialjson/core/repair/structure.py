"""A character between tokens that valid JSON does not allow there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from partialjson.core import chars as ch
from partialjson.core import scan as st
from partialjson.core.errors import ParseError
from partialjson.core.repair.brackets import close_before_sibling, read_closer, read_closing_fence
from partialjson.core.repair.comments import starts_comment
from partialjson.core.repair.quotes import open_foreign_string, reopen_key_as_value
from partialjson.core.repair.upcoming import is_fence
from partialjson.core.repair.words import starts_word
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64


def read_unexpected(s: Scan, text: str, i: i64, c: i64) -> i64:
    if s.state == st.COLON and not ch.is_colon(c) and reopen_key_as_value(s, i):
        return i
    if s.state <= st.KEY and (c == ch.APOSTROPHE or ch.is_ascii_alnum(c)):
        return _read_member(s, i, c)
    if ch.is_space(c):
        s.mend("unicode_space", i)
        return i + 1
    s.ahead.open(text, i)
    comment = starts_comment(s, i)
    fence = is_fence(s.ahead, i)
    if s.ahead.starved:
        return i
    if comment:
        return s.open_comment(text, i)
    if fence:
        if s.fenced:
            return read_closing_fence(s, i)
    elif s.state == st.COLON:
        if c == ch.WIDE_COLON:
            s.mend("full_width", i)
            s.state = st.VALUE
            return i + 1
    elif s.state == st.SECOND_BRACE:
        if c == ch.CLOSE_BRACE:
            s.close_container()
            return i + 1
    elif ch.is_closer(c) or c == ch.CLOSE_PAREN:
        if _member_may_end(s):
            return read_closer(s, i, c)
    elif ch.is_comma(c):
        if _member_may_end(s):
            return _read_comma(s, i)
    elif ch.is_quote(c) or ch.is_opener(c) or c == ch.OPEN_PAREN or starts_word(c):
        return _read_member(s, i, c)
    raise _unexpected(s, i, c)


def _member_may_end(s: Scan) -> bool:
    """False after a key, whose value cannot be made up."""
    return s.builder.depth > 0 and not (s.state == st.VALUE and s.builder.top.is_object)


def _read_comma(s: Scan, i: i64) -> i64:
    s.mend("full_width" if s.state == st.SEPARATOR else "extra_comma", i)
    s.state = st.KEY if s.builder.top.is_object else st.VALUE
    s.comma_pos = s.base + i
    return i + 1


def _read_member(s: Scan, i: i64, c: i64) -> i64:
    top = s.builder.top
    if s.state == st.SEPARATOR:
        # On the same line, a sign is arithmetic as likely as it is a new number.
        is_sign = (c == ch.PLUS or c == ch.MINUS) and not s.behind(i).rstrip(" \t").endswith("\n")
        if is_sign or c == ch.OPEN_PAREN or (top.is_object and ch.is_opener(c)):
            raise _unexpected(s, i, c)
        s.mend("missing_comma", i)
        s.state = st.KEY if top.is_object else st.VALUE
        s.word_lacks_comma = not top.is_object and starts_word(c)
        return i
    is_key = s.state == st.FIRST_KEY or s.state == st.KEY
    if ch.is_quote(c):
        open_foreign_string(s, i, c, is_key)
    elif starts_word(c):
        s.open_word(is_key, s.base + i)
        return i
    elif not is_key:
        s.mend("tuple", i)
        s.open_container(ch.CLOSE_PAREN, i)
    elif c == ch.OPEN_BRACE and s.state == st.FIRST_KEY and not top.doubled:
        s.mend("doubled_braces", i)
        top.doubled = True
    elif c == ch.OPEN_BRACE and s.state == st.KEY and close_before_sibling(s, i):
        return i
    else:
        raise _unexpected(s, i, c)
    return i + 1


def _unexpected(s: Scan, i: i64, c: i64) -> ParseError:
    if s.state == st.SEPARATOR:
        expected = f"',' or '{chr(s.builder.top.closer)}'"
    elif s.state == st.COLON:
        expected = "':' after a key"
    elif s.state == st.SECOND_BRACE:
        expected = "the second '}' of a doubled brace"
    else:
        expected = "a value" if s.state <= st.FIRST_ITEM else "a key"
    return s.error(ParseError, f"Expected {expected}, found {chr(c)!r}", i)
