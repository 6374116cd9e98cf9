"""The views whose outputs are typed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from pydantic_core import ValidationError

from partialjson.core.builder import Builder
from partialjson.core.options import Settings
from partialjson.core.reader import Reader
from partialjson.core.repairs import Place
from partialjson.core.values import MISSING, Path
from partialjson.typed.guide import AS_SNAPSHOTS, SchemaGuide, written_document
from partialjson.typed.partial.equality import same_partial
from partialjson.typed.schema.schema import Schema
from partialjson.typed.validate.validator import Validator
from partialjson.views.document import DocumentView


@final
class TypedSnapshots(DocumentView):
    def __init__(self, settings: Settings, schema: Schema) -> None:
        super().__init__(settings)
        self._guide: Final = SchemaGuide(self.reader, schema, AS_SNAPSHOTS)
        self.guide = self._guide
        self._last: Any = MISSING

    def feed(self, chunk: object) -> None:
        if self._guide.feed(chunk):
            self._show()

    def changed(self) -> None:
        if not self.reader.closed:  # else the final value is next
            self._show()

    def closed(self) -> None:
        value = self.result()
        last = self._last
        if type(last) is not type(value) or not same_partial(last, value, False):
            self.out.append(value)
        elif type(last) is list:  # nothing else will share its parts now
            last[:] = value
        elif type(last) is dict or type(last) is set:
            last.clear()
            last.update(value)
        elif not same_partial(last, value, True):
            self.out.append(value)

    def _show(self) -> None:
        snapshot = self._guide.value()
        if snapshot is MISSING:
            return
        if self.reader.revised:
            self.reader.revised = False
            if same_partial(snapshot, self._last, False):
                return
        self._last = snapshot
        self.out.append(snapshot)


@final
class PartValidator:
    """Validates each item or document of a reply, and lists its alignments as the reader's own."""

    def __init__(
        self, reader: Reader, schema: Schema, on_invalid: Callable[[Any], object] | None = None
    ) -> None:
        self._reader: Final = reader
        self._validator: Final = Validator(schema, reader.scan.settings)
        self._on_invalid: Final = on_invalid

    def item(self, item: object, path: Path) -> Any:
        validation = self._validator.validate(item)
        shown = self._reader.ranking.shown
        assert shown is not None
        for kind, inner in validation.alignment.repairs:
            place: Place | None = None
            for key in path + inner:
                place = Place(place, key)
            shown.repairs.add(kind, shown.pos, place)
        try:
            return validation.result(path)
        except ValidationError as error:
            if self._on_invalid is None:
                raise
            self._on_invalid(error)
            return MISSING

    def document(self, builder: Builder) -> Any:
        return self.item(written_document(builder), ())
