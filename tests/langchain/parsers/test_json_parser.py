import copy
import json
import pickle
from decimal import Decimal
from itertools import pairwise

import jsonpatch
import pytest
from hypothesis import given, settings
from langchain_core import output_parsers as stock
from langchain_core.exceptions import ModelRefusalError, OutputParserException
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.outputs import Generation
from support.chains import COUNTRIES, TEXT, ending, invoked, replay, streamed
from support.oracles import grows

import partialjson as pj
from partialjson.langchain import JsonOutputParser
from partialjson.testing.strategies import chunkings, json_values


def parsing(reply, finish_reason=None, **fields):
    return replay(reply, finish_reason=finish_reason) | JsonOutputParser(**fields)


def test_snapshots_grow_and_numbers_appear_whole():
    chunks = ['{"a', '": "x', 'y", "n": 12', "50", "}"]
    assert streamed(parsing(chunks)) == [{}, {"a": "x"}, {"a": "xy"}, {"a": "xy", "n": 1250}]


def test_it_is_a_stock_parser():
    assert isinstance(JsonOutputParser(), stock.JsonOutputParser)
    assert JsonOutputParser().get_format_instructions() == "Return a JSON object."


def test_batch():
    assert JsonOutputParser().batch(["[1]", '{"a": 2}']) == [[1], {"a": 2}]


@settings(max_examples=40)
@given(json_values().map(json.dumps).flatmap(chunkings))
def test_any_json_streams_to_its_value(chunks):
    snapshots = list(JsonOutputParser().transform(iter(chunks)))
    assert json.dumps(snapshots[-1]) == "".join(chunks)
    assert all(grows(old, new) for old, new in pairwise(copy.deepcopy(snapshots)))
    assert all(old != new for old, new in pairwise(map(json.dumps, snapshots[:-1])))


@pytest.mark.parametrize(
    ("reply", "value"),
    [
        ('Sure:\n```json\n{"a": 1}\n```\nAnything else?', {"a": 1}),
        ('{"a": "one\ntwo"}', {"a": "one\ntwo"}),
        ('{"a": 1, "a": 2}', {"a": 2}),
        ('{"a": "```json\\n[]\\n```"}', {"a": "```json\n[]\n```"}),
        ('{"a": True}', {"a": True}),
        ('{"draft": 1}</think>[2]', [2]),
        ("[Infinity]", [float("inf")]),
        ('"some text"', "some text"),
        ("1250", 1250),
        ("null", None),
    ],
)
def test_the_stream_ends_with_the_value_of_invoke(reply, value):
    assert ending(parsing(reply)) == value


@pytest.mark.parametrize(
    ("reply", "finish_reason", "kind"),
    [
        ("I cannot say.", None, pj.NoJSONError),
        ("", None, pj.NoJSONError),
        ('{"amount": 12', None, pj.TruncatedError),
        ("12", "length", pj.TruncatedError),
        ('{"a": 1}\n{"a": 2}', None, pj.AmbiguousError),
        ("[" * 300, None, pj.LimitError),
    ],
)
def test_the_stream_ends_with_the_error_of_invoke(reply, finish_reason, kind):
    error = ending(parsing(reply, finish_reason))
    assert isinstance(error, OutputParserException) and isinstance(error, kind)
    assert error.llm_output[:200] == reply[:200]


def test_an_error_has_the_reply_and_the_partial_value_and_pickles():
    error = ending(parsing('{"to": "Ann", "amount": 12'))
    for copied in (error, pickle.loads(pickle.dumps(error))):
        assert type(copied) is type(error) and str(copied) == str(error)
        assert (copied.llm_output, copied.partial) == ('{"to": "Ann", "amount": 12', {"to": "Ann"})


def test_an_error_of_the_source_passes_through():
    failure = pj.ParseError("not ours")

    def source():
        yield "[1,"
        raise failure

    with pytest.raises(pj.ParseError) as raised:
        list(JsonOutputParser().transform(source()))
    assert raised.value is failure


def test_a_normal_stop_closes_the_brackets_both_ways():
    assert ending(parsing('{"a": [1]', "stop")) == {"a": [1]}


