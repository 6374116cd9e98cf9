"""The hot path: valid JSON, read once and passed straight to the builder.

Whatever valid JSON cannot explain goes to `repair/`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core import scan as st
from partialjson.core.repair.escapes import read_escape, read_surrogate
from partialjson.core.repair.quotes import is_doubtful_ending, read_curly_quote, read_quote
from partialjson.core.repair.raw_lines import read_control_character
from partialjson.core.repair.structure import read_unexpected
from partialjson.core.repair.words import read_word
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64

# Up to here the digits and the power of ten are both exact floats, so one division rounds right.
_EXACT_DIGITS: Final = 15


def read_document(s: Scan, text: str, i: i64) -> i64:
    """Read until the text runs out, a rule needs more of it, or the root is whole."""
    n: i64 = len(text)
    ahead = s.ahead
    while i < n:
        state = s.state
        if state < st.NOTHING:
            c: i64 = ord(text[i])
            while c == ch.SPACE or (c < ch.SPACE and ch.is_json_space(c)):
                i += 1
                if i == n:
                    return n
                c = ord(text[i])
            i = _read_token(s, text, i, c)
        elif state == st.STRING_TEXT:
            i = _read_string(s, text, i)
        elif state == st.DIGITS:
            i = _read_number(s, text, i)
        elif state == st.WORD_TEXT:
            i = read_word(s, text, i)
        elif state == st.NOTHING:
            break
        else:
            i = read_comment(s, text, i)
        if ahead.starved:
            break
    return i


def _read_token(s: Scan, text: str, i: i64, c: i64) -> i64:
    state = s.state
    if state == st.SEPARATOR:
        top = s.builder.top
        if c == ch.COMMA:
            s.state = st.KEY if top.is_object else st.VALUE
            s.comma_pos = s.base + i
            return i + 1
        if c == top.closer and c != ch.CLOSE_PAREN and not top.doubled:
            s.close_container()
            return i + 1
    elif state <= st.FIRST_ITEM:
        if c == ch.QUOTE:
            s.open_string(ch.QUOTE, False)
            return i + 1
        if ch.is_digit(c) or c == ch.MINUS:
            s.state = st.DIGITS
            s.negative = c == ch.MINUS
            s.mantissa = s.digits = 0
            s.point = -1
            return i + 1 if s.negative else i
        if ch.is_opener(c):
            s.open_container(ch.CLOSE_BRACE if c == ch.OPEN_BRACE else ch.CLOSE_BRACKET, i)
            return i + 1
        if ch.is_lower(c):
            s.open_word(False, s.base + i)
            return i
        if state == st.FIRST_ITEM and c == s.builder.top.closer:
            s.close_container()
            return i + 1
    elif state == st.COLON:
        if c == ch.COLON:
            s.state = st.VALUE
            return i + 1
    elif state != st.SECOND_BRACE:
        if c == ch.QUOTE:
            s.open_string(ch.QUOTE, True)
            return i + 1
        if state == st.FIRST_KEY and c == ch.CLOSE_BRACE and not s.builder.top.doubled:
            s.close_container()
            return i + 1
    return read_unexpected(s, text, i, c)


def _read_string(s: Scan, text: str, i: i64) -> i64:
    n: i64 = len(text)
    start = i
    quote = s.quote
    c: i64 = 0
    while i < n:
        c = ord(text[i])
        if c == quote or c == ch.BACKSLASH or c < ch.SPACE:
            break
        if c >= ch.LEFT_SINGLE and (ch.is_surrogate(c) or ch.is_curly_quote(c)):
            break
        i += 1
    if i == n:
        # If the line ends next, this comma may be a separator after a missing quote.
        if c == ch.COMMA and s.repair and not s.ahead.final:
            i -= 1
            s.ahead.starved = True
        if i > start:
            s.add_text(text[start:i])
        return i
    if c < ch.SPACE:
        return read_control_character(s, text, start, i)
    closes = c == quote and s.odd is None
    if closes and s.in_key and s.last == ch.END and i > start and _plainly_closes(s, text, i):
        s.close_key(text[start:i], i)
        return i + 1
    if i > start:
        s.add_text(text[start:i])
    if closes and _plainly_closes(s, text, i):
        s.close_string(i)
        return i + 1
    if c == quote:
        return read_quote(s, text, i)
    if c == ch.BACKSLASH:
        return read_escape(s, text, i)
    if ch.is_surrogate(c):
        return read_surrogate(s, text, i)
    return read_curly_quote(s, text, i)


def _plainly_closes(s: Scan, text: str, i: i64) -> bool:
    """The common cases of `read_quote`."""
    if s.in_key and s.quote == ch.QUOTE:
        return True
    if i + 1 == len(text):
        return False
    c: i64 = ord(text[i + 1])
    if s.in_key:
        return c == ch.COLON
    return ch.is_closer(c) or (c == ch.COMMA and not is_doubtful_ending(s))


def _read_number(s: Scan, text: str, i: i64) -> i64:
    """Add up a short decimal without building its text. Any other number goes on as a word."""
    n: i64 = len(text)
    mantissa = s.mantissa
    digits = s.digits
    c: i64 = 0
    while i < n:
        c = ord(text[i])
        if (
            ch.ZERO <= c <= ch.NINE
            and digits < _EXACT_DIGITS
            and (mantissa > 0 or digits == 0 or s.point > 0)
        ):
            mantissa = mantissa * 10 + (c - ch.ZERO)
            digits += 1
        elif c == ch.DOT and s.point < 0 and digits > 0 and s.settings.parse_float is None:
            s.point = digits
        else:
            break
        i += 1
    s.mantissa = mantissa
    s.digits = digits
    if i == n:
        return n
    ends = ch.is_closer(c) or ch.is_line_end(c) or c == ch.COMMA
    if c == ch.COMMA and digits <= 3 and s.point < 0 and s.repair and s.builder.top.is_object:
        s.ahead.open(text, i)
        ends = not ch.is_digit(s.ahead.at(i + 1))  # a thousands comma, perhaps
        if s.ahead.starved:
            return i
    if ends and digits > 0 and s.point != digits:
        s.word_lacks_comma = False
        s.add_scalar(_number(s))
        return i
    start = i - digits - (1 if s.point > 0 else 0) - (1 if s.negative else 0)
    if start < 0:
        number_to_word(s, i)
        return i
    s.open_word(False, s.base + start)  # all of it is in this chunk
    return start


def _number(s: Scan) -> object:
    if s.point < 0:
        return -s.mantissa if s.negative else s.mantissa
    scale: i64 = 1
    for _ in range(s.digits - s.point):
        scale *= 10
    value = float(s.mantissa) / float(scale)
    return -value if s.negative else value


def number_to_word(s: Scan, i: i64) -> None:
    word = str(s.mantissa).zfill(s.digits) if s.digits else ""
    if s.point > 0:
        word = f"{word[: s.point]}.{word[s.point :]}"
    if s.negative:
        word = "-" + word
    s.open_word(False, s.base + i - len(word))
    s.add_text(word)


def read_comment(s: Scan, text: str, i: i64) -> i64:
    n: i64 = len(text)
    if s.state == st.LINE_COMMENT:
        while i < n and not ch.is_line_end(ord(text[i])):
            i += 1
        if i < n:
            s.state = s.state_after_comment
        return i
    end: i64 = text.find("*/", i)
    if end >= 0:
        s.state = s.state_after_comment
        return end + 2
    if ord(text[n - 1]) == ch.STAR and not s.ahead.final:
        s.ahead.starved = True
        return n - 1
    return n
