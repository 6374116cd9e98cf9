"""Comparing partials of any depth, without recursion."""

from __future__ import annotations

from typing import Any

from partialjson.core.values import MISSING, same_value
from partialjson.typed.partial.models import Partial


def same_partial(left: object, right: object, immutable: bool) -> bool:
    """Equality as `same_value` has it. With `immutable`, no list, dict or set counts as equal."""
    waiting: list[tuple[Any, Any]] = [(left, right)]
    while waiting:
        a, b = waiting.pop()
        if a is b:
            continue
        if immutable and isinstance(a, (dict, list, set)):
            return False
        if isinstance(a, dict):
            if not isinstance(b, dict) or len(a) != len(b):
                return False
            waiting.extend([(child, b.get(key, MISSING)) for key, child in a.items()])
        elif isinstance(a, (list, tuple)):
            if not isinstance(b, list if isinstance(a, list) else tuple) or len(a) != len(b):
                return False
            waiting.extend(zip(a, b, strict=True))
        elif isinstance(a, set):
            if a != b:
                return False
        elif type(a) is type(b) and isinstance(a, Partial):
            waiting.append((a.__getstate__(), b.__getstate__()))
        elif not same_value(a, b):
            return False
    return True
