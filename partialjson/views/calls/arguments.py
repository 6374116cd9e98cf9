"""One tool call's argument text, cleared of the ways in which servers garble it."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Final, final

from partialjson.core.ending import UNSTATED, Ending
from partialjson.core.errors import AmbiguousError, LimitError, ParseError, TruncatedError
from partialjson.core.options import Settings
from partialjson.views.document import DocumentView
from partialjson.views.text import Text
from partialjson.views.view import View

if TYPE_CHECKING:
    from mypy_extensions import i64

_SPACE: Final = " \t\r\n"
_NULL: Final = "null"
_HELD: Final = 64  # beyond this it is all space
_NOT_AN_OBJECT: Final = "They are not a JSON object"


@final
class Arguments:
    """Feeds `view` one JSON object: without a leading `{}`, and decoded if it came as a string.

    `bare` is the call's settings with `extract` off.
    """

    def __init__(self, view: View, bare: Settings) -> None:
        self.view = view
        self._bare = bare
        self._size: i64 = 0
        self._pieces: list[str] = []
        self._started = False
        self._owes_brace = False  # the view has had the opening brace, but the text has not
        self._held = ""  # the start of what may be a placeholder
        self._outer: Text | None = None  # reads the string that arguments encoded twice are in
        self._closed = False
        self._repeats: _Repeats | None = None

    def feed(self, fragment: str) -> None:
        if self._closed:
            self._repeats = self._repeats or _Repeats(_skip_placeholder("".join(self._pieces)))
            if not self._repeats.go_on_with(fragment):
                raise AmbiguousError("More of them came after the call was given as done")
            return
        self._size += len(fragment)
        self._pieces.append(fragment)
        if self._outer is None:
            self._pass_on(fragment)
        else:
            self._outer.feed(fragment)
            self._pass_on_decoded(self._outer)
        if self._size > self._bare.max_chars:
            raise LimitError(f"The input is longer than max_chars={self._bare.max_chars}")

    def announce(self) -> None:
        """Show the empty object, if the arguments have not begun."""
        if not (self._started or self._owes_brace):
            self.view.feed("{")
            self._owes_brace = True

    def is_whole(self) -> bool:
        return self.view.is_whole() and (self._outer is None or self._outer.is_whole())

    def close(self, ending: Ending) -> None:
        # Never "stop", which would mend missing closers: some servers report it for a cut-off call.
        cut_off = ending.is_cut
        reason = ending if cut_off else UNSTATED
        self._closed = True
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
            self._feed_view("{" if cut_off or self._held else "{}")
        self.view.close(reason)
        if self._started and self.view.is_whole() and not self._bare.choose:
            self._check_nothing_is_left("".join(self._pieces) if outer is None else outer.result())

    def _pass_on_decoded(self, outer: Text) -> None:
        text = "".join(outer.out)
        outer.out.clear()
        self._pass_on(text)

    def _pass_on(self, text: str) -> None:
        if self._started:
            self._feed_view(text)
            return
        text = _skip_placeholder(self._held + text)
        self._held = ""
        if _NULL.startswith(text) or text.rstrip(_SPACE) == "{":
            self._held = text[:_HELD]
        elif text[0] == '"' and self._outer is None:
            self._outer = outer = Text(self._bare, ())
            outer.feed(text)
            self._pass_on_decoded(outer)
        elif text[0] == "{" or text[0] == "`":
            self._started = True
            self._feed_view(text)
        else:
            raise ParseError(_NOT_AN_OBJECT, text[:1])

    def _feed_view(self, text: str) -> None:
        if self._owes_brace:
            _, brace, text = text.partition("{")
            self._owes_brace = not brace
        self.view.feed(text)

    def _check_nothing_is_left(self, text: str) -> None:
        """A view skips prose after a document. Here that is the rest of a string that broke."""
        text = _skip_placeholder(text).rstrip()
        if text.startswith("`"):
            text = re.sub(r"\A`+\w*\s*", "", text).rstrip("`")
        if not text.startswith("{"):
            raise ParseError(_NOT_AN_OBJECT, text[:1])
        if _is_valid(text):
            return
        alone = DocumentView(self._bare)
        try:
            alone.feed(text)
            alone.close(UNSTATED)
        except ParseError as error:
            repeats = _Repeats(text[: error.pos])
            if alone.is_whole() and not repeats.go_on_with(text[error.pos :]):
                message = "Other text follows them, so they may have closed too early"
                raise AmbiguousError(
                    message, error.doc, error.pos, error.lineno, error.colno, (), error.partial
                ) from None


@final
class _Repeats:
    """Checks that more text is only the same arguments again, or a placeholder."""

    def __init__(self, arguments: str) -> None:
        self._expected = "".join(arguments.split()) or "{}"
        self._matched: i64 = 0

    def go_on_with(self, text: str) -> bool:
        for character in "".join(text.split()):
            if self._matched == 1 and character == "}":
                self._matched = 0
            elif character == self._expected[self._matched]:
                self._matched = (self._matched + 1) % len(self._expected)
            else:
                return False
        return True


def _is_valid(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _skip_placeholder(text: str) -> str:
    i = _after_space(text, 0)
    while i < len(text):
        end = _after_space(text, i + 1)
        if text[i] == "{" and text[end : end + 1] == "}":
            i = _after_space(text, end + 1)
        elif text[i : i + len(_NULL)] == _NULL:
            i = _after_space(text, i + len(_NULL))
        else:
            break
    return text[i:]


def _after_space(text: str, i: int) -> int:
    while i < len(text) and text[i] in _SPACE:
        i += 1
    return i
