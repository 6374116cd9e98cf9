"""`select` after a typed parser."""

import json
from collections import deque
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    OnErrorOmit,
    RootModel,
    ValidationError,
)
from support.chains import (
    COUNTRIES,
    NAMES,
    TEXT,
    Countries,
    Country,
    call_chunks,
    invoked,
    replay,
    streamed,
    until_error,
)

import partialjson as pj
from partialjson.langchain import (
    JsonOutputToolsParser,
    PydanticOutputParser,
    PydanticToolsParser,
    extract_country_names,
    select,
    structured,
)
from partialjson.langchain.runtime.snapshots import _held_marks
from partialjson.testing.strategies import chunkings

LIST = json.dumps(COUNTRIES["countries"])


def parsing(reply, schema):
    return replay(list(reply)) | PydanticOutputParser(pydantic_object=schema)


@pytest.mark.parametrize(
    ("reply", "schema", "path"),
    [
        (TEXT, Countries, "countries[*].name"),
        (LIST, list[Country], "[*].name"),
        (LIST, RootModel[list[Country]], "..name"),
    ],
)
def test_france_comes_before_spain_is_written(reply, schema, path):
    chain = parsing(reply, schema) | select(path)
    names = chain.stream("hi")
    assert next(names) == "France"
    assert chain.first.chunks_pulled < reply.index("Spain")
    assert next(names) == "Spain"
    assert chain.first.chunks_pulled < reply.index("Japan")
    assert streamed(chain) == invoked(chain) == NAMES


def test_a_deque_is_walked_as_a_list_is():
    chain = parsing(LIST, deque[Country]) | select("[*].name")
    assert streamed(chain) == invoked(chain) == NAMES


def test_after_structured():
    model = replay(call_chunks("Countries", TEXT))
    names = (structured(model, Countries) | extract_country_names).stream("hi")
    assert next(names) == "France"
    assert model.chunks_pulled < len(model.replies[0]) / 2
    assert list(names) == NAMES[1:]


def test_a_validator_around_the_model_holds_the_matches_back():
    def reverse(value):
        return Countries(countries=value.countries[::-1])

    chain = parsing(TEXT, Annotated[Countries, AfterValidator(reverse)]) | extract_country_names
    assert streamed(chain) == NAMES[::-1]


def test_a_string_that_is_too_long_is_never_given():
    schema = list[Annotated[str, Field(max_length=3)]]
    outputs, error = until_error(parsing('["long", "a", "b"]', schema) | select("[*]"))
    assert outputs == [] and isinstance(error, ValidationError)


def test_a_withdrawn_match_raises():
    reply = TEXT + "</think>" + TEXT.replace("France", "Peru")
    outputs, error = until_error(parsing(reply, Countries) | extract_country_names)
    assert outputs[0] == "France" and isinstance(error, pj.AmbiguousError)


def test_a_partial_that_is_sent_twice_settles_nothing():
    partials = parsing(TEXT, Countries).stream("hi")
    assert list(extract_country_names(same for one in partials for same in (one, one))) == NAMES


class Place(BaseModel):
    model_config = ConfigDict(extra="allow")
    name: str = Field("nowhere", alias="Name")
    day: date | None = None
    tags: tuple[str, ...] = ()
    sizes: dict[int, float] = {}
    codes: set[int] = set()
    anything: Any = None
    inside: list["Place"] = []


WORDS = st.text("ab", max_size=3)
PLACES = st.recursive(
    st.just({}),
    lambda places: (
        st.fixed_dictionaries(
            {},
            optional={
                "Name": WORDS,
                "day": st.sampled_from([None, "2020-01-02"]),
                "tags": st.lists(WORDS, max_size=2),
                "sizes": st.dictionaries(st.sampled_from("012"), st.integers(0, 99)),
                "codes": st.lists(st.integers(0, 9), max_size=2),
                "anything": st.lists(WORDS, max_size=2) | WORDS,
                "inside": st.lists(places, max_size=3),
                "extra": WORDS,
            },
        )
        .flatmap(lambda place: st.permutations(list(place.items())))
        .map(dict)
    ),
    max_leaves=5,
)
PATHS = "name day tags[*] sizes.* codes[*] extra * ..name ..* inside[*].name inside[*] anything[*]"


