import math

import pytest
from support.reading import parse, repair_kinds, spelled

import partialjson as pj

MENDED = [
    # Separators and comments.
    ("[1 2\n3,,4,]", [1, 2, 3, 4]),
    ('{"a": 1 "b": [2] c: true d: 4}', {"a": 1, "b": [2], "c": True, "d": 4}),
    ('[[204] "a1" null {"b": 1}]', [[204], "a1", None, {"b": 1}]),
    ('[[true}, {"b": 1}]', [[True], {"b": 1}]),
    ('{"a": 1"b": 2}', {"a": 1, "b": 2}),
    ('{"a"：1，\u3000"b"：[1，2]}', {"a": 1, "b": [1, 2]}),
    ('{/* a */ "a" /* b */ : /** c **/ 1/* d */, # e\n "b": 2// f\n}', {"a": 1, "b": 2}),
    ("[\n #ai,\n #ml\n, # note\n #a0c4ff\n]", ["#ai", "#ml", "#a0c4ff"]),
    ("[1, #note here\n 2, // ...\n]", [1, 2]),
    ('{"a": x y // why\n}', {"a": "x y"}),
    ('{"a" 1, "b""x", "c"true, "d" {"e" [2]}}', {"a": 1, "b": "x", "c": True, "d": {"e": [2]}}),
    ('{"a"::1, "b": : "x", "c" = 2, "d" => [], e=3}', {"a": 1, "b": "x", "c": 2, "d": [], "e": 3}),
    ('{\u200e"a"\u2060:\xad[1\u200d, true\u200f]}', {"a": [1, True]}),
    # Words.
    ("[U.S., R & D, C++, N/A, Done!, ann@x.org]", "U.S.|R & D|C++|N/A|Done!|ann@x.org".split("|")),
    ("[v1.2, user_12, 3/4/2020, http://x/?a=b]", ["v1.2", "user_12", "3/4/2020", "http://x/?a=b"]),
    ("{\n a: one\n b: two\n}", {"a": "one", "b": "two"}),
    ("[NaN, -Infinity, undefined, TRUE, None]", [math.nan, -math.inf, None, True, None]),
    ('{"a": (), "b": (1,), "c": ("x", (2, 3))}', {"a": [], "b": [1], "c": ["x", [2, 3]]}),
    ("{$id: 1, first name: 2, 3: 4, a/b: 5}", {"$id": 1, "first name": 2, "3": 4, "a/b": 5}),
    (r"{caf\u00e9: 1, max\_n: 2, é́: 3}", {"café": 1, "max_n": 2, "é́": 3}),
    ("{1:2,300:4}", {"1": 2, "300": 4}),
    (
        '{"a": 3 days, "b": true story, "c": don\'t}',
        {"a": "3 days", "b": "true story", "c": "don't"},
    ),
    ('{"a": 2024-01-02 10:30:00, "b": 12:30}', {"a": "2024-01-02 10:30:00", "b": "12:30"}),
    ('{"a": /usr/bin, "b": ~/x~1, "c": 50%}', {"a": "/usr/bin", "b": "~/x~1", "c": "50%"}),
    (
        "{type: string, 挨拶: どうも。, c: tree}",
        {"type": "string", "挨拶": "どうも。", "c": "tree"},
    ),
    ("[apple, pear]", ["apple", "pear"]),
    ("[0x1F, -0xa, 5., +.5e1, 1_0.2_5]", [31, -10, 5.0, 5.0, 10.25]),
    ('{"a": -1,204.50, "b": 12,345}', {"a": -1204.5, "b": 12345}),
    (
        '{"a": $1,200, "b": [$1,200, $3], "c": Apt #5\n}',
        {"a": "$1,200", "b": ["$1,200", "$3"], "c": "Apt #5"},
    ),
    ('{"a": −5, "b": [１２、3\n-4]}', {"a": -5, "b": [12, 3, -4]}),
    # Brackets.
    ('[{"a": 1, {"a": 2}]', [{"a": 1}, {"a": 2}]),
    ('{"a": [1, 2]], "b": 2}', {"a": [1, 2], "b": 2}),
    ('[{"a": 1}}, {"b": 2}]', [{"a": 1}, {"b": 2}]),
    ('{"a": [1, 2}, "b": 3}', {"a": [1, 2], "b": 3}),
    ('[{"a": 1], {"b": 2}]', [{"a": 1}, {"b": 2}]),
    ('{"a": [{"b": 1]}}', {"a": [{"b": 1}]}),
    ('{"a": [1]}]}', {"a": [1]}),
    ('{"a": [1,}', {"a": [1]}),
    ('{"a": {"b": [1}, "c": 2}', {"a": {"b": [1]}, "c": 2}),
    ('{{"a": {"b": {{}}}}}', {"a": {"b": {}}}),
    ('```json\n{"a": [1, 2\n```', {"a": [1, 2]}),
    ('```json\n{"a": "x"```', {"a": "x"}),
    ('{{"a": {"b": 1}}', {"a": {"b": 1}}),
    ('[{{"a": 1}, {"a": 2}]', [{"a": 1}, {"a": 2}]),
    ('{\n {\n  "a": 1\n }\n}', {"a": 1}),
    # Several at once.
    (
        "Sure!\n```json\n{\n  rows: [\n    {'id': 1_000, 'ok': True,},  // first\n"
        '    {"id": 2 "note": "a "b" c"}\n  ],\n  path: "D:\\Work\\new"\n```\nDone [1].',
        {"rows": [{"id": 1000, "ok": True}, {"id": 2, "note": 'a "b" c'}], "path": "D:\\Work\\new"},
    ),
]

