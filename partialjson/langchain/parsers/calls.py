"""The final value of a parser that reads a reply's tool calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from langchain_core.exceptions import OutputParserException
from langchain_core.messages import BaseMessage

from partialjson import _views
from partialjson.core.errors import TruncatedError
from partialjson.core.tool_call import ToolCall
from partialjson.core.values import MISSING, Path
from partialjson.langchain.parsers.document import is_complete
from partialjson.langchain.runtime.snapshots import RunSnapshots
from partialjson.langchain.runtime.stage import ViewStage
from partialjson.views.calls.call import Call, Status
from partialjson.views.calls.tool_calls import ToolCalls
from partialjson.views.view import View


@dataclass
class CallFormat:
    """Which calls a parser gives, and in what form."""

    first_only: bool
    in_text: bool
    return_id: bool = False
    bare: bool = False  # only the arguments
    name: str | None = None
    schemas: dict[str, Any] | None = None

    def wants(self, call: Call) -> bool:
        return call.status is not Status.WITHDRAWN and self.name in (None, call.name)

    def item(self, call: ToolCall, args: Any) -> Any:
        if self.bare:
            return args
        if self.return_id:
            return {"args": args, "id": call.id, "type": call.name}
        return {"args": args, "type": call.name}

    def root(self, items: list[Any]) -> Any:
        return items if not self.first_only else items[0] if items else None

    def item_path(self, place: int) -> Path:
        return () if self.first_only else (place,)

    def args_path(self, place: int) -> Path:
        return self.item_path(place) + (() if self.bare else ("args",))

    def options_for(self, name: str, options: dict[str, Any]) -> dict[str, Any]:
        if self.schemas is None:
            return options
        if name not in self.schemas:
            known = ", ".join(self.schemas) or "<no_tools>"
            raise OutputParserException(f"Unknown tool type: {name!r}. Available tools: {known}")
        return {**options, "schema": self.schemas[name]}


class FinalCalls(ViewStage):
    """Gives nothing but the final value."""

    def __init__(self, options: dict[str, Any], form: CallFormat, run: RunSnapshots) -> None:
        self.table = ToolCalls(options, self._view_for, in_text=form.in_text, yields_errors=True)
        super().__init__(self.table)
        self.options = options
        self.form = form
        self.run = run
        self.placed: list[Call] = []  # the calls that the value holds

    def push(self, item: Any) -> Iterable[Any]:
        if not (isinstance(item, BaseMessage) or self.form.in_text):
            raise OutputParserException("A tool parser reads a chat model's messages, not text")
        return super().push(item)

    def convert(self, outputs: Iterator[ToolCall]) -> Iterable[Any]:
        list(outputs)
        return ()

    def convert_last(self, outputs: Iterator[ToolCall]) -> Iterable[Any]:
        list(outputs)
        value = self.value()
        is_cut = any(call.status is Status.CUT_OFF for call in self.placed)
        return self.run.end(value, self if is_cut else None)

    def llm_output(self) -> str | None:
        return "\n".join(call.raw for call in self.table.calls) or None

    def new_view(self, options: dict[str, Any]) -> View:
        return _views.final_value(options)

    def value(self) -> Any:
        form, table = self.form, self.table
        wanted = [call for call in table.calls if call.final and form.wants(call)]
        self.placed = wanted[:1] if form.first_only else wanted
        finals = [call.final for call in self.placed if call.final]
        for final in finals:
            if final.error is not None:
                raise final.error
        has_all = form.first_only and wanted and wanted[0] is not table.calls[-1]
        if table.cut_off and not (has_all or self.options["allow_truncated"]):
            message = "The reply was cut off, so a tool call may be missing or partial"
            raise TruncatedError(self.pipeline.ending().explain(message))
        return form.root([form.item(final, final.args) for final in finals])

    def is_complete(self, path: Path) -> bool:
        """Whether the part at `path` of the value so far is whole."""
        place = 0 if self.form.first_only else path[0] if path else None
        if not isinstance(place, int) or place >= len(self.placed):
            return False
        call, inside = self.placed[place], self.form.args_path(place)
        if path[: len(inside)] != inside[: len(path)]:
            return path[-1] == "type" or call.is_whole()  # an id may come late
        return call.view is not None and is_complete(call.view, path[len(inside) :])

    def before_validators(self, path: Path) -> Any:
        schemas = self.form.schemas or {}
        for place, call in enumerate(self.placed):
            inside = self.form.args_path(place)
            if path[: len(inside)] == inside and call.view is not None and call.name in schemas:
                is_movable = _views.moves_items(schemas[call.name])
                return call.view.value_at(path[len(inside) :]) if is_movable else MISSING
        return MISSING

    def _view_for(self, call: Call) -> View:
        return self.new_view(self.form.options_for(call.name, self.options))
