import contextlib
import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, ValidationError
from support.reading import splits
from support.wire import Call, Reply, chat_chunk, events

import partialjson as pj
from partialjson import ToolCall


def chunks(*fragments, finish="tool_calls"):
    """Each fragment is (index, id, name, arguments)."""
    for index, id, name, arguments in fragments:
        call = {"index": index, "id": id, "function": {"name": name, "arguments": arguments}}
        yield chat_chunk(tool_calls=[call])
    yield chat_chunk(finish)


def finished(source, **options):
    stream = pj.stream(source, **options)
    done = sorted((call for call in stream.tool_calls() if call.done), key=lambda c: c.index)
    assert done == stream.collect()
    return [(call.id, call.name, call.args) for call in done]


def one_call(pieces, finish="tool_calls"):
    return chunks((0, "a", "f", None), *[(0, None, None, piece) for piece in pieces], finish=finish)


def test_one_output_for_each_change_then_done():
    assert list(pj.stream(one_call(["{", '"a', '": "x', 'y", "n": 1', "2", "}"])).tool_calls()) == [
        ToolCall("a", "f", {}, False),
        ToolCall("a", "f", {"a": "x"}, False),
        ToolCall("a", "f", {"a": "xy"}, False),
        ToolCall("a", "f", {"a": "xy", "n": 12}, False),
        ToolCall("a", "f", {"a": "xy", "n": 12}, True),
    ]


def test_a_whole_call_is_done_when_the_next_begins():
    reply = Reply(calls=[Call("f", ['{"a": 1}']), Call("g", ['{"b": 2}'])])
    seen = [(call.name, call.done) for call in pj.stream(events("chat", reply)).tool_calls()]
    assert seen.index(("f", True)) < seen.index(("g", False))


