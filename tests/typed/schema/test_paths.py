from typing import Annotated, Any

import pytest
from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, TypeAdapter
from support import typed as m

import partialjson as pj


@pytest.mark.parametrize("schema", [m.Country, m.Country.model_json_schema()])
@pytest.mark.parametrize(
    "path", ["citys[*]", "cities.name", "cities[*].title", "name[0]", "name.*", "..title", (0,)]
)
def test_a_path_that_can_match_nothing_raises_at_the_call(schema, path):
    with pytest.raises(ValueError, match="can match nothing"):
        pj.stream([], schema=schema).items(path)


def test_text_and_is_complete_raise_too():
    with pytest.raises(ValueError, match="is 'name' meant"):
        pj.stream([], schema=m.City).text("nmae")
    with pytest.raises(ValueError, match="can match nothing"):
        pj.Parser(schema=m.City).is_complete("size")


@pytest.mark.parametrize(
    ("schema", "path"),
    [
        (m.Tree, "children[0].children[*]..label"),
        (m.Farm, "pets[*].head"),
        (m.Containers, "pair[1].name"),
        (m.Names, "[3]"),
        (dict[str, Any], "a.b[0]"),
        (Annotated[m.City, BeforeValidator(dict)], "anything"),
    ],
)
def test_a_path_that_may_match_is_taken(schema, path):
    assert pj.stream([], schema=schema).items(path)
    assert pj.stream([], schema=TypeAdapter(schema)).items(path)


class Person(BaseModel):
    full_name: str = Field(validation_alias=AliasChoices("full", "nick"))
    town: m.Camel = Field(alias="Home")


@pytest.mark.parametrize("key", ["full", "nick"])
@pytest.mark.parametrize("name", ["full_name", "full", "nick"])
def test_a_path_takes_names_and_aliases(key, name):
    text = f'{{"{key}": "Ann", "Home": {{"firstName": "a", "homeTown": {{"name": "Oslo"}}}}}}'
    parser = pj.Parser(schema=Person)
    parser.feed(text[:-8])
    assert parser.is_complete(name) and parser.is_complete("town.first_name")
    assert not parser.is_complete("town.home_town") and not parser.is_complete("Home")
    assert list(pj.stream([text], schema=Person).text(name)) == ["Ann"]
    assert list(pj.stream([text], schema=Person).items("town.home_town.name")) == ["Oslo"]


def test_a_name_that_is_another_fields_key_stands_for_that_key():
    class Swapped(BaseModel):
        a: int = Field(alias="b")
        b: int = Field(alias="c")

    assert list(pj.stream(['{"b": 1, "c": 2}'], schema=Swapped).items("b")) == [1]
