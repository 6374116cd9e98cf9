"""One string's decoded text, as it arrives."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from partialjson.core.ending import Ending
from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.core.growing_text import GrowingText
from partialjson.core.listener import STRING
from partialjson.core.options import Settings
from partialjson.core.paths import exact_path
from partialjson.core.values import MISSING, value_at
from partialjson.views.document import DocumentView

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Text(DocumentView):
    def __init__(self, settings: Settings, path: object) -> None:
        super().__init__(settings, True)
        self._path = exact_path(path)
        self._depth: i64 = 0  # how many values are open
        self._on_path: i64 = 0  # how many of those lie along the path
        self._listening = False
        self._given = GrowingText()
        # A string that starts again, after a reset or under a repeated key, is silent until it
        # has caught up with what was given.
        self._to_repeat = ""
        self._repeated: i64 = 0

    def close(self, ending: Ending) -> None:
        super().close(ending)
        value = value_at(self.reader.shown().peek(), self._path)
        if (value if isinstance(value, str) else "") != self._given.read():
            raise self.reader.error(
                AmbiguousError, "Later text has overturned text that was already given"
            )
        if not (value is MISSING or value is None or isinstance(value, str)):
            raise self.reader.error(ParseError, f"The value at {self._path} is not a string")

    def start(self, key: str | int, kind: str) -> None:
        depth = self._depth
        self._depth += 1
        if (
            depth != self._on_path
            or depth > len(self._path)
            or (depth > 0 and key != self._path[depth - 1])
        ):
            return
        self._on_path += 1
        if depth == len(self._path) and kind == STRING:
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
        self._depth -= 1
        self._on_path = min(self._on_path, self._depth)
        self._listening = False

    def reset(self) -> None:
        self._depth = self._on_path = 0
        self._listening = False
