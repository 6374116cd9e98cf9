"""Closers that are swapped, extra, doubled or missing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core import states as st
from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.core.repair import verdict as do
from partialjson.core.repair.context import Context
from partialjson.core.repair.guesses import is_misplaced
from partialjson.core.repair.upcoming import is_key
from partialjson.core.repair.verdict import Verdict, refuse

if TYPE_CHECKING:
    from mypy_extensions import i64

_NO_READING: Final = -1


def at_closer(here: Context, i: i64, c: i64) -> Verdict:
    top = here.top()
    after_comma = here.state == st.KEY or here.state == st.VALUE
    closes = Verdict(do.CLOSE_DOWN_TO, i + 1, here.depth() - 1)
    if after_comma:
        is_plain = c == top.closer and not top.doubled
        verdict = closes if is_plain else Verdict(do.GO_TO, i, st.SEPARATOR)
        return verdict.mends("trailing_comma").back_at(here.comma_pos)
    if c != top.closer:
        return _at_wrong_closers(here, i)
    if top.doubled:
        return _at_doubled_closer(here, i)
    if top.count == 1:
        return refuse(AmbiguousError, "One value in parentheses may or may not be a tuple")
    return closes


def _at_doubled_closer(here: Context, i: i64) -> Verdict:
    """A brace on a later line is not the second of a pair, unless there is no other to close."""
    a, outer = here.ahead, here.depth() - 1
    j = a.skip_blanks(i + 1) if outer else a.skip_space(i + 1)
    if a.at(j) == ch.CLOSE_BRACE:
        verdict = Verdict(do.CLOSE_DOWN_TO, j + 1, outer)
        may_be_outer = here.frame(outer).is_object and not here.frame(outer).doubled
        return verdict.mends("extra_bracket", do.NESTING) if may_be_outer else verdict
    if outer == 0 and (a.at(j) == ch.COMMA or a.at(j) == ch.OPEN_BRACE):
        return refuse(ParseError, "Expected the second '}' of a doubled brace")
    return Verdict(do.CLOSE_DOWN_TO, i + 1, outer).mends("missing_bracket", do.NESTING)


def _at_wrong_closers(here: Context, i: i64) -> Verdict:
    """Take the first reading of the run of closers that suits what follows it."""
    a = here.ahead
    run: list[int] = []
    end = j = i
    while ch.is_closer(a.at(j)):
        run.append(a.at(j))
        end = j + 1
        j = a.skip_space(end)
    one_each = here.depth() - len(run)
    readings: list[tuple[str, i64]] = [
        ("swapped_brackets", one_each if _is_shuffle(here, run) else _NO_READING),
        ("missing_bracket", _depth_after(here, run, True)),
        ("extra_bracket", _depth_after(here, run, False)),
        ("swapped_brackets", one_each),
    ]
    if not here.behind(i).rstrip().endswith(("}", "]")):  # more often mistyped than extra
        readings.append(readings.pop(2))
    for kind, depth in readings:
        if _suits(here, depth, j):
            return Verdict(do.CLOSE_DOWN_TO, end, depth).mends(kind, do.NESTING)
    return refuse(ParseError, f"{a.text[i]!r} does not close the open bracket")


def _is_shuffle(here: Context, run: list[int]) -> bool:
    depths = range(max(here.depth() - len(run), -1) + 1, here.depth() + 1)
    return sorted([int(here.frame(depth).closer) for depth in depths]) == sorted(run)


def _depth_after(here: Context, run: list[int], reach_out: bool) -> i64:
    """The depth left if a wrong closer closes the next container out, or else is ignored."""
    depth = here.depth()
    for closer in run:
        if here.frame(depth).closer == closer:
            depth -= 1
        elif reach_out:
            if depth == 0 or here.frame(depth - 1).closer != closer:
                return _NO_READING
            depth -= 2
    return depth


def _suits(here: Context, depth: i64, i: i64) -> bool:
    """Whether the text at `i` can follow a member of the container at `depth`."""
    a = here.ahead
    c = a.at(i)
    if depth <= 0:
        return depth == 0 and not (ch.is_comma(c) or ch.is_quote(c) or ch.is_opener(c))
    member = a.skip_space(i + 1)
    if not ch.is_comma(c) or a.at(member) == ch.END or ch.is_closer(a.at(member)):
        return False
    line_end: i64 = a.text.rfind("\n", i, member)
    if line_end >= 0 and is_misplaced(here, depth, member - line_end - 1):
        return False
    return is_key(a, member) == here.frame(depth).is_object


def at_brace_for_key(here: Context, i: i64) -> Verdict | None:
    """A second `{`, as in a template; or in `[{"a": 1, {"a": 2}]`, the next item."""
    if here.state == st.FIRST_KEY and not here.top().doubled:
        return Verdict(do.DOUBLE_BRACE, i + 1).mends("doubled_braces")
    if here.state == st.KEY and here.frame(here.depth() - 1).closer == ch.CLOSE_BRACKET:
        return Verdict(do.CLOSE_BEFORE_ITEM, i).mends("missing_bracket", do.NESTING)
    return None


def at_closing_fence(here: Context, i: i64) -> Verdict:
    a = here.ahead
    if ch.is_alnum(a.at(a.skip_any(i, "`~"))):
        return refuse(ParseError, "A new fence opens inside the document")
    return at_early_end(here, i, True, "The fence ends before the document does")


def at_early_end(here: Context, i: i64, was_done: bool, message: str) -> Verdict:
    """If the model has shown that it was done, and a whole value came last, close what is open."""
    if was_done and here.state == st.SEPARATOR:
        return Verdict(do.CLOSE_DOWN_TO, i, 0).mends("missing_bracket", do.LAST_NESTING)
    return Verdict(do.CUT_OFF, i, message)
