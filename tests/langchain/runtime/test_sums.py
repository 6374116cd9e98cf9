"""What LangChain's `+` makes of snapshots and patches."""

import functools
import json
import operator
import weakref
from itertools import accumulate

import jsonpatch
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.runnables import RunnableParallel
from support.chains import TEXT, Countries, call_chunks, invoked, replay, streamed

from partialjson.langchain import (
    JsonOutputKeyToolsParser,
    JsonOutputParser,
    JsonOutputToolsParser,
    PydanticOutputParser,
)
from partialjson.testing.strategies import chunkings, json_values

CALLS = call_chunks("a", TEXT) + call_chunks("a", TEXT, 1)


@pytest.mark.parametrize(
    ("reply", "parser"),
    [
        (TEXT, JsonOutputParser()),
        (list(TEXT), JsonOutputParser()),
        ([TEXT], JsonOutputParser()),
        ('[[1], {"a": "b"}] Done.', JsonOutputParser()),
        (json.dumps([[n] for n in range(99)]), JsonOutputParser()),
        (json.dumps(dict.fromkeys(range(99), "a")), JsonOutputParser()),
        (json.dumps(list(range(99))), PydanticOutputParser(pydantic_object=list[int])),
        ('"one two three"', JsonOutputParser()),
        (["[1]", "</think>[2]"], JsonOutputParser()),
        (['{"a": 1}', '</think>{"b": 2}', "</think>", "[3]"], JsonOutputParser(choose="last")),
        (list("[[1], [2]]"), PydanticOutputParser(pydantic_object=list[list[int]])),
        (TEXT[:-9], JsonOutputParser(allow_truncated=True)),
        (["[1]", "</think>[[2], [3, "], JsonOutputParser(allow_truncated=True)),
        (CALLS[:-3], JsonOutputToolsParser(allow_truncated=True)),
        (['{"a": 1}', "</think>null"], JsonOutputParser()),
        (["[1, ", "2]", "</think>null"], JsonOutputParser()),
        ([TEXT, "</think>null"], PydanticOutputParser(pydantic_object=Countries | None)),
        (CALLS, JsonOutputToolsParser()),
        (CALLS, JsonOutputKeyToolsParser(key_name="a", first_tool_only=True)),
    ],
)
def test_the_final_value_is_plain_all_the_way_down(reply, parser):
    chain = replay(reply) | parser
    expected = yaml.safe_dump(invoked(chain))
    assert streamed(chain | yaml.safe_dump) == [yaml.safe_dump(streamed(chain)[-1])] == [expected]
    in_parallel = RunnableParallel(a=chain) | (lambda both: yaml.safe_dump(both["a"]))
    assert streamed(in_parallel) == [expected]


def test_the_sum_of_patches_is_plain():
    (text,) = streamed(replay(TEXT) | JsonOutputParser(diff=True) | yaml.safe_dump)
    assert jsonpatch.apply_patch(None, yaml.safe_load(text)) == json.loads(TEXT)


def applied(operations):
    document = None
    for step in json.loads(json.dumps(operations)):
        if step["op"] == "append":
            before = jsonpatch.JsonPointer(step["path"]).resolve(document)
            step = {**step, "op": "replace", "value": before + step["value"]}
        document = jsonpatch.apply_patch(document, [step])
    return document


@settings(max_examples=60, derandomize=True)
@given(
    json_values(containers_only=True).map(json.dumps).flatmap(chunkings),
    st.sampled_from([True, "append"]),
)
def test_a_sum_that_is_kept_never_changes(chunks, diff):
    patches = list(JsonOutputParser(diff=diff).transform(iter(chunks)))
    let_go = [repr(total) for total in accumulate(patches)]
    assert [repr(total) for total in list(accumulate(patches))] == let_go
    assert json.dumps(applied(functools.reduce(operator.add, patches))) == "".join(chunks)


def test_a_long_string_is_summed_in_pieces():
    chunks = ['["', *["word " * 20] * 200, '"]']
    total = functools.reduce(operator.add, JsonOutputParser(diff="append").transform(iter(chunks)))
    assert 2 < len(total) < 10 and applied(total) == ["word " * 4000]


def test_a_users_own_list_takes_patches_as_any_list():
    patches = list(JsonOutputParser(diff="append").transform(iter(['["', "a", "b", '"]'])))
    mine = alias = []
    for patch in patches:
        mine += patch
    assert mine is alias and len(mine) == 3 and patches[0] + mine == [mine[0], *mine]


def test_the_marks_of_partials_go_with_them():
    partials = list(PydanticOutputParser(pydantic_object=Countries).transform(iter(TEXT)))
    alive = [weakref.ref(partial) for partial in partials]
    del partials
    assert not any(ref() for ref in alive)
