import pytest
from support.reading import parse, repair_kinds

import partialjson as pj

QUOTES = [
    ('{"a": "say "hi", then "bye", ok", "b": 1}', {"a": 'say "hi", then "bye", ok', "b": 1}),
    ('{"a": ""Run" she said", "b": 1}', {"a": '"Run" she said', "b": 1}),
    ('{"a": ""Run""}', {"a": '"Run"'}),
    ('{"a": "Screen 27", black", "b": 2}', {"a": 'Screen 27", black', "b": 2}),
    ('{"a": "5\'10"", "b": 2}', {"a": "5'10\"", "b": 2}),
    ('{"a": "2" x 4" board"}', {"a": '2" x 4" board'}),
    ('{"a": "line.split(",")", "b": 2}', {"a": 'line.split(",")', "b": 2}),
    ('{"a": "print("a", "b")", "b": 2}', {"a": 'print("a", "b")', "b": 2}),
    ('{"a": "x = "" or y"}', {"a": 'x = "" or y'}),
    ('{"a": "<a href="#top" id="//x">up</a>"}', {"a": '<a href="#top" id="//x">up</a>'}),
    ('{"a": "{"city": "Oslo", "n": [1]}", "b": 2}', {"a": '{"city": "Oslo", "n": [1]}', "b": 2}),
    ('{"a": "a "b "c" d" e"}', {"a": 'a "b "c" d" e'}),
    ('{"a": "the " mark"}', {"a": 'the " mark'}),
    ('{"a": "他说"你好"，然后走了", "b": 1}', {"a": '他说"你好"，然后走了', "b": 1}),
    ('["say "a", "b" and go", "x"]', ['say "a", "b" and go', "x"]),
    ('["the "end"", 4]', ['the "end"', 4]),
    ('{"a": "the "end"", // why\n b: 1}', {"a": 'the "end"', "b": 1}),
    ('{"a": "the "end"", b: 1}', {"a": 'the "end"', "b": 1}),
    ('{"a": "the "end"",}', {"a": 'the "end"'}),
    ('{"a": "v1", b: text}', {"a": "v1", "b": "text"}),
    (
        "{'a': 'the dogs' bowl', 'it's': 'rock 'n' roll'}",
        {"a": "the dogs' bowl", "it's": "rock 'n' roll"},
    ),
    ("{'a': 'it\\'s \"so\"', 'b': ''}", {"a": 'it\'s "so"', "b": ""}),
    ("{'a' : 'b'}", {"a": "b"}),
    ("{‘a’: ‘it’s’}", {"a": "it’s"}),
    ('{“a”: “say “hi” now”, “b”: “x"}', {"a": "say “hi” now", "b": "x"}),
    ("{'a': '''x\n'y'\n''', 'b': 1}", {"a": "x\n'y'\n", "b": 1}),
    ('{"a": """say "hi""""}', {"a": 'say "hi"'}),
    ('{"a": "x”, "b": "y “z”, ok"}', {"a": "x", "b": "y “z”, ok"}),
    ('["a"、"b"]', ["a", "b"]),
    ('{"a": gas", "b": 1}', {"a": "gas", "b": 1}),
    ('{"a: "gas", "b": 1}', {"a": "gas", "b": 1}),
    ('{\r\n "a": "x,\r\n "b": "y"\r\n}', {"a": "x", "b": "y"}),
    ('{\n "a": "x\n "b": true\n}', {"a": "x", "b": True}),
    ('{\n "a": 1,\n "b": "x\n}', {"a": 1, "b": "x"}),
    ('[{\n "a": "x\n},\n{\n "a": "y"\n}]', [{"a": "x"}, {"a": "y"}]),
    ('[\n "a,\n "b",\n "c"\n]', ["a", "b", "c"]),
    ('{"a": "one,\ntwo,\n"three" and four"}', {"a": 'one,\ntwo,\n"three" and four'}),
    ('{"a": "if (x) {\n  y();\n}\n", "b": 1}', {"a": "if (x) {\n  y();\n}\n", "b": 1}),
    ('{"a": "x"\n "b": "y" "c": "z""d": 1}', {"a": "x", "b": "y", "c": "z", "d": 1}),
    ('["a" "b"\n"c" 4 "d" {"e": 1}]', ["a", "b", "c", 4, "d", {"e": 1}]),
    ('{a: "x" b: "y"}', {"a": "x", "b": "y"}),
    ('{"רמטכ"ל": "צה"ל", "b": ["ד"ר כהן", "it"s"]}', {'רמטכ"ל': 'צה"ל', "b": ['ד"ר כהן', 'it"s']}),
    ('{"Click "Save" now": 1, "Or "Quit"": 2}', {'Click "Save" now': 1, 'Or "Quit"': 2}),
    ('{"a": ""# Top" is a heading",\n"b": 1}', {"a": '"# Top" is a heading', "b": 1}),
    ('{"a": "print(f"x", "y")"}', {"a": 'print(f"x", "y")'}),
    (
        '["Ein „Ja", ein „Nein" und „Jein“, mehr", "x"]',
        ['Ein „Ja", ein „Nein" und „Jein“, mehr', "x"],
    ),
    ('["„Ja", „Nein" sagt er"]', ['„Ja", „Nein" sagt er']),
    ("{„a“: „b“}", {"a": "b"}),
    (r'{"a": "say \"hi", then go", "b": 1}', {"a": 'say "hi", then go', "b": 1}),
    (r'{"a": "x[\"k"] = \"y\"", "b": 1}', {"a": 'x["k"] = "y"', "b": 1}),
    (r'["\"a", \"b\""]', ['"a", "b"']),
    ('{"a": """"Doc."""", "b": """"""}', {"a": '"""Doc."""', "b": ""}),
    (r"{\"a\": [\"x\ny\", \"say \\\"hi\\\"\"]}", {"a": ["x\ny", 'say "hi"']}),
    (r'{"a": "v1", \"b\": 2}', {"a": "v1", "b": 2}),
    (r'{\n "a": "x"\n, "b": ["y"\r\n\t], "c": null\n}', {"a": "x", "b": ["y"], "c": None}),
    ('{`a`: `x "y"\n\\`z\\``, "b": ``}', {"a": 'x "y"\n`z`', "b": ""}),
    ('{a:<|"|>C:\\new "x" <b>\n<|"|>,b:[<|"|><|"|>]}', {"a": 'C:\\new "x" <b>\n', "b": [""]}),
    ('{\n "a": "D:\\\\data\\",\n "b": 1}', {"a": "D:\\data\\", "b": 1}),
]

