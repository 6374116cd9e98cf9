import json
from decimal import Decimal
from typing import Annotated, Any

import pytest
from pydantic import BeforeValidator, Json, ValidationError
from support import typed as m
from support.typed import final, partials

import partialjson as pj

OSLO = {"name": "Oslo"}
NORWAY = json.dumps({"name": "Norway", "cities": json.dumps([json.dumps(OSLO)])})


def places(stream):
    return [(repair.kind, repair.pos, repair.path) for repair in stream.repairs]


def test_it_is_unwrapped_at_any_depth_and_listed():
    assert final(NORWAY, m.Country).cities == [m.City(**OSLO)]
    assert partials(NORWAY, m.Country)[-1].cities == [pj.partial_model(m.City)(**OSLO)]
    stream = pj.stream(["Here: ", NORWAY], schema=m.Country)
    stream.collect()
    assert places(stream) == [("encoded_json", 6, ("cities",)), ("encoded_json", 6, ("cities", 0))]


def test_a_whole_document_is_unwrapped():
    assert final(json.dumps(json.dumps(OSLO)), m.City) == m.City(**OSLO)


@pytest.mark.parametrize("schema", [None, list[m.Country]])
def test_an_items_repair_has_its_whole_path(schema):
    stream = pj.stream(iter(f"[{NORWAY}]"), schema=schema)
    assert next(stream.items("[*]", schema=m.Country)).cities == [m.City(**OSLO)]
    stream.collect()
    assert [path for *_, path in places(stream)] == [(0, "cities"), (0, "cities", 0)]


def test_each_documents_repairs_are_listed():
    stream = pj.stream([NORWAY, "\n", NORWAY], schema=m.Country)
    assert [len(country.cities) for country in stream.documents()] == [1, 1]
    assert len(stream.repairs) == 4


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        (list[int], [1]),
        (list[int] | None, [1]),
        (list[int] | int, [1]),
        (tuple[int], (1,)),
        (Json[list[int]], [1]),
        (str, " [1]"),
        (Any, " [1]"),
        (bytes, b" [1]"),
        (list[int] | str, " [1]"),
        (Annotated[list[str], BeforeValidator(str.split)], ["[1]"]),
    ],
)
def test_only_where_no_string_will_do(schema, expected):
    assert final('[" [1]",]', list[schema]) == final('[" [1]"]', list[schema]) == [expected]


@pytest.mark.parametrize("schema", [m.Pet, m.Cat | m.Cattle])
def test_inside_a_union(schema):
    cat = final('{"kind": "cat", "name": "[]", "toys": "[\\"a\\"]"}', schema)
    assert (cat.name, cat.toys) == ("[]", ["a"])


@pytest.mark.parametrize("inner", ["[none given]", '["a"', '["a"] or so', "{}"])
def test_what_is_not_valid_json_of_that_kind_stays_a_string(inner):
    with pytest.raises(ValidationError) as raised:
        final(json.dumps([inner]), list[list[str]])
    assert raised.value.errors()[0]["input"] == inner


def test_options_hold_inside():
    with pytest.raises(ValidationError):
        final(NORWAY, m.Country, repair=False)
    assert partials(NORWAY, m.Country, repair=False)[-1].cities is None
    with pytest.raises(ValidationError):
        final('["[[]]"]', list[list[Any]], max_depth=2)
    assert str(final('["[1.10]"]', list[list[Decimal]], parse_float=Decimal)[0][0]) == "1.10"
