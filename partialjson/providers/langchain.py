"""LangChain's messages and message chunks, alone or as LangGraph streams them."""

from __future__ import annotations

from typing import Any, Final, final

from partialjson.core.errors import AmbiguousError
from partialjson.providers.fields import as_text, field, text_field
from partialjson.providers.reply import Message, Reply
from partialjson.views.view import SEVERAL_MESSAGES

CHUNK: Final = "AIMessageChunk"
MESSAGES: Final = frozenset(
    """ai human system chat tool function remove AIMessageChunk HumanMessageChunk
    SystemMessageChunk ChatMessageChunk ToolMessageChunk FunctionMessageChunk""".split()
)
GENERATIONS: Final = ("Generation", "GenerationChunk", "ChatGeneration", "ChatGenerationChunk")

_RUN_ID: Final = "lc_run"
_REASON_KEYS: Final = ("finish_reason", "stop_reason", "done_reason", "stopReason", "status")
_ALWAYS_GIVE_A_REASON: Final = ("openai", "anthropic")


@final
class LangChain:
    """Takes a message as the dict of its fields, which is far quicker to read than the object."""

    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self._id = ""
        self._id_is_steady = False  # it has been on more than one chunk
        self._by_id: dict[str, Message] = {}
        self._heard_model = False
        self._whole_calls = 0

    def read_chunk(self, chunk: dict[str, Any], from_graph: bool) -> None:
        reply = self._reply
        self._heard_model = True
        id = chunk.get("id")
        if id == self._id:
            self._id_is_steady = True
        elif id:
            self._select(as_text(id), from_graph)
        self._read_content(chunk.get("content"))
        pieces = chunk.get("tool_call_chunks")
        if pieces:
            for piece in pieces:
                call_id, name = text_field(piece, "id"), text_field(piece, "name")
                reply.call(field(piece, "index"), call_id, name, field(piece, "args"))
        self._read_ending(chunk)
        if chunk.get("chunk_position") is not None:
            reply.end_message()

    def read_message(self, message: dict[str, Any], from_graph: bool) -> None:
        kind = message.get("type")
        if kind == CHUNK:
            self.read_chunk(message, from_graph)
            return
        if kind != "ai" and (from_graph or (self._heard_model and kind != "ChatMessageChunk")):
            return  # a prompt or a tool's result
        self._heard_model = self._heard_model or kind == "ai"
        id = as_text(message.get("id"))
        in_pieces = as_text(kind).endswith("Chunk")
        if id in self._by_id and not in_pieces:
            return  # it has been streamed already
        if id and id != self._id:
            self._select(id, not in_pieces)
        self._read_ending(message)
        self._read_content(message.get("content"))
        self._read_calls(message)
        if id and not in_pieces:
            self._reply.end_message()

    def read_generation(self, generation: object) -> None:
        info = field(generation, "generation_info")
        message = field(generation, "message")
        if message is None:
            self._read_metadata(info or {})
            self._reply.text(text_field(generation, "text"))
            return
        fields = dict(fields_of(message))
        fields["response_metadata"] = {**(info or {}), **(fields.get("response_metadata") or {})}
        self.read_message(fields, False)

    def _select(self, id: str, names_message: bool) -> None:
        """A new id is a new message, unless the model seems to make one up for each chunk."""
        reply = self._reply
        message = reply.message
        known = self._by_id.get(id)
        if known is None:
            named_late = self._id.startswith(_RUN_ID)  # the provider's id replaces LangChain's
            goes_on = not (id.startswith(_RUN_ID) or (self._id_is_steady and not named_late))
            if self._by_id and (names_message or message.ended or not (goes_on and message.begun)):
                reply.begin_message()
        elif known.id != id:
            raise AmbiguousError(SEVERAL_MESSAGES)  # two were taken for one
        else:
            reply.message = known
        self._by_id[id] = reply.message
        reply.message.id = self._id = id
        self._id_is_steady = False

    def _read_content(self, content: object) -> None:
        if not isinstance(content, list):
            self._reply.text(as_text(content))
            return
        reply = self._reply
        for block in content:
            if isinstance(block, str):
                reply.text(block)
                continue
            kind = text_field(block, "type")
            if kind == "text":
                self._read_phase(block)
                reply.text(text_field(block, "text"))
            elif kind == "refusal":
                reply.refuse(text_field(block, "refusal"))

    def _read_phase(self, block: object) -> None:
        """Only the first chunk of a block has its phase."""
        message = self._reply.message
        phase = text_field(block, "phase") or text_field(field(block, "extras"), "phase")
        if phase or (message.phase and field(block, "index") != message.phase_block):
            message.phase_block = field(block, "index")
            self._reply.phase(phase)

    def _read_ending(self, message: dict[str, Any]) -> None:
        extras = message.get("additional_kwargs")
        if extras:
            self._reply.refuse(text_field(extras, "refusal"))
        metadata = message.get("response_metadata")
        if metadata:
            self._read_metadata(metadata)

    def _read_metadata(self, metadata: dict[str, Any]) -> None:
        reply = self._reply
        provider = metadata.get("model_provider")
        if provider is not None:
            if not reply.message.owes_reason:
                reply.message.owes_reason = provider in _ALWAYS_GIVE_A_REASON
            if len(metadata) == 1:
                return
            if "token_usage" in metadata:  # it was not streamed, so none of it was lost on the way
                reply.message.owes_reason = False
        normalized = metadata.get("normalized_finish_reason")
        if normalized is not None and normalized != "other":
            reply.note_reason(str(normalized))
        if normalized in (None, "stop", "other"):
            for key in _REASON_KEYS:
                if isinstance(metadata.get(key), str):
                    reply.note_reason(metadata[key])
                    break
        if reply.message.stated.reason == "refusal" and not reply.message.refusal:
            reply.refuse(text_field(metadata.get("stop_details"), "explanation"))

    def _read_calls(self, message: dict[str, Any]) -> None:
        parsed = message.get("tool_calls") or []
        invalid = message.get("invalid_tool_calls") or []
        calls = [*parsed, *invalid]
        if not calls:
            return
        raw = _raw_arguments(message)
        places = {id: place for place, id in enumerate(raw)}
        if all([field(call, "id") in places for call in calls]):
            calls.sort(key=lambda call: places[field(call, "id")])
        # If the reply was cut off, it was in an unfinished invalid call, or else in the last one.
        unfinished = [c for c in invalid if not str(field(c, "args") or "").rstrip().endswith("}")]
        last = None if unfinished or not parsed else parsed[-1]
        for call in calls:
            self._whole_calls += 1
            index = -self._whole_calls
            id, name = text_field(call, "id"), text_field(call, "name")
            arguments = raw.get(id) or field(call, "args")
            if isinstance(arguments, str):
                self._reply.call(index, id, name, arguments)
                self._reply.end_call(index)
            else:
                self._reply.parsed_call(index, id, name, arguments, call is last)


def fields_of(message: object) -> dict[str, Any]:
    fields: dict[str, Any] = message if isinstance(message, dict) else message.__dict__
    return fields


def _raw_arguments(message: dict[str, Any]) -> dict[str, str]:
    """Each call's arguments as the model wrote them, by id, where the message has kept them."""
    found = [
        (field(call, "id"), field(field(call, "function"), "arguments"))
        for call in field(message.get("additional_kwargs"), "tool_calls") or ()
    ]
    content = message.get("content")
    for block in content if isinstance(content, list) else []:
        kind = field(block, "type")
        if kind == "function_call":
            found.append((field(block, "call_id"), field(block, "arguments")))
        elif kind == "tool_use":
            found.append((field(block, "id"), field(block, "partial_json")))
        elif kind == "tool_call_chunk":
            found.append((field(block, "id"), field(block, "args")))
    raw: dict[str, str] = {}
    for id, text in found:
        if id and isinstance(text, str):
            raw[id] = text if raw.get(id, text) == text else ""  # a shared id settles nothing
    return raw
