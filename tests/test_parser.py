import copy
import decimal
import json
import pickle

import pytest
from support.reading import parse, run_python, spelled

import partialjson as pj


def test_feed_says_whether_the_value_changed():
    parser = pj.Parser()
    assert parser.value is None
    steps = [
        (parser.feed(chunk), parser.value)
        for chunk in ['{"na', 'me": "Fr', "ance", '", "n": 1', "2", "}"]
    ]
    assert steps == [
        (True, {}),
        (True, {"name": "Fr"}),
        (True, {"name": "France"}),
        (False, {"name": "France"}),
        (False, {"name": "France"}),
        (True, {"name": "France", "n": 12}),
    ]


def test_is_complete():
    parser = pj.Parser()
    assert not parser.is_complete()
    parser.feed('{"a": [{"b": "x"}, {"b": "y')
    assert parser.is_complete("a[0]") and parser.is_complete(("a", 0, "b"))
    assert not any(map(parser.is_complete, ["$", "a", "a[1]", "a[1].b", "a[2]", "c"]))
    parser.feed('"}], "a": "again')
    assert not parser.is_complete("a") and not parser.is_complete("a[0]")
    parser.feed('"}')
    assert parser.is_complete() and parser.is_complete("a") and not parser.is_complete("c")
    with pytest.raises(ValueError, match="just one"):
        parser.is_complete("a[*]")


@pytest.mark.parametrize(
    "number",
    "0 -0 -0.0 0.5 100 1e2 1E-2 -1.5e+3 0.1 0.000001 123456789012345 1234567890123456 "
    "0.30000000000000004 123456789.123456 9007199254740993 1e400 4.35 999999999999999.9".split(),
)
def test_numbers_are_exact(number):
    text = f'{{"a": {number}, "b": [{number},{number}]}}'
    assert spelled(parse(text)) == spelled(json.loads(text))


def test_parse_float():
    assert spelled(parse("[1.10, 2, 1e2]", parse_float=decimal.Decimal)) == spelled(
        [decimal.Decimal("1.10"), 2, decimal.Decimal("1e2")]
    )


def test_many_keys_that_look_alike_stay_apart():
    rows = [{f"k{i}{j}y": i for i in range(10) for j in range(10)} for _ in range(3)]
    assert parse(json.dumps(rows)) == rows


def test_a_long_string_is_right_in_every_snapshot_kept():
    parser = pj.Parser()
    parser.feed('["')
    kept = [parser.feed(f"{i:099}é") and parser.value for i in range(30)]
    assert kept == [["".join(f"{i:099}é" for i in range(n + 1))] for n in range(30)]


def test_shared_parts_are_read_only_and_copy_to_plain():
    parser = pj.Parser()
    parser.feed('[{"a": [1]}, {"b"')
    snapshot = parser.value
    assert snapshot[0] is parser.value[0]
    row, numbers = snapshot[0], snapshot[0]["a"]
    for change in (row.clear, row.popitem, lambda: row.update(b=1), numbers.sort, numbers.pop):
        with pytest.raises(TypeError, match=r"copy\.deepcopy"):
            change()
    for plain in (copy.deepcopy(snapshot), pickle.loads(pickle.dumps(snapshot))):
        assert plain == snapshot
        assert (type(plain[0]), type(plain[0]["a"])) == (dict, list)
    assert type(pickle.loads(pickle.dumps(numbers))) is list


def test_other_kinds_of_bytes():
    parser = pj.Parser()
    parser.feed(bytearray(b"\xef\xbb\xbf[1"))
    parser.feed(memoryview(b"]"))
    assert parser.close() == [1]


def test_a_parser_that_has_failed_stays_failed():
    parser = pj.Parser(extract=False)
    with pytest.raises(pj.ParseError) as first:
        parser.feed("[?")
    for call in (lambda: parser.feed("]"), parser.close):
        with pytest.raises(pj.ParseError) as again:
            call()
        assert again.value is first.value


