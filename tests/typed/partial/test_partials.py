import copy
import json
from copy import deepcopy
from datetime import date
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated, Any, Literal

import pytest
from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasPath,
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    HttpUrl,
    Json,
    PlainValidator,
    RootModel,
    SecretStr,
    StringConstraints,
    Tag,
    create_model,
    with_config,
)
from support import typed as m
from support.reading import feed_all
from support.typed import partials, snapshots
from typing_extensions import TypedDict

import partialjson as pj


def shown(annotation, text):
    """Each value that a field of this type takes while `text` arrives."""
    model = create_model("Holder", field=(annotation, ...))
    seen = partials('{"field": ' + text + "}", model)
    return [partial.field for partial in seen if partial.model_fields_set]


def dumps(text, schema, **options):
    return [partial.model_dump(exclude_unset=True) for partial in partials(text, schema, **options)]


@pytest.mark.parametrize(
    ("annotation", "text", "values"),
    [
        (Literal["rail", "railcar"], '"railcar"', ["railcar"]),
        (m.Colour, '"reddish"', [m.Colour.REDDISH]),
        (date, '"2024-05-17"', [date(2024, 5, 17)]),
        (int, "1250", [1250]),
        (int, '"1250"', [1250]),
        (float, "3", [3.0]),
        (int | None, "null", [None]),
        (int | str, '"abc"', ["abc"]),
        (Annotated[str, Field(pattern="^a")], '"abc"', ["abc"]),
        (Annotated[str, StringConstraints(to_lower=True)], '"AB"', ["ab"]),
        (HttpUrl, '"http://a.example/b"', [HttpUrl("http://a.example/b")]),
        (Path, '"/tmp/a"', [Path("/tmp/a")]),
        (IPv4Address, '"10.0.0.12"', [IPv4Address("10.0.0.12")]),
        (SecretStr, '"key"', [SecretStr("key")]),
        (Json[list[int]], '"[1, 2]"', [[1, 2]]),
        (m.Point, "[1, 2]", [m.Point(1, 2)]),
        (str, '"ab"', ["", "a", "ab"]),
        (str | None, '"ab"', ["", "a", "ab"]),
        (Annotated[str, Field(min_length=2, max_length=5)], '"ab"', ["", "a", "ab"]),
        (Annotated[str, AfterValidator(str.upper), Field(max_length=5)], '"a"', ["", "a"]),
        (Annotated[str, StringConstraints(strip_whitespace=True)], '" a b "', ["", "a", "a b"]),
        (tuple[int, str], '[1, "a"]', [(), (1,), (1, ""), (1, "a")]),
        (set[str], '["ab", "ab", "c"]', [set(), {"ab"}, {"ab", "c"}]),
        (dict[int, int], '{"1": 2}', [{}, {1: 2}]),
        (Any, '{"a": [1]}', [{}, {"a": []}, {"a": [1]}]),
        (list[int], '[1, "x", 3]', [[], [1], [1, None, 3]]),
        (int, '"x"', []),
        (str, "[1]", []),
        (str, "null", []),
        (Annotated[int, Field(gt=0)], "-1", []),
        (Annotated[int, Field(strict=True)], '"1"', []),
        (Annotated[int, PlainValidator(len)], '"abc"', []),
    ],
)
def test_what_a_field_shows(annotation, text, values):
    seen = shown(annotation, text)
    assert seen == values
    assert all(map(isinstance, seen, map(type, values)))


def test_a_subclass_of_a_secret_does_not_grow_in_the_clear():
    class Key(SecretStr):
        pass

    assert [type(value) for value in shown(Key, '"key"')] == [Key]


def test_a_default_shows_only_at_the_end():
    *early, last = snapshots('{"name": "Oslo"}', m.City)
    assert {partial.population for partial in early} == {None}
    assert last == m.City(name="Oslo", population=0)
    (whole,) = shown(m.City | dict[int, int], '{"name": "Oslo"}')
    assert whole.population is None and not isinstance(whole, m.City)


def test_a_tagged_union_grows_once_its_tag_is_whole():
    seen = dumps('{"name": "Tom", "kind": "cat", "toys": ["a"]}', m.Pet)
    assert seen[0] == {"name": "Tom", "kind": "cat"}
    assert [one["toys"] for one in seen[1:]] == [[], [""], ["a"]]
    kinds = {type(one) for one in partials('{"kind": "cattle", "name": "Bo", "head": 1}', m.Pet)}
    assert kinds == {pj.partial_model(m.Cattle)}
    assert partials('{"kind": "fish", "name": "Bo"}', m.Pet) == []


