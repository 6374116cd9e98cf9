import asyncio
import copy
import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core import output_parsers as stock
from langchain_core.exceptions import OutputParserException
from langchain_core.runnables import RunnableParallel, RunnablePassthrough, RunnablePick
from pydantic import BaseModel, field_validator
from support.chains import (
    COUNTRIES,
    NAMES,
    TEXT,
    call_chunks,
    invoked,
    replay,
    streamed,
    until_error,
)

import partialjson as pj
from partialjson.langchain import (
    JsonOutputKeyToolsParser,
    JsonOutputParser,
    JsonOutputToolsParser,
    PydanticOutputParser,
    extract_country_names,
    final_answer,
    map_step,
    select,
    select_text,
)
from partialjson.testing.strategies import chunkings, json_values


class Country(BaseModel):
    name: str
    population: int

    @field_validator("name")
    @classmethod
    def shout(cls, name):
        return name.upper()


class Countries(BaseModel):
    countries: list[Country]


@pytest.fixture(params=["model", "text", "parser"])
def source(request):
    """Makes a chain that `select` can follow."""
    after = {"text": stock.StrOutputParser(), "parser": JsonOutputParser()}.get(request.param)
    return lambda reply: replay(reply) | after if after else replay(reply)


def test_names_come_whole_and_once(source):
    chain = source(TEXT) | extract_country_names
    assert streamed(chain) == invoked(chain) == NAMES


@pytest.mark.parametrize(
    "middle", [[], [JsonOutputParser()], [stock.JsonOutputParser()]], ids=["model", "ours", "stock"]
)
def test_france_comes_before_spain_is_written(middle):
    model = replay(list(TEXT))
    names = model.pipe(*middle, extract_country_names).stream("hi")
    assert next(names) == "France"
    assert model.chunks_pulled < TEXT.index("Spain")
    assert list(names) == NAMES[1:]


@settings(max_examples=150)
@given(
    json_values(containers_only=True).map(json.dumps).flatmap(chunkings),
    st.sampled_from(["$", "*", "*.*", "..*", "[0]", "[*][1]", "..[0]"]),
)
def test_after_a_parser_it_gives_what_the_items_view_gives(chunks, path):
    expected = json.dumps(list(pj.stream(chunks).items(path)))
    snapshots = JsonOutputParser().transform(iter(chunks))
    assert json.dumps(list(select(path).transform(snapshots))) == expected
    assert json.dumps(select(path).invoke(json.loads("".join(chunks)))) == expected


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from(
            ['"a": "whole"', '"a": ["whole", "also"]', '"b": 1', '"a": {"a": "whole"}']
        ),
        min_size=1,
        max_size=4,
    )
    .map(lambda members: "{" + ", ".join(members) + "}")
    .flatmap(lambda text: st.sampled_from([text, f'{text}</think>{{"b": 1, "a": "whole"}}']))
    .flatmap(chunkings),
    st.sampled_from(["a", "a[*]", "..a"]),
    st.booleans(),
)
def test_repeated_keys_and_resets_never_give_an_unfinished_match(chunks, path, is_marked):
    snapshots = JsonOutputParser().transform(iter(chunks))
    given_so_far = []
    try:
        given_so_far.extend(
            select(path).transform(snapshots if is_marked else map(copy.deepcopy, snapshots))
        )
    except pj.AmbiguousError:
        pass
    else:
        expected = select(path).invoke(pj.loads("".join(chunks)))
        assert sorted(map(repr, given_so_far)) == sorted(map(repr, expected))
    for item in given_so_far:
        assert item in ("whole", "also", ["whole", "also"], {"a": "whole"})


def test_a_repeated_key_that_is_open_is_not_whole():
    chain = replay(['{"a": "", "b": 1, "a": "Fra', 'nce"}']) | JsonOutputParser() | select("a")
    assert streamed(chain) == ["France"]


@pytest.mark.parametrize(
    "reply",
    ['{"a": ["x", "y"], "b": 1}</think>{"a": ["z", "y", "w"]}', '{"a": ["x", "y"], "a": []}'],
)
def test_a_withdrawn_match_raises(source, reply):
    outputs, error = until_error(source(reply) | select("a[*]"))
    assert outputs[0] == "x" and "w" not in outputs
    assert isinstance(error, pj.AmbiguousError) and isinstance(error, OutputParserException)


def test_a_document_that_is_repeated_gives_nothing_twice(source):
    assert streamed(source(f"{TEXT}</think>{TEXT}") | extract_country_names) == NAMES


