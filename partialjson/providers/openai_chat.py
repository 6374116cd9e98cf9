"""OpenAI's Chat Completions, and the servers that imitate it."""

from __future__ import annotations

from typing import Any, Final, final

from partialjson.core.ending import Outcome
from partialjson.providers.adapter import Adapter
from partialjson.providers.blocks import read_block
from partialjson.providers.errors import unreadable
from partialjson.providers.fields import (
    Fields,
    as_list,
    as_text,
    fields_at,
    fields_of,
    provider_error,
    text_at,
)
from partialjson.providers.reply import Reply

# The SDK's `.stream()` helper adds these to the chunks that they repeat.
_DERIVED_EVENTS: Final = frozenset(
    [
        f"{subject}.{step}"
        for subject in """content refusal tool_calls.function.arguments logprobs.content
        logprobs.refusal""".split()
        for step in ("delta", "done")
    ]
)
_SAID: Final = ("content", "tool_calls", "function_call", "reasoning_content", "reasoning")


@final
class OpenAIChat(Adapter):
    def __init__(self, reply: Reply) -> None:
        super().__init__(reply)
        self._from_helper = False

    def claims(self, kind: str, item: Fields) -> bool:
        if kind == "chunk":
            return "chunk" in item
        if kind:
            return self._from_helper and kind in _DERIVED_EVENTS
        return (
            "choices" in item
            or item.get("object") == "chat.completion.chunk"
            or item.get("role") == "assistant"
        )

    def read(self, kind: str, item: Fields) -> None:
        if kind == "chunk":
            self._from_helper = True
            read_completion(self.reply, fields_at(item, "chunk"))
        elif not kind and "role" in item:
            read_message(self.reply, item, True)
        elif not kind:
            read_completion(self.reply, item)


def read_completion(reply: Reply, completion: Fields) -> None:
    """Read a chunk, or a whole completion."""
    for member in as_list(completion.get("choices")):
        choice = fields_of(member)
        reply.note_choice(choice.get("index"))
        if reply.message.stated.outcome is Outcome.FINISHED and _says_more(choice):
            reply.go_on(text_at(completion, "id"))
        reason = text_at(choice, "finish_reason")
        if reason:
            error = choice.get("error") or fields_at(completion, "x_groq").get("error")
            if error or reason == "error":
                raise provider_error(error)
            reply.message.id = text_at(completion, "id")
            reply.note_reason(reason)
            reply.note_hidden_limit(choice.get("native_finish_reason"))
        delta = choice.get("delta")
        if delta is not None:
            read_message(reply, fields_of(delta), False)
        elif choice.get("message") is not None:
            read_message(reply, _unstreamed(reply, fields_at(choice, "message")), True)
        elif choice.get("messages"):
            raise unreadable("a choice with several messages")
        else:
            reply.text(text_at(choice, "text"))
        if delta is not None or "finish_reason" in choice:
            reply.message.owes_reason = True


def _unstreamed(reply: Reply, message: Fields) -> Fields:
    """A whole message may follow its own chunks. Its calls are then known by their ids."""
    said = "".join(reply.message.said) if reply.message.owes_reason else ""
    is_repeat = said and str(message.get("content")).endswith(said)
    return {"tool_calls": message.get("tool_calls")} if is_repeat else message


def _says_more(choice: Fields) -> bool:
    said = fields_of(choice.get("delta") or choice.get("message"))
    return bool(choice.get("text")) or any([said.get(key) for key in _SAID])


def read_message(reply: Reply, message: Fields, whole: bool) -> None:
    """Read a message, or a delta of one."""
    reasoning = message.get("reasoning_content") or message.get("reasoning")
    if whole and not reasoning:
        reasoning = message.get("thinking")  # Ollama's message looks like OpenAI's
    if isinstance(reasoning, str):
        reply.reasoning(reasoning)
    content = message.get("content")
    if isinstance(content, list):
        _read_blocks(reply, content)
    else:
        reply.text(as_text(content))
    reply.refuse(text_at(message, "refusal"))
    calls = as_list(message.get("tool_calls"))
    for place, member in enumerate(calls):
        call = fields_of(member)
        if text_at(call, "type") != "custom":
            index = place if whole else call.get("index")
            read_call(reply, index, call, place == len(calls) - 1)
            if whole:
                reply.end_call(index)
    if not calls and message.get("function_call"):
        read_call(reply, 0, {"function": message["function_call"]}, True)


def read_call(reply: Reply, index: object, call: Fields, last: bool) -> None:
    function = fields_at(call, "function")
    id, name, arguments = text_at(call, "id"), text_at(function, "name"), function.get("arguments")
    id = "" if id == "null" else id  # what Mistral's SDK puts for none
    if isinstance(arguments, dict) and arguments:
        reply.parsed_call(index, id, name, arguments, last and reply.message.stated.is_cut)
    else:
        reply.call(index, id, name, arguments)


def _read_blocks(reply: Reply, blocks: list[Any]) -> None:
    for member in blocks:
        block = fields_of(member)
        kind = text_at(block, "type")
        if kind in ("", "tool_use"):  # another provider's, which would be lost
            raise unreadable(f"a message with a block that has the keys {list(block)[:8]}")
        read_block(reply, kind, block)
