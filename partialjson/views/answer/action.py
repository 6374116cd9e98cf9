"""A JSON object in an agent's reply, which may be `{"action": "Final Answer", ...}`."""

from __future__ import annotations

import json
from typing import Final, final

from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.core.listener import STRING
from partialjson.core.options import Settings
from partialjson.core.values import MISSING, value_at
from partialjson.views.document import DocumentView

_NAME: Final = "action"
_INPUT: Final = "action_input"


@final
class Action(DocumentView):
    """`out` gathers the input, or with `verbatim` the JSON. It is to be shown once `is_final`."""

    def __init__(self, settings: Settings, verbatim: bool) -> None:
        super().__init__(settings, True)
        self.is_final = False
        self.is_over = False
        self._verbatim = verbatim
        self._unshown: list[str] = []
        self._may_have_closed = False
        self._pieces: list[str] = []
        self._depth = 0
        self._member: str | int = ""  # of the root
        self._in_text = False
        self._input: list[str] = []
        self._input_is_repeat = False

    def read(self, piece: str) -> str:
        """Read a piece with no `}` but at its end. Returns what turned out to follow the object."""
        if not self._verbatim:
            return self._read(piece)
        # One character at a time, so that what is shown of broken JSON is the same for any chunks.
        for i, character in enumerate(piece):
            after = self._read(character)
            if self.is_over:
                return after + piece[i + 1 :]
        return ""

    def _read(self, piece: str) -> str:
        self._pieces.append(piece)
        after = ""
        try:
            self.feed(piece)
            self.is_over = piece.endswith("}") and self.is_whole()
        except ParseError as error:
            if self.is_final and not self.is_whole():
                raise
            self.is_over = True
            after = "".join(self._pieces)[max(error.pos, 1) :]
        if self._verbatim:
            self._show_json(piece, len(after))
        return after

    def close(self, ending: Ending) -> None:
        super().close(ending)
        if self._verbatim:
            self._show_json("", 0)

    def changed(self) -> None:
        self._may_have_closed = False

    def _show_json(self, piece: str, surplus: int) -> None:
        """A mended object can be known to have closed only some way past its last brace."""
        if self.is_whole():
            text = "".join(self._unshown) + piece
            text = text[: max(len(text) - surplus, 0)]
            self.out.append(text[: max(text.rfind("}"), text.rfind("]")) + 1])
            self._unshown.clear()
            return
        self._unshown.append(piece)
        if not self._may_have_closed:
            self.out.extend(self._unshown)
            self._unshown.clear()
        self._may_have_closed = self._may_have_closed or piece.endswith(("}", "]"))

    def check(self) -> None:
        """Raise unless the whole object agrees with what was given while it was open."""
        action = self.reader.shown().peek()
        answer = value_at(action, (_INPUT,))
        if answer is MISSING and self.is_whole():
            raise self.reader.error(ParseError, f"The final answer has no {_INPUT}")
        if not _is_final(action.get(_NAME)) or (
            self._input_is_repeat and _spelled(answer) != "".join(self._input)
        ):
            raise self.reader.error(AmbiguousError, "A repeated key has changed the final answer")

    def start(self, key: str | int, kind: str) -> None:
        self._depth += 1
        if self._depth == 2:
            self._member = key
            self._in_text = key == _INPUT and kind == STRING

    def delta(self, text: str) -> None:
        if self._in_text:
            self._add_input(text)

    def end(self, value: object) -> None:
        self._depth -= 1
        if self._in_text:
            self._in_text = False
        else:
            self.scalar(self._member, value)

    def scalar(self, key: str | int, value: object) -> None:
        if self._depth != 1:
            return
        if key == _INPUT:
            self._add_input(_spelled(value))
        elif key == _NAME and _is_final(value):
            self.is_final = True

    def replace(self, old: object) -> None:
        if self._depth == 1 and self.reader.shown().top.key == _INPUT:
            self._input_is_repeat = True

    def _add_input(self, text: str) -> None:
        if not self._input_is_repeat:
            self._input.append(text)
            if not self._verbatim:
                self.out.append(text)


def _is_final(name: object) -> bool:
    return isinstance(name, str) and "".join(name.lower().replace("_", "").split()) == "finalanswer"


def _spelled(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
