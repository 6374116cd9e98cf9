"""What a line starts with, if that is no bracket."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core.lookahead import Lookahead
from partialjson.core.repair import upcoming
from partialjson.core.repair.literals import is_constant
from partialjson.core.repair.upcoming import NOT_FOUND

if TYPE_CHECKING:
    from mypy_extensions import i64

_DECLARATIONS: Final = ("export", "const", "let", "var")
_HALF_LITERALS: Final = ("tr", "tru", "fa", "fal", "fals", "nu", "nul")


def starts_scalar(a: Lookahead, i: i64) -> bool:
    """For a value that counts only as the whole reply or the whole fence."""
    c = a.at(i)
    if c == ch.OPEN_PAREN:
        return a.at(i + 1) == ch.CLOSE_PAREN or upcoming.is_clear_value(a, i + 1)
    if a.spells(i, '"""') or a.spells(i, "'''"):  # a fence, by mistake
        return False
    if a.spells(i, "'{"):  # a document in quotes
        return False
    if c == ch.MINUS:
        i += 1
        c = a.at(i)
    return ch.is_quote(c) or ch.is_digit(c) or is_constant(a.text[i : a.skip_name(i, "")])


def starts_member(a: Lookahead, i: i64) -> bool:
    return upcoming.is_clear_value(a, upcoming.after_quoted_key(a, i))


def is_broken_record(a: Lookahead, i: i64) -> bool:
    """Whether a line that starts no value is what is left of an object, or of a last literal."""
    stop = a.find_any(i, "{[}\n")
    words = a.text[i:stop]
    if a.at(stop) == ch.END and words in _HALF_LITERALS:
        return True
    return a.at(stop) == ch.CLOSE_BRACE or '":' in words


def after_assignment(a: Lookahead, i: i64) -> i64:
    """The index of the container in `name = {` at `i`, or `NOT_FOUND`."""
    start = i
    end = a.skip_name(start, "_$.")
    while a.text[start:end] in _DECLARATIONS:
        start = a.skip_blanks(end)
        end = a.skip_name(start, "_$.")
    end = a.skip_blanks(end)
    if a.at(end) == ch.COLON:  # a type annotation
        end = a.find_any(end, "={\n")
    if a.at(end) != ch.EQUALS:
        return NOT_FOUND
    value = a.skip_space(end + 1)
    return value if ch.is_opener(a.at(value)) else NOT_FOUND