REFUSED = [
    ('{"a": , "b": 1}', "Expected a value"),
    ('{"a": }', "Expected a value"),
    ('{"a": 5 + 3}', "Expected ','"),
    ('{"a": <int>}', "Expected a value"),
    ('{"a": f(x)}', "Expected ','"),
    ('{"a": 1, {"b": 2}}', "Expected a key"),
    ('{"a": 1,5}', "Expected ':'"),
    ('{"a": 1,204x}', "not a JSON value"),
    ('{"a": true.}', "not a JSON value"),
    ("{'a': [u'x', u'y']}", "not a JSON value"),
    ('[{"a": 1, {"b": 2}}]', "do not balance"),
    ('```json\n{\n "o": {\n  "a": 1,\n "p": 2\n}\n```', "do not balance"),
    ('{"a": tru}', "not a JSON value"),
    ('{"a": 1e}', "not a JSON value"),
    ('{"a": -}', "not a JSON value"),
    ('{"a": u"x"}', "not a JSON value"),
    ("{'a': b'x'}", "Expected|not a JSON value|ends before"),
    ('{"a": 007}', "leading zero"),
    ('{"a": [1,000]}', "leading zero"),
    ('{"a": [1 apple]}', "rest on another"),
    ('{"query": query}', "variable or a type"),
    ('{"age": int}', "variable or a type"),
    ("{«a»: 1}", "not a key"),
    ('[1. "Mix", 2. "Bake"]', "belong to a list"),
    ('{"box": 100,200]}', "belong to a list"),
    ('["x" [1], "y" [2]]', "Expected ','"),
    ("{a: x b: 2}", "not a JSON value"),
    ('{"a": (3)}', "parentheses"),
    ('{"a": [1)}', "does not close"),
    ('{"a": [1}' + " " * 200 + "}", "Too little can be seen"),
    ('{{"a": 1}, {"b": 2}}', "second '}'"),
    ('{"a": [{"b": [1]], "c": 2}]}', "do not balance"),
    ('{"a": {"b": 1}}, "c": 2}', "too early"),
    ('{"a": 1}}, "c": 2}', "too early"),
    ('{"a": 1}"c": 2}', "too early"),
    ('{"a": 1}\n"c": 2}', "too early"),
    ('{"a": 1}, // more\n "c": 2}', "too early"),
    ("{a: 1}, c: x}", "too early"),
    ('["a"], "b"]', "too early"),
    ("[1, 2], 3]", "too early"),
    ('{"a": "f() {"} more"}', "too early"),
    ('["a["] more", "b": 1]', "too early"),
    ('{"a": 1}, "b"]', "too early"),
    ('{"a: 1, "2": 3}', "Expected ':'"),
    ('{"a": 1, "first "b": 2}', "Expected ':'"),
    ('{"a": 1, b "x"}', "Expected ':'"),
    ('{"a": ::1}', "Expected a value"),
    ('{"a":::1}', "Expected a value"),
    ('{"a": :red}', "Expected a value"),
    ('{"a": 1, b\u200bc: 2}', "not a key"),
    ('["a", 1\u200b2]', "not a JSON value"),
    ("[1\u202f234]", "not a JSON value"),
]
CODE = r"5*60|row_count|userName|data.rows|a + b|x - 1|1/3|$x|a=b|a\b|16:9|nil"
CODE += "|MAX_SIZE|x / y|10-5|0.5-1.5|true false"
CODE += "|flase|NONE|true极|12。|1.5f|0b101|true or false|1 if a else 2|2×3|「はい」|12（約）|92:71"
REFUSED += [(f'{{"a": {code}}}', "not a JSON value") for code in CODE.split("|")]

