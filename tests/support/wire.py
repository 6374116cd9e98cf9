"""A scripted reply, as each provider's API would send it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import zip_longest

from support import native_wire as native

PROTOCOLS = ["chat", "responses", "anthropic"]
NATIVE = ["gemini", "bedrock", "ollama", "cohere", "mistral"]


@dataclass
class Call:
    name: str
    arguments: str | list[str] = ""  # a list gives the exact fragments
    id: str | None = None
    namespace: str | None = None  # Responses and Anthropic only


@dataclass
class Reply:
    text: str | list[str] = ""  # a list gives the exact chunks
    calls: list[Call] = field(default_factory=list)
    finish: str | None = (
        "stop"  # or "length", or the provider's own word; `None` drops the connection
    )
    reasoning: str = ""
    refusal: str = ""
    error: str = ""  # sent in place of the ending
    commentary: str = ""  # Responses only; `text` then has the final_answer phase
    size: int = 4
    interleave: bool = False  # chat only
    after_frame: Callable[[], object] = lambda: None
    items: list | None = None  # the exact events, in place of all the above
    body: dict | None = None  # likewise, the exact whole response

    def pieces(self, text):
        if isinstance(text, list):
            return text
        return [text[i : i + self.size] for i in range(0, len(text), self.size)]

    def numbered_calls(self):
        return [(i, call.id or f"call_{i}", call) for i, call in enumerate(self.calls)]

    def reason(self, stop, tool, length):
        if self.finish not in ("stop", "length", None):
            return self.finish
        return length if self.finish == "length" else tool if self.calls else stop


def events(protocol, reply):
    """The items of the streamed reply, as dicts."""
    return reply.items or list(STREAMED[protocol](reply))


def whole(protocol, reply):
    """The body of the reply when it is not streamed."""
    return reply.body or WHOLE[protocol](reply)


def sse(protocol, reply):
    """The frames of the streamed reply."""
    for event in events(protocol, reply):
        name = f"event: {event['type']}\n" if "type" in event else ""
        yield f"{name}data: {json.dumps(event)}\n\n"
    if protocol in ("chat", "mistral", "cohere") and reply.finish:
        yield "data: [DONE]\n\n"


def frames(protocol, reply):
    """The streamed reply as bytes, in the protocol's own framing."""
    if protocol == "bedrock":
        return map(native.bedrock_frame, events(protocol, reply))
    if protocol.startswith("ollama"):
        return (f"{json.dumps(event)}\n".encode() for event in events(protocol, reply))
    return map(str.encode, sse(protocol, reply))


CHAT = {"id": "chatcmpl-1", "created": 1, "model": "test"}
CHAT_USAGE = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}


def chat_chunk(finish_reason=None, **delta):
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    return {**CHAT, "object": "chat.completion.chunk", "choices": [choice]}


def chat_call(id, name, arguments):
    return {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}


def chat_events(reply):
    yield chat_chunk(role="assistant", content="")
    said = {"reasoning_content": reply.reasoning, "content": reply.text, "refusal": reply.refusal}
    for key, text in said.items():
        yield from (chat_chunk(**{key: piece}) for piece in reply.pieces(text))
    calls = [
        [{"index": i, **chat_call(id, call.name, "")}]
        + [{"index": i, "function": {"arguments": piece}} for piece in reply.pieces(call.arguments)]
        for i, id, call in reply.numbered_calls()
    ]
    for group in zip_longest(*calls) if reply.interleave else calls:
        yield from (chat_chunk(tool_calls=[fragment]) for fragment in group if fragment)
    if reply.error:
        yield {"error": {"message": reply.error, "type": "server_error"}}
    elif reply.finish:
        yield chat_chunk(reply.reason("stop", "tool_calls", "length"))
        yield {**chat_chunk(), "choices": [], "usage": CHAT_USAGE}


def chat_whole(reply):
    calls = [chat_call(id, c.name, "".join(c.arguments)) for _, id, c in reply.numbered_calls()]
    message = {
        "role": "assistant",
        "content": "".join(reply.text) or None,
        "refusal": reply.refusal or None,
        "tool_calls": calls or None,
        **({"reasoning_content": reply.reasoning} if reply.reasoning else {}),
    }
    reason = reply.reason("stop", "tool_calls", "length")
    choice = {"index": 0, "message": message, "finish_reason": reason}
    return {**CHAT, "object": "chat.completion", "choices": [choice], "usage": CHAT_USAGE}


def responses_items(reply):
    """Each output item, with the name of its delta events and the text that they carry."""

    def message(id, part, **extra):
        base = {"type": "message", "id": id, "role": "assistant", "status": "completed"}
        return {**base, "content": [part], **extra}

    def text_part(text):
        return {"type": "output_text", "text": "".join(text), "annotations": []}

    if reply.reasoning:
        summary = [{"type": "summary_text", "text": reply.reasoning}]
        item = {"type": "reasoning", "id": "rs_1", "summary": summary}
        yield item, "reasoning_summary_text", reply.reasoning
    if reply.commentary:
        item = message("msg_0", text_part(reply.commentary), phase="commentary")
        yield item, "output_text", reply.commentary
    if reply.text:
        phase = {"phase": "final_answer"} if reply.commentary else {}
        yield message("msg_1", text_part(reply.text), **phase), "output_text", reply.text
    if reply.refusal:
        part = {"type": "refusal", "refusal": reply.refusal}
        yield message("msg_2", part), "refusal", reply.refusal
    for i, id, call in reply.numbered_calls():
        cut = reply.finish == "length" and call is reply.calls[-1]
        item = {"type": "function_call", "id": f"fc_{i}", "call_id": id, "name": call.name}
        item.update(arguments="".join(call.arguments), status="incomplete" if cut else "completed")
        item.update({"namespace": call.namespace} if call.namespace else {})
        yield item, "function_call_arguments", call.arguments


