"""Makes a value read-only. It is apart from the containers, so that it is compiled."""

from __future__ import annotations

from typing import Any

from partialjson.core.frozen import FrozenDict, FrozenList
from partialjson.core.values import is_container, members, plain_copy


def frozen_copy(value: object) -> Any:
    """A deep copy made of read-only containers."""
    holder: list[Any] = [plain_copy(value)]
    slots: list[tuple[Any, Any]] = [(holder, 0)] if is_container(value) else []
    i = 0
    while i < len(slots):
        parent, key = slots[i]
        container = parent[key]
        slots.extend([(container, k) for k, child in members(container) if is_container(child)])
        i += 1
    while slots:
        parent, key = slots.pop()
        container = parent[key]
        parent[key] = (
            FrozenDict(container) if isinstance(container, dict) else FrozenList(container)
        )
    return holder[0]
