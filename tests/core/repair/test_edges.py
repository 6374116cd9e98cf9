"""For each condition in a repair rule, an input that is read otherwise without it."""

import json

import pytest
from support.reading import parse, spelled

import partialjson as pj
from partialjson import AmbiguousError as Unclear
from partialjson import ParseError as Broken
from partialjson import TruncatedError as Cut
from partialjson.core.repair.latex import may_hold_latex

VALID = object()  # it is read as `json.loads` reads it

# `⏎` stands for a line break. An error is of exactly that class.
# fmt: off
BRACKETS = [
    ('{"a": [1, [2]]⏎```', {"a": [1, [2]]}),
    ('[{"a": {}, "b": 2}, {"a": {"a": 3, "b": 4}]', Unclear),
    ('[{"k": 1}, [{"k": 2}⏎```', [{"k": 1}, [{"k": 2}]]),
    ('{"a": [1]], "b": 2}}', Unclear),
    ('{{"a": 1,}}', {"a": 1}),
    ('{"x": {{"a": 1,}}, "y": [2]}', {"x": {"a": 1}, "y": [2]}),
    ('{"x": {{"a": 1}}, "y": 2⏎```', Unclear),
    ('{{"x": {{"a": 1}}, "y": [2}, "z": 3}}', {"x": {"a": 1}, "y": [2], "z": 3}),
    ('{{"x": {{"a": 1}}, "y": 2⏎```', {"x": {"a": 1}, "y": 2}),
    ('{{"a": 1}, 2}', Broken),
    ('{{"a": 1} {"b": 2}}', Broken),
    ('{{{"a": 1}}}', Broken),
    ('[{{{"a": 1}}}]', Broken),
    ('{"a": [1}]}]}]}]', {"a": [1]}),
    ('[[[1}, 2], 3]', [[[1], 2], 3]),
    ('[{"a": 1]: 2]', Unclear),
    ('[{"a": 1],', Broken),
    ('[{"a": 1], ]', Broken),
    ('{"a": [1} "b"', Broken),
    ('{"a": [1} [2]', Broken),
    ('{⏎ "a": {⏎   "b": [1}, "c": 2}', {"a": {"b": [1]}, "c": 2}),
    ('{⏎  "a": [1},⏎"b": 2}', {"a": [1], "b": 2}),
    ('{"a":⏎  [⏎   1⏎  },⏎"b": 2}', {"a": [1], "b": 2}),
    ('{⏎   "a": [[1⏎     ,2⏎    }, 3]}', {"a": [[1, 2], 3]}),
    ('["a "b" [c", 1, 2⏎```', Unclear),
    ('["a "b" c]d", 1, 2⏎```', Unclear),
]
SEPARATORS = [
    ('{"a "b"⏎ c": 1}', Broken),
    ('{"a: b "c" d": 1}', Broken),
    ('{"a "b, c" d": 1}', Broken),
    ('{"a"b" c": 1}', Broken),
    ('{"a "-b" c": 1}', Broken),
    ('[[1, [2]] [3]]', [[1, [2]], [3]]),
    ('["a" ["b"]]', ["a", ["b"]]),
    ('[{"a": 1⏎{"b": 2}]', Broken),
    ('{"a: " 1}', Broken),
    ('{"a: " : 1,}', {"a: ": 1}),
    ('{"k": 1, é⏎é": 1}', Broken),
    ('{"k": 1, ""é": 1}', Broken),
    ('{"a" b}', Broken),
    ('[1⏎+2]', [1, 2]),
    ('[1 +2]', Broken),
    ('[[1] -2]', Broken),
    ('{"a" -2}', {"a": -2}),
    ('{"a": [1}, b: 2}', {"a": [1], "b": 2}),
    ('{"a": 1 #note,⏎}', {"a": 1}),
    ('[0, #a1⏎1, #note⏎2]', [0, 1, 2]),
    ('{"a": #fff⏎}', {"a": "#fff"}),
    ('{"a": #tag}', {"a": "#tag"}),
    ('[1, # 5" wide⏎2]', [1, 2]),
    ('~~~⏎[1, 2⏎~~~', [1, 2]),
]
QUOTES = [
    ('["it’s", """a “b"""]', ["it’s", "a “b"]),
    ('{"""a""": 1}', Broken),
    ("{'a': 'x ' y', 'b':'c'}", {"a": "x ' y", "b": "c"}),
    ("{'k': 1, ''a': 1}", Broken),
    ('{"a": """${x}"""}', {"a": "${x}"}),
    ('{"a": `x``, "b": 1}', Cut),
    ('{"a": "„x „y“ z", „b": 1}', Unclear),
    ('{"a": "„x „y“ z", mehr"}', {"a": '„x „y“ z", mehr'}),
    ('{"k": 1, "a”, "b": 1}', Broken),
    ('["a”, "b": 1]', Unclear),
    ('{"a": "x”; "b": 1 y"}', {"a": 'x”; "b": 1 y'}),
    ('''{"a": "x”, 'b': 1"}''', VALID),
    ('{"a": "x”, ", ": ": 1}', VALID),
    ('{"a": "x”, ",":":1}', VALID),
    ('{"a": "x”, "}\n"b": 1', Unclear),
    ('{"a": "sep=", ", end"}', {"a": 'sep=", ", end'}),
    ('["v1", two]', ["v1", "two"]),
    (r'{"a": "f("x") + "\n}" y"}', {"a": 'f("x") + "\n}" y'}),
    ('{"a": ["x" }', {"a": ["x"]}),
    ('{"a": ("x", "y" )}', {"a": ["x", "y"]}),
    ('{"a": "f("x") + "]" y"}', {"a": 'f("x") + "]" y'}),
    ('{"a": "x"，y"}', Unclear),
    ('{"a": "f(" // c⏎}', {"a": "f("}),
    ('{"a": "x"// c⏎}', {"a": "x"}),
    ('{"a": "see "#1" now"}', {"a": 'see "#1" now'}),
    ('[["x "y" z"] , ["a "b" c"] [1]]', [['x "y" z'], ['a "b" c'], [1]]),
    ('[["x "y" z"]', Cut),
    ('["a"1 b" c"]', ['a"1 b" c']),
    ('["a "1, b" c"]', ['a "1, b" c']),
    ('["it is 5" 3 times"]', ['it is 5" 3 times']),
    ('{a: "say "b: c" now"}', {"a": 'say "b: c" now'}),
    ('{a: "a 5" nail"}', {"a": 'a 5" nail'}),
    ('{"a": "v1", ', Cut),
    ('{"a": "v1",, "b": 2}', {"a": "v1", "b": 2}),
    ('{"a": "v1",⏎```', Cut),
    ('{"a": "v1", ...}', Cut),
    ('{"a": "v1", …}', Cut),
    ('{"a": "v1", b: "x"}', {"a": "v1", "b": "x"}),
    ('{"a": "v1", "b" 2}', {"a": "v1", "b": 2}),
    ('{"a": "5" by 6", "7" long"}', {"a": '5" by 6", "7" long'}),
    (r'{"a": "\"v1", "v2\" x"}', Unclear),
    (r'["\"f(", "b"]', VALID),
    ('["f("a") + ", ".join(x)"]', ['f("a") + ", ".join(x)']),
    ('{"a": "x" + y + "z"}', Unclear),
    ('{"a": "x" + y" z"}', Unclear),
    ('{"a": "x"; y" z"}', Unclear),
    ('{"a": "5"; 6" x"}', {"a": '5"; 6" x'}),
    ('{"a": ("f("x") y", 1)}', {"a": ['f("x") y', 1]}),
    ('{"a": "} { "x" y"}', {"a": '} { "x" y'}),
    ('{"a": "} "x": y"}', Unclear),
    ('{"a": "p, "x": y"}', Unclear),
    ('{"a": "set "x": y"}', {"a": 'set "x": y'}),
    ('{"a": "" x"}', {"a": '" x'}),
    ("{'a': 'd['k'] x'}", {"a": "d['k'] x"}),
    ("{'a': 'f('a', 'b') x'}", {"a": "f('a', 'b') x"}),
    ('{"a": "say "hi " now"}', {"a": 'say "hi " now'}),
    ('{"a": "x "y" {z}', Cut),
    ('{"a": "x "y" z] w', Cut),
    (r'{"a": ""x\" y"}', Unclear),
    (r'["\"x",⏎ \"y\" z"]', Unclear),
    (r'["\"x\", "y\" z"]', Unclear),
    (r'["\"x\" or "y\" z"]', ['"x" or "y" z']),
    ('{"a": "v1", "it"s": 2}', Broken),
    ("{'a': 'x'y', ''b': 1}", Unclear),
    ("['f('x', 'y') z']", ["f('x', 'y') z"]),
    ('{"a": Note: see below"}', {"a": "Note: see below"}),
    ('{"k": 1, """a": 1}', Broken),
    ('{"a": "„x „y" z", mehr"}', {"a": '„x „y" z", mehr'}),
    ('{"a": "x" ⏎ b: 1}', {"a": "x", "b": 1}),
    ('{"a": "v1",' + " " * 130 + '"b": 1}', VALID),
    ("{'a': 'f()'x' y'}", {"a": "f()'x' y"}),
    ('{"a": "v1", "b"1}', {"a": "v1", "b": 1}),
    ('{"a": "x "y" z", "b"c": 1}', Unclear),
    ('["x "y" z",⏎```', Cut),
]
RAW_LINES = [
    ("""{"c": "  'a': 1,⏎  'b': 2", "n": 1}""", {"c": "  'a': 1,\n  'b': 2", "n": 1}),
    ('{"c": "a,⏎\\"b\\": 2", "n": 1}', {"c": 'a,\n"b": 2', "n": 1}),
    ("{'c': 'a,⏎'n': 1}", {"c": "a", "n": 1}),
    ('{"k": 1, "a⏎}⏎```', Cut),
    ('["x,⏎"y"; "z" w"]', ['x,\n"y"; "z" w']),
    ('["x,⏎ab]"]', ["x,\nab]"]),
    ('{"a": "x,\t"b": 1 y"}', Unclear),
    ('{"k": 1, "a,⏎"b": 1}', Broken),
    ('{"a": "{x,⏎"b": 1}"}', {"a": '{x,\n"b": 1}'}),
    ('["x⏎"b": 1 y"]', Unclear),
    ('{"a": "x⏎y⏎}', Cut),
    ('{"a": "⏎}', Cut),
    ('{"a": "x⏎y,⏎"b": 1}', {"a": "x\ny", "b": 1}),
    ('{"a": "x,⏎"y", "z" w"}', {"a": 'x,\n"y", "z" w'}),
    ('["x,⏎y"]', ["x,\ny"]),
    ('["x,⏎"]', ["x,\n"]),
    ('["x,⏎", "]"]', ["x,\n", "]"]),
    ('["x,⏎"y"]', ["x", "y"]),
    ('["x,⏎"y" "z" w"]', ['x,\n"y" "z" w']),
    ('["x,⏎"y", he said"]', ['x,\n"y", he said']),
    ('{"a": "x⏎, "b": 1}', Unclear),
    ('[{"a": "x⏎}; "b": 1}]', Unclear),
    ('{"a": "x⏎}⏎```', {"a": "x"}),
    ('{"a": "x⏎}⏎y"}', {"a": "x\n}\ny"}),
]
ESCAPES = [
    (r'["\begin{matrix} 1\\-2"]', [r"\begin{matrix} 1\\-2"]),
    (r'["\d\\x y"]', [r"\d\x y"]),
    (r'["a \\\ b"]', [r"a \\ b"]),
    (r'["\\\host"]', [r"\\host"]),
    (r'["\\\(x"]', Unclear),
    (r'["a\\\d"]', Unclear),
    (r"['\xc3\xa9']", ["Ã©"]),
    (r'["\x41\x42", "caf\xe9"]', ["AB", "café"]),
    (r"""["echo 'it'\''s'"]""", [r"echo 'it'\''s'"]),
    (r'["a \x64"]', ["a d"]),
    (r'["bin\x86"]', [r"bin\x86"]),
    (r"['a\\ b \d']", ["a\\ b \\d"]),
    (r'["5\", "b"]', Unclear),
    (r'["\d", "C:\tmp", "AC:\tmp", "_C:\tmp", "1:\tmp"]',
     ["\\d", "C:\\tmp", "AC:\tmp", "_C:\tmp", "1:\tmp"]),
    (r'["\"\x41\""]', ['"\\x41"']),
    (r'["C:\\a\", "b"]', ["C:\\a\\", "b"]),
    (r'["\d", "C:\tab"]', ["\\d", "C:\\tab"]),
    (r'["a\\ b \d"]', ["a\\ b \\d"]),
    (r'["up 5\", "b" x"]', Unclear),
    (r'["a\09"]', ["a\\09"]),
    ('["a\\\rb"]', ["ab"]),
    (r'["C:\\a\" b", "C:\/x \d"]', ['C:\\a" b', "C:/x \\d"]),
    (r'["C:\Dir\"x\" y"]', ['C:\\Dir"x" y']),
    (r"""['C:\Dir\"x', 'it\'s']""", ['C:\\Dir"x', "it's"]),
    (r"['C:\Dir\', 'x']", ["C:\\Dir\\", "x"]),
    (r"""['C:\Dir\", 1']""", ['C:\\Dir", 1']),
    (r'{"a": """C:\Dir\", "b": 1"""}', {"a": 'C:\\Dir", "b": 1'}),
    (r'{"C:\Dir\", \"x": 1}', {'C:\\Dir", "x': 1}),
    (r'["\"C:\Dir\", 1"]', ['"C:\\Dir", 1']),
    (r'["5\", "b" c"]', Unclear),
    (r'["C:\temp\", x1"]', VALID),
    (r'["C:\temp\", ", "x"]', VALID),
    (r'["C:\temp\" , "x"]', ["C:\\temp\\", "x"]),
    (r'["\\a\\ b \d"]', ["\\a\\ b \\d"]),
    (r'["\fine \d", "\fNext \d"]', ["\\fine \\d", "\fNext \\d"]),
    (r'["\\a\bc\d"]', ["\\a\\bc\\d"]),
    (r'["\\ab cd \d"]', ["\\ab cd \\d"]),
    (r'["\\ab\( \d"]', ["\\ab\\( \\d"]),
    (r'["\\ab\x41"]', ["\\abA"]),
    (r'["\\ab\xyz", "\\ab\d12"]', ["\\\\ab\\xyz", "\\\\ab\\d12"]),
    (r'["\d", "\\ab\new"]', ["\\d", "\\ab\new"]),
    (r'["C:\Dir\r\n", "C:\Dir\n x"]', ["C:\\Dir\r\n", "C:\\Dir\n x"]),
    (r'["C:\Dir\n- x"]', ["C:\\Dir\n- x"]),
    (r'["\d", "x\beta\nwhere"]', ["\\d", "x\\beta\nwhere"]),
    (r'["\d", "Q:\nwhy", "see C:\temp"]', ["\\d", "Q:\nwhy", "see C:\\temp"]),
    (r'["\d", "in x:\n\d", "in x:\na b", "in x:\na\(", "in x:\na\nb"]',
     ["\\d", "in x:\n\\d", "in x:\na b", "in x:\na\\(", "in x:\na\nb"]),
    (r'["a\tb\(x", "a\tb\d("]', ["a\tb\\(x", "a\tb\\d("]),
    (r"""['f(\'\x41', "\"a\_b\""]""", ["f('A", '"a_b"']),
    (r"""['C:\new\x41']""", ["C:\\new\\x41"]),
    (r"""['C:\new\x80']""", ["C:\new\x80"]),
    (r'["C:\new\x00"]', ["C:\new\0"]),
    (r"""["a\''", "'\'a"]""", ["a''", "''a"]),
    ('["a\\\u2028b\\\u2029c\\⏎⏎d"]', ["abc\nd"]),
    (r'["\U0000d800 \01"]', ["\\U0000d800 \\01"]),
    (r'["x\to\infty", "\d\timesA"]', ["x\\to\\infty", "\\d\timesA"]),
    (r'["a\/b\tc\rd\ne",]', ["a/b\tc\rd\ne"]),
]
WORDS = [
    ('{_id: 1}', {"_id": 1}),
    ('{"a": red # note⏎}', {"a": "red"}),
    ('{"k": [data]}', {"k": ["data"]}),
    ('[+1 "a"]', [1, "a"]),
    ("[0, +1,234]", [0, 1, 234]),
    ('{"a": .e5}', Broken),
    ('{"a": 12: 30}', Broken),
    ('{"a": at 12:30, "b": x b:c}', Broken),
    ('{"a": x,123}', Broken),
    ('{"a": 1 /x}', Broken),
    ("[0, 1 #2⏎]", [0, 1]),
    ("[0, 0XE1, 1E2, +1E2]", [0, 225, 100.0, 100.0]),
    ('{"a": e5, "b": 1.e5}', {"a": "e5", "b": 100000.0}),
    ('{"a": etc.}', {"a": "etc."}),
    ('{"a": 1, "b": x1⏎```', Cut),
    ('["a", ...more]', Cut),
    ('["a", and so on…]', Cut),
    ("{\"k\": 1, a': 2}", {"k": 1, "a": 2}),
    ('{"a": x: 1}', Broken),
    ('{"a": x y:1}', Broken),
    ("{\"a\": x', \"b\": 1}", Unclear),
    ('{"a": 1 #2⏎}', {"a": 1}),
    ('{"a": x #y⏎}', Broken),
    ('{"a": x //2⏎}', {"a": "x"}),
    ("[0, 1,234]", [0, 1, 234]),
    ('{"a": 1 2: 3}', {"a": 1, "2": 3}),
    ('{"a": 1 $b}', Broken),
    ('{"k": 0, 1": 2}', {"k": 0, "1": 2}),
]
# With `extract=False`, where a root may be a scalar.
ROOTS = [
    ("+5", 5),
    ("word ", Broken),
    ("1 2", Broken),
    ("]", Broken),
    ('1 # x"⏎', 1),
    ('"a "b" c}', Broken),
    (r'"C:\Dir\", 1"', 'C:\\Dir", 1'),
    ('"a⏎', Cut),
    ('"a,⏎"b"]', Broken),
]
# fmt: on


