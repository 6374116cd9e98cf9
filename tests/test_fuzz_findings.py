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


@pytest.mark.parametrize("text", ['{"a": 1}{"', '{"a": 3t</think>{', '```\nx= {"a": 0})```\n{'])
def test_patches_follow_a_document_that_is_withdrawn_and_starts_alike(text):
    for chunks in splits(text):
        oracles.check_all(chunks, choose="last", allow_truncated=True)
