"""After a key: a colon that is missing, doubled or spelled otherwise, or more of the key."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final

from partialjson.core import chars as ch
from partialjson.core import states as st
from partialjson.core.lookahead import REACH
from partialjson.core.repair import verdict as do
from partialjson.core.repair.context import Context
from partialjson.core.repair.upcoming import is_clear_value
from partialjson.core.repair.verdict import Verdict

if TYPE_CHECKING:
    from mypy_extensions import i64

_UNCLOSED_KEY: Final = r"(\w[\w -]{0,63}): ?"
_NAME: Final = r"[^\s,:{}\[\]][^\n,:{}\[\]]*(?<! )"


def reopen_key(here: Context, i: i64, c: i64) -> Verdict | None:
    """The quote before `i`, or before a space there, may not have closed the key."""
    gap = here.base + i - 1 - here.key_end
    if gap > 1 or not _key_was_quoted(here):
        return None
    key = here.top().key
    found = None if gap else re.fullmatch(_UNCLOSED_KEY, key)
    if found is not None:  # `{"name: "Ada"}`
        return Verdict(do.REOPEN_AS_VALUE, i, found[1]).mends("missing_quote", do.GUESS)
    if 0 < len(key) < REACH and _key_goes_on(here, i, ch.SPACE if gap else c):
        verdict = Verdict(do.REOPEN_KEY, i, key + here.behind(i, gap + 1))
        return verdict.mends("inner_quote", do.GUESS).back_at(here.key_end)
    return None


def _key_goes_on(here: Context, i: i64, c: i64) -> bool:
    a, key = here.ahead, here.top().key
    if c > ch.LAST_ASCII and ch.are_spaced_letters(ord(key[-1]), c):  # `{"מע"מ": 17}`
        return True
    # `{"the "best" one": 1}`: a quotation opens or closes, and one more quote comes.
    is_open = key.count('"') % 2 == 1
    if ":" in key or not (is_open or (key.endswith(" ") and ch.is_alnum(c))):
        return False
    end = a.find_any(i, '":,{}[]\n')
    return a.at(end) == ch.QUOTE and (is_open or a.at(a.skip_blanks(end + 1)) != ch.COLON)


def _key_was_quoted(here: Context) -> bool:
    return here.key_end != here.word.end


def at_colon_due(here: Context, i: i64, c: i64) -> Verdict | None:
    if c == ch.WIDE_COLON:
        return Verdict(do.GO_TO, i + 1, st.VALUE).mends("full_width")
    if c == ch.EQUALS:
        end = i + 2 if here.ahead.at(i + 1) == ch.GREATER else i + 1
        return Verdict(do.GO_TO, end, st.VALUE).mends("equals_sign")
    is_name = _key_was_quoted(here) and re.fullmatch(_NAME, here.top().key) is not None
    if is_name and is_clear_value(here.ahead, i):
        return Verdict(do.GO_TO, i, st.VALUE).mends("missing_colon", do.GUESS)
    return None


def at_second_colon(here: Context, i: i64) -> Verdict | None:
    """In `"ip": ::1` and `"kind": :red`, it is the start of the value."""
    after = here.ahead.at(i + 1)
    if ch.is_space(after) or (after != ch.COLON and here.behind(i, 1) == ":"):
        return Verdict(do.GO_TO, i + 1, st.VALUE).mends("extra_colon", do.GUESS)
    return None
