"""The base of the views that read the reply's text, as its markup splits it."""

from __future__ import annotations

from typing import Any, Final

from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.core.markup.split import Piece, Splitter
from partialjson.core.options import Settings
from partialjson.views.view import SEVERAL_MESSAGES, View


class SplitView(View):
    """It gives text, and reads one message after another."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings: Final = settings
        self.splitter = Splitter(settings)
        self.given: Final[list[str]] = []

    def read_piece(self, piece: Piece) -> None:
        raise NotImplementedError

    def give(self, text: str) -> None:
        if text:
            self.given.append(text)
            self.out.append(text)

    def feed(self, chunk: object) -> None:
        try:
            self.splitter.feed(chunk)
        finally:
            self._read_pieces()

    def close(self, ending: Ending) -> None:
        self.end_text(ending.is_cut)

    def switch_message(self, resumed: bool) -> None:
        if resumed:
            raise self.error(AmbiguousError, SEVERAL_MESSAGES)
        self.end_text(False)
        self.start_over()

    def withdraw_text(self) -> None:
        self.start_over()

    def start_over(self) -> None:
        self.splitter = Splitter(self.settings)

    def end_text(self, is_cut: bool) -> None:
        try:
            self.splitter.close(is_cut)
        finally:
            self._read_pieces()

    def result(self) -> Any:
        return "".join(self.given)

    def error(self, kind: type[ParseError], message: str) -> ParseError:
        return self.splitter.error(kind, message, "".join(self.given) or None)

    def _read_pieces(self) -> None:
        pieces = self.splitter.pieces
        for piece in pieces:
            self.read_piece(piece)
        pieces.clear()
