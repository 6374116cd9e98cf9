"""Keeps a `create_agent` agent from running a tool call that was cut off."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage

from partialjson._stream import stream
from partialjson.langchain.agent.messages import with_calls

try:
    from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "WholeToolCallsMiddleware needs langchain: pip install langchain", name=error.name
    ) from error


class WholeToolCallsMiddleware(AgentMiddleware[Any, Any, Any]):
    """Raises `TruncatedError`, or another `ParseError`, before any call of such a reply is run.

    List it last, so that retry and fallback middleware see the error.
    """

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        return _checked(handler(request))

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        return _checked(await handler(request))


def _checked(response: ModelResponse[Any]) -> ModelResponse[Any]:
    return replace(response, result=[_with_whole_calls(message) for message in response.result])


def _with_whole_calls(message: BaseMessage) -> BaseMessage:
    if not (isinstance(message, AIMessage) and (message.tool_calls or message.invalid_tool_calls)):
        return message
    calls = [call for call in stream([message]).tool_calls() if call.done]
    return with_calls(message, sorted(calls, key=lambda call: call.index))
