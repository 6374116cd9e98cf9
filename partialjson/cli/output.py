"""Writes UTF-8 that is valid JSON, and that a terminal shows but never obeys."""

from __future__ import annotations

import json
import math
import re
import sys
from collections import deque
from collections.abc import Iterable

from partialjson.cli.failure import Failure
from partialjson.core.values import Path, members

# Control characters other than tab and newline, and the marks that reorder a line.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def visible(text: str) -> str:
    """Spell control characters as JSON does, so JSON text keeps its value."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def report(message: str) -> None:
    print(f"partialjson: {visible(message)}", file=sys.stderr)


def spell_path(path: Path) -> str:
    steps = [
        f".{key}" if str(key).isidentifier() else f"[{json.dumps(key, ensure_ascii=False)}]"
        for key in path
    ]
    return "$" + "".join(steps)


def print_value(value: object) -> None:
    print_lines([value], indent=2 if sys.stdout.isatty() else None)


def print_lines(values: Iterable[object], indent: int | None = None) -> None:
    write = sys.stdout.buffer.write
    encode = json.JSONEncoder(
        ensure_ascii=False, check_circular=False, allow_nan=False, indent=indent
    ).encode
    for value in values:
        try:
            line = encode(value)
        except ValueError:
            refuse_non_finite(value)
            raise
        except RecursionError:
            raise Failure("the value is nested too deeply to print") from None
        if not line.isascii() or "\x7f" in line:  # the encoder has escaped the rest of ASCII
            line = visible(line)
        write(f"{line}\n".encode())


def print_text(pieces: Iterable[str]) -> None:
    """Exact in a pipe or a file."""
    write = sys.stdout.buffer.write
    on_terminal = sys.stdout.isatty()
    last = "\n"
    try:
        for last in pieces:
            write((visible(last) if on_terminal else last).encode())
    finally:
        if on_terminal and not last.endswith("\n"):
            write(b"\n")


def refuse_non_finite(root: object) -> None:
    waiting: list[tuple[Path, object]] = [((), root)]
    while waiting:
        path, value = waiting.pop()
        if isinstance(value, float) and not math.isfinite(value):
            number = "NaN" if math.isnan(value) else "an infinite or too large number"
            raise Failure(f"cannot print {number} at {spell_path(path)}: JSON has no way to say it")
        if isinstance(value, (dict, list, tuple, set, frozenset, deque)):
            waiting.extend([((*path, key), child) for key, child in reversed(members(value))])
