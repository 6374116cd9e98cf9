"""Redraws a growing value in the terminal."""

from __future__ import annotations

import json
from collections.abc import Iterable
from itertools import islice
from typing import Any

from rich.console import Console, ConsoleOptions, RenderResult
from rich.highlighter import JSONHighlighter
from rich.live import Live
from rich.segment import SegmentLines
from rich.text import Text

from partialjson._display import visible
from partialjson.core.values import MISSING

_FRAMES_PER_SECOND = 20


class Screen:
    """The end of `value`, as much as fits, above `footer`. Set either at any time."""

    def __init__(self) -> None:
        self.value: object = MISSING
        self.footer = ""

    def live(self, console: Console, transient: bool) -> Live:
        return Live(
            self,
            console=console,
            transient=transient,
            refresh_per_second=_FRAMES_PER_SECOND,
            redirect_stdout=False,
            redirect_stderr=False,
        )

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        rows = max(console.height - 1, 1)
        text = Text("Waiting for JSON", style="dim")
        if self.value is not MISSING:
            end = _end_of(self.value, rows, console.width)
            lines = json.dumps(end, indent=2, ensure_ascii=False).split("\n")
            text = JSONHighlighter()(Text(visible("\n".join(lines[-rows:]))))
        if self.footer:
            text.append("\n\n" + visible(self.footer), style="bold")
        drawn = console.render_lines(text, options.reset_height(), pad=False)
        yield SegmentLines(drawn[-rows:], new_lines=True)


def watch(snapshots: Iterable[object]) -> None:
    """Draws on standard error, which leaves standard output to the final value."""
    screen = Screen()
    with screen.live(Console(stderr=True), transient=True):
        for snapshot in snapshots:
            screen.value = snapshot


def _end_of(value: object, rows: int, columns: int) -> Any:
    """Leave out what cannot be in the last rows, so that a frame's cost does not grow."""
    if rows <= 0:
        return None
    if isinstance(value, str):
        # Whole rows go, so that the text does not shift sideways as it grows.
        return value[max(len(value) // columns - rows - 1, 0) * columns :]
    if isinstance(value, list):
        last = enumerate(islice(reversed(value), rows), 1)
        return [_end_of(child, rows - below, columns) for below, child in last][::-1]
    if isinstance(value, dict):
        keys = list(islice(reversed(value), rows))[::-1]
        children = _end_of([value[key] for key in keys], rows, columns)
        return dict(zip(keys, children, strict=True))
    return value