CUT_OFF = [
    ('{"amount": 12', {}),
    ('{"a": 1,', {"a": 1}),
    ('{"a": 1,2', {"a": 1}),
    ('{"a": true', {"a": True}),
    ('{"a": tr', {}),
    ('{"a": "x,', {"a": "x,"}),
    ('{"a": "\\times', {"a": ""}),
    ('["a", etc.]', ["a"]),
    ('["a", and so on]', ["a"]),
    ('{"a": 1 /* why', {"a": 1}),
    ("[1, 2, ...]", [1, 2]),
    ("[1, 2, …, 9]", [1, 2, 9]),
    ('{"a": 1, ...}', {"a": 1}),
    ('{"a": ..., "b": 1}', {"b": 1}),
    ('{"rows": [{"a": 1}, {"a": 2}', {"rows": [{"a": 1}, {"a": 2}]}),
    ('```json\n{"a": [1,\n```', {"a": [1]}),
    ('```json\n{"a": 1, "b": fa\n```', {"a": 1}),
    ('```json\n{"a": 1, "b": 3.\n```', {"a": 1}),
    ('```json\n{"a": 1, "b": 12```', {"a": 1}),
    ('{"a": 1, "b": in rev ', {"a": 1}),
    ('"abc', "abc"),
    ("'it's so }", "it's so }"),
]


@pytest.mark.parametrize(("text", "value"), MENDED)
def test_mended(text, value):
    assert spelled(parse(text)) == spelled(value)
    assert repair_kinds(text)
    with pytest.raises(pj.ParseError):
        parse(text, repair=False)


@pytest.mark.parametrize(("text", "cause"), REFUSED)
def test_refused_with_its_cause(text, cause):
    with pytest.raises(pj.ParseError, match=cause):
        parse(text)


@pytest.mark.parametrize(("text", "certain"), CUT_OFF)
def test_cut_off(text, certain):
    with pytest.raises(pj.TruncatedError, match="allow_truncated=True"):
        parse(text)
    assert parse(text, allow_truncated=True) == certain
    assert "truncated" in repair_kinds(text, allow_truncated=True)


@pytest.mark.parametrize("text", ['{"a": {"b": 1}', '{"a": {"b": 1 ', '{"a": {"b": 1} // done'])
def test_last_closers_are_added_only_when_the_model_was_done(text):
    assert parse(text, "stop") == {"a": {"b": 1}}
    for reason in (None, "length", "tool_calls"):
        with pytest.raises(pj.TruncatedError):
            parse(text, reason)


@pytest.mark.parametrize("text", ['{"a": 12', '{"a": "x', '{"a": 1,', '{"a":'])
def test_last_closers_need_a_whole_value(text):
    with pytest.raises(pj.TruncatedError):
        parse(text, "stop")


def test_a_restart_in_a_new_fence_does_not_close_the_document():
    with pytest.raises(pj.ParseError):
        parse('```json\n{"a": 1\n```json\n{"a": 1, "b": 2}\n```')


def test_repairs_say_what_and_where():
    text = "{\"a\": [1, 'x',], b: None}"
    parser = pj.Parser()
    parser.feed(text)
    assert parser.repairs == [
        pj.Repair("single_quotes", text.index("'"), ("a", 1)),
        pj.Repair("trailing_comma", text.index(",]"), ("a",)),
        pj.Repair("unquoted_key", text.index("b"), ()),
        pj.Repair("constant", text.index("None"), ("b",)),
    ]
