"""Cohere's Chat API, version 2."""

from __future__ import annotations

from typing import Final, final

from partialjson.providers.adapter import Adapter
from partialjson.providers.fields import Fields, fields_at, provider_error, text_at
from partialjson.providers.openai_chat import read_call, read_message

_EVENTS: Final = frozenset(
    """message-start message-end content-start content-delta content-end tool-plan-delta
    tool-call-start tool-call-delta tool-call-end citation-start citation-end""".split()
)


@final
class Cohere(Adapter):
    def claims(self, kind: str, item: Fields) -> bool:
        if not kind:
            return "finish_reason" in item and "message" in item
        return kind in _EVENTS or (kind == "debug" and "data" not in item)

    def read(self, kind: str, item: Fields) -> None:
        reply = self.reply
        if kind == "debug":
            return
        reply.expect_reason()
        if not kind:
            self._read_ending(item)
            message = fields_at(item, "message")
            reply.reasoning(text_at(message, "tool_plan"))
            read_message(reply, message, True)
            reply.end_message()
            return
        delta = fields_at(item, "delta")
        message = fields_at(delta, "message")
        if kind == "content-delta" or kind == "content-start":
            content = fields_at(message, "content")
            reply.reasoning(text_at(content, "thinking"))
            reply.text(text_at(content, "text"))
        elif kind == "tool-call-delta" or kind == "tool-call-start":
            read_call(reply, item.get("index"), fields_at(message, "tool_calls"), False)
        elif kind == "tool-plan-delta":
            reply.reasoning(text_at(message, "tool_plan"))
        elif kind == "tool-call-end":
            reply.end_call(item.get("index"))
        elif kind == "message-end":
            self._read_ending(delta)
            reply.end_message()

    def _read_ending(self, ending: Fields) -> None:
        reason = text_at(ending, "finish_reason")
        if reason == "ERROR":
            raise provider_error(ending.get("error"), reason)
        self.reply.note_reason(reason)
