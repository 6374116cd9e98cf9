"""Fences and reasoning tags."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core.lookahead import Lookahead

if TYPE_CHECKING:
    from mypy_extensions import i64

# Kinds of fence.
NO_FENCE: Final = 0
JSON_FENCE: Final = 1
PLAIN_FENCE: Final = 2
CODE_FENCE: Final = 3

_REASONING_TAGS: Final = ("think", "thinking", "reasoning")
_DECLARATIONS: Final = ("export", "const", "let", "var")


def reasoning_tag(a: Lookahead, i: i64) -> str:
    """The reasoning tag at `i`, as `<think>` or `</think>`, or an empty string."""
    start = i + 2 if a.at(i + 1) == ch.SLASH else i + 1
    end = a.skip_name(start, "")
    if a.at(end) == ch.GREATER and a.text[start:end].lower() in _REASONING_TAGS:
        return a.text[i : end + 1].lower()
    return ""


def is_tag_mentioned(a: Lookahead, end: i64, before: str) -> bool:
    """Whether the tag that ends at `end` is in backticks, or is a word of a sentence."""
    if before.endswith("`"):
        return True
    follows_word = before.endswith(" ") and before[-2:-1].isalpha()
    return follows_word and a.at(end) == ch.SPACE and ch.is_lower(a.at(end + 1))


def after_marks(a: Lookahead, i: i64) -> i64:
    """The index after the run of backticks or tildes at `i`."""
    mark = a.at(i)
    while a.at(i) == mark:
        i += 1
    return i


def after_label(a: Lookahead, i: i64) -> i64:
    """The index after the language that follows a fence's marks, or `i` if there is none."""
    start = a.skip_blanks(i)
    c = a.at(start)
    return a.skip_name(start, "+#-_./") if ch.is_lower(c) or ch.is_upper(c) else i


def fence_kind(label: str) -> i64:
    if not label:
        return PLAIN_FENCE
    return JSON_FENCE if "json" in label.lower() else CODE_FENCE


def after_assignment(a: Lookahead, i: i64) -> i64:
    """The index of the value in `name = value` at `i`, or `i` if there is no assignment."""
    start = i
    end = a.skip_name(start, "_$.")
    while a.text[start:end] in _DECLARATIONS:
        start = a.skip_blanks(end)
        end = a.skip_name(start, "_$.")
    if end == start:
        return i
    end = a.skip_blanks(end)
    if a.at(end) == ch.COLON:  # a type annotation
        end = a.find_any(end, "={\n")
    return a.skip_space(end + 1) if a.at(end) == ch.EQUALS else i
