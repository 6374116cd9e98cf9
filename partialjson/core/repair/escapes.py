"""Backslashes: JSON's escapes, those of Python and JSON5, and stray ones that are only text.

Some valid escapes may be no escape at all, as in `C:\\new` and `\\times`. From such a doubtful one
on, the string is held back. It stands as written if it or an earlier string has a stray
backslash, or if the escape starts a LaTeX command in mathematics. If not, JSON's reading holds.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core import tokens
from partialjson.core.errors import AmbiguousError
from partialjson.core.lookahead import Lookahead
from partialjson.core.repair import latex
from partialjson.core.repair import verdict as do
from partialjson.core.repair.context import Context
from partialjson.core.repair.quotes import member_follows, quote_as_text
from partialjson.core.repair.upcoming import NOT_FOUND
from partialjson.core.repair.verdict import Verdict, refuse
from partialjson.core.tokens import HeldText, OpenString

if TYPE_CHECKING:
    from mypy_extensions import i64

_B: Final = 0x62
_F: Final = 0x66
_N: Final = 0x6E
_R: Final = 0x72
_T: Final = 0x74
_U: Final = 0x75
_V: Final = 0x76
_X: Final = 0x78
_CAPITAL_U: Final = 0x55

_NOT_HEX: Final = -1
_CUT_OFF: Final = -2

_ROOT_OF_PATH: Final = r"\A\\\\\w|:(?<=[A-Za-z]:)(?<![\w\\]..)\\"
_FOLDER: Final = r"(?:^(?=.[A-Z])|[\w.%~:])\\(\w[\w.-]+)\Z"
_FOLDER_READ_AS_ESCAPE: Final = r"\S[\t\n\r][a-z][\w.-]*(?: [A-Za-z]\w+)?\Z"
_OPEN_LITERAL: Final = r"""(?:^|[\s(=,\[])[bru]{0,2}["'][^"']*\Z"""
_OPEN_APOSTROPHE: Final = r"""(?:[(\[]|= ?)'(?:[^'")\\]|\\[^n"])*\Z"""
_END_OF_PATH: Final = r"""(?s).*(?:["<>|]|'(?![\w \\]))"""
_LONGEST_FOLDER: Final = 64


def plain_escape(string: OpenString, c: i64, after: i64) -> str:
    """The common cases of `at_backslash`: what the escape of `c` is, or "" if it takes a rule."""
    if not string.is_plain or string.quoting is not tokens.JSON_QUOTES:
        return ""
    if c == ch.QUOTE:
        is_plain = string.quotations > 0 or not (ch.is_space(after) or after == ch.COMMA)
    elif c == _N or c == _T or c == _R:
        is_plain = not (_may_follow_drive(string) or latex.may_start_command(c, after))
    else:
        is_plain = c == ch.BACKSLASH and string.last != ch.END
    return _decode(c) if is_plain else ""


def at_backslash(here: Context, i: i64) -> Verdict:
    a, quoting = here.ahead, here.string.quoting
    if quoting is tokens.QUOTE_TOKENS:
        return Verdict(do.ADD_TEXT, i + 1, "\\")
    c = a.at(i + 1)
    if c == ch.END:
        return Verdict(do.ADD_TEXT, i + 1, "")
    if quoting is tokens.ESCAPED_QUOTES and (c == ch.QUOTE or c == ch.BACKSLASH):
        return _at_escape_of_escape(a, i)
    if c == _U:
        code = _hex(a, i + 2, 4)
        if code != _NOT_HEX:
            return _at_code_unit(a, i, code, i + 6)
    decoded = chr(c) if c == quoting.quote else _decode(c)
    if len(decoded) == 0:
        return _at_invalid_escape(here, i, c)
    if here.repair:
        if c == ch.QUOTE or c == quoting.quote:
            return _at_escaped_quote(here, i, decoded)
        if _is_doubtful(here, i, c):
            return _at_doubtful_escape(here, i)
    return Verdict(do.ADD_TEXT, i + 2, decoded)


def _decode(c: i64) -> str:
    if c == _N:
        return "\n"
    if c == ch.QUOTE or c == ch.BACKSLASH or c == ch.SLASH:
        return chr(c)
    if c == _T:
        return "\t"
    if c == _R:
        return "\r"
    if c == _B:
        return "\b"
    return "\f" if c == _F else ""


def _at_escape_of_escape(a: Lookahead, i: i64) -> Verdict:
    """In a string between escaped quotes, the other escapes may be doubled or not."""
    if a.at(i + 1) == ch.QUOTE:
        return Verdict(do.CLOSE_STRING, i + 2)
    if a.spells(i + 2, '\\"'):
        return Verdict(do.ADD_TEXT, i + 4, '"')
    return refuse(AmbiguousError, "Between escaped quotes, a backslash has two readings")


# Code points.


def _hex(a: Lookahead, i: i64, count: i64) -> i64:
    code: i64 = 0
    end = i + count
    while i < end:
        c = a.at(i)
        if ch.is_digit(c):
            code = code * 16 + (c - ch.ZERO)
        elif ch.LOWER_A <= c <= _F:
            code = code * 16 + (c - ch.LOWER_A + 10)
        elif ch.UPPER_A <= c < ch.UPPER_A + 6:
            code = code * 16 + (c - ch.UPPER_A + 10)
        else:
            return _CUT_OFF if c == ch.END else _NOT_HEX
        i += 1
    return code


def at_surrogate(here: Context, i: i64) -> Verdict:
    """Half of a pair in the text itself, as where a provider splits one between chunks."""
    return _at_code_unit(here.ahead, i, here.ahead.at(i), i + 1)


def _at_code_unit(a: Lookahead, i: i64, code: i64, end: i64) -> Verdict:
    if ch.HIGH_SURROGATE <= code < ch.LOW_SURROGATE:
        escaped = a.spells(end, "\\u")
        low = _hex(a, end + 2, 4) if escaped else a.at(end)
        if ch.LOW_SURROGATE <= low <= ch.LAST_SURROGATE:
            code = 0x10000 + ((code - ch.HIGH_SURROGATE) << 10) + (low - ch.LOW_SURROGATE)
            end += 6 if escaped else 1
        elif low == (_CUT_OFF if escaped else ch.END) or (
            low == ch.BACKSLASH and a.at(end + 1) == ch.END
        ):
            code = _CUT_OFF
    if code == _CUT_OFF:
        return Verdict(do.ADD_TEXT, len(a.text), "")
    if ch.is_surrogate(code):
        return Verdict(do.ADD_TEXT, end, "\ufffd").mends("lone_surrogate", do.UNAVOIDABLE)
    return Verdict(do.ADD_TEXT, end, chr(code))


# Valid escapes that may be none.


def _is_doubtful(here: Context, i: i64, c: i64) -> bool:
    a, string = here.ahead, here.string
    if c == ch.BACKSLASH:
        if string.last == ch.END:  # a network path, `\\host\share`
            end = a.skip_name(i + 2, "._-")
            return end > i + 3 and a.at(end) == ch.BACKSLASH and _names_share(a, end + 1)
        return _has_raw_text(here) and _may_end_row(here, i + 2)
    if c == _B or (c == _F and ch.is_lower(a.at(i + 2))):
        return True
    if c == ch.SLASH:
        return False
    if len(latex.command_at(a, i + 1, string.last)) > 0:
        return True
    return _may_name_folder(a, i + 1) and _in_path(here, i)


def _has_raw_text(here: Context) -> bool:
    return here.string.has_stray or here.string.held is not None


def _may_end_row(here: Context, i: i64) -> bool:
    """In LaTeX, two backslashes do. `i` is after them."""
    a = here.ahead
    if ch.is_space(a.at(i)):
        return True
    is_cell = ch.is_one_of(a.at(i), "0123456789-") or a.skip_name(i, "") == i + 1
    return is_cell and "\\begin{" in here.contents().recent()


def _names_share(a: Lookahead, i: i64) -> bool:
    return ch.is_alnum(a.at(i)) and not (a.at(i) == _X and _hex(a, i + 1, 2) >= 0)


def _may_name_folder(a: Lookahead, i: i64) -> bool:
    """A capital, a space, a bullet or another line break after `\\n` shows a real one."""
    if a.at(i) != _N and a.at(i) != _R:
        return True
    c = a.at(i + 1)
    if c == ch.BACKSLASH:
        return not ch.is_one_of(a.at(i + 2), "nt")
    return not (c == ch.SPACE or ch.is_upper(c) or ch.is_one_of(c, "-*#"))


def _in_path(here: Context, i: i64) -> bool:
    if _has_raw_text(here):
        line = _last_line(here)
        ended = re.match(_END_OF_PATH, line)
        line = line if ended is None else line[ended.end() :]
        if re.search(_ROOT_OF_PATH, line):
            return True
        folder = re.search(_FOLDER, line[-_LONGEST_FOLDER:]) if here.string.has_stray else None
        if folder is not None and not latex.is_command(folder[1]):
            return True
    return _may_follow_drive(here.string) and _follows_drive(here, i)


def _last_line(here: Context) -> str:
    return here.contents().recent().replace("\r", "\n").rpartition("\n")[2]


def _may_follow_drive(string: OpenString) -> bool:
    return string.last == ch.COLON and ch.is_ascii_alnum(string.before_colon)


def _follows_drive(here: Context, i: i64) -> bool:
    a, before = here.ahead, here.behind(i, 3)
    if ch.is_alnum(ord(before[0])) or before[0] in "_\\" or not before[1].isalpha():
        return False
    # `solve for x:\n` and `Q:\n` end a line, unless more of a path follows.
    opens_string = ch.is_quote(ord(before[0])) and before[1] not in "QA"
    if a.at(i + 1) != _N or opens_string:
        return True
    end = a.skip_name(i + 2, "_.-")
    return (
        end > i + 2
        and a.at(end) == ch.BACKSLASH
        and ch.is_alnum(a.at(end + 1))
        and a.at(end + 1) != _N
    )


def _at_doubtful_escape(here: Context, i: i64) -> Verdict:
    written = here.ahead.text[i : i + 2]
    if here.string.has_stray:
        return Verdict(do.ADD_STRAY, i + 2, written).mends("stray_backslash")
    if latex.is_certain(latex.command_at(here.ahead, i + 1, here.string.last)):
        return Verdict(do.ADD_STRAY, i + 2, written).mends("latex")
    return Verdict(do.HOLD_ESCAPE, i + 2, written)


def why_held_text_stands(here: Context, held: HeldText) -> str:
    """At the string's end: the kind of repair that keeps its escapes as written, or ""."""
    text = held.text.read()
    if here.raw_backslashes and not text.startswith("\\\\"):
        return "stray_backslash"
    shown = here.text()
    offsets = [len(shown) + offset for offset in held.offsets]
    return "latex" if latex.has_command_in_math(shown + text, offsets) else ""


def as_json_reads(text: str, held: HeldText) -> str:
    pieces: list[str] = []
    start: i64 = 0
    for offset in held.offsets:
        pieces.append(text[start:offset])
        pieces.append(_decode(ord(text[offset + 1])))
        start = offset + 2
    pieces.append(text[start:])
    return "".join(pieces)


def _at_escaped_quote(here: Context, i: i64, quote: str) -> Verdict:
    quoting = here.string.quoting
    if ord(quote) != quoting.quote or len(quoting.closer) > 0 or here.in_key:
        return Verdict(do.ADD_TEXT, i + 2, quote)
    is_outside = here.depth() > 0 and not here.string.quotations
    if is_outside and _may_end_path(here, i + 1) and _is_path(here, i):
        return Verdict(do.ADD_STRAY, i + 1, "\\").mends("stray_backslash", do.GUESS)
    if quoting.quote == ch.APOSTROPHE:
        return Verdict(do.ADD_TEXT, i + 2, quote)
    return quote_as_text(here, i + 2, quote)


def _is_path(here: Context, i: i64) -> bool:
    """Its other backslashes may have been escaped."""
    return _in_path(here, i) or re.search(_ROOT_OF_PATH, _last_line(here)) is not None


def _may_end_path(here: Context, i: i64) -> bool:
    """Whether the quote at `i` may close a path that ends in a backslash."""
    a, has_stray = here.ahead, here.string.has_stray
    j = a.skip_space(i + 1)
    # With no stray so far, only text that rules out valid JSON will do.
    if a.at(j) != ch.COMMA:
        return a.at(j) == here.top().closer and (has_stray or a.line_ends(i, j) > 0)
    j = a.skip_space(j + 1)
    if has_stray:
        return member_follows(here, j)
    return a.at(j) == here.string.quoting.quote and ch.is_alnum(a.at(j + 1))


# Escapes that JSON does not have.


def _at_invalid_escape(here: Context, i: i64, c: i64) -> Verdict:
    a = here.ahead
    decoded, end = _foreign_escape(a, i + 2, c)
    if here.string.last == ch.BACKSLASH and not _may_be_second_of_two(here, i, c):
        return refuse(AmbiguousError, "Three backslashes have one too many, or one too few")
    if end != NOT_FOUND and not _is_meant_as_written(here, i, c, decoded):
        may_be_byte = here.string.quoting.quote == ch.QUOTE and decoded >= "\xc2"
        if may_be_byte and a.spells(end, "\\x"):
            return refuse(AmbiguousError, "These escapes may be characters or bytes of UTF-8")
        return Verdict(do.ADD_TEXT, end, decoded).mends("foreign_escape")
    if ch.is_alnum(c) and a.skip_name(i + 2, ".") > i + 2 and _read_folder_as_escape(here):
        message = "This looks like a path, but an earlier backslash in it was read as an escape"
        return refuse(AmbiguousError, message)
    return Verdict(do.ADD_STRAY, i + 1, "\\").mends("stray_backslash")


def _may_be_second_of_two(here: Context, i: i64, c: i64) -> bool:
    """Two backslashes end a row in LaTeX, and start a network path."""
    return c == ch.SPACE or (ch.is_alnum(c) and here.behind(i, 3) == '"\\\\')


def _read_folder_as_escape(here: Context) -> bool:
    recent = here.contents().recent(_LONGEST_FOLDER)
    return not recent.isprintable() and re.search(_FOLDER_READ_AS_ESCAPE, recent) is not None


def _is_meant_as_written(here: Context, i: i64, c: i64, decoded: str) -> bool:
    """Whether another language's escape is part of a path, or of code that the string holds."""
    a, string = here.ahead, here.string
    if c == ch.APOSTROPHE:
        is_alone = string.last == ch.APOSTROPHE and a.at(i + 2) == ch.APOSTROPHE
        return is_alone or re.search(_OPEN_APOSTROPHE, here.behind(i)) is not None
    if string.has_stray:
        return True
    if ch.is_one_of(a.at(a.skip_space(i + 1)), "-&|"):  # a shell command goes on
        return True
    if string.quoting.quote == ch.QUOTE and ch.is_alnum(c):
        is_folder = ch.is_alnum(string.last) and (a.spells(i, "\\x64") or a.spells(i, "\\x86"))
        if is_folder or _is_in_quoted_code(here):
            return True
    # Python's repr escapes every backslash, and writes a code only for what does not print.
    is_repr = not decoded.isprintable()
    if is_repr and (string.quoting.quote == ch.APOSTROPHE or decoded.isascii()):
        return False
    return _in_path(here, i)


def _is_in_quoted_code(here: Context) -> bool:
    return here.string.quotations > 0 or bool(re.search(_OPEN_LITERAL, here.contents().recent()))


def _foreign_escape(a: Lookahead, end: i64, c: i64) -> tuple[str, i64]:
    """What Python, JSON5 or Markdown reads for a backslash and `c`, and where that ends."""
    # Markdown would escape the second underscore of `\__init__` too.
    if ch.is_quote(c) or (c == ch.UNDERSCORE and not ch.is_one_of(a.at(end), "_(")):
        return chr(c), end
    if ch.is_line_end(c) or c == ch.LINE_SEPARATOR or c == ch.PARAGRAPH_SEPARATOR:
        return "", end + 1 if c == ch.RETURN and a.at(end) == ch.NEWLINE else end
    if c == _X or c == _CAPITAL_U:
        size: i64 = 2 if c == _X else 8
        code = _hex(a, end, size)
        if 0 <= code <= ch.LAST_CODE_POINT and not ch.is_surrogate(code):
            return chr(code), end + size
    elif c == _V and not (ch.is_lower(a.at(end)) or ch.is_digit(a.at(end))):
        return "\v", end
    elif c == ch.ZERO and not ch.is_one_of(a.at(end), "0123456789."):
        return "\0", end
    return "", NOT_FOUND
