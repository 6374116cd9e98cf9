import pytest
from support.reading import check

from partialjson import NoJSONError, ParseError, TruncatedError

A = {"a": 1}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Its position.
        ('So [ "a"] it is', ["a"]),
        ('He wrote "[ [1], [2]]" here', [[1], [2]]),
        ('Use f(x)["a"] here', NoJSONError),
        ("json{a: b, c: 1}", {"a": "b", "c": 1}),
        ('```json\nSee [x]: {"a": 1}\n```', A),
        ('{"a": 1} [2, 3]', A),
        # What introduces it.
        ("It seems `[1, 2]` fits", [1, 2]),
        ("**Paris**[1, 2] is big", NoJSONError),
        ("Paris<sup>[1]</sup>", NoJSONError),
        ("Let me see\n\n[2, 3]", [2, 3]),
        ("Given: [2, 1]. Also see [4, 5].", [2, 1]),
        ("结果是[1, 2]", [1, 2]),
        # How it opens.
        ('So {"a\n?}', TruncatedError),
        ('So {"a" ?} there', ParseError),
        ('So {"a", "b": 1} there', ParseError),
        ("So {", TruncatedError),
        ("So [", TruncatedError),
        ('So {\\"a\\": 1} there', A),
        ('So [\\"a\\"] there', ["a"]),
        ('So \\frac{\\alpha}{2} is {"a": 1}', A),
        ("So [(1, 2)] there", [[1, 2]]),
        ("So [[1] [2]] there", [[1], [2]]),
        ("So [[[1]], [2]] there", [[[1]], [2]]),
        ('[`say "hi"`]', ['say "hi"']),
        ('[<|"|>x<|"|>]', ["x"]),
        ("[`len`](https://example.org)", NoJSONError),
        ("[ ] to do", NoJSONError),
        (f"It is [{'1' * 200}]", [int("1" * 200)]),
        ("Here: [\n a, b]", ["a", "b"]),
        ("Here: [ // one\n 1]", [1]),
        # Its body.
        ("{a\n: [1, 2]}", {"a": [1, 2]}),
        ("[abc", TruncatedError),
        ("[1\n2]", [1, 2]),
        ('[see "Dune" now]\n{"a": 1}', A),
        ('So [see "a": b] gives {"a": 1}', A),
        ("So [a, 'b'] there", ["a", "b"]),
        ("So [a, [1]] there", ["a", [1]]),
        ('So [Smith, p: 3] gives {"a": 1}', A),
        ("So [true, false] there", [True, False]),
        # What follows it.
        ("It is [1](https://example.org)", NoJSONError),
    ],
)
def test_bracket(text, expected):
    check(text, expected)
