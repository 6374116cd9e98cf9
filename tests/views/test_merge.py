import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel
from support.wire import Call, Reply, events

import partialjson as pj


class Source(BaseModel):
    url: str


class Report(BaseModel):
    answer: str
    sources: list[Source]


REPORT = '{"answer": "Yes é", "sources": [{"url": "a"}, {"url": "b"}]}'
VIEWS = {
    "snapshots": lambda s: s,
    "events": lambda s: s.events(),
    "items": lambda s: s.items("sources[*]"),
    "dropped": lambda s: s.items("sources[*]", schema=Source, drop=True),
    "text": lambda s: s.text("answer"),
    "patches": lambda s: s.patches(),
    "documents": lambda s: s.documents(),
    "content": lambda s: s.content(),
    "reasoning": lambda s: s.reasoning(),
    "answer": lambda s: s.final_answer(),
    "calls": lambda s: s.tool_calls(text="a", errors="yield"),
    "written": lambda s: s.tool_calls(in_text=True),
}
PARTS = [
    *[REPORT, REPORT.replace('"', "'"), REPORT[:40], '{"sources": [{"url": 1}]}'],
    *["<think>Hm {}.</think>", "</think>", "Final Answer: ", "\n", "Words. ", "word " * 500],
    '<tool_call>{"name": "f", "arguments": {"a": "x"}}</tool_call>',
]
CALLS = [Call("f", '{"a": "text"}'), Call("g", '{"a": "cu'), Call("h")]


def outcome(outputs):
    seen = []
    try:
        seen.extend(outputs)
    except ValueError as error:
        return seen, (type(error), str(error))
    return seen, None


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(list(VIEWS)), min_size=1, max_size=4, unique=True),
    st.lists(st.sampled_from(PARTS), max_size=3).map("".join),
    st.lists(st.sampled_from(CALLS), max_size=2),
    st.sampled_from(["text", "chat", "responses", "anthropic"]),
    st.sampled_from([3, 11, 50, 9999]),
    st.booleans(),
)
def test_each_view_gives_what_it_gives_alone(names, text, calls, protocol, size, is_cut):
    if protocol == "text":
        items = [text[i : i + size] for i in range(0, len(text), size)]
    else:
        ending = {"finish": "length"} if is_cut else {}
        items = events(protocol, Reply(text, calls=calls, size=size, **ending))
    alone = {name: outcome(VIEWS[name](pj.stream(items))) for name in names}
    stream = pj.stream(items)
    merged, error = outcome(stream.merge(**{name: VIEWS[name](stream) for name in names}))
    errors = [error for _, error in alone.values() if error]
    assert error in errors if errors else error is None
    for name, (outputs, _) in alone.items():
        own = [output for label, output in merged if label == name]
        assert own == (outputs[: len(own)] if error else outputs)
    if error:
        assert any(
            len(outputs) == sum(label == name for label, _ in merged)
            for name, (outputs, own_error) in alone.items()
            if own_error == error
        )


def withdrawn(block, delta):
    """A block that a fallback model takes over, and then a whole reply."""
    start, *rest = events("anthropic", Reply(REPORT, calls=CALLS[:1]))
    return [
        start,
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0, "incomplete": True},
        *rest,
    ]


def graph(*parts):
    return [({"type": "AIMessageChunk", "id": id, "content": text}, {}) for id, text in parts]


RARE = {
    "withdrawn text": withdrawn({"type": "text"}, {"text": PARTS[-1] + "Final Answer: no"}),
    "withdrawn reasoning": withdrawn({"type": "text"}, {"text": "<think>Hm"}),
    "a withdrawn call": withdrawn({"type": "tool_use", "id": "x", "name": "f"}, {"text": ""}),
    "phases": events("responses", Reply(REPORT, commentary="Wait.", reasoning="Hm.")),
    "a refusal": events("chat", Reply(refusal="No.")),
    "two messages": graph(("a", "Words."), ("b", REPORT)),
    "two at once": graph(("a", "Words"), ("b", "More"), ("a", ".")),
    "one large chunk": [PARTS[-2] + REPORT],
}


