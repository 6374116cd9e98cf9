import pytest
from support.reading import parse, repair_kinds, spelled

import partialjson as pj

A = {"a": 1}

FOUND = [
    # White space that is written as in a string.
    (r'[\n  {"a": 1}\n]', [A]),
    (r"Here: [\n\t[\n\t\t\"a\"\n\t]\n]", [["a"]]),
    (r'So {\r\n"a": 1} it is', A),
    (r'With \frac{\nabla f}{2} and [\n\t] I get {"a": 1}', A),
    # Fences.
    ('````json\n{"a": "```"}\n````', {"a": "```"}),
    ('1. Result:\n   ```json\n   {"a": 1}\n   ```', A),
    ('~~~json\n{"a": 1}\n~~~', A),
    ('Here: ```json\n{"a": 1}``` ok', A),
    ('``` json\n{"a": 1}\n```', A),
    ('```{"a": 1}```', A),
    ('```json\n// like {"a": 0}\n{"a": 1}\n```', A),
    ('```json title="a.json"\n{"a": 1}\n```', A),
    ('Use ``` to fence.\n{"a": 1}', A),
    ('{"a": 1}\n```\nThanks', A),
    ("```js\n// data\nexport const data: Row = {a: 1};\n```", A),
    ('```\ndata = {"a": 1}\n```', A),
    ('```python\n{"a": 0}\n```\nSo {"a": 1}.', A),
    ('```python\nx = {"b": {"a": 1}, "c": 2}\n```\nSee `{"a": 1}`.', {"b": A, "c": 2}),
    ('```python\nx = {"a": 0}\nprint(x)\n```\n{"a": 1}', A),
    ('````md\n```json\n{"a": 0}\n```\n````\n{"a": 1}', A),
    ('```sh\necho "</think>"\n```\n{"a": 1}', A),
    (
        '```python\nx = {"b": [[1, 2]]}\n```\nNot {}, but holding `[1, 2]` and `{}`.',
        {"b": [[1, 2]]},
    ),
    ('```python\n{"a": 1}\n```\nThe range is: [0, 1]', A),
    ("```python\n[[0, 1], 2]\n```\nThe first is: [0, 1]", [[0, 1], 2]),
    ('```\nAction: go\nAction Input: {"a": 1}\n```', A),
    ('```\njson\n{"a": 1}\n```', A),
    ("'''json\n{\"a\": 1}\n'''", A),
    ('Answer:\n{"a": 1}\nIt has this many keys:\n```\n1\n```', A),
    # Values without brackets.
    ("42", 42),
    (" -1.5e3\n", -1500.0),
    ("null", None),
    ("True", True),
    ('"a {\\"b\\": 1}"', 'a {"b": 1}'),
    ("'abc'", "abc"),
    ("(1, 'x')", [1, "x"]),
    ("Answer:\n```json\n42\n```", 42),
    ('```\n"hi"\n```', "hi"),
    ("```\ntrue\n```", True),
    ("<think>x</think>7", 7),
    # Prose.
    ('"Dune" is the title. {"a": 1}', A),
    ('"Here is {"b": {"a": 1}}', {"b": A}),
    ('"Never closed\n{"a": 1}', A),
    ('3 rows: {"a": 1}', A),
    ('(1) First: {"a": 1}', A),
    ('{name} is set: {"a": 1}', A),
    ('[1] shows that {"a": 1}', A),
    ('[1, 2] show:\n{"a": 1}', A),
    ('See [1, 2] and [Smith, 2020] and [0, 1) for {"a": 1}', A),
    ('Use {key: value} or {% x %} or rows["k"] or m[0][1]: {"a": 1}', A),
    ('[INFO] [2024-01-02 10:00] [[1]](u) {"a": 1}', A),
    ('["Dune"](https://example.org) gave {"a": 1}', A),
    ('thought: easy, answer: {"a": 1}', A),
    ('So:\n[{"a": 1}]\nIt has ["k"] as keys.', [A]),
    ('<![CDATA[{"a": 1}]]>', A),
    ('It is (in short, {"a": 1}) done', A),
    ('[TOOL_CALLS][{"a": 1}]', [A]),
    ('Report:\n{"a": 1}\n\n[1] Town archive\n[2]: https://example.org', A),
    ('{"a": 1} [2]', A),
    ('Report:\n{"b": {"a": 1}}\nThe {"a": 1} part and\n\n"b": {"a": 1} are new.', {"b": A}),
    ('He wrote "{"a": 1}" there', A),
    ('{"a": 1}, as you asked: "fine"', A),
    ("The primes are [2, 3, 5].", [2, 3, 5]),
    ("I measured [0.5, 1.5, 2] today", [0.5, 1.5, 2]),
    ('Answer: {"a": 1}\n\nSources:\n[1]', A),
    ('["x", "y"] are the options, so:\n{"a": 1}', A),
    ('Answer: {"a": 1}\n\n["x", "y"] were others.', A),
    ('The keys {"a", "b"} are set: {"a": 1}. Edit {"a"} freely.', A),
    ('Marks like "[" and "{" are fine.\n{"a": 1}', A),
    ('Result: {"a": 1}\n\n"a": 1 is the count.', A),
    ("Result: [[1], [2]]", [[1], [2]]),
    ('I got [1, {"a": 1}] back', [1, A]),
    ("Result: [] as it is empty", []),
    ("Sure. {} Anything else?", {}),
    ("Result: [true]", [True]),
    ("We got [[[1]], [2]] back", [[[1]], [2]]),
    ("We got {\n  a: 1\n} back", A),
    ('[abc", "d"]', ["abc", "d"]),
    ('[x) or [0) gave {"a": 1}', A),
    ("Result:\n[7]\nThanks", [7]),
    ("<answer>[7]</answer>", [7]),
    ('I got {status: ok, data: {"a": 1}} back', {"status": "ok", "data": A}),
    # Reasoning.
    ('<THINK>{"a": 0}</Thinking>{"a": 1}', A),
    ('<reasoning>a < b</reasoning>{"a": 1}', A),
    ('No <think> tags. {"a": 1} has no </think> tag.', A),
    ('Use `<think>` tags. {"a": 1}', A),
    ('{"a": oops oops: [\n</think>{"a": 1}', A),
    ('{"a": 1}<think>was that right', A),
    # Several.
    ('{"a": 1}\n{"a": 1}', A),
    ('{"a": 1}{}', A),
    ('Like {"a": <n>}:\n```json\n{"a": 1}\n```', A),
    ('{"a": 1}\nUnlike {"a": [', A),
]

