import tracemalloc

import pytest
from support.oracles import drain

import partialjson as pj


def pulled_before_each(chunks, path):
    pulled = []
    source = (pulled.append(chunk) or chunk for chunk in chunks)
    return [(item, pulled[-1]) for item in pj.stream(source).items(path)]


def test_each_item_comes_the_moment_that_it_closes():
    chunks = ['[{"a": 1', "}", ", ", '"b', '",', " 3", ",", " 4", "]"]
    assert pulled_before_each(chunks, "[*]") == [({"a": 1}, "}"), ("b", '",'), (3, ","), (4, "]")]


def test_items_are_the_callers_own():
    stream = pj.stream('[{"a": [1]}]')
    for item in stream.items("..*"):
        if isinstance(item, list):
            item.append(2)
    assert item == {"a": [1]}
    assert stream.collect() == [{"a": [1]}]


@pytest.mark.parametrize("allow_truncated", [False, True])
def test_a_cut_off_item_is_never_given(allow_truncated):
    stream = pj.stream('[{"a": 1}, {"a": "x', allow_truncated=allow_truncated)
    assert drain(stream.items("[*]")) == (
        [{"a": 1}],
        None if allow_truncated else pj.TruncatedError,
    )


@pytest.mark.parametrize(
    "text",
    [
        'Like {"a": [1]}:\n{"a": [2]}',
        'Like {"a": [1, 2]}:\n{"a": [1]}',
        '{"a": [1]}</think>{"b": 2}',
        '{"a": [1], "a": [2]}',
        '{"a": [1], "a": null}',
    ],
)
@pytest.mark.parametrize("drop", [False, True])
def test_overturned_items_raise(text, drop):
    items, error = drain(pj.stream(list(text)).items("a[*]", drop=drop))
    assert (items[0], error) == (1, pj.AmbiguousError)


@pytest.mark.parametrize("text", ['Like {"a": [1]}:\n{"a": [1, 2]}', '{"a": [1], "a": [1, 2]}'])
def test_items_that_still_hold_are_not_given_twice(text):
    assert list(pj.stream(text).items("a[*]")) == [1, 2]


@pytest.mark.parametrize("path", ["rows[*]", "rows[*].tags"])
def test_dropping_keeps_memory_flat(path):
    def peak(rows):
        chunks = ['{"rows": ['] + ['{"id": 12345, "tags": ["ab", "cd"]},'] * rows + ["]}"]
        stream = pj.stream(chunks)
        tracemalloc.start()
        count = sum(1 for item in stream.items(path, drop=True) if "ab" in str(item))
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert count == rows
        with pytest.raises(RuntimeError, match="dropped"):
            stream.collect()
        return used

    assert peak(2000) < peak(200) + 20_000


def test_dropping_does_not_hide_a_second_document():
    assert drain(pj.stream("[10, 20]\n[30, 40]").items("[*]", drop=True)) == (
        [10, 20],
        pj.AmbiguousError,
    )
