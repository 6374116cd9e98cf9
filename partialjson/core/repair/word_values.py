"""What a whole unquoted word becomes: a key, a literal, a number or a string."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final
from unicodedata import category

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
    r"\d+/\d+/\d+|(?:\d+-\d\d-\d\dT)?\d\d?(?::[0-5]\d){1,2}(?:\.\d+)?(?:[A-Za-z]+|[+-][\d:]+)?",
    r"\+\d+(?:-\d+)+|[\w.+-]+@[\w.-]+",  # a telephone number, an e-mail address
    r"(?:[a-z][a-z0-9+.-]*://|www\.|(?:~|\.\.?)?/)[^\\]+",  # a URL, a path
)
_PART_OF_TEXT: Final = rf"(?:{'|'.join(_PARTS_OF_TEXT)})[.!?]?"
_LITERAL: Final = r"(?:true|false|null)"
_NOT_TEXT: Final = "|".join(
    [
        # A literal that is cut short, mistyped, in another case, or beside a stray token.
        r"(?i:tru|fals?|nul+|nil|none?|nan|inf|undefined|t[rue]{3}(?<!tree)|f[alse]{4}(?<=e))",
        rf"[^\x00-\x7f]*(?i:{_LITERAL})+[^\x00-\x7f]*",
        # Half a number, one as a programming language writes it, a difference.
        r"[+-]?[0-9.]+(?:[eE][+-]?|[fLn])|0[bo][0-9]+|[0-9']+|[0-9]+\. .*",
        r"(?=.*\.)[0-9.]+-[0-9.]+|[0-9]{1,3}-[0-9]{1,2}|[0-9]+-[0-9]",
        # A Python string with a prefix, a name in camel case, a tag or comment, an expression.
        r"[ubrf]'.*|[a-z]{2,}[A-Z][a-z]\w*|.* #\D.*|\w+ (?:if \w+ else|for \w+ in) \w+",
        rf"(?i:{_LITERAL}(?:/| or | and ).*|(?:\w+ or|not) {_LITERAL})",
    ]
)
# Alone, these are a type that stands in for its value, or a variable, unless the key asks for one.
_NAMES_IN_CODE: Final = frozenset(
    "str string int integer float number bool boolean list array dict object "
    "value result data content text response".split()
)
_ASKS_FOR_A_KIND: Final = r"(?i)type|kind|format|mode"
_OMISSIONS: Final = frozenset(["etc", "etc.", "and so on", "and more", "⋯", "等等"])
_KEY_ESCAPE: Final = r"((?:\\u[0-9a-fA-F]{4})+)|\\_"
_TO_ASCII: Final = str.maketrans("−–－．０１２３４５６７８９", "---.0123456789")


def at_word_end(here: Context, i: i64) -> Verdict:
    word = here.text()
    if _is_ellipsis(word) or (word in _OMISSIONS and not here.top().is_object):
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
        if _is_other_than_a_number(here, i, word):
            return refuse(AmbiguousError, f"{word[:40]!r} may belong to a list, not be one number")
        if literals.has_leading_zero(number) and not here.settings.keeps_spelling:
            return refuse(AmbiguousError, "A number with a leading zero may be a code or octal")
        return Verdict(do.END_AS_NUMBER, i, number).mends("number").back_at(here.word.pos)
    if here.depth() == 0 or not _reads_as_text(word):
        hint = "" if here.depth() else " (extract=True looks for JSON in other text)"
        return refuse(ParseError, f"{word[:40]!r} is not a JSON value{hint}")
    if here.top().is_object and _may_be_variable(word, here.top().key, here.bare_keys):
        return refuse(AmbiguousError, f"{word[:40]!r} may be a variable or a type, not text")
    return Verdict(do.END_AS_TEXT, i, word).mends("unquoted_value", do.GUESS).back_at(here.word.pos)


def _is_other_than_a_number(here: Context, i: i64, word: str) -> bool:
    """`1. "Mix"`, and `"box": 100,200]`"""
    a = here.ahead
    if "," in word:
        return a.at(a.skip_blanks(i)) == ch.CLOSE_BRACKET
    return word.endswith(".") and ch.is_quote(a.at(a.skip_blanks(i)))


def _may_be_half(here: Context, i: i64, word: str) -> bool:
    """Only white space shows a number to be whole where the document stops, and nothing a word."""
    a = here.ahead
    if is_fence(a, i):
        return True
    if ch.is_digit(here.word.last) and literals.is_scalar(word):
        return False
    end = a.skip_space(i)
    return a.at(end) == ch.END or is_fence(a, end)


def _may_be_variable(word: str, key: str, has_bare_keys: bool) -> bool:
    """A writer who leaves keys bare may leave any word bare."""
    if word == key:
        return True
    return not has_bare_keys and word in _NAMES_IN_CODE and not re.search(_ASKS_FOR_A_KIND, key)


def _has_foreign_syntax(word: str) -> bool:
    """Outside ASCII: a sign of arithmetic, a quote or bracket, or punctuation that comes first."""
    kinds = [] if word.isascii() else [category(c) if c > "\x7f" else "" for c in word]
    if kinds and kinds[0].startswith("P"):
        return True
    return "Sm" in kinds or kinds[-1:] in (["Pe"], ["Pf"])


def _reads_as_text(word: str) -> bool:
    if not word.isprintable() or re.fullmatch(_NOT_TEXT, word) or _has_foreign_syntax(word):
        return False
    if word.endswith((".", "。")) and literals.is_scalar(word[:-1]):
        return False
    if "," in word and word[0] not in CURRENCIES:  # it may have parted two values
        return False
    parts = word.split()
    if all([literals.is_scalar(part) for part in parts]):
        return False
    return all([re.fullmatch(_PART_OF_TEXT, part) is not None for part in parts])


def _at_key_end(here: Context, i: i64, word: str) -> Verdict:
    if not word.isprintable() or (word[0] > "\x7f" and category(word[0]).startswith("P")):
        return refuse(ParseError, f"{word[:40]!r} is not a key")
    if here.word.has_break:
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
