"""The pumps behind the parsers that read a reply's text."""

from __future__ import annotations

from typing import Any, cast

from partialjson import _views
from partialjson.core.values import same_value
from partialjson.langchain._outputs import UNSETTLED, Patch, as_snapshot, root_patch
from partialjson.langchain._pump import ViewPump
from partialjson.langchain._schemas import Schema, to_json_data
from partialjson.langchain._series import Series, open_path
from partialjson.views.view import DocumentView


class FinalValue(ViewPump):
    """Gives nothing but the final value."""

    def __init__(self, options: dict[str, Any], schema: Schema | None) -> None:
        super().__init__(_views.final_value(schema.options(options) if schema else options))
        self._schema = schema

    def take_last(self) -> list[Any]:
        value = self.view.result()
        if self._schema is not None:
            return [self._schema.finish(value)]
        cut_at = open_path(cast(DocumentView, self.view).reader.shown())
        return [value if cut_at is None else as_snapshot(value, self, cut_at)]


class PlainSnapshots(ViewPump):
    def __init__(self, options: dict[str, Any]) -> None:
        super().__init__(_views.snapshots(options))
        self._reader = cast(DocumentView, self.view).reader
        self._series = Series()

    def take(self) -> list[Any]:
        value = super().take()[-1]
        builder = self._reader.shown()
        # A number or a literal cannot carry the mark that keeps LangChain from adding it to a
        # later document, so it waits for the end.
        if not (builder.has_value() and isinstance(value, (dict, list, str))):
            return []
        return self._series.add(value, open_path(builder) or (), builder)

    def take_before_error(self) -> list[Any]:
        return []  # the builder has moved on, and no longer tells what in them is whole

    def take_last(self) -> list[Any]:
        return self._series.end(self.view.result(), open_path(self._reader.shown()))


class TypedSnapshots(ViewPump):
    def __init__(self, options: dict[str, Any], schema: Schema) -> None:
        super().__init__(_views.snapshots(schema.options(options)))
        self._series = Series()

    def take(self) -> list[Any]:
        return self._series.add(super().take()[-1], UNSETTLED)

    def take_before_error(self) -> list[Any]:
        return []

    def take_last(self) -> list[Any]:
        return self._series.end(self.view.result())


class Patches(ViewPump):
    """With a schema, a last patch brings in whatever validation changed, such as defaults."""

    def __init__(self, options: dict[str, Any], schema: Schema | None, append: bool) -> None:
        super().__init__(_views.patches(schema.options(options) if schema else options, append))
        self._schema = schema

    def take(self) -> list[Any]:
        return [Patch(operations) for operations in super().take()]

    def take_last(self) -> list[Any]:
        if self._schema is None:
            return self.take()
        data = to_json_data(self._schema.finish(self.view.result()))
        sent = cast(DocumentView, self.view).reader.shown().peek()
        return self.take() + ([] if same_value(sent, data) else [root_patch(data)])
