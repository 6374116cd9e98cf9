"""A character between tokens that valid JSON does not allow there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from partialjson.core import chars as ch
from partialjson.core import states as st
from partialjson.core.errors import ParseError
from partialjson.core.repair import brackets, colons, upcoming
from partialjson.core.repair import verdict as do
from partialjson.core.repair.comments import at_comment, starts_comment
from partialjson.core.repair.context import Context
from partialjson.core.repair.verdict import Verdict, refuse
from partialjson.core.repair.words import starts_word
from partialjson.core.tokens import ESCAPED_QUOTES

if TYPE_CHECKING:
    from mypy_extensions import i64


def at_unexpected(here: Context, i: i64, c: i64) -> Verdict:
    verdict = _mend(here, i, c)
    if verdict is not None:
        return verdict
    if here.state == st.SEPARATOR:
        expected = f"',' or '{chr(here.top().closer)}'"
    elif here.state == st.COLON:
        expected = "':' after a key"
    else:
        expected = "a value" if here.state <= st.FIRST_ITEM else "a key"
    return refuse(ParseError, f"Expected {expected}, found {chr(c)!r}")


def _mend(here: Context, i: i64, c: i64) -> Verdict | None:
    a, state = here.ahead, here.state
    is_after_key = state == st.VALUE and here.top().is_object
    if ch.is_closer(c) or c == ch.CLOSE_PAREN or ch.is_comma(c):
        if state == st.COLON:
            return colons.reopen_key(here, i, c)
        if is_after_key or here.depth() == 0:  # a value cannot be made up
            return None
        if not ch.is_comma(c):
            return brackets.at_closer(here, i, c)
        kind = "full_width" if state == st.SEPARATOR else "extra_comma"
        return Verdict(do.PASS_COMMA, i + 1).mends(kind)
    reopened = colons.reopen_key(here, i, c) if state == st.COLON else None
    if reopened is not None:
        return reopened
    if ch.is_space(c):
        return Verdict(do.GO_TO, i + 1, state).mends("unicode_space")
    if upcoming.is_escaped_space(a, i):
        return Verdict(do.GO_TO, i + 2, state).mends("over_escaped", do.GUESS)
    if starts_comment(here, i):
        return at_comment(here, i)
    if upcoming.is_fence(a, i):
        return brackets.at_closing_fence(here, i) if here.fenced else None
    if state == st.COLON:
        return colons.at_colon_due(here, i, c)
    if c == ch.COLON and is_after_key:
        return colons.at_second_colon(here, i)
    return _at_comma_due(here, i, c) if state == st.SEPARATOR else _at_member(here, i, c)


def _at_comma_due(here: Context, i: i64, c: i64) -> Verdict | None:
    is_object = here.top().is_object
    starts_line = here.behind(i).rstrip(" \t").endswith("\n")
    if c == ch.PLUS or c == ch.MINUS:  # on the same line, it may be arithmetic
        starts_member = starts_line
    elif ch.is_opener(c):
        starts_member = not (is_object or _is_cited_string(here, i))
    else:
        starts_member = starts_word(c) or upcoming.quoting_at(here.ahead, i) is not None
    if not starts_member:
        return None
    verdict = Verdict(do.GO_TO, i, st.KEY if is_object else st.VALUE)
    return verdict.mends("missing_comma", do.SPELLING if is_object and starts_line else do.GUESS)


def _is_cited_string(here: Context, i: i64) -> bool:
    """`"Paris" [1]`"""
    return here.behind(i, 2) == '" ' and ch.is_digit(here.ahead.at(i + 1))


def _at_member(here: Context, i: i64, c: i64) -> Verdict | None:
    quoting = upcoming.quoting_at(here.ahead, i)
    if quoting is not None:
        verdict = Verdict(do.OPEN_STRING, i + max(len(quoting.closer), 1), quoting)
        return verdict.mends(quoting.kind, do.GUESS if quoting is ESCAPED_QUOTES else do.SPELLING)
    if starts_word(c):
        return Verdict(do.OPEN_WORD, i)
    if here.state > st.FIRST_ITEM:
        return brackets.at_brace_for_key(here, i) if c == ch.OPEN_BRACE else None
    return Verdict(do.OPEN_TUPLE, i + 1).mends("tuple") if c == ch.OPEN_PAREN else None