def test_a_cut_off_match_is_never_given(source):
    outputs, error = until_error(source(TEXT[: TEXT.index("ain")]) | extract_country_names)
    assert outputs == ["France"]
    assert isinstance(error, pj.TruncatedError)


def test_nor_when_truncation_is_allowed():
    model = replay(TEXT[: TEXT.index("ain")])
    for chain in (
        model | JsonOutputParser(allow_truncated=True) | extract_country_names,
        model | select("countries[*].name", allow_truncated=True),
    ):
        assert streamed(chain) == invoked(chain) == ["France"]


def test_nor_when_a_step_between_stops_early():
    def until_spain(snapshots):
        for snapshot in snapshots:
            yield snapshot
            if len(snapshot.get("countries", ())) > 1 and snapshot["countries"][1].get("name"):
                return

    chain = replay(TEXT) | JsonOutputParser() | map_step(until_spain) | extract_country_names
    assert streamed(chain) == ["France"]


def test_a_number_is_given_once_and_is_not_added_up(source):
    chain = source(['{"n": 1', "2", "5", '0, "m": "a', "b", '"}']) | select("n")
    assert streamed(chain) == invoked(chain) == [1250]


def test_matches_are_the_callers_own(source):
    for country in (source(TEXT) | select("countries[*]")).stream("hi"):
        assert type(country) is dict
        country.clear()


def test_a_schema_validates_each_match(source):
    chain = source(TEXT) | select("countries[*]", schema=Country)
    assert streamed(chain) == invoked(chain) == Countries(**COUNTRIES).countries
    bad = source(TEXT.replace("48", '"many"')) | select("countries[*]", schema=Country)
    outputs, error = until_error(bad)
    assert [country.name for country in outputs] == ["FRANCE"]
    assert isinstance(error, OutputParserException) and "many" in error.llm_output
    assert error.errors()[0]["loc"] == ("countries", 1, "population")


def test_after_a_typed_parser_matches_come_from_the_validated_model():
    typed = replay(TEXT) | PydanticOutputParser(pydantic_object=Countries)
    for path, matches in [
        ("countries[*].name", ["FRANCE", "SPAIN", "JAPAN"]),
        ("countries[*]", Countries(**COUNTRIES).countries),
    ]:
        assert streamed(typed | select(path)) == invoked(typed | select(path)) == matches


def test_a_partial_in_a_root_list_is_not_a_match():
    parser = PydanticOutputParser(pydantic_object=list[Country])
    chain = replay(json.dumps(COUNTRIES["countries"])) | parser | select("[*]")
    assert streamed(chain) == Countries(**COUNTRIES).countries


def test_after_a_tool_parser():
    model = replay(call_chunks("Countries", TEXT))
    parser = JsonOutputKeyToolsParser(key_name="Countries", first_tool_only=True)
    names = (model | parser | extract_country_names).stream("hi")
    assert next(names) == "France"
    assert model.chunks_pulled < len(model.replies[0]) / 2
    assert list(names) == NAMES[1:]


def test_interleaved_calls_give_only_whole_matches():
    calls = [
        call_chunks("say", f'{{"text": "{word * 5}"}}', i) for i, word in enumerate(["ab", "cd"])
    ]
    model = replay([chunk for pair in zip(*calls, strict=True) for chunk in pair])
    chain = model | JsonOutputToolsParser() | select("[*].args.text")
    assert streamed(chain) == invoked(chain) == ["ab" * 5, "cd" * 5]


def test_each_member_is_visited_a_bounded_number_of_times():
    class Key(str):
        comparisons = 0
        __hash__ = str.__hash__

        def __eq__(self, other):
            Key.comparisons += 1
            return str.__eq__(self, other)

    chunks = ['{"rows": ['] + ['{"id": 1}, '] * 300 + ["{}]}"]
    step = select((Key("rows"), 299, Key("id")))
    assert list(step.transform(JsonOutputParser().transform(iter(chunks)))) == [1]
    assert Key.comparisons < 5 * len(chunks)


@pytest.mark.parametrize("make", [lambda: select("a[-1]"), lambda: select_text("a[*]")])
def test_a_bad_path_is_refused_at_once(make):
    with pytest.raises(ValueError, match=r"a\["):
        make()


@pytest.mark.parametrize("schema", [None, Country])
@pytest.mark.parametrize("step", [select("name"), select("population"), select_text("name")])
def test_separate_values_are_not_taken_for_snapshots(step, schema):
    chain = replay(TEXT) | select("countries[*]", schema=schema) | step
    assert "one longer path" in str(until_error(chain)[1])
    with pytest.raises(pj.AmbiguousError):
        chain.invoke("hi")


