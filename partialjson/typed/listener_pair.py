"""Lets a second listener hear a document."""

from __future__ import annotations

from typing import final

from partialjson.core.builder import Builder
from partialjson.core.document_listener import DocumentListener


@final
class ListenerPair(DocumentListener):
    def __init__(self, first: DocumentListener, second: DocumentListener) -> None:
        self._first = first
        self._second = second

    def begin(self, builder: Builder) -> None:
        self._first.begin(builder)
        self._second.begin(builder)

    def start(self, key: str | int, kind: str) -> None:
        self._first.start(key, kind)
        self._second.start(key, kind)

    def delta(self, text: str) -> None:
        self._first.delta(text)
        self._second.delta(text)

    def end(self, value: object) -> None:
        self._first.end(value)
        self._second.end(value)

    def scalar(self, key: str | int, value: object) -> None:
        self._first.scalar(key, value)
        self._second.scalar(key, value)

    def replace(self, old: object) -> None:
        self._first.replace(old)
        self._second.replace(old)

    def reset(self) -> None:
        self._first.reset()
        self._second.reset()
