"""Copies a validated value as `copy.deepcopy` does, but faster for models, lists and scalars."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING, Any, Final

from pydantic import BaseModel

from partialjson.core.values import MISSING
from partialjson.typed.partial.factory import fill

if TYPE_CHECKING:
    from mypy_extensions import i64

_new: Final[Any] = object.__new__
_MODELS_DEEPCOPY: Final = BaseModel.__deepcopy__
# Compiled recursion has no limit of its own, so below this `deepcopy` takes over.
_LEVELS: Final = 64


def spare_copy(value: object) -> object:
    """`MISSING` if a validator has put in a lock or the like: only it can make another."""
    try:
        return _copy(value, {}, _LEVELS)
    except Exception:
        return MISSING


def _copy(value: Any, memo: dict[int, Any], levels: i64) -> Any:
    kind: Any = type(value)
    if kind is str or kind is int or kind is float or kind is bool or value is None:
        return value
    key = id(value)
    if levels and key not in memo:
        if kind is list:
            items: list[Any] = []
            memo[key] = items
            items.extend([_copy(item, memo, levels - 1) for item in value])
            return items
        if _has_only_fields(value):
            model = memo[key] = _new(kind)
            values: dict[str, Any] = {}
            fill(model, values, set(value.__pydantic_fields_set__), None)
            fields: dict[str, Any] = value.__dict__
            for name, field in fields.items():
                values[name] = _copy(field, memo, levels - 1)
            return model
    return deepcopy(value, memo)


def _has_only_fields(value: Any) -> bool:
    return (
        getattr(type(value), "__deepcopy__", None) is _MODELS_DEEPCOPY
        and value.__pydantic_extra__ is None
        and value.__pydantic_private__ is None
    )
