"""OpenAI's Chat Completions, and the servers that imitate it."""

from __future__ import annotations

from typing import Final, final

from partialjson.providers.fields import field, provider_error, text_field
from partialjson.providers.reply import Reply

# The SDK's `.stream()` helper adds these to the chunks that they repeat.
DERIVED_EVENTS: Final = frozenset(
    [
        f"{subject}.{step}"
        for subject in """content refusal tool_calls.function.arguments logprobs.content
        logprobs.refusal""".split()
        for step in ("delta", "done")
    ]
)


@final
class OpenAIChat:
    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self._choice: object = None

    def read(self, item: object) -> None:
        """Read a chunk, or a whole completion."""
        reply = self._reply
        for choice in field(item, "choices") or ():
            index = field(choice, "index") or 0
            if index != self._choice:
                if self._choice is not None:
                    raise ValueError("the reply has several choices (n > 1); pass on only one")
                self._choice = index
            reason = text_field(choice, "finish_reason")
            if reason:
                if reason == "error":
                    raise provider_error(field(choice, "error") or field(item, "error"))
                reply.note_reason(reason)
            delta = field(choice, "delta")
            if delta is not None:
                reply.message.owes_reason = True
                self._read_parts(delta, False)
            elif field(choice, "message") is not None:
                self.read_message(field(choice, "message"))
            else:
                reply.text(text_field(choice, "text"))

    def read_message(self, message: object) -> None:
        self._read_parts(message, True)

    def _read_parts(self, parts: object, whole: bool) -> None:
        reply = self._reply
        content = field(parts, "content")
        if isinstance(content, list):
            for block in content:
                if field(block, "type") == "text":
                    reply.text(text_field(block, "text"))
        else:
            reply.text(text_field(parts, "content"))
        reply.refuse(text_field(parts, "refusal"))
        calls = field(parts, "tool_calls")
        if calls:
            for position, call in enumerate(calls):
                index = position if whole else field(call, "index")
                if field(call, "type") != "custom":
                    self._read_function(index, text_field(call, "id"), field(call, "function"))
                if whole:
                    reply.end_call(index)
        elif field(parts, "function_call"):
            self._read_function(0, "", field(parts, "function_call"))

    def _read_function(self, index: object, id: str, function: object) -> None:
        self._reply.call(index, id, text_field(function, "name"), field(function, "arguments"))
