"""One tool call's argument text, cleared of the ways in which servers garble it."""

from __future__ import annotations

import re
from typing import Final, final

from partialjson.core.ending import UNSTATED, Ending
from partialjson.core.errors import AmbiguousError, ParseError, TruncatedError
from partialjson.core.options import Settings
from partialjson.views.calls.padding import LONGEST, may_become_lead, skip_lead
from partialjson.views.calls.repeats import is_valid, only_repeats
from partialjson.views.document import DocumentView
from partialjson.views.text import Text
from partialjson.views.view import View

_FENCE_AND_NO_OBJECT: Final = r"(?i)[^{`j]*(`|json)[^{]*"


@final
class Arguments:
    """Feeds `view` one JSON object: without what leads it, and decoded if it came as a string.

    `bare` is the call's settings with `extract` off.
    """

    def __init__(self, view: View, bare: Settings) -> None:
        self.view: Final = view
        self._bare: Final = bare
        self._started = False
        self._owes_brace = False  # the view has had the opening brace, but the text has not
        self._held = ""  # the start of what may only lead the arguments
        self._outer: Text | None = None  # reads the string that arguments encoded twice are in

    def feed(self, text: str) -> None:
        if self._outer is None:
            self._pass_on(text)
        else:
            self._decode(self._outer, text, None)

    def announce(self) -> None:
        """Show the empty object, if the arguments have not begun."""
        if not (self._started or self._owes_brace):
            self.view.feed("{")
            self._owes_brace = True

    def is_whole(self) -> bool:
        return self.view.is_whole() and (self._outer is None or self._outer.is_whole())

    def close(self, ending: Ending, cut_off: bool, raw: str) -> None:
        """`raw` is all the text that was fed."""
        # Never "stop", which would mend missing closers: some servers report it for a cut-off call.
        reason = ending if ending.is_cut else UNSTATED
        outer = self._outer
        if outer is not None:
            self._decode(outer, "", reason)
            cut_off = cut_off or not outer.is_whole()
        if not self._started:
            is_due = cut_off or self._held or re.fullmatch(_FENCE_AND_NO_OBJECT, raw)
            self._feed_view("{" if is_due else "{}")
        self.view.close(reason)
        if (self._started or outer) and self.view.is_whole() and not self._bare.choose:
            self._check_nothing_is_left(skip_lead(raw))
            if outer is not None:
                self._check_nothing_is_left(skip_lead(outer.result()))

    def _decode(self, outer: Text, text: str, ending: Ending | None) -> None:
        """Read more of the string, or its end. What follows it is judged with all the text."""
        try:
            if ending is not None:
                outer.close(ending)
            elif not outer.reader.closed:
                outer.feed(text)
        except ParseError as error:
            # Of two cuts, that of the arguments says more.
            is_cut_twice = isinstance(error, TruncatedError) and not self.view.is_whole()
            if not (outer.is_whole() or is_cut_twice):
                raise
        finally:
            decoded = "".join(outer.out)
            outer.out.clear()
            self._pass_on(decoded)

    def _pass_on(self, text: str) -> None:
        if self._started:
            self._feed_view(text)
            return
        if self._held or not text.startswith('{"'):
            text = skip_lead(self._held + text)
            self._held = ""
            if may_become_lead(text):
                self._held = text[:LONGEST]
                return
        if text[0] == "{":
            self._started = True
            self._feed_view(text)
        elif text[0] == '"' and self._outer is None:
            self._outer = outer = Text(self._bare, ())
            self._decode(outer, text, None)
        else:
            raise ParseError("They are not a JSON object", text[:1])

    def _feed_view(self, text: str) -> None:
        if self._owes_brace:
            self._owes_brace = False
            text = text[1:]
        self.view.feed(text)

    def _check_nothing_is_left(self, text: str) -> None:
        """A view skips prose around a document. Here that is the rest of something that broke."""
        if not text or is_valid(text):
            return
        alone = DocumentView(self._bare)
        try:
            alone.feed(text)
            alone.close(UNSTATED)
        except ParseError as error:
            if not alone.is_whole():
                raise
            if not only_repeats(text[: error.pos], text[error.pos :]):
                message = "Other text follows them, so they may have closed too early"
                raise AmbiguousError(
                    message, error.doc, error.pos, error.lineno, error.colno, (), error.partial
                ) from None