def test_a_repeated_tag_changes_the_member():
    text = '{"kind": "cat", "name": "Bo", "kind": "cattle", "head": 2}'
    *_, stopped, last = snapshots(text, m.Pet)
    assert stopped == pj.partial_model(m.Cat)(kind="cat", name="Bo")
    assert last == m.Cattle(kind="cattle", name="Bo", head=2)


def test_a_function_as_discriminator_sees_only_whole_values():
    asked = []

    def tag(value):
        asked.append(value)
        return "many" if isinstance(value, list) else "one"

    either = (
        Annotated[str, Tag("one")]
        | Annotated[list[int], Tag("some")]
        | Annotated[list[str], Tag("many")]
    )
    assert shown(Annotated[either, Discriminator(tag)], '["ab"]') == [["ab"]]
    assert asked == [["ab"]]


def test_aliases():
    class Person(BaseModel):
        name: str = Field(validation_alias=AliasChoices("full", "nick"))
        first: int = Field(validation_alias=AliasPath("scores", 0))
        last: int = Field(validation_alias=AliasPath("scores", -1))

    text = '{"full": "A", "nick": "B", "name": "C", "scores": [1, 2, 3]}'
    assert dumps(text, Person)[-1] == {"name": "A", "first": 1, "last": 3}
    assert dumps('{"nick": "B", "full": "A"}', Person)[-1] == {"name": "A"}


def test_extra_fields_show_only_where_they_are_allowed():
    class Open(BaseModel):
        model_config = ConfigDict(extra="allow")
        a: int

    assert dumps('{"b": "x", "a": 1}', Open) == [{}, {"b": ""}, {"b": "x"}, {"a": 1, "b": "x"}]
    assert dumps('{"b": {"c": "x"}}', m.City) == [{}]


def test_a_null_is_a_change_and_a_repeated_value_is_not():
    seen = snapshots('{"capital": null, "name": "", "name": "", "cities": []}', m.Country)
    assert [len(one.model_fields_set) for one in seen] == [0, 1, 2, 3, 3]
    assert seen[0] != seen[1]


def test_a_repeated_key_takes_away_the_old_value():
    assert dumps('{"population": 1, "population": "x"}', m.City)[-1] == {}
    assert partials('{"a": 1, "a": "x"}', dict[str, int])[-1] == {}


def test_a_reset_starts_again():
    text = '{"name": "Draft", "population": 1}</think>{"name": "Oslo"}'
    *_, partial, last = snapshots(text, m.City)
    assert partial.model_dump(exclude_unset=True) == {"name": "Oslo"}
    assert last == m.City(name="Oslo")


def test_root_models_grow():
    assert [one.root for one in snapshots('["a"]', m.Names)] == [[""], ["a"], ["a"]]
    assert [one.root for one in partials('"ab"', RootModel[str], extract=False)] == ["", "a", "ab"]


def test_finished_parts_are_shared_and_read_only():
    class Bag(BaseModel):
        model_config = ConfigDict(extra="allow")
        rows: list[m.Row]
        tags: set[int]
        either: list[list[int]] | int

    bag = '{"rows": [{"title": "", "city": {}}], "tags": [1], "either": [[1]], "more": {"a": []}}'
    *_, old, new = partials(f'[{bag}, {{"tags": []}}]', list[Bag])
    assert old[0] is new[0]
    first = old[0]
    parts = [first.rows, first.rows[0], first.tags, first.either, first.either[0], first.more["a"]]
    for part in [*parts, first.model_extra, first.model_fields_set]:
        with pytest.raises(TypeError, match="deepcopy"):
            part.clear()
    with pytest.raises(ValueError, match="frozen"):
        first.tags = set()
    own = copy.deepcopy(old)[0]
    for part in [own.rows[0], own.rows, own.tags, own.either[0], own.more["a"], own.model_extra]:
        part.clear()


def test_a_deep_copy_thaws_partials_inside_shared_lists():
    text = '{"a": [{"label": "", "children": []}], "b": []}'
    own = copy.deepcopy(partials(text, dict[str, list[m.Tree]])[-1])
    own["a"][0].children.append(1)
    assert own["a"][0].children == [1]


