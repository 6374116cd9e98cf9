"""A guess stands only while nothing contradicts it. All that can is checked here, not in a rule.

That is: another guess that it leans on, a repeated key, the indentation, the shape of its
neighbours, and the end of the look-ahead. What is left over after the root contradicts it too;
`core/find/` reads that. Each check returns why the document is ambiguous, or "".
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core import states as st
from partialjson.core.builder import Frame
from partialjson.core.repair.context import Context
from partialjson.core.repair.verdict import GUESS, LAST_NESTING
from partialjson.core.values import same_value

if TYPE_CHECKING:
    from mypy_extensions import i64

_UNBALANCED: Final = "The brackets do not balance, so the nesting is unclear"
_REPEATED_KEY: Final = "A key is repeated where the structure had to be guessed"
_MISPLACED: Final = "The brackets do not balance, and the indentation shows another nesting"
_BOTH_WAYS: Final = "Backslashes are left unescaped here, so an earlier escape may have been none"
_INCH_MARK: Final = r'(?<![^\s(x-])[0-9][0-9./\']*"'
_LONG_AGO: Final = -3


@final
class Guesses:
    def __init__(self) -> None:
        self.tokens: i64 = 0  # how many keys, values and openers have been read
        self.last_string = ""
        self.last_string_token: i64 = _LONG_AGO
        self.doubted_an_escape = False  # and read it as JSON does
        self._kind = ""
        self._place: i64 = _LONG_AGO
        self._string_start: i64 = _LONG_AGO  # the last token with a quote that looked like one
        self._nesting = ""  # the kind of the last guess that added or dropped a bracket
        self._has_nesting = False
        self._ends_unopened_block = False  # a closer has, by its indentation
        self._objection_to_nesting = ""

    def begin(self) -> None:
        self.last_string_token = self._place = _LONG_AGO
        self.doubted_an_escape = self._has_nesting = self._ends_unopened_block = False
        self._nesting = self._objection_to_nesting = ""

    def make(self, here: Context, kind: str, sort: i64) -> str:
        if here.ahead.was_far:
            return f"Too little can be seen ahead to be sure of this {_words(kind)}"
        # Tokens are at odd places, and the gaps between them at even ones.
        place = 2 * self.tokens + (1 if here.state > st.NOTHING else 0)
        if place - self._place > 2:
            if self.tokens == self.last_string_token and _is_unfinished(self.last_string):
                return "The last string may not have ended at its quote"
        elif kind != self._kind:  # the same guess again is a habit of the writer's
            return f"One guess would rest on another: {_words(self._kind)}, then {_words(kind)}"
        follows_string = self.tokens == self.last_string_token
        if kind == "unquoted_value" and _is_later_item(here) and not follows_string:
            return "A bare word among numbers or containers may be a remark, not an item"
        if kind == "missing_bracket" and _has_swallowed_siblings(here):
            return _UNBALANCED
        self._kind = kind
        self._place = place
        here.top().is_guessed = True
        if kind == "inner_quote" and _may_start_string(here):
            self._string_start = self.tokens
        return "" if sort == GUESS else self._make_nesting(kind, sort)

    def _make_nesting(self, kind: str, sort: i64) -> str:
        """A wrong pick shows as brackets out of balance, unless another guess hides that."""
        if self._has_nesting and sort == LAST_NESTING:
            return _UNBALANCED
        if self._ends_unopened_block and kind == "extra_bracket":
            return _MISPLACED
        # A further closer after the root can hide nothing from the one before it.
        self._has_nesting = sort != LAST_NESTING
        if kind != "swapped_brackets":
            if self._nesting and self._nesting != kind:
                return _UNBALANCED
            self._nesting = kind
        return self._objection_to_nesting

    def meet_end_of_mended_string(self, here: Context) -> str:
        """A string with unescaped quotes may have taken in some of the document."""
        string = here.string
        if string.has_escaped_quote and (self._string_start == self.tokens or string.has_raw_line):
            return "This string escapes its quotes, but for one that may start or end another"
        contents = here.contents()
        if contents.open_brackets or contents.has_unmatched_closer:
            return self._object_to_nesting(_UNBALANCED)
        return ""

    def meet_repeated_key(self, frame: Frame) -> str:
        return _REPEATED_KEY if frame.is_guessed else self._object_to_nesting(_REPEATED_KEY)

    def meet_line(self, here: Context, indent: i64) -> str:
        """A member starts a line, and is not indented as the last one in its container was."""
        if is_misplaced(here, here.depth(), indent):
            return self._object_to_nesting(_MISPLACED)
        here.top().member_indent = indent
        return ""

    def meet_closing_line(self, frame: Frame, indent: i64, indent_above: i64) -> None:
        if frame.indent < indent < indent_above and indent_above != frame.child_indent:
            self._ends_unopened_block = True

    def meet_stray_backslash(self) -> str:
        return _BOTH_WAYS if self.doubted_an_escape else ""

    def _object_to_nesting(self, objection: str) -> str:
        self._objection_to_nesting = objection
        return objection if self._has_nesting else ""


def is_misplaced(here: Context, depth: i64, indent: i64) -> bool:
    """Whether a member's indentation puts it in another container than the one at `depth`."""
    frame = here.frame(depth)
    if 0 <= frame.member_indent < indent:
        if depth < here.depth():
            return indent == here.frame(depth + 1).member_indent
        return indent == frame.child_indent
    is_indented = frame.member_indent > frame.indent if frame.member_indent >= 0 else indent > 0
    return depth > 1 and is_indented and indent <= frame.indent


def _is_later_item(here: Context) -> bool:
    return not here.top().is_object and here.top().count > 0


def _has_swallowed_siblings(here: Context) -> bool:
    """Whether the last member's shape shows that it is not meant to be nested so."""
    top = here.top()
    last = top.items[-1] if top.items else top.members.get(top.key)
    if isinstance(last, list) and not top.is_object:
        # `[[1, 2, [3, 4]]`, or one that started again: `[1, [1, 2]`
        is_ragged = len({isinstance(item, list) for item in last}) == 2
        return is_ragged or same_value(top.items[:1], last[:1])
    if not (isinstance(last, dict) and top.is_object):
        return False
    keys = list(top.members)
    if len(keys) > 1 and keys == list(last)[: len(keys)]:  # it may have started again
        return same_value(last[keys[0]], top.members[keys[0]])
    # `[{"a": {"x": 1}, "b": 2}, {"a": {"x": 3, "b": 4}]`
    records = here.frame(here.depth() - 1).items
    if len(records) < 2 or not isinstance(records[-2], dict):
        return False
    return any([key in records[-2] and key not in top.members for key in last])


def _may_start_string(here: Context) -> bool:
    before = here.contents().recent().rstrip()
    return len(before) == 0 or before.endswith(",")


def _is_unfinished(text: str) -> bool:
    """Whether a string leaves a quotation or a bracket open, or ends where code opens one."""
    if (text.count('"') - len(re.findall(_INCH_MARK, text))) % 2 == 1:
        return True
    if sum([text.count(c) for c in "([{"]) > sum([text.count(c) for c in ")]}"]):
        return True
    return ch.is_one_of(ord(text[-1]), " =") if text else False


def _words(kind: str) -> str:
    return kind.replace("_", " ")
