"""A guess stands only while nothing contradicts it."""

import ast
import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from support.reading import parse, spelled

import partialjson as pj

FAR = " " * 130

# Each is refused for its cause. Its near miss has the same guess, and no contradiction.
CONTRADICTED = [
    ('{"a": ["x "y" z"\n```', '{"a": ["x y z"\n```', "rest on another"),
    ('{"a": [red}', '{"a": ["red"}', "rest on another"),
    ('["Hi", Dear Sam, Kim"]', '[1, Dear Kim"]', "rest on another"),
    ('[{"n": 1}, x, {"n": 2}]', '["n", x, {"n": 2}]', "a remark"),
    ('[1,\n[1, 2]\n```', '[0,\n[1, 2]\n```', "do not balance"),
    ('{"a": 1, "b":\n{"a": 1, "b": 2}\n```', '{"a": 0, "b": {"a": 1}\n```', "do not balance"),
    ('[[1, 2, [3, 4]]\n```', '[[1, 2], [3, 4]\n```', "do not balance"),
    ('[{"a": {}, "b": 2}, {"a": {"x": 3, "b": 4}]',
     '[{"a": {}, "b": 2}, {"b": 3, "a": {"x": 3, "b": 4}]', "do not balance"),
    ('{"a" 1 "b": 2}', '{"a" 1, "b": 2}', "rest on another"),
    ('{"a": "x "y"\n"b": 1}', '{"a": "x "y" z"\n"b": 1}', "mistyped"),
    ('{"a": "x "y" z,\n"b": 1}', '{"a": "x y z,\n"b": 1}', "rest on another"),
    ('["f(", x]', '["f()", x]', "may not have ended"),
    ('["x =", y]', '["", y]', "may not have ended"),
    ('["\\"a"\n"b"]', '["a 27\\" tv"\n"b"]', "may not have ended"),
    ('[{"o": {"k": 7, "k": 1}, {"k": 2}]', '[{"o": {"k": 7, "j": 1}, {"k": 2}]', "repeated"),
    ('{"a": [1}, "b": 2, "b": 3}', '{"a": [1}, "b": 2, "c": 3}', "repeated"),
    ('{"a": "x "y" z", "a": 2}', '{"a": {"k": "x "y" z"}, "a": 2}', "repeated"),
    ('{"a": 1, "a": 2}}', '{"a": 1, "a": 2,}', "repeated"),
    ('{\n "o": {\n  "a": 1,\n "p": 2\n}\n```', '{\n "o": {\n  "a": 1,\n  "p": 2\n}\n```', "indent"),
    ('{\n "o": {"a": 1,\n "p": 2\n}\n```', '{\n "o": {"a": 1,\n  "p": 2\n}\n```', "indent"),
    ('{\n "o": {\n  "a": 1},\n  "p": 2\n }\n}',
     '{\n "o": {\n  "a": 1},\n "p": 2\n}\n}', "indent"),
    ('{\n "a": [1},\n "o": {\n  "b": 1,\n "p": 2}}',
     '{\n"a": [1},\n"o": {\n"b": 1,\n"p": 2}}', "indent"),
    ('{\n "a":\n  1\n ]\n}', '{\n "a": [\n  1\n ]\n ]\n}', "indent"),
    ('[\n 1,\n  2\n ]\n]', '[\n [\n  [\n   2\n  ]]\n ]\n]', "indent"),
    ('{"a": [1}, "b": [2]\n```', '{"a": [1}, "b": [2]}', "do not balance"),
    ('[{"a": 1, {"b": 2}}]', '[{"a": 1, {"b": 2, {"c": 3}]', "do not balance"),
    ('{"a": [1}' + FAR + ', "b": 2}', '{"a": [1} , "b": 2}', "Too little"),
    ('{"a": "x' + FAR + '\n}', None, "mistyped"),
    (r'["C:\temp", "D:\Work"]', r'["D:\Work", "C:\temp"]', "earlier escape"),
    (r'["\x41 \d"]', r'["isn\'t \d"]', "earlier escape"),
    ('[\n "x = [", # a\\n]",\n "b"]', '[\n "x", # say "a",\n "b"]', "comment ends as a string"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "near_miss", "cause"), CONTRADICTED)
def test_a_contradicted_guess_is_refused(text, near_miss, cause):
    with pytest.raises(pj.AmbiguousError, match=cause):
        parse("```json\n" + text)
    assert near_miss is None or parse("```json\n" + near_miss)


def test_indentation_picks_among_the_readings_of_a_closer():
    text = '{\n "o": {\n  "a": [\n   1\n  },\n%s"b": 2\n%s}'
    assert parse(text % ("  ", " }\n")) == {"o": {"a": [1], "b": 2}}
    assert parse(text % (" ", "")) == {"o": {"a": [1]}, "b": 2}


def test_lines_that_start_no_member_say_nothing_of_the_nesting():
    text = '{\n "o": {\n  "a":\n 1\n , "c": 3,\n // note\n  "b": [2}\n}'
    assert parse(text) == {"o": {"a": 1, "c": 3, "b": [2]}}


def test_a_rule_changes_nothing():
    """`Context` and `Guesses` keep state; a rule only returns a verdict."""
    rules = Path(pj.__file__).parent / "core" / "repair"
    files = [f for f in rules.glob("*.py") if f.stem not in ("context", "guesses", "verdict")]
    assert len(files) > 10
    for file in files:
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Attribute):
                assert isinstance(node.ctx, ast.Load), file.name
                assert node.attr not in ("builder", "source", "starved"), file.name


STRINGS = [
    "Bergen",
    "Lee, Ann",
    "",
    'a "quoted" word',
    'f("x", [1])',
    "E:\\logs\\",
    "one\ntwo",
    "9:15",
]
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[][{},:]')


def random_value(rng, depth):
    if depth == 0 or (depth < 3 and rng.random() < 0.5):
        return rng.choice([*STRINGS, 3, -41, 2.5, True, None])
    parts = [random_value(rng, depth - 1) for _ in range(rng.randint(1, 3))]
    return parts if rng.random() < 0.4 else dict(zip(rng.sample("abcdefgh", 3), parts))  # noqa: B905


def damage(rng, text):
    """Drop or mistype one structural character, or lose the backslash of one escape."""
    places = [i for m in TOKEN.finditer(text) for i in (m.start(), m.end() - 1) if i > 0]
    if "\n" not in text:  # `[1, 2]]` has an extra closer as likely as it lacks an opener
        places = [i for i in places if text[i] != "["]
    i = rng.choice(places + [m.start() for m in re.finditer(r'\\["\\]', text)] * 3)
    other = {"]": "}", "}": "]", ",": ",,", ":": "::", '"': "'"}.get(text[i], "")
    return text[:i] + rng.choice(["", other]) + text[i + 1 :]


@pytest.mark.parametrize(("indent", "most_wrong"), [(2, 0.002), (None, 0.01)])
def test_one_random_fault_is_mended_or_refused(indent, most_wrong):
    rng, tally = random.Random(indent or 0), Counter()
    while tally.total() < 3000:
        value = random_value(rng, 3)
        text = damage(rng, json.dumps(value, indent=indent))
        try:
            json.loads(text)
        except ValueError:
            try:
                tally[spelled(pj.loads(text)) == spelled(value)] += 1
            except pj.ParseError:
                tally["refused"] += 1
    assert tally[False] <= most_wrong * tally.total()
    assert tally[True] >= 0.4 * tally.total()
