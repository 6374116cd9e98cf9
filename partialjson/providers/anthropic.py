"""Anthropic's Messages API."""

from __future__ import annotations

from typing import Any, Final, final

from partialjson.providers.adapter import Adapter
from partialjson.providers.fields import Fields, as_list, fields_at, fields_of, text_at
from partialjson.providers.reply import Reply

_EVENTS: Final = ("content_block_", "message_start", "message_delta", "message_stop")
# The SDK's `.stream()` helper adds these to the events that they repeat.
_DERIVED_EVENTS: Final = frozenset("text input_json thinking signature citation compaction".split())


@final
class Anthropic(Adapter):
    """A block that stops `incomplete` is withdrawn if another follows it, and is a cut if not."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(reply)
        self._streaming = False
        self._server_blocks: set[object] = set()  # what they hold is not the model's answer
        self._text: list[str] = []  # all that stands, to give again if a block is withdrawn
        self._block_start = 0  # in `_text`
        self._incomplete: Fields | None = None  # the event that said so

    def claims(self, kind: str, item: Fields) -> bool:
        if kind == "content_block_delta" or (self._streaming and kind in _DERIVED_EVENTS):
            return True
        return kind.startswith(_EVENTS) or (kind == "message" and item.get("status") is None)

    def read(self, kind: str, item: Fields) -> None:
        reply = self.reply
        self._streaming = True
        if kind == "content_block_delta":
            self._read_delta(item, fields_at(item, "delta"))
        elif kind == "content_block_start":
            self._withdraw_incomplete()
            self._block_start = len(self._text)
            self._read_block(item.get("index"), fields_at(item, "content_block"))
        elif kind == "content_block_stop":
            self._incomplete = item if item.get("incomplete") else None
            reply.end_call(item.get("index"), self._incomplete is not None)
        elif kind == "message_start":
            self._read_message(fields_at(item, "message"), False)
            reply.message.owes_reason = True
        elif kind == "message_delta":
            read_stop(reply, fields_at(item, "delta"))
            reply.note_reason(None if self._incomplete is None else "incomplete")
        elif kind == "message_stop":
            reply.end_message()
        elif kind == "message":
            # After a lost connection, the SDK's helper gives what came as a whole message.
            self._read_message(item, "stop_reason" in item)
            reply.end_message()

    def _read_delta(self, event: Fields, delta: Fields) -> None:
        if len(self._server_blocks) > 0 and event.get("index") in self._server_blocks:
            return
        piece = text_at(delta, "partial_json")
        if piece:
            self.reply.call(event.get("index"), "", "", piece)
        else:
            self.reply.reasoning(text_at(delta, "thinking"))
            self._say(text_at(delta, "text"))

    def _read_message(self, message: Fields, owes_reason: bool) -> None:
        reply = self.reply
        reply.begin_message().owes_reason = owes_reason
        reply.hold_calls()  # until it is known that their schemas were enforced
        self._server_blocks.clear()
        self._incomplete = None
        if self._text:
            self._text.append("\n\n")
        read_stop(reply, message)
        blocks, left_out = as_list(message.get("content")), message.get("incomplete_content")
        is_last_cut = left_out is None and reply.message.ending().is_cut
        for index, member in enumerate(blocks):
            block = fields_of(member)
            if block.get("type") == "tool_use":
                cut = is_last_cut and index == len(blocks) - 1
                id, name = text_at(block, "id"), text_at(block, "name")
                namespace = text_at(block, "toolset_name")
                reply.parsed_call(index, id, name, block.get("input"), cut, namespace)
            else:
                self._read_block(index, block)
        read_incomplete(reply, as_list(left_out))

    def _read_block(self, index: object, block: Fields) -> None:
        kind = block.get("type")
        self._server_blocks.discard(index)
        if kind == "text":
            self._say(text_at(block, "text"))
        elif kind == "thinking":
            self.reply.reasoning(text_at(block, "thinking"))
        elif kind == "tool_use":
            id, name = text_at(block, "id"), text_at(block, "name")
            self.reply.call(index, id, name, block.get("input"), text_at(block, "toolset_name"))
        else:
            self._server_blocks.add(index)

    def _say(self, text: str) -> None:
        if text:
            self._text.append(text)
            self.reply.text(text)

    def _withdraw_incomplete(self) -> None:
        stop, self._incomplete = self._incomplete, None
        if stop is not None:
            self.reply.withdraw_call(stop.get("index"))
            if len(self._text) > self._block_start:
                del self._text[self._block_start :]
                self.reply.replace_text("".join(self._text))


def read_stop(reply: Reply, stop: Fields) -> None:
    reply.note_reason(stop.get("stop_reason"))
    if stop.get("stop_reason") == "refusal":
        reply.refuse(text_at(fields_at(stop, "stop_details"), "explanation"))


def read_incomplete(reply: Reply, blocks: list[Any]) -> None:
    """Read a whole message's `incomplete_content`."""
    for member in blocks:
        block = fields_of(member)
        reply.note_reason("incomplete")
        reply.reasoning(text_at(block, "thinking"))
        reply.text(text_at(block, "text"))
        if block.get("type") == "incomplete_tool_use":
            id, name = text_at(block, "tool_use_id"), text_at(block, "name")
            reply.call(id, id, name, block.get("partial_json"), text_at(block, "toolset_name"))
            reply.end_call(id, True)
