"""What a whole unquoted word becomes: a key, a literal, a number or a string."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core.errors import AmbiguousError, ParseError, TruncatedError
from partialjson.core.repair import literals
from partialjson.core.repair import verdict as do
from partialjson.core.repair.context import Context
from partialjson.core.repair.literals import FOREIGN_CONSTANTS, JSON_CONSTANTS
from partialjson.core.repair.upcoming import is_fence
from partialjson.core.repair.verdict import Verdict, refuse

if TYPE_CHECKING:
    from mypy_extensions import i64

CURRENCIES: Final = "$€£¥"

# A bare string is made of these, parted by spaces. Whatever is not ASCII counts as a letter.
_LETTER: Final = r"[^\x00-@\[-`{-\x7f]"
_LETTER_OR_DIGIT: Final = r"[^\x00-/:-@\[-`{-\x7f]"
_PARTS_OF_TEXT: Final = (
    rf"[#@]?{_LETTER_OR_DIGIT}+(?:(?:[-'&]|[_.](?=\d)|/(?!\d)){_LETTER_OR_DIGIT}+)*(?:\+\+|[#+%])?",
    rf"(?:{_LETTER}\.)+|&",  # U.S., R & D
    rf"[+-]?[{CURRENCIES}]?\d+(?:,\d\d\d)*(?:\.\d+)?(?:%|{_LETTER}*)",  # an amount
    r"\d+/\d+/\d+|(?:\d+-\d\d-\d\dT)?\d\d?(?::\d\d){1,2}(?:\.\d+)?(?:[A-Za-z]+|[+-][\d:]+)?",
    r"\+\d+(?:-\d+)+|[\w.+-]+@[\w.-]+",  # a telephone number, an e-mail address
    r"(?:[a-z][a-z0-9+.-]*://|www\.|(?:~|\.\.?)?/)[^\\]+",  # a URL, a path
)
_PART_OF_TEXT: Final = rf"(?:{'|'.join(_PARTS_OF_TEXT)})[.!?]?"
# Half a literal, half a number, a Python string with a prefix, a name in camel case, a difference.
_NOT_TEXT: Final = (
    r"tru|fals?|nul|nil|[+-]?[0-9.]+[eE][+-]?|[ubrf]'.*|[a-z]{2,}[A-Z][a-z]\w*"
    r"|(?=.*\.)[0-9.]+-[0-9.]+|[0-9]{1,3}-[0-9]{1,2}|[0-9]+-[0-9]"
)
_KEY_ESCAPE: Final = r"((?:\\u[0-9a-fA-F]{4})+)|\\_"
_TO_ASCII: Final = str.maketrans("−–－．０１２３４５６７８９", "---.0123456789")


def at_word_end(here: Context, i: i64) -> Verdict:
    word = here.text()
    if _is_ellipsis(word) or (word == "etc." and not here.top().is_object):
        return _at_ellipsis(here, i)
    if here.in_key:
        return _at_key_end(here, i, word)
    if word in JSON_CONSTANTS:
        return Verdict(do.END_AS_SCALAR, i, JSON_CONSTANTS[word])
    if word in FOREIGN_CONSTANTS:
        verdict = Verdict(do.END_AS_SCALAR, i, FOREIGN_CONSTANTS[word])
        return verdict.mends("constant").back_at(here.word.pos)
    if here.depth() and _may_be_half(here, i, word):
        return Verdict(do.CUT_OFF, i, "The document stops in the middle of a value")
    if literals.is_json_number(word):
        return Verdict(do.END_AS_NUMBER, i, word)
    number = word if word.isascii() else word.translate(_TO_ASCII)
    if literals.is_loose_number(number) and (here.depth() or not here.settings.extract):
        if literals.has_leading_zero(number) and not here.settings.keeps_spelling:
            return refuse(AmbiguousError, "A number with a leading zero may be a code or octal")
        return Verdict(do.END_AS_NUMBER, i, number).mends("number").back_at(here.word.pos)
    if here.depth() == 0 or not _reads_as_text(word):
        hint = "" if here.depth() else " (extract=True looks for JSON in other text)"
        return refuse(ParseError, f"{word[:40]!r} is not a JSON value{hint}")
    return Verdict(do.END_AS_TEXT, i, word).mends("unquoted_value", do.GUESS).back_at(here.word.pos)


def _may_be_half(here: Context, i: i64, word: str) -> bool:
    """Only white space shows a number to be whole where the document stops, and nothing a word."""
    a = here.ahead
    if is_fence(a, i):
        return True
    if ch.is_digit(here.word.last) and literals.is_scalar(word):
        return False
    end = a.skip_space(i)
    return a.at(end) == ch.END or is_fence(a, end)


def _reads_as_text(word: str) -> bool:
    if not word.isprintable() or re.fullmatch(_NOT_TEXT, word):
        return False
    if word.endswith(".") and literals.is_scalar(word[:-1]):
        return False
    if "," in word and word[0] not in CURRENCIES:  # it may have parted two values
        return False
    parts = word.split()
    if all([literals.is_scalar(part) for part in parts]):
        return False
    return all([re.fullmatch(_PART_OF_TEXT, part) is not None for part in parts])


def _at_key_end(here: Context, i: i64, word: str) -> Verdict:
    if here.word.has_break:
        if not word.isprintable():
            return refuse(ParseError, f"{word[:40]!r} is not a key")
        word = re.sub(_KEY_ESCAPE, _unescape, word)
    return Verdict(do.END_AS_TEXT, i, word).mends("unquoted_key").back_at(here.word.pos)


def _unescape(found: re.Match[str]) -> str:
    """Markdown escapes an underscore, and JSON5 a letter."""
    if not found[1]:
        return "_"
    return bytes.fromhex(found[1].replace("\\u", "")).decode("utf-16-be", "replace")


def _is_ellipsis(word: str) -> bool:
    return word.startswith(("...", "…")) or word.endswith(("...", "…"))


def _at_ellipsis(here: Context, i: i64) -> Verdict:
    if here.settings.allow_truncated and here.depth():
        return Verdict(do.END_AS_OMISSION, i).mends("truncated").back_at(here.word.pos)
    message = "'...' stands for missing data (allow_truncated=True gives the rest)"
    return refuse(TruncatedError, message)
