"""The three parsers that read a reply's tool calls."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from langchain_core.output_parsers import openai_tools as stock

from partialjson.langchain.parsers.base import StreamingParser
from partialjson.langchain.parsers.calls import CallFormat, FinalCalls
from partialjson.langchain.parsers.live_calls import CallPatches, CallSnapshots
from partialjson.langchain.runtime.snapshots import RunSnapshots
from partialjson.langchain.runtime.stage import Stage


class JsonOutputToolsParser(StreamingParser, stock.JsonOutputToolsParser):
    """Streams the calls as a growing list of `{"args": ..., "type": name}`.

    `strict=True` takes only valid JSON as arguments.
    """

    in_text: bool = False
    """Also read the calls that an open model writes in its text."""

    def _options(self) -> dict[str, Any]:
        options = super()._options()
        return {**options, "repair": False} if self.strict else options

    def _format(self) -> CallFormat:
        return CallFormat(self.first_tool_only, self.in_text, self.return_id)

    def _final_stage(self, run: RunSnapshots) -> Stage:
        return FinalCalls(self._options(), self._format(), run)

    def _snapshot_stage(self, run: RunSnapshots) -> Stage:
        return CallSnapshots(self._options(), self._format(), run)

    def _patch_stage(self, append: bool) -> Stage:
        return CallPatches(self._options(), self._format(), append)


class JsonOutputKeyToolsParser(JsonOutputToolsParser, stock.JsonOutputKeyToolsParser):
    """Streams the arguments of the calls to the tool `key_name`."""

    def _format(self) -> CallFormat:
        return replace(super()._format(), bare=not self.return_id, name=self.key_name)


class PydanticToolsParser(JsonOutputToolsParser, stock.PydanticToolsParser):
    """Streams each call as a partial model of its tool, and ends with the real ones."""

    partial: bool = True
    """With False, a stream gives only the final models."""

    def _format(self) -> CallFormat:
        schemas = {_tool_name(tool): tool for tool in self.tools}
        return replace(super()._format(), bare=True, schemas=schemas)


def _tool_name(tool: Any) -> str:
    name: str = getattr(tool, "model_config", {}).get("title") or tool.__name__
    return name
