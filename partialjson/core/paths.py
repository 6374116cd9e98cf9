"""Path arguments: tuples, and the part of JSONPath (RFC 9535) that can stream."""

from __future__ import annotations

import json
import re
from functools import lru_cache
from typing import Final, final

from partialjson.core.values import Path

_ROOT: Final = r"\$(?![^.\[ \t\n\r])"
_STEP: Final = r"""(?x)
    [ \t\n\r]* (?P<dots>\.\.?)?
    (?: (?P<name>(?![0-9-])(?:[A-Za-z0-9_$-]|[^\x00-\x7f])+) | \*
      | \[ [ \t\n\r]* (?: \* | (?P<index>0|[1-9][0-9]{0,15})
                        | (?P<quote>["']) (?P<quoted>(?:\\.|(?!(?P=quote))[^\\])*) (?P=quote) )
        [ \t\n\r]* \] )
"""
_MAX_INDEX: Final = 2**53 - 1


@final
class PathStep:
    def __init__(
        self, key: str | int | None, any_depth: bool, aliases: tuple[str, ...] = ()
    ) -> None:
        self.key = key  # None for `*`
        self.any_depth = any_depth  # it follows `..`
        self.aliases = aliases  # under a schema, the other keys of the same field


@final
class Pattern:
    """Matches paths one key at a time. A state is a bit for each number of steps matched so far."""

    def __init__(self, path: object) -> None:
        self.steps: Final[tuple[PathStep, ...]] = _steps(path)
        self.at_root = 1
        self._matched = 1 << len(self.steps)

    def advance(self, state: int, key: str | int) -> int:
        """The state of the member `key` of a container in `state`; 0 if nothing there can match."""
        after = 0
        bit = 1
        for step in self.steps:
            if state & bit:
                if step.key is None or step.key == key or key in step.aliases:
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


def _steps(path: object) -> tuple[PathStep, ...]:
    if isinstance(path, str):
        return _parse(path)
    if not isinstance(path, tuple):
        raise TypeError(f"a path must be a string or a tuple, not {type(path).__name__}")
    if len(path) > 0 and isinstance(path[0], PathStep):  # they have been read under a schema
        return path
    for key in path:
        if not (isinstance(key, str) or (type(key) is int and key >= 0)):
            raise ValueError(f"a path holds names and indexes from 0 up, not {key!r}")
    return tuple([PathStep(key, False) for key in path])


@lru_cache(maxsize=256)
def _parse(path: str) -> tuple[PathStep, ...]:
    steps: list[PathStep] = []
    has_root = re.match(_ROOT, path) is not None
    i = 1 if has_root else 0
    while i < len(path):
        found = re.compile(_STEP).match(path, i)
        if found is None or not _is_in_place(found) or not _is_legal(found, has_root):
            raise ValueError(
                f"cannot stream the path {path!r} from {path[i:]!r} on: only names, quoted names "
                "such as ['a b'], indexes such as [0], * and .. can stream (no filters, slices or "
                "negative indexes)"
            )
        steps.append(PathStep(_key(found, path), found["dots"] == ".."))
        i = found.end()
    return tuple(steps)


def _is_in_place(step: re.Match[str]) -> bool:
    """Blanks go between steps. A dot goes before a name or `*`, unless it starts the path."""
    is_first = step.start() == 0
    if is_first and step[0][0] in " \t\n\r":
        return False
    if step[0].endswith("]"):
        return step["dots"] != "."
    return is_first or step["dots"] is not None


def _is_legal(step: re.Match[str], has_root: bool) -> bool:
    """With its root a path is JSONPath to the letter. Without, `line-items` and `$id` are names."""
    if has_root and re.search("[$-]", step["name"] or ""):
        return False
    return int(step["index"] or 0) <= _MAX_INDEX


def _key(step: re.Match[str], path: str) -> str | int | None:
    if step["index"] is not None:
        return int(step["index"])
    name: str | None = step["name"]
    quoted: str | None = step["quoted"]
    try:
        if quoted is not None:
            as_json = quoted if step["quote"] == '"' else re.sub(r"""\\.|\"""", _requote, quoted)
            name = json.loads(f'"{as_json}"')
        (step[0] + (name or "")).encode()  # refuses a surrogate, raw or unpaired
    except ValueError:
        raise ValueError(f"the path {path!r} has a bad escape or character in a name") from None
    return name


def _requote(found: re.Match[str]) -> str:
    """From single quotes to double ones. Each kind can escape only itself."""
    if found[0] == '\\"':
        raise ValueError(found[0])
    return {"\\'": "'", '"': '\\"'}.get(found[0], found[0])
