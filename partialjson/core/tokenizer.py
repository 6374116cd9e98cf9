"""The hot path: valid JSON, read once and passed straight to the builder.

At anything else a rule of `repair/` is asked. Each function here takes the text, an index and the
text's length `n`, and returns the index that it got to. If a rule must wait, `ahead.starved` is
left set, and the text from that index on is put in front of the next chunk.

A loop over characters comes after a read of one, so that the C compiler works out how the string
is stored only once. Its bound `0 <= i` saves another check.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core import states as st
from partialjson.core.mending import apply
from partialjson.core.repair import comments, escapes, quotes, raw_lines, structure, words
from partialjson.core.repair.literals import FOREIGN_CONSTANTS, JSON_CONSTANTS
from partialjson.core.scan import Scan
from partialjson.core.tokens import JSON_QUOTES, SINGLE_QUOTES

if TYPE_CHECKING:
    from mypy_extensions import i64

# Up to here the digits and the power of ten are both exact floats, so one division rounds right.
_EXACT_DIGITS: Final = 15


def read_document(s: Scan, text: str, i: i64, n: i64) -> i64:
    """Read until the text runs out, a rule needs more of it, or the root is whole."""
    while 0 <= i < n and not s.ahead.starved:
        state = s.state
        if state == st.STRING_TEXT:
            i = _read_string(s, text, i, n)
        elif state < st.NOTHING:
            c: i64 = ord(text[i])
            while c == ch.SPACE or (c < ch.SPACE and ch.is_json_space(c)):
                i += 1
                if c == ch.NEWLINE:
                    s.line_start = s.base + i
                    while 0 <= i < n and ord(text[i]) == ch.SPACE:
                        i += 1
                if i == n:
                    return n
                c = ord(text[i])
            if s.line_start >= 0:
                s.begin_line(i, c)
            i = _read_token(s, text, i, n, c)
        elif state == st.DIGITS:
            i = _read_number(s, text, i, n)
        elif state == st.WORD_TEXT:
            i = _read_word(s, text, i, n)
        elif state == st.NOTHING:
            break
        else:
            i = read_comment(s, text, i)
    return i


def _read_token(s: Scan, text: str, i: i64, n: i64, c: i64) -> i64:
    state = s.state
    if state == st.SEPARATOR:
        if c == ch.COMMA:
            s.pass_comma(i)
            return i + 1
    elif state == st.COLON:
        if c == ch.COLON:
            s.state = st.VALUE
            return i + 1
    elif c == ch.QUOTE:
        s.open_string(JSON_QUOTES, state > st.FIRST_ITEM)
        return i + 1
    elif ch.is_lower(c) or ch.is_upper(c):
        return _read_name(s, text, i, n)
    elif c == ch.APOSTROPHE:
        s.mend(SINGLE_QUOTES.kind, i, state <= st.FIRST_ITEM)
        s.open_string(SINGLE_QUOTES, state > st.FIRST_ITEM)
        return i + 1
    elif state <= st.FIRST_ITEM:
        if ch.is_digit(c) or c == ch.MINUS:
            s.state = st.DIGITS
            s.number.begin(c == ch.MINUS)
            return i + 1 if c == ch.MINUS else i
        if ch.is_opener(c):
            s.open_container(ch.CLOSE_BRACE if c == ch.OPEN_BRACE else ch.CLOSE_BRACKET, i)
            return i + 1
    top = s.builder.top
    may_close = state == st.SEPARATOR or state == st.FIRST_ITEM or state == st.FIRST_KEY
    if may_close and c == top.closer and c != ch.CLOSE_PAREN and not top.doubled:
        s.close_container(i)
        return i + 1
    return apply(s, i, structure.at_unexpected(s.look(text, i), i, c))


def is_plain_text(chunk: str, n: i64, quote: i64) -> bool:
    """Whether a chunk of an open string needs no rule, as most of a long one's do."""
    return n > 0 and _after_plain_text(chunk, 0, n, quote) == n and ord(chunk[n - 1]) != ch.COMMA


def _after_plain_text(text: str, i: i64, n: i64, quote: i64) -> i64:
    if _is_plain(ord(text[i]), quote):
        i += 1
        while 0 <= i < n and _is_plain(ord(text[i]), quote):
            i += 1
    return i


def _is_plain(c: i64, quote: i64) -> bool:
    if c > ch.BACKTICK:  # the highest that `quote` can be
        return c < ch.LEFT_SINGLE or not (ch.is_surrogate(c) or ch.is_curly_quote(c))
    return c >= ch.SPACE and c != quote and c != ch.BACKSLASH


def _read_string(s: Scan, text: str, i: i64, n: i64) -> i64:
    start = i
    quote = s.string.quoting.quote
    i = _after_plain_text(text, i, n, quote)
    c: i64 = ord(text[i]) if i < n else ch.END
    if c == quote and _plainly_closes(s, text, start, i, n):
        _close_string(s, text, start, i)
        return i + 1
    if c < ch.SPACE and i > start and ord(text[i - 1]) == ch.COMMA:
        i -= 1  # at the end of a line, it may be a separator after a missing quote
        c = ch.COMMA
    if i > start:
        s.add_text(text[start:i])
    if i == n:
        return n
    if c == ch.BACKSLASH:
        return _read_escape(s, text, i, n)
    if i + 1 == n and ch.SPACE < c <= ch.COMMA and s.repair and s.builder.depth and s.ahead.wait():
        return i
    here = s.look(text, i)
    if c == quote:
        return apply(s, i, quotes.at_quote(here, i))
    if c <= ch.COMMA:
        return apply(s, i, raw_lines.at_control_character(here, i))
    if ch.is_surrogate(c):
        return apply(s, i, escapes.at_surrogate(here, i))
    return apply(s, i, quotes.at_curly_quote(here, i))


