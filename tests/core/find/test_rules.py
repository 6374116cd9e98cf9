import pytest
from support.reading import outcome, parse

import partialjson as pj
from partialjson.core.find import rules

EVERY_RULE = pytest.mark.parametrize("rule", list(rules.RULES), ids=lambda rule: rule.name)


def finds_a_value(text):
    """In the rules' examples, the last bracket wins, or is the equal of an earlier value."""
    try:
        return parse(text, choose="last") not in ({"a": 1}, [2, 1])
    except pj.NoJSONError:
        return False


@EVERY_RULE
def test_its_example_gets_its_verdict_and_its_near_miss_the_other(rule):
    assert finds_a_value(rule.example) == rule.starts_value
    assert finds_a_value(rule.near_miss) != rule.starts_value


@EVERY_RULE
def test_its_example_needs_it(rule):
    with_it = outcome(lambda: pj.loads(rule.example))
    place = rules.RULES.index(rule)
    del rules.RULES[place]
    try:
        assert outcome(lambda: pj.loads(rule.example)) != with_it
    finally:
        rules.RULES.insert(place, rule)


@pytest.mark.parametrize("numbers", [[1, 2, 3], [1, 2, 3000], [1000, 2000], [0, 7]])
def test_the_size_of_whole_numbers_never_matters(numbers):
    assert parse(f"I got {numbers}.") == numbers
    with pytest.raises(pj.NoJSONError):
        parse(f"It has been shown {numbers}.")
