"""Whether a character in prose starts a value.

`placed` means that it starts a line, a fence or the reply; `before` is the text in front of it.
When in doubt these say yes. A false candidate costs a refusal at worst, while a missed one
leaves the values inside it to be taken for the document.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core.lookahead import Lookahead
from partialjson.core.repair import upcoming
from partialjson.core.repair.literals import is_constant, is_scalar
from partialjson.core.repair.upcoming import NOT_FOUND

if TYPE_CHECKING:
    from mypy_extensions import i64

_COMMENT: Final = re.compile(r"(?:#|//).*")
_CITING: Final = re.compile(r"(?i)\b(?:sources?|references?|refs?|see):\s*\Z")
_INTRODUCTION: Final = re.compile(r"(?:[:：=>`!*是为]|\b(?:is|are|was|were|be))\s*\Z")


def starts_scalar(a: Lookahead, i: i64) -> bool:
    """For a value that counts only as the whole reply or the whole fence."""
    c = a.at(i)
    if c == ch.OPEN_PAREN:
        return a.at(i + 1) == ch.CLOSE_PAREN or upcoming.is_clear_value(a, i + 1)
    if a.spells(i, '"""') or a.spells(i, "'''"):  # a fence, by mistake
        return False
    if c == ch.MINUS:
        i += 1
        c = a.at(i)
    return ch.is_quote(c) or ch.is_digit(c) or is_constant(a.text[i : a.skip_name(i, "")])


def is_broken_record(a: Lookahead, i: i64) -> bool:
    """Whether a line that starts no value is what is left of an object, or of a last literal."""
    stop = a.find_any(i, "{[}\n")
    if a.at(stop) == ch.END and a.text[i:stop] in ("tr", "tru", "fa", "fal", "fals", "nu", "nul"):
        return True
    return a.at(stop) == ch.CLOSE_BRACE or '":' in a.text[i:stop]


def starts_object(a: Lookahead, i: i64, placed: bool, before: str) -> bool:
    first = a.skip_space(i + 1)
    if a.at(first) == ch.OPEN_BRACE:
        first = a.skip_space(first + 1)
    c = a.at(first)
    if ch.is_quote(c) and not placed:  # `{"id", "name"}` only names some keys
        end = upcoming.after_quoted(a, first)
        if end == NOT_FOUND or not ch.is_one_of(a.at(end), ",}"):
            return True
        return a.at(a.find_any(end, ":{[}")) != ch.CLOSE_BRACE
    if c < 0 or ch.is_quote(c) or (c == ch.BACKSLASH and a.at(first + 1) == ch.QUOTE):
        return True
    if c == ch.CLOSE_BRACE:
        return placed or _is_the_result(a, first, before)
    if a.line_ends(i, first):
        if placed or _is_introduced(before) or upcoming.is_comment(a, first):
            return True
    elif c != ch.HASH and upcoming.is_comment(a, first):
        return True
    value = upcoming.after_bare_key(a, first)
    if value != NOT_FOUND:
        # In a sentence, `{key: value}` is a sketch.
        if placed or upcoming.is_clear_value(a, value):
            return True
        return a.at(a.find_any(value, "}{[\"'0123456789")) != ch.CLOSE_BRACE
    stop = a.find_any(first, '}{["\n')
    if a.at(stop) == ch.CLOSE_BRACE:
        return False
    return (
        placed or c == ch.COMMA or upcoming.after_quoted_key(a, stop) != NOT_FOUND or c == ch.HASH
    )


