"""A whole reply, and the running of its tool calls."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy

from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig
from pydantic import ValidationError

from partialjson.core.tool_call import ToolCall
from partialjson.langchain.agent.history import History
from partialjson.langchain.agent.toolset import ToolResult, ToolResults, Toolset, UnknownToolError


class ChatResult:
    """Every one of `tool_calls` is whole. `truncated` says that the text was cut off."""

    def __init__(
        self,
        message: AIMessage,
        tool_calls: list[ToolCall],
        truncated: bool,
        toolset: Toolset,
        history: History,
        config: RunnableConfig | None,
    ) -> None:
        self.message = message
        self.content = str(message.text)
        self.tool_calls = tool_calls
        self.truncated = truncated
        self._toolset = toolset
        self._history = history
        self._config = config
        self._started: set[int] = set()
        self._results = ToolResults()

    def __repr__(self) -> str:
        return f"ChatResult(content={self.content!r}, tool_calls={self.tool_calls!r})"

    def execute_tools(self) -> ToolResults:
        """Run the calls in order, each at most once however often this is called.

        An unknown tool or invalid arguments give a result with an `error`, for the model to read.
        A tool's own exception is recorded in the same way, and then raised.
        """
        for call in self._calls_to_run():
            with self._recording_failure(call):
                value = self._toolset[call.name].invoke(deepcopy(call.args), self._config)
                self._record(ToolResult(call, value))
        return ToolResults(self._results)

    async def aexecute_tools(self) -> ToolResults:
        """See `execute_tools`."""
        for call in self._calls_to_run():
            with self._recording_failure(call):
                value = await self._toolset[call.name].ainvoke(deepcopy(call.args), self._config)
                self._record(ToolResult(call, value))
        return ToolResults(self._results)

    def _calls_to_run(self) -> Iterator[ToolCall]:
        for call in self.tool_calls:
            if call.index not in self._started:
                self._started.add(call.index)
                yield call

    @contextmanager
    def _recording_failure(self, call: ToolCall) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self._record(ToolResult(call, error=error))
            if not isinstance(error, (UnknownToolError, ValidationError)):
                raise

    def _record(self, result: ToolResult) -> None:
        self._history.add_result(self.message, result.to_message())
        self._results.append(result)
