"""Putting the calls that we parsed into a message, in place of LangChain's reading of them."""

from __future__ import annotations

from copy import deepcopy

from langchain_core.messages import AIMessage
from langchain_core.messages.tool import tool_call

from partialjson.views.tool_calls import ToolCall


def with_calls(message: AIMessage, calls: list[ToolCall]) -> AIMessage:
    parsed = [tool_call(name=call.name, args=deepcopy(call.args), id=call.id) for call in calls]
    if parsed == message.tool_calls and not message.invalid_tool_calls:
        return message
    return message.model_copy(update={"tool_calls": parsed, "invalid_tool_calls": []})
