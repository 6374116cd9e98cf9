"""Hears the chunks behind `invoke`. In their sum, LangChain has closed any cut-off arguments."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGenerationChunk, LLMResult
from langchain_core.tracers.context import register_configure_hook

Hear = Callable[[AIMessage, list[ChatGenerationChunk]], None]


class _Listener(BaseCallbackHandler):
    run_inline = True

    def __init__(self, hear: Hear) -> None:
        self._hear = hear
        self._by_run: dict[UUID, list[ChatGenerationChunk]] = {}

    def on_llm_new_token(self, token: Any, *, run_id: UUID, **kwargs: Any) -> None:
        if isinstance(chunk := kwargs.get("chunk"), ChatGenerationChunk):
            self._by_run.setdefault(run_id, []).append(chunk)  # its message may lack the ending

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **kwargs: Any) -> None:
        chunks = self._by_run.pop(run_id, [])
        reply = getattr(response.generations[0][0], "message", None)
        if isinstance(reply, AIMessage):
            has_calls = any(getattr(chunk.message, "tool_call_chunks", None) for chunk in chunks)
            self._hear(reply, chunks if has_calls else [])


_listener: ContextVar[_Listener | None] = ContextVar("partialjson_replies", default=None)
register_configure_hook(_listener, inheritable=True)


@contextmanager
def listening(hear: Hear) -> Iterator[None]:
    """`hear` gets each reply as its model ends, with its chunks if it streamed any calls."""
    token = _listener.set(_Listener(hear))
    try:
        yield
    finally:
        _listener.reset(token)
