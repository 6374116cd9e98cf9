"""A chat model that replays replies, so that a chain can be tested with no key and no network."""

from __future__ import annotations

import asyncio
import re
import threading
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any

try:
    import langchain_core  # noqa: F401
except ModuleNotFoundError as error:
    message = "ReplayChatModel needs langchain-core: pip install langchain-core"
    raise ModuleNotFoundError(message, name=error.name) from error

from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.language_models.chat_models import agenerate_from_stream, generate_from_stream
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.outputs import ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import Field

# As a tokenizer cuts: short runs of letters, digits or punctuation, each with its leading space.
_TOKEN = re.compile(r" ?[^\W\d]{1,4}| ?\d{1,3}| ?[^\w\s]{1,3}|\s+")
_COUNTING = threading.Lock()  # not on the model, which must pickle


def split_tokens(text: str) -> list[str]:
    """`text` in pieces about the size of a model's tokens."""
    return _TOKEN.findall(text)


class ReplayChatModel(BaseChatModel):
    """Gives its `replies` in turn, and starts again after the last."""

    replies: list[str | list[str | AIMessageChunk]] = Field(min_length=1)
    """Each is a text to split into tokens, or a list of its chunks."""
    delay: float = 0
    """Seconds to wait before each chunk."""
    finish_reason: str | None = None
    """Reported after each reply, such as "stop" or "length"."""
    chunks_pulled: int = 0
    """How many chunks of its replies have been read, over all calls."""
    requests: list[list[BaseMessage]] = Field(default_factory=list)
    """The messages of each call so far."""

    @property
    def _llm_type(self) -> str:
        return "replay"

    def bind_tools(
        self, tools: Sequence[Any], **kwargs: Any
    ) -> Runnable[LanguageModelInput, AIMessage]:
        """Checks and binds the tools as a real model does. The replies stay the same."""
        return self.bind(tools=[convert_to_openai_tool(tool) for tool in tools], **kwargs)

    def _stream(
        self, messages: list[BaseMessage], *args: Any, **kwargs: Any
    ) -> Iterator[ChatGenerationChunk]:
        for chunk in self._next_reply(messages):
            if self.delay:
                time.sleep(self.delay)
            yield self._pull(chunk)
        yield self._last_chunk()

    async def _astream(
        self, messages: list[BaseMessage], *args: Any, **kwargs: Any
    ) -> AsyncIterator[ChatGenerationChunk]:
        for chunk in self._next_reply(messages):
            await asyncio.sleep(self.delay)
            yield self._pull(chunk)
        yield self._last_chunk()

    def _generate(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        return generate_from_stream(self._stream(messages))

    async def _agenerate(
        self, messages: list[BaseMessage], *args: Any, **kwargs: Any
    ) -> ChatResult:
        return await agenerate_from_stream(self._astream(messages))

    def _next_reply(self, messages: list[BaseMessage]) -> Sequence[str | AIMessageChunk]:
        with _COUNTING:
            reply = self.replies[len(self.requests) % len(self.replies)]
            self.requests.append(messages)
        return split_tokens(reply) if isinstance(reply, str) else reply

    def _pull(self, chunk: str | AIMessageChunk) -> ChatGenerationChunk:
        with _COUNTING:
            self.chunks_pulled += 1
        # LangChain writes the run's id into each chunk, so a stored one is copied.
        message = AIMessageChunk(content=chunk) if isinstance(chunk, str) else chunk.model_copy()
        return ChatGenerationChunk(message=message)

    def _last_chunk(self) -> ChatGenerationChunk:
        metadata = {"finish_reason": self.finish_reason} if self.finish_reason else {}
        message = AIMessageChunk(content="", response_metadata=metadata, chunk_position="last")
        return ChatGenerationChunk(message=message)
