"""What is left after a root, and shows that it closed too early or was a part of something else."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final, final

from partialjson.core import chars as ch
from partialjson.core.errors import AmbiguousError
from partialjson.core.find.candidate import Candidate
from partialjson.core.find.ranking import Ranking
from partialjson.core.lookahead import Lookahead
from partialjson.core.markup.markup import NO_FENCE, Markup
from partialjson.core.repair import upcoming
from partialjson.core.repair.upcoming import NOT_FOUND

if TYPE_CHECKING:
    from mypy_extensions import i64

TOO_EARLY: Final = "The document closed too early: more of it follows"
_AFTER_A_MEMBER: Final = re.compile(r"""(?:(?:["'\d\]}]|true|false|null),|:)\s*"[^"\n]*":\s*\Z""")
# `name='Bo' tags=` and `name: Bo, tags: `
_AFTER_A_FIELD: Final = re.compile(
    r"""\w=(?:'[^']*'|"[^"]*"|\w+),? \w+=\Z|\A[a-z_]+: [^,:]+, (?!answer)[a-z_]+: \Z"""
)
_IN_A_CALL: Final = re.compile(r"\w\((?:[^()\n]*,)?\Z")


def goes_on_after_comma(a: Lookahead, i: i64, root: Candidate, has_bare_keys: bool) -> bool:
    """Whether a member or an item is at `i`, where a sentence might have gone on."""
    if upcoming.may_be_quoted_key(a, i):
        return True
    value = upcoming.after_bare_key(a, i)
    if value != NOT_FOUND:
        return has_bare_keys or (" " not in a.text[i:value] and upcoming.is_clear_value(a, value))
    if root.builder.holds_object():
        return False
    end = upcoming.after_quoted(a, i)
    end = upcoming.after_scalar(a, i) if end == NOT_FOUND else end
    return end != NOT_FOUND and a.at(a.skip_space(end)) == ch.COMMA


def follows_a_member(before: str) -> bool:
    """Whether a value is itself a member, as in `Ada", "tags": [`, or a field among others."""
    if before.rstrip().endswith('":'):
        return _AFTER_A_MEMBER.search(before) is not None
    return _AFTER_A_FIELD.search(before[before.rfind("\n") + 1 :]) is not None


def is_fragment(root: Candidate, c: i64, is_in_brackets: bool) -> bool:
    """Whether a root that `c` follows is a member, an item or the argument of a call."""
    before = root.before.rstrip()
    if before.endswith("="):
        return c == ch.CLOSE_PAREN or c == ch.COMMA or (c == ch.CLOSE_BRACE and is_in_brackets)
    if c == ch.COMMA or (c == ch.CLOSE_PAREN and before.endswith(",")):
        return _IN_A_CALL.search(before) is not None
    if not ch.is_closer(c):
        return False
    if c == ch.CLOSE_BRACKET and root.before.endswith(("  ", "\t")) and not before:
        return True  # it is indented as an item, after a `[` that was prefilled
    if before.endswith((",", '":', '"：')):
        return True
    may_be_member = is_in_brackets or not root.builder.holds_object()
    return before.endswith(":") and may_be_member and c != ch.CLOSE_BRACKET


@final
class Leftovers:
    """Follows the quotes and brackets of prose, to notice one that belongs to nothing in it."""

    def __init__(self, markup: Markup, ranking: Ranking) -> None:
        self._ranking: Final = ranking
        self._markup: Final = markup
        self.depth: i64 = 0
        self._in_parentheses = False
        self._in_quotes = False
        self.string_may_go_on = False  # a root has ended in a string on this line
        self._has_quote_since = False

    def start_root(self, starts_line: bool) -> None:
        if starts_line:
            self.depth = 0

    def end_root(self, tail: str) -> None:
        if not self.string_may_go_on:
            self.string_may_go_on = tail.rstrip("]} ").endswith('"')
            self._has_quote_since = False

    def see(self, i: i64, c: i64) -> None:
        """Take in a character of prose, unless the look-ahead is starved by it."""
        a = self._ranking.scan.ahead
        leader = self._ranking.leader
        is_left_over = (
            leader is not None and self._may_go_on(leader) and self._is_left_over(a, i, c)
        )
        if not a.starved:
            self._count(c)
            if is_left_over:
                assert leader is not None
                self._ranking.contradict(leader, AmbiguousError, TOO_EARLY, i)

    def see_markup(self, is_marker: bool) -> None:
        leader = self._ranking.leader
        if leader is not None and (is_marker or leader.is_fenced):
            leader.has_witnessed_end = True
        self._count(ch.NEWLINE)

    def _may_go_on(self, leader: Candidate) -> bool:
        """Whether the text here may be the rest of it."""
        if leader.has_witnessed_end:
            return False
        return leader.is_fenced or self._markup.fence == NO_FENCE

    def _is_left_over(self, a: Lookahead, i: i64, c: i64) -> bool:
        if c == ch.NEWLINE:  # a lone quote: in `["row[\"id"] + 1", "b"`, the first `"]` was text
            return self.string_may_go_on and self._has_quote_since and self._in_quotes
        if c == ch.QUOTE:
            return self._ends_a_string(a, i)
        if c == ch.COMMA:
            return self._markup.starts_line
        return ch.is_closer(c) and self.depth == 0 and not self._is_prose(a, i)

    def _count(self, c: i64) -> None:
        if c == ch.NEWLINE:
            self._in_parentheses = self._in_quotes = self.string_may_go_on = False
        elif c == ch.QUOTE:
            self._in_quotes = not self._in_quotes
            self._has_quote_since = True
        elif ch.is_opener(c):
            self.depth += 1
        elif ch.is_closer(c):
            self.depth = max(self.depth - 1, 0)
        elif c == ch.OPEN_PAREN or c == ch.CLOSE_PAREN:
            self._in_parentheses = c == ch.OPEN_PAREN

    def _ends_a_string(self, a: Lookahead, i: i64) -> bool:
        if self._markup.is_escaped():
            return self.string_may_go_on
        if self._in_quotes or a.at(i + 1) != ch.COMMA:
            return False
        return upcoming.after_quoted_key(a, a.skip_space(i + 2)) != NOT_FOUND

    def _is_prose(self, a: Lookahead, i: i64) -> bool:
        """`(0, 1]`, `:]`, `"}"` and `end it with } or` are no part of a document."""
        markup = self._markup
        last = markup.last
        if markup.is_in_backticks() or ch.is_one_of(last, ":;"):
            return True
        if self._in_parentheses and ch.is_digit(last):
            return True
        if ch.is_quote(last):
            return a.at(i + 1) == last
        is_word = last == ch.SPACE and ch.is_alnum(markup.last_mark) and not markup.starts_line
        after = a.at(a.skip_blanks(i + 1))
        return is_word and after != ch.END and not ch.is_one_of(after, "\r\n]}")
