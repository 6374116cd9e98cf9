"""Where a checkpoint finds a partial model again. Not compiled: it is not hot.

LangGraph keeps a model as its class's module and name and its `model_dump()`, and later calls what
it finds under that name with the dump.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from partialjson.typed.partial.models import Partial, partial_type, partials_made

_PREFIX = "Partial"


def __getattr__(name: str) -> Callable[..., Partial]:
    if not name.startswith(_PREFIX):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def restore(**dump: Any) -> Partial:
        cls = _only_match(partials_made(), name, dump) or _only_match(_unmade(name), name, dump)
        if cls is None:
            raise LookupError(f"no one model of this program has {name} as its partial model")
        partial = cls.model_validate(dump)
        _unset_blank_fields(partial)
        return partial

    return restore


def _only_match(classes: list[type[Partial]], name: str, dump: Any) -> type[Partial] | None:
    """A model that was defined again counts once, as its latest definition."""
    found = {
        (cls.__partial_of__.__module__, cls.__partial_of__.__qualname__): cls
        for cls in classes
        if cls.__name__ == name and _may_have_dumped(cls, dump)
    }
    return found.popitem()[1] if len(found) == 1 else None


def _may_have_dumped(cls: type[Partial], dump: dict[str, Any]) -> bool:
    dumped = {name for name, info in cls.model_fields.items() if not info.exclude}
    if cls.model_config.get("extra") == "allow" or cls.model_config.get("serialize_by_alias"):
        return len(dump) >= len(dumped)
    return dump.keys() == dumped


def _unset_blank_fields(partial: Partial) -> None:
    """A dump has `None` for a field that has not arrived, and so it has for a `null`."""
    waiting: list[Any] = [partial]
    for part in waiting:  # it grows as we go
        if isinstance(part, Partial):
            values = {name: getattr(part, name) for name in type(part).model_fields}
            part.model_fields_set.difference_update(name for name in values if values[name] is None)
            waiting += values.values()
        elif isinstance(part, (dict, list, tuple)):
            waiting += part.values() if isinstance(part, dict) else part


def _unmade(name: str) -> list[type[Partial]]:
    """A process that has only loaded a checkpoint has yet to make its partial models."""
    models = [BaseModel]
    for model in models:  # it grows as we go
        models += model.__subclasses__()
    return [partial_type(model) for model in models if _PREFIX + model.__name__ == name]
