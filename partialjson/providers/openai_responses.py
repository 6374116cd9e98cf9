"""OpenAI's Responses API."""

from __future__ import annotations

from typing import final

from partialjson.providers.fields import field, provider_error, text_field
from partialjson.providers.reply import Reply


@final
class OpenAIResponses:
    """The events that close an output item repeat it, so only what they add is read."""

    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self._read: dict[object, int] = {}  # characters, for each output index

    def read_event(self, kind: str, event: object) -> None:
        reply = self._reply
        index = _index(kind, event) if kind.endswith((".delta", ".done", ".added")) else 0
        if kind == "response.output_text.delta":
            reply.text(self._count(index, text_field(event, "delta")))
        elif kind == "response.function_call_arguments.delta":
            reply.call(index, "", "", self._count(index, text_field(event, "delta")))
        elif kind == "response.refusal.delta":
            reply.refuse(self._count(index, text_field(event, "delta")))
        elif kind == "response.function_call_arguments.done":
            reply.call(index, "", "", self._unread(index, text_field(event, "arguments")))
        elif kind == "response.output_item.added":
            self._read_item(index, field(event, "item"), False)
        elif kind == "response.output_item.done":
            self._read_item(index, field(event, "item"), True)
        elif kind == "response.created":
            self._begin()
        elif kind in ("response.completed", "response.incomplete", "response.failed"):
            self._end(field(event, "response"), kind.removeprefix("response."))

    def read_response(self, response: object) -> None:
        self._begin()
        self._end(response, text_field(response, "status"))

    def _begin(self) -> None:
        self._read = {}
        self._reply.begin_message().owes_reason = True

    def _end(self, response: object, status: str) -> None:
        if status == "failed":
            raise provider_error(field(response, "error"))
        if not self._read:
            for index, item in enumerate(field(response, "output") or ()):
                self._read_item(index, item, True)
        self._reply.note_reason("length" if status in ("queued", "in_progress") else status)
        self._reply.end_message()

    def _read_item(self, index: object, item: object, closed: bool) -> None:
        reply = self._reply
        kind = field(item, "type")
        if kind == "function_call":
            arguments = self._unread(index, text_field(item, "arguments"))
            reply.call(index, text_field(item, "call_id"), text_field(item, "name"), arguments)
            if closed and field(item, "status") != "incomplete":
                reply.end_call(index)
        elif kind == "message":
            reply.phase(text_field(item, "phase"))
            parts = field(item, "content") or ()
            refusal = "".join([text_field(p, "refusal") for p in parts])
            if refusal:
                reply.refuse(self._unread(index, refusal))
            else:
                reply.text(self._unread(index, "".join([text_field(p, "text") for p in parts])))

    def _count(self, index: object, delta: str) -> str:
        self._read[index] = self._read.get(index, 0) + len(delta)
        return delta

    def _unread(self, index: object, whole: str) -> str:
        return self._count(index, whole[self._read.get(index, 0) :])


def _index(kind: str, event: object) -> object:
    """Which output item an event is about. Without an index, its id still tells calls apart."""
    index = field(event, "output_index")
    if index is not None:
        return index
    if kind.startswith("response.function_call_arguments"):
        return field(event, "item_id")
    item = field(event, "item")
    return field(item, "id") if field(item, "type") == "function_call" else None
