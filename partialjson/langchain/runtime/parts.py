"""The parts of a parsed value: plain JSON, or models and dataclasses around it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass
from decimal import Decimal
from itertools import islice
from typing import Any, Final

import pydantic
import pydantic.v1

from partialjson.core.values import MISSING, Path
from partialjson.typed.partial.models import Partial

_NO_PARTS: Final[list[Any]] = []


def members(value: Any, skip: int = 0) -> Iterator[tuple[Any, Any]]:
    """Each key or index with its part, which is `MISSING` for a field that is still to come."""
    container = _container(value)
    if not isinstance(container, dict):
        places = range(skip, len(container))
        return zip(places, map(container.__getitem__, places), strict=True)
    if skip == 0:
        return iter(container.items())
    newest: list[Any] = list(islice(reversed(container.items()), max(0, len(container) - skip)))
    return iter(newest[::-1])


def part_at(value: Any, path: Path) -> Any:
    """The part at `path`, or `MISSING`."""
    for key in path:
        container = value if isinstance(value, (dict, list)) else _container(value)
        if isinstance(container, dict):
            value = container.get(key, MISSING)
        elif isinstance(key, int) and key < len(container):
            value = container[key]
        else:
            return MISSING
    return value


def is_single(value: Any) -> bool:
    """Whether it is a string, number, date or the like, which has no parts."""
    return _container(value) is _NO_PARTS and pydantic.RootModel not in type(value).__mro__


def is_unordered(value: Any) -> bool:
    while pydantic.RootModel in type(value).__mro__:
        value = value.root
    return isinstance(value, (set, frozenset))


def is_json(value: Any) -> bool:
    """Whether it holds only what an untyped parser gives: no model, and no `OrderedDict`."""
    found = [value]
    for part in found:  # it grows as we go
        if isinstance(part, (dict, list)):
            if type(part).__module__ == "collections":
                return False
            found += part.values() if isinstance(part, dict) else part
        elif not (part is None or isinstance(part, (str, int, float, Decimal))):
            return False
    return True


def _container(value: Any) -> dict[Any, Any] | Sequence[Any]:
    if isinstance(value, (dict, list, tuple, deque)):
        return value
    if value is MISSING or isinstance(value, (str, int, float)):
        return _NO_PARTS
    bases = type(value).__mro__  # `isinstance` is slow for pydantic's classes
    if pydantic.RootModel in bases:
        return _container(value.root)
    if Partial in bases:
        fields = {**value.__dict__, **(value.model_extra or {})}
        for name in fields.keys() - value.model_fields_set:
            fields[name] = MISSING
        return fields
    if pydantic.BaseModel in bases or pydantic.v1.BaseModel in bases:
        return dict(iter(value))
    if isinstance(value, (set, frozenset)):
        return list(value)
    if is_dataclass(value):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    return _NO_PARTS
