"""One tool call's argument text, cleared of the ways in which servers garble it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final, final

from partialjson.core.ending import UNSTATED, Ending
from partialjson.core.errors import AmbiguousError, ParseError, TruncatedError
from partialjson.core.options import Settings
from partialjson.views.calls.padding import LONGEST, may_become_lead, skip_lead
from partialjson.views.calls.raw_text import is_valid
from partialjson.views.document import DocumentView
from partialjson.views.text import Text
from partialjson.views.view import View

if TYPE_CHECKING:
    from mypy_extensions import i64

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
            self._outer.feed(text)
            self._pass_on_decoded(self._outer)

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
            try:
                outer.close(reason)
            except TruncatedError:
                self._pass_on_decoded(outer)
                if self.view.is_whole():
                    raise
            self._pass_on_decoded(outer)
            cut_off = cut_off or not outer.is_whole()
        if not self._started:
            is_due = cut_off or self._held or re.fullmatch(_FENCE_AND_NO_OBJECT, raw)
            self._feed_view("{" if is_due else "{}")
        self.view.close(reason)
        if self._started and self.view.is_whole() and not self._bare.choose:
            self._check_nothing_is_left(skip_lead(raw if outer is None else outer.result()))

    def _pass_on_decoded(self, outer: Text) -> None:
        text = "".join(outer.out)
        outer.out.clear()
        self._pass_on(text)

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
            outer.feed(text)
            self._pass_on_decoded(outer)
        else:
            raise ParseError("They are not a JSON object", text[:1])

    def _feed_view(self, text: str) -> None:
        if self._owes_brace:
            self._owes_brace = False
            text = text[1:]
        self.view.feed(text)

    def _check_nothing_is_left(self, text: str) -> None:
        """A view skips prose after a document. Here that is the rest of a string that broke."""
        if is_valid(text):
            return
        alone = DocumentView(self._bare)
        try:
            alone.feed(text)
            alone.close(UNSTATED)
        except ParseError as error:
            if alone.is_whole() and not Repeats(text[: error.pos]).go_on_with(text[error.pos :]):
                message = "Other text follows them, so they may have closed too early"
                raise AmbiguousError(
                    message, error.doc, error.pos, error.lineno, error.colno, (), error.partial
                ) from None


@final
class Repeats:
    """Checks that more text is only the same arguments again, a placeholder or padding."""

    def __init__(self, arguments: str) -> None:
        self._expected: Final = "".join(skip_lead(arguments).split()) or "{}"
        self._matched: i64 = 0

    def go_on_with(self, text: str) -> bool:
        text = "".join(text.split())
        for i, character in enumerate(text):
            if self._matched == 1 and character == "}":
                self._matched = 0
            elif character == self._expected[self._matched]:
                self._matched = (self._matched + 1) % len(self._expected)
            else:
                return self._matched == 0 and not skip_lead(text[i:])
        return True
