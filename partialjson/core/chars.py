"""Code points by name, and the classes that they fall into."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

# What a lookahead gives in place of a character.
END: Final = -1
FAR: Final = -2

TAB: Final = 0x09
NEWLINE: Final = 0x0A
RETURN: Final = 0x0D
SPACE: Final = 0x20
EXCLAMATION: Final = 0x21
QUOTE: Final = 0x22
HASH: Final = 0x23
APOSTROPHE: Final = 0x27
OPEN_PAREN: Final = 0x28
CLOSE_PAREN: Final = 0x29
STAR: Final = 0x2A
PLUS: Final = 0x2B
COMMA: Final = 0x2C
MINUS: Final = 0x2D
DOT: Final = 0x2E
SLASH: Final = 0x2F
ZERO: Final = 0x30
NINE: Final = 0x39
COLON: Final = 0x3A
SEMICOLON: Final = 0x3B
LESS: Final = 0x3C
EQUALS: Final = 0x3D
GREATER: Final = 0x3E
UPPER_A: Final = 0x41
UPPER_Z: Final = 0x5A
OPEN_BRACKET: Final = 0x5B
BACKSLASH: Final = 0x5C
CLOSE_BRACKET: Final = 0x5D
UNDERSCORE: Final = 0x5F
BACKTICK: Final = 0x60
LOWER_A: Final = 0x61
LOWER_Z: Final = 0x7A
OPEN_BRACE: Final = 0x7B
CLOSE_BRACE: Final = 0x7D
TILDE: Final = 0x7E
LAST_ASCII: Final = 0x7F
LEFT_SINGLE: Final = 0x2018
RIGHT_SINGLE: Final = 0x2019
LEFT_DOUBLE: Final = 0x201C
RIGHT_DOUBLE: Final = 0x201D
LOW_DOUBLE: Final = 0x201E
ELLIPSIS: Final = 0x2026
LINE_SEPARATOR: Final = 0x2028
PARAGRAPH_SEPARATOR: Final = 0x2029
FIRST_IDEOGRAPH: Final = 0x2E80
LIST_COMMA: Final = 0x3001
HIGH_SURROGATE: Final = 0xD800
LOW_SURROGATE: Final = 0xDC00
LAST_SURROGATE: Final = 0xDFFF
BOM: Final = 0xFEFF
WIDE_COMMA: Final = 0xFF0C
WIDE_COLON: Final = 0xFF1A
WIDE_SEMICOLON: Final = 0xFF1B
LAST_CODE_POINT: Final = 0x10FFFF

# Soft hyphens, joiners, marks of direction and the byte order mark.
_INVISIBLE: Final = (
    "\xad\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufeff"
)


def is_json_space(c: i64) -> bool:
    return c == SPACE or c == NEWLINE or c == RETURN or c == TAB


def is_space(c: i64) -> bool:
    """Any white space, the invisible kinds included."""
    if SPACE < c <= LAST_ASCII or c < 0:
        return False
    return c == SPACE or c == NEWLINE or chr(c).isspace() or chr(c) in _INVISIBLE


def is_line_end(c: i64) -> bool:
    return c == NEWLINE or c == RETURN


def is_digit(c: i64) -> bool:
    return ZERO <= c <= NINE


def is_lower(c: i64) -> bool:
    return LOWER_A <= c <= LOWER_Z


def is_upper(c: i64) -> bool:
    return UPPER_A <= c <= UPPER_Z


def is_ascii_alnum(c: i64) -> bool:
    return is_lower(c) or is_upper(c) or is_digit(c)


def is_alnum(c: i64) -> bool:
    return is_ascii_alnum(c) or (c > LAST_ASCII and chr(c).isalnum())


def are_spaced_letters(first: i64, second: i64) -> bool:
    """Whether both are letters of a script that puts spaces between its words."""
    return _is_spaced_letter(first) and _is_spaced_letter(second)


def _is_spaced_letter(c: i64) -> bool:
    return UPPER_A <= c < FIRST_IDEOGRAPH and chr(c).isalpha()


def is_quote(c: i64) -> bool:
    return c == QUOTE or c == APOSTROPHE or is_curly_quote(c)


def is_curly_quote(c: i64) -> bool:
    return c == LEFT_SINGLE or c == RIGHT_SINGLE or LEFT_DOUBLE <= c <= LOW_DOUBLE


def straight_quote(c: i64) -> i64:
    """The ASCII form of a curly quote; any other character as it is."""
    if LEFT_DOUBLE <= c <= LOW_DOUBLE:
        return QUOTE
    if c == LEFT_SINGLE or c == RIGHT_SINGLE:
        return APOSTROPHE
    return c


def is_opener(c: i64) -> bool:
    return c == OPEN_BRACE or c == OPEN_BRACKET


def is_closer(c: i64) -> bool:
    return c == CLOSE_BRACE or c == CLOSE_BRACKET


def is_comma(c: i64) -> bool:
    return c == COMMA or c == WIDE_COMMA or c == LIST_COMMA or c == WIDE_SEMICOLON


def is_colon(c: i64) -> bool:
    return c == COLON or c == WIDE_COLON


def is_surrogate(c: i64) -> bool:
    return HIGH_SURROGATE <= c <= LAST_SURROGATE


def is_one_of(c: i64, characters: str) -> bool:
    i: i64 = 0
    while i < len(characters):
        if ord(characters[i]) == c:
            return True
        i += 1
    return False


def is_word_part(c: i64) -> bool:
    """Whether unquoted text goes on through this character wherever it stands."""
    if is_ascii_alnum(c):
        return True
    if c > LAST_ASCII:
        return not (is_space(c) or is_comma(c) or is_colon(c) or is_surrogate(c) or is_quote(c))
    if c <= QUOTE or c == COMMA or c == COLON:  # most words end at one of these
        return c == EXCLAMATION
    return is_one_of(c, ".-+_$#@\\%&*=?^|")