@settings(derandomize=True, max_examples=100, deadline=None)
@given(PLACES.map(json.dumps).flatmap(chunkings))
def test_the_stream_gives_what_invoke_gives_in_the_same_order(chunks):
    parser = PydanticOutputParser(pydantic_object=Place)
    partials = list(parser.transform(iter(chunks)))
    for step in map(select, PATHS.split()):
        assert repr(list(step(partials))) == repr(step.invoke(parser.invoke("".join(chunks))))


class Names(BaseModel):
    names: list[str]
    count: int = 0


@dataclass
class NamesInDataclass:
    names: set[str]


@pytest.mark.parametrize(
    ("reply", "schema", "path", "matches"),
    [
        ('{"names": ["Peru", "Spa', Names, "names[*]", ["Peru"]),
        ('{"names": ["Peru", "Spain"', Names, "names[*]", ["Peru", "Spain"]),
        ('{"names": ["Peru", "Spa', Names, "names", []),
        ('{"names": ["Peru"], "count": 12', Names, "*", [["Peru"]]),
        ('{"names": ["Peru", "Spa', NamesInDataclass, "names[*]", []),
        ('["Peru", "Spa', tuple[str, ...], "[*]", ["Peru"]),
        ('{"1": "Peru", "2": "Spa', dict[int, str], "*", ["Peru"]),
        ('[{"names": []}, {"names": ["Spa', list[Names], "[*].count", [0]),
        ('{"a": {"Name": "Peru"}, "b": {"Name": "Spa', dict[str, Place], "*.name", ["Peru"]),
    ],
)
def test_what_was_cut_off_is_no_match(reply, schema, path, matches):
    parser = PydanticOutputParser(pydantic_object=schema, allow_truncated=True)
    chain = replay(list(reply)) | parser | select(path)
    assert streamed(chain) == invoked(chain) == matches


def names_after(validator, item=str):
    return Annotated[list[item], AfterValidator(validator)]


def select_cut_off(reply, schema, path):
    parser = PydanticOutputParser(pydantic_object=schema, allow_truncated=True)
    return replay(list(reply)) | parser | select(path)


@dataclass(slots=True)
class NamesInSlots:
    names: list[str] | None = None
    first: str = ""


class NamesInTuple(NamedTuple):
    first: str
    second: str = ""


class SortedNames(BaseModel):
    title: str = ""
    names: names_after(sorted) = []


class Town(BaseModel):
    name: str = ""
    size: int = 0


def by_name(towns):
    return sorted(towns, key=lambda town: town.name)


CUT_NAMES = '["Peru", "Chile", "Arg'
CUT_TOWNS = '[{"name": "Lima", "size": 0, "note": "old"}, {"name": "'


@pytest.mark.parametrize(
    ("reply", "schema", "path", "matches"),
    [
        ('{"first": "Peru", "names": ["Spa', NamesInSlots, "first", ["Peru"]),
        ('{"first": "Spa', NamesInSlots, "first", []),
        ('["Peru", "Spa', NamesInTuple, "[*]", ["Peru"]),
        (CUT_NAMES, names_after(list), "[*]", ["Peru", "Chile"]),
        (CUT_NAMES, names_after(lambda v: [x.upper() for x in v]), "[*]", ["PERU", "CHILE"]),
        (CUT_NAMES, names_after(lambda v: [f"in {x}" for x in v]), "[*]", ["in Peru", "in Chile"]),
        (CUT_NAMES, names_after(lambda v: [x for x in v if len(x) > 3]), "[*]", ["Peru", "Chile"]),
        (CUT_NAMES, list[Annotated[str, AfterValidator(len)]], "[*]", [4, 5]),
        ('["Peru", "Chile", ', names_after(sorted), "[*]", ["Chile", "Peru"]),
        (CUT_TOWNS + "Quit", names_after(by_name, Town), "[*].name", ["Lima"]),
        ('{"title": "Far", "names": ' + CUT_NAMES, SortedNames, "title", ["Far"]),
    ],
)
def test_what_is_whole_is_found_in_any_root_and_after_a_validator(reply, schema, path, matches):
    chain = select_cut_off(reply, schema, path)
    assert streamed(chain) == invoked(chain) == matches


