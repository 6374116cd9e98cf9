import asyncio
import math
import random
import threading
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal

import pytest
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    field_validator,
    model_validator,
)
from support import typed as m
from support.reading import feed_all
from support.typed import final, snapshots

import partialjson as pj
from partialjson._views import validate

VIEWS = {
    "snapshots": iter,
    "events": lambda s: s.events(),
    "items": lambda s: s.items("*"),
    "text": lambda s: s.text("name"),
    "patches": lambda s: s.patches(),
}


@pytest.fixture
def counted():
    calls = []

    class Stop(BaseModel):
        name: Annotated[
            str, BeforeValidator(lambda value: calls.append(("before", value)) or value)
        ]

        @field_validator("name")
        @classmethod
        def shout(cls, value):
            calls.append(("after", value))
            return value.upper()

    class Route(BaseModel):
        stops: list[Stop | int]
        length: int = 0

        @model_validator(mode="after")
        def check(self):
            calls.append("route")
            return self

    return Route, calls


ONCE = [("before", "ab"), ("after", "ab"), "route"]


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_ends_validated(view):
    stream = pj.stream(iter('{"name": "Oslo"}'), schema=m.City)
    assert list(VIEWS[view](stream))
    assert stream.collect() == m.City(name="Oslo")


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("text", ['{"population": 1}', '{"name": "a", "population": "many"}'])
def test_every_view_raises_at_the_end(view, text):
    stream = pj.stream(iter(text), schema=m.City)
    with pytest.raises(ValidationError):
        list(VIEWS[view](stream))
    assert stream.exhausted
    with pytest.raises(ValidationError):
        stream.collect()


def test_a_parser_that_failed_validation_stays_failed():
    parser = pj.Parser(schema=m.City)
    parser.feed('{"population": 3}')
    for call in (parser.close, parser.close, lambda: parser.feed(" ")):
        with pytest.raises(ValidationError):
            call()
    assert parser.value == pj.partial_model(m.City)(population=3)


def test_astream():
    async def chunks():
        for chunk in ['{"name": "O', 'slo"}']:
            yield chunk

    async def read():
        return [one async for one in pj.astream(chunks(), schema=m.City)]

    seen = asyncio.run(read())
    assert [one.name for one in seen] == ["O", "Oslo", "Oslo"]
    assert seen[-1] == m.City(name="Oslo")


@pytest.mark.parametrize(
    "text",
    [
        '{"stops": [{"name": "ab"}]}',
        '{"stops": [{"name": "ab"}],}',
        '{"stops": [{"name": "ab"}, "x"], "stops": [{"name": "ab"}]}',
        '{"stops": [{"name": "ab"}], "length": 1}\n{"other": 1}',
        r'{"stops": "[{\"name\": \"ab\"}]"}',
    ],
)
def test_validators_run_once_on_whole_values(counted, text):
    route, calls = counted
    stream = pj.stream(iter(text), schema=route)
    last = list(stream)[-1]
    assert last == stream.collect() == stream.collect()
    assert last.stops[0].name == "AB" and calls == ONCE
    calls.clear()
    assert pj.loads(text, schema=route) == last and calls == ONCE


def test_validators_run_once_on_a_document_that_fails(counted):
    route, calls = counted
    with pytest.raises(ValidationError):
        pj.loads('{"stops": [{"name": "ab"}], "length": "x"}', schema=route)
    assert calls == ONCE[:2]


def test_each_final_value_is_the_callers_own(counted):
    for schema, text, field in [
        (counted[0], '{"stops": [1]}', "stops"),
        (m.Tree, '{"label": "", "children": [{"label": ""}]}', "children"),
    ]:
        stream = pj.stream([text], schema=schema)
        getattr(list(stream)[-1], field).clear()
        getattr(stream.collect(), field).clear()
        assert len(getattr(stream.collect(), field)) == 1


def test_a_default_factory_runs_once():
    class Ticket(BaseModel):
        number: int = Field(default_factory=iter(range(9)).__next__)

    stream = pj.stream(["{}"], schema=Ticket)
    assert list(stream)[-1].number == stream.collect().number == 0


def test_a_value_that_cannot_be_copied():
    parser = pj.Parser(schema=list[Annotated[int, AfterValidator(lambda _: threading.Lock())]])
    first, second = feed_all(parser, ["[1]"]), parser.close()
    assert len(first) == len(second) == 1 and first[0] is not second[0]


def test_the_schema_chooses_between_equals():
    assert final('{"city": 1}\n{"name": "Oslo"}\n{"town": 2}', m.City).name == "Oslo"
    two = '{"name": "Oslo"}\n{"name": "Rome"}\n{"name": "Bern"}'
    assert final(two, m.City, choose="first").name == "Oslo"
    assert final(two, m.City, choose="last").name == "Bern"
    with pytest.raises(pj.AmbiguousError):
        final(two, m.City)


