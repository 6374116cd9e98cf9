import pytest
from support.oracles import drain

import partialjson as pj


def test_deltas_never_hold_half_an_escape_or_pair():
    text = r'{"x": {"a": "no"}, "a": "é\u00e9\ud83c\udf3f\\", "b": "no"}'
    assert list(pj.stream(list(text)).text("a")) == ["é", "é", "🌿", "\\"]


@pytest.mark.parametrize(
    "text", ['Like {"a": "one"}:\n{"a": "one two"}', '{"a": "one", "a": "one two"}']
)
def test_text_that_still_holds_is_not_given_twice(text):
    assert list(pj.stream(text).text("a")) == ["one", " two"]


@pytest.mark.parametrize("final", ['{"a": "other"}', '{"a": "on"}', '{"b": "one"}'])
def test_overturned_text_raises(final):
    stream = pj.stream(list('Like {"a": "one"}:\n' + final))
    assert drain(stream.text("a")) == (list("one"), pj.AmbiguousError)


def test_a_missing_or_null_string_is_empty_and_another_type_raises():
    assert list(pj.stream('{"a": null}').text("a")) == list(pj.stream("{}").text("a")) == []
    with pytest.raises(pj.ParseError, match="not a string"):
        list(pj.stream('{"a": 42}').text("a"))
