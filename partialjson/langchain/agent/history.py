"""The conversation, and the form of it that providers accept."""

from __future__ import annotations

from collections.abc import Iterable

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage, get_buffer_string

_NOT_RUN = "This call was not run."


class History(list[BaseMessage]):
    def get_buffer_string(self, human_prefix: str = "Human", ai_prefix: str = "AI") -> str:
        """The conversation as text."""
        return get_buffer_string(self, human_prefix, ai_prefix)

    def add_result(self, reply: AIMessage, result: ToolMessage) -> None:
        """Put `result` after the `reply` that asked for it, if that is still here."""
        for i in range(len(self), 0, -1):
            if self[i - 1] is reply:
                while i < len(self) and isinstance(self[i], ToolMessage):
                    i += 1
                self.insert(i, result)
                return


def with_every_call_answered(messages: Iterable[BaseMessage]) -> list[BaseMessage]:
    """Providers reject a request in which a tool call has no result."""
    request: list[BaseMessage] = []
    unanswered: dict[str | None, ToolMessage] = {}
    for message in messages:
        if isinstance(message, ToolMessage):
            unanswered.pop(message.tool_call_id, None)
        else:
            request.extend(unanswered.values())
            calls = message.tool_calls if isinstance(message, AIMessage) else []
            unanswered = {
                call["id"]: ToolMessage(_NOT_RUN, tool_call_id=call["id"] or "", status="error")
                for call in calls
            }
        request.append(message)
    return [*request, *unanswered.values()]