NOT_FOUND = [
    "None of that applies.",
    '"Quoted," she said.',
    '"Quoted" ```\nx\n```',
    "(1, two)",
    "No data. Sources: [1, 2, 3]",
    "See [1.2].",
    "I can only rate in [0.0, 1.0], sorry.",
    "It would be [] if I could look.",
    '```\nInput: {"a": 1}\nInput: {"a": 2}\n```',
    "1. First\n2. Second",
    "0x1F",
    "Use {} or [] or int[] there.",
    "The papers [4, 5] give no figure.",
    "- [ ] one\n- [x] two",
    "```bash\nPORT=8080\n```",
    '```python\nrow = {"a": name}\n```',
    '```\nrun({\n"a":\n{"b": 1}\n})\n```',
    '{"a": 1}\n</think>',
]

NO_FALLING_BACK = [
    '{"rows": [{"a": 1}, {"a": 2}, {"a"',
    'Here: {"a": [1 : 2,\n{"b": 1}\n]}',
    'Here: {"a": ?, "b": "}",\n"c":\n{"d": 1}}',
    '"name": "x", "address": {"city": "y"}',
    'name: "x", tags: ["a"]}',
    'Here: {"a", "b": {"c": 1}}',
    'Bob", "tags": ["a"]}',
    '[search(q="x", opts={"a": 1})]',
    'search("x", {"a": 1})',
    'search(["a"], 3)',
    "name='Bo' tags=['a']",
    'name: Bo, tags: ["a"]',
    'Here: "person": {"a": 1}',
    "def f():\n    rows = []\n    return rows",
    '{<bad>, "a": {"b": 1}}',
    'Like {"a": 0}. Answer:\n```json\n{"a": ?}\n```',
    'Like {"a": 0}. Answer:\n```json\n',
    '{"a": 1}\n{"a": 2',
    '```python\n{"a": ?}\n```',
    '```python\n{"a": 1}\n```\nSo {"a": ?}',
    '```python\n{"b": {"a": 1}}\n```\n' + 'See {"a": 1}. ' * 20,
]

