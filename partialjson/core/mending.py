"""The one place where a repair rule's verdict is applied."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from partialjson.core import chars as ch
from partialjson.core import states as st
from partialjson.core.errors import LimitError, ParseError
from partialjson.core.repair import verdict as do
from partialjson.core.repair.escapes import as_json_reads, why_held_text_stands
from partialjson.core.repair.literals import has_leading_zero, number_of
from partialjson.core.repair.verdict import Verdict
from partialjson.core.scan import Scan
from partialjson.core.spelled_number import LeadingZero, spelled
from partialjson.core.tokens import HeldText, Quoting

if TYPE_CHECKING:
    from mypy_extensions import i64


def apply(s: Scan, i: i64, verdict: Verdict) -> i64:
    """Take the step of a rule that was asked at `i`, and return where reading goes on."""
    if s.ahead.starved:
        return i
    step = verdict.step
    if len(verdict.kind) > 0:
        _admit(s, i, verdict)
    if step < do.ADD_TEXT:
        _step_between_tokens(s, i, verdict)
    elif step < do.EXTEND_WORD:
        _step_in_string(s, i, verdict)
    elif step < do.CUT_OFF:
        _step_in_word(s, i, verdict)
    elif step == do.CUT_OFF:
        s.cut_off(cast(str, verdict.value), i)
    else:
        error, message = cast(tuple[type[ParseError], str], verdict.value)
        raise s.error(error, message, i)
    return verdict.end


def _admit(s: Scan, i: i64, verdict: Verdict) -> None:
    if verdict.sort != do.UNAVOIDABLE:
        s.need_repair(verdict.kind, i)
        if verdict.sort != do.SPELLING:
            s.heed(s.guesses.make(s, verdict.kind, verdict.sort), i)
    opens_value = verdict.step == do.OPEN_STRING and s.state <= st.FIRST_ITEM
    s.list_repair(verdict.kind, s.base + i if verdict.pos < 0 else verdict.pos, opens_value)


def _step_between_tokens(s: Scan, i: i64, verdict: Verdict) -> None:
    step = verdict.step
    if step == do.OPEN_STRING:
        s.open_string(cast(Quoting, verdict.value), s.state > st.FIRST_ITEM)
    elif step == do.GO_TO:
        s.state = cast(int, verdict.value)
    elif step == do.OPEN_WORD:
        s.open_word(s.state > st.FIRST_ITEM, s.base + i)
    elif step == do.PASS_COMMA:
        s.pass_comma(i)
    elif step == do.CLOSE_DOWN_TO:
        while s.builder.depth > cast(int, verdict.value):
            s.close_container(i)
    elif step == do.CLOSE_BEFORE_ITEM:
        s.close_container(i)
        s.state = st.VALUE
    elif step == do.OPEN_COMMENT:
        s.open_comment(s.ahead.text, i)
    elif step == do.OPEN_TUPLE:
        s.open_container(ch.CLOSE_PAREN, i)
    elif step == do.DOUBLE_BRACE:
        s.builder.top.doubled = True
    elif step == do.REOPEN_KEY:
        s.open_string(s.string.quoting, True)
        s.add_text(cast(str, verdict.value))
    else:
        s.builder.top.key = cast(str, verdict.value)
        s.open_string(s.string.quoting, False)


def _step_in_string(s: Scan, i: i64, verdict: Verdict) -> None:
    step, string = verdict.step, s.string
    if step == do.CLOSE_STRING:
        if string.held is not None:
            _release(s, string.held, why_held_text_stands(s, string.held))
        if string.has_inner_quote:
            s.heed(s.guesses.meet_end_of_mended_string(s), i)
        s.close_string(i)
        return
    if step == do.REQUOTE:
        string.quoting = cast(Quoting, verdict.value)
        return
    text = cast(str, verdict.value)
    if step == do.OPEN_QUOTATION:
        string.quotations += 1
    elif step == do.CLOSE_QUOTATION:
        string.quotations -= 1
    elif step == do.HOLD_ESCAPE:
        _hold(s, i)
    elif step == do.ADD_STRAY:
        if text == "\\":  # one that JSON cannot read
            s.heed(s.guesses.meet_stray_backslash(), i)
        if string.held is not None:
            _release(s, string.held, verdict.kind)
        string.has_stray = s.raw_backslashes = True
    if text == '"' and verdict.end == i + 2:
        string.has_escaped_quote = True
    if len(verdict.kind) > 0:
        string.is_plain = False
        if verdict.kind == "foreign_escape" and text not in ("'_" if s.in_key else "'"):
            s.guesses.doubted_an_escape = True
        string.has_inner_quote = string.has_inner_quote or verdict.kind == "inner_quote"
        if verdict.kind == "control_character" and ch.is_line_end(ord(text[len(text) - 1])):
            string.has_raw_line = True
    if len(text) > 0:
        s.add_text(text)


def _hold(s: Scan, i: i64) -> None:
    string = s.string
    string.is_plain = False
    if string.held is None:
        string.held = HeldText()
    string.held.offsets.append(string.held.size)
    string.held.positions.append(s.base + i)


def _release(s: Scan, held: HeldText, kind: str) -> None:
    """Show the held text: as it was written, under a repair of this `kind`, or as JSON reads it."""
    s.string.held = None
    text = held.text.take()
    if kind:
        s.raw_backslashes = True
        for pos in held.positions:
            s.list_repair(kind, pos)
    else:
        s.guesses.doubted_an_escape = s.guesses.doubted_an_escape or not text.startswith("\\\\")
        text = as_json_reads(text, held)
    s.builder.add_text(text)


def _step_in_word(s: Scan, i: i64, verdict: Verdict) -> None:
    step = verdict.step
    if step == do.EXTEND_WORD:
        piece, word = cast(str, verdict.value), s.word
        c: i64 = ord(piece[0])
        word.has_break = word.has_break or c != ch.COMMA
        word.has_commas = word.has_commas or c == ch.COMMA
        s.add_to_word(piece)
        return
    written = s.builder.text.take()
    if step == do.END_AS_SCALAR:
        s.add_scalar(verdict.value)
    elif step == do.END_AS_NUMBER:
        s.add_scalar(_number(s, written, cast(str, verdict.value), i))
    elif step == do.END_AS_OMISSION:
        s.in_key = False
        s.after_value()
    elif s.in_key:
        s.bare_keys = s.bare_keys or verdict.sort == do.SPELLING
        s.close_bare_key(cast(str, verdict.value), i)
    else:
        s.bare_values = s.bare_values or verdict.kind == "unquoted_value"
        s.builder.open_string()
        s.after_string(s.builder.close_string_as(cast(str, verdict.value)))


def _number(s: Scan, written: str, text: str, i: i64) -> object:
    """Not made in the rule, which may be asked twice: `parse_float` is the user's."""
    keeps_spelling = s.settings.keeps_spelling
    if keeps_spelling and has_leading_zero(text):
        return LeadingZero(written)
    try:
        value = number_of(text, s.settings.parse_float)
    except OverflowError as error:
        raise s.error(LimitError, str(error), i) from error
    return spelled(written, value) if keeps_spelling else value
