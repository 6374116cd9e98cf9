"""The reply's own words, and apart from them its reasoning."""

from __future__ import annotations

from typing import Any, Final, final

from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError, TruncatedError
from partialjson.core.markup import split
from partialjson.core.markup.split import Piece
from partialjson.core.options import Settings
from partialjson.views.split_view import SplitView
from partialjson.views.view import REASONING

_WAS_REASONING: Final = (
    "A closing tag shows that the text already given was only reasoning; if the prompt opens the "
    "reasoning, put its opening tag before the chunks"
)


@final
class Content(SplitView):
    """Gives all that was written, even of a cut-off reply. That has no `result`, though."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._has_spoken = False  # in this message
        self._has_called = False  # since it last spoke
        self._cut: Ending | None = None

    def read_piece(self, piece: Piece) -> None:
        if piece.kind == split.CONTENT:
            self.give(piece.text)
            if not piece.text.isspace():
                self._has_spoken, self._has_called = True, False
        elif piece.kind == split.CALL_START:
            self._has_called = True
        elif piece.kind == split.WAS_REASONING and self._has_spoken:
            raise self.error(AmbiguousError, _WAS_REASONING)

    def feed_commentary(self, text: str) -> None:
        self.give(text)

    def feed_call(
        self, message: int, index: object, id: str, name: str, fragment: str, namespace: str = ""
    ) -> None:
        self._has_called = True

    def start_over(self) -> None:
        super().start_over()
        self._has_spoken = False

    def withdraw_text(self) -> None:
        if self._has_spoken:
            raise self.error(AmbiguousError, "The provider has withdrawn text that was given")
        super().withdraw_text()

    def close(self, ending: Ending) -> None:
        super().close(ending)
        is_cut = ending.is_cut or self.splitter.is_in_reasoning()
        if is_cut and not (self._has_called or self.settings.allow_truncated):
            self._cut = ending

    def result(self) -> Any:
        if self._cut is not None:
            message = self._cut.explain("The reply's text is cut off")
            raise self.error(TruncatedError, message + " (allow_truncated=True accepts that)")
        return super().result()


@final
class ReasoningText(SplitView):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._said: Final[list[str]] = []  # which a closing tag may yet show to be reasoning

    def read_piece(self, piece: Piece) -> None:
        if piece.kind == split.REASONING:
            self.give(piece.text)
        elif piece.kind == split.WAS_REASONING:
            self.give("".join(self._said))
            self._said.clear()
        elif piece.kind != split.MARKER:
            self._said.append(piece.text)

    def scope(self) -> int:
        return REASONING

    def feed_reasoning(self, text: str) -> None:
        self.give(text)

    def start_over(self) -> None:
        super().start_over()
        self._said.clear()