X, Y = '{"x": 1}', '{"y": 2}'
TWO = [("a", "f", {"x": 1}), ("b", "g", {"y": 2})]
ONE = TWO[:1]
SHAPES = {
    "no index": (TWO, (None, "a", "f", X[:3]), (None, None, None, X[3:]), (None, "b", "g", Y)),
    "no index, interleaved by id": (
        TWO,
        *[(None, "a", "f", X[:3]), (None, "b", "g", Y[:3])],
        *[(None, "a", None, X[3:]), (None, "b", None, Y[3:])],
    ),
    "index reused": (TWO, (0, "a", "f", X), (0, "b", "g", Y[:3]), (0, None, None, Y[3:])),
    "index is a position": (TWO, (3, "a", "f", X), (7, "b", "g", Y)),
    "id and name repeated": (ONE, (0, "a", "f", X[:3]), (0, "a", "f", X[3:]), (0, "a", "f", "")),
    "empty id and name": (ONE, (0, "a", "f", X[:3]), (0, "", "", X[3:])),
    "a new id on each fragment": (ONE, (0, "a", "f", X[:3]), (0, "a2", None, X[3:])),
    "name last": (ONE, (0, "a", None, X[:3]), (0, None, None, X[3:]), (0, None, "f", None)),
    "another name, with no id": (
        [(None, "f", {"x": 1}), (None, "g", {"y": 2})],
        *[(0, None, "f", X), (0, None, "g", Y)],
    ),
    "an empty fragment first": (ONE, (0, None, None, None), (0, "a", "f", X)),
    "name in pieces": ([("a", "fg", {"x": 1})], (0, "a", "f", ""), (0, None, "g", X)),
    "name as it grows": ([("a", "fg", {"x": 1})], (0, "a", "f", ""), (0, "a", "fg", X)),
    "another name, with no id or index": (
        [(None, "f", {}), (None, "g", {"y": 2})],
        *[(None, None, "f", None), (None, None, "g", Y)],
    ),
    "begun at index 0": (TWO, (0, "a", "f", X), (0, "b", "g", ""), (1, None, None, Y)),
    "sent again at other indexes": (ONE, (0, "a", "f", X), (1, "a", "f", X), (2, "a", "f", X)),
    "Mistral's word for no id": (
        [(None, "f", {"x": 1}), (None, "f", {"y": 2})],
        *[(0, "null", "f", X), (0, "null", "f", Y)],
    ),
    "arguments as a dict": (ONE, (0, "a", "f", {"x": 1})),
    "one id for all": ([ONE[0], ("a", "f", {"y": 2})], (0, "a", "f", X), (1, "a", "f", Y)),
    "no id or index": (
        [(None, "f", {"x": 1}), (None, "f", {"y": 2})],
        *[(None, None, "f", X), (None, None, "f", Y)],
    ),
    "all sent again": (TWO, (0, "a", "f", X), (1, "b", "g", Y), (0, "a", "f", X), (1, "b", "g", Y)),
    "placeholders first": (
        TWO,
        *[(0, "a", "f", "{}"), (1, "b", "g", "{}"), (0, None, None, X), (1, None, None, Y)],
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_fragments_find_their_call(shape):
    expected, *fragments = SHAPES[shape]
    assert finished(chunks(*fragments)) == expected


@pytest.mark.parametrize(
    ("text", "args"),
    [
        *[(text, {}) for text in ["", " ", "{}", "{ }", "{}{}", "null", '""', '"{}"']],
        *[(text, {"x": 1}) for text in ["{}" + X, X + X, X + "\n" + X, X + "{}", json.dumps(X)]],
        (json.dumps(json.dumps({"s": 'a "b"\n'})), {"s": 'a "b"\n'}),
        (f"```json\n{X}\n```", {"x": 1}),
        ("{'x': True,}", {"x": True}),
        *[(text, {"x": 1}) for text in ['""' + X, json.dumps(X) + "<|call|>", json.dumps(X) * 2]],
        ('{"a":"é","b":2}{"b": 2, "a": "\\u00e9"}', {"a": "é", "b": 2}),
    ],
)
def test_garbled_arguments(text, args):
    for pieces in splits(text):
        assert finished(one_call(pieces)) == [("a", "f", args)]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        *[(t, pj.TruncatedError) for t in ["{", '{"x": [1]', '{"x": "a"', "nu", '"', '"{\\"x']],
        (json.dumps(X)[:-1], pj.TruncatedError),
        (json.dumps(X[:-1]), pj.TruncatedError),
        ('{"x": 1}, "y": 2}', pj.AmbiguousError),
        ('{"code": "f() {"} and the rest"}', pj.AmbiguousError),
        ('{"x": 1} and so on', pj.AmbiguousError),
        (X + Y, pj.AmbiguousError),
        (X + "\n" + Y, pj.AmbiguousError),
        (X + " " + Y, pj.AmbiguousError),
        (X + Y[:4], pj.ParseError),
        (json.dumps(X) + json.dumps(Y), pj.AmbiguousError),
        *[(t, pj.ParseError) for t in ["{oops}\n" + X, '{"x": 2</think>' + X, "<all/>", '"\\x']],
        *[(t, pj.ParseError) for t in ["[1]", "7", '"text"', "```\n[1]\n```", "nope"]],
    ],
)
@pytest.mark.parametrize("finish", ["tool_calls", "stop"])
def test_bad_arguments_raise_whatever_the_finish_reason(text, error, finish):
    for pieces in splits(text):
        seen = []
        with pytest.raises(error, match="In the arguments of 'f'"):
            seen.extend(pj.stream(one_call(pieces, finish)).tool_calls())
        assert not any(call.done for call in seen)


def test_a_call_may_be_named_after_the_next_has_begun():
    source = chunks((0, "a", None, X), (1, "b", "g", Y), (0, None, "f", None))
    assert finished(source, schema=dict[str, int]) == TWO


def test_the_first_of_several_errors_is_raised():
    with pytest.raises(pj.ParseError, match="of 'f'"):
        finished(chunks((0, "a", "f", "[]"), (1, "b", "g", "[]")))


def test_a_placeholder_may_follow_a_call_that_is_done():
    assert finished(chunks((0, "a", "f", X), (1, "b", "g", Y), (0, None, None, "{}"))) == TWO


def test_text_between_calls_is_not_read():
    assert finished([b"Let me see.", *one_call([X])]) == ONE


@pytest.mark.parametrize("late", [Y, '{"s": "ab"}', 'c"}', "[" * 99_999])
def test_arguments_that_change_after_done_raise(late):
    with pytest.raises(pj.AmbiguousError, match="given as done"):
        finished(chunks((0, "a", "f", '{"s": "a b"}'), (1, "b", "g", Y), (0, None, None, late)))


def test_arguments_may_come_again_after_done_in_any_pieces():
    for pieces in splits('{"x":1}<|call|>'):
        late = [(0, None, None, piece) for piece in pieces]
        assert finished(chunks((0, "a", "f", X), (1, "b", "g", Y), *late)) == TWO


