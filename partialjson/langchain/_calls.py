"""The final value of a parser that reads a reply's tool calls."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from langchain_core.exceptions import OutputParserException
from langchain_core.messages import BaseMessage

from partialjson import _views
from partialjson.core.errors import TruncatedError
from partialjson.core.tool_call import ToolCall
from partialjson.core.values import Path
from partialjson.langchain._dumping import to_json_text
from partialjson.langchain._errors import translate
from partialjson.langchain._outputs import as_snapshot
from partialjson.langchain._pump import ViewPump
from partialjson.langchain._tape import whole
from partialjson.views.calls.call import Call
from partialjson.views.calls.tool_calls import ToolCalls
from partialjson.views.view import View


@dataclass
class Layout:
    """Which calls a parser gives, and in what shape."""

    first_only: bool
    return_id: bool = False
    bare: bool = False  # only the arguments
    name: str | None = None
    schemas: dict[str, Any] | None = None

    def wants(self, call: ToolCall) -> bool:
        return self.name is None or call.name == self.name

    def first(self, items: list[Any]) -> list[Any]:
        return items[:1] if self.first_only else items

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


class FinalCalls(ViewPump):
    """Gives nothing but the final value."""

    def __init__(self, options: dict[str, Any], layout: Layout) -> None:
        self.calls = ToolCalls(options, self._view_for, yields_errors=True, may_be_text=True)
        super().__init__(self.calls)
        self.options = options
        self.layout = layout

    def push(self, item: Any) -> Iterable[Any]:
        if not isinstance(item, BaseMessage):
            raise OutputParserException("A tool parser reads a chat model's messages, not text")
        return super().push(item)

    def take(self) -> list[Any]:
        self.out.clear()
        return []

    def take_before_error(self) -> list[Any]:
        return []

    def take_last(self) -> list[Any]:
        value, cut_at = self.final()
        return [value if cut_at is None else as_snapshot(value, self, cut_at)]

    def explain(self, error: Exception) -> Exception:
        return translate(error, self.chunks, _arguments_text(whole(self.chunks)))

    def new_view(self, options: dict[str, Any]) -> View:
        return _views.final_value(options)

    def final(self) -> tuple[Any, Path | None]:
        """The value, and the path of the call in it that `allow_truncated` let through, if any."""
        layout = self.layout
        calls = [call.final for call in self.calls.calls if call.final]
        picked = layout.first([call for call in calls if layout.wants(call)])
        for call in picked:
            if call.error:
                raise call.error
        has_all = layout.first_only and picked and picked[0] is not calls[-1]
        if self.calls.cut_off and not (has_all or self.options["allow_truncated"]):
            raise TruncatedError("The reply was cut off, so a tool call may be missing or partial")
        items = [layout.item(call, call.args) for call in picked]
        cut = [layout.item_path(place) for place, call in enumerate(picked) if not call.done]
        return layout.root(items), (cut[0] if cut else None)

    def _view_for(self, call: Call) -> View:
        return self.new_view(self.layout.options_for(call.name, self.options))


def _arguments_text(message: Any) -> str:
    """Each call's arguments on a line, as the model wrote them where the message has kept that."""
    calls = getattr(message, "tool_call_chunks", None) or [
        *getattr(message, "tool_calls", ()),
        *getattr(message, "invalid_tool_calls", ()),
    ]
    args = [call["args"] or "" for call in calls]
    lines = [text if isinstance(text, str) else to_json_text(text) for text in args]
    return "\n".join(lines) or str(getattr(message, "text", ""))
