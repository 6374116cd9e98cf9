"""`loads` under a schema."""

from __future__ import annotations

from typing import Any

from partialjson.core.ending import Ending
from partialjson.core.options import Settings
from partialjson.core.values import MISSING
from partialjson.typed.align.numbers import may_lose_digits
from partialjson.typed.guide import NOT_AT_ALL, SchemaGuide
from partialjson.typed.schema.schema import Schema
from partialjson.typed.validate.errors import SpellingNeeded
from partialjson.typed.validate.schemas import schema_of
from partialjson.views.document import DocumentView


def load(text: Any, is_bare: bool, given: object, settings: Settings, ending: Ending) -> Any:
    """If `is_bare`, the text is read as it stands provided that it is valid JSON."""
    schema = schema_of(given)
    if not (schema.has_decimals and may_lose_digits(text)):
        if is_bare and not _has_hidden_repair(text, settings):
            value = schema.validate_if_exact(text, settings.context)
            if value is not MISSING:
                return value
        try:
            return _read(text, schema, settings, ending)
        except SpellingNeeded:
            pass
    settings.read_valid = None
    return _read(text, schema, settings, ending)


def _has_hidden_repair(text: Any, settings: Settings) -> bool:
    """pydantic takes `NaN` without a word, which matters where repairs are watched or banned."""
    if settings.repair and settings.on_repair is None:
        return False
    if isinstance(text, str):
        return "NaN" in text or "Infinity" in text
    return b"NaN" in text or b"Infinity" in text


def _read(text: object, schema: Schema, settings: Settings, ending: Ending) -> Any:
    view = DocumentView(settings)
    view.guide = guide = SchemaGuide(view.reader, schema, NOT_AT_ALL)
    view.feed(text)
    view.close(ending)
    return guide.take_result()