def test_a_very_deep_repeat_is_done_once():
    deep = '{"a": ' + "[" * 2000 + "]" * 2000 + "}"
    stream = pj.stream(chunks((0, "a", "f", deep), (1, "a", "f", deep)), max_depth=3000)
    done = []
    with contextlib.suppress(pj.LimitError):  # how deep Python can compare depends on its version
        done.extend(call.index for call in stream.tool_calls() if call.done)
    assert done == [0]


def test_a_call_is_not_taken_as_empty_beside_arguments_that_have_no_name():
    calls = pj.stream(chunks((0, "a", "wipe", ""), (1, None, None, X))).tool_calls(errors="yield")
    assert [type(call.error) for call in calls if call.done or call.error] == [
        pj.AmbiguousError,
        pj.ParseError,
    ]


def test_allow_truncated_gives_the_call_but_never_as_done():
    stream = pj.stream(one_call(['{"a": "x", "n": 12'], "length"), allow_truncated=True)
    assert not any(call.done for call in stream.tool_calls())
    assert stream.collect() == [ToolCall("a", "f", {"a": "x"}, False)]
    assert [repair.kind for repair in stream.repairs] == ["truncated"]


def test_one_argument_as_text():
    content = 'line "one"\né😀' * 3
    calls = [Call("write", json.dumps({"path": "p", "content": content})), Call("now")]
    seen = list(pj.stream(events("anthropic", Reply(calls=calls))).tool_calls(text="content"))
    deltas = [call.delta for call in seen]
    assert "".join(deltas) == content and len(deltas) > 9
    assert [call.args for call in seen if call.done] == [{"path": "p", "content": content}, {}]


def test_a_schema_types_the_arguments():
    class Point(BaseModel):
        x: int

    assert finished(one_call(X), schema=Point) == [("a", "f", Point(x=1))]
    with pytest.raises(ValidationError):
        finished(one_call(Y), schema=Point)
    stream = pj.stream(one_call(X), schema=Point)
    *_, done = stream.tool_calls()
    done.args.x = 2
    assert stream.collect()[0].args == Point(x=1)


@pytest.mark.parametrize(
    ("late", "args"),
    [("", {}), ("{}", {}), *[(t, {"x": 1}) for t in [X, json.dumps(X), f"```json\n{X}\n```"]]],
)
def test_a_call_is_announced_when_the_next_begins(late, args):
    for pieces in splits(late):
        rest = [(0, None, None, piece) for piece in pieces]
        source = chunks((0, "a", "f", ""), (1, "b", "g", Y), *rest)
        seen = list(pj.stream(source, schema=dict[str, int]).tool_calls())
        assert seen[:2] == [ToolCall("a", "f", {}, False), ToolCall("b", "g", {"y": 2}, False)]
        assert [call.args for call in seen if call.done] == [args, {"y": 2}]


@pytest.mark.parametrize(("late", "finish"), [("", "length"), ("{", "stop"), ("```\n[1]", "stop")])
def test_an_announced_call_can_still_fail(late, finish):
    source = chunks((0, "a", "f", ""), (1, "b", "g", Y), (0, None, None, late), finish=finish)
    with pytest.raises(pj.ParseError, match="In the arguments of 'f'"):
        finished(source, schema=dict[str, int])


def test_limits_apply_to_each_call():
    with pytest.raises(pj.LimitError):
        finished(one_call(['{"a": [[[1]]]}']), max_depth=2)
    with pytest.raises(pj.LimitError):
        finished(one_call([" " * 9] * 9), max_chars=20)


def test_calls_are_the_callers_own_and_pickle():
    stream = pj.stream(chunks((0, "a", "f", X), (1, "b", "g", '{"y": [2]}')))
    *_, before, last = stream.tool_calls()
    last.args["y"].append(3)
    assert before.args == stream.collect()[1].args == {"y": [2]}
    copy = pickle.loads(pickle.dumps(last))
    assert (copy, copy.index) == (last, 1)


ARGUMENTS = st.dictionaries(
    st.text(max_size=3), st.integers() | st.text() | st.lists(st.booleans()), max_size=3
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(ARGUMENTS, max_size=4), st.integers(1, 9), st.booleans())
def test_parallel_calls_give_what_json_loads_does(arguments, size, interleave):
    calls = [Call("f", json.dumps(args)) for args in arguments]
    for protocol in ("chat", "responses", "anthropic"):
        source = events(protocol, Reply(calls=calls, size=size, interleave=interleave))
        assert [args for _, _, args in finished(source)] == arguments


