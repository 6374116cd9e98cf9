"""Ollama's chat and generate endpoints. A whole response is a stream's only chunk."""

from __future__ import annotations

from typing import final

from partialjson.providers.adapter import Adapter
from partialjson.providers.fields import Fields, as_list, fields_at, fields_of, text_at
from partialjson.providers.reply import Reply


@final
class Ollama(Adapter):
    def __init__(self, reply: Reply) -> None:
        super().__init__(reply)
        self._calls = 0  # each comes whole, and its own index is not always there

    def claims(self, kind: str, item: Fields) -> bool:
        return not kind and "done" in item and ("message" in item or "response" in item)

    def read(self, kind: str, item: Fields) -> None:
        reply = self.reply
        reply.expect_reason()
        reply.note_reason(item.get("done_reason"))
        message = item.get("message")
        said = item if message is None else fields_of(message)
        reply.reasoning(text_at(said, "thinking"))
        reply.text(text_at(said, "response" if message is None else "content"))
        calls = as_list(said.get("tool_calls"))
        for place, member in enumerate(calls):
            call = fields_of(member)
            function = fields_at(call, "function")
            id, name = text_at(call, "id"), text_at(function, "name")
            cut = place == len(calls) - 1 and reply.message.stated.is_cut
            self._calls += 1
            reply.parsed_call(self._calls, id, name, function.get("arguments"), cut)
        if item.get("done") is True:
            reply.end_message()
