"""Reads a reply's tool calls for code that is about to run them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.messages.tool import tool_call

from partialjson import _views
from partialjson._pipeline import Pipeline
from partialjson.core.errors import ParseError, RefusalError
from partialjson.core.tool_call import ToolCall

_OPTION_HINT = re.compile(r" \(\w+=[^()]*\)")


class WholeCalls:
    def __init__(self) -> None:
        self.so_far: dict[int, ToolCall] = {}
        self._view = _views.tool_calls({}, may_be_text=True)
        self._pipeline = Pipeline(self._view)

    @property
    def cut_off(self) -> bool:
        return self._view.cut_off

    def read(self, chunk: BaseMessage) -> None:
        with self._reading():
            self._pipeline.push(chunk)

    def end(self) -> list[ToolCall]:
        """Raises unless every call is whole."""
        with self._reading():
            self._pipeline.finish()
        calls: list[ToolCall] = self._view.result()
        return calls

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
            for call in self._pipeline.drain():
                self.so_far[call.index] = call
        except ParseError as error:
            # Our callers take no parsing options, so their errors should not offer one.
            if not isinstance(error, RefusalError):
                plain = _OPTION_HINT.sub("", error.msg)
                error.args = (str(error).replace(error.msg, plain, 1),)
                error.msg = plain
            raise


def with_calls(message: AIMessage, calls: list[ToolCall]) -> AIMessage:
    """`message`, with the calls that we parsed in place of LangChain's reading of them."""
    parsed = [tool_call(name=call.name, args=deepcopy(call.args), id=call.id) for call in calls]
    if parsed == message.tool_calls and not message.invalid_tool_calls:
        return message
    return message.model_copy(update={"tool_calls": parsed, "invalid_tool_calls": []})
