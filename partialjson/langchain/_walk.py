"""Finds a path's matches in a parsed value: plain JSON, or models and dataclasses around it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import is_dataclass
from decimal import Decimal
from itertools import islice
from typing import Any

import pydantic
import pydantic.v1

from partialjson.core.paths import Pattern
from partialjson.core.values import MISSING, Path, members, same_value

_MODELS = (pydantic.BaseModel, pydantic.v1.BaseModel)


def whole_matches(
    pattern: Pattern, root: Any, open_path: Path | None, passed: dict[Path, int]
) -> Iterator[tuple[Path, Any]]:
    """The matches that come before `open_path`, in the order in which they closed.

    `passed` counts the whole members of each open container, so that the walk of the next
    snapshot starts after them.
    """
    stack = [(root, (), pattern.at_root, open_path is not None, _members(root, passed.get((), 0)))]
    path: Any
    while stack:
        value, path, state, is_open, rest = stack[-1]
        for key, child in rest:
            child_is_open = is_open and (open_path or ())[len(path) : len(path) + 1] == (key,)
            if is_open and not child_is_open:
                passed[path] = passed.get(path, 0) + 1
            if child_state := pattern.advance(state, key):
                inside = (*path, key)
                unseen = _members(child, passed.get(inside, 0))
                stack.append((child, inside, child_state, child_is_open, unseen))
                break
            if child_is_open:
                return
        else:
            if is_open:
                return
            stack.pop()
            if pattern.matches(state):
                yield path, value


def last_path(value: Any) -> Path:
    """The path of the last value in a document, which is the one that may be unfinished."""
    path: list[str | int] = []
    while isinstance(value, (dict, list)) and value:
        path.append(next(reversed(value)) if isinstance(value, dict) else len(value) - 1)
        value = value[path[-1]]  # type: ignore[index]
    return tuple(path)


def could_become(early: Any, late: Any) -> bool:
    """Whether `early` may be a snapshot of `late`, by a parser that shows numbers as they grow."""
    while isinstance(early, (dict, list)) and early:
        *whole, (last_key, last) = members(early)
        if not all(same_value(child, find(late, (key,))) for key, child in whole):
            return False
        early, late = last, find(late, (last_key,))
    if isinstance(early, (dict, list)):
        return isinstance(late, (dict, list))
    return early is late or str(late).startswith(str(early))


def is_json(value: Any) -> bool:
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if isinstance(part, (dict, list)):
            waiting.extend(part.values() if isinstance(part, dict) else part)
        elif not (part is None or isinstance(part, (str, int, float, Decimal))):
            return False
    return True


def find(value: Any, path: Path) -> Any:
    """The value at `path`, or `MISSING`."""
    for key in path:
        container = _container(value)
        if isinstance(container, dict):
            value = container.get(key, MISSING)
        elif isinstance(key, int) and key < len(container):
            value = container[key]
        else:
            return MISSING
    return value


def _members(value: Any, skip: int) -> Iterator[tuple[Any, Any]]:
    container = _container(value)
    if not isinstance(container, dict):
        return enumerate(container[skip:], skip)
    newest: list[tuple[Any, Any]] = list(
        islice(reversed(container.items()), max(0, len(container) - skip))
    )
    return iter(newest[::-1])


def _container(value: Any) -> dict[Any, Any] | list[Any] | tuple[Any, ...]:
    if isinstance(value, (dict, list, tuple)):
        return value
    if isinstance(value, (str, int, float)):
        return ()
    if isinstance(value, pydantic.RootModel):
        return _container(value.root)
    if isinstance(value, _MODELS):
        return dict(iter(value))
    if isinstance(value, (set, frozenset)):
        return list(value)
    if is_dataclass(value):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    return ()
