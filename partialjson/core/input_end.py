"""The input has ended inside a document."""

from __future__ import annotations

from typing import TYPE_CHECKING

from partialjson.core import states as st
from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError
from partialjson.core.mending import apply
from partialjson.core.repair.brackets import at_early_end
from partialjson.core.repair.literals import JSON_CONSTANTS, is_constant, is_json_number
from partialjson.core.repair.quotes import has_run_on
from partialjson.core.repair.word_values import at_word_end
from partialjson.core.scan import Scan
from partialjson.core.tokenizer import number_to_word

if TYPE_CHECKING:
    from mypy_extensions import i64


def end_document(s: Scan, i: i64, ending: Ending) -> None:
    """Make the document whole, or list it as cut off, or raise."""
    here = s.look("", i)
    if s.state == st.LINE_COMMENT:
        s.state = s.comment.state_after
    elif s.state == st.STRING_TEXT and has_run_on(here):
        raise s.error(AmbiguousError, "A string never ends: a quote is missing or out of place", i)
    elif s.state == st.DIGITS:
        number_to_word(s, i)
    if s.state == st.WORD_TEXT and _word_is_whole(s, ending):
        apply(s, i, at_word_end(here, i))
    if s.state != st.NOTHING:
        message = ending.explain("The input ends before the document does")
        apply(s, i, at_early_end(here, i, ending.is_finished and s.repair, message))


def _word_is_whole(s: Scan, ending: Ending) -> bool:
    """More digits may have been on their way, except where a number is the whole reply."""
    word = s.text()
    if s.builder.depth:
        return not s.in_key and (word in JSON_CONSTANTS or (s.repair and is_constant(word)))
    if is_json_number(word):
        return not ending.is_cut
    return not is_json_number(word + "0")
