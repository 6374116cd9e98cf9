"""What the text ahead looks like. Several repairs, and the search for a document, ask this."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core import tokens
from partialjson.core.lookahead import Lookahead
from partialjson.core.repair.literals import is_constant, is_scalar
from partialjson.core.tokens import Quoting

if TYPE_CHECKING:
    from mypy_extensions import i64

NOT_FOUND: Final = -1
_WORDS_IN_KEY: Final = 3


def quoting_at(a: Lookahead, i: i64) -> Quoting | None:
    """How the string that opens at `i` is marked, if one does."""
    c = a.at(i)
    if c == ch.QUOTE:
        return tokens.JSON_QUOTES
    if c == ch.APOSTROPHE:
        return tokens.SINGLE_QUOTES
    if ch.is_curly_quote(c):
        return tokens.CURLY_DOUBLE if ch.straight_quote(c) == ch.QUOTE else tokens.CURLY_SINGLE
    if c == ch.BACKTICK:
        return None if is_fence(a, i) else tokens.BACKTICKS
    if a.spells(i, tokens.ESCAPED_QUOTES.closer):
        return tokens.ESCAPED_QUOTES
    return tokens.QUOTE_TOKENS if a.spells(i, tokens.QUOTE_TOKENS.closer) else None


def after_quoted(a: Lookahead, i: i64) -> i64:
    """The index after the one-line string at `i`, or where the look ends inside it."""
    quoting = quoting_at(a, i)
    if quoting is None:
        return NOT_FOUND
    size: i64 = max(len(quoting.closer), 1)
    i += size
    while a.at(i) >= 0:
        c = a.at(i)
        if size > 1:
            if a.spells(i, quoting.closer):
                return i + size
        elif (ch.straight_quote(c) if quoting.is_curly else c) == quoting.quote:
            is_apostrophe = quoting.quote == ch.APOSTROPHE and ch.is_alnum(a.at(i - 1))
            if not (is_apostrophe and ch.is_alnum(a.at(i + 1))):
                return i + 1
        if ch.is_line_end(c):
            return NOT_FOUND
        i += 2 if c == ch.BACKSLASH else 1
    return i


def is_key(a: Lookahead, i: i64) -> bool:
    return after_quoted_key(a, i) != NOT_FOUND or after_bare_key(a, i) != NOT_FOUND


def after_quoted_key(a: Lookahead, i: i64) -> i64:
    """The index after the colon of the quoted key at `i`."""
    return _after_colon(a, after_quoted(a, i))


def may_be_quoted_key(a: Lookahead, i: i64) -> bool:
    """Whether a quoted key is at `i`, or the look ends before that is ruled out."""
    end = after_quoted(a, i)
    if end == NOT_FOUND:
        return False
    c = a.at(a.skip_space(end))
    return c < 0 or ch.is_colon(c)


def after_bare_key(a: Lookahead, i: i64) -> i64:
    """The index after the colon of the key at `i`, which lacks one or both of its quotes."""
    for _ in range(_WORDS_IN_KEY):
        end = i
        while ch.is_word_part(a.at(end)):
            end += 1
        if end == i:
            break
        if ch.is_quote(a.at(end)):
            return _after_colon(a, end + 1)
        i = a.skip_blanks(end)
        if ch.is_colon(a.at(i)):
            return i + 1
    return NOT_FOUND


def _after_colon(a: Lookahead, i: i64) -> i64:
    if i == NOT_FOUND:
        return NOT_FOUND
    i = a.skip_space(i)
    return i + 1 if ch.is_colon(a.at(i)) else NOT_FOUND


def after_scalar(a: Lookahead, i: i64) -> i64:
    """The index after the number or literal at `i`."""
    end = a.skip_name(i, ".+-")
    return end if is_scalar(a.text[i:end]) else NOT_FOUND


def is_clear_value(a: Lookahead, i: i64) -> bool:
    """Whether a value other than a bare string starts at `i`, or after white space there."""
    if i == NOT_FOUND:
        return False
    i = a.skip_space(i)
    c = a.at(i)
    if ch.is_opener(c) or ch.is_digit(c) or c == ch.MINUS or quoting_at(a, i) is not None:
        return True
    return is_constant(a.text[i : a.skip_name(i, "")])


def is_escaped_space(a: Lookahead, i: i64) -> bool:
    return a.at(i) == ch.BACKSLASH and ch.is_one_of(a.at(i + 1), "nrt")


def skip_gap(a: Lookahead, i: i64) -> i64:
    """Skip white space, whether it is raw or written as in a string."""
    i = a.skip_space(i)
    while is_escaped_space(a, i):
        i = a.skip_space(i + 2)
    return i


def is_comment(a: Lookahead, i: i64) -> bool:
    c = a.at(i)
    return c == ch.HASH or (c == ch.SLASH and ch.is_one_of(a.at(i + 1), "/*"))


def is_fence(a: Lookahead, i: i64) -> bool:
    return a.spells(i, "```") or a.spells(i, "~~~")


def is_ellipsis(a: Lookahead, i: i64) -> bool:
    return a.at(i) == ch.ELLIPSIS or a.spells(i, "...")