def test_a_call_that_has_begun_is_not_announced_again():
    source = chunks((0, "a", "f", X[:3]), (1, "b", "g", Y), (0, None, None, X[3:]))
    assert finished(source, schema=dict[str, int]) == TWO


@pytest.mark.parametrize("lead", ["", "json", "JSON\n", "```\n", "```json\n", "<|message|>"])
@pytest.mark.parametrize("tail", ["", "<|call|>", "\n```", "</tool_call>\n<｜end▁of▁sentence｜>"])
@pytest.mark.parametrize("args", [{}, {"day": 3}, {"day": "Mon"}])
def test_padding_around_the_arguments(lead, args, tail):
    for pieces in splits(lead + json.dumps(args) + tail):
        assert finished(one_call(pieces)) == [("a", "f", args)]


@pytest.mark.parametrize("text", ["```json\n", "json", "js", "<|cal"])
def test_padding_that_promises_arguments_is_not_an_empty_call(text):
    with pytest.raises(pj.TruncatedError):
        finished(one_call([text]))


@settings(max_examples=150)
@given(ARGUMENTS, st.lists(st.integers(0, 40)), st.sampled_from([[], [""], ["{}"]]))
def test_each_fragment_may_resend_all_so_far(arguments, cuts, lead):
    text = json.dumps(arguments)
    source = one_call([*lead, *[text[:cut] for cut in sorted(cuts)], text])
    *_, last = pj.stream(source).tool_calls()
    assert (last.args, last.done) == (arguments, True)


@pytest.mark.parametrize(
    "pieces",
    [
        ['{"a":', '{"a":1}', "}"],
        ['{"a":', '{"a":1}}'],
        ['{"a":', '{"a":', '{"a":', "1}}}"],
        ['{"', '{"', ": 1}"],
    ],
)
def test_nested_keys_are_not_taken_for_a_resend(pieces):
    assert finished(one_call(pieces)) == [("a", "f", json.loads("".join(pieces)))]


@pytest.mark.parametrize(
    ("pieces", "finish", "error"),
    [
        (['{"a":', '{"a":1}'], "length", pj.TruncatedError),
        (['{"s": "a', '{"s": "ab', '{"s": "abc', '{"s": "x"}'], "stop", pj.AmbiguousError),
        (["{'a':", "{'a':1}}"], "stop", pj.AmbiguousError),
    ],
)
def test_a_resend_in_doubt_raises(pieces, finish, error):
    with pytest.raises(error):
        finished(one_call(pieces, finish))


@pytest.mark.parametrize("cuts", [[7], [3, 7]])
@pytest.mark.parametrize("tail", [['{"n": 12}<|call|>'], ['{"n": 12}', "<|call|>"]])
def test_a_token_may_trail_resent_arguments(cuts, tail):
    assert finished(one_call([*[tail[0][:cut] for cut in cuts], *tail])) == [("a", "f", {"n": 12})]


def test_resent_arguments_are_live_and_a_placeholder_may_follow():
    pieces = ['{"s": "a', '{"s": "ab', '{"s": "abc', '{"s": "abcd"}', "{}"]
    calls = list(pj.stream(one_call(pieces)).tool_calls(text="s"))
    assert [call.delta for call in calls if call.delta] == ["a", "bc", "d"]
    assert [call.raw for call in calls] == ["", pieces[0], pieces[2], pieces[3], pieces[3]]


class Read(BaseModel):
    path: str


class Delete(BaseModel):
    path: str


@pytest.mark.parametrize("tools", [[Read, Delete], {"Read": Read, "Delete": Delete}])
def test_each_tool_has_its_own_schema(tools):
    source = chunks((0, "a", "Delete", '{"path": "x"}'), (1, "b", "Read", '{"path": "y"}'))
    done = [call.args for call in pj.stream(source).tool_calls(tools) if call.done]
    assert done == [Delete(path="x"), Read(path="y")]


def test_bad_arguments_to_tool_calls_raise_at_once():
    stream = pj.stream([])
    for tools in [Read, ["Read"], 7]:
        with pytest.raises(TypeError, match="tools must map names"):
            stream.tool_calls(tools)
    with pytest.raises(ValueError, match="two tools are named 'Read'"):
        stream.tool_calls(iter([Read, type("Read", (Delete,), {})]))
    with pytest.raises(ValueError, match="errors must be"):
        stream.tool_calls(errors="ignore")


MIXED = [
    (0, "a", "Read", '{"path": [1]}'),
    (1, "b", "Read", '{"path": "y"}'),
    (2, "c", "Move", '{"to": '),
    (2, None, None, '"z"}'),
    (3, "d", "now", ""),
    (4, "e", "Read", '{"path": "cu'),
]


