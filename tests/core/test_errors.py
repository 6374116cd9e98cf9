import json
import pickle

import pytest
from support.reading import parse

import partialjson as pj


def error_of(text, *args, **options):
    with pytest.raises(pj.ParseError) as raised:
        parse(text, *args, **options)
    return raised.value


def test_a_cut_off_number_is_never_given():
    error = error_of('{"to": "Ada", "amount": 12')
    assert type(error) is pj.TruncatedError
    assert (error.partial, error.path, error.pos) == ({"to": "Ada"}, ("amount",), 26)


def test_an_error_says_where_long_after_the_text_is_forgotten():
    text = "[\n" + '  {"a": "b"},\n' * 1000 + '  {"a": ?}]'
    error = error_of(text)
    with pytest.raises(json.JSONDecodeError) as theirs:
        json.loads(text)
    assert isinstance(error, json.JSONDecodeError)
    assert (error.pos, error.lineno, error.colno) == (theirs.value.pos, 1002, theirs.value.colno)
    assert error.path == (1000, "a")
    assert error.doc == text[error.pos - 40 : error.pos]
    assert repr(error.doc) in str(error)


def test_errors_pickle():
    error = error_of('{"a": [1, "x')
    twin = pickle.loads(pickle.dumps(error))
    assert (type(twin), str(twin), twin.__dict__) == (type(error), str(error), error.__dict__)


def test_the_message_names_the_option_that_would_help():
    assert "repair=True" in str(error_of("[1,]", repair=False))
    assert "extract=True" in str(error_of("Sure: [1]", extract=False))


def test_control_characters_in_a_message_are_escaped():
    assert str(error_of('\x1b[2J {"a": \x1b}')).isprintable()


@pytest.mark.parametrize(
    "data",
    [b'["a\xff"]', b'["a\xc3"]', b"[1]\xe2\x82", '["é"]'.encode("cp1252"), "[1]".encode("utf-16")],
)
def test_invalid_utf_8(data):
    assert "not valid UTF-8" in str(error_of(data))


def test_utf_16_without_a_mark_is_named():
    for text in ('{"a": 1}', "[1]", "42"):
        assert "UTF-16" in str(error_of(text.encode("utf-16-le")))


def test_input_cut_inside_a_character_is_cut_off():
    error = error_of('["né'.encode()[:-1])
    assert (type(error), error.partial) == (pj.TruncatedError, ["n"])


def test_text_cannot_follow_half_a_character():
    parser = pj.Parser()
    parser.feed(b'["\xc3')
    with pytest.raises(pj.ParseError, match="UTF-8"):
        parser.feed('"]')


def test_finish_reasons():
    assert parse('{"a": 1}', "length") == {"a": 1}
    assert type(error_of("12", "length")) is pj.TruncatedError
    assert type(error_of("Here is the", "max_tokens")) is pj.TruncatedError
    assert error_of("I cannot help.", "refusal").refusal == "I cannot help."
