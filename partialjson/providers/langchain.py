"""LangChain's messages, message chunks and generations."""

from __future__ import annotations

from typing import Any, Final, final

from partialjson.core.errors import AmbiguousError
from partialjson.providers.adapter import Adapter
from partialjson.providers.anthropic import read_incomplete
from partialjson.providers.blocks import REASONING_BLOCKS, read_block, reasoning_in
from partialjson.providers.fields import Fields, as_list, as_text, fields_at, fields_of, text_at
from partialjson.providers.langchain_calls import LangChainCalls
from partialjson.providers.langchain_ending import GIVE_A_REASON, read_ending
from partialjson.providers.reply import Message, Reply
from partialjson.views.view import SEVERAL_MESSAGES

_CHUNK: Final = "AIMessageChunk"
MESSAGES: Final = frozenset(
    """ai human system chat tool function remove AIMessageChunk HumanMessageChunk
    SystemMessageChunk ChatMessageChunk ToolMessageChunk FunctionMessageChunk""".split()
)
_GENERATIONS: Final = ("Generation", "GenerationChunk", "ChatGeneration", "ChatGenerationChunk")
_RUN_ID: Final = "lc_run"


@final
class LangChain(Adapter):
    def __init__(self, reply: Reply) -> None:
        super().__init__(reply)
        self._calls = LangChainCalls(reply)
        self._id = ""
        self._id_is_steady = False  # it has been on more than one chunk
        self._by_id: dict[str, Message] = {}
        self._heard_model = False

    def claims(self, kind: str, item: Fields) -> bool:
        return kind == _CHUNK or kind in MESSAGES or kind in _GENERATIONS

    def read(self, kind: str, item: Fields) -> None:
        if kind == _CHUNK and "content" in item:
            self._read_chunk(item, False, "")
        elif kind in _GENERATIONS:
            self._read_generation(item)
        else:
            self.read_message(item.get("data") or item, False, "")

    def read_message(self, message: Fields, from_graph: bool, provider: str) -> None:
        """A graph names the `provider`, where a chunk may not."""
        reply = self.reply
        kind = text_at(message, "type")
        if kind == _CHUNK:
            self._read_chunk(message, from_graph, provider)
            return
        if kind != "ai" and (from_graph or (self._heard_model and kind != "ChatMessageChunk")):
            return  # a prompt or a tool's result
        self._heard_model = self._heard_model or kind == "ai"
        id = text_at(message, "id")
        in_pieces = kind.endswith("Chunk")
        if id in self._by_id and not in_pieces:
            return  # it has been streamed already
        if id and id != self._id:
            self._select(id, not in_pieces)
        metadata = fields_at(message, "response_metadata")
        self._read_content(message)
        self._read_metadata(metadata, "")
        left_out = metadata.get("incomplete_content")
        self._calls.read_whole(message, left_out is None and reply.message.ending().is_cut)
        read_incomplete(reply, as_list(left_out))
        if id and not in_pieces:
            reply.end_message()

    def _read_chunk(self, chunk: Fields, from_graph: bool, provider: str) -> None:
        self._heard_model = True
        id = text_at(chunk, "id")
        if id == self._id:
            self._id_is_steady = True
        elif id:
            self._select(id, from_graph)
        self._read_content(chunk)
        self._read_metadata(fields_at(chunk, "response_metadata"), provider)
        self._calls.read_chunk(chunk)
        if chunk.get("chunk_position") is not None:
            self.reply.end_message()

    def _read_generation(self, generation: Fields) -> None:
        info = fields_at(generation, "generation_info")
        message = fields_at(generation, "message")
        if message:
            metadata = {**info, **fields_at(message, "response_metadata")}
            self.read_message({**message, "response_metadata": metadata}, False, "")
        else:
            self._read_metadata(info, "")
            self.reply.text(text_at(generation, "text"))

    def _select(self, id: str, names_message: bool) -> None:
        """A new id is a new message, unless the model seems to make one up for each chunk."""
        reply = self.reply
        message = reply.message
        known = self._by_id.get(id)
        if known is None:
            named_late = self._id.startswith(_RUN_ID)  # the provider's id replaces LangChain's
            goes_on = not (id.startswith(_RUN_ID) or (self._id_is_steady and not named_late))
            begun = message.has_text or message.has_calls
            if self._by_id and (names_message or message.ended or not (goes_on and begun)):
                reply.begin_message()
        elif known.id != id:
            raise AmbiguousError(SEVERAL_MESSAGES)  # two were taken for one
        else:
            reply.message = known
        self._by_id[id] = reply.message
        reply.message.id = self._id = id
        self._id_is_steady = False

    def _read_metadata(self, metadata: Fields, provider: str) -> None:
        message = self.reply.message
        named = text_at(metadata, "model_provider")
        if not message.provider and (named or provider):
            message.provider = named or provider
            message.owes_reason = message.owes_reason or message.provider in GIVE_A_REASON
            if message.provider == "anthropic":
                self.reply.hold_calls()
        if len(metadata) > (1 if named else 0):
            read_ending(self.reply, metadata)

    def _read_content(self, message: Fields) -> None:
        content, extras = message.get("content"), fields_at(message, "additional_kwargs")
        if len(extras) > 0:
            self._read_extras(extras, content if isinstance(content, list) else [])
        if not isinstance(content, list):
            self.reply.text(as_text(content))
            return
        for member in content:
            if isinstance(member, str):
                self.reply.text(member)
                continue
            block = fields_of(member)
            kind = text_at(block, "type")
            if kind == "text":
                self._read_phase(block)
            else:
                self._calls.note_block(kind, block)
            read_block(self.reply, kind, block)

    def _read_extras(self, extras: Fields, blocks: list[Any]) -> None:
        self.reply.refuse(text_at(extras, "refusal"))
        reasoning = extras.get("reasoning_content") or extras.get("reasoning")
        # With `output_version="v1"`, a block repeats it.
        if isinstance(reasoning, (str, dict)) and not any([_is_reasoning(b) for b in blocks]):
            self.reply.reasoning(reasoning_in(reasoning))
        for output in as_list(extras.get("tool_outputs")):  # with `output_version="v0"`
            block = fields_of(output)
            self._calls.note_block(text_at(block, "type"), block)

    def _read_phase(self, block: Fields) -> None:
        """Only the first chunk of a block has its phase."""
        message = self.reply.message
        phase = text_at(block, "phase") or text_at(fields_at(block, "extras"), "phase")
        if phase or (message.phase and block.get("index") != message.phase_block):
            message.phase_block = block.get("index")
            self.reply.phase(phase)


def _is_reasoning(block: object) -> bool:
    return isinstance(block, dict) and block.get("type") in REASONING_BLOCKS
