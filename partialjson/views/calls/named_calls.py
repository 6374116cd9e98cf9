"""Calls that are written as JSON with a name and arguments: one, several, or a list of them."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, Final, final

from partialjson.core.ending import UNSTATED, ending_of
from partialjson.core.errors import ParseError, TruncatedError
from partialjson.core.listener import ARRAY, OBJECT, STRING
from partialjson.core.options import Settings
from partialjson.core.repairs import Repair
from partialjson.views.calls.call import Call
from partialjson.views.calls.padding import may_become_lead, skip_separators
from partialjson.views.calls.respelling import Number, Respelling
from partialjson.views.document import DocumentView
from partialjson.views.view import SLICE

_MEMBERS: Final = {
    **dict.fromkeys(("name", "tool_name"), "name"),
    **dict.fromkeys(("arguments", "parameters", "args", "input"), "arguments"),
    **dict.fromkeys(("id", "tool_call_id"), "id"),
    **{key: key for key in ("function", "type", "index")},
}
_NOT_A_CALL: Final = "It is not a JSON object with a name and arguments"
_STOP: Final = ending_of("stop")


@final
class NamedCalls:
    """Reads the text between two markers. A fault other than a cut breaks every call in it."""

    def __init__(
        self, new_call: Callable[[], Call], options: dict[str, Any], repairs: list[Repair]
    ) -> None:
        self._new_call: Final = new_call
        own = {"extract": False, "allow_truncated": False, "parse_float": Number}
        self._settings: Final = Settings({**options, **own})
        self._repairs: Final = repairs
        self._calls: Final[list[Call]] = []
        self._written: Final[list[str]] = []
        self._document: _Document | None = None
        self._held = ""
        self._error: ValueError | None = None

    def feed(self, text: str) -> None:
        self._written.append(text)
        try:
            # In slices, so that what follows each of many documents is not copied whole.
            for start in range(0, len(text), SLICE):
                if self._error is None:
                    self._read(text[start : start + SLICE])
        except ValueError as error:
            self._error = error

    def close(self, at_marker: bool) -> None:
        try:
            if self._error is None:
                self._close(at_marker)
        except ValueError as error:
            self._error = error
        if self._error is None:
            return
        written = "".join(self._written).strip()
        # With no brace yet, it is the rest of a marker that holds the name.
        if isinstance(self._error, TruncatedError) or not (at_marker or "{" in written):
            is_in_call = len(self._calls) > 0 and not self._calls[-1].is_closed
            (self._calls[-1] if is_in_call else self._new_call()).is_cut = True
            return
        for call in self._calls or [self._new_call()]:
            call.fail(self._error, written)

    def _read(self, text: str) -> None:
        while text:
            document = self._document
            if document is None:
                text = skip_separators(self._held + text)
                self._held = ""
                if not text.startswith(("{", "[")):
                    if not may_become_lead(text):
                        raise ParseError(_NOT_A_CALL, text[:1])
                    self._held = text
                    return
                document = self._document = _Document(self._settings, self._begin)
            try:
                document.read(text)
                return
            except ParseError as error:
                text = self._rest_after(document, error)

    def _close(self, at_marker: bool) -> None:
        while self._document is not None:
            document = self._document
            # A closing marker vouches for the closers around the arguments, never for their own.
            is_vouched = at_marker and document.has_arguments()
            try:
                document.close(_STOP if is_vouched else UNSTATED)
                self._end_document(document)
            except ParseError as error:
                self._read(self._rest_after(document, error))
        if self._held or not self._calls:
            raise (ParseError if at_marker else TruncatedError)(_NOT_A_CALL)

    def _rest_after(self, document: _Document, error: ParseError) -> str:
        if not document.is_whole():
            raise error
        self._end_document(document)
        return "".join(document.pieces)[max(error.pos, 1) :]

    def _end_document(self, document: _Document) -> None:
        self._document = None
        self._repairs.extend(document.repairs())
        if document.fault:
            raise ParseError(document.fault)

    def _begin(self) -> Call:
        self._calls.append(self._new_call())
        return self._calls[-1]


@final
class _Document(DocumentView):
    """Gives each call its name and id, and its arguments as text again."""

    def __init__(self, settings: Settings, begin: Callable[[], Call]) -> None:
        super().__init__(settings, True)
        self.pieces: Final[list[str]] = []
        self.fault = ""
        self._begin: Final = begin
        self._call: Call | None = None
        self._open: Final[list[str]] = []  # what each open value outside the arguments is
        self._seen: Final[set[str]] = set()
        self._arguments: Final = Respelling()

    def read(self, text: str) -> None:
        self.pieces.append(text)
        try:
            self.feed(text)
        finally:
            self._pass_on()

    def has_arguments(self) -> bool:
        return "arguments" in self._seen and not self._arguments.is_open()

    def start(self, key: str | int, kind: str) -> None:
        role = "arguments" if self._arguments.is_open() else self._role(key, kind)
        if role == "arguments":
            self._arguments.start(key, kind)
        else:
            self._open.append(role)

    def delta(self, text: str) -> None:
        if self._arguments.is_open():
            self._arguments.delta(text)

    def end(self, value: object) -> None:
        if self._arguments.is_open():
            self._arguments.end(value)
        else:
            self._take(self._open.pop(), value)

    def scalar(self, key: str | int, value: object) -> None:
        role = "arguments" if self._arguments.is_open() else self._role(key, "")
        if role == "arguments":
            self._arguments.scalar(key, value)
        else:
            self._take(role, value)

    def _role(self, key: str | int, kind: str) -> str:
        parent = self._open[-1] if self._open else ""
        if not parent and kind == ARRAY:
            return "list"
        if parent in ("", "list") and kind == OBJECT:
            self._call = self._begin()
            self._seen.clear()
            return "call"
        if parent not in ("call", "function"):
            return self._refuse(_NOT_A_CALL)
        role = _MEMBERS.get(str(key), "")
        if not role or role in self._seen:
            return self._refuse(f"It has {json.dumps(key)} beside its name and arguments")
        self._seen.add(role)
        due = OBJECT if role == "function" else STRING if role == "name" else kind
        return role if kind == due else self._refuse(_NOT_A_CALL)

    def _refuse(self, fault: str) -> str:
        self.fault = self.fault or fault
        return "other"

    def _take(self, role: str, value: object) -> None:
        call = self._call
        if call is None:
            return
        if role == "name":
            call.extend_name(str(value))
        elif role == "id" and value is not None:
            call.id = str(value)
        elif role == "call":
            self._pass_on()
            call.is_closed = True

    def _pass_on(self) -> None:
        if self._call is not None and self._arguments.pieces:
            self._call.feed("".join(self._arguments.pieces), False)
            self._arguments.pieces.clear()