EQUALS = [
    '{"a": 1}\n{"a": 2}',
    '{"a": 1}, {"a": 2}',
    'Either {"a": 1} or {"a": 2}',
    'Rows: {"a": 1}\n{"a": 2}',
    '```json\n{"a": 1}\n```\n```json\n{"a": 2}\n```',
    '<tool_call>{"a": 1}</tool_call><tool_call>{"a": 2}</tool_call>',
]


@pytest.mark.parametrize(("text", "value"), FOUND)
def test_found(text, value):
    assert spelled(parse(text)) == spelled(value)


@pytest.mark.parametrize("text", NOT_FOUND)
def test_not_found(text):
    with pytest.raises(pj.NoJSONError):
        parse(text)


@pytest.mark.parametrize("text", NO_FALLING_BACK)
def test_no_fragment_or_lesser_candidate_stands_in_for_a_broken_document(text):
    with pytest.raises(pj.ParseError) as raised:
        parse(text)
    assert raised.type is not pj.NoJSONError


@pytest.mark.parametrize("text", EQUALS)
def test_equals_need_a_choice(text):
    with pytest.raises(pj.AmbiguousError, match="choose=") as raised:
        parse(text)
    assert (raised.value.pos, raised.value.partial) == (text.index('{"a": 2'), A)
    assert parse(text, choose="first") == A
    assert parse(text, choose="last") == {"a": 2}
    assert repair_kinds(text, choose="last") == ["discarded_document"]


@pytest.mark.parametrize(
    "text", ['{"a": 1}{"a": true}', '{"a": 1}{"a": 1.0}', "[1][2]", "[1][1, 1]"]
)
def test_near_repeats_do_not_collapse(text):
    with pytest.raises(pj.AmbiguousError):
        parse(text)


def test_a_cut_off_document_that_wins_is_shown_as_far_as_it_got():
    text = '```python\n{"a": 1}\n```\nSo {"b": [{"c": 1}, [2], "xy'
    assert parse(text, allow_truncated=True) == {"b": [{"c": 1}, [2], "xy"]}


def test_a_better_candidate_resets_the_stream():
    events = list(pj.stream(['Like {"a": 0}:\n', "```json\n[1", "]\n```"]).events())
    assert events[3:] == [pj.Reset(), pj.Start((), "array"), pj.Done((0,), 1), pj.Done((), [1])]


def test_a_document_that_wins_after_all_is_shown_again():
    text = '{"a": ["x", 1]}{}'
    assert list(pj.stream(text, choose="last"))[-1] == {"a": ["x", 1]}


@pytest.mark.parametrize("before", ["```json\n", "Here it is:\n", "Sure: ", "<think>x</think>"])
@pytest.mark.parametrize("document", ['{"a": [1, "xy"]}', '[{"a": 1}]', '["xy", 2]', "[1, 2]"])
def test_a_wrapped_document_streams_as_early_as_a_bare_one(before, document):
    bare, wrapped = pj.Parser(), pj.Parser()
    wrapped.feed(before)
    for character in document:
        bare.feed(character)
        wrapped.feed(character)
        assert wrapped.value == bare.value or (before == "```json\n" and bare.value is None)


@pytest.mark.parametrize("text", ['Here: {"a": 1}', "<a>[]", '{"a": 1} ok', '```\n{"a": 1}\n```'])
def test_without_extract_other_text_is_refused(text):
    with pytest.raises(pj.ParseError, match="extract=True"):
        parse(text, extract=False)


def test_without_extract_repairs_still_apply():
    assert parse("\ufeff// a\n\xa0{a: 1,}} /* b */", extract=False) == A
    with pytest.raises(pj.TruncatedError):
        parse("1 /* b", extract=False)
    with pytest.raises(pj.NoJSONError):
        parse(" // nothing", extract=False)
