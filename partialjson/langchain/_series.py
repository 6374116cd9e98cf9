"""The snapshots of one run, from the first to the final value."""

from __future__ import annotations

from typing import Any

from partialjson.core.builder import Builder
from partialjson.core.values import MISSING, Path, same_value
from partialjson.langchain._outputs import OpenPath, Snapshot, as_snapshot, unmarked
from partialjson.typed.partial.models import Partial


def open_path(builder: Builder) -> Path | None:
    """The path of the innermost unfinished value, or None if the document is whole."""
    return None if builder.is_whole() else builder.path(builder.in_string)


class Series:
    def __init__(self) -> None:
        self._run = object()
        self._last: Any = MISSING

    def add(self, value: Any, open_at: OpenPath, document: object = None) -> list[Any]:
        snapshot = as_snapshot(value, self._run, open_at, document)
        if not isinstance(snapshot, (Snapshot, Partial)):
            return []  # LangChain would add a number or a tuple to what follows it
        self._last = snapshot
        return [snapshot]

    def end(self, value: Any, open_at: OpenPath = None) -> list[Any]:
        """The final value, unless the last snapshot equals it, and so becomes it."""
        last, plain = self._last, unmarked(self._last)
        if type(plain) is not type(value) or not same_value(plain, value):
            document = last.document if isinstance(last, Snapshot) else None
            return [as_snapshot(value, self._run, open_at, document)]
        if isinstance(last, Snapshot):
            last.open_path = open_at
        if isinstance(last, list):
            last[:] = value
        elif isinstance(last, dict):
            last.update(value)
        return []
