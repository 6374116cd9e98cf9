"""Reading an item that may be an SDK's object or a dict."""

from __future__ import annotations

import json
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any, Final

from partialjson.core.model_internals import extra_fields
from partialjson.providers.errors import ProviderError, unreadable

Fields = dict[str, Any]

as_json: Final = json.JSONEncoder(ensure_ascii=False).encode

_NO_FIELDS: Final[Fields] = {}
_NO_MEMBERS: Final[list[Any]] = []


def fields_of(item: Any) -> Fields:
    """Not to be changed. Asking a pydantic object itself for a field that it lacks takes 2 µs."""
    if isinstance(item, dict):
        return item
    if item is None:
        return _NO_FIELDS
    try:
        extra = extra_fields(item)
    except AttributeError:
        return _attributes(item)
    fields: Fields = item.__dict__
    return {**fields, **extra} if isinstance(extra, dict) and len(extra) > 0 else fields


def _attributes(item: object) -> Fields:
    if type(item) is SimpleNamespace:
        return vars(item)
    if isinstance(item, Mapping):
        return dict(item)
    if isinstance(item, (str, bytes, int, float, list)):
        raise unreadable(f"the {type(item).__name__}, where an object belongs,")
    return {name: getattr(item, name, None) for name in dir(item) if not name.startswith("_")}


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None or not value:  # such as Mistral's `Unset`
        return ""
    raise TypeError(f"a stream item has {type(value).__name__} where a string belongs")


def as_list(value: Any) -> list[Any]:
    """Not to be changed."""
    if isinstance(value, list):
        return value
    return _NO_MEMBERS if value is None or not value else list(value)


def text_at(fields: Fields, name: str) -> str:
    return as_text(fields.get(name))


def fields_at(fields: Fields, name: str) -> Fields:
    return fields_of(fields.get(name))


def joined(parts: object, name: str = "text") -> str:
    """The text of a list of parts, or `parts` itself if that is text."""
    if isinstance(parts, str):
        return parts
    return "".join([text_at(fields_of(part), name) for part in as_list(parts)])


def provider_error(error: object, code: object = None) -> ProviderError:
    is_plain = isinstance(error, (str, int, list))
    fields = {"message": error} if is_plain else fields_of(error)
    message = fields.get("message") or "no details"
    code = fields.get("code") or fields.get("type") or code or ""
    return ProviderError(f"The provider reported an error: {message}", str(code))
