"""A scripted reply, as Gemini, Bedrock, Ollama, Cohere and Mistral would send it."""

import json
import struct
import zlib
from dataclasses import replace

import jiter


def parsed(arguments):
    """As a server that sends arguments parsed: a cut-off call is closed, with what there was."""
    text = "".join(arguments) or "{}"
    return jiter.from_json(text.encode(), partial_mode="trailing-strings")


def gemini_chunk(*parts, **candidate):
    content = {"role": "model", "parts": list(parts)}
    return {"candidates": [{"content": content, "index": 0, **candidate}], "responseId": "r1"}


def gemini_parts(reply):
    parts = [{"text": piece, "thought": True} for piece in reply.pieces(reply.reasoning)]
    parts += [{"text": piece} for piece in reply.pieces(reply.text)]
    return parts + [
        {"functionCall": {"id": id, "name": call.name, "args": parsed(call.arguments)}}
        for _, id, call in reply.numbered_calls()
    ]


def gemini_whole(reply, parts=None):
    if reply.refusal:
        return {"promptFeedback": {"blockReason": "SAFETY", "blockReasonMessage": reply.refusal}}
    if parts is None:
        parts = gemini_parts(replace(reply, text="".join(reply.text), size=10**9))
    return gemini_chunk(*parts, finishReason=reply.reason("STOP", "STOP", "MAX_TOKENS"))


def gemini_events(reply):
    parts = gemini_parts(reply)
    ends = reply.finish and not reply.error
    yield from map(gemini_chunk, parts[:-1] if ends else parts)
    if reply.error:
        yield {"error": {"code": 503, "message": reply.error, "status": "UNAVAILABLE"}}
    elif ends:
        yield gemini_whole(reply, parts[-1:])


BEDROCK_USAGE = {
    "usage": {"inputTokens": 1, "outputTokens": 1, "totalTokens": 2},
    "metrics": {"latencyMs": 1},
}


def bedrock_reason(reply):
    if reply.refusal:
        return "guardrail_intervened"
    return reply.reason("end_turn", "tool_use", "max_tokens")


def bedrock_whole(reply):
    content = []
    if reply.reasoning:
        content.append({"reasoningContent": {"reasoningText": {"text": reply.reasoning}}})
    if reply.text or reply.refusal:
        content.append({"text": "".join(reply.text) or reply.refusal})
    for _, id, call in reply.numbered_calls():
        use = {"toolUseId": id, "name": call.name, "input": parsed(call.arguments)}
        content.append({"toolUse": use})
    message = {"role": "assistant", "content": content}
    return {"output": {"message": message}, "stopReason": bedrock_reason(reply), **BEDROCK_USAGE}


def bedrock_events(reply):
    blocks = [
        (None, [{"reasoningContent": {"text": piece}} for piece in reply.pieces(reply.reasoning)]),
        (None, [{"text": piece} for piece in reply.pieces(reply.text or reply.refusal)]),
    ]
    for _, id, call in reply.numbered_calls():
        deltas = [{"toolUse": {"input": piece}} for piece in reply.pieces(call.arguments)]
        blocks.append(({"toolUse": {"toolUseId": id, "name": call.name}}, deltas))
    blocks = [block for block in blocks if any(block)]
    yield {"messageStart": {"role": "assistant"}}
    for index, (start, deltas) in enumerate(blocks):
        where = {"contentBlockIndex": index}
        if start:
            yield {"contentBlockStart": {**where, "start": start}}
        yield from ({"contentBlockDelta": {**where, "delta": delta}} for delta in deltas)
        if index < len(blocks) - 1 or (reply.finish and not reply.error):
            yield {"contentBlockStop": where}
    if reply.error:
        yield {"modelStreamErrorException": {"message": reply.error}}
    elif reply.finish:
        yield {"messageStop": {"stopReason": bedrock_reason(reply)}}
        yield {"metadata": BEDROCK_USAGE}


def bedrock_frame(event):
    """One message of AWS's binary event stream."""

    def with_checksum(data):
        return data + struct.pack(">I", zlib.crc32(data))

    ((name, body),) = event.items()
    kind = "exception" if name.endswith("Exception") else "event"
    headers = b"".join(
        struct.pack(f">B{len(key)}sBH", len(key), key.encode(), 7, len(value)) + value.encode()
        for key, value in {":message-type": kind, f":{kind}-type": name}.items()
    )
    payload = json.dumps(body).encode()
    prelude = with_checksum(struct.pack(">II", len(headers) + len(payload) + 16, len(headers)))
    return with_checksum(prelude + headers + payload)