def test_a_draft_that_was_taken_back_is_not_the_answer_though_only_it_fits():
    text = '{"name": "Oslo"}\nActually:\n{"town": "Rome"}'
    with pytest.raises(pj.AmbiguousError):
        final(text, m.City)
    assert final(text, m.City, choose="first").name == "Oslo"


def test_items_and_documents_are_validated_one_by_one():
    text = '[{"name": "Oslo"}, {"name": []}]'
    lines = '{"name": "Oslo"}\n{"name": []}'
    for values in [
        pj.stream([text]).items("[*]", schema=m.City),
        pj.stream([text]).items("[*]", schema=m.City, drop=True),
        pj.stream([lines], schema=m.City).documents(),
    ]:
        assert next(values) == m.City(name="Oslo")
        with pytest.raises(ValidationError):
            next(values)


def test_a_dropped_document_cannot_be_validated():
    with pytest.raises(ValueError, match="drop=True"):
        pj.stream(["[]"], schema=list[int]).items("[*]", drop=True)


def test_parsed_values_are_validated_as_json():
    strict = Annotated[tuple[date, int], Field(strict=True)]
    assert validate(strict, ["2024-05-17", 1], {}, ()) == (date(2024, 5, 17), 1)
    value = {"name": "Norway", "cities": "[]"}
    assert validate(m.Country, value, {}, ()).cities == [] and value["cities"] == "[]"


class Order(BaseModel):
    note: str = "none"
    mode: Literal["rail", "railcar"] | None = None
    amounts: list[Decimal] = []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"note": "by rai', Order(note="by rai")),
        ('{"mode": "rail', Order()),
        ('{"amounts": ["5", "12', Order(amounts=[5])),
        ('{"amounts": [5, 12', Order(amounts=[5])),
    ],
)
def test_a_cut_off_string_counts_only_as_text(text, expected):
    assert final(text, Order, allow_truncated=True) == expected
    documents = pj.stream(["{}\n" + text], schema=Order, allow_truncated=True).documents()
    assert list(documents) == [Order(), expected]
    with pytest.raises(pj.TruncatedError):
        final(text, Order)


def test_a_cut_off_document_still_needs_its_fields():
    with pytest.raises(ValidationError):
        final('{"name": "Norway", "cit', m.Country, allow_truncated=True)
    with pytest.raises(pj.TruncatedError):
        final('"rail', Literal["rail", "railcar"], allow_truncated=True, extract=False)


def test_numbers():
    big = 10**40 + 1
    assert final(f'[{big}, "{big}.5"]', tuple[int, Decimal]) == (big, Decimal(f"{big}.5"))
    nan, infinity = final("[NaN, -Infinity]", list[float])
    assert math.isnan(nan) and infinity == -math.inf
    with pytest.raises(pj.ParseError):
        final("[NaN]", list[float], repair=False, extract=False)


def test_parse_float_keeps_every_digit():
    class Exact(BaseModel):
        model_config = ConfigDict(strict=True)
        price: Decimal | None
        ratio: float
        day: date

    digits = "0.12345678901234567890120"
    text = f'{{"price": {digits}, "ratio": 0.5, "day": "2024-05-17", "other": 1.5}}'
    for value in snapshots(text, Exact, parse_float=Decimal)[-2:]:
        assert (str(value.price), value.ratio) == (digits, 0.5)
    assert final(f"[{digits}]", list[Any], parse_float=Decimal) == [Decimal(digits)]
    assert final("[0.1]", list[Any], parse_float=Fraction) == [Fraction(1, 10)]
    with pytest.raises(ValidationError):
        final("[1.5]", list[str], parse_float=Decimal)


@pytest.mark.parametrize("depth", [150, 3000])
@pytest.mark.parametrize("schema", [m.Tree, Any, m.Tree | int], ids=str)
def test_deep_input_is_a_validation_error(schema, depth):
    chunks = ['{"label": "", "children": [' * depth, '{"label": "", "label": ""}', "]}" * depth]
    with pytest.raises(ValidationError, match="recursion"):
        list(pj.stream(chunks, schema=schema, max_depth=10**4))
    with pytest.raises(ValidationError, match="recursion"):
        pj.loads("".join(chunks), schema=schema, max_depth=10**4)


@pytest.mark.parametrize("depth", [199, 200, 201, 202])
def test_the_depth_limit_is_pydantics(depth):
    text = "[" * depth + "]" * depth
    if depth <= 201:
        assert pj.stream([text], schema=Any).collect() == TypeAdapter(Any).validate_json(text)
    else:
        with pytest.raises(ValidationError):
            pj.stream([text], schema=Any).collect()


def test_limits_and_repairs_hold_in_loads():
    assert final(r'["\ud800", "a"]', list[str]) == final('["\ud800", "a"]', list[str])
    for limit in ({"max_depth": 1}, {"max_chars": 3}):
        with pytest.raises(pj.LimitError):
            final("[[1]]", list[list[int]], **limit)


