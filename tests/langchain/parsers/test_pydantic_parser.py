from collections import Counter, OrderedDict
from typing import Annotated

import jsonpatch
import pydantic.v1
import pytest
from langchain_core import output_parsers as stock
from langchain_core.exceptions import OutputParserException
from pydantic import AfterValidator, BaseModel, TypeAdapter, field_validator
from support.chains import ending, invoked, replay, streamed, until_error

import partialjson as pj
from partialjson.langchain import PydanticOutputParser

REPLY = '{"title": "Dune Messiah", "pages": 256}'


class Book(BaseModel):
    title: str
    pages: int
    year: int | None = 1900


def parsing(reply, schema=Book, **fields):
    return replay(reply) | PydanticOutputParser(pydantic_object=schema, **fields)


def test_it_is_a_stock_parser():
    parser = PydanticOutputParser[Book](pydantic_object=Book)
    theirs = stock.PydanticOutputParser(pydantic_object=Book)
    assert isinstance(parser, stock.PydanticOutputParser)
    assert parser.get_format_instructions() == theirs.get_format_instructions()
    assert parser.OutputType is Book
    assert parser.parse(REPLY) == theirs.parse(REPLY)


def test_partials_and_then_the_model():
    *partials, final = streamed(parsing(REPLY))
    assert final == invoked(parsing(REPLY)) == Book(title="Dune Messiah", pages=256)
    assert all(type(partial) is pj.partial_model(Book) for partial in partials)
    assert ("Dune", None, None) in [(book.title, book.pages, book.year) for book in partials]


def test_without_partials():
    assert streamed(parsing(REPLY, partial=False)) == [Book(title="Dune Messiah", pages=256)]


@pytest.mark.parametrize("diff", [False, True])
@pytest.mark.parametrize("reply", ['{"title": "Dune"}', REPLY.replace("}", ', "year": "old"}')])
def test_a_missing_or_invalid_field_raises_at_the_end(reply, diff):
    error = ending(parsing(reply, diff=diff))
    assert isinstance(error, OutputParserException) and error.llm_output == reply
    assert "Failed to parse Book" in str(error)
    assert not any(isinstance(output, Book) for output in until_error(parsing(reply))[0])


def test_a_cut_off_number_does_not_validate():
    assert isinstance(ending(parsing(REPLY[:-2])), pj.TruncatedError)


@pytest.mark.parametrize("fields", [{}, {"diff": True}, {"partial": False}])
def test_validators_run_once(fields):
    seen = []

    class Noted(Book):
        @field_validator("title")
        @classmethod
        def note(cls, title):
            seen.append(title)
            return title

    list(parsing(REPLY, Noted, **fields).stream("hi"))
    assert seen == ["Dune Messiah"]


@pytest.mark.parametrize("partial", [True, False])
def test_patches_end_with_the_validated_data(partial):
    document = None
    for patch in streamed(parsing(REPLY.replace("256", '"256"'), diff=True, partial=partial)):
        document = jsonpatch.apply_patch(document, patch)
    assert document == {"title": "Dune Messiah", "pages": 256, "year": 1900}


def test_a_list_at_the_root():
    chain = parsing(f"[{REPLY}, {REPLY}]", list[Book])
    assert ending(chain) == [Book.model_validate_json(REPLY)] * 2
    assert streamed(chain | (lambda books: len(books))) == [2]
    assert '"pages"' in chain.last.get_format_instructions()


def test_a_v1_model_comes_at_the_end():
    class Old(pydantic.v1.BaseModel):
        pages: int

    assert streamed(parsing(REPLY, Old)) == [invoked(parsing(REPLY, Old))] == [Old(pages=256)]
    assert isinstance(ending(parsing("{}", Old)), OutputParserException)
    assert streamed(parsing(REPLY, Old, diff=True))[-1][0]["value"] == {"pages": 256}


@pytest.mark.parametrize(
    ("schema", "reply"),
    [
        (list[int], "[1, 2] "),
        (list[float], "[1, 2] "),
        (set[int], "[1, 2] "),
        (dict[str, list[int]], '{"a": [1], "b": []} '),
        (dict[str, tuple[list[int]]], '{"a": [[1]], "b": [[]]} '),
        (list[OrderedDict[str, int]], '[{"a": 1}, {}] '),
        (Counter[str], '{"a": 1} '),
        (Annotated[list[int], AfterValidator(sorted)], "[2, 1] "),
    ],
)
def test_a_root_container_ends_as_the_validated_value(schema, reply):
    expected = TypeAdapter(schema).validate_json(reply)
    chain = parsing(list(reply), schema)
    for final in (ending(chain), streamed(chain | (lambda value: value))[-1]):
        assert shape(final) == shape(expected)


def shape(value):
    """The value with the exact type of each part."""
    kind = type(value)
    if isinstance(value, dict):
        return kind, {key: shape(child) for key, child in value.items()}
    return kind, list(map(shape, value)) if isinstance(value, (list, tuple)) else value
