"""The input has ended inside a document."""

from __future__ import annotations

from typing import TYPE_CHECKING

from partialjson.core import scan as st
from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError
from partialjson.core.repair.brackets import add_last_closers
from partialjson.core.repair.literals import JSON_CONSTANTS, is_constant, is_json_number
from partialjson.core.repair.odd_string import OddString
from partialjson.core.repair.word_values import end_word
from partialjson.core.scan import Scan
from partialjson.core.tokenizer import number_to_word

if TYPE_CHECKING:
    from mypy_extensions import i64


def end_document(s: Scan, i: i64, ending: Ending) -> None:
    """Make the document whole, or list it as cut off, or raise."""
    if s.state == st.LINE_COMMENT:
        s.state = s.state_after_comment
    elif s.state == st.STRING_TEXT and s.odd is not None:
        _refuse_if_only_a_quote_is_missing(s, s.odd, i)
    elif s.state == st.DIGITS:
        number_to_word(s, i)
    if s.state == st.WORD_TEXT and _word_is_whole(s, ending):
        end_word(s, i)
    if s.state == st.NOTHING or (ending.is_finished and s.repair and add_last_closers(s, i)):
        return
    s.cut_off(ending.explain("The input ends before the document does"), i)


def _refuse_if_only_a_quote_is_missing(s: Scan, odd: OddString, i: i64) -> None:
    """Then the string has run on over the rest of the document, and little of it is certain."""
    if not odd.has_inner_quote or s.builder.depth == 0 or s.in_key:
        return
    if odd.has_unmatched_closer and odd.recent().rstrip(" \r\n`").endswith(
        chr(s.builder.frames[1].closer)
    ):
        raise s.error(AmbiguousError, "A string never ends: a quote is missing or out of place", i)


def _word_is_whole(s: Scan, ending: Ending) -> bool:
    """More digits may have been on their way, except where a number is the whole reply."""
    word = s.builder.text.read()
    if s.builder.depth:
        return not s.in_key and (word in JSON_CONSTANTS or (s.repair and is_constant(word)))
    if is_json_number(word):
        return not ending.is_cut
    return not is_json_number(word + "0")
