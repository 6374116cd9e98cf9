"""What the views show of a document while it is being aligned."""

from typing import Literal

import pytest
from pydantic import BaseModel, RootModel, ValidationError
from support import typed as m
from support.typed import partials, snapshots

import partialjson as pj


class Names(BaseModel):
    names: list[str]


class Cities(BaseModel):
    cities: list[m.City]


def so_far(text, schema):
    value = partials(text, schema)[-1]
    if isinstance(value, list):
        return [item.model_dump(exclude_unset=True) for item in value]
    return value.model_dump(exclude_unset=True)


@pytest.mark.parametrize(
    ("schema", "text", "value"),
    [
        (Names, '{"output": {"Names": ["Peru", "Ch', {"names": ["Peru", "Ch"]}),
        (Names, '{"type": "object", "properties": {"names": ["Ch', {"names": ["Ch"]}),
        (Names, '["Ch', {"names": ["Ch"]}),
        (Names, '{"remark": [1], "names": ["Ch', {"names": ["Ch"]}),
        (Names, '{"remark": 1, "other": {"names": ["Ch', {}),
        (Names, '{"twin": {"names": ["x"]}, "names": ["Ch', {"names": ["Ch"]}),
        (
            m.City,
            '{"a": {"name": "x"}, "population": 1, "name": "O',
            {"population": 1, "name": "O"},
        ),
        (m.City, '[{"NAME": "Os', {"name": "Os"}),
        (m.City, '{"population": "1,200", "name": "Os', {"population": 1200, "name": "Os"}),
        (Cities, '[{"name": "Os', {"cities": [{"name": "Os"}]}),
        (Cities, '[{"cities": [{"name": "Os', {"cities": [{"name": "Os"}]}),
        (Cities, '{"cities": {"name": "Os', {"cities": [{"name": "Os"}]}),
        (list[m.City], '{"found": [{"name": "Os', [{"name": "Os"}]),
        (list[m.City], '{"name": "Rome"},\n{"Name": "Os', [{"name": "Rome"}, {"name": "Os"}]),
        (m.Cat | m.Cattle, '{"name": "Tom", "toys": ["a', {"name": "Tom", "toys": ["a"]}),
        (m.Cat | m.Cattle, '{"kind": "cattle", "name": "B', {"kind": "cattle", "name": "B"}),
        (m.Pet, '{"pet": {"Kind": "Cat", "name": "T', {"kind": "cat", "name": "T"}),
        (m.City | list[m.City], '[{"name": "Os', [{"name": "Os"}]),
    ],
)
def test_a_snapshot_shows_the_aligned_value(schema, text, value):
    assert so_far(text, schema) == value


def test_a_union_waits_while_its_keys_fit_several_members():
    assert partials('{"name": "Tom", ', m.Cat | m.Cattle) == []


def test_a_union_member_keeps_the_root_model_around_it():
    class Wrapped(RootModel[m.Cat]):
        pass

    assert partials('{"toys": ["a', Wrapped | m.City)[-1].root.toys == ["a"]


def test_a_fixed_literal_shows_from_the_start():
    class Ping(BaseModel):
        kind: Literal["ping"] = "ping"
        mode: Literal["a", "b"] = "a"
        must: Literal["x"]

    (first,) = partials("{", Ping)
    assert (first.kind, first.mode, first.must) == ("ping", None, None)
    assert first == pj.partial_model(Ping)()


def test_an_invalid_item_keeps_its_place():
    seen = partials('[{"kind": "fish"}, {"kind": "cat", "name": "T', list[m.Pet])
    assert seen[0] == [] and seen[-1][0] is None and seen[-1][1].name == "T"


def test_every_view_sees_the_aligned_document():
    text = '{"output": {"Names": ["Peru", 7]}}'

    def stream():
        return pj.stream(iter(text), schema=Names)

    assert list(stream().items("names[*]")) == ["Peru", "7"]
    assert list(stream().text("names[0]")) == list("Peru")
    assert list(stream().events())[-1] == pj.Done((), {"names": ["Peru", "7"]})
    assert list(stream().patches())[-1] == [{"op": "add", "path": "/names/1", "value": "7"}]
    assert list(stream().documents()) == [Names(names=["Peru", "7"])]
    assert next(pj.stream(iter(text)).items("output", schema=Names)).names == ["Peru", "7"]
    fragment = pj.CallFragment(0, "id", "Names", text)
    *_, call = pj.stream([fragment, pj.Finish("tool_calls")]).tool_calls([Names])
    assert call.done and call.args == Names(names=["Peru", "7"])


def test_a_reading_that_later_text_contradicts_is_taken_back():
    text = '{"twin": {"name": "Bergen"}, "name": "Oslo"}'
    assert snapshots(text, m.City)[-1] == m.City(name="Oslo")
    stream = pj.stream(iter(text), schema=m.City)
    events = list(stream.events())
    assert pj.Reset() in events and stream.repairs == []
    assert events[-1] == pj.Done((), {"twin": {"name": "Bergen"}, "name": "Oslo"})
    with pytest.raises(pj.AmbiguousError):
        list(pj.stream(iter(text), schema=m.City).items("name"))


@pytest.mark.parametrize("text", ['[{"name": "a"}, {"name": "b"}]', '{"a": {"name": ""}, "b": 1}'])
def test_nothing_is_whole_until_its_envelope_has_closed(text):
    given = []
    with pytest.raises(ValidationError):
        given.extend(pj.stream(iter(text), schema=m.City).items("$"))
    assert given == []


def test_what_is_held_when_the_input_is_cut_off_still_reaches_the_views():
    cat, cattle = m.Cat.model_json_schema(), m.Cattle.model_json_schema()
    schema = {"anyOf": [{**cat, "required": []}, {**cattle, "required": []}]}
    stream = pj.stream(iter('{"Name": "To'), schema=schema, allow_truncated=True)
    assert list(stream.text("name")) == ["To"] and not stream.is_complete("name")


def test_an_items_schema_gets_the_text_of_its_numbers():
    for schema in (None, dict[str, list]):
        stream = pj.stream(iter('{"a": [1.10], "b": [2.50]}'), schema=schema)
        assert list(stream.items("a[*]", schema=str)) == ["1.10"]
        assert type(stream.collect()["b"][0]) is float
    stream = pj.stream(['{"a": [007], "b": 010}'])
    assert list(stream.items("a[*]", schema=str)) == ["007"]
    with pytest.raises(pj.AmbiguousError):
        stream.collect()


def test_a_number_that_stays_a_number_is_a_plain_one():
    events = pj.stream(["[1.50, -0, +1]"], schema=list).events()
    assert [type(event.value) for event in list(events)[1:-1]] == [float, int, int]
