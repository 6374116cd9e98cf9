"""The stages of the parsers that read a reply's text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from partialjson import _views
from partialjson.core.values import MISSING, Path, same_value
from partialjson.langchain.runtime.dumping import to_json_data
from partialjson.langchain.runtime.patches import RunPatches
from partialjson.langchain.runtime.snapshots import ParserInput, RunSnapshots
from partialjson.langchain.runtime.stage import ViewStage
from partialjson.views.view import View


class FinalDocument(ViewStage):
    """Gives nothing but the final value."""

    new_view = staticmethod(_views.final_value)

    def __init__(self, options: dict[str, Any], run: RunSnapshots) -> None:
        self.view = self.new_view(options)
        super().__init__(self.view)
        self.run = run
        self.schemas = [options["schema"]] if "schema" in options else []

    def convert_last(self, outputs: Iterator[Any]) -> Iterable[Any]:
        list(outputs)
        return self.run.end(self.value(), None if self.view.is_whole() else self)

    def value(self) -> Any:
        return self.view.result() if self.schemas else self.view.reader.shown().peek()

    def is_complete(self, path: Path) -> bool:
        return is_complete(self.view, path)

    def before_validators(self, path: Path) -> Any:
        return self.view.value_at(path) if any(map(_views.moves_items, self.schemas)) else MISSING


class DocumentSnapshots(FinalDocument):
    new_view = staticmethod(_views.snapshots)

    def __init__(self, options: dict[str, Any], run: RunSnapshots) -> None:
        super().__init__(options, run)
        twin = partial(FinalDocument, {**options, "on_repair": None}, RunSnapshots())
        self._source = ParserInput(self.chunks, options, self.schemas, twin, is_text=True)

    def convert(self, outputs: Iterator[Any]) -> Iterable[Any]:
        *_, snapshot = outputs
        return self.run.add(snapshot, self._source, self.view.is_whole())

    def value(self) -> Any:
        return self.view.result()


class DocumentPatches(ViewStage):
    """With a schema, a last patch brings in whatever validation changed, such as defaults."""

    def __init__(self, options: dict[str, Any], append: bool) -> None:
        self._view = _views.patches(options, append)
        super().__init__(self._view)
        self._run = RunPatches()
        self._is_typed = "schema" in options

    def convert(self, outputs: Iterator[Any]) -> Iterable[Any]:
        return map(self._run.patch, outputs)

    def convert_last(self, outputs: Iterator[Any]) -> Iterator[Any]:
        yield from self.convert(outputs)
        if self._is_typed:
            data = to_json_data(self._view.result())
            if not same_value(self._view.value_at(()), data):
                yield self._run.root_patch(data)


def is_complete(view: View, path: Path) -> bool:
    """For a path in a validated value, whose keys may be dates or numbers that no JSON has."""
    try:
        return view.is_whole() or view.is_complete(path)
    except ValueError:
        return len(path) > 1 and is_complete(view, path[:-1])
