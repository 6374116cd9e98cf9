"""Reading an item that may be an SDK's object or a dict."""

from __future__ import annotations

from typing import Any

from partialjson.providers.errors import ProviderError


def field(item: object, name: str) -> Any:
    if isinstance(item, dict):
        return item.get(name)
    return None if item is None else getattr(item, name, None)


def text_field(item: object, name: str) -> str:
    return as_text(field(item, name))


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    raise TypeError(f"a stream item has {type(value).__name__} where a string belongs")


def provider_error(error: object) -> ProviderError:
    message = error if isinstance(error, str) else field(error, "message") or "no details"
    code = field(error, "code") or field(error, "type") or ""
    return ProviderError(f"The provider reported an error: {message}", str(code))
