"""What gateways and other servers send when they imitate a provider."""

import pytest
from langchain_core.messages import AIMessage

import partialjson as pj

X, Y = '{"x": 1}', '{"y": 22}'


def read(items):
    """The text, the arguments of each call that is done, and the kind of error that followed."""
    stream = pj.stream(items)
    text, done = "", []
    try:
        for name, out in stream.merge(say=stream.content(), call=stream.tool_calls()):
            if name == "say":
                text += out
            elif out.done:
                done.append(out.args)
    except pj.ParseError as error:
        return text, done, type(error)
    return text, done, None


def chunk(reason=None, id="first", **choice):
    return {"id": id, "choices": [{"index": 0, "finish_reason": reason, **choice}]}


def calling(arguments):
    function = {"name": "f", "arguments": arguments}
    return {"tool_calls": [{"index": 0, "id": "call_0", "function": function}]}


HI, STOP = chunk(delta={"content": "Hi"}), chunk("stop", delta={})
CHAT = {
    "a call after the ending, and then nothing": (
        [HI, STOP, chunk(delta=calling(""))],
        ("Hi", [], pj.TruncatedError),
    ),
    "a second turn that is lost": (
        [HI, STOP, chunk(id="second", delta=calling(""))],
        ("Hi", [], pj.TruncatedError),
    ),
    "two turns with the same call": (
        [chunk("tool_calls", id, delta=calling(X)) for id in ["first", "second"]],
        ("", [{"x": 1}] * 2, None),
    ),
    "usage under another id": ([HI, STOP, chunk(id="usage", delta={})], ("Hi", [], None)),
    "the whole message after its chunks": (
        [HI, chunk(delta=calling(X)), chunk("stop", message={"content": "Hi", **calling(X)})],
        ("Hi", [{"x": 1}], None),
    ),
    "a limit that only the native reason tells": (
        [chunk("tool_calls", delta=calling(""), native_finish_reason="max_output_tokens")],
        ("", [], pj.TruncatedError),
    ),
    "a native reason that we do not know": (
        [chunk("tool_calls", delta=calling(""), native_finish_reason="done")],
        ("", [{}], None),
    ),
    "a text completion that is lost": ([chunk(text="Hi")], ("Hi", [], pj.TruncatedError)),
}


@pytest.mark.parametrize(("items", "expected"), CHAT.values(), ids=CHAT)
def test_chat_completions(items, expected):
    assert read(items) == expected


def test_a_native_limit_is_heeded_through_langchain():
    reasons = {"finish_reason": "stop", "native_finish_reason": "MAX_TOKENS"}
    with pytest.raises(pj.TruncatedError, match="MAX_TOKENS"):
        pj.stream(AIMessage("[1", response_metadata=reasons)).collect()


def test_ollamas_message_alone_keeps_its_reasoning():
    message = {"role": "assistant", "content": "Hi", "thinking": "Hm"}
    assert list(pj.stream(message).reasoning()) == ["Hm"]


def event(kind, **fields):
    return {"type": f"response.{kind}", "output_index": 0, **fields}


def call(arguments, id="a"):
    return {"type": "function_call", "id": id, "call_id": id, "name": "f", "arguments": arguments}


def added(arguments="", id="a"):
    return event("output_item.added", item=call(arguments, id))


def delta(text):
    return event("function_call_arguments.delta", delta=text)


def closed(arguments, id="a"):
    return event("output_item.done", item=call(arguments, id))


TEXT = event("output_text.delta", delta="Hello there")
MESSAGE = {"type": "message", "content": [{"type": "output_text", "text": "Hello there"}]}
ONE = ("", [{"x": 1}], None)
BOTH = ("Hello there", [{"x": 1}], None)
RESPONSES = {
    "a call only in the last event": ([TEXT], [MESSAGE, call(X)], BOTH),
    "text only in the last event": ([closed(X)], [MESSAGE, call(X)], BOTH),
    "arguments only in the last event": ([added()], [call(X)], ONE),
    "other ids in the last event": ([closed(X)], [call(X, "b")], ONE),
    "text and a call at one index": ([TEXT, added(), closed(X)], [], BOTH),
    "two calls at one index": ([closed(X), closed(Y, "b")], [], ("", [{"x": 1}, {"y": 22}], None)),
    "a placeholder first": ([added("{}"), closed(X)], [], ONE),
    "a placeholder last": ([added(), delta(X), closed("{}")], [], ONE),
    "spelled again": ([added(), delta('{"x":1}'), closed(X)], [], ONE),
    "changed": ([added(), delta(X), closed('{"x": 2}')], [], ("", [], pj.AmbiguousError)),
    "a delta is lost": (
        [added(), delta('{"s": "ab'), delta("ef"), closed('{"s": "abcdefgh"}')],
        [],
        ("", [], pj.TruncatedError),
    ),
}


@pytest.mark.parametrize(("events", "output", "expected"), RESPONSES.values(), ids=RESPONSES)
def test_responses(events, output, expected):
    last = event("completed", response={"status": "completed", "output": output})
    assert read([event("created"), *events, last]) == expected


def part(path=None, **call):
    pieces = [] if path is None else [{"jsonPath": path, "numberValue": 1}]
    return {"functionCall": {**call, "partialArgs": pieces}}


OPEN = part("$.x", id="a", name="f", willContinue=True)
GEMINI = {
    "the name again on the last part": ([OPEN, part(id="a", name="f")], ONE),
    "another call of the same tool": (
        [OPEN, part("$.y", id="b", name="f")],
        ("", [{"y": 1}], pj.TruncatedError),
    ),
    "arguments under another id": ([OPEN, part("$.y", id="b")], ("", [], pj.ParseError)),
    "a bad escape in a path": ([part('$["\\q"]', name="f")], ("", [], pj.ParseError)),
}


@pytest.mark.parametrize(("parts", "expected"), GEMINI.values(), ids=GEMINI)
def test_gemini(parts, expected):
    assert (
        read([{"candidates": [{"content": {"parts": parts}, "finishReason": "STOP"}]}]) == expected
    )
