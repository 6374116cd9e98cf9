"""OpenAI's Responses API."""

from __future__ import annotations

from typing import final

from partialjson.providers.adapter import Adapter
from partialjson.providers.blocks import reasoning_in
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


@final
class _Output:
    """An output item. The events that close it repeat it, so only what they add is read."""

    def __init__(self, index: object) -> None:
        self.index = index
        self.size = 0  # of the text that has been read
        self.call_id = ""
        self.arguments: list[str] = []

    def more(self, delta: str) -> str:
        self.size += len(delta)
        return delta

    def rest(self, whole: str) -> str:
        return self.more(whole[self.size :])


@final
class OpenAIResponses(Adapter):
    def __init__(self, reply: Reply) -> None:
        super().__init__(reply)
        self._outputs: dict[object, _Output] = {}
        self._calls: dict[object, _Output] = {}  # some servers number them apart from the rest
        self._open: dict[object, _Output] = {}  # by id
        self._has_reasoned = False

    def claims(self, kind: str, item: Fields) -> bool:
        return kind.startswith("response.") if kind else item.get("object") == "response"

    def read(self, kind: str, item: Fields) -> None:
        reply = self.reply
        if kind == "response.output_text.delta":
            reply.text(self._output(item, False).more(text_at(item, "delta")))
        elif kind == "response.function_call_arguments.delta":
            output, delta = self._output(item, True), text_at(item, "delta")
            output.arguments.append(delta)
            reply.call(output.index, "", "", delta)
        elif kind in ("response.reasoning_summary_text.delta", "response.reasoning_text.delta"):
            self._has_reasoned = True
            reply.reasoning(text_at(item, "delta"))
        elif kind == "response.refusal.delta":
            reply.refuse(self._output(item, False).more(text_at(item, "delta")))
        elif kind == "response.function_call_arguments.done":
            self._read_arguments(self._output(item, True), text_at(item, "arguments"))
        elif kind == "response.output_item.added" or kind == "response.output_item.done":
            self._read_item(item.get("output_index"), fields_at(item, "item"), "done" in kind)
        elif kind == "response.created":
            self._begin()
        elif kind in ("response.completed", "response.incomplete", "response.failed"):
            response, status = fields_at(item, "response"), kind.removeprefix("response.")
            # The Agents SDK sends `response.completed`, with no status, however a reply ended.
            trusted = status != "completed" or not response
            self._end(response, status if trusted else text_at(response, "status"))
        elif not kind:
            self._begin()
            self._end(item, text_at(item, "status"))

    def _begin(self) -> None:
        self._outputs, self._calls, self._open, self._has_reasoned = {}, {}, {}, False
        self.reply.begin_message().owes_reason = True

    def _end(self, response: Fields, status: str) -> None:
        reply = self.reply
        if status == "failed":
            raise provider_error(response.get("error"))
        reply.message.owes_reason = True
        reply.note_reason(reason_of(response, status))
        self._read_unstreamed([fields_of(item) for item in as_list(response.get("output"))])
        reply.end_message()

    def _read_unstreamed(self, items: list[Fields]) -> None:
        """Ids may change on the way, so a kind of item is new only if none of it was streamed."""
        calls = {output.call_id: output for output in self._calls.values()}
        has_text = any([output.size > 0 for output in self._outputs.values()])
        is_whole = not (calls or self._outputs)
        for index, item in enumerate(items):
            kind = item.get("type")
            if kind == "function_call" and calls:
                output = calls.get(text_at(item, "call_id") or "none")
                if output is not None and not "".join(output.arguments):
                    self._read_arguments(output, text_at(item, "arguments"))
            elif is_whole or kind == "function_call" or (kind == "message" and not has_text):
                self._read_item(index, item, True)

    def _read_item(self, index: object, item: Fields, closed: bool) -> None:
        reply = self.reply
        kind, id = item.get("type"), item.get("id")
        if kind == "reasoning" and closed and not self._has_reasoned:
            reply.reasoning(reasoning_in(item))
        if kind != "function_call" and kind != "message":
            return
        if not closed:
            self._open.pop(id, None)  # some servers give every item the same id
        call_id = text_at(item, "call_id")
        output = self._output({"output_index": index, "item_id": id}, kind == "function_call")
        if call_id and output.call_id and call_id != output.call_id:
            output = self._calls[output.index] = _Output(output.index)
        if closed:
            self._open.pop(id, None)
        elif id is not None:
            self._open[id] = output
        if kind == "function_call":
            output.call_id = call_id or output.call_id
            reply.call(output.index, call_id, text_at(item, "name"), "", text_at(item, "namespace"))
            self._read_arguments(output, text_at(item, "arguments"))
            if closed:
                reply.end_call(output.index, item.get("status") == "incomplete")
            return
        reply.phase(text_at(item, "phase"))
        refusal = joined(item.get("content"), "refusal")
        if refusal:
            reply.refuse(output.rest(refusal))
        else:
            reply.text(output.rest(joined(item.get("content"))))

    def _read_arguments(self, output: _Output, whole: str) -> None:
        """All of them so far, which should begin with what was streamed."""
        streamed = "".join(output.arguments)
        if streamed.startswith(whole) or (streamed and whole == "{}"):
            return
        output.arguments = [whole]
        if whole.startswith(streamed):
            self.reply.call(output.index, "", "", whole[len(streamed) :])
        elif streamed.rstrip().endswith("}"):  # the view tells a repeat from a change
            self.reply.call(output.index, "", "", whole)
        else:
            self.reply.end_call(output.index, True)

    def _output(self, event: Fields, is_call: bool) -> _Output:
        """The item that an event is about. Its index may be missing, or have moved on."""
        index = event.get("output_index")
        if index is None and is_call:
            index = event.get("item_id")
        outputs = self._calls if is_call else self._outputs
        output = outputs.get(index)
        if output is None:
            output = self._open.get(event.get("item_id"))
        if output is None:
            output = outputs[index] = _Output(index)
        return output


def reason_of(response: Fields, status: str) -> str:
    return text_at(fields_at(response, "incomplete_details"), "reason") or status
