"""Tells which of a path's matches in a snapshot are whole, before the final value has come."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from partialjson import _views
from partialjson._pipeline import Pipeline
from partialjson.core.options import Settings
from partialjson.core.paths import Pattern
from partialjson.core.values import MISSING, Path, plain_copy, same_value
from partialjson.langchain.runtime.parts import is_json, is_single, is_unordered, part_at
from partialjson.langchain.runtime.snapshots import Mark, ParserInput
from partialjson.langchain.steps.walk import Walk, comes_last
from partialjson.views.items import Items

Matches = Iterable[tuple[Path, Any]]


class EarlyMatches:
    """After one of our parsers, it reads that parser's chunks again, up to each snapshot.

    For plain JSON in text, the items view then has the matches. Models and lists of calls have
    a shape of their own, so they are walked, as the snapshots of any other parser are.
    """

    def __init__(self, path: str | Path) -> None:
        self._path = path
        self._walk = Walk(Pattern(path))
        self._source: ParserInput | None = None
        self._reader: Any = None
        self._chunks_read = 0
        self._before: Any = MISSING
        self._now: Any = MISSING

    def push(self, snapshot: Any, mark: Mark | None) -> Matches:
        if snapshot is self._now:
            return ()
        self._before, self._now = self._now, snapshot
        if mark is None:
            is_followed = isinstance(snapshot, (dict, list))
            return self._walk.matches(snapshot, self._has_stayed_put) if is_followed else ()
        source = mark.source
        if self._source is None and source is not None:
            self._source, self._reader = source, self._reader_for(source)
        if source is None or source is not self._source or self._reader is None:
            return ()
        chunks = source.chunks[self._chunks_read : mark.chunks_read]
        self._chunks_read += len(chunks)
        if isinstance(self._reader, Pipeline):
            self._before = MISSING  # a wide snapshot is copied for as long as we hold an older one
            return self._read_items(self._reader, chunks)
        for chunk in chunks:
            list(self._reader.push(chunk))
        return self._walk.matches(snapshot, self._is_final if source.schemas else self._is_complete)

    def _reader_for(self, source: ParserInput) -> Any:
        if source.is_text and not source.schemas:
            settings = Settings({**source.options, "on_repair": None})
            view = Items(settings, self._path, False, lambda item, path: (path, plain_copy(item)))
            return Pipeline(view)
        return source.new_stage() if all(map(_views.keeps_values, source.schemas)) else None

    def _read_items(self, pipeline: Pipeline, chunks: list[Any]) -> Iterator[tuple[Path, Any]]:
        for chunk in chunks:
            pipeline.push(chunk)
            while pipeline.has_output():
                path, item = pipeline.take()
                if same_value(part_at(self._now, path), item):  # a step between may change it
                    yield path, item

    def _is_complete(self, path: Path, part: Any, is_match: bool) -> bool:
        return bool(self._reader.is_complete(path))

    def _is_final(self, path: Path, part: Any, is_match: bool) -> bool:
        """A model or other container may yet gain defaults, and a set has no order to walk in."""
        if is_match and not (is_single(part) and same_value(part_at(self._before, path), part)):
            return False
        if part is None and path and isinstance(path[-1], int):  # it may stand for an invalid item
            return False
        is_complete = self._is_complete(path, part, is_match)
        return is_complete and not is_unordered(part_at(self._now, path[:-1]))

    def _has_stayed_put(self, path: Path, part: Any, is_match: bool) -> bool:
        """Another parser does not say what is open. What is not last, and stays put, is whole."""
        before = self._before
        return (
            not comes_last(before, path)
            and same_value(part_at(before, path), part)
            and (not is_match or is_json(part))
        )
