"""A small chat loop over any LangChain chat model, which runs only whole tool calls."""

from partialjson.langchain.agent.agent import Agent
from partialjson.langchain.agent.chat_result import ChatResult
from partialjson.langchain.agent.history import History
from partialjson.langchain.agent.stream_result import AsyncStreamResult, StreamResult
from partialjson.langchain.agent.toolset import ToolResult, ToolResults, Toolset

__all__ = [
    "Agent",
    "AsyncStreamResult",
    "ChatResult",
    "History",
    "StreamResult",
    "ToolResult",
    "ToolResults",
    "Toolset",
]
