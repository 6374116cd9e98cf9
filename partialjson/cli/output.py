"""Writes UTF-8 that is valid JSON, and that a terminal shows but never obeys."""

from __future__ import annotations

import json
import math
import sys
from collections import deque
from collections.abc import Iterable

from partialjson._display import spell_path, visible
from partialjson.cli.failure import Failure
from partialjson.core.values import Path, members


def report(message: str) -> None:
    print(f"partialjson: {visible(message)}", file=sys.stderr)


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
