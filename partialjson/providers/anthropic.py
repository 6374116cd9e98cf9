"""Anthropic's Messages API."""

from __future__ import annotations

from typing import Final, final

from partialjson.providers.fields import field, text_field
from partialjson.providers.reply import Reply

EVENTS: Final = ("content_block_", "message_start", "message_delta", "message_stop")
# The SDK's `.stream()` helper adds these to the events that they repeat.
DERIVED_EVENTS: Final = frozenset("text input_json thinking signature citation compaction".split())


@final
class Anthropic:
    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self._server_blocks: set[object] = set()  # their input is not the caller's to run

    def read_event(self, kind: str, event: object) -> None:
        reply = self._reply
        if kind == "content_block_delta":
            delta = field(event, "delta")
            delta_kind = text_field(delta, "type")
            if delta_kind == "text_delta" or (not delta_kind and field(delta, "text")):
                reply.text(text_field(delta, "text"))
            elif delta_kind == "input_json_delta" or (
                not delta_kind and field(delta, "partial_json")
            ):
                index = field(event, "index")
                if index not in self._server_blocks:
                    reply.call(index, "", "", text_field(delta, "partial_json"))
        elif kind == "content_block_start":
            self._read_block(field(event, "index"), field(event, "content_block"))
        elif kind == "content_block_stop":
            reply.end_call(field(event, "index"))
        elif kind == "message_start":
            self._server_blocks.clear()
            reply.begin_message().owes_reason = True
            self._read_content(field(event, "message"))
        elif kind == "message_delta":
            self._read_stop(field(event, "delta"))
        elif kind == "message_stop":
            reply.end_message()

    def read_message(self, message: object) -> None:
        self._reply.begin_message()
        self._read_content(message)
        self._reply.end_message()

    def _read_content(self, message: object) -> None:
        self._read_stop(message)
        blocks = field(message, "content") or ()
        for index, block in enumerate(blocks):
            if field(block, "type") == "tool_use":
                id, name = text_field(block, "id"), text_field(block, "name")
                last = index == len(blocks) - 1
                self._reply.parsed_call(index, id, name, field(block, "input"), last)
            else:
                self._read_block(index, block)

    def _read_block(self, index: object, block: object) -> None:
        reply = self._reply
        kind = field(block, "type")
        if kind == "text" or kind == "incomplete_text":
            reply.text(text_field(block, "text"))
        elif kind == "tool_use":
            id, name = text_field(block, "id"), text_field(block, "name")
            reply.call(index, id, name, field(block, "input"))
        elif kind == "incomplete_tool_use":
            id, name = text_field(block, "tool_use_id"), text_field(block, "name")
            reply.call(index, id, name, text_field(block, "partial_json") or "{")
        else:
            self._server_blocks.add(index)

    def _read_stop(self, stop: object) -> None:
        self._reply.note_reason(text_field(stop, "stop_reason"))
        if self._reply.message.stated.reason == "refusal":
            self._reply.refuse(text_field(field(stop, "stop_details"), "explanation"))
