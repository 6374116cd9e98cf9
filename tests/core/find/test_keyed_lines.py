import pytest
from support.oracles import drain
from support.reading import check, parse

import partialjson as pj


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ('id: 1\ntags: ["a"]', "YAML"),
        ('name: x\ndata: ["a"]', "YAML"),
        ('tags: ["a"].\nname: b', "YAML"),
        ('tags: see [x]\nname: ["a"]', "YAML"),
        ("name: x\nage: 3\nBye", "YAML"),
        ('a=1\nb=["x"]', "TOML"),
        ('data: {"a": 1}\n\ndata: [DONE]\n\n', "server-sent events"),
        ('event: delta\ndata:{"a": 1}', "server-sent events"),
    ],
)
def test_the_error_names_the_format(text, format):
    with pytest.raises(pj.ParseError, match=format):
        parse(text)
    assert issubclass(drain(pj.stream(text).documents())[1], pj.ParseError)


@pytest.mark.parametrize(
    "text",
    [
        'the result is: ["a"]\nsize: 1',
        'Step 1: read it\nStep 2: it gives ["a"]',
        ': x\ntags: ["a"]',
        'Countries:\n- ["a"]',
        "Summary: " + "a long story " * 20 + '\nData: ["a"]',
        '- ["a"]\nnote: x',
    ],
)
def test_headings_and_lists_of_prose_are_no_format(text):
    check(text, ["a"])