def ollama_chunk(reason=None, **message):
    done = {"done": True, "done_reason": reason} if reason else {"done": False}
    return {"model": "test", "message": {"role": "assistant", "content": "", **message}, **done}


def ollama_calls(reply):
    return [
        {"function": {"index": i, "name": call.name, "arguments": parsed(call.arguments)}}
        for i, _, call in reply.numbered_calls()
    ]


def ollama_whole(reply):
    reason = reply.reason("stop", "stop", "length")
    text, calls = "".join(reply.text), ollama_calls(reply)
    return ollama_chunk(reason, content=text, thinking=reply.reasoning, tool_calls=calls)


def ollama_events(reply):
    yield from (ollama_chunk(thinking=piece) for piece in reply.pieces(reply.reasoning))
    yield from (ollama_chunk(content=piece) for piece in reply.pieces(reply.text))
    calls = ollama_calls(reply)
    ends = reply.finish and not reply.error
    yield from (ollama_chunk(tool_calls=[call]) for call in (calls[:-1] if ends else calls))
    if reply.error:
        yield {"error": reply.error}
    elif ends:
        yield ollama_chunk(reply.reason("stop", "stop", "length"), tool_calls=calls[-1:])


def as_generated(chunk):
    """A chunk of Ollama's chat endpoint, as its generate endpoint has it."""
    message = chunk.pop("message", None)
    if message:
        chunk.update(response=message["content"], thinking=message.get("thinking"))
    return chunk


COHERE_TOKENS = {"input_tokens": 1, "output_tokens": 1}
COHERE_USAGE = {"billed_units": COHERE_TOKENS, "tokens": COHERE_TOKENS}


def cohere_call(id, name, arguments):
    return {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}


def cohere_ending(reply):
    if reply.error:
        return {"finish_reason": "ERROR", "error": reply.error, "usage": COHERE_USAGE}
    reason = reply.reason("COMPLETE", "TOOL_CALL", "MAX_TOKENS")
    return {"finish_reason": reason, "usage": COHERE_USAGE}


def cohere_whole(reply):
    said = {"thinking": reply.reasoning, "text": "".join(reply.text)}
    content = [{"type": kind, kind: text} for kind, text in said.items() if text]
    calls = [cohere_call(id, c.name, "".join(c.arguments)) for _, id, c in reply.numbered_calls()]
    message = {"role": "assistant", "content": content, "tool_calls": calls}
    return {"id": "c1", "message": message, **cohere_ending(reply)}


def cohere_events(reply):
    def event(kind, index, **message):
        return {"type": kind, "index": index, "delta": {"message": message}}

    yield {"type": "message-start", "id": "c1", "delta": {"message": {"role": "assistant"}}}
    said = {"thinking": reply.reasoning, "text": reply.text}
    for index, kind in enumerate(kind for kind in said if said[kind]):
        yield event("content-start", index, content={"type": kind, kind: ""})
        for piece in reply.pieces(said[kind]):
            yield event("content-delta", index, content={kind: piece})
        yield {"type": "content-end", "index": index}
    for index, id, call in reply.numbered_calls():
        yield event("tool-call-start", index, tool_calls=cohere_call(id, call.name, ""))
        for piece in reply.pieces(call.arguments):
            yield event("tool-call-delta", index, tool_calls={"function": {"arguments": piece}})
        if reply.finish or call is not reply.calls[-1]:
            yield {"type": "tool-call-end", "index": index}
    if reply.finish:
        yield {"type": "message-end", "delta": cohere_ending(reply)}


def as_mistral(completion):
    """A chat completion or chunk, as Mistral has it: with thinking blocks, and names repeated."""
    for choice in completion.get("choices", ()):
        said = choice.get("delta", choice.get("message"))
        if reasoning := said.pop("reasoning_content", None):
            thinking = {"type": "thinking", "thinking": [{"type": "text", "text": reasoning}]}
            text = [{"type": "text", "text": said["content"]}] if said.get("content") else []
            said["content"] = [thinking, *text]
        for call in said.get("tool_calls") or ():
            call["function"].setdefault("name", "")
    if "error" in completion:
        choice = {"index": 0, "delta": {"content": ""}, "finish_reason": "error"}
        return {"id": "m1", "model": "test", "choices": [choice]}
    return completion
