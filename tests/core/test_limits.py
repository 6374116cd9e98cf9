import decimal
import sys

import pytest
from support.reading import parse, run_python

import partialjson as pj


@pytest.mark.parametrize(
    "text", ["[" * 100_000, '{"a":' * 100_000, "Here: " + "[" * 100_000], ids=len
)
def test_nesting_past_max_depth(text):
    parser = pj.Parser()
    with pytest.raises(pj.LimitError, match="max_depth=256"):
        parser.feed(text)
    with pytest.raises(pj.LimitError):
        pj.loads(text)


@pytest.mark.parametrize("depth", [3, 200, 201, 202, 203, 256])
def test_max_depth_is_exact(depth):
    text = "[" * depth + "]" * depth
    assert repr(pj.loads(text, max_depth=depth)) == text
    for deeper in (f"[{text}]", f"```json\n[{text}]\n```"):
        with pytest.raises(pj.LimitError):
            pj.loads(deeper, max_depth=depth)


def test_nothing_recurses_when_max_depth_is_raised():
    depth = 20_000
    text = "[" * depth + "]" * depth
    for value in (pj.loads(text + text, max_depth=depth), *pj.stream(text, max_depth=depth)):
        for _ in range(depth - 1):
            (value,) = value
        assert value == []


@pytest.mark.parametrize("template", ["%s", "[%s]", '{"a": -%s}', "[0x%s]", "[1_%s]"])
def test_an_integer_past_the_digit_limit(template):
    with pytest.raises(pj.LimitError, match="4300 digits"):
        parse(template % ("9" * 5000))


def test_numbers_up_to_the_limit():
    assert parse(f"[-{'9' * 4300}, 0.{'1' * 5000}]") == [1 - 10**4300, 1 / 9]
    with pytest.raises(pj.LimitError):
        parse(f"[{'9' * 4301}]")


def test_a_lower_digit_limit_in_the_interpreter():
    before = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)
    try:
        with pytest.raises(pj.LimitError):
            list(pj.stream(f"[{'9' * 700}]"))
    finally:
        sys.set_int_max_str_digits(before)


def test_an_exponent_that_parse_float_cannot_hold():
    with pytest.raises(pj.LimitError, match="parse_float"):
        parse("[1e99999999999999999999]", parse_float=decimal.Decimal)


def test_input_past_max_chars():
    assert parse('["é"]', max_chars=5) == ["é"]
    with pytest.raises(pj.LimitError, match="max_chars=4") as raised:
        parse('["abcdef"]', max_chars=4)
    assert (raised.value.pos, raised.value.partial) == (4, ["ab"])


@pytest.mark.skipif(sys.platform != "linux", reason="needs setrlimit")
def test_limits_hold_under_caps_on_memory_and_time():
    program = """if True:
        import itertools, resource
        import partialjson as pj
        resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        endless = [itertools.repeat("[" * 100_000), ["[" + "9" * 5000 + "]"]]
        endless.append(itertools.chain(["<think>"], itertools.repeat("x" * 100_000)))
        for source in endless:
            try:
                pj.stream(source).collect()
            except pj.LimitError as error:
                print(error.pos)
    """
    assert run_python(program).split() == ["256", "5001", str(2**26)]
