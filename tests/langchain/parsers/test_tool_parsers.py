from itertools import zip_longest

import jsonpatch
import pydantic.v1
import pytest
from langchain_core.exceptions import OutputParserException
from langchain_core.language_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage
from langchain_core.output_parsers import openai_tools as stock
from langchain_core.outputs import ChatGeneration
from pydantic import BaseModel, ValidationError
from support.chains import call_chunks, ending, invoked, replay, streamed, until_error

import partialjson as pj
from partialjson.langchain import (
    JsonOutputKeyToolsParser,
    JsonOutputToolsParser,
    PydanticToolsParser,
    structured,
)


class Write(BaseModel):
    path: str
    lines: list[str] = []


class Ping(BaseModel):
    pass


CALLS = [
    call_chunks("Write", '{"path": "a.txt", "lines": ["one", "two"]}', 0),
    call_chunks("Ping", "", 1),
    call_chunks("Write", '{"path": "b.txt", "lines": ["three"]}', 2),
]
IN_TURN = [chunk for call in CALLS for chunk in call]
INTERLEAVED = [chunk for group in zip_longest(*CALLS) for chunk in group if chunk]
CUT_OFF = CALLS[0][:-4]

SHAPES = [
    (name, {**fields, "first_tool_only": first, "return_id": with_id})
    for name, fields in [
        ("JsonOutputToolsParser", {}),
        ("JsonOutputKeyToolsParser", {"key_name": "Write"}),
        ("JsonOutputKeyToolsParser", {"key_name": "Ping"}),
        ("JsonOutputKeyToolsParser", {"key_name": "Absent"}),
        ("PydanticToolsParser", {"tools": [Write, Ping]}),
    ]
    for first in (False, True)
    for with_id in (False, True)
]
OURS = {
    kind.__name__: kind
    for kind in (JsonOutputToolsParser, JsonOutputKeyToolsParser, PydanticToolsParser)
}


@pytest.mark.parametrize("reply", [IN_TURN, INTERLEAVED, "No call."], ids=["turn", "mixed", "none"])
@pytest.mark.parametrize(("name", "fields"), SHAPES)
def test_every_shape_ends_with_the_stock_value_and_its_patches_lead_there(name, fields, reply):
    model, parser = replay(reply), OURS[name](**fields)
    assert isinstance(parser, getattr(stock, name))
    expected = getattr(stock, name)(**fields).invoke(model.invoke("hi"))
    if reply == "No call." and fields["first_tool_only"]:
        expected = None  # the stock JsonOutputToolsParser gives a list here
    assert ending(model | parser) == expected
    document = "nothing yet"
    for patch in streamed(model | OURS[name](**fields, diff=True)):
        document = jsonpatch.apply_patch(document, patch)
    assert document == pydantic.TypeAdapter(object).dump_python(expected)


def test_arguments_grow():
    chain = replay(call_chunks("Write", '{"path": "notes"}')) | JsonOutputToolsParser()
    growth = [{}, {"path": ""}, {"path": "note"}, *[{"path": "notes"}] * 2]
    assert streamed(chain) == [[], *([{"args": args, "type": "Write"}] for args in growth)]


def test_append_patches_point_into_the_call():
    model = replay(call_chunks("Write", '{"path": "notes"}'))
    patches = streamed(model | JsonOutputToolsParser(diff="append"))
    assert patches[-1] == [{"op": "append", "path": "/0/args/path", "value": "s"}]


def test_changing_a_snapshot_changes_no_other():
    def wreck(value):
        for child in list(value.values() if isinstance(value, dict) else value):
            if isinstance(child, (dict, list)):
                wreck(child)
        if type(value) in (dict, list):
            value.clear()

    calls = [CALLS[0], call_chunks("Write", '{"path": "b.txt", "lines": ["three", "four"]}', 1)]
    chain = replay([c for pair in zip_longest(*calls) for c in pair if c]) | JsonOutputToolsParser()
    seen = []
    for snapshot in chain.stream("hi"):
        seen.append(repr(snapshot))
        wreck(snapshot)
    assert seen == [repr(snapshot) for snapshot in streamed(chain)]
    assert seen[-1] == repr(invoked(chain))


@pytest.mark.parametrize("is_mixed", [False, True])
@pytest.mark.parametrize("parser", [JsonOutputToolsParser(), PydanticToolsParser(tools=[Write])])
def test_many_calls_look_the_same_whether_or_not_snapshots_are_kept(parser, is_mixed):
    calls = [call_chunks("Write", f'{{"path": "{n}"}}', n) for n in range(70)]
    pairs = zip(calls[::2], calls[1::2], strict=True)
    groups = [both for pair in pairs for both in zip(*pair, strict=True)] if is_mixed else calls
    chunks = [chunk for group in groups for chunk in group]
    kept = list(parser.transform(iter(chunks)))
    assert list(map(repr, parser.transform(iter(chunks)))) == list(map(repr, kept))
    assert all(f"'{n}'" in repr(call) for n, call in enumerate(kept[-2]))


def test_typed_calls_are_partial_until_they_are_done():
    *partials, final = streamed(replay(CALLS[0]) | PydanticToolsParser(tools=[Write]))
    assert final == [Write(path="a.txt", lines=["one", "two"])]
    assert all(isinstance(call, pj.partial_model(Write)) for calls in partials for call in calls)
    assert ["one"] in [call.lines for calls in partials for call in calls]
    only_final = PydanticToolsParser(tools=[Write], partial=False)
    assert streamed(replay(CALLS[0]) | only_final) == [final]


