import pytest

import partialjson as pj

DOCUMENT = '{"a": [{"b": 1}, {"b": {"b": 2}}], "c d": 3, "it\'s \\"é\\"": 4, "*": 5, "$id": 6}'


@pytest.mark.parametrize(
    ("path", "matches"),
    [
        ("a[0].b", [1]),
        ("$.a[*].b", [1, {"b": 2}]),
        ("a.*.b.b", [2]),
        ("..b", [1, 2, {"b": 2}]),
        ("$..[0]", [{"b": 1}]),
        ("a[1]..*", [2, {"b": 2}]),
        ('["c d"]', [3]),
        ("$[ 'it\\'s \"\\u00e9\"' ]", [4]),
        ("$id", [6]),
        (("a", 0, "b"), [1]),
        (("*",), [5]),
        ("a['0']", []),
        ("nothing", []),
    ],
)
def test_paths(path, matches):
    assert list(pj.stream(DOCUMENT).items(path)) == matches


@pytest.mark.parametrize("path", ["$", "", ()])
def test_the_root(path):
    assert list(pj.stream("[1, 2]").items(path)) == [[1, 2]]


@pytest.mark.parametrize(
    "path",
    [
        "a[-1]",
        "a[?(@.b)]",
        "a[0:2]",
        "a[0,1]",
        "a[",
        "a.",
        "a.0",
        "/a/0",
        "a...b",
        "a[0]b",
        "a.[0]",
        "a b",
        '["\\x"]',
        ("a", -1),
        (True,),
    ],
)
def test_a_path_that_cannot_stream_is_refused_at_the_call(path):
    with pytest.raises(ValueError, match="path"):
        pj.stream(DOCUMENT).items(path)


def test_a_path_of_another_type():
    with pytest.raises(TypeError, match="list"):
        pj.stream(DOCUMENT).items(["a"])
