"""Keeps a `create_agent` agent from running a tool call that was cut off."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, LLMResult
from langchain_core.tracers.context import register_configure_hook

from partialjson.langchain.agent.whole_calls import WholeCalls, with_calls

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
        with _listening() as fragments:
            return fragments.checked(handler(request))

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        with _listening() as fragments:
            return fragments.checked(await handler(request))


class _Fragments(BaseCallbackHandler):
    """Keeps a streamed reply's chunks. In their sum, LangChain has closed any cut-off arguments."""

    run_inline = True

    def __init__(self) -> None:
        self._by_run: dict[UUID, list[BaseMessage]] = {}
        self._by_message: dict[str | None, list[BaseMessage]] = {}

    def on_llm_new_token(self, token: Any, *, run_id: UUID, **kwargs: Any) -> None:
        if isinstance(chunk := kwargs.get("chunk"), ChatGenerationChunk):
            self._by_run.setdefault(run_id, []).append(chunk.message)

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **kwargs: Any) -> None:
        chunks = self._by_run.pop(run_id, [])
        if isinstance(reply := response.generations[0][0], ChatGeneration):
            has_calls = any(getattr(chunk, "tool_call_chunks", None) for chunk in chunks)
            self._by_message[reply.message.id] = chunks if has_calls else []

    def checked(self, response: ModelResponse[Any]) -> ModelResponse[Any]:
        return replace(response, result=list(map(self._with_whole_calls, response.result)))

    def _with_whole_calls(self, message: BaseMessage) -> BaseMessage:
        if not isinstance(message, AIMessage):
            return message
        chunks = self._by_message.get(message.id)
        if not (chunks or message.tool_calls or message.invalid_tool_calls):
            return message
        calls = WholeCalls()
        for chunk in chunks or [message]:
            calls.read(chunk)
        return with_calls(message, calls.end())


_listener: ContextVar[_Fragments | None] = ContextVar("partialjson_fragments", default=None)
register_configure_hook(_listener, inheritable=True)


@contextmanager
def _listening() -> Iterator[_Fragments]:
    fragments = _Fragments()
    token = _listener.set(fragments)
    try:
        yield fragments
    finally:
        _listener.reset(token)
