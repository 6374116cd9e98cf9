"""Amazon Bedrock's Converse API, as boto3 gives it."""

from __future__ import annotations

from typing import Final, final

from partialjson.providers.adapter import Adapter
from partialjson.providers.fields import (
    Fields,
    as_list,
    fields_at,
    fields_of,
    joined,
    provider_error,
    text_at,
)
from partialjson.providers.reply import Reply

_EVENTS: Final = frozenset(
    "messageStart contentBlockStart contentBlockDelta contentBlockStop messageStop metadata".split()
)
_SERVER_TOOL: Final = "server_tool_use"


@final
class Bedrock(Adapter):
    """An event is a dict with one key, which is its name."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(reply)
        self._server_blocks: set[object] = set()  # their input is not the caller's to run

    def claims(self, kind: str, item: Fields) -> bool:
        if len(item) != 1:
            return "stopReason" in item and "output" in item
        return "contentBlockDelta" in item or any(
            [name in _EVENTS or str(name).endswith("Exception") for name in list(item)]
        )

    def read(self, kind: str, item: Fields) -> None:
        if "contentBlockDelta" in item:
            self._read_delta(fields_at(item, "contentBlockDelta"))
        elif len(item) > 1:
            self._read_response(item)
        elif "metadata" not in item:
            name = next(iter(item))
            self._read_event(name, fields_at(item, name))

    def _read_delta(self, event: Fields) -> None:
        reply = self.reply
        reply.expect_reason()
        delta = fields_at(event, "delta")
        if "toolUse" in delta:
            index = event.get("contentBlockIndex")
            if index not in self._server_blocks:
                reply.call(index, "", "", fields_at(delta, "toolUse").get("input"))
        else:
            reply.reasoning(text_at(fields_at(delta, "reasoningContent"), "text"))
            reply.text(text_at(delta, "text"))

    def _read_event(self, name: str, event: Fields) -> None:
        reply = self.reply
        reply.expect_reason()
        index = event.get("contentBlockIndex")
        if name == "contentBlockStart":
            use = fields_at(fields_at(event, "start"), "toolUse")
            if use.get("type") == _SERVER_TOOL:
                self._server_blocks.add(index)
            elif use:
                reply.call(index, text_at(use, "toolUseId"), text_at(use, "name"), "")
        elif name == "contentBlockStop":
            reply.end_call(index)
        elif name == "messageStop":
            self._server_blocks.clear()
            reply.note_reason(event.get("stopReason"))
            reply.end_message()
        elif name != "messageStart":
            raise provider_error(event, name)

    def _read_response(self, response: Fields) -> None:
        reply = self.reply
        reply.expect_reason()
        reply.note_reason(response.get("stopReason"))
        blocks = as_list(fields_at(fields_at(response, "output"), "message").get("content"))
        for index, member in enumerate(blocks):
            block = fields_of(member)
            thought = fields_at(fields_at(block, "reasoningContent"), "reasoningText")
            reply.reasoning(text_at(thought, "text"))
            reply.text(text_at(block, "text"))
            reply.text(joined(fields_at(block, "citationsContent").get("content")))
            use = fields_at(block, "toolUse")
            if use and use.get("type") != _SERVER_TOOL:
                id, name = text_at(use, "toolUseId"), text_at(use, "name")
                cut = index == len(blocks) - 1 and reply.message.ending().is_cut
                reply.parsed_call(index, id, name, use.get("input"), cut)
        reply.end_message()
