import pytest
from support.reading import check, parse

from partialjson import AmbiguousError, ParseError

A = {"a": 1}

CLOSED_TOO_EARLY = [
    '{"a": {"b": 1}}\n"c": 2',
    '{"a": {"b": 1}} /* x */ , "c": 2',
    '{"a": {"b": 1}},\n# x\n"c": 2',
    '{"a": {"b": 1}}, // ' + "so on " * 50 + '\n"c": 2',
    '{"a": 1}\n```py\nx\n```\nx"]',
    '```json\n{"a": {"b": 1}}\n# x\n"c": 2\n```',
    '{"a": 1},]',
    '["n[\\"a"] = \\"x',
    "{a: {b: 1}}, c: d",
    '["a"] f(x) + 2]',
    '{"a": [1]} f("x"]',
    '{"a": 1}\nfoo "x" } bar',
    '{"a": 1}\nfoo\n  } bar',
    '{"a": 1} x }',
    '{"a": 1} x }\nmore',
    '```json\n{"a": 1} x "y"]\n```',
    '["n[\\"a"] // 2", "b"]',
    '["f(\\"a"] + {"b": ?} x", "c"\nOk',
    '{"a": "f() {"}\nmore", "b": 1',
]

ONLY_PROSE_FOLLOWS = [
    '{"a": 1}, note: fine',
    '{"a": 1}<|im_end|>x"]',
    '```json\n{"a": 1}\n```\nx"]',
    '{"a": 1}\nSet "x", "y": both.',
    '{"a": 1}\nA 5" "k": fine',
    '{"a": 1}\nUse `x]` here',
    '{"a": 1}\n// or {"a": 2}',
    '{"a": 1} # or {"a": 2}',
    '```json\n{"a": 1}\n# or {"a": 2}\n```',
]


@pytest.mark.parametrize("text", CLOSED_TOO_EARLY)
def test_what_is_left_over_contradicts_the_root(text):
    with pytest.raises(AmbiguousError, match="closed too early"):
        parse(text)


@pytest.mark.parametrize("text", ONLY_PROSE_FOLLOWS)
def test_prose_does_not(text):
    check(text, A)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('["a"], or so,', ["a"]),
        ('For the 9" tin: {"a": "x"} ok', {"a": "x"}),
        ('{"a": "x"} like {"a": ?} does\nA 5" nail', {"a": "x"}),
        ('So {x = {"a": 1}} there', ParseError),
        ('So {x y z w: {"a": 1}} there', ParseError),
        ('x = {"a": 1}}', A),
        ('So [x = {"a": 1}] there', A),
        ('Result: {"a": 1}}', A),
        ('{"a": 1}]', A),
        ('  {"a": 1}}', A),
        ('So:\n  {"a": 1}]', A),
        ('Result: ["a"]]', ["a"]),
        ('The JSON for "Dune": {"a": 1}', A),
        ('callback({"a": 1})', A),
        ('Some item(s, {"a": 1} among them, fit', A),
        ('```\nSet:\n  x = {"a": 1}\n```\n```json\n{"a": 1}\n```', A),
        ('```js\n  x = {"a": 1}\n```', A),
    ],
)
def test_a_root_is_a_fragment_only_if_both_sides_say_so(text, expected):
    check(text, expected)


def test_a_closer_of_the_prose_is_no_repair():
    check('[see {"a": 1}]', A, repair=False)
    check('{"a": 1}]', ParseError, repair=False)


@pytest.mark.parametrize(
    "text",
    [
        'Here: {"a": ?, "b": "x\\"}",\n{"d": 1}\n}',
        'Here: {"a": ?, "b": "}",\n{"d": 1}\n}',
        'Here: {"a": ?, (b)\n{"d": 1}\n}',
        'Here: {"a": ?, "b": "x</think>{}"}',
        'Here: {"a": ?}\nx "y"]',
    ],
)
def test_a_broken_document_hides_its_parts_and_keeps_its_first_fault(text):
    with pytest.raises(ParseError) as raised:
        parse(text)
    assert raised.value.pos in (text.index("?"), text.index("?") + 1)


@pytest.mark.parametrize("broken", ['{"a": ?}', '{"a": ?, "b": "[x]"}'])
def test_a_broken_document_ends_where_it_balances(broken):
    check(f'Like {broken}\n{{"a": 1}}', A)
