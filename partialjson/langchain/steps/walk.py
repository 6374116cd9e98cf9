"""Finds a path's matches in parsed values, where there is no text for the items view to read."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from partialjson.core.paths import Pattern
from partialjson.core.values import MISSING, Path, same_value
from partialjson.langchain.runtime.parts import members, part_at


class Walk:
    """Goes once through a growing value, in order, resting at each part that is not yet whole."""

    def __init__(self, pattern: Pattern) -> None:
        self._pattern = pattern
        self._open: list[tuple[Path, int]] = [((), pattern.at_root)]
        self._entered: list[int] = [0]  # how many members of each open part

    def matches(
        self, root: Any, is_whole: Callable[[Path, Any, bool], bool]
    ) -> Iterator[tuple[Path, Any]]:
        """`is_whole` gets a path, the part there, and whether that is a match."""
        pattern, open_parts, entered = self._pattern, self._open, self._entered
        parts = [root]
        for path, _ in open_parts[1:]:
            parts.append(part_at(parts[-1], path[-1:]))
        rests: dict[int, Iterator[Any]] = {}  # by depth: the members that are not yet entered
        while open_parts and parts[-1] is not MISSING:
            (path, state), part = open_parts[-1], parts[-1]
            if len(parts) not in rests:
                rests[len(parts)] = members(part, entered[-1])
            for key, child in rests[len(parts)]:
                entered[-1] += 1
                if inside := pattern.advance(state, key):
                    open_parts.append(((*path, key), inside))
                    entered.append(0)
                    parts.append(child)
                    break
            else:
                if not is_whole(path, part, pattern.matches(state)):
                    return
                del rests[len(parts)], open_parts[-1], entered[-1], parts[-1]
                if pattern.matches(state):
                    yield path, part


def comes_last(root: Any, path: Path) -> bool:
    """Whether nothing follows the part at `path` of a JSON value, so that it may be unfinished."""
    for key in path:
        if isinstance(root, (dict, list)) and root:
            if key != (next(reversed(root)) if isinstance(root, dict) else len(root) - 1):
                return False
            root = root[key]  # type: ignore[index]
    return True


def could_become(early: Any, late: Any) -> bool:
    """Whether `early` may be a snapshot of `late`, by a parser that shows numbers as they grow."""
    while isinstance(early, (dict, list)) and early:
        *whole, (last_key, last) = members(early)
        if not all(same_value(child, part_at(late, (key,))) for key, child in whole):
            return False
        early, late = last, part_at(late, (last_key,))
    if isinstance(early, (dict, list)):
        return isinstance(late, (dict, list))
    return early is late or str(late).startswith(str(early))
