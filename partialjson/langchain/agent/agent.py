"""`Agent`: a model, its tools and the conversation so far."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage
from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.tools import BaseTool

from partialjson.langchain.agent.chat_result import ChatResult
from partialjson.langchain.agent.history import History
from partialjson.langchain.agent.listener import listening
from partialjson.langchain.agent.stream_result import AsyncStreamResult, StreamResult
from partialjson.langchain.agent.terminal import TerminalChat
from partialjson.langchain.agent.toolset import Toolset
from partialjson.langchain.agent.turn import Turn
from partialjson.langchain.runtime.internals import provider_of
from partialjson.providers.langchain_ending import GIVE_A_REASON

if TYPE_CHECKING:
    from typing_extensions import Self

Prompt = str | BaseMessage | None


class Agent:
    """One conversation. A message joins `history` with its reply, and only if that succeeds."""

    def __init__(
        self,
        model: BaseChatModel,
        system_prompt: str | None = None,
        tools: Iterable[BaseTool | Callable[..., Any]] = (),
    ) -> None:
        self.model = model
        self.toolset = Toolset(tools)
        self.history = [SystemMessage(system_prompt)] if system_prompt else []

    @classmethod
    def from_model(
        cls,
        model: BaseChatModel,
        system_prompt: str | None = None,
        tools: Iterable[BaseTool | Callable[..., Any]] = (),
    ) -> Self:
        """A tool is a LangChain tool, or a function with type hints and a docstring."""
        return cls(model, system_prompt, tools)

    @property
    def history(self) -> History:
        """The messages so far, the system prompt first. Change or replace them as you like."""
        return self._history

    @history.setter
    def history(self, messages: Iterable[BaseMessage]) -> None:
        self._history = History(messages)

    @property
    def ui(self) -> TerminalChat:
        """A chat with this agent in the terminal."""
        return TerminalChat(self)

    def chat(
        self,
        message: Prompt = None,
        *,
        add_to_history: bool = True,
        config: RunnableConfig | None = None,
    ) -> ChatResult:
        """Send the history and `message`, if there is one, and wait for the whole reply."""
        turn = self._turn(message, add_to_history, config, is_streamed=False)
        with listening(turn.hear):
            return turn.end_with(self._bound_model().invoke(turn.request, config))

    async def achat(
        self,
        message: Prompt = None,
        *,
        add_to_history: bool = True,
        config: RunnableConfig | None = None,
    ) -> ChatResult:
        """See `chat`."""
        turn = self._turn(message, add_to_history, config, is_streamed=False)
        with listening(turn.hear):
            return turn.end_with(await self._bound_model().ainvoke(turn.request, config))

    def stream(
        self,
        message: Prompt = None,
        *,
        add_to_history: bool = True,
        config: RunnableConfig | None = None,
    ) -> StreamResult:
        """As `chat`, but the reply is read as you iterate the result."""
        turn = self._turn(message, add_to_history, config, is_streamed=True)
        return StreamResult(turn, self._bound_model().stream(turn.request, config))

    def astream(
        self,
        message: Prompt = None,
        *,
        add_to_history: bool = True,
        config: RunnableConfig | None = None,
    ) -> AsyncStreamResult:
        """See `stream`."""
        turn = self._turn(message, add_to_history, config, is_streamed=True)
        return AsyncStreamResult(turn, self._bound_model().astream(turn.request, config))

    def _bound_model(self) -> Runnable[Any, Any]:
        return self.model.bind_tools(list(self.toolset.values())) if self.toolset else self.model

    def _turn(
        self,
        message: Prompt,
        add_to_history: bool,
        config: RunnableConfig | None,
        is_streamed: bool,
    ) -> Turn:
        if isinstance(message, str):
            message = HumanMessage(message)
        if not (message is None or isinstance(message, BaseMessage)):
            raise TypeError(f"a message is a str, a message or None, not {type(message).__name__}")
        history = self.history if add_to_history else History(self.history)
        # Some integrations' chunks do not name them, so only we can tell a lost connection.
        owes_reason = is_streamed and provider_of(self.model) in GIVE_A_REASON
        return Turn(
            history, [] if message is None else [message], self.toolset, config, owes_reason
        )
