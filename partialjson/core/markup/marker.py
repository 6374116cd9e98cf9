"""A marker, the notation that the table of families spells it in, and how it is matched.

A pattern is parts with a space between them, which stands for any white space or none.

    text          itself; in any case, if it starts with `<`
    {name} {id}   a call's name or id
    {glued_name}  a name, less the `json` that may be glued to it
    {word}        a word that is not kept
    {attributes}  the rest of an opening tag, with its `>`
    {capital}     a capital letter, or any letter outside ASCII, with no space before it
    {end}         the end of the reply
    ?part         may be missing
    =part         must come next, but is not taken
    ^pattern      counts only as the first thing in the reply
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core.lookahead import Lookahead

if TYPE_CHECKING:
    from mypy_extensions import i64

# What a marker does.
OPENS_REASONING: Final = 0
CLOSES_REASONING: Final = 1
OPENS_CALL: Final = 2
CLOSES_CALL: Final = 3
OPENS_CONTENT: Final = 4
MEANS_NOTHING: Final = 5

# What the body of a call is.
ARGUMENTS: Final = "arguments"  # a JSON object; the marker has the name
NAMED_CALLS: Final = "named calls"  # JSON objects with a name and arguments, or a list of them
NOT_JSON: Final = "not JSON"

NO_MATCH: Final = -1
ANY_SECOND: Final = -1
ANY_CASE: Final = 0x20  # the bit that tells a letter from its capital

_TEXT: Final = 0
_NAME: Final = 1
_ID: Final = 2
_WORD: Final = 3
_ATTRIBUTES: Final = 4
_CAPITAL: Final = 5
_END: Final = 6
_GLUED_NAME: Final = 7
_GLUED_JSON: Final = re.compile(r"(?<=[^_.-])json\Z")  # `parse_json` is a name
_FIELDS: Final = [
    "",
    "{name}",
    "{id}",
    "{word}",
    "{attributes}",
    "{capital}",
    "{end}",
    "{glued_name}",
]


@final
class _Part:
    def __init__(self, text: str, is_literal: bool) -> None:
        self.is_optional: Final = not is_literal and text.startswith("?")
        self.is_taken: Final = is_literal or not text.startswith("=")
        text = text[1:] if self.is_optional or not self.is_taken else text
        self.kind: Final[i64] = _FIELDS.index(text) if text in _FIELDS and not is_literal else _TEXT
        self.ignores_case: Final = text.startswith("<")
        self.text: Final = "".join(
            [c.lower() if self.ignores_case and c.isascii() else c for c in text]
        )

    def match(self, a: Lookahead, i: i64) -> i64:
        if self.kind == _TEXT:
            return self._match_text(a, i)
        if self.kind == _ATTRIBUTES:
            end = a.find_any(i, "<>\n") if a.at(i) == ch.SPACE else i
            return end + 1 if a.at(end) == ch.GREATER and a.at(end - 1) != ch.SLASH else NO_MATCH
        c = a.at(i)
        if self.kind == _CAPITAL:
            return i + 1 if ch.is_upper(c) or (c > ch.LAST_ASCII and ch.is_alnum(c)) else NO_MATCH
        if self.kind == _END:
            return i if c == ch.END else NO_MATCH
        end = a.skip_name(i, "_-.:" if self.kind == _ID else "_-.")
        if self.kind == _GLUED_NAME and a.at(end) == ch.OPEN_BRACE:
            end = i + len(_GLUED_JSON.sub("", a.text[i:end]))
        return end if end > i else NO_MATCH

    def _match_text(self, a: Lookahead, i: i64) -> i64:
        text = self.text
        k: i64 = 0
        while k < len(text):
            c = a.at(i + k)
            if self.ignores_case and ch.is_upper(c):
                c += ch.LOWER_A - ch.UPPER_A
            if c != ord(text[k]):
                return NO_MATCH
            k += 1
        return i + k


@final
class Marker:
    """`closers` end the reasoning or call that it opens. A user's marker is plain text."""

    def __init__(self, role: i64, pattern: str, is_literal: bool = False) -> None:
        self.role: Final[i64] = role
        self.only_first: Final = not is_literal and pattern.startswith("^")
        words = [pattern] if is_literal else pattern.removeprefix("^").split()
        self._parts: Final = [_Part(word, is_literal) for word in words]
        start = self._parts[0].text
        self.initial: Final[i64] = ord(start[0])
        # Most markers share an initial, and this rules them out quickly.
        self.second: Final[i64] = ord(start[1]) | ANY_CASE if len(start) > 1 else ANY_SECOND
        # With its tokens stripped, a header is plain words that are glued to what came before.
        self.is_glued: Final = not is_literal and ch.is_lower(self.initial)
        self.is_closing_tag: Final = pattern.startswith("</")
        self.closers: list[Marker] = []
        self.family = ""
        self.body = ""

    def ends_text(self) -> bool:
        """Whether it is a special token that may follow a whole reply or call."""
        return self.role == MEANS_NOTHING or self.role == CLOSES_CALL

    def match(self, a: Lookahead, i: i64, fields: dict[str, str] | None = None) -> i64:
        """The index after the marker at `i`, or `NO_MATCH`. Its name and id go in `fields`."""
        first = i
        for part in self._parts:
            is_spaced = i > first and part.kind != _ATTRIBUTES and part.kind != _CAPITAL
            start = a.skip_space(i) if is_spaced else i
            end = part.match(a, start)
            if end == NO_MATCH:
                if part.is_optional:
                    continue
                return NO_MATCH
            if fields is not None and part.kind != _TEXT:
                fields["{name}" if part.kind == _GLUED_NAME else part.text] = a.text[start:end]
            if part.is_taken:
                i = end
        return i
