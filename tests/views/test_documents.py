from collections import deque

import pytest
from support.oracles import drain
from support.reading import splits
from support.work import peak_memory

import partialjson as pj

A, B = {"a": 1}, {"b": 2}


@pytest.mark.parametrize(
    ("text", "documents"),
    [
        ('{"a": 1}\r\n\r\n{"b": 2}\r\n{"a": 1}\r\n', [A, B, A]),
        ('{"a": 1}{}{"b": 2}', [A, {}, B]),
        ('{"a": 1},\n{"b": 2},', [A, B]),
        ("[1][2] [3]\n[4]", [[1], [2], [3], [4]]),
        ('1\n"x"\n{"a": 1}\nnull\n[1]\n', [1, "x", A, None, [1]]),
    ],
)
@pytest.mark.parametrize("extract", [True, False])
def test_documents(text, documents, extract):
    for chunks in splits(text):
        assert list(pj.stream(chunks, extract=extract).documents()) == documents


def test_documents_in_a_reply():
    text = '<think>{"c": 3}</think>One [1]:\n```json\n{a: 1}\n```\nTwo:\n```js\n{"b": 2,}\n```'
    stream = pj.stream(text)
    assert list(stream.documents()) == [A, B]
    assert [repair.kind for repair in stream.repairs] == ["unquoted_key", "trailing_comma"]
    with pytest.raises(RuntimeError, match="no single final value"):
        stream.collect()


def test_each_comes_as_it_closes():
    source = iter(['{"a": 1}', "never read"])
    assert next(pj.stream(source).documents()) == A
    assert next(source) == "never read"


@pytest.mark.parametrize(
    ("text", "given", "error"),
    [
        ('{"a": 1}\n{"b": ?}\n{"b": 2}', [A], pj.ParseError),
        ('{"a": 1}\n{"b": 2', [A], pj.TruncatedError),
        ('{"a": 1}</think>{"b": 2}', [A], pj.AmbiguousError),
        ('Hm.</think>{"b": 2}', [B], None),
        ('{"a": 1}\na": 5}\n{"b": 2}', [A], pj.ParseError),
        ('{"a": 1}\n\n"a": 5}\n{"b": 2}', [A], pj.ParseError),
        ('x": 5}\n{"b": 2}', [], pj.ParseError),
        ('{"a": 1}\ntru', [A], pj.ParseError),
        ('Fields:\n- "a": n\n```json\n{"a": 1}\n```\n"a": 1 is it.', [A], None),
        ("No data.", [], pj.NoJSONError),
    ],
)
def test_nothing_is_skipped_silently(text, given, error):
    assert drain(pj.stream(text).documents()) == (given, error)


def test_the_documents_of_a_large_chunk_do_not_pile_up():
    text = "[{}]\n" * 10_000
    assert peak_memory(lambda: deque(pj.stream([text]).documents(), 0)) <= 10 * len(text)
