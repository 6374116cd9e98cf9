"""Closers that are swapped, extra, doubled or missing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core import scan as st
from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.core.lookahead import Lookahead
from partialjson.core.repair.upcoming import NOT_FOUND, after_bare_key, after_quoted_key
from partialjson.core.scan import Scan

if TYPE_CHECKING:
    from mypy_extensions import i64

# What follows a run of closers.
_KEY: Final = 0
_ITEM: Final = 1
_NOTHING: Final = 2
_UNCLEAR: Final = 3

_NO_READING: Final = -1
_UNBALANCED: Final = "The brackets do not balance, so the nesting is unclear"


def read_closer(s: Scan, i: i64, c: i64) -> i64:
    top = s.builder.top
    after_comma = s.state == st.KEY or s.state == st.VALUE
    if after_comma:
        s.mend_at("trailing_comma", s.comma_pos, i)
        s.state = st.SEPARATOR
    if c != top.closer:
        return _read_wrong_closers(s, i)
    if top.doubled:
        s.state = st.SECOND_BRACE
    elif c == ch.CLOSE_PAREN and top.count == 1 and not after_comma:
        raise s.error(AmbiguousError, "One value in parentheses may or may not be a tuple", i)
    else:
        s.close_container()
    return i + 1


def _read_wrong_closers(s: Scan, i: i64) -> i64:
    """Take the first reading of the run of closers that suits what follows it.

    A wrong pick leaves the brackets out of balance at the end, and no repair is made there
    after a pick, so it ends as an error.
    """
    a = s.ahead
    run: list[int] = []
    end = j = i
    while ch.is_closer(a.at(j)):
        run.append(a.at(j))
        end = j + 1
        j = a.skip_space(end)
    follower = _follower(a, j)
    if a.starved:
        return i
    depth = s.builder.depth
    one_each = depth - len(run)
    readings: list[tuple[str, i64]] = [
        ("swapped_brackets", one_each if _is_shuffle(s, run) else _NO_READING),
        ("missing_bracket", _depth_after(s, run, True)),
        ("extra_bracket", _depth_after(s, run, False)),
        ("swapped_brackets", one_each),
    ]
    if not s.behind(i).rstrip().endswith(("}", "]")):  # more often mistyped than extra
        readings.append(readings.pop(2))
    for kind, landing in readings:
        if run and _suits(s, landing, follower):
            _guess(s, kind, i)
            _close_down_to(s, landing)
            return end
    raise s.error(ParseError, f"{a.text[i]!r} does not close the open bracket", i)


def _guess(s: Scan, kind: str, i: i64) -> None:
    # One guess could hide the imbalance that shows another to be wrong.
    if s.bracket_guess == "missing_bracket" and kind == "extra_bracket":
        raise s.error(AmbiguousError, _UNBALANCED, i)
    s.mend(kind, i)
    s.bracket_guess = kind


def close_before_sibling(s: Scan, i: i64) -> bool:
    """In `[{"a": 1, {"a": 2}]`, a brace where a key is due starts the next item."""
    builder = s.builder
    if builder.frames[builder.depth - 1].closer != ch.CLOSE_BRACKET:
        return False
    _guess(s, "missing_bracket", i)
    builder.close()
    s.state = st.VALUE
    return True


def _follower(a: Lookahead, i: i64) -> i64:
    if a.at(i) == ch.FAR:
        return _UNCLEAR
    if not ch.is_comma(a.at(i)):
        return _UNCLEAR if ch.is_quote(a.at(i)) or ch.is_opener(a.at(i)) else _NOTHING
    i = a.skip_space(i + 1)
    if after_quoted_key(a, i) != NOT_FOUND or after_bare_key(a, i) != NOT_FOUND:
        return _KEY
    return _UNCLEAR if a.at(i) < 0 or ch.is_closer(a.at(i)) else _ITEM


def _is_shuffle(s: Scan, run: list[int]) -> bool:
    due = [int(frame.closer) for frame in s.builder.frames[-len(run) :]] if run else []
    return sorted(due) == sorted(run)


def _depth_after(s: Scan, run: list[int], reach_out: bool) -> i64:
    """The depth left if a wrong closer closes the next container out, or else is ignored."""
    frames = s.builder.frames
    depth = s.builder.depth
    for closer in run:
        if frames[depth].closer == closer:
            depth -= 1
        elif reach_out:
            if depth == 0 or frames[depth - 1].closer != closer:
                return _NO_READING
            depth -= 2
    return depth


def _suits(s: Scan, depth: i64, follower: i64) -> bool:
    if depth <= 0:
        return depth == 0 and follower == _NOTHING
    return follower == (_KEY if s.builder.frames[depth].is_object else _ITEM)


def _close_down_to(s: Scan, depth: i64) -> None:
    while s.builder.depth > depth:
        s.builder.close()
    s.after_value()


def read_closing_fence(s: Scan, i: i64) -> i64:
    a = s.ahead
    opens_another = ch.is_alnum(a.at(a.skip_any(i, "`~")))
    if a.starved:
        return i
    if opens_another:
        raise s.error(ParseError, "A new fence opens inside the document", i)
    if not add_last_closers(s, i):
        s.cut_off("The fence ends before the document does", i)
    return i


def add_last_closers(s: Scan, i: i64) -> bool:
    """The model has shown that it was done: close what is open, if a whole value came last."""
    if s.state != st.SEPARATOR or s.bracket_guess:
        return False
    before = s.behind(i).rstrip()
    # By its indentation the last closer was the root's, so the one that is missing came earlier.
    if "\n " in before and before.endswith("\n" + chr(s.builder.frames[1].closer)):
        raise s.error(AmbiguousError, _UNBALANCED, i)
    s.mend("missing_bracket", i)
    _close_down_to(s, 0)
    return True
