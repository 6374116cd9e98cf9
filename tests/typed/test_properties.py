import json
import pickle
from collections import OrderedDict, deque
from copy import deepcopy
from itertools import pairwise
from typing import Any

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, TypeAdapter, ValidationError
from support import typed as m
from support.typed import grows_into

import partialjson as pj

TEXT = st.text(st.characters(codec="utf-8"), max_size=6)
CITY = st.builds(m.City, name=TEXT)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)
NUMBERS = {"price": st.decimals(allow_nan=False, allow_infinity=False), "ratio": st.floats(-9, 9)}
SPECIAL = {
    m.Scalars: st.builds(m.Scalars, **NUMBERS),
    m.Strict: st.builds(m.Strict, **NUMBERS),
    m.Tree: st.recursive(
        st.builds(m.Tree, label=TEXT),
        lambda inner: st.builds(m.Tree, label=TEXT, children=st.lists(inner, max_size=3)),
        max_leaves=6,
    ),
    m.Names: st.lists(TEXT).map(m.Names),
    m.Roots: st.builds(
        m.Roots, names=st.lists(TEXT), either=st.lists(TEXT, max_size=2) | st.integers()
    ),
    m.Queues: st.builds(
        m.Queues,
        queue=st.lists(TEXT).map(deque),
        ordered=st.dictionaries(TEXT, CITY, max_size=3).map(OrderedDict),
    ),
    m.Camel: st.builds(lambda a, b: m.Camel(firstName=a, homeTown=b), TEXT, CITY),
    m.Plan: st.lists(st.from_type(m.Trip), max_size=3).map(m.Plan),
    m.Containers: st.builds(m.Containers, sequence=st.lists(CITY, max_size=2)),
    dict[str, Any]: st.dictionaries(TEXT, JSON, max_size=3),
}
SCHEMAS = [
    *SPECIAL,
    *(m.Country, m.Farm, m.Page[m.City], m.Page[int], m.Trip, m.Row),
    *(list[m.City], list[str], set[int], tuple[str, list[int]], m.Cat | m.Cattle),
]
QUICK = settings(
    max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)


def draw_document(data, schema):
    instance = data.draw(SPECIAL[schema] if schema in SPECIAL else st.from_type(schema))
    return json.loads(TypeAdapter(schema).dump_json(instance, by_alias=True))


def draw_chunks(data, text):
    rng = data.draw(st.randoms(use_true_random=True))
    cuts = sorted(rng.sample(range(len(text)), rng.randint(0, min(len(text), 60))))
    return [text[a:b] for a, b in pairwise([0, *cuts, len(text)])]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("schema", SCHEMAS, ids=str)
@QUICK
@given(st.data())
def test_partials_only_grow_and_end_as_validate_json(schema, data):
    text = json.dumps(draw_document(data, schema), sort_keys=data.draw(st.booleans()))
    expected = TypeAdapter(schema).validate_json(text)
    seen, copies = [], []
    for snapshot in pj.stream(draw_chunks(data, text), schema=schema):
        seen.append(snapshot)
        copies.append(deepcopy(snapshot))
        if isinstance(snapshot, BaseModel):
            snapshot.model_dump_json(exclude_unset=True)
    assert seen[-1] == expected == pj.loads(text, schema=schema)
    assert type(seen[-1]) is type(expected)
    assert seen == copies
    assert pickle.loads(pickle.dumps(seen[:-1])) == seen[:-1]
    for old, new in pairwise(seen):
        assert grows_into(old, new)
        assert old != new or isinstance(old, tuple)


@pytest.mark.parametrize("schema", SCHEMAS, ids=str)
@QUICK
@given(st.data())
def test_a_spoiled_document_ends_as_validate_json_does(schema, data):
    holder = [draw_document(data, schema)]
    parent, key = holder, 0
    while isinstance(parent[key], (dict, list)) and parent[key] and data.draw(st.integers(0, 3)):
        parent = parent[key]
        keys = list(parent) if isinstance(parent, dict) else range(len(parent))
        key = data.draw(st.sampled_from(keys))
    parent[key] = data.draw(JSON)
    text = json.dumps(holder[0])
    stream = pj.stream(draw_chunks(data, text), schema=schema, repair=False)
    try:
        expected = TypeAdapter(schema).validate_json(text)
    except ValidationError as error:
        with pytest.raises(ValidationError) as raised:
            list(stream)
        assert raised.value.errors(include_context=False) == error.errors(include_context=False)
    else:
        assert list(stream)[-1] == expected