ESCAPES = [
    (r'"C:\temp\new\Work"', r"C:\temp\new\Work"),
    (r'"c:\new folder\Work\bin\file"', r"c:\new folder\Work\bin\file"),
    (r'"C:\\Users\Ada"', r"C:\Users\Ada"),
    (r'"C:\_build\x64\v1\0"', r"C:\_build\x64\v1\0"),
    (r'"Saved in C:\Users\tom.\nNext step"', "Saved in C:\\Users\\tom.\nNext step"),
    (r'"Solve for x:\n2x = \sqrt{4}"', "Solve for x:\n2x = \\sqrt{4}"),
    (r'"grep a\.txt\nls"', "grep a\\.txt\nls"),
    (r'"see D:\new\Work\tEMP"', r"see D:\new\Work\tEMP"),
    (r'"\pi \rightleftarrows"', r"\pi \rightleftarrows"),
    (r'"src\data\new"', r"src\data\new"),
    (r'"%APPDATA%\Code\temp"', r"%APPDATA%\Code\temp"),
    (r'"\\nas\share\new"', r"\\nas\share\new"),
    (r'"\theta \neq \rho + \sigma"', r"\theta \neq \rho + \sigma"),
    (r'"x \to \infty"', r"x \to \infty"),
    (r'"\vec{v} \cdot \nabla f"', r"\vec{v} \cdot \nabla f"),
    (r'"\begin{cases} x \\ y \end{cases}"', r"\begin{cases} x \\ y \end{cases}"),
    (r'"\underline{x} + \xi \text{a\_b}"', r"\underline{x} + \xi \text{a\_b}"),
    (r'"\\alpha + \sigma"', r"\alpha + \sigma"),
    (r'"\bword\b \d+"', r"\bword\b \d+"),
    (r'"\d+\ni = 0\tend"', "\\d+\ni = 0\tend"),
    (r'"say \"\d\" twice"', 'say "\\d" twice'),
    (r"'C:\new\x00'", "C:\new\0"),
    (r'"C:\new\x86"', r"C:\new\x86"),
    (r'"get\_user"', "get_user"),
    (r'"pkg\__init__.py"', r"pkg\__init__.py"),
    (r'"bin\x64"', r"bin\x64"),
    (r'"api\v2"', r"api\v2"),
    (r'"img\0.png"', r"img\0.png"),
    (r'"say \“hi\”"', "say “hi”"),
    ('"ls \\\n  -l"', "ls \\\n  -l"),
    (r""" "print('it\'s')" """, r"print('it\'s')"),
    (r""" "print(\'hi\')" """, "print('hi')"),
    (r""" "open('C:\data')\nrun()" """, "open('C:\\data')\nrun()"),
    (r'"\begin{matrix}1\\2\\x\\alpha"', r"\begin{matrix}1\\2\\x\alpha"),
    (r'"\x41\U0001F600\v\0"', "A😀\v\0"),
    ('"one \\\ntwo \\\r\nthree"', "one two three"),
    (r'"C:\Music\"', "C:\\Music\\"),
    (r'"\frac{1}{2} \times 3"', r"\frac{1}{2} \times 3"),
    (r'"\beta\nwhere \textbf{x}"', "\\beta\nwhere \\textbf{x}"),
    (r'"a \textbf{x}"', r"a \textbf{x}"),
    (r'"2 \times \beta"', r"2 \times \beta"),
    (r'"So\n$a \neq b$, \\(\theta\\)"', "So\n$a \\neq b$, \\(\\theta\\)"),
    (r'"strchr(s, \"\0\")"', r'strchr(s, "\0")'),
    (r""" "c = '\x00'" """, r"c = '\x00'"),
    (r""" "c = '\''" """, r"c = '\''"),
]

