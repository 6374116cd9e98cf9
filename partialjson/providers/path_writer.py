"""Writes the JSON text of an object whose values come one by one, each with its JSONPath."""

from __future__ import annotations

import json
import re
from typing import Final, final

from partialjson.core.errors import AmbiguousError, ParseError
from partialjson.providers.fields import as_json

_STEP: Final = re.compile(
    r"""\.([^.\[]+)|\[(\d{1,9})\]|\['((?:[^'\\]|\\.)*)'\]|\[("(?:[^"\\]|\\.)*")\]"""
)
_quote: Final = json.encoder.encode_basestring


@final
class PathWriter:
    """Each method returns more text. The opening brace is the caller's to write.

    Text cannot be taken back, so a value that is out of order raises.
    """

    def __init__(self) -> None:
        self._steps: list[object] = []  # to the latest value
        self._taken: list[set[object]] = [set()]  # the keys or indexes of each open container
        self._open_string: str | None = None  # its path

    def write(self, path: str, value: object, goes_on: bool) -> str:
        """If a string `goes_on`, the next value with its path is more of it."""
        if self._open_string is not None and path == self._open_string:
            if not (value is None or isinstance(value, str)):
                raise _out_of_order(path)
            text = _quote(value or "")[1:]
        elif value is None and goes_on:
            return ""
        else:
            text = self._move_to(_steps_of(path), path) + as_json(value)
            if not isinstance(value, str):
                return text
        self._open_string = path if goes_on else None
        return text[:-1] if goes_on else text

    def member(self, key: str, value: object) -> str:
        return self._move_to([key], key) + as_json(value)

    def close(self) -> str:
        """If more of a string was promised, the text stays unfinished."""
        return self._closers(0) + "}" if self._open_string is None else ""

    def _move_to(self, steps: list[object], path: str) -> str:
        old = self._steps
        shared = 0
        while shared < min(len(old), len(steps)) - 1 and old[shared] == steps[shared]:
            shared += 1
        if isinstance(steps[shared], str) != (not old or isinstance(old[shared], str)):
            raise _out_of_order(path)
        text = ("" if self._open_string is None else '"') + self._closers(shared)
        del self._taken[shared + 1 :]
        for depth in range(shared, len(steps)):
            step = steps[depth]
            if depth > shared:
                text += "{" if isinstance(step, str) else "["
                self._taken.append(set())
            taken = self._taken[depth]
            if step in taken or not (isinstance(step, str) or step == len(taken)):
                raise _out_of_order(path)
            text += ", " if taken else ""
            text += f"{_quote(step)}: " if isinstance(step, str) else ""
            taken.add(step)
        self._steps, self._open_string = steps, None
        return text

    def _closers(self, depth: int) -> str:
        return "".join(["}" if isinstance(s, str) else "]" for s in self._steps[:depth:-1]])


def _steps_of(path: str) -> list[object]:
    steps: list[object] = []
    at = 1
    while path.startswith("$") and (step := _STEP.match(path, at)):
        name, index, single, double = step.groups()
        if single is not None:
            double = '"' + re.sub(r'\\.|"', _requote, single) + '"'
        steps.append(int(index) if index else name or _key(double, path))
        at = step.end()
    if not steps or at != len(path):
        raise _unreadable(path)
    return steps


def _key(quoted: str, path: str) -> object:
    try:
        return json.loads(quoted)
    except ValueError:
        raise _unreadable(path) from None


def _requote(found: re.Match[str]) -> str:
    return {"\\'": "'", '"': '\\"'}.get(found[0], found[0])


def _unreadable(path: str) -> ParseError:
    return ParseError(f"An argument has a path that cannot be read: {path!r}")


def _out_of_order(path: str) -> AmbiguousError:
    return AmbiguousError(f"The argument at {path!r} came twice, or out of order")
