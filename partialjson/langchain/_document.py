"""The pumps behind the parsers that read a reply's text."""

from __future__ import annotations

from typing import Any, cast

from pydantic import ValidationError

from partialjson import _views
from partialjson._loads import loads
from partialjson.core.errors import ParseError
from partialjson.core.values import MISSING, same_value
from partialjson.langchain._dumping import to_json_data
from partialjson.langchain._errors import translate
from partialjson.langchain._outputs import Patch, Unsettled, as_snapshot, root_patch
from partialjson.langchain._pump import ViewPump
from partialjson.langchain._series import Series, open_path
from partialjson.views.document import DocumentView
from partialjson.views.view import View


def loaded(reply: object, options: dict[str, Any]) -> Any:
    """The value of a whole text by `loads`, or `MISSING` if the way that it ended may matter."""
    if options["allow_truncated"] or not isinstance(reply, str):
        return MISSING
    try:
        return loads(reply, **options)
    except ParseError:
        return MISSING
    except ValidationError as error:
        raise translate(error, [reply]) from error


class _DocumentPump(ViewPump):
    def __init__(self, view: View, options: dict[str, Any]) -> None:
        super().__init__(view)
        self.reader = cast(DocumentView, view).reader
        self.is_typed = "schema" in options


class FinalValue(_DocumentPump):
    """Gives nothing but the final value."""

    def __init__(self, options: dict[str, Any]) -> None:
        super().__init__(_views.final_value(options), options)

    def take_last(self) -> list[Any]:
        builder = self.reader.shown()
        value = self.view.result() if self.is_typed else builder.peek()  # nothing shares it
        cut_at = open_path(builder)
        return [value if cut_at is None else as_snapshot(value, self, cut_at)]


class Snapshots(_DocumentPump):
    def __init__(self, options: dict[str, Any]) -> None:
        super().__init__(_views.snapshots(options), options)
        self._series = Series()
        self._unsettled = Unsettled(options.get("schema"))

    def take(self) -> list[Any]:
        value = super().take()[-1]
        builder = self.reader.shown()
        if not builder.has_value():
            return []
        open_at = self._unsettled if self.is_typed else open_path(builder) or ()
        return self._series.add(value, open_at, builder)

    def take_before_error(self) -> list[Any]:
        return []  # the builder has moved on, and no longer tells what in them is whole

    def take_last(self) -> list[Any]:
        return self._series.end(self.view.result(), open_path(self.reader.shown()))


class Patches(_DocumentPump):
    """With a schema, a last patch brings in whatever validation changed, such as defaults."""

    def __init__(self, options: dict[str, Any], append: bool) -> None:
        super().__init__(_views.patches(options, append), options)

    def take(self) -> list[Any]:
        return [Patch(operations) for operations in super().take()]

    def take_last(self) -> list[Any]:
        patches = self.take()
        if self.is_typed:
            data = to_json_data(self.view.result())
            if not same_value(self.reader.shown().peek(), data):
                patches.append(root_patch(data))
        return patches