@pytest.mark.parametrize("diff", [False, True])
@pytest.mark.parametrize(("name", "fields"), [s for s in SHAPES if "Ping" not in s[1].values()])
def test_a_cut_off_call_raises_both_ways(name, fields, diff):
    error = ending(replay(CUT_OFF, finish_reason="length") | OURS[name](**fields, diff=diff))
    assert isinstance(error, pj.TruncatedError) and isinstance(error, OutputParserException)
    assert error.llm_output.startswith('{"path": "a.txt"')


@pytest.mark.parametrize("reply", [CALLS[0], "Let me think"], ids=["after a call", "before any"])
def test_a_cut_off_reply_may_have_lost_a_call(reply):
    error = ending(replay(reply, finish_reason="length") | JsonOutputToolsParser())
    assert isinstance(error, pj.TruncatedError)


def test_the_first_call_stands_when_a_later_one_is_cut_off():
    model = replay(CALLS[0] + CALLS[2][:-3], finish_reason="length")
    parser = PydanticToolsParser(tools=[Write], first_tool_only=True)
    assert ending(model | parser) == Write(path="a.txt", lines=["one", "two"])


def test_allow_truncated_gives_what_is_certain():
    parser = JsonOutputKeyToolsParser(key_name="Write", allow_truncated=True)
    model = replay(call_chunks("Write", '{"path": "a", "size": 12'), finish_reason="length")
    assert ending(model | parser) == [{"path": "a"}]


def test_an_invalid_call_is_mended_or_raised_and_never_dropped():
    invalid = {"name": "Write", "args": "{'path': 'a',}", "id": "2", "error": None}
    message = AIMessage(
        "", tool_calls=[{"name": "Ping", "args": {}, "id": "1"}], invalid_tool_calls=[invalid]
    )
    assert JsonOutputToolsParser().invoke(message)[1] == {"args": {"path": "a"}, "type": "Write"}
    with pytest.raises(OutputParserException, match="Write"):
        JsonOutputToolsParser(strict=True).invoke(message)


def test_invalid_arguments_raise_the_stock_error_too():
    model = replay(call_chunks("Write", '{"lines": []}'))
    outputs, error = until_error(model | PydanticToolsParser(tools=[Write]))
    assert not any(isinstance(call, Write) for calls in outputs for call in calls)
    assert isinstance(error, OutputParserException) and isinstance(error, ValidationError)
    assert [(e["type"], e["loc"]) for e in error.errors()] == [("missing", ("path",))]
    assert error.llm_output == '{"lines": []}'


def test_an_unknown_tool_raises():
    error = ending(replay(call_chunks("Erase", "{}")) | PydanticToolsParser(tools=[Write]))
    assert isinstance(error, OutputParserException) and "Available tools: Write" in str(error)
    assert error.llm_output == "{}"


def test_a_v1_model_comes_at_the_end():
    class Write(pydantic.v1.BaseModel):
        path: str

    chain = replay(CALLS[0]) | PydanticToolsParser(tools=[Write], first_tool_only=True)
    assert streamed(chain) == [invoked(chain)] == [Write(path="a.txt")]


def test_parse_result_with_partial():
    parser = PydanticToolsParser(tools=[Write], first_tool_only=True)

    def so_far(message):
        return parser.parse_result([ChatGeneration(message=message)], partial=True)

    assert so_far(CUT_OFF[0] + CUT_OFF[1:]).path == "a.txt"
    assert so_far(replay(CALLS[0]).invoke("hi")) == Write(path="a.txt", lines=["one", "two"])


def test_text_is_refused():
    with pytest.raises(OutputParserException, match="messages"):
        JsonOutputToolsParser().invoke("{}")


class Now(BaseModel):
    pass


@pytest.mark.parametrize("diff", [False, True])
@pytest.mark.parametrize("typed", [False, True])
def test_a_call_without_arguments_does_not_hold_back_the_next(typed, diff):
    arguments = '{"path": "notes", "lines": ["one two three four five six seven"]}'
    model = replay(call_chunks("Now", "") + call_chunks("Write", arguments, 1))
    kind, fields = (
        (PydanticToolsParser, {"tools": [Now, Write]}) if typed else (JsonOutputToolsParser, {})
    )
    chain = model | kind(diff=diff, **fields)
    next(output for output in chain.stream("hi") if "notes" in repr(output))
    assert model.chunks_pulled < len(model.replies[0]) - 5
    assert len(invoked(chain)) == 2 and "seven" in repr(streamed(chain)[-2:])


def test_structured_with_a_model_that_keeps_its_own_tools():
    class Fake(FakeMessagesListChatModel):
        def bind_tools(self, tools, **kwargs):
            return self

    reply = AIMessage("", tool_calls=[{"name": "Now", "args": {}, "id": "1"}])
    assert ending(structured(Fake(responses=[reply]), Now)) == Now()


def test_an_unknown_tool_without_arguments_raises():
    model = replay(call_chunks("Other", "") + call_chunks("Now", "{}", 1))
    assert "Unknown tool type: 'Other'" in str(ending(model | PydanticToolsParser(tools=[Now])))
