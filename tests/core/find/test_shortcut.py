import pytest
from jiter import from_json
from support.reading import check

from partialjson.core.ending import UNSTATED
from partialjson.core.find.ranking import Ranking
from partialjson.core.options import Settings
from partialjson.core.reader import Reader
from partialjson.core.scan import Scan

DOCUMENT = '{"a": ["é```", 1],\n "今": {}}'


def read(text, **options):
    """The document in `text`, and the values that the faster parser gave."""
    taken = []

    def read_valid(piece):
        value = from_json(piece.encode())
        taken.append(value)
        return value

    settings = Settings(options)
    settings.read_valid = read_valid
    reader = Reader(Ranking(Scan(settings), None))
    reader.feed(text)
    reader.close(UNSTATED)
    return reader.shown().peek(), taken


@pytest.mark.parametrize(
    "reply",
    [
        "Here: %s",
        "```json\n%s\n```\nSwap {a}.",
        "<think>{}</think>%s",
        "%s, as {you} asked",
        "Sure:\n%s\n\nSwap é for {a}.",
        'Not {"a": 1}, {"a": 2} or {"a": 3}:\n%s',
    ],
)
def test_valid_json_in_a_reply_goes_to_the_faster_parser(reply):
    value, taken = read(reply % DOCUMENT)
    assert value is taken[-1]
    assert value == from_json(DOCUMENT.encode())


def test_the_tries_are_limited():
    value, taken = read('{"a": 1}\n' * 50)
    assert value == {"a": 1}
    assert 0 < len(taken) <= 8


def test_it_stands_back_where_a_repair_may_apply():
    check('It is: ["\\frac{1}{2}"]', ["\\frac{1}{2}"])
    check('It is: ["\\frac{1}{2}"]', ["\frac{1}{2}"], repair=False)
    value, taken = read('It is: ["\\frac{1}{2}"]', repair=False)
    assert value is taken[-1]
    value, taken = read('It is: {"a": 1}]')
    assert value is not taken[-1]
