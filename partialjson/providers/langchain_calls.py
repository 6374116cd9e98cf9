"""The tool calls of LangChain's messages and message chunks."""

from __future__ import annotations

import re
from typing import Any, Final, final

from partialjson.providers.fields import Fields, as_list, fields_at, fields_of, text_at
from partialjson.providers.openai_chat import read_message
from partialjson.providers.reply import Reply

# Their servers parse the arguments, so a chunk's text is not the model's own.
_SEND_PARSED_CALLS: Final = ("google_genai", "google_vertexai", "ollama")
_UUID: Final = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# For each kind of block, the keys of its call's id and of its raw arguments.
_CALL_BLOCKS: Final = {
    "function_call": ("call_id", "arguments"),
    "tool_use": ("id", "partial_json"),
    "tool_call_chunk": ("id", "args"),
    "tool_call": ("id", "args"),
    "invalid_tool_call": ("id", "args"),
}


@final
class LangChainCalls:
    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self._namespaces: dict[str, str] = {}  # by id
        self._custom_ids: set[str] = set()  # of OpenAI's custom tools, whose input is not JSON
        self._left_out: set[object] = set()  # those and the server's own, by message and index
        self._named_ids: set[str] = set()
        self._made_up_id = ""  # the latest
        self._whole_calls = 0

    def note_block(self, kind: str, block: Fields) -> None:
        """A call's block of content says what the call itself leaves out."""
        if kind == "non_standard":
            block = fields_at(block, "value")
            kind = text_at(block, "type")
        if kind == "custom_tool_call" and block.get("call_id"):
            self._custom_ids.add(text_at(block, "call_id"))
        elif kind == "server_tool_use" and "index" in block:
            self._left_out.add((self._reply.message.number, block["index"]))
        elif kind in _CALL_BLOCKS:
            id = text_at(block, _CALL_BLOCKS[kind][0])
            if id:
                said = fields_at(block, "extras") or block
                self._namespaces[id] = text_at(said, "namespace") or text_at(said, "toolset_name")

    def read_chunk(self, chunk: Fields) -> None:
        pieces = as_list(chunk.get("tool_call_chunks"))
        if len(pieces) > 0 and not self._read_cohere_summary(chunk):
            for place, piece in enumerate(pieces):
                self._read_piece(fields_of(piece), place == len(pieces) - 1)

    def read_whole(self, message: Fields, is_cut: bool) -> None:
        parsed = as_list(message.get("tool_calls"))
        invalid = as_list(message.get("invalid_tool_calls"))
        if not (parsed or invalid) or self._read_cohere_summary(message):
            return
        calls = [*parsed, *invalid]
        raw = _raw_arguments(message)
        places = {id: place for place, id in enumerate(raw)}
        if all([call.get("id") in places for call in calls]):
            calls.sort(key=lambda call: places[call.get("id")])
        # If the reply was cut off, it was in an unfinished invalid call, or else in the last one.
        unfinished = [c for c in invalid if not str(c.get("args") or "").rstrip().endswith("}")]
        cut_call = parsed[-1] if is_cut and parsed and not unfinished else None
        for call in calls:
            id, name = text_at(call, "id"), text_at(call, "name")
            if id not in self._custom_ids:
                self._whole_calls += 1
                arguments = raw.get(id) or call.get("args")
                is_own = isinstance(arguments, str) and not self._is_parsed()
                cut, namespace = call is cut_call and not is_own, self._namespaces.get(id, "")
                self._reply.parsed_call(-self._whole_calls, id, name, arguments, cut, namespace)

    def _read_piece(self, piece: Fields, last: bool) -> None:
        reply = self._reply
        index, arguments = piece.get("index"), piece.get("args")
        id, name = text_at(piece, "id"), text_at(piece, "name")
        if id and not self._note_id(index, id, name, arguments):
            return
        if len(self._left_out) > 0 and (reply.message.number, index) in self._left_out:
            return
        namespace = self._namespaces.get(id, "") if id else ""
        if last and reply.message.stated.is_cut and self._is_parsed():
            reply.parsed_call(index, id, name, arguments, True, namespace)
        else:
            reply.call(index, id, name, arguments, namespace)

    def _note_id(self, index: object, id: str, name: str, arguments: object) -> bool:
        """Whether the piece is new. ChatCohere makes up an id for each, and sends some twice."""
        message = self._reply.message
        if id in self._custom_ids:
            self._left_out.add((message.number, index))
        elif name:
            self._named_ids.add(id)
            # Nothing else shows that a stream is ChatCohere's, before the chunk with its reason.
            if arguments == "" and not message.provider and _UUID.fullmatch(id):
                message.provider = "cohere"
            # Whoever names itself and streams calls also says how it ended.
            message.owes_reason = message.owes_reason or bool(message.provider)
        elif message.provider == "cohere" and id not in self._named_ids:
            is_new, self._made_up_id = id != self._made_up_id, id
            return is_new
        return True

    def _read_cohere_summary(self, message: Fields) -> bool:
        """ChatCohere ends with all its calls, under new ids, whether it streamed them or not."""
        extras = fields_at(message, "additional_kwargs")
        if not ("token_count" in extras and "finish_reason" in extras and "tool_calls" in extras):
            return False
        if not self._reply.message.has_calls:
            read_message(self._reply, {"tool_calls": extras["tool_calls"]}, True)
        return True

    def _is_parsed(self) -> bool:
        return self._reply.message.provider in _SEND_PARSED_CALLS


def _raw_arguments(message: Fields) -> dict[str, str]:
    """Each call's arguments as the model wrote them, or "", by id, in the model's order."""
    found: list[tuple[Any, Any]] = []
    for member in as_list(fields_at(message, "additional_kwargs").get("tool_calls")):
        call = fields_of(member)
        found.append((call.get("id"), fields_at(call, "function").get("arguments")))
    content = message.get("content")
    for block in content if isinstance(content, list) else []:
        if isinstance(block, dict) and block.get("type") in _CALL_BLOCKS:
            id_key, arguments_key = _CALL_BLOCKS[block["type"]]
            found.append((block.get(id_key), block.get(arguments_key)))
    raw: dict[str, str] = {}
    for id, text in found:
        if id and isinstance(text, str):
            raw[id] = text if raw.get(id, text) == text else ""  # a shared id settles nothing
        elif id:
            raw.setdefault(id, "")
    return raw
