"""The calls that a model writes in its text, between the markers of its family."""

from __future__ import annotations

from typing import Any, Final, final

from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError, ParseError, TruncatedError
from partialjson.core.markup import split
from partialjson.core.markup.marker import NAMED_CALLS, NOT_JSON
from partialjson.core.markup.split import Piece, Splitter, TextCall
from partialjson.core.options import Settings
from partialjson.core.repairs import Repair
from partialjson.views.calls.call import Call, Status, Table
from partialjson.views.calls.named_calls import NamedCalls
from partialjson.views.view import SEVERAL_MESSAGES

_MAY_BE_A_DRAFT: Final = "Words follow it in a cut-off reply, so it may be a draft in reasoning"
_MAY_BE_QUOTED: Final = "It is in a code fence that is never closed, so it may only be quoted"


@final
class TextCalls:
    """Adds them to the table if `is_on`, and otherwise only notes the first.

    They stay open until the reply ends, since a closing tag may yet show them to be reasoning.
    """

    def __init__(self, table: Table, options: dict[str, Any], is_on: bool) -> None:
        self.repairs: Final[list[Repair]] = []
        self.ends_in_reasoning = False
        self._table: Final = table
        self._options: Final = options
        self._is_on: Final = is_on
        self._splitter: Splitter | None = None
        self._unread: TextCall | None = None
        self._calls: Final[list[Call]] = []
        self._earlier = 0  # how many of those are of earlier messages
        self._spoken_after = 0  # how many of them words have followed
        self._not_json: TextCall | None = None  # any later call may be part of its text
        self._open: Call | NamedCalls | None = None

    def feed(self, chunk: object) -> None:
        splitter = self._splitter
        if splitter is None:
            # The limits are each call's own.
            markup = {"reasoning": self._options.get("reasoning", ())}
            splitter = self._splitter = Splitter(Settings(markup))
        splitter.feed(chunk)
        self._read(splitter.pieces)

    def switch_message(self, resumed: bool) -> None:
        if resumed and self._is_on:
            raise AmbiguousError(SEVERAL_MESSAGES)
        self._end_text(False)
        self._earlier = len(self._calls)
        self._not_json = None

    def withdraw(self) -> None:
        self._splitter = None
        self._withdraw_calls()

    def close(self, ending: Ending) -> list[Call]:
        """The calls, for the caller to finish."""
        drafts = self._calls[self._earlier : self._spoken_after] if ending.is_cut else []
        self._end_text(ending.is_cut)
        for call in drafts:
            if call.status is Status.OPEN:
                call.fail(TruncatedError(ending.explain(_MAY_BE_A_DRAFT)))
        return self._calls

    def refuse_unread_call(self) -> None:
        written = self._unread
        if written is not None:
            if written.body == NOT_JSON:
                raise _not_json(written)
            raise ParseError(
                f"The reply writes a tool call in its text, as {written.family} does "
                "(in_text=True reads such calls)"
            )

    def _read(self, pieces: list[Piece]) -> None:
        for piece in pieces:
            kind, written, body = piece.kind, piece.call, self._open
            if kind == split.WAS_REASONING:
                self._withdraw_calls()
            elif kind == split.CONTENT and not piece.text.isspace():
                self._spoken_after = len(self._calls)
            elif kind == split.CALL_START and written is not None:
                self._begin(written)
            elif kind == split.CALL_END:
                self._end_call(True)
            elif kind == split.CALL_TEXT and isinstance(body, Call):
                body.feed(piece.text, False)
                if written is not None and written.body == NOT_JSON and piece.text.strip():
                    self._not_json = written
            elif kind == split.CALL_TEXT and isinstance(body, NamedCalls):
                body.feed(piece.text)
        pieces.clear()

    def _begin(self, written: TextCall) -> None:
        if not self._is_on:
            self._unread = self._unread or written
        elif written.body == NAMED_CALLS and self._not_json is None:
            self._open = NamedCalls(self._new_call, self._options, self.repairs)
        else:
            self._open = call = self._new_call()
            call.id = written.id
            if written.name:
                call.extend_name(written.name)
            if written.body == NOT_JSON:
                call.fail(_not_json(written))
            elif self._not_json is not None:
                call.fail(_not_json(self._not_json))

    def _new_call(self) -> Call:
        if self._calls:
            self._calls[-1].announce()
        self._calls.append(self._table.begin())
        return self._calls[-1]

    def _end_call(self, at_marker: bool) -> None:
        body, self._open = self._open, None
        if isinstance(body, NamedCalls):
            body.close(at_marker)
        elif body is not None:
            body.is_closed = at_marker
            body.is_cut = not (at_marker or body.raw.strip())

    def _end_text(self, is_cut: bool) -> None:
        splitter, self._splitter = self._splitter, None
        if splitter is not None:
            splitter.close(True)
            self.ends_in_reasoning = splitter.is_in_reasoning()
            if splitter.pieces and splitter.pieces[0].kind == split.CALL_TEXT:
                del splitter.pieces[0]  # it was held back, so it is half a marker
            self._read(splitter.pieces)
            if self._is_on and not is_cut and splitter.has_call_in_open_fence():
                self._new_call().fail(AmbiguousError(_MAY_BE_QUOTED))
        self._end_call(False)

    def _withdraw_calls(self) -> None:
        for call in self._calls[self._earlier :]:
            call.withdraw()
        del self._calls[self._earlier :]
        self._unread = self._not_json = self._open = None
        self._spoken_after = 0


def _not_json(written: TextCall) -> ParseError:
    return ParseError(f"The call is written in {written.family} format, which is not JSON")