def starts_array(a: Lookahead, i: i64, placed: bool, before: str) -> bool:
    first = a.skip_space(i + 1)
    nested = False
    while a.at(first) == ch.OPEN_BRACKET or a.at(first) == ch.OPEN_PAREN:
        nested = True
        first = a.skip_space(first + 1)
    c = a.at(first)
    if c == ch.OPEN_BRACE:
        return starts_object(a, first, True, before)
    if not placed and _is_subscript(before):
        return False
    if c < 0 or ch.is_quote(c):
        return True
    if (placed or _is_introduced(before)) and (
        a.line_ends(i, first) or (c != ch.HASH and upcoming.is_comment(a, first))
    ):
        return True
    stop = a.find_any(first, ',，、]){}["\n')
    element = a.text[first:stop]
    element = (_COMMENT.sub("", element) if a.at(stop) == ch.NEWLINE else element).strip()
    if a.at(stop) == ch.CLOSE_BRACKET or a.at(stop) == ch.CLOSE_PAREN:
        if nested and not ch.is_closer(a.at(stop + 1)) and (not element or is_scalar(element)):
            return True
        if nested and a.at(a.skip_any(stop, "]) ")) == ch.COMMA:
            return not element or is_scalar(element)
        return _is_array_of_one(a, stop, element, placed, before)
    if ch.is_comma(a.at(stop)):
        introduced = _is_introduced(before) and not _CITING.search(before)
        if is_scalar(element) and (placed or nested or introduced):
            return True
        return _is_flat_list(a, first, placed, before)
    lacks_opening_quote = a.at(stop) == ch.QUOTE and ch.is_one_of(a.at(stop + 1), ",]")
    if lacks_opening_quote:
        return placed
    return (placed and a.at(stop) < 0) or (
        _all_scalars(element.split()) and (placed or a.at(stop) != ch.END)
    )


def _is_array_of_one(a: Lookahead, stop: i64, element: str, placed: bool, before: str) -> bool:
    """`[2]` is a footnote, `[ ]` a checkbox and `[x]` neither, unless it stands alone."""
    if a.at(stop) == ch.CLOSE_PAREN and a.at(a.skip_any(stop, ") ")) != ch.CLOSE_BRACKET:
        return False
    if element and not _all_scalars(element.split()):
        return False
    if element.isdigit() or (not element and a.at(stop - 1) == ch.SPACE):
        return (
            _stands_alone(a, stop)
            if placed
            else before.endswith(("`", ">")) and a.at(stop + 1) != ch.SPACE
        )
    return placed or _is_the_result(a, stop, before)


def _is_flat_list(a: Lookahead, first: i64, placed: bool, before: str) -> bool:
    """A list that may be a citation, an interval or an aside."""
    stop = a.find_any(first, ']){["\n')
    c = a.at(stop)
    elements = a.text[first:stop].replace("，", ",").split(",")
    if c == ch.CLOSE_PAREN:
        return False
    if c != ch.CLOSE_BRACKET:
        return placed or ch.is_opener(c) or _is_introduced(before) or _all_scalars(elements[:-1])
    if _all_scalars(elements):
        return len(elements) > 2 and not is_citation(a.text[first:stop])
    return placed and _stands_alone(a, stop)


def is_citation(inside: str) -> bool:
    numbers = [part.strip() for part in inside.split(",")]
    return all([part.isdigit() and len(part) <= 3 and part[0] != "0" for part in numbers])


def _stands_alone(a: Lookahead, i: i64) -> bool:
    """Whether only brackets and numbers are left on the line."""
    end = a.skip_any(i, "[](), \t0123456789")
    return (
        a.at(end) < 0
        or ch.is_one_of(a.at(end), "\r\n`<;")
        or (ch.is_opener(a.at(end)) and end == i + 1)
    )


def _all_scalars(words: list[str]) -> bool:
    return bool(words) and all([is_scalar(word.strip()) for word in words])


def _is_introduced(before: str) -> bool:
    return _INTRODUCTION.search(before) is not None


def _is_the_result(a: Lookahead, closer: i64, before: str) -> bool:
    """`It is [].` gives a value; `It would be [] if ...` does not."""
    if before.rstrip().endswith(":"):
        return True
    stands_out = _is_introduced(before) or before.endswith(". ")
    return stands_out and not ch.is_lower(a.at(a.skip_blanks(closer + 1)))


def is_mentioned(a: Lookahead, i: i64, before: str) -> bool:
    """A bracket alone in quotes, as in `"["`."""
    quote = a.at(i + 1) if before.endswith(('"', "'")) else ch.END
    return quote > 0 and quote == ord(before[-1]) and not ch.is_alnum(a.at(i + 2))


def _is_subscript(before: str) -> bool:
    c: i64 = ord(before[-1]) if before else ch.END
    return ch.is_ascii_alnum(c) or ch.is_one_of(c, "_)") or before.endswith(('"]', "']"))
