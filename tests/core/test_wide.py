"""Snapshots of wide containers reuse their buffers, and are still safe to keep."""

import json
import random

import pytest
from support import oracles
from support.reading import spelled

import partialjson as pj

ROWS = [{"id": n, "tags": ["x" * n]} for n in range(90)]
TEXTS = {
    "array": json.dumps(list(range(200))),
    "object": json.dumps({f"k{n}": f"v{n}" for n in range(150)}),
    "nested": json.dumps([*range(70), {**dict.fromkeys(map(str, range(70))), "rows": ROWS}]),
    "repeated keys": "{" + ", ".join(f'"k{n % 80}": ["{n}"]' for n in range(200)) + "}",
}


def pieces(text, size=3):
    return [text[i : i + size] for i in range(0, len(text), size)]


@pytest.mark.parametrize("share_kept", [0, 0.3, 1])
@pytest.mark.parametrize("name", TEXTS)
def test_a_kept_snapshot_never_changes_and_a_reused_one_is_right(name, share_kept):
    rng = random.Random(0)
    parser, kept, text = pj.Parser(), [], ""
    for piece in pieces(TEXTS[name], 7):
        parser.feed(piece)
        text += piece
        snapshot = parser.value
        if rng.random() < 0.1:
            fresh = pj.Parser()
            fresh.feed(text)
            assert spelled(snapshot) == spelled(fresh.value)
        if rng.random() < share_kept:
            kept.append((snapshot, spelled(snapshot)))
    assert parser.close() == json.loads(text)
    assert all(spelled(snapshot) == then for snapshot, then in kept)


def test_keeping_only_a_part_or_an_iterator_keeps_it_as_it_was():
    parser = pj.Parser()
    parser.feed('{"a": [' + "1, " * 100)
    part = parser.value["a"]
    parser.feed("2, ")
    items = iter(parser.value["a"])
    for _ in range(10):
        parser.feed("3, ")
        assert parser.value["a"][-1] == 3
    assert (len(part), len(list(items))) == (100, 101)


def test_buffers_are_reused_at_every_level():
    parser = pj.Parser()
    parser.feed(("[" + "1, " * 100) * 6)
    reuses = []
    last = None
    for _ in range(50):
        parser.feed("2, ")
        last = inner = parser.value
        while isinstance(inner[-1], list):
            inner = inner[-1]
        reuses.append((id(last), id(inner)))
    assert len(set(reuses)) == 2


@pytest.mark.parametrize("name", ["array", "object"])
def test_a_wide_snapshot_is_read_only_but_the_last_is_plain(name):
    *_, open_one, _, last = pj.stream(pieces(TEXTS[name]))
    with pytest.raises(TypeError, match="read-only"):
        open_one.clear()
    assert type(last) in (list, dict)
    oracles.check_all(pieces(TEXTS[name], 20))
