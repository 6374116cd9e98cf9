"""Models of every kind, and ways to read a text under a schema."""

import dataclasses
from collections import OrderedDict, deque
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import Enum, IntEnum
from typing import Annotated, Generic, Literal, NamedTuple, TypeVar
from uuid import UUID

import pydantic
from pydantic import BaseModel, ConfigDict, Field, RootModel
from pydantic.alias_generators import to_camel
from typing_extensions import NotRequired, TypedDict

import partialjson as pj
from support.reading import feed_all, splits

T = TypeVar("T")


class Colour(Enum):
    RED = "red"
    REDDISH = "reddish"


class Level(IntEnum):
    LOW = 1
    HIGH = 12


class City(BaseModel):
    name: str
    population: int = 0


class Country(BaseModel):
    name: str
    cities: list[City]
    capital: City | None = None


class Tree(BaseModel):
    label: str
    children: list["Tree"] = []


class Cat(BaseModel):
    name: str
    kind: Literal["cat"]
    toys: list[str]


class Cattle(BaseModel):
    kind: Literal["cattle"]
    name: str
    head: int


Pet = Annotated[Cat | Cattle, Field(discriminator="kind")]


class Farm(BaseModel):
    pets: list[Pet]
    best: Cat | Cattle
    size: int | str | list[int]
    spare: Pet | None


class Page(BaseModel, Generic[T]):
    items: list[T]
    last: T | None


class Point(NamedTuple):
    x: int
    y: int


class Scalars(BaseModel):
    mode: Literal["rail", "railcar"]
    colour: Colour
    level: Level
    day: date
    moment: datetime
    span: timedelta
    id: UUID
    price: Decimal
    ratio: float
    flag: bool


class Strict(Scalars):
    model_config = ConfigDict(strict=True, extra="forbid")
    pair: tuple[int, date]


class Containers(BaseModel):
    pair: tuple[str, City]
    many: tuple[str, ...]
    tags: set[str]
    fixed: frozenset[int]
    by_number: dict[int, list[str]]
    by_colour: Mapping[Colour, City]
    sequence: Sequence[City]
    point: Point


class Queues(BaseModel):
    queue: deque[str]
    ordered: OrderedDict[str, City]


class Camel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, str_strip_whitespace=True)
    first_name: str
    home_town: City


@dataclasses.dataclass
class Trip:
    to: City
    stops: list[str]
    days: int = 1


@pydantic.dataclasses.dataclass
class Plan:
    trips: list[Trip]


class Row(TypedDict):
    title: str
    city: City
    notes: NotRequired[list[str]]


class Names(RootModel[list[str]]):
    pass


class Roots(BaseModel):
    names: Names
    either: Names | int


def snapshots(text, schema, **options):
    """The snapshots of `text`, read a character at a time."""
    return list(pj.stream(iter(text), schema=schema, **options))


def partials(text, schema, **options):
    """The same, with no verdict at the end."""
    parser = pj.Parser(schema=schema, **options)
    return [parser.value for character in text if parser.feed(character)]


def final(text, schema, **options):
    """The final value or its error, once every interface and chunking has given the same."""

    def outcome(read, *args):
        try:
            return repr(read(*args))
        except (pj.ParseError, pydantic.ValidationError) as error:
            return type(error), str(error)

    options["schema"] = schema
    expected = outcome(lambda: pj.loads(text, **options))
    repairs = []
    for chunks in splits(text):
        parser = pj.Parser(**options)
        assert outcome(feed_all, parser, chunks) == expected
        assert outcome(lambda c: list(pj.stream(c, **options))[-1], chunks) == expected
        assert outcome(pj.stream(chunks, **options).collect) == expected
        repairs.append(parser.repairs)
        assert repairs[-1] == repairs[0]
    return pj.loads(text, **options)


def grows_into(old, new):
    if isinstance(old, BaseModel):
        return all(grows_into(getattr(old, k), getattr(new, k)) for k in old.model_fields_set)
    if isinstance(old, dict):
        return all(grows_into(old[key], new[key]) for key in old)
    if isinstance(old, (list, tuple)):
        return len(old) <= len(new) and all(map(grows_into, old, new))
    if isinstance(old, (set, frozenset)):
        return old <= new
    return type(old) is type(new) and (new.startswith(old) if type(old) is str else old == new)