def responses_whole(reply):
    cut = reply.finish == "length"
    return {
        "id": f"resp_{id(reply)}",
        "object": "response",
        "created_at": 1,
        "model": "test",
        "status": "incomplete" if cut else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if cut else None,
        "output": [item for item, _, _ in responses_items(reply)],
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
    }


def responses_events(reply):
    def event(kind, **fields):
        return {"type": f"response.{kind}", "sequence_number": 0, **fields}

    response = responses_whole(reply)
    yield event("created", response={**response, "status": "in_progress", "output": []})
    items = list(responses_items(reply))
    for index, (item, kind, text) in enumerate(items):
        where = {"output_index": index, "item_id": item["id"]}
        where.update(content_index=0, summary_index=0, logprobs=[])
        key = {"refusal": "refusal", "function_call_arguments": "arguments"}.get(kind, "text")
        empty = {k: type(item[k])() for k in ("content", "summary", "arguments") if k in item}
        yield event("output_item.added", output_index=index, item={**item, **empty})
        if "content" in item:
            yield event("content_part.added", **where, part={**item["content"][0], key: ""})
        yield from (event(f"{kind}.delta", **where, delta=piece) for piece in reply.pieces(text))
        if index < len(items) - 1 or (reply.finish and not reply.error):
            yield event(f"{kind}.done", **where, **{key: "".join(text)})
            yield event("output_item.done", output_index=index, item=item)
    if reply.error:
        error = {"code": "server_error", "message": reply.error}
        yield event("failed", response={**response, "status": "failed", "error": error})
    elif reply.finish:
        yield event(response["status"], response=response)


def anthropic_blocks(reply):
    """Each content block, with the kind and key of its deltas and the text that they carry."""
    if reply.reasoning:
        block = {"type": "thinking", "thinking": reply.reasoning, "signature": "sig"}
        yield block, "thinking_delta", "thinking", reply.reasoning
    if reply.text:
        yield {"type": "text", "text": "".join(reply.text)}, "text_delta", "text", reply.text
    for _, id, call in reply.numbered_calls():
        block = {"type": "tool_use", "id": id, "name": call.name, "input": {}}
        block.update({"toolset_name": call.namespace} if call.namespace else {})
        yield block, "input_json_delta", "partial_json", call.arguments


def anthropic_message(**fields):
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "test"}
    return {**message, "usage": {"input_tokens": 1, "output_tokens": 1}, **fields}


def anthropic_stop(reply):
    if reply.refusal:
        details = {"type": "refusal", "explanation": reply.refusal}
        return {"stop_reason": "refusal", "stop_sequence": None, "stop_details": details}
    reason = reply.reason("end_turn", "tool_use", "max_tokens")
    return {"stop_reason": reason, "stop_sequence": None}


def anthropic_whole(reply):
    content = []
    for block, _, _, text in anthropic_blocks(reply):
        if "input" in block:
            block["input"] = native.parsed(text)
        content.append(block)
    return anthropic_message(content=content, **anthropic_stop(reply))


def anthropic_events(reply):
    yield {"type": "message_start", "message": anthropic_message(content=[], stop_reason=None)}
    yield {"type": "ping"}
    blocks = list(anthropic_blocks(reply))
    for index, (block, kind, key, text) in enumerate(blocks):
        empty = {**block, key: ""} if key in block else block
        yield {"type": "content_block_start", "index": index, "content_block": empty}
        for piece in reply.pieces(text):
            delta = {"type": kind, key: piece}
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        if index < len(blocks) - 1 or (reply.finish and not reply.error):
            yield {"type": "content_block_stop", "index": index}
    if reply.error:
        yield {"type": "error", "error": {"type": "overloaded_error", "message": reply.error}}
    elif reply.finish:
        usage = {"output_tokens": 1}
        yield {"type": "message_delta", "delta": anthropic_stop(reply), "usage": usage}
        yield {"type": "message_stop"}


STREAMED = {
    "chat": chat_events,
    "responses": responses_events,
    "anthropic": anthropic_events,
    "gemini": native.gemini_events,
    "bedrock": native.bedrock_events,
    "ollama": native.ollama_events,
    "ollama-generate": lambda reply: map(native.as_generated, native.ollama_events(reply)),
    "cohere": native.cohere_events,
    "mistral": lambda reply: map(native.as_mistral, chat_events(reply)),
}
WHOLE = {
    "chat": chat_whole,
    "responses": responses_whole,
    "anthropic": anthropic_whole,
    "gemini": native.gemini_whole,
    "bedrock": native.bedrock_whole,
    "ollama": native.ollama_whole,
    "ollama-generate": lambda reply: native.as_generated(native.ollama_whole(reply)),
    "cohere": native.cohere_whole,
    "mistral": lambda reply: native.as_mistral(chat_whole(reply)),
}
