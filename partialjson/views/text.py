"""One string's decoded text, as it arrives."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.core.growing_text import GrowingText
from partialjson.core.listener import STRING
from partialjson.core.options import Settings
from partialjson.core.paths import Pattern, exact_path
from partialjson.core.values import MISSING, value_at
from partialjson.views.document import DocumentView
from partialjson.views.view import TEXT_OVERTURNED

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Text(DocumentView):
    def __init__(self, settings: Settings, path: object) -> None:
        super().__init__(settings, True)
        self._path = path
        exact_path(path)  # it raises if there can be several matches
        self._pattern: Final = Pattern(path)
        self._states: Final[list[int]] = []  # of each open value
        self._listening = False
        self._given = GrowingText()
        # A string that starts again, after a reset or under a repeated key, is silent until it
        # has caught up with what was given.
        self._to_repeat = ""
        self._repeated: i64 = 0

    def closed(self) -> None:
        path = self.locate(self._path)
        value = value_at(self.shown().peek(), path)
        if (value if isinstance(value, str) else "") != self._given.read():
            raise self.reader.error(AmbiguousError, TEXT_OVERTURNED)
        if not (value is MISSING or value is None or isinstance(value, str)):
            raise self.reader.error(ParseError, f"The value at {path} is not a string")

    def start(self, key: str | int, kind: str) -> None:
        states = self._states
        state = self._pattern.advance(states[-1], key) if states else self._pattern.at_root
        states.append(state)
        if kind == STRING and self._pattern.matches(state):
            self._listening = True
            self._to_repeat = self._given.read()
            self._repeated = 0

    def delta(self, text: str) -> None:
        if not self._listening:
            return
        if self._repeated < len(self._to_repeat):
            due = self._to_repeat[self._repeated : self._repeated + len(text)]
            self._repeated += len(due)
            self._listening = text.startswith(due)
            text = text[len(due) :] if self._listening else ""
        if text:
            self._given.add(text)
            self.out.append(text)

    def end(self, value: object) -> None:
        self._states.pop()
        self._listening = False

    def reset(self) -> None:
        self._states.clear()
        self._listening = False
