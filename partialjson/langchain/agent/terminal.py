"""A chat in the terminal."""

from __future__ import annotations

from typing import Protocol

from partialjson.langchain.agent.chat_result import ChatResult
from partialjson.langchain.agent.display import Display
from partialjson.langchain.agent.stream_result import StreamResult

_GOODBYES = ("exit", "quit")


class _Agent(Protocol):
    def chat(self, message: str | None) -> ChatResult: ...

    def stream(self, message: str | None) -> StreamResult: ...


class TerminalChat:
    def __init__(self, agent: _Agent) -> None:
        self._agent = agent

    def start_interactive(self, stream: bool = True, *, max_steps: int = 25) -> None:
        """Chat until Ctrl-D, `exit` or `quit`. Ctrl-C stops a reply.

        Tools are run without asking, for up to `max_steps` replies to each message.
        """
        while True:
            try:
                message = input("> ").strip()
            except (EOFError, KeyboardInterrupt):
                print()
                return
            if message in _GOODBYES:
                return
            if not message:
                continue
            display = Display()
            try:
                self._answer(message, stream, max_steps, display)
            except KeyboardInterrupt:
                display.line("[stopped]")
            except Exception as error:
                display.line(f"[{type(error).__name__}: {error}]")

    def _answer(self, message: str | None, stream: bool, max_steps: int, display: Display) -> None:
        for _ in range(max_steps):
            reply = self._ask(message, stream, display)
            if reply.truncated:
                display.line("[the reply was cut off]")
            display.end_line()
            if not reply.tool_calls:
                return
            for result in reply.execute_tools():
                display.line(f"<- {result.info.name}: {result.to_message().text}")
            message = None
        display.line(f"[stopped after max_steps={max_steps} replies]")

    def _ask(self, message: str | None, stream: bool, display: Display) -> ChatResult:
        display.begin_reply()
        if not stream:
            reply = self._agent.chat(message)
            display.show(reply.message)
            return reply
        with self._agent.stream(message) as chunks:
            for chunk in chunks:
                display.show(chunk)
            return chunks.collect()