def test_an_open_list_belongs_to_its_snapshot():
    seen = []
    for snapshot in pj.stream(
        iter('{"name": "", "kind": "cat", "toys": ["a", "b"]}'), schema=m.Cat
    ):
        if type(snapshot.toys) is list and not isinstance(snapshot, m.Cat):
            seen.append(list(snapshot.toys))
            snapshot.toys.clear()
    assert seen[-1] == ["a", "b"]


def test_a_last_partial_that_equals_the_final_value_becomes_it():
    seen = snapshots("[[1], [2]]", list[list[int]])
    assert seen[-2:] == [[[1], []], [[1], [2]]]
    assert type(seen[-1][0]) is list


def test_parser_has_events_and_partials_together():
    events, plain = [], []
    parser = pj.Parser(events.append, schema=m.City)
    assert parser.value is None
    assert parser.feed('{"name": "Os') and parser.value.name == "Os"
    assert parser.feed('lo", ') and parser.is_complete("name")
    assert not parser.feed('"ignored": 1}')
    assert parser.close() == parser.value == m.City(name="Oslo")
    feed_all(pj.Parser(plain.append), ['{"name": "Os', 'lo", ', '"ignored": 1}'])
    assert events == plain


def test_a_union_shows_the_member_that_pydantic_chooses():
    class Named(BaseModel):
        name: str

    (partial,) = shown(Named | m.City, '{"name": "Oslo", "population": 1}')
    assert type(partial) is pj.partial_model(m.City)


def test_a_union_with_two_levels_of_tags():
    class Kitten(m.Cat):
        age: Literal[0]

    class Tomcat(m.Cat):
        age: Literal[9]

    cats = Annotated[Kitten | Tomcat, Field(discriminator="age")]
    either = Annotated[cats | m.Cattle, Field(discriminator="kind")]
    seen = partials('{"age": 9, "kind": "cat", "name": "Tom"}', either)
    assert {type(one) for one in seen} == {pj.partial_model(Tomcat)}
    assert [one.name for one in seen[-3:]] == ["T", "To", "Tom"]


@pytest.mark.parametrize("keep_every", [1, 3, 1000])
def test_a_wide_container_is_right_in_every_snapshot_that_is_kept(keep_every):
    names = [f"n{i}" for i in range(80)]
    for schema, value in [
        (list[list[str]], [names] * 2),
        (dict[str, m.City], {name: {"name": name} for name in names}),
    ]:
        text = json.dumps(value)
        chunks = [text[i : i + 3] for i in range(0, len(text), 3)]
        expected = [repr(one) for one in list(pj.stream(chunks, schema=schema))]
        kept = {}
        for i, snapshot in enumerate(pj.stream(chunks, schema=schema)):
            assert repr(snapshot) == expected[i]
            if i % keep_every == 0:
                kept[i] = snapshot
        assert all(repr(snapshot) == expected[i] for i, snapshot in kept.items())


class OpenCity(m.City, extra="allow"):
    pass


@with_config(extra="allow")
class OpenDict(TypedDict):
    name: str


MEMBERS = [f'"{i}": "v{i}"' for i in range(90)]
WIDE_OBJECT = (
    "{" + ", ".join([*MEMBERS[:70], '"name": "Oslo"', '"3": "again"', *MEMBERS[70:]]) + "}"
)


@pytest.mark.parametrize("keep_every", [1, 3, 1000])
@pytest.mark.parametrize(
    ("schema", "text"),
    [
        (dict[int, str], WIDE_OBJECT.replace('"name"', '"07"')),
        (OpenCity, WIDE_OBJECT),
        (OpenDict, WIDE_OBJECT),
        (dict[str, set[int]], json.dumps({"ids": [*range(70), 3, *range(70, 90)]})),
    ],
    ids=["int keys", "model", "typed dict", "set"],
)
def test_other_wide_containers_equal_their_copies(schema, text, keep_every):
    chunks = [text[i : i + 4] for i in range(0, len(text), 4)]
    parser = pj.Parser(schema=schema)
    kept = []
    for i, chunk in enumerate(chunks):
        parser.feed(chunk)
        if len(chunks) * 0.6 < i:
            fresh = pj.Parser(schema=schema)
            fresh.feed("".join(chunks[: i + 1]))
            assert parser.value == fresh.value
            if i % keep_every == 0:
                kept.append((parser.value, deepcopy(fresh.value)))
    assert all(snapshot == copy for snapshot, copy in kept)
