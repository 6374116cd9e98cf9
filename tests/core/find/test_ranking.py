import pytest
from pydantic import BaseModel, ValidationError
from support.reading import check

import partialjson as pj
from partialjson import AmbiguousError, ParseError

A, AB = {"a": 1}, {"a": 1, "b": 2}


class Named(BaseModel):
    b: str


def fenced(text):
    return f"```json\n{text}\n```"


FIRST = fenced('{"a": 1}')


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # A later value of a lower rank.
        (FIRST + '\nNote.\n{"b": 2} is another shape, say', A),
        (FIRST + '\nThe answer is {"b": 2} for sure', AmbiguousError),
        (FIRST + '\nOr use {"a": 2}\nThanks', AmbiguousError),
        (FIRST + '\nMine: {"a": ?}\n\n', ParseError),
        (FIRST + '\nFinal answer:\n```python\n{"a": 2}\n```', AmbiguousError),
        ('{"a": 1, "b": 2}\nSo we have {"a": 1}.', AB),
        ('{"a": 1, "b": 2}\nThe part that matters:\n{"a": 1}', AB),
        ('{"a": []}\nSorry, none:\n{}', AmbiguousError),
        # In the middle of a sentence, with no word of correction that we know.
        (FIRST + '\nSo I would go with {"a": 2} instead of that.', AmbiguousError),
        (FIRST + '\nEach was checked, so {"a": 2, "b": 3} is the total.', AmbiguousError),
        (FIRST + '\nDaher ist {"a": 2} richtig.', AmbiguousError),
        (FIRST + '\nOn failure it would be {"a": 2} instead.', A),
        (FIRST + '\nCall save({"a": 2}) for others.', A),
        ('Given\n{"q": 0}\nI classify it as {"a": 1} for now.', AmbiguousError),
        ("[1, 2]\nAdding one makes [1, 2, 3] the full list.", AmbiguousError),
        ('[[1], null]\nI left ["x"] out of it.', [[1], None]),
        ('So:\n{}\nSend {"a": 1} to add one.', {}),
        ('So:\n{"a": 1}\nWe saw {"b": 1, "c": ?} in the log.', A),
        ('So:\n[{"a": 1}]\nI left ["x"] out of it.', [A]),
        (FIRST + '\nThen:\n```python\nx = {"a": 2}\n```', A),
        ("[[1], [2]]\nI left [[1], [3]] out of it.", [[1], [2]]),
        (FIRST + '\nThe correct value would be {"a": 2}.', AmbiguousError),
        # An explanation may quote a part, or sketch the whole.
        ('["a", "b", "c"]\nOf these, ["a", "c"] are common.', ["a", "b", "c"]),
        ('["a", "b", "c"]\nI would go with ["a", "d"] here.', AmbiguousError),
        ('{"a": 1, "b": 2}\nI would go with {"a": 3} here.', AmbiguousError),
        ('{"a": 1, "b": 2}\nThe outer {"a": 1, ...} holds it.', AB),
        ('{"a": 1, "b": 2}\nI would go with {"a": 3', pj.TruncatedError),
        ('{"a": 1, "b": 2}\nIn the output, {"a": 1} is the count.', AB),
        ('{"a": 1, "b": 2}\nThe answer is {"a": 1}.', AmbiguousError),
        ('{"r": {"a": 1}}\nI updated it to {"a": 1} as you asked.', {"r": A}),
        ('{"a": 1, "r": [{"a": 1}]}\nIts rows:\n[{"a": 1}]', {"a": 1, "r": [A]}),
        ('{"r": ["x"]}\nI updated it to ["y"] as you asked.', {"r": ["x"]}),
        # A correction may not.
        ('{"a": 1, "b": 2}\nWait, b is out, so {"a": 1} is right.', AmbiguousError),
        ("[1, 2, 3]\nWait, 3 is out, so [1, 2] is right.", AmbiguousError),
        ('{"r": {"a": 1}}\nSorry, without the wrapper:\n{"a": 1}', AmbiguousError),
        ('[{"a": 1}, {"a": 2}]\nSorry, only one: {"a": 1}', AmbiguousError),
        ('{"r": ["x"]}\nSorry, you wanted a list:\n["x"]', AmbiguousError),
        # Of a higher rank.
        ('The result: {"a": 2}\nIt follows the format:\n' + FIRST, AmbiguousError),
        ('Hm[THINK]a[/THINK]{"a": 1}\nExample:\n' + fenced('{"a": 2}'), AmbiguousError),
        ('So:\n{"a": 1, "b": 2}\nCorrected:\n' + FIRST, A),
        ('So:\n{"a": 1, "b": 2}\nFinal answer:\n' + FIRST, A),
        ('So:\n{"a": 1, "b": 2}\nIn it:\n' + FIRST, AmbiguousError),
        ('Take {"a": 0} and. For example:\n' + FIRST, A),
        ('So:\n{"a": ?}\nFor example:\n' + FIRST, A),
        ('So:\n{"a": 0}\n```json\nHere:\n{"a": 1}\n```', A),
        ('```python\n[1]\n```\nSo ["b"] it is', ["b"]),
        # Of the same rank.
        ('{"a": 1}\n{"a": ?}', ParseError),
        ('{"a": 1}\n{}, "b": 2}', AmbiguousError),
        ('{"a": 1}\n{"a": 1}, "b": 2}', AmbiguousError),
        ('So {"a": 1};\n{"a": 2}', AmbiguousError),
        ('So {"a": 1} and ["x"] too', AmbiguousError),
        ('```json\n{"a": 1}\n[2]\n```', AmbiguousError),
        ('```\n{"a": 1}\nor\n["b"]\n```', AmbiguousError),
        ('It gives [1, 2]. Answer: {"a": 1}', A),
        ('It gives [1, 2]. Or {"a": 1}', AmbiguousError),
        ('It gives [1, 2]. Answer: ["a"]', AmbiguousError),
        ('It gives {"a": 0}. Answer: {"a": 1}', AmbiguousError),
        ('[1, 2]\nAnswer: {"a": 1}', AmbiguousError),
        # A list that starts a sentence loses its rank, and no other does.
        ('```json\n["a"] ok\n```\nSo ["b"] too', ["a"]),
        ('["a"].\nSo ["b"] too', ["a"]),
    ],
)
def test_which_wins(text, expected):
    check(text, expected)