def test_options():
    assert ending(parsing('{"a": 1, "b": 2', allow_truncated=True)) == {"a": 1}
    assert ending(parsing("[1]\n[2]", choose="last")) == [2]
    assert ending(parsing("[0.1]", parse_float=Decimal)) == [Decimal("0.1")]
    assert isinstance(ending(parsing("[1,]", repair=False)), pj.ParseError)


@pytest.mark.parametrize("fields", [{"max_depth": 0}, {"schema": dict}, {"diff": "all"}])
def test_a_bad_option_is_refused_at_once(fields):
    with pytest.raises((TypeError, ValueError)):
        JsonOutputParser(**fields)


def test_reasoning_is_not_text_and_content_forms_may_mix():
    contents = [
        [{"type": "reasoning", "reasoning": '{"wrong": 1}', "index": 0}],
        [{"type": "text", "text": '{"a": ', "index": 1}],
        ["[1, "],
        "2]}",
    ]
    assert streamed(parsing([AIMessageChunk(content) for content in contents]))[-1] == {"a": [1, 2]}


def test_parse_result_of_an_unfinished_reply():
    parser = JsonOutputParser()
    assert parser.parse_result([Generation(text='{"a": "x')], partial=True) == {"a": "x"}
    assert parser.parse_result([Generation(text="Well")], partial=True) is None
    with pytest.raises(pj.TruncatedError):
        parser.parse_result([Generation(text="12", generation_info={"finish_reason": "length"})])


def test_the_final_value_is_the_callers_own():
    for value in (streamed(parsing(TEXT))[-1], invoked(parsing(TEXT))):
        value["countries"][0]["name"] = "Italy"
        assert value["countries"][0] == {"name": "Italy", "population": 68}
    assert type(invoked(parsing(TEXT))) is dict


def test_snapshots_copy_and_pickle_as_plain_values():
    for reply, kind in [(TEXT, dict), ("[1, 2]", list), ('"text"', str)]:
        snapshot = streamed(parsing(reply))[-1]
        for copied in (copy.deepcopy(snapshot), pickle.loads(pickle.dumps(snapshot))):
            assert type(copied) is kind and copied == snapshot


def test_a_subclass_that_overrides_parse_result_streams_through_it():
    class Unwrapping(JsonOutputParser):
        def parse_result(self, result, *, partial=False):
            return (super().parse_result(result, partial=partial) or {}).get("countries")

    chain = replay(TEXT) | Unwrapping()
    assert [{"name": "Fran"}] in streamed(chain)
    assert ending(chain) == COUNTRIES["countries"]
    assert invoked(chain | (lambda countries: len(countries))) == 3
    assert streamed(chain | (lambda countries: len(countries))) == [3]
    assert isinstance(ending(replay(TEXT[:-3]) | Unwrapping()), pj.TruncatedError)


def test_patches_give_each_snapshot():
    patches = streamed(parsing(TEXT, diff=True))
    assert patches[0] == [{"op": "replace", "path": "", "value": {}}]
    documents = [None]
    for patch in patches:
        documents.append(jsonpatch.apply_patch(documents[-1], patch))
    assert documents[1:] == streamed(parsing(TEXT))


def test_append_patches_send_only_new_text():
    patches = streamed(parsing(['{"a": "x', "y", 'z"}'], diff="append"))
    assert patches[1:] == [[{"op": "append", "path": "/a", "value": text}] for text in "yz"]


@pytest.mark.parametrize("diff", [True, "append"])
def test_patches_of_a_cut_off_reply_raise(diff):
    assert isinstance(ending(parsing(TEXT[:30], diff=diff)), pj.TruncatedError)


@pytest.mark.parametrize("content", ['{"a": 1}', ""])
def test_a_whole_reply_that_is_a_refusal_raises(content):
    for fields in (
        {"response_metadata": {"stop_reason": "refusal"}},
        {"additional_kwargs": {"refusal": "No."}},
    ):
        with pytest.raises(ModelRefusalError):
            JsonOutputParser().invoke(AIMessageChunk(content, **fields))


def test_a_reply_with_only_calls_points_to_them():
    reply = AIMessage("", tool_calls=[{"name": "go", "args": {}, "id": "a"}])
    with pytest.raises(OutputParserException, match=r"tool_calls\(\)"):
        JsonOutputParser().invoke(reply)