def check(text, expected, **options):
    text = text.replace("⏎", "\n")
    if isinstance(expected, type):
        with pytest.raises(pj.ParseError) as raised:
            parse(text, **options)
        assert raised.type is expected
    else:
        value = json.loads(text.removeprefix("```json")) if expected is VALID else expected
        assert spelled(parse(text, **options)) == spelled(value)


@pytest.mark.parametrize(
    ("text", "expected"), BRACKETS + SEPARATORS + QUOTES + RAW_LINES + ESCAPES + WORDS
)
def test_in_a_fence(text, expected):
    check(text if text.startswith("~") else "```json\n" + text, expected)


@pytest.mark.parametrize(("text", "expected"), ROOTS)
def test_as_the_whole_input(text, expected):
    check(text, expected, extract=False)


def test_options_and_layout_that_a_rule_heeds():
    check('{"a": "x⏎}⏎```⏎y"}', {"a": "x\n}\n```\ny"})
    check('```\n{"a": "v1",⏎```', {"a": "v1"}, allow_truncated=True)
    check("[.5]", Broken, repair=False, extract=False)
    check("+5", pj.NoJSONError)
    check("...", Cut, extract=False, allow_truncated=True)
    check('{"a": "x”, "', Cut, repair=False)
    for end in ("\\", "\\u", "\\ud"):
        check('["a\\ud83c' + end, ["a"], allow_truncated=True)
    check('["a\\ud83cx', ["a\ufffdx"], allow_truncated=True)


LATEX = [r"\frac", r"\beta", r"\\\frac", r"$\theta$", r"\\(\rho\\)", r"\\[\neq\\]", r"\text{a}"]
NO_LATEX = [r"x\\frac", r"\fracA", r"\neq", r"\times", r"$a\nb$"]


@pytest.mark.parametrize("string", LATEX + NO_LATEX)
def test_the_quick_test_for_latex(string):
    text = f'["{string}"]'
    assert may_hold_latex(text) is may_hold_latex(text.encode()) is (string in LATEX)
    assert (parse(text) != json.loads(text)) is (string in LATEX)