def test_an_error_in_on_event_passes_through_and_fails_the_parser():
    parser = pj.Parser(lambda event: 1 / 0)
    for call in (lambda: parser.feed("{"), parser.close):
        with pytest.raises(ZeroDivisionError):
            call()


def closed_parser():
    parser = pj.Parser()
    parser.feed("[]")
    parser.close()
    return parser


@pytest.mark.parametrize(
    ("misuse", "error", "words"),
    [
        (lambda: closed_parser().feed("x"), ValueError, "closed"),
        (lambda: pj.Parser().feed(None), TypeError, "None"),
        (lambda: pj.Parser().close(1), TypeError, "str"),
        (lambda: pj.Parser("[1]"), TypeError, "feed"),
        (lambda: pj.Parser(dict), TypeError, "schema="),
        (lambda: copy.copy(pj.Parser()), TypeError, "cannot be copied"),
        (lambda: pj.loads(5), TypeError, "int"),
        (lambda: pj.loads("[]", strict=True), TypeError, "unknown option 'strict'"),
        (lambda: pj.stream([], repiar=False), TypeError, "unknown option"),
        (lambda: pj.loads("[]", repair="no"), TypeError, "True or False"),
        (lambda: pj.loads("[]", choose="best"), ValueError, "first"),
        (lambda: pj.loads("[]", max_depth=0), ValueError, "at least 1"),
        (lambda: pj.loads("[]", max_chars=1.5), TypeError, "integer"),
        (lambda: pj.loads("[]", parse_float="x"), TypeError, "callable"),
    ],
)
def test_misuse_gives_a_plain_error(misuse, error, words):
    with pytest.raises(error, match=words) as raised:
        misuse()
    assert raised.type is error


def test_importing_loads_nothing_heavy():
    loaded = run_python("import sys, partialjson; print(*sys.modules)").split()
    assert not {"pydantic", "langchain_core", "asyncio", "dataclasses"} & set(loaded)


@pytest.mark.parametrize("call", [lambda parser: parser.feed("2"), pj.Parser.close])
def test_a_parser_cannot_be_driven_from_its_own_callback(call):
    parser = pj.Parser(lambda event: call(parser))
    with pytest.raises(RuntimeError, match="own callback"):
        parser.feed("[1, ")


@pytest.mark.parametrize("schema", [None, dict[str, list[int]]])
def test_loads_takes_a_finish_reason(schema):
    assert pj.loads('{"a": [1]', schema=schema, finish_reason="stop") == {"a": [1]}
    assert pj.loads('{"a": [1]}', schema=schema, finish_reason="length") == {"a": [1]}
    with pytest.raises(pj.TruncatedError, match="length"):
        pj.loads('{"a": [1]', schema=schema, finish_reason="length")
    with pytest.raises(pj.RefusalError):
        pj.loads('{"a": [1]}', schema=schema, finish_reason="refusal")


@pytest.mark.parametrize("options", [{}, {"max_chars": 3000}, {"max_chars": 90}])
@pytest.mark.parametrize("opening", ['["', "['", '{"', '["\\b', 'Say {"a": 1} or "'])
@pytest.mark.parametrize("odd", ['"]', "']", ",", "\\n", "\n", "", b"\xc3", 7])
def test_a_long_string_reads_the_same_whether_or_not_it_is_looked_at(options, opening, odd):
    def read(looks):
        parser, seen = pj.Parser(**options), []
        try:
            for chunk in [opening, *["word "] * 12, odd, *["a longer run of words "] * 150, '"]']:
                seen.append(parser.feed(chunk))
                if looks or len(seen) % 110 == 10:
                    value = parser.value
                seen[-1] = (seen[-1], value) if len(seen) % 110 == 10 else seen[-1]
            return seen, parser.close(), parser.repairs
        except (pj.ParseError, TypeError) as error:
            return seen, str(error), parser.value

    assert read(looks=False) == read(looks=True)