@pytest.mark.parametrize("items", RARE.values(), ids=RARE)
@pytest.mark.parametrize("name", VIEWS)
def test_all_that_a_provider_says_reaches_a_merged_view(items, name):
    stream = pj.stream(items)
    merged, error = outcome(stream.merge(view=VIEWS[name](stream)))
    assert ([output for _, output in merged], error) == outcome(VIEWS[name](pj.stream(items)))


def test_what_is_withdrawn_is_never_final():
    def calls(items):
        return [call.id for call in pj.stream(items).tool_calls(in_text=True) if call.done]

    assert calls(RARE["withdrawn text"]) == calls(RARE["a withdrawn call"]) == ["call_0"]
    assert "".join(pj.stream(RARE["withdrawn reasoning"]).content()) == REPORT
    with pytest.raises(pj.AmbiguousError, match="withdrawn text"):
        list(pj.stream(RARE["withdrawn text"]).content())
    for view in ["content", "written"]:
        with pytest.raises(pj.AmbiguousError, match="several messages"):
            list(VIEWS[view](pj.stream(RARE["two at once"])))


def test_a_repair_that_several_views_make_is_heard_and_listed_once():
    heard = []
    stream = pj.stream(['{"answer": "a",', "}"], on_repair=heard.append)
    list(stream.merge(so_far=stream, answer=stream.text("answer")))
    assert [repair.kind for repair in heard] == ["trailing_comma"]
    assert stream.repairs == heard


def test_outputs_come_chunk_by_chunk_in_the_order_of_the_arguments():
    stream = pj.stream([REPORT[:14], REPORT[14:46], REPORT[46:]], schema=Report)
    sources = stream.items("sources[*]", schema=Source)
    assert not stream.is_complete("answer")
    seen = [
        (*pair, stream.is_complete("answer"))
        for pair in stream.merge(source=sources, answer=stream.text("answer"))
    ]
    assert seen == [
        ("answer", "Ye", False),
        ("source", Source(url="a"), True),
        ("answer", "s é", True),
        ("source", Source(url="b"), True),
    ]
    assert stream.collect() == Report.model_validate_json(REPORT)


def test_astream_merges_too():
    items = events("chat", Reply(REPORT, calls=CALLS[:1]))

    async def source():
        for item in items:
            yield item

    def merge(s):
        return s.merge(say=s.content(), so_far=s, call=s.tool_calls())

    async def read():
        stream = pj.astream(source())
        return [pair async for pair in merge(stream)], await stream.collect(), stream.finish_reason

    expected = list(merge(pj.stream(items))), json.loads(REPORT), "tool_calls"
    assert asyncio.run(read()) == expected


@pytest.mark.parametrize(
    ("names", "final"),
    [
        (["dropped", "documents", "content", "text"], json.loads(REPORT)),
        (["reasoning", "content", "calls"], []),
        (["reasoning", "content"], REPORT),
    ],
)
def test_collect_gives_the_most_that_a_view_has(names, final):
    stream = pj.stream([REPORT])
    list(stream.merge(**{name: VIEWS[name](stream) for name in names}))
    assert stream.collect() == final


def test_a_reply_with_no_document_is_an_error_only_for_a_view_of_it():
    stream = pj.stream(["Hello."])
    assert list(stream.merge(say=stream.content(), call=stream.tool_calls())) == [("say", "Hello.")]
    with pytest.raises(RuntimeError, match="reads the reply's document"):
        stream.is_complete("a")
    stream = pj.stream(["Hello."])
    seen, error = outcome(stream.merge(say=stream.content(), so_far=stream))
    assert (seen, error[0]) == ([("say", "Hello.")], pj.NoJSONError)


def test_only_views_of_the_same_stream_can_be_merged():
    stream = pj.stream([REPORT])
    for other in [pj.stream([]).content(), pj.stream([]), ["a"], stream.content]:
        with pytest.raises(TypeError, match="say must be this stream"):
            stream.merge(say=other)
    with pytest.raises(TypeError, match="at least one view"):
        stream.merge()
