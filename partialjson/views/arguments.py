"""One tool call's argument text, cleared of the ways in which servers garble it."""

from __future__ import annotations

from typing import Final, final

from partialjson.core.errors import AmbiguousError, ParseError, TruncatedError
from partialjson.core.options import Settings
from partialjson.views.text import Text
from partialjson.views.view import View

_SPACE: Final = " \t\r\n"
_NULL: Final = "null"


@final
class Arguments:
    """Feeds `view` one JSON object: without a leading `{}`, and decoded if it came as a string."""

    def __init__(self, view: View, settings: Settings) -> None:
        self.view = view
        self._settings = settings
        self._started = False
        self._held = ""  # the start of what may be a placeholder
        self._outer: Text | None = None  # reads the string that arguments encoded twice are in
        self._closed = False
        self._pieces: list[str] = []
        self._whole = ""
        self._repeated = 0

    def feed(self, fragment: str) -> None:
        if self._closed:
            self._check_repeat(fragment)
            return
        self._pieces.append(fragment)
        if self._outer is None:
            self._pass_on(fragment)
        else:
            self._outer.feed(fragment)
            self._pass_on_decoded(self._outer)

    def is_whole(self) -> bool:
        return self.view.is_whole() and (self._outer is None or self._outer.is_whole())

    def close(self, cut_off: bool) -> None:
        # Never "stop", which would mend missing closers: some servers report it for a cut-off call.
        reason = "length" if cut_off else None
        self._closed = True
        outer = self._outer
        if outer is not None:
            try:
                outer.close(reason)
            except TruncatedError:
                if self.view.is_whole():
                    raise
                cut_off = True
            self._pass_on_decoded(outer)
        if not self._started:
            self.view.feed("{" if cut_off or self._held else "{}")
        self.view.close(reason)

    def _pass_on_decoded(self, outer: Text) -> None:
        text = "".join(outer.out)
        outer.out.clear()
        self._pass_on(text)

    def _pass_on(self, text: str) -> None:
        if self._started:
            self.view.feed(text)
            return
        text = self._skip_placeholder(self._held + text)
        self._held = ""
        if _NULL.startswith(text) or text.rstrip(_SPACE) == "{":
            self._held = text.rstrip(_SPACE)
        elif text[0] == '"' and self._outer is None:
            self._outer = outer = Text(self._settings, ())
            outer.feed(text)
            self._pass_on_decoded(outer)
        elif text[0] == "{" or (text[0] == "`" and self._settings.extract):
            self._started = True
            self.view.feed(text)
        else:
            raise ParseError("They are not a JSON object", text[:1])

    def _skip_placeholder(self, text: str) -> str:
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

    def _check_repeat(self, fragment: str) -> None:
        """Arguments that were given as whole may be sent again, but may not change."""
        if self._pieces:
            self._whole = "".join("".join(self._pieces).split()).removeprefix("{}") or "{}"
            self._pieces = []
        text = "".join(fragment.split())
        if text == "{}" and self._repeated == 0:
            return
        for character in text:
            if character != self._whole[self._repeated]:
                raise AmbiguousError("More of them came after the call was given as done")
            self._repeated = (self._repeated + 1) % len(self._whole)


def _after_space(text: str, i: int) -> int:
    while i < len(text) and text[i] in _SPACE:
        i += 1
    return i
