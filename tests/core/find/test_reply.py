import pytest
from support.oracles import drain
from support.reading import check, parse, repair_kinds, splits

import partialjson as pj
from partialjson import NoJSONError, ParseError, TruncatedError

A, B = {"a": 1}, {"b": 2}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Where a document was due.
        ("```json\nnone", NoJSONError),
        ('{"a": 1}\nCorrected:\n```json\n', TruncatedError),
        ('{"a": 1}\nSorry, that should be:', TruncatedError),
        # Fences of other text.
        ('```json\nSee (#1): {"a": 1}\n```', A),
        ('```\nx\n["a"]\n```', NoJSONError),
        ('```\nreturn {"a": 1}\n```', NoJSONError),
        ('```\nx\n"k": {"a": 1}\n```', NoJSONError),
        ('```py\nreturn ["a"]\n```', NoJSONError),
        ('```\nfoo\n"a": 1\n```', NoJSONError),
        ('```python\n"a": 1\n```', NoJSONError),
        ('```\nimport x\ny = ["a"]\n```', NoJSONError),
        ('```\n{"a": 1}\ny = {"a": 2}\n```', pj.AmbiguousError),
        ("```js\n{a: 1} // one\n```", A),
        # Values without brackets.
        ("```42```", 42),
        ("()", []),
        ("42 <|im_end|>", 42),
        ('"a" <think>b</think>{"a": 1}', A),
        ('"abc', TruncatedError),
        ('"""\n{"a": 1}\n"""', A),
        ('(1, ...) gives {"a": 1}', A),
        ('1\napple {"a": 1}', A),
        ("1 # of them", NoJSONError),
        # A missing first brace.
        ('"a": 1}', A),
        ('"a": 1', TruncatedError),
        ('```json\n"a": {"b": 1}\n```', pj.AmbiguousError),
        ('Here:\n"a": 1, "b": 2}', ParseError),
    ],
)
def test_reply(text, expected):
    check(text, expected)


def test_a_missing_first_brace_is_a_repair():
    assert repair_kinds('"a": 1}') == ["missing_bracket"]
    check('"a": 1}', ParseError, repair=False)
    check('"a": 0}</think>{"a": 1}', A, repair=False)
    with pytest.raises(ParseError):
        parse('"a": {"b": 1}', "stop")


def test_a_call_of_json_is_no_other_format():
    with pytest.raises(NoJSONError, match=r"^No JSON found:"):
        parse("<tool_call>\n1 x</tool_call>")


@pytest.mark.parametrize(
    ("text", "given", "error"),
    [
        ('{"a": 1}\n[2]', [A, [2]], None),
        ('"a}"', ["a}"], None),
        ('1 apple\n{"a": 1}', [A], None),
        ('```py\nx}\n```\n{"a": 1}', [A], None),
        ('```py\n{"a": 1}\nprint(x)\n```', [], NoJSONError),
        ("```js\n{a: 1} // one", [A], None),
        ('{"a": 1}\ntru\n{"b": 2}', [A, B], None),
        ('{"a": 1}\noops}\n{"b": 2}', [A], ParseError),
        ('{"a": 1}\nb": 5\n{"b": 2}', [A], ParseError),
    ],
)
def test_where_every_document_counts(text, given, error):
    for chunks in splits(text):
        assert drain(pj.stream(chunks).documents()) == (given, error)


@pytest.mark.parametrize("extract", [True, False])
def test_adjacent_objects_join_only_where_a_list_is_due(extract):
    rows = list[dict[str, int]]
    assert pj.loads('{"a": 1},\n{"b": 2}', schema=rows, extract=extract) == [A, B]
    for text, schema in [('{"a": 1},{"b": 2}', None), ('[{"a": 1}]{"b": 2}', rows)]:
        with pytest.raises(ParseError):
            pj.loads(text, schema=schema, extract=extract)
    stream = pj.stream('{"a": 1}{"b": 2}', schema=rows, extract=extract)
    assert list(stream.documents()) == [[A], [B]]


@pytest.mark.parametrize("text", ['{"a": 1} x', '{"a": 1};{"b": 2}'])
def test_without_extract_a_list_takes_no_other_text(text):
    with pytest.raises(ParseError, match="extract=True"):
        pj.loads(text, schema=list[dict[str, int]], extract=False)


def test_without_extract_only_white_space_of_json_is_free():
    strict = {"extract": False, "repair": False}
    check('\ufeff \n{"a": 1}', A, **strict)
    check(' \ufeff{"a": 1}', ParseError, **strict)
    check('{"a": 1},', ParseError, **strict)
