"""One request and its reply, however that is delivered."""

from __future__ import annotations

from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, message_chunk_to_message
from langchain_core.runnables import RunnableConfig

from partialjson.langchain.agent.chat_result import ChatResult
from partialjson.langchain.agent.history import History, with_every_call_answered
from partialjson.langchain.agent.toolset import Toolset
from partialjson.langchain.runtime.reply_calls import ReplyCalls, with_calls


class Turn:
    def __init__(
        self,
        history: History,
        prompt: list[BaseMessage],
        toolset: Toolset,
        config: RunnableConfig | None,
        owes_reason: bool,
    ) -> None:
        self.request = with_every_call_answered([*history, *prompt])
        self.calls = ReplyCalls(owes_reason=owes_reason)
        self._history = history
        self._prompt = prompt
        self._toolset = toolset
        self._config = config
        self._chunks: list[Any] = []
        self._heard: list[Any] = []  # of a model that streams although it is invoked

    def read(self, chunk: AIMessage) -> None:
        self._chunks.append(chunk)
        self.calls.read(chunk)

    def text(self) -> str:
        return "".join(chunk.text for chunk in self._chunks)

    def hear(self, reply: AIMessage, chunks: list[Any]) -> None:
        self._heard = chunks

    def end_with(self, reply: AIMessage) -> ChatResult:
        self._chunks.append(reply)
        for item in self._heard or [reply]:
            self.calls.read(item)
        return self.end()

    def end(self) -> ChatResult:
        """Raises, and leaves the history alone, unless every call is whole."""
        calls = self.calls.whole()
        reply = with_calls(self._whole_message(), calls)
        self._history.extend(self._prompt)
        if reply.content or reply.tool_calls:  # providers reject an empty message
            self._history.append(reply)
        return ChatResult(
            reply, calls, self.calls.table.cut_off, self._toolset, self._history, self._config
        )

    def _whole_message(self) -> AIMessage:
        first, *rest = self._chunks
        # Added all at once: one by one, each sum would parse all the arguments so far.
        message = message_chunk_to_message(first + rest if rest else first)
        assert isinstance(message, AIMessage)
        return message