def _plainly_closes(s: Scan, text: str, start: i64, i: i64, n: i64) -> bool:
    """The common cases of `quotes.at_quote`."""
    string = s.string
    if not string.is_plain or len(string.quoting.closer) > 0:
        return False
    if s.in_key and string.quoting.quote == ch.QUOTE:
        return True
    if i + 1 == n or string.quotations > 0:
        return False
    c: i64 = ord(text[i + 1])
    if s.in_key:
        return c == ch.COLON
    if c == ch.COMMA:
        return not quotes.is_doubtful_ending(s, ord(text[i - 1]) if i > start else string.last)
    return c == ch.NEWLINE or ch.is_closer(c)


def _close_string(s: Scan, text: str, start: i64, i: i64) -> None:
    if s.string.last != ch.END:
        if i > start:
            s.add_text(text[start:i])
        s.close_string(i)
    elif s.in_key:
        s.close_key(text[start:i], i)
    else:
        s.after_string(s.builder.close_string_as(text[start:i]))


def _read_escape(s: Scan, text: str, i: i64, n: i64) -> i64:
    string = s.string
    if i + 2 < n:
        c: i64 = ord(text[i + 1])
        after: i64 = ord(text[i + 2])
        decoded = escapes.plain_escape(string, c, after)
        if len(decoded) > 0:
            if c == ch.QUOTE and s.repair and not s.in_key:
                string.quotations += quotes.change_in_quotations(string, after)
                string.has_escaped_quote = True
            s.add_text(decoded)
            return i + 2
    elif (i + 1 == n or ch.is_one_of(ord(text[i + 1]), 'n"')) and s.repair and s.ahead.wait():
        return i
    return apply(s, i, escapes.at_backslash(s.look(text, i), i))


def _read_number(s: Scan, text: str, i: i64, n: i64) -> i64:
    """Add up a short decimal. Any other number goes on as a word."""
    number = s.number
    mantissa = number.mantissa
    digits = number.digits
    c: i64 = 0
    while i < n:
        c = ord(text[i])
        if (
            ch.ZERO <= c <= ch.NINE
            and digits < _EXACT_DIGITS
            and (mantissa > 0 or digits == 0 or number.point > 0)
        ):
            mantissa = mantissa * 10 + (c - ch.ZERO)
            digits += 1
        elif c == ch.DOT and number.point < 0 and digits > 0:
            number.point = digits
        else:
            break
        i += 1
    number.mantissa = mantissa
    number.digits = digits
    if i == n:
        return n
    ends = ch.is_closer(c) or ch.is_line_end(c) or c == ch.COMMA
    if c == ch.COMMA and digits <= 3 and number.point < 0 and s.repair and s.builder.top.is_object:
        if i + 1 == n and s.ahead.wait():
            return i
        ends = i + 1 == n or not ch.is_digit(ord(text[i + 1]))  # a thousands comma, perhaps
    if number.point >= 0 or (mantissa == 0 and number.is_negative):
        settings = s.settings
        loses_spelling = settings.keeps_spelling and not number.is_as_repr()
        ends = ends and settings.parse_float is None and not loses_spelling
    if ends and digits > 0 and number.point != digits:
        s.add_scalar(number.value())
    else:
        number_to_word(s, i)
    return i


def number_to_word(s: Scan, i: i64) -> None:
    word = s.number.text()
    s.open_word(False, s.base + i - len(word))
    s.add_to_word(word)


def _read_name(s: Scan, text: str, start: i64, n: i64) -> i64:
    """The common words, when the chunk holds all of one: a bare key, or a constant."""
    is_key = s.state > st.FIRST_ITEM
    i = start + 1
    while 0 <= i < n and ch.is_ascii_alnum(ord(text[i])):
        i += 1
    c: i64 = ord(text[i]) if i < n and s.repair else ch.END
    name = text[start:i]
    if is_key and c == ch.COLON:
        s.list_repair("unquoted_key", s.base + start)
        s.close_bare_key(name, i)
        s.bare_keys = True
    elif not is_key and c == ch.COMMA and name in FOREIGN_CONSTANTS:
        s.list_repair("constant", s.base + start, True)
        s.add_scalar(FOREIGN_CONSTANTS[name])
    else:
        s.open_word(is_key, s.base + start)
        s.add_to_word(name)
    return i


def _read_word(s: Scan, text: str, i: i64, n: i64) -> i64:
    start = i
    while i < n and words.is_inside_word(ord(text[i])):
        i += 1
    if i > start:
        s.add_to_word(text[start:i])
    if i == n:
        return n
    c: i64 = ord(text[i])
    ends_value = (c == ch.COMMA or c == ch.NEWLINE) and not (s.in_key or s.word.has_break)
    if ends_value and s.text() in JSON_CONSTANTS:
        s.add_scalar(JSON_CONSTANTS[s.builder.text.take()])
        return i
    return apply(s, i, words.at_break(s.look(text, i), i))


def read_comment(s: Scan, text: str, i: i64) -> i64:
    n: i64 = len(text)
    if s.state == st.LINE_COMMENT:
        while i < n and not ch.is_line_end(ord(text[i])):
            if ord(text[i]) == ch.QUOTE:
                s.comment.has_odd_quote = not s.comment.has_odd_quote
            i += 1
        return apply(s, i, comments.at_line_end(s.look(text, i), i)) if i < n else n
    star: i64 = text.find("*/", i)
    if star < 0 and ord(text[n - 1]) != ch.STAR:
        return n
    i = n - 1 if star < 0 else star
    return apply(s, i, comments.at_star(s.look(text, i), i))
