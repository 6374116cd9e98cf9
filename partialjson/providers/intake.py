"""Passes each item of a stream to a view, through the adapter that claims it."""

from __future__ import annotations

from typing import Any, Final, final

from partialjson.core.ending import Ending
from partialjson.providers.adapter import Adapter
from partialjson.providers.anthropic import Anthropic
from partialjson.providers.bedrock import Bedrock
from partialjson.providers.cohere import Cohere
from partialjson.providers.errors import unreadable
from partialjson.providers.fields import Fields, fields_of, provider_error
from partialjson.providers.gemini import Gemini
from partialjson.providers.items import OwnItem
from partialjson.providers.langchain import LangChain
from partialjson.providers.langchain_nameless import with_provider_named
from partialjson.providers.langgraph import LangGraph, as_part
from partialjson.providers.mistral import Mistral
from partialjson.providers.ollama import Ollama
from partialjson.providers.openai_chat import OpenAIChat
from partialjson.providers.openai_responses import OpenAIResponses
from partialjson.providers.reply import Reply
from partialjson.views.view import View

# Their order changes only how soon a stream's first item is claimed.
ADAPTERS: Final[list[type[Adapter]]] = [
    LangChain,
    OpenAIChat,
    OpenAIResponses,
    Anthropic,
    LangGraph,
    Gemini,
    Bedrock,
    Ollama,
    Cohere,
    Mistral,
]
KEEP_ALIVE: Final = ("ping", "keepalive")


def items_of(source: Any) -> Any:
    """What to iterate. Text, a dict and an SDK's whole response can be, but not for items."""
    if isinstance(source, dict):
        return source["stream"] if "stream" in source and "ResponseMetadata" in source else [source]
    is_text = isinstance(source, (str, bytes, bytearray, memoryview))
    return [source] if is_text or hasattr(source, "model_dump") else with_provider_named(source)


@final
class Intake:
    def __init__(self, view: View) -> None:
        self.reply: Final = Reply(view)
        self._adapters: Final[list[Adapter]] = []  # made as they are first asked
        self._latest: Adapter | None = None

    def read(self, item: object) -> None:
        if isinstance(item, OwnItem):
            item._tell(self.reply)
        elif isinstance(item, tuple):
            self._read_fields(item, as_part(item))
        elif type(item) is bytearray or type(item) is memoryview:
            self.reply.view.feed(item)
        else:
            self._read_fields(item, fields_of(item))

    def finish(self) -> None:
        """Close the view, with the ending that the items gave."""
        for adapter in self._adapters:
            adapter.finish()
        self.reply.finish()

    def ending(self) -> Ending:
        """What the provider has said so far of the latest message."""
        return self.reply.message.stated_ending()

    def _read_fields(self, item: object, fields: Fields) -> None:
        stated = fields.get("type")
        kind = stated if isinstance(stated, str) else ""
        if not kind and fields.get("error"):
            raise provider_error(fields["error"])
        adapter = self._latest
        if adapter is None or not adapter.claims(kind, fields):
            adapter = self._latest = self._claimant(kind, fields)
        if adapter is not None:
            adapter.read(kind, fields)
        elif kind == "error" or fields.get("object") == "error":
            raise provider_error(fields.get("error") or fields)
        elif kind not in KEEP_ALIVE:
            keys = f" with the keys {list(fields)[:8]}" if isinstance(item, dict) else ""
            raise unreadable(f"the {type(item).__name__}{f' of type {kind!r}' if kind else keys}")

    def _claimant(self, kind: str, fields: Fields) -> Adapter | None:
        for place, make in enumerate(ADAPTERS):
            if place == len(self._adapters):
                self._adapters.append(make(self.reply))
            if self._adapters[place].claims(kind, fields):
                return self._adapters[place]
        return None