def test_every_broken_call_can_be_given_with_its_error():
    stream = pj.stream(chunks(*MIXED))
    calls = list(stream.tool_calls({"Read": Read, "now": None}, errors="yield"))
    ended = sorted((c for c in calls if c.done or c.error), key=lambda call: call.index)
    assert [(call.id, call.done, type(call.error), call.raw) for call in ended] == [
        ("a", False, ValidationError, '{"path": [1]}'),
        ("b", True, type(None), '{"path": "y"}'),
        ("c", False, pj.ParseError, '{"to": "z"}'),
        ("d", True, type(None), ""),
        ("e", False, pj.TruncatedError, '{"path": "cu'),
    ]
    assert "no such tool; the tools are Read, now" in str(ended[2].error)
    assert ended[4].args.path == "cu"
    assert stream.collect() == ended


@pytest.mark.parametrize(("first", "kind"), [(0, ValidationError), (2, pj.ParseError)])
def test_a_raised_error_has_its_call(first, kind):
    with pytest.raises(kind) as raised:
        list(pj.stream(chunks(*MIXED[first:])).tool_calls([Read]))
    call = raised.value.call
    assert (call.id, call.error, call.done) == (MIXED[first][1], raised.value, False)


def test_an_error_pickles_with_its_call():
    with pytest.raises(pj.TruncatedError) as raised:
        finished(one_call(['{"a": "x']))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.call.raw, error.call.args, error.call.error) == ('{"a": "x', {"a": "x"}, error)
    assert repr(error.call).endswith(f"done=False, error={error!r})")


def test_text_leaves_the_other_arguments_in_reach():
    write = Call("write", ['{"path": "a", "content": "x', 'y"}'])
    source = events("chat", Reply(calls=[write, Call("post", '{"content": [1]}')]))
    calls = list(pj.stream(source).tool_calls(text="content"))
    assert [(c.args["path"], c.delta) for c in calls if c.delta] == [("a", "x"), ("a", "y")]
    assert calls[-1].args == {"content": [1]} and calls[-1].done


def test_text_that_a_repeated_key_overturns_breaks_its_call():
    stream = pj.stream(one_call(['{"s": "a"', ', "s": "b"}']))
    with pytest.raises(pj.AmbiguousError, match="overturned"):
        list(stream.tool_calls(text="s"))


def test_a_reply_that_is_cut_before_any_call_raises():
    cut = events("chat", Reply("Let me", finish="length"))
    with pytest.raises(pj.TruncatedError, match=r"before any tool call.*'length'"):
        finished(cut)
    assert finished(cut, allow_truncated=True) == []


def test_a_call_with_no_name_is_broken():
    with pytest.raises(pj.ParseError, match="In a tool call: It has no name"):
        finished(chunks((0, "a", None, X)))


def test_a_long_argument_is_given_once_for_each_fragment():
    pieces = ['{"s": "', *["ab"] * 600, '"}']
    calls = pj.stream(one_call(pieces)).tool_calls()
    assert [len(call.args["s"]) for call in calls if call.args] == [*range(0, 1201, 2), 1200]


def test_a_call_that_is_withdrawn_after_it_was_done_raises():
    use = {"type": "tool_use", "id": "a", "name": "f", "input": {"x": 1}}
    start = {"type": "content_block_start", "index": 0, "content_block": use}
    stop = {"type": "content_block_stop", "index": 0}
    with pytest.raises(pj.AmbiguousError, match="withdrawn, but was given as done"):
        finished([start, stop, {**stop, "incomplete": True}, start])


@pytest.mark.parametrize(
    "fragments",
    [[(0, "a", "f", ""), (0, "b", "f", X)], [(0, None, "f", "{}"), (0, None, "f", X)]],
)
def test_an_empty_call_before_its_name_again_is_not_done(fragments):
    calls = list(pj.stream(chunks(*fragments)).tool_calls(errors="yield"))
    [first] = [call for call in calls if call.index == 0 and (call.done or call.error)]
    assert isinstance(first.error, pj.AmbiguousError)


def test_a_repeat_of_any_call_with_its_id_is_done_once():
    sent = [(i, "a", "f", f'{{"n": {n}}}') for i, n in enumerate([1, 2, 2, 1, 3])]
    assert finished(chunks(*sent)) == [("a", "f", {"n": n}) for n in (1, 2, 3)]
