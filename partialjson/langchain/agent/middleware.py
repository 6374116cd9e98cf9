"""Keeps a `create_agent` agent from running a tool call that was cut off."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGenerationChunk

from partialjson.core.ending import Outcome
from partialjson.core.errors import ParseError, TruncatedError
from partialjson.langchain.agent.listener import listening
from partialjson.langchain.runtime.reply_calls import ReplyCalls, with_calls

try:
    from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
    from langchain.agents.structured_output import StructuredOutputError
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
        with _listening() as replies:
            return replies.checked(handler(request))

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        with _listening() as replies:
            return replies.checked(await handler(request))


class _Replies:
    """Mends each reply as its model ends, before the agent reads structured output from it."""

    def __init__(self) -> None:
        self._read: list[tuple[AIMessage, ParseError | None]] = []

    def hear(self, reply: AIMessage, chunks: list[ChatGenerationChunk]) -> None:
        self._read.append((reply, _mend(reply, chunks)))

    def checked(self, response: ModelResponse[Any]) -> ModelResponse[Any]:
        for message in response.result:
            if isinstance(message, AIMessage):
                errors = [error for read, error in self._read if read.id == message.id]
                if error := errors[-1] if errors else _mend(message, []):
                    raise error
        return response

    def last_error(self) -> ParseError | None:
        return self._read[-1][1] if self._read else None


def _mend(reply: AIMessage, chunks: list[ChatGenerationChunk]) -> ParseError | None:
    """Put our reading of its calls into `reply`, or return why it must not be acted on."""
    calls = ReplyCalls(chunks or [reply])
    has_calls = chunks or reply.tool_calls or reply.invalid_tool_calls
    try:
        if has_calls or calls.ending().outcome is Outcome.REJECTED:
            whole = calls.whole()
            reply.tool_calls = with_calls(reply, whole).tool_calls
            reply.invalid_tool_calls = []
            if calls.table.cut_off and len(reply.tool_calls) > len(whole):
                return TruncatedError("The reply was cut off, so a custom tool's input may be too")
    except ParseError as error:
        return error
    return None


@contextmanager
def _listening() -> Iterator[_Replies]:
    replies = _Replies()
    try:
        with listening(replies.hear):
            yield replies
    except StructuredOutputError as error:  # a reply that is not whole has a deeper fault
        raise replies.last_error() or error from None
