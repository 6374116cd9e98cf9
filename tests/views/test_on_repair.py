import pytest
from support import typed as m
from support.reading import feed_all, splits

import partialjson as pj

TEXT = (
    """{'draft': 1}</think>{"name": "a", 'cities': [{"name": "b"}, {"Name": NaN, "name": "c",}]}"""
)
VIEWS = [iter, pj.Stream.patches, lambda s: s.text("name"), lambda s: [s.collect()]]


class Refused(pj.ParseError):
    pass


def refuse(repair):
    raise Refused(repair.kind)


@pytest.mark.parametrize("schema", [None, m.Country])
def test_it_hears_what_is_listed_under_any_chunking(schema):
    expected = []
    pj.loads(TEXT, schema=schema, on_repair=expected.append)
    assert len(expected) == 4
    for chunks in splits(TEXT):
        heard = []
        parser = pj.Parser(schema=schema, on_repair=heard.append)
        feed_all(parser, chunks)
        parser.close()
        assert heard == expected == parser.repairs
        for view in VIEWS:
            heard.clear()
            list(view(pj.stream(chunks, schema=schema, on_repair=heard.append)))
            assert heard == expected


@pytest.mark.parametrize(
    ("text", "view", "schema", "given"),
    [
        ('[{"name": "a"}, {name: "b"}, 1]', lambda s: s.items("[*].name"), None, ["a"]),
        ('[{"name": "a"}, {"Name": "b"}]', lambda s: s.items("[*].name"), list[m.City], ["a"]),
        ('["a", 1, "c"]', lambda s: s.items("[*]", schema=str), None, ["a"]),
        ('["a"]\n["b",]\n["c"]', pj.Stream.documents, None, [["a"]]),
        ('["a"]\n[1]\n["c"]', pj.Stream.documents, list[str], [["a"]]),
        ("[1, True, [2]]", pj.Stream.events, None, [pj.Start((), "array"), pj.Done((0,), 1)]),
    ],
)
def test_raising_ends_the_output_before_the_value_that_was_touched(text, view, schema, given):
    for chunks in splits(text):
        seen, heard = [], []
        stream = pj.stream(chunks, schema=schema, on_repair=refuse)
        with pytest.raises(Refused):
            seen.extend(view(stream))
        assert seen == given
        stream = pj.stream(chunks, schema=schema, on_repair=heard.append)
        list(view(stream))
        assert heard == stream.repairs and len(heard) == 1


def test_a_parser_that_refused_stays_failed():
    parser = pj.Parser(on_repair=refuse)
    parser.feed("[1,]")
    for _ in range(2):
        with pytest.raises(Refused):
            parser.close()


@pytest.mark.parametrize("schema", [None, list])
@pytest.mark.parametrize("text", ["[NaN]", r'["$\frac{1}{2}$"]', "```json\n[1,]\n```"])
def test_no_quick_path_hides_a_repair(text, schema):
    for given in (text, text.encode()):
        with pytest.raises(Refused):
            pj.loads(given, schema=schema, on_repair=refuse)


def test_valid_json_is_still_read_by_the_quick_parser():
    first, second = pj.loads('["same", "same"]', on_repair=refuse)
    assert first is second  # only jiter keeps a cache of strings
