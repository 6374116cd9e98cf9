"""Inputs on which fuzzing has broken an oracle."""

import pytest
from support import oracles
from support.reading import parse, splits

import partialjson as pj


def test_a_comment_in_a_fence_is_one_under_every_chunking():
    with pytest.raises(pj.TruncatedError):
        parse("```json://{")


def test_dropping_items_does_not_change_which_document_wins():
    assert list(pj.stream("[{}] or {} there").items("[*]", drop=True)) == [{}]


def test_a_later_list_cannot_be_ruled_out_once_the_items_are_dropped():
    text = '[5]\nAnd <person><tags>["a"]</tags> too'
    assert list(pj.stream(text).items("[*]")) == [5]
    with pytest.raises(pj.ParseError, match="XML"):
        list(pj.stream(text).items("[*]", drop=True))
    oracles.check_all([text])


@pytest.mark.parametrize("text", ['{"a": 1}{"', '{"a": 3t</think>{', '```\nx= {"a": 0})```\n{'])
def test_patches_follow_a_document_that_is_withdrawn_and_starts_alike(text):
    for chunks in splits(text):
        oracles.check_all(chunks, choose="last", allow_truncated=True)
