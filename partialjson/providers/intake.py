"""Tells what each item of a stream is, and passes it to a view through its provider's reader."""

from __future__ import annotations

from typing import final

from partialjson.core.ending import Ending
from partialjson.providers import anthropic, langchain, openai_chat
from partialjson.providers.anthropic import Anthropic
from partialjson.providers.fields import field, provider_error
from partialjson.providers.langchain import LangChain, fields_of
from partialjson.providers.openai_chat import OpenAIChat
from partialjson.providers.openai_responses import OpenAIResponses
from partialjson.providers.reply import Reply
from partialjson.views.view import View


@final
class Intake:
    def __init__(self, view: View) -> None:
        self.reply = reply = Reply(view)
        self._chat = OpenAIChat(reply)
        self._responses = OpenAIResponses(reply)
        self._anthropic = Anthropic(reply)
        self._langchain = LangChain(reply)
        # Asking a pydantic object for a field that it lacks is slow, so these are remembered.
        self._langchain_chunk: object = None
        self._chat_chunk: object = None
        self._derived_events: frozenset[str] = frozenset()

    def read(self, item: object) -> None:
        cls: object = type(item)
        if cls is self._langchain_chunk:
            self._langchain.read_chunk(item.__dict__, False)
        elif cls is self._chat_chunk:
            self._chat.read(item)
        elif isinstance(item, tuple):
            self._read_from_graph(item)
        elif isinstance(item, (bytearray, memoryview)):
            self.reply.view.feed(item)
        else:
            kind = field(item, "type")
            if isinstance(kind, str):
                self._read_typed(kind, item)
            else:
                self._read_untyped(item)

    def finish(self) -> None:
        """Close the view, with the ending that the items gave."""
        self.reply.finish()

    def ending(self) -> Ending:
        """What the provider has said so far of the latest message."""
        return self.reply.message.stated

    def _read_typed(self, kind: str, item: object) -> None:
        if kind.startswith("response."):
            self._responses.read_event(kind, item)
        elif kind.startswith(anthropic.EVENTS):
            self._derived_events = anthropic.DERIVED_EVENTS
            self._anthropic.read_event(kind, item)
        elif kind == "chunk" and field(item, "chunk") is not None:
            self._derived_events = openai_chat.DERIVED_EVENTS
            self._chat.read(field(item, "chunk"))
        elif kind in self._derived_events or kind == "ping" or kind == "keepalive":
            pass
        elif kind in langchain.MESSAGES:
            if kind == langchain.CHUNK and not isinstance(item, dict):
                self._langchain_chunk = type(item)
            fields = fields_of(item)
            self._langchain.read_message(fields.get("data") or fields, False)
        elif kind in langchain.GENERATIONS:
            self._langchain.read_generation(item)
        elif kind == "messages":
            self._read_from_graph(field(item, "data"))
        elif kind == "message" and field(item, "status") is None:
            self._anthropic.read_message(item)
        elif kind == "error":
            raise provider_error(field(item, "error") or item)
        else:
            raise _unknown(item, f" of type {kind!r}")

    def _read_untyped(self, item: object) -> None:
        if field(item, "error"):
            raise provider_error(field(item, "error"))
        if field(item, "choices") is not None or field(item, "object") == "chat.completion.chunk":
            if hasattr(type(item), "model_fields"):
                self._chat_chunk = type(item)
            self._chat.read(item)
        elif field(item, "object") == "response":
            self._responses.read_response(item)
        elif field(item, "role") == "assistant":
            self._chat.read_message(item)
        else:
            raise _unknown(item, f" with the keys {list(item)[:8]}" if type(item) is dict else "")

    def _read_from_graph(self, item: object) -> None:
        """`(message, metadata)`, which may come last in a tuple after a namespace or the mode."""
        pair = item[-1] if isinstance(item, tuple) and item and type(item[-1]) is tuple else item
        if not (isinstance(pair, (tuple, list)) and len(pair) == 2 and isinstance(pair[1], dict)):
            raise _unknown(item, "")
        if field(pair[0], "type") not in langchain.MESSAGES:
            raise _unknown(item, f" that starts with {type(pair[0]).__name__}")
        self._langchain.read_message(fields_of(pair[0]), True)


def _unknown(item: object, detail: str) -> TypeError:
    return TypeError(
        f"cannot read the {type(item).__name__}{detail} in the stream: a chunk must be str "
        "or bytes, or come from OpenAI, Anthropic, LangChain or LangGraph's stream_mode='messages'"
    )