def test_the_order_of_a_union_is_kept():
    class Town(m.City):
        pass

    assert type(final('{"name": ""}', m.City | Town)) is m.City
    assert type(final('{"name": ""}', Town | m.City)) is Town


def test_kinds_of_schema():
    from pydantic import v1

    class Old(v1.BaseModel):
        size: int

    assert final('{"size": "1"}', Old) == Old(size=1)
    assert final("[1]", TypeAdapter(list[float])) == [1.0]
    assert final("[1]", Annotated[list[int], {"no": "hash"}]) == [1]
    with pytest.raises(TypeError, match="must be a type"):
        pj.loads("{}", schema="City")


def test_a_copy_keeps_what_validators_built():
    class Linked(BaseModel):
        children: list["Linked"] = []
        parent: Any = Field(None, repr=False)

        @model_validator(mode="after")
        def adopt(self):
            for child in self.children:
                child.parent = self
            return self

    parser = pj.Parser(schema=Linked)
    first, second = feed_all(parser, ['{"children": [{}]}']), parser.close()
    assert second.children[0].parent is second is not first
    assert second.children[0].model_fields_set == {"parent"}


def test_a_parsed_value_with_an_unpaired_surrogate():
    with pytest.raises(ValidationError):
        validate(list[date], ["\ud800"], {}, ())


@pytest.mark.parametrize("digits", ["12345678901234567.89", "19.90", "1.0", "1E+400", "-0.000"])
def test_a_decimal_gets_every_digit(digits):
    class Price(BaseModel):
        amount: Annotated[Decimal, Field(strict=True)] | None
        ratio: float

    text = f'{{"amount": {digits}, "ratio": 0.50}}'
    for repair in (True, False):
        for value in [final(text, Price, repair=repair), snapshots(text, Price)[-2]]:
            assert (str(value.amount), type(value.ratio)) == (digits, float)
    assert str(final(f"```json\n[{digits}]\n```", list[Decimal])[0]) == digits


@pytest.mark.parametrize(
    "kind", [str | Decimal, int | Decimal, Annotated[Decimal, BeforeValidator(lambda one: one)]]
)
def test_a_decimal_gets_every_digit_where_another_type_might_stand(kind):
    assert final("[12345678901234567.89]", list[kind]) == [Decimal("12345678901234567.89")]
    assert final("[19.90]", list[kind]) == [Decimal("19.9")]


def test_context_reaches_the_validators():
    scaled = Annotated[int, AfterValidator(lambda value, info: value * info.context["by"])]
    context = {"by": 3}
    assert final("[2]", list[scaled], context=context) == [6]
    assert list(pj.stream(["[2]"], context=context).items("[*]", schema=scaled)) == [6]
    assert list(pj.stream(["2"], schema=scaled, context=context).documents()) == [6]


def test_an_items_error_has_its_whole_path_and_may_go_to_a_callback():
    def odd(value):
        raise ValueError("an {odd} one")

    class Row(m.City):
        note: Annotated[str, AfterValidator(odd)] = ""
        size: int = Field(1, gt=0)

    text = (
        '{"a": [{"name": "x"}, {"note": "", "size": 0}, {"Name": "", "NAME": ""}, {"name": "y"}]}'
    )
    errors = []
    rows = pj.stream(iter(text)).items("a[*]", schema=Row, on_invalid=errors.append)
    assert [row.name for row in rows] == ["x", "y"]
    assert [[(one["type"], one["loc"]) for one in error.errors()] for error in errors] == [
        [
            ("missing", ("a", 1, "name")),
            ("value_error", ("a", 1, "note")),
            ("greater_than", ("a", 1, "size")),
        ],
        [("ambiguous", ("a", 2, "name"))],
    ]
    assert "an {odd} one" in str(errors[0])
    with pytest.raises(ValidationError) as raised:
        list(pj.stream([text]).items("a[*]", schema=Row))
    assert str(raised.value) == str(errors[0])
    with pytest.raises(ValueError, match="schema"):
        pj.stream([text]).items("a[*]", on_invalid=print)
    with pytest.raises(TypeError, match="callable"):
        pj.stream([text]).items("a[*]", schema=Row, on_invalid="skip")


def test_an_items_error_hides_what_the_model_hides():
    class Secret(BaseModel, hide_input_in_errors=True):
        pin: int

    with pytest.raises(ValidationError) as raised:
        list(pj.stream(['[{"pin": "hush"}]']).items("[*]", schema=Secret))
    assert "hush" not in str(raised.value)


def test_loads_gives_a_decimal_the_digits_that_a_stream_does():
    rng = random.Random(2)
    for _ in range(300):
        whole, part = ("".join(rng.choices("0159", k=rng.randint(1, 10))) for _ in range(2))
        number = rng.choice(["%d.%s", "-%d.%s", "%d.%se2", "1%d%sE-3"]) % (int(whole), part)
        for text in (f"[{number}]", f"Here: [{number}, 1.5]".encode()):
            assert str(pj.loads(text, schema=list[Decimal])[0]) == str(Decimal(number))
