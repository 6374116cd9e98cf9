"""`loads` under a schema."""

from __future__ import annotations

import re
from typing import Any, Final

from jiter import from_json
from pydantic_core import ValidationError

from partialjson.core.ending import UNSTATED
from partialjson.core.options import Settings
from partialjson.core.values import MISSING
from partialjson.typed.schema.schema import schema_of
from partialjson.typed.views import Validated
from partialjson.views.document import DocumentView

# The start of any string that holds JSON, and of a few that do not.
_MAY_BE_ENCODED: Final = re.compile(rb'"(?:[\[{]|\\[nrtu]| +[\[{\\])')


def load(text: Any, is_bare: bool, schema: object, settings: Settings) -> Any:
    if is_bare:
        value = _validate_text(schema, text, settings.repair)
        if value is not MISSING:
            return value
    view = Validated(DocumentView(settings), schema)
    view.feed(text)
    view.close(UNSTATED)
    return view.take_result()


def _validate_text(schema: object, text: str | bytes, repair: bool) -> Any:
    """What pydantic makes of the text as it stands, or `MISSING` if it has to be parsed first."""
    known = schema_of(schema)
    try:
        data = text.encode() if isinstance(text, str) else text
    except UnicodeEncodeError:
        return MISSING
    if not repair and (b"NaN" in data or b"Infinity" in data):
        return MISSING
    # A failed try is harmless, unless it has run validators that must not run twice.
    if known.runs_user_code and repair and _MAY_BE_ENCODED.search(data):
        return MISSING
    try:
        return known.validator.validate_json(data)
    except ValidationError:
        if known.runs_user_code and _parses_as_it_stands(data):
            raise
        return MISSING


def _parses_as_it_stands(data: bytes) -> bool:
    try:
        from_json(data, catch_duplicate_keys=True)
    except ValueError:
        return False
    return True