def test_a_schema_gets_exact_decimals():
    parser = JsonOutputParser(parse_float=Decimal)
    chain = replay("[0.10000000000000000001]") | parser | select("*", schema=Decimal)
    assert streamed(chain) == [Decimal("0.10000000000000000001")]


def test_patches_are_refused():
    with pytest.raises(TypeError, match="diff"):
        streamed(replay(TEXT) | JsonOutputParser(diff=True) | extract_country_names)


def test_select_text_gives_decoded_deltas(source):
    chain = source(['{"n": 1, "answer": "a\\', "nb \\ud83d", '\\ude00"}']) | select_text("answer")
    assert streamed(chain) == ["a", "\nb ", "😀"]
    assert invoked(chain) == "a\nb 😀"
    assert streamed(chain | (lambda text: text)) == ["a\nb 😀"]


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ('{"answer": "first", "answer": "second one"}', pj.AmbiguousError),
        ('{"answer": "first"}</think>{"answer": "second one"}', pj.AmbiguousError),
        ('{"answer": "first', pj.TruncatedError),
        ('{"answer": 12}', pj.ParseError),
    ],
)
def test_select_text_raises(source, reply, kind):
    outputs, error = until_error(source(reply) | select_text("answer"))
    assert "first".startswith("".join(outputs))
    assert isinstance(error, kind) and isinstance(error, OutputParserException)


def test_final_answer():
    chain = replay("Thought: easy.\n**Final Answer:** It is Paris.") | final_answer()
    assert len(streamed(chain)) > 1
    assert "".join(streamed(chain)) == invoked(chain) == "It is Paris."
    own = replay("Hmm.\nSo: Paris") | final_answer("So:", stream_prefix=True)
    assert invoked(own) == "So: Paris"


def test_a_reply_with_no_final_answer_raises():
    outputs, error = until_error(replay("Thought: still thinking.") | final_answer())
    assert outputs == []
    assert isinstance(error, OutputParserException)
    assert error.llm_output == "Thought: still thinking."


def test_a_step_can_be_called_as_a_generator_function():
    async def from_async():
        snapshots = (replay(TEXT) | JsonOutputParser()).astream("hi")
        return [name async for name in extract_country_names(snapshots)]

    snapshots = (replay(TEXT) | JsonOutputParser()).stream("hi")
    assert list(extract_country_names(snapshots)) == asyncio.run(from_async()) == NAMES
    assert list(extract_country_names(COUNTRIES)) == NAMES


def test_a_step_between_may_change_the_snapshots():
    def redact(snapshots):
        for snapshot in snapshots:
            snapshot.pop("secret", None)
            yield snapshot

    chain = replay('{"secret": "a b", "open": "c"}') | JsonOutputParser() | map_step(redact)
    assert streamed(chain | select("*")) == invoked(chain | select("*")) == ["c"]


def in_branches(step):
    return RunnableParallel(a=step, b=step)


@pytest.mark.parametrize(
    ("step", "path"),
    [
        (in_branches(JsonOutputParser()), "a"),
        (in_branches(JsonOutputParser()), "b"),
        (in_branches(in_branches(JsonOutputParser())), "b.a"),
        (RunnableParallel(a=JsonOutputParser(), late=lambda reply: 1), "a"),
    ],
)
def test_a_path_may_start_with_a_branch(step, path):
    chain = replay(TEXT) | step
    names = chain | select(f"{path}.countries[*].name")
    assert streamed(names) == invoked(names) == NAMES
    assert "".join(streamed(chain | select_text(f"{path}.countries[1].name"))) == "Spain"


def test_a_stream_of_several_branches_raises_if_the_path_names_none():
    with pytest.raises(pj.AmbiguousError, match="several branches"):
        list((replay(TEXT) | in_branches(JsonOutputParser()) | select("..name")).stream("hi"))


@pytest.mark.parametrize(
    ("between", "path"),
    [
        (lambda value: value["names"], "[*]"),
        (lambda value: {"a": [{**value}]}, "a[0].names[*]"),
        (RunnablePassthrough.assign(n=lambda value: 1), "names[*]"),
        (RunnablePick(["names"]), "names[*]"),
    ],
)
def test_a_list_stays_cut_off_wherever_a_step_puts_it(between, path):
    parser = JsonOutputParser(allow_truncated=True)
    chain = replay('{"names": ["Chad", "Mali", "Nig') | parser | between | select(path)
    assert streamed(chain) == invoked(chain) == ["Chad", "Mali"]
