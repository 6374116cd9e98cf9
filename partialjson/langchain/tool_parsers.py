"""The three parsers that read a reply's tool calls."""

from __future__ import annotations

from typing import Any

from langchain_core.output_parsers import openai_tools as stock

from partialjson.langchain._base import StreamingParser
from partialjson.langchain._calls import FinalCalls, Layout
from partialjson.langchain._live_calls import CallPatches, CallSnapshots, TypedCallSnapshots
from partialjson.langchain._pump import AsRootPatch, Pump


class JsonOutputToolsParser(StreamingParser, stock.JsonOutputToolsParser):
    """Streams the calls as a growing list of `{"args": ..., "type": name}`.

    `strict=True` takes only valid JSON as arguments.
    """

    def _options(self) -> dict[str, Any]:
        options = super()._options()
        return {**options, "repair": False} if self.strict else options

    def _layout(self) -> Layout:
        return Layout(self.first_tool_only, self.return_id)

    def _final_pump(self) -> Pump:
        return FinalCalls(self._options(), self._layout())

    def _snapshot_pump(self) -> Pump:
        return CallSnapshots(self._options(), self._layout())

    def _patch_pump(self, append: bool) -> Pump:
        return CallPatches(self._options(), self._layout(), append)


class JsonOutputKeyToolsParser(JsonOutputToolsParser, stock.JsonOutputKeyToolsParser):
    """Streams the arguments of the calls to the tool `key_name`."""

    def _layout(self) -> Layout:
        return Layout(self.first_tool_only, self.return_id, not self.return_id, self.key_name)


class PydanticToolsParser(JsonOutputToolsParser, stock.PydanticToolsParser):
    """Streams each call as a partial model of its tool, and ends with the real ones."""

    partial: bool = True
    """With False, a stream gives only the final models."""

    def _layout(self) -> Layout:
        schemas = {_tool_name(tool): tool for tool in self.tools}
        return Layout(self.first_tool_only, bare=True, schemas=schemas)

    def _snapshot_pump(self) -> Pump:
        if not self.partial:
            return self._final_pump()
        return TypedCallSnapshots(self._options(), self._layout())

    def _patch_pump(self, append: bool) -> Pump:
        return super()._patch_pump(append) if self.partial else AsRootPatch(self._final_pump())


def _tool_name(tool: Any) -> str:
    name: str = getattr(tool, "model_config", {}).get("title") or tool.__name__
    return name
