"""A pickle names only what is public, so that it outlives a move of our modules."""

import pickle
import re
from importlib import import_module

import pytest
from support import typed as m

import partialjson as pj
import partialjson.langchain as lc


def error_of(function, *args, **options):
    with pytest.raises(ValueError) as caught:
        function(*args, **options)
    return caught.value


def parser_fed(text, **options):
    parser = pj.Parser(**options)
    parser.feed(text)
    return parser


CUT_CALL = [pj.CallFragment(0, "id", "name", '{"a": [[1], ')]
TYPED = lc.PydanticOutputParser(pydantic_object=m.City)
VALUES = {
    "error": error_of(pj.loads, '{"a": [[1], '),
    "error with a call": error_of(list, pj.stream(CUT_CALL).tool_calls()),
    "parser's error": error_of(TYPED.invoke, '{"name": '),
    "parser's validation error": error_of(TYPED.invoke, '{"name": []}'),
    "partials": parser_fed(
        '{"a": [{"name": "Oslo"}], "b": [{', schema=dict[str, list[m.City]]
    ).value,
    "repairs": parser_fed("{a: 1}").repairs,
    "events": list(pj.stream(['{"a": ["b"]}']).events()),
    "parsers": [TYPED, lc.JsonOutputParser(), lc.PydanticToolsParser(tools=[m.City])],
    "steps": [lc.select("a"), lc.select_text("a"), lc.final_answer(), lc.map_step(len)],
}


@pytest.mark.parametrize("name", VALUES)
def test_a_pickle_names_only_public_names(name):
    found = re.findall(
        r"c(partialjson\S*)\n(\w+)\n", pickle.dumps(VALUES[name], 0).decode("latin-1")
    )
    assert found
    for module, attribute in found:
        assert module in ("partialjson", "partialjson.langchain")
        assert attribute in import_module(module).__all__