@pytest.mark.parametrize(
    ("reply", "schema", "path"),
    [
        (CUT_NAMES, names_after(sorted), "[*]"),
        (CUT_NAMES, names_after(lambda v: sorted(x.upper() for x in v)), "[0]"),
        (CUT_NAMES, names_after(lambda v: v[1:]), "[1]"),
        ('["Port Louis", "Port', names_after(sorted), "[*]"),
        ('["Peru", "Peru,', names_after(lambda v: v[::-1]), "[*]"),
        ('["Peru", "', names_after(sorted), "[*]"),
        ('[1, {"size": 3, ', list[OnErrorOmit[Town]], "[*]"),
        (CUT_TOWNS + "Arequi", names_after(by_name, Town), "[*].name"),
        (CUT_TOWNS, names_after(by_name, Town), "[*]"),
        ("[[1, 2], [2, 1, ", names_after(lambda v: v[::-1], list[int]), "[*]"),
        (CUT_TOWNS + 'Lima", ', names_after(lambda v: v[::-1], Town), "[*]"),
        ('{"names": ' + CUT_NAMES, SortedNames, "names[*]"),
    ],
)
def test_a_match_that_may_be_the_cut_item_in_another_place_raises(reply, schema, path):
    chain = select_cut_off(reply, schema, path)
    outputs, error = until_error(chain)
    assert outputs == [] and isinstance(error, pj.TruncatedError)
    with pytest.raises(pj.TruncatedError):
        chain.invoke("hi")


@pytest.mark.parametrize("include_raw", [False, True])
def test_as_it_does_in_a_call(include_raw):
    model = replay(call_chunks("SortedNames", '{"names": ' + CUT_NAMES), finish_reason="length")
    chain = structured(model, SortedNames, allow_truncated=True, include_raw=include_raw)
    with pytest.raises(pj.TruncatedError, match="validator"):
        (chain | select("..names[*]")).invoke("hi")
    parser = PydanticToolsParser(tools=[SortedNames], allow_truncated=True)
    with pytest.raises(pj.TruncatedError, match="validator"):
        (model | parser | select("[0].names[*]")).invoke("hi")


def test_a_cut_value_may_refer_to_itself():
    class Tree(BaseModel):
        children: list["Tree"] = []
        parent: Any = None

        def model_post_init(self, context):
            for child in self.children:
                child.parent = self

    parser = PydanticOutputParser(pydantic_object=Tree, allow_truncated=True)
    tree = parser.invoke('{"children": [{}, {"children": [')
    assert [child.parent is tree for child in tree.children] == [True, True]


def test_a_cut_value_with_slots_keeps_its_mark_only_while_it_is_in_use():
    parser = PydanticOutputParser(pydantic_object=NamesInSlots, allow_truncated=True)
    kept = parser.invoke('{"first": "Spa')
    for _ in range(200):
        parser.invoke('{"first": "Chi')
    assert select("first").invoke(kept) == []
    assert sum(getattr(one, "first", "") == "Chi" for one, _ in _held_marks.values()) < 30


def test_what_was_cut_off_in_a_call_is_no_match():
    model = replay(call_chunks("Names", '{"names": ["Peru", "Spa'), finish_reason="length")
    for chain in (
        model | PydanticToolsParser(tools=[Names], allow_truncated=True),
        model | JsonOutputToolsParser(allow_truncated=True),
        structured(model, Names, allow_truncated=True),
        structured(model, Names, allow_truncated=True, include_raw=True),
    ):
        path = "parsed.names[*]" if chain.OutputType is dict else "..names[*]"
        assert streamed(chain | select(path)) == invoked(chain | select(path)) == ["Peru"]


def test_in_a_list_of_calls():
    calls = [call_chunks("Countries", TEXT, index) for index in range(2)]
    model = replay([chunk for pair in zip(*calls, strict=True) for chunk in pair])
    chain = model | PydanticToolsParser(tools=[Countries]) | select("[*].countries[*].name")
    assert next(chain.stream("hi")) == "France" and model.chunks_pulled < len(calls[0])
    assert streamed(chain) == NAMES * 2


def test_an_invalid_item_lets_nothing_unfinished_through():
    outputs, error = until_error(parsing('["Peru", {}, "Spain", "Japan"]', list[str]) | select("*"))
    assert set(outputs) <= {"Peru", "Spain", "Japan"} and isinstance(error, ValidationError)


@pytest.mark.parametrize(
    ("reply", "schema"),
    [('["a", "b", "c"]', list[RootModel[str]]), ("[9, 8, 1, 7, 16]", RootModel[set[int]])],
)
def test_root_models(reply, schema):
    chain = parsing(reply, schema) | select("*")
    assert streamed(chain) == invoked(chain)
