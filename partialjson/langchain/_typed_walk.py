"""Finds, in a typed parser's partials, the matches that the validated model is sure to hold.

A partial comes only when something has changed, and its open containers are new each time. So a
part that is the same in two partials in a row is whole.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from pydantic import RootModel, TypeAdapter

from partialjson.core.paths import Pattern
from partialjson.core.values import MISSING, Path, same_value
from partialjson.typed.partial.models import Partial
from partialjson.typed.schema import core_schemas

_UNORDERED = (set, frozenset)
_CONTAINERS = (dict, list, tuple, Partial, *_UNORDERED)
_DEEPEST = 64  # the walk recurses, so what lies deeper waits for the end
_LEFT_TO_THE_END = ("min_length", "max_length", "str_min_length", "str_max_length")


class SettledMatches:
    """Gives single values, in the order of `invoke`. It stops at the first match it cannot give.

    That is a container, or a field that the model has left out: both may yet gain defaults.
    """

    def __init__(self, pattern: Pattern, schema: Any) -> None:
        self._pattern = pattern
        self._before: Any = MISSING
        self._now: Any = MISSING
        self._walk = self._visit((), pattern.at_root) if _keeps_values(schema) else iter(())

    def push(self, partial: Any) -> list[tuple[Path, Any]]:
        if partial is self._now:
            return []
        self._before, self._now = self._now, partial
        return list(iter(lambda: next(self._walk, None), None))

    def _visit(self, path: Path, state: int) -> Iterator[tuple[Path, Any] | None]:
        """Yields each match at or inside `path`, or None to wait for the next partial."""
        while (value := _at(self._now, path)) is MISSING:
            yield None
        if not isinstance(value, _CONTAINERS):
            while not self._is_whole(path):
                yield None
            if self._pattern.matches(state):
                yield path, _at(self._now, path)
            return
        while self._pattern.matches(state) or isinstance(value, _UNORDERED) or len(path) > _DEEPEST:
            yield None
        seen = 0
        while True:
            value = _at(self._now, path)
            keys = _keys_after(value, seen)
            if not keys:
                if self._is_whole(path) or _has_fixed_keys(value):
                    return
                yield None
            seen += len(keys)
            for key in keys:
                if inside := self._pattern.advance(state, key):
                    yield from self._visit((*path, key), inside)

    def _is_whole(self, path: Path) -> bool:
        before, now = _at(self._before, path), _at(self._now, path)
        if isinstance(now, _CONTAINERS):
            return before is now
        return now is not MISSING and same_value(before, now)


def _keeps_values(schema: Any) -> bool:
    """Whether validation takes each single value as a partial shows it."""
    adapter = schema if isinstance(schema, TypeAdapter) else TypeAdapter(schema)
    return not any(map(_may_overrule, core_schemas.walk(dict(adapter.core_schema))))


def _may_overrule(part: dict[str, Any]) -> bool:
    limits = part if part["type"] == "str" else part.get("config", ())
    return (
        core_schemas.runs_user_code(part)
        or core_schemas.is_left_to_the_end(part)
        or any(name in limits for name in _LEFT_TO_THE_END)
        or part["type"] in ("deque", "generator")
        or part.get("on_error", "raise") != "raise"
    )


def _at(value: Any, path: Path) -> Any:
    for key in path:
        value = _unwrapped(value)
        if isinstance(value, Partial):
            fields = vars(value) if key in vars(value) else value.model_extra or {}
            value = fields[str(key)] if key in value.model_fields_set else MISSING
        elif isinstance(value, dict):
            value = value.get(key, MISSING)
        elif isinstance(value, (list, tuple)) and isinstance(key, int) and key < len(value):
            value = value[key]
        else:
            return MISSING
    return _unwrapped(value)


def _unwrapped(value: Any) -> Any:
    while isinstance(value, RootModel):
        value = value.root
    return value


def _has_fixed_keys(value: Any) -> bool:
    return isinstance(value, Partial) and value.model_extra is None


def _keys_after(container: Any, seen: int) -> Sequence[Any]:
    if isinstance(container, (list, tuple)):
        return range(seen, len(container))
    if isinstance(container, Partial):
        container = {**vars(container), **(container.model_extra or {})}
    if not isinstance(container, dict):
        return ()
    return list(islice(reversed(container), max(len(container) - seen, 0)))[::-1]
