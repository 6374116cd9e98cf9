"""Path arguments: tuples, and the part of JSONPath (RFC 9535) that can stream."""

from __future__ import annotations

import json
import re
from functools import lru_cache
from typing import Final, final

from partialjson.core.values import Path

_STEP: Final = r"""(?x)
    (?P<dots>\.\.?)?
    (?: (?P<name>(?![0-9/])[^\s.\[\]*'"?@(),:]+) | \*
      | \[\s* (?: \* | (?P<index>0|[1-9][0-9]*)
                | "(?P<double>(?:[^"\\]|\\.)*)" | '(?P<single>(?:[^'\\]|\\.)*)' ) \s*\] )
"""


@final
class Step:
    def __init__(self, key: str | int | None, any_depth: bool) -> None:
        self.key = key  # None for `*`
        self.any_depth = any_depth  # it follows `..`


@final
class Pattern:
    """Matches paths one key at a time. A state is a bit for each number of steps matched so far."""

    def __init__(self, path: object) -> None:
        self.steps: Final[tuple[Step, ...]] = _steps(path)
        self.at_root = 1
        self._matched = 1 << len(self.steps)

    def advance(self, state: int, key: str | int) -> int:
        """The state of the member `key` of a container in `state`; 0 if nothing there can match."""
        after = 0
        bit = 1
        for step in self.steps:
            if state & bit:
                if step.key is None or step.key == key:
                    after |= bit << 1
                if step.any_depth:
                    after |= bit
            bit <<= 1
        return after

    def matches(self, state: int) -> bool:
        return state & self._matched != 0


def exact_path(path: object) -> Path:
    """The one path that `path` names."""
    keys: list[str | int] = []
    for step in _steps(path):
        if step.key is None or step.any_depth:
            raise ValueError(f"{path!r} can match several values, but must name just one")
        keys.append(step.key)
    return tuple(keys)


def _steps(path: object) -> tuple[Step, ...]:
    if isinstance(path, str):
        return _parse(path)
    if not isinstance(path, tuple):
        raise TypeError(f"a path must be a string or a tuple, not {type(path).__name__}")
    for key in path:
        if not (isinstance(key, str) or (type(key) is int and key >= 0)):
            raise ValueError(f"a path holds names and indexes from 0 up, not {key!r}")
    return tuple([Step(key, False) for key in path])


@lru_cache(maxsize=256)
def _parse(path: str) -> tuple[Step, ...]:
    steps: list[Step] = []
    i = 1 if path == "$" or path.startswith(("$.", "$[")) else 0
    while i < len(path):
        found = re.compile(_STEP).match(path, i)
        in_brackets = found is not None and found[0].endswith("]")
        if found is None or (found["dots"] == "." if in_brackets else i > 0 and not found["dots"]):
            raise ValueError(
                f"cannot stream the path {path!r} from {path[i:]!r} on: only names, quoted names, "
                "indexes such as [0], * and .. can stream (no filters, slices or negative indexes)"
            )
        steps.append(Step(_key(found, path), found["dots"] == ".."))
        i = found.end()
    return tuple(steps)


def _key(found: re.Match[str], path: str) -> str | int | None:
    if found["index"] is not None:
        return int(found["index"])
    quoted: str | None = found["double"]
    if found["single"] is not None:
        quoted = re.sub(r"""\\.|\"""", _requote, found["single"])
    if quoted is None:
        name: str | None = found["name"]
        return name
    try:
        return str(json.loads(f'"{quoted}"'))
    except ValueError:
        raise ValueError(f"the path {path!r} has a bad escape in a quoted name") from None


def _requote(found: re.Match[str]) -> str:
    return {"\\'": "'", '"': '\\"'}.get(found[0], found[0])
