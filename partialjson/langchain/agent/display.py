"""Prints a reply's text and tool arguments as they arrive."""

from __future__ import annotations

import json
import sys

from langchain_core.messages import AIMessage

from partialjson import _views
from partialjson._display import spell_path, visible
from partialjson._pipeline import Pipeline
from partialjson.core.listener import STRING
from partialjson.core.tool_call import ToolCall
from partialjson.views.calls.tool_calls import ToolCalls
from partialjson.views.events import Delta, Done, Start

_TEXT = "text"


class Display:
    def __init__(self) -> None:
        self._mid_line = False
        self.begin_reply()

    def begin_reply(self) -> None:
        self._calls = Pipeline(ToolCalls({}, lambda call: _views.events({}), may_be_text=True))
        self._call: int | None = None  # whose heading was printed last
        self._subject: object = None  # what the open line shows: the text, or an argument's path

    def show(self, chunk: AIMessage) -> None:
        if chunk.text:
            self._go_to(_TEXT, "")
            self._call = None
            self._write(chunk.text)
        self._calls.push(chunk)
        for call in self._calls.drain():
            self._show_call(call)

    def line(self, text: str) -> None:
        self._go_to(object(), text)
        self.end_line()

    def end_line(self) -> None:
        if self._mid_line:
            self._write("\n")

    def _show_call(self, call: ToolCall) -> None:
        if call.done:
            return
        if call.index != self._call:
            self._call = call.index
            self.line(f"-> {call.name}")
        event = call.args
        if isinstance(event, Delta):
            self._show_argument(event.path, event.text)
        elif isinstance(event, Start) and event.kind == STRING:
            self._show_argument(event.path, "")
        elif isinstance(event, Done) and event.path and _has_no_parts(event.value):
            self._show_argument(event.path, json.dumps(event.value))

    def _show_argument(self, path: tuple[str | int, ...], text: str) -> None:
        if path != self._subject:
            self._go_to(path, f"   {spell_path(path).removeprefix('$').removeprefix('.')}: ")
        self._write(text.replace("\n", "\n     "))

    def _go_to(self, subject: object, label: str) -> None:
        if subject != self._subject:
            self._subject = subject
            self.end_line()
            self._write(label)

    def _write(self, text: str) -> None:
        if text:
            self._mid_line = not text.endswith("\n")
            sys.stdout.write(visible(text))
            sys.stdout.flush()


def _has_no_parts(value: object) -> bool:
    """Whether no earlier event has shown any of it."""
    return not isinstance(value, str) and not (isinstance(value, (dict, list)) and value)
