import pytest

import partialjson as pj


def op(name, path, value):
    return {"op": name, "path": path, "value": value}


@pytest.mark.parametrize(("append", "grown"), [(False, ("replace", "xy")), (True, ("append", "y"))])
def test_patches(append, grown):
    chunks = ['{"a/~": ', '["x', 'y", {"b": [1', "]}, 2]}"]
    assert list(pj.stream(chunks).patches(append)) == [
        [op("replace", "", {})],
        [op("add", "/a~1~0", ["x"])],
        [op(grown[0], "/a~1~0/0", grown[1]), op("add", "/a~1~0/1", {"b": []})],
        [op("add", "/a~1~0/1/b/0", 1), op("add", "/a~1~0/2", 2)],
    ]


def test_a_reset_replaces_the_root():
    patches = list(pj.stream(['Like {"a": 0}:', '\n["b"]']).patches())
    assert patches == [[op("replace", "", {"a": 0})], [op("replace", "", ["b"])]]


def test_a_repeat_that_changes_nothing_is_not_sent():
    assert len(list(pj.stream(['{"a": 1, ', '"a": 1}']).patches())) == 1
    assert len(list(pj.stream(["{}", "{", "}"]).patches())) == 1
