"""Gemini's `generate_content`. A whole response is a stream's only chunk.

The wire spells its names in camel case, and the SDK in snake case.
"""

from __future__ import annotations

from typing import Any, Final, final

from partialjson.core.errors import ParseError
from partialjson.providers.adapter import Adapter
from partialjson.providers.fields import Fields, as_list, as_text, fields_at, fields_of, text_at
from partialjson.providers.path_writer import PathWriter
from partialjson.providers.reply import Reply

_WITHOUT_CANDIDATES: Final = "promptFeedback prompt_feedback usageMetadata".split()
_EXACT_INTEGERS: Final = 2.0**53


@final
class Gemini(Adapter):
    def __init__(self, reply: Reply) -> None:
        super().__init__(reply)
        self._calls = 0
        self._id = ""
        self._name = ""
        self._writer: PathWriter | None = None  # of the call that is still open

    def claims(self, kind: str, item: Fields) -> bool:
        return not kind and (
            "candidates" in item
            or any([key in item for key in _WITHOUT_CANDIDATES])
            or ("usage_metadata" in item and "content" not in item)
        )

    def read(self, kind: str, item: Fields) -> None:
        reply = self.reply
        candidates = as_list(item.get("candidates"))
        if candidates:
            self._begin(as_text(_either(item, "response_id", "responseId")))
        else:
            read_feedback(reply, fields_of(_either(item, "prompt_feedback", "promptFeedback")))
        reply.message.owes_reason = True
        for member in candidates:
            candidate = fields_of(member)
            reply.note_choice(candidate.get("index") or 0)  # the wire leaves out a zero
            reply.note_reason(_either(candidate, "finish_reason", "finishReason"))
            self._read_parts(as_list(fields_at(candidate, "content").get("parts")))

    def _begin(self, id: str) -> None:
        """When the SDK runs the tools itself, several responses share one stream."""
        reply = self.reply
        if reply.message.stated.word and id != reply.message.id:
            reply.end_message()
            reply.begin_message()
            self._writer = None
        reply.message.id = id

    def _read_parts(self, parts: list[Any]) -> None:
        reply = self.reply
        cut_part = _last_with_content(parts) if reply.message.stated.is_cut else -1
        for place, member in enumerate(parts):
            part = fields_of(member)
            text = text_at(part, "text")
            if not text:
                call = _either(part, "function_call", "functionCall")
                if call is not None:
                    self._read_call(fields_of(call), place == cut_part)
            elif part.get("thought"):
                reply.reasoning(text)
            else:
                reply.text(text)

    def _read_call(self, call: Fields, cut: bool) -> None:
        reply = self.reply
        id, name = text_at(call, "id"), text_at(call, "name")
        pieces = as_list(_either(call, "partial_args", "partialArgs"))
        goes_on = _will_continue(call)
        writer = self._writer
        is_another = name not in ("", self._name) or (id != self._id and bool(id and self._id))
        if name and (writer is None or is_another):
            self._calls += 1
            self._id, self._name = id, name
            writer = self._writer = PathWriter() if goes_on or pieces else None
            if writer is None:
                reply.parsed_call(self._calls, id, name, call.get("args"), cut)
                return
            reply.call(self._calls, id, name, "{")
        elif writer is None or is_another:
            if pieces:
                raise ParseError("Arguments came for no open call")
            return
        for key, value in fields_at(call, "args").items():
            reply.call(self._calls, "", "", writer.member(key, value))
        for member in pieces:
            piece = fields_of(member)
            path = as_text(_either(piece, "json_path", "jsonPath"))
            reply.call(
                self._calls, "", "", writer.write(path, _value(piece), _will_continue(piece))
            )
        if not goes_on:
            self._writer = None
            reply.call(self._calls, "", "", "" if cut else writer.close())
            reply.end_call(self._calls, cut)


def read_feedback(reply: Reply, feedback: Fields) -> None:
    """A prompt that is blocked is refused."""
    reason = _either(feedback, "block_reason", "blockReason")
    reason = getattr(reason, "value", reason)
    if reason and reason != "BLOCKED_REASON_UNSPECIFIED":
        words = as_text(_either(feedback, "block_reason_message", "blockReasonMessage"))
        reply.refuse(words or f"the prompt was blocked ({reason})")


def _either(fields: Fields, snake: str, camel: str) -> Any:
    value = fields.get(snake)
    return fields.get(camel) if value is None else value


def _will_continue(fields: Fields) -> bool:
    return _either(fields, "will_continue", "willContinue") is True


def _last_with_content(parts: list[Any]) -> int:
    """An empty text may follow it, to carry the finish reason."""
    return max([i for i, part in enumerate(parts) if fields_of(part).get("text") != ""], default=-1)


def _value(piece: Fields) -> object:
    text = _either(piece, "string_value", "stringValue")
    if text is not None:
        return text
    number = _either(piece, "number_value", "numberValue")
    if number is None:
        return _either(piece, "bool_value", "boolValue")
    # The SDK makes a float of every number.
    exact = isinstance(number, float) and number.is_integer() and abs(number) <= _EXACT_INTEGERS
    return int(number) if exact else number
