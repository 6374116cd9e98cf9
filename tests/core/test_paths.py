import pytest

import partialjson as pj
from partialjson.core.paths import exact_path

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


@pytest.mark.parametrize("blank", [" ", "\t", "\n", "\r", " \r\n"])
@pytest.mark.parametrize("path", ["$_.a_[_0_]_[_'b'_]", "a_[0]_.b", "$_.a[0]_..b", "$.a[0]_[_*_]"])
def test_blanks_go_between_steps_and_inside_brackets(path, blank):
    assert list(pj.stream(DOCUMENT).items(path.replace("_", blank))) == [1]


@pytest.mark.parametrize(
    ("path", "keys"),
    [
        ("$._a1.é.☺.𝄞.\xa0", ("_a1", "é", "☺", "𝄞", "\xa0")),
        ("line-items.$ref", ("line-items", "$ref")),
        ("$[9007199254740991]", (2**53 - 1,)),
        (r"""$[""]['']["'"]['"']["\""]['\'']""", ("", "", "'", '"', '"', "'")),
        (r"$['\b\f\n\r\t\/\\\u263a\uD834\udd1e']", ("\b\f\n\r\t/\\☺𝄞",)),
        (r"$['\\']['\\" + "\"']['\x7f]']", ("\\", '\\"', "\x7f]")),
    ],
)
def test_each_kind_of_selector(path, keys):
    assert exact_path(path) == keys


INVALID = {
    "blanks": [" $", "$ ", "$.a ", " a", " .a", "$. a", "$.. a", "$. .a", "$.. [0]", "$ a", " "],
    "other spaces": ["$\f.a", "$[\xa00]", "$[0\v]"],
    "names": ["$.&", "a&b", "$.a-b", "$.$", "$.1", "-1", "$.a\x7f", "$.\ud800", "$..", "$.*a"],
    "indexes": [f"$[{2**53}]", f"$[{'9' * 5000}]", "$[01]", "$[-0]", "$[+1]", "$[1.0]", "$[٣]"],
    "brackets": ["$[]", "$[a]", "$[0 1]", "$[0,]", "$['a'", "$['a\"]", "$['a''b']", "$['\\']"],
    "escapes": [r"""$["\'"]""", r"""$['\"']""", r"$['\U0041']", r"$['\u12']", "$['\\\n']"],
    "characters": ["$['\n']", '$["\x00"]', r"$['\ud834']", r"$['\udd1e\ud834']", "$['\ud800']"],
}


@pytest.mark.parametrize("kind", INVALID)
def test_an_invalid_selector_is_refused(kind):
    for path in INVALID[kind]:
        with pytest.raises(ValueError, match="path"):
            pj.stream(DOCUMENT).items(path)
