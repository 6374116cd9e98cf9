"""Reads a reply's tool calls for code that will run or answer them."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage
from langchain_core.messages.tool import tool_call

from partialjson import _views
from partialjson._pipeline import Pipeline
from partialjson.core.ending import Ending
from partialjson.core.tool_call import ToolCall
from partialjson.langchain.runtime.internals import CUSTOM_TOOL_INPUT
from partialjson.providers.items import Finish
from partialjson.views.calls.call import Status


class ReplyCalls:
    """A reply with no calls is fine here, even if it was cut off."""

    def __init__(self, chunks: Iterable[object] = (), owes_reason: bool = False) -> None:
        self.table = _views.tool_calls({}, may_be_text=True)
        self._pipeline = Pipeline(self.table)
        self._latest: dict[int, ToolCall] = {}
        for chunk in [Finish(None), *chunks] if owes_reason else chunks:
            self._pipeline.push(chunk)

    def read(self, chunk: object) -> None:
        self._pipeline.push(chunk)
        self._drain()

    def ending(self) -> Ending:
        return self._pipeline.ending()

    def so_far(self) -> list[ToolCall]:
        rows = self.table.calls
        return [call for i, call in self._latest.items() if rows[i].status is not Status.WITHDRAWN]

    def whole(self) -> list[ToolCall]:
        """Raises unless every call is whole."""
        self._pipeline.finish()
        self._drain()
        calls = _with_distinct_ids(self.table.result())
        self._latest = {call.index: call for call in calls}
        return calls

    def as_written(self) -> list[ToolCall]:
        """Every call that has a name, with as much of its arguments as could be read."""
        self._pipeline.finish()
        while self._pipeline.has_output():
            call = self._pipeline.take()
            self._latest[call.index] = call
        return _with_distinct_ids(self.so_far())

    def _drain(self) -> None:
        self._latest.update((call.index, call) for call in self._pipeline.drain())


def with_calls(message: AIMessage, calls: list[ToolCall]) -> AIMessage:
    """`message`, with the calls that we parsed in place of LangChain's reading of them."""
    parsed = [tool_call(name=call.name, args=deepcopy(call.args), id=call.id) for call in calls]
    ids = {call.id for call in calls}
    custom = [call for call in message.tool_calls if _is_custom(call) and call["id"] not in ids]
    return message.model_copy(update={"tool_calls": parsed + custom, "invalid_tool_calls": []})


def _is_custom(call: Any) -> bool:
    """The input of OpenAI's custom tools is free text, so the table leaves them out."""
    return list(call["args"]) == [CUSTOM_TOOL_INPUT]


def _with_distinct_ids(calls: list[ToolCall]) -> list[ToolCall]:
    """A result names its call by id, and some servers send none, or the same one each time."""
    taken = set()
    for call in calls:
        if call.id is None or call.id in taken:
            call.id = f"call_{uuid4().hex}"
        taken.add(call.id)
    return calls
