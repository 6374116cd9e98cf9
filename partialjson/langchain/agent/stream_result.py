"""A reply that is still arriving."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator
from typing import TYPE_CHECKING, Any

from langchain_core.messages import AIMessageChunk

from partialjson.core.tool_call import ToolCall
from partialjson.langchain.agent.chat_result import ChatResult
from partialjson.langchain.agent.toolset import ToolResults
from partialjson.langchain.agent.turn import Turn

if TYPE_CHECKING:
    from typing_extensions import Self


class _Streaming:
    """Once it has failed or been closed, reading on raises."""

    def __init__(self, turn: Turn, chunks: Any) -> None:
        self._turn = turn
        self._chunks = chunks
        self._result: ChatResult | None = None
        self._failure: BaseException | None = None

    @property
    def exhausted(self) -> bool:
        """Whether the reply has been read to its end, and accepted."""
        return self._result is not None

    @property
    def content(self) -> str:
        """The text so far."""
        return self._turn.text()

    @property
    def tool_calls(self) -> list[ToolCall]:
        """The calls so far, each with its arguments so far."""
        return self._turn.calls.so_far()

    def execute_tools(self) -> ToolResults:
        """See `ChatResult.execute_tools`. Refuses until the stream is exhausted."""
        return self._whole().execute_tools()

    async def aexecute_tools(self) -> ToolResults:
        """See `execute_tools`."""
        return await self._whole().aexecute_tools()

    def _whole(self) -> ChatResult:
        if self._result is None:
            raise self._failure or RuntimeError(
                "the stream is not exhausted, so its calls may not be whole; collect() it first"
            )
        return self._result

    def _take(self, chunk: AIMessageChunk | None) -> None:
        """`None` is the end."""
        if self._failure is not None:
            raise self._failure
        if chunk is not None:
            self._turn.read(chunk)
        elif self._result is None:
            self._result = self._turn.end()

    def _note_closed(self) -> None:
        self._failure = self._failure or RuntimeError("the stream was closed before its end")


class StreamResult(_Streaming, Iterator[AIMessageChunk]):
    """Iterate it for the model's chunks. A second loop goes on where the first stopped."""

    def __next__(self) -> AIMessageChunk:
        try:
            chunk: AIMessageChunk | None = next(self._chunks, None)
            self._take(chunk)
        except BaseException as error:
            self._failure = error
            self.close()
            raise
        if chunk is None:
            raise StopIteration
        return chunk

    def collect(self) -> ChatResult:
        """Read the rest, and return the whole reply."""
        for _ in self:
            pass
        return self._whole()

    def close(self) -> None:
        """Stop the model without reading the rest."""
        if not self.exhausted:
            self._note_closed()
            self._chunks.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class AsyncStreamResult(_Streaming, AsyncIterator[AIMessageChunk]):
    """The twin of `StreamResult`."""

    async def __anext__(self) -> AIMessageChunk:
        try:
            chunk: AIMessageChunk | None = await anext(self._chunks, None)
            self._take(chunk)
        except BaseException as error:
            self._failure = error
            await self.aclose()
            raise
        if chunk is None:
            raise StopAsyncIteration
        return chunk

    async def collect(self) -> ChatResult:
        """See `StreamResult.collect`."""
        async for _ in self:
            pass
        return self._whole()

    async def aclose(self) -> None:
        """See `StreamResult.close`."""
        if not self.exhausted:
            self._note_closed()
            await self._chunks.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.aclose()
