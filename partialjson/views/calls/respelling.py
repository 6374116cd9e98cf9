"""Writes a value as JSON text again while it is being read."""

from __future__ import annotations

import json
from json.encoder import encode_basestring
from typing import Final, final

from partialjson.core.document_listener import DocumentListener
from partialjson.core.listener import ARRAY, OBJECT


@final
class Number:
    """As `parse_float`, it keeps every digit for whoever reads the text."""

    def __init__(self, text: str) -> None:
        self.text: Final = text


@final
class Respelling(DocumentListener):
    def __init__(self) -> None:
        self.pieces: Final[list[str]] = []
        self._closers: Final[list[str]] = []
        self._is_first = True

    def is_open(self) -> bool:
        return len(self._closers) > 0

    def start(self, key: str | int, kind: str) -> None:
        opener, closer = "{}" if kind == OBJECT else "[]" if kind == ARRAY else '""'
        self._add(key, opener)
        self._closers.append(closer)
        self._is_first = True

    def delta(self, text: str) -> None:
        if "\f" in text or "\b" in text:  # their short escapes could be taken for LaTeX
            self.pieces.extend([f"\\u{ord(c):04x}" if c in "\f\b" else _spell(c) for c in text])
        else:
            self.pieces.append(_spell(text))

    def end(self, value: object) -> None:
        self.pieces.append(self._closers.pop())
        self._is_first = False

    def scalar(self, key: str | int, value: object) -> None:
        self._add(key, value.text if isinstance(value, Number) else json.dumps(value))
        self._is_first = False

    def _add(self, key: str | int, text: str) -> None:
        if self.is_open():
            name = f'"{_spell(key)}": ' if isinstance(key, str) else ""
            text = name + text if self._is_first else ", " + name + text
        self.pieces.append(text)


def _spell(text: str) -> str:
    return encode_basestring(text)[1:-1]