@pytest.mark.parametrize(
    "text",
    ['{"a": 1}\n{"b', '{"a": 1}\n{"a": 1, "b', fenced('{"a": 1, "b":') + "\n" + FIRST],
)
def test_what_is_cut_off_is_neither_a_repeat_nor_a_placeholder(text):
    check(text, AmbiguousError, allow_truncated=True)


def test_choose_settles_every_kind_of_equal():
    check('{"a": 0}\nWait, it is {"a": 1} really', A, choose="last")
    check('{"a": 1}\nWait, it is {"a": 2} really', A, choose="first")
    check('{"a": 1}, "b": 2}\n' + FIRST, A, choose="last")
    check('```py\n{"a": ?}\n{"b": 1}\n```', ParseError, choose="last")


def test_a_value_in_mid_sentence_never_stands_in_for_one_that_fails_the_schema():
    with pytest.raises(ValidationError):
        pj.loads('{"b": []}\nSend {"b": "x"} to get one.', schema=Named)
    assert pj.loads('So:\n{"b": "x"}\nSend {"q": 1} to get more.', schema=Named).b == "x"


def test_a_value_with_the_same_keys_that_ends_a_line_does():
    check(fenced('{"b": {}}') + '\nOr use {"b": "x"}\nThanks', Named(b="x"), schema=Named)


def test_a_schema_rules_out_neither_a_broken_equal_nor_all_of_them():
    with pytest.raises(ParseError, match="Expected a value"):
        pj.loads('{"a": ?}\n{"b": "x"}', schema=Named)
    with pytest.raises(AmbiguousError):
        pj.loads('{"a": 1}{"a": 2}{"a": 1}', schema=Named)


@pytest.mark.parametrize(
    ("text", "options", "shown"),
    [
        ("(1, 2, ", {}, None),
        ("So {", {}, None),
        ('So {"a": 1}:\n{"b": "x', {}, {"b": "x"}),
        ('So {"a": 1}:\n{x} y', {}, A),
        ('So {"a": 1}\n```json\n"' + "x" * 200, {}, A),
        ('{"a": 1}\nOr:\n{"b": "x', {}, A),
        ('```python\n{"a": 1}\n```\nSo {"b": "x', {}, A),
        ('{"a": 1}{"b": "x', {}, A),
        ('{"a": 1}{"b": "x', {"choose": "last"}, {"b": "x"}),
        ('{}{"b": "x', {}, {"b": "x"}),
    ],
)
def test_only_a_likely_winner_is_shown_early(text, options, shown):
    parser = pj.Parser(**options)
    parser.feed(text)
    assert parser.value == shown


def test_a_value_is_shown_early_after_one_that_the_schema_rejects():
    parser = pj.Parser(schema=Named)
    parser.feed('{"a": 1}{"b": "x')
    assert parser.value.b == "x"


def test_a_repeat_that_is_on_show_stays():
    events = list(pj.stream('{"a": 1}{"a": 1}', choose="last").events())
    assert events.count(pj.Reset()) == 1
    assert pj.Reset() not in list(pj.stream('{"a": 1}{"a": 1}').events())


def test_a_list_whose_items_were_dropped_is_not_taken_for_empty():
    assert list(pj.stream("[1]\n[2]", choose="first").items("[*]", drop=True)) == [1]
    assert list(pj.stream('{"a": [1]}\nWe saw {"b": 2} too').items("a[*]", drop=True)) == [1]
    with pytest.raises(AmbiguousError):
        list(pj.stream('{"a": [1]}{"a": []}').items("a[*]", drop=True))
    with pytest.raises(AmbiguousError):
        list(pj.stream('["a"]\nSo ["a", "b"] it is').items("[*]", drop=True))