VALID = [r'"C:\new\table"', r'"\fact \times 3"', r'"for a in x:\n\tpass"', r'"\\host\new"']
VALID += [r'"one\fTwo"', r'"$$\nu = 1\tan$$"', r'"$5\text $6"', r'"$a$ \times $b$"']

REFUSED = [
    '{"a": "say "hi", "b": 1}',
    '{"a": "Press "Resume"}',
    '{"a": "yes" or "no"}',
    '{"a": "x" + "y"}',
    '{"a": "Hello " + name + "!"}',
    '{"a": "x" "y"}',
    '{"a": "x"; "b": 1}',
    '{"a": "5" kg, "b": "x"}',
    '{"a": "slow, "b": 3}',
    '{"a": "slow, \n "b": 3}',
    '{"a": "slow\',\n "b": 3}',
    '{\n "a": "x" (approx),\n "b": 2\n}',
    '{"a": "x" b: 2}',
    '{"a": 12", "b": 3}',
    r'{"a": one\ntwo"}',
    '["a 5", 6" nail", "z"]',
    '["a""b"]',
    '["a, "b", "c"]',
    '[{"a": "x}, {"a": "y"}]',
    r'{"a": "logs\tmp\app.log"}',
    r'{"a": "my docs\new folder\x.txt"}',
    r'{"a": "docs\_build\html"}',
    r'{"a": "say \\"hi\\" now"}',
    r'{"a": "so \\\(x\\\)"}',
    r'{"a": "caf\xc3\xa9"}',
    r'{"a": \"x "y"\"}',
    r'{"a": \"x\\y\"}',
    '{"a": `Hi ${name}`}',
    '{"a": "going to the sho"b": 4}',
    '{"a": "hello" he said."}',
    '["x\\n": "y"]',
    '[\n "x\\",\n "/y"\n]',
]


@pytest.mark.parametrize(("text", "value"), QUOTES)
def test_quotes_are_mended(text, value):
    assert parse(text) == value
    assert repair_kinds(text)


@pytest.mark.parametrize(("string", "value"), ESCAPES)
def test_backslashes_are_mended(string, value):
    assert parse(f'{{"a": {string}, "b": [{string}]}}') == {"a": value, "b": [value]}


@pytest.mark.parametrize("string", VALID)
def test_doubtful_escapes_alone_are_read_as_json(string):
    assert parse(f"[{string}]") == [pj.loads(string, extract=False, repair=False)]
    assert repair_kinds(f"[{string}]") == []


@pytest.mark.parametrize("text", REFUSED)
def test_unclear_strings_are_refused(text):
    with pytest.raises(pj.AmbiguousError):
        parse(text)


def test_path_with_no_stray_ends_in_a_backslash_only_where_json_cannot_go_on():
    assert parse(r'{"a": "C:\temp\", "b": 1}') == {"a": "C:\\temp\\", "b": 1}
    assert parse('{"a": "C:\\"\n}') == {"a": "C:\\"}
    with pytest.raises(pj.TruncatedError):
        parse(r'{"a": "C:\temp\"}')


def test_doubtful_text_is_held_back_until_the_string_settles_it():
    snapshots = list(pj.stream(['{"a": "x ', r"\times y", r" \pi", '"}']))
    assert snapshots == [{"a": "x "}, {"a": r"x \times y \pi"}]


def test_an_ordinary_line_is_not_held_back():
    assert next(pj.stream([r'["Option A:\n1. go'])) == ["Option A:\n1. go"]
    assert list(pj.stream([r'["a\nThe', r"\nend", '"]']))[:2] == [["a\nThe"], ["a\nThe\nend"]]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (r'["\ud83c"]', ["\ufffd"]),
        (r'["\udf3f\ud83cx"]', ["\ufffd\ufffdx"]),
        (r'{"\ud83c\n": 1}', {"\ufffd\n": 1}),
        ('["a\ud83c"]', ["a\ufffd"]),
    ],
    ids=ascii,
)
@pytest.mark.parametrize("repair", [True, False])
def test_lone_surrogates_are_replaced(text, value, repair):
    assert parse(text, repair=repair) == value
    assert set(repair_kinds(text, repair=repair)) == {"lone_surrogate"}


def test_latex_in_valid_json_is_a_listed_repair_that_can_be_turned_off():
    text = r'{"f": "\frac{1}{2}", "g": "$\theta$"}'
    assert repair_kinds(r'["$\theta$"]') == repair_kinds(r'["\beta"]') == ["latex"]
    assert parse(text, repair=False) == {"f": "\frac{1}{2}", "g": "$\theta$"}


def test_a_raw_surrogate_pair_is_joined():
    assert parse('["\ud83c\udf3f"]') == ["🌿"]
