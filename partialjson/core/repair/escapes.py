"""Backslashes: JSON's escapes, those of Python and JSON5, and stray ones that are only text.

Some valid escapes may be no escape at all, as in `C:\\new` and `\\times`. From such a doubtful one
on, the string is held back: a stray backslash shows that it was written without escaping, and its
end shows that it was not.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core.errors import AmbiguousError
from partialjson.core.lookahead import Lookahead
from partialjson.core.repair import upcoming
from partialjson.core.repair.latex import is_latex_command
from partialjson.core.repair.quotes import member_follows
from partialjson.core.scan import Scan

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
_LAST_CODE_POINT: Final = 0x10FFFF

_NOT_HEX: Final = -1
_CUT_OFF: Final = -2

_DRIVE: Final = re.compile(r"(?<![\w\\])[A-Za-z]:\Z")
_FOLDER: Final = re.compile(r"(?:^|[\w.%~:])\\\w[\w.-]+\Z")
_FOLDER_READ_AS_ESCAPE: Final = re.compile(r"\S[\t\n\r][a-z][\w.-]*\Z")


def read_escape(s: Scan, text: str, i: i64) -> i64:
    a = s.ahead
    a.open(text, i)
    c = a.at(i + 1)
    if c == ch.END:
        return i if a.starved else i + 1
    if c == _U:
        code = _hex(a, i + 2, 4)
        if code != _NOT_HEX:
            return _read_code_unit(s, i, code, i + 6)
    decoded = _decode(s, c)
    if not decoded:
        return _read_invalid_escape(s, i, c)
    if not s.repair:
        s.add_text(decoded)
    elif c == s.quote or c == ch.QUOTE:
        return _read_escaped_quote(s, i, decoded)
    else:
        in_path = (
            c != ch.BACKSLASH and c != ch.SLASH and _in_path(s, i) and _may_name_folder(a, i + 1)
        )
        doubtful = in_path or _is_doubtful(s, i, c)
        if a.starved:
            return i
        if doubtful:
            _add_doubtful(s, i, decoded, in_path)
        else:
            if s.odd is not None and c == _N:
                s.odd.in_drive_path = False
            s.add_text(decoded)
    return i + 2


def _decode(s: Scan, c: i64) -> str:
    if c == _N:
        return "\n"
    if c == ch.QUOTE or c == ch.BACKSLASH or c == ch.SLASH or c == s.quote:
        return chr(c)
    if c == _T:
        return "\t"
    if c == _R:
        return "\r"
    if c == _B:
        return "\b"
    return "\f" if c == _F else ""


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


def read_surrogate(s: Scan, text: str, i: i64) -> i64:
    """Half of a pair in the text itself, as where a provider splits one between chunks."""
    s.ahead.open(text, i)
    return _read_code_unit(s, i, ord(text[i]), i + 1)


def _read_code_unit(s: Scan, i: i64, code: i64, end: i64) -> i64:
    a = s.ahead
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
    if a.starved:
        return i
    if code == _CUT_OFF:
        return len(a.text)
    if ch.is_surrogate(code):
        s.list_repair("lone_surrogate", s.base + i)
        s.add_text("\ufffd")
    else:
        s.add_text(chr(code))
    return end


def _follows_drive(s: Scan, i: i64) -> bool:
    drive = _DRIVE.search(s.behind(i, 3)) if s.last == ch.COLON else None
    a = s.ahead
    if drive is None or a.at(i + 1) != _N:
        return drive is not None
    # `solve for x:\n` and `Q:\n` end a line, unless more of a path follows.
    if drive.string.startswith(chr(s.quote)) and drive[0] not in ("Q:", "A:"):
        return True
    end = a.skip_name(i + 2, "_.-")
    return (
        end > i + 2
        and a.at(end) == ch.BACKSLASH
        and ch.is_alnum(a.at(end + 1))
        and a.at(end + 1) != _N
    )


def _in_path(s: Scan, i: i64) -> bool:
    odd = s.odd
    if odd is not None and (odd.in_drive_path or (odd.has_stray and _FOLDER.search(odd.recent()))):
        return True
    return _follows_drive(s, i)


def _may_name_folder(a: Lookahead, i: i64) -> bool:
    """A capital, a space, a bullet or another line break after `\\n` shows a real one."""
    if a.at(i) != _N and a.at(i) != _R:
        return True
    c = a.at(i + 1)
    if c == ch.BACKSLASH:
        return not ch.is_one_of(a.at(i + 2), "nt")
    return not (ch.is_upper(c) or ch.is_one_of(c, " -*#"))


def _is_doubtful(s: Scan, i: i64, c: i64) -> bool:
    a = s.ahead
    if c == _B or c == _F:
        return True
    if c == ch.BACKSLASH:
        if s.last == ch.END:  # a network path, `\\host\share`
            end = a.skip_name(i + 2, "._-")
            return end > i + 3 and a.at(end) == ch.BACKSLASH and _names_share(a, end + 1)
        odd = s.odd  # the end of a row in LaTeX
        return odd is not None and (odd.has_stray or bool(odd.doubts)) and ch.is_space(a.at(i + 2))
    return c != ch.SLASH and is_latex_command(a, i + 1, s.last)


def _names_share(a: Lookahead, i: i64) -> bool:
    return ch.is_alnum(a.at(i)) and not (a.at(i) == _X and _hex(a, i + 1, 2) >= 0)


def _add_doubtful(s: Scan, i: i64, decoded: str, in_path: bool) -> None:
    odd = s.odd_string()
    written = s.ahead.text[i : i + 2]
    odd.in_drive_path = odd.in_drive_path or in_path or (decoded == "\\" and s.last == ch.END)
    if odd.has_stray:
        s.mend("stray_backslash", i)
        s.add_text(written)
    else:
        odd.hold(decoded, written, s.base + i)
        s.last = ord(written[1])


def _read_escaped_quote(s: Scan, i: i64, quote: str) -> i64:
    ends_path = ord(quote) == s.quote and not s.in_key and _in_path(s, i) and _ends_path(s, i + 1)
    if s.ahead.starved:
        return i
    if ends_path:
        _add_stray(s, i)
        s.close_string(i + 1)
    else:
        s.add_text(quote)
    return i + 2


def _ends_path(s: Scan, i: i64) -> bool:
    """Whether the quote at `i` closes a path that ends in a backslash."""
    a = s.ahead
    j = a.skip_space(i + 1)
    after_comma = a.skip_space(j + 1) if a.at(j) == ch.COMMA else upcoming.NOT_FOUND
    if s.builder.depth == 0:
        return False
    if s.odd is not None and s.odd.has_stray:
        if after_comma == upcoming.NOT_FOUND:
            return a.at(j) == s.builder.top.closer
        return member_follows(s, after_comma)
    # With no stray so far, only text that rules out valid JSON will do.
    if after_comma == upcoming.NOT_FOUND:
        return a.line_ends(i, j) > 0 and a.at(j) == s.builder.top.closer
    return a.at(after_comma) == s.quote and ch.is_alnum(a.at(after_comma + 1))


def _read_invalid_escape(s: Scan, i: i64, c: i64) -> i64:
    a = s.ahead
    decoded, end = _foreign_escape(a, i + 2, c)
    has_stray = s.odd is not None and s.odd.has_stray
    if end != upcoming.NOT_FOUND and c != ch.APOSTROPHE and (has_stray or _in_path(s, i)):
        # Python's repr escapes every backslash, and writes a code only for what does not print.
        is_code = end > i + 2 and not decoded.isprintable()
        is_repr = is_code and (s.quote == ch.APOSTROPHE or decoded.isascii())
        end = end if is_repr and not has_stray else upcoming.NOT_FOUND
    names_folder = ch.is_alnum(c) and ch.is_alnum(a.at(i + 2))
    if a.starved:
        return i
    if end != upcoming.NOT_FOUND:
        s.mend("foreign_escape", i)
        if decoded:
            s.add_text(decoded)
        return end
    if s.repair and names_folder and _FOLDER_READ_AS_ESCAPE.search(s.odd_string().recent()):
        message = "This looks like a path, but an earlier backslash in it was read as an escape"
        raise s.error(AmbiguousError, message, i)
    _add_stray(s, i)
    return i + 1


def _foreign_escape(a: Lookahead, end: i64, c: i64) -> tuple[str, i64]:
    """What Python, JSON5 or Markdown reads for a backslash and `c`, and where that ends."""
    if c == ch.APOSTROPHE or c == ch.UNDERSCORE:
        return chr(c), end
    if ch.is_line_end(c) or c == ch.LINE_SEPARATOR or c == ch.PARAGRAPH_SEPARATOR:
        return "", end + 1 if c == ch.RETURN and a.at(end) == ch.NEWLINE else end
    if c == _X or c == _CAPITAL_U:
        size: i64 = 2 if c == _X else 8
        code = _hex(a, end, size)
        if 0 <= code <= _LAST_CODE_POINT and not ch.is_surrogate(code):
            return chr(code), end + size
    elif c == _V and not ch.is_lower(a.at(end)):
        return "\v", end
    elif c == ch.ZERO and not ch.is_digit(a.at(end)):
        return "\0", end
    return "", upcoming.NOT_FOUND


def _add_stray(s: Scan, i: i64) -> None:
    odd = s.odd_string()
    for pos in odd.doubts:
        s.mend_at("stray_backslash", pos, i)
    s.mend("stray_backslash", i)
    odd.release(True)
    odd.has_stray = True
    odd.in_drive_path = odd.in_drive_path or _follows_drive(s, i)
    s.add_text("\\")
