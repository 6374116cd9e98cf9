"""Gemini's arguments that stream as values with paths, and its other ways."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.native_wire import gemini_chunk
from support.server import Call, Reply, events

import partialjson as pj

STOP = gemini_chunk({"text": ""}, finishReason="STOP")


def call(**fields):
    return gemini_chunk({"functionCall": fields})


def piece(path, value, goes_on=False):
    kinds = {str: "stringValue", bool: "boolValue", type(None): "nullValue"}
    fields = {"jsonPath": path, kinds.get(type(value), "numberValue"): value}
    return call(partialArgs=[{**fields, "willContinue": goes_on or None}], willContinue=True)


def streamed(*pieces, name="f"):
    return [call(name=name, willContinue=True), *pieces, call()]


def done(items):
    return [(call.name, call.args) for call in pj.stream(items).tool_calls() if call.done]


def leaves(value, path="$"):
    if isinstance(value, dict):
        for key, member in value.items():
            yield from leaves(
                member, path + (f".{key}" if key.isalnum() else f"[{json.dumps(key)}]")
            )
    elif isinstance(value, list):
        for index, member in enumerate(value):
            yield from leaves(member, f"{path}[{index}]")
    elif isinstance(value, str):
        yield from (piece(path, character, True) for character in value)
        yield piece(path, "")
    else:
        yield piece(path, value)


def objects(values):
    return st.dictionaries(st.text("ab.['\"\\ é", max_size=3), values, min_size=1, max_size=3)


SCALARS = (
    st.none() | st.booleans() | st.integers() | st.just(0.5) | st.text('{}"\\\n é', max_size=4)
)
VALUES = st.recursive(
    SCALARS, lambda v: st.lists(v, min_size=1, max_size=3) | objects(v), max_leaves=8
)


@given(objects(VALUES))
def test_any_arguments_are_rebuilt_from_their_paths(arguments):
    [(_, args)] = done([*streamed(*leaves(arguments)), STOP])
    assert json.dumps(args) == json.dumps(arguments)


@pytest.mark.parametrize("way", ["dicts", "raw", "raw-dumped"])
def test_streamed_arguments_are_live(ask, way):
    arguments = {"to": {"city": "Oslo", "stops": [3, 0.5, 0, False, None]}, "note": ""}
    items = [*streamed(*leaves(arguments)), call(name="now"), *streamed(name="g"), STOP]
    seen = list(pj.stream(ask("gemini", way, Reply(items=items))).tool_calls())
    assert {"to": {"city": "Os"}} in [call.args for call in seen]
    finished = [(call.name, call.args) for call in seen if call.done]
    assert repr(finished) == repr([("f", arguments), ("now", {}), ("g", {})])


def test_other_ways_to_send_them():
    last = call(name="f", partialArgs=[{"jsonPath": "$['it\\'s \"so\"']", "numberValue": 1}])
    first = call(name="f", args={"a": [1]}, willContinue=True)
    assert done([last, STOP]) == [("f", {'it\'s "so"': 1})]
    assert done([first, last, STOP]) == [("f", {"a": [1], 'it\'s "so"': 1})]
    unclosed = piece("$.a", None, True), piece("$.a", "x", True), piece("$.b", "y", True)
    assert done([*streamed(*unclosed, piece("$.b", None)), STOP]) == [("f", {"a": "x", "b": "y"})]


@pytest.mark.parametrize(
    "items",
    [
        [*streamed()[:-1], STOP],
        [*streamed(piece("$.n", 12))[:-1], STOP],
        streamed(piece("$.n", 12))[:-1],
        [*streamed(piece("$.n", 12))[:-1], call(name="g"), STOP],
        [*streamed(piece("$.text", "hal", True)), STOP],
        [
            *streamed(piece("$.n", 12))[:-1],
            gemini_chunk({"functionCall": {}}, finishReason="OTHER"),
        ],
    ],
)
def test_a_call_that_was_to_go_on_is_cut_off(items):
    with pytest.raises(pj.TruncatedError):
        for seen in pj.stream(items).tool_calls():
            assert not (seen.done and seen.name == "f")


@pytest.mark.parametrize(
    "paths",
    [
        ["$.a", "$.a"],
        ["$.a.x", "$.b", "$.a.y"],
        ["$.a[1]"],
        ["$.a[0]", "$.a.x"],
        ["$.a.x", "$.a[1]"],
        ["$.a", "$.a.x"],
        ["$.a.x", "$.a"],
        ["$[0]"],
        ["$"],
        ["a"],
        ["$.a[*]"],
    ],
)
def test_paths_that_make_no_one_object_raise(paths):
    with pytest.raises(pj.ParseError, match=r"out of order|cannot be read"):
        done([*streamed(*[piece(path, 1) for path in paths]), STOP])


def test_pieces_that_belong_nowhere_raise():
    with pytest.raises(pj.ParseError, match="no open call"):
        done([piece("$.a", 1), STOP])
    with pytest.raises(pj.AmbiguousError):
        done([*streamed(piece("$.a", "x", True), piece("$.a", 1)), STOP])


def test_each_response_of_a_tool_loop_needs_its_own_ending():
    first = events("gemini", Reply(calls=[Call("look")]))
    second = [{**item, "responseId": "r2"} for item in events("gemini", Reply("[[1],[2]"))]
    assert pj.stream([*first, *second]).collect() == [[1], [2]]
    with pytest.raises(pj.TruncatedError):
        pj.stream([*first, second[0]]).collect()


def test_several_candidates_are_not_mixed():
    with pytest.raises(ValueError, match="choices"):
        pj.stream([gemini_chunk({"text": "[1"}), gemini_chunk({"text": "2]"}, index=1)]).collect()


def test_a_blocked_prompt_with_no_message_names_its_reason(ask):
    source = ask("gemini", "whole", Reply(body={"promptFeedback": {"blockReason": "JAILBREAK"}}))
    with pytest.raises(pj.RefusalError, match=r"blocked \(JAILBREAK\)"):
        pj.stream(source).collect()
