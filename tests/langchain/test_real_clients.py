import asyncio

import openai
import pytest
from langchain_core.exceptions import ModelRefusalError, OutputParserException
from pydantic import BaseModel
from support.chains import COUNTRIES, NAMES, TEXT, Countries
from support.server import PROTOCOLS, Call, ModelServer, Reply, skip_if_refusals_are_dropped

import partialjson as pj
from partialjson.langchain import (
    JsonOutputKeyToolsParser,
    JsonOutputParser,
    JsonOutputToolsParser,
    PydanticOutputParser,
    PydanticToolsParser,
    extract_country_names,
    structured,
)


class WriteFile(BaseModel):
    path: str
    content: str


WRITE = '{"path": "a.txt", "content": "one two three"}'
TEXT_PARSERS = [JsonOutputParser(), PydanticOutputParser(pydantic_object=WriteFile)]
TOOL_PARSERS = [
    JsonOutputToolsParser(return_id=True),
    JsonOutputKeyToolsParser(key_name="WriteFile"),
    PydanticToolsParser(tools=[WriteFile]),
]


@pytest.fixture(scope="module")
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module", params=PROTOCOLS)
def model(server, request):
    return server.chat_model(request.param)


def raised_both_ways(chain, kind):
    with pytest.raises(kind):
        chain.invoke("hi")
    with pytest.raises(kind) as raised:
        list(chain.stream("hi"))
    return raised.value


def test_country_names(server, model):
    server.script(Reply(TEXT, reasoning='{"countries": [{"name": "Peru"}]}'))
    chain = model | JsonOutputParser() | extract_country_names

    async def read():
        return [name async for name in chain.astream("hi")]

    assert list(chain.stream("hi")) == asyncio.run(read()) == chain.invoke("hi") == NAMES


def test_each_stream_grows_and_ends_as_invoke_does(server, model):
    calls = [Call("WriteFile", WRITE), Call("WriteFile", WRITE.replace("a.txt", "b.txt"))]
    server.script(Reply(WRITE, calls, interleave=True))
    model = model.bind_tools([WriteFile])
    for parser in TEXT_PARSERS + TOOL_PARSERS:
        snapshots = list((model | parser).stream("hi"))
        assert len(snapshots) > 5
        assert snapshots[-1] == (model | parser).invoke("hi")
    assert [call.path for call in snapshots[-1]] == ["a.txt", "b.txt"]


def test_a_cut_off_reply_raises_both_ways(server, model):
    server.script(Reply(WRITE[:-8], finish="length"))
    for parser in TEXT_PARSERS:
        assert raised_both_ways(model | parser, pj.TruncatedError).llm_output == WRITE[:-8]


def test_a_cut_off_write_file_raises_both_ways(server, model):
    server.script(Reply(calls=[Call("WriteFile", WRITE[:-8])], finish="length"))
    model = model.bind_tools([WriteFile])
    for parser in TOOL_PARSERS:
        assert raised_both_ways(model | parser, pj.TruncatedError).llm_output == WRITE[:-8]


def test_a_refusal_raises_both_ways(server, model):
    skip_if_refusals_are_dropped(server, model)
    server.script(Reply(refusal="I will not."))
    for step in [*TEXT_PARSERS, *TOOL_PARSERS, extract_country_names]:
        assert raised_both_ways(model | step, ModelRefusalError).raw_message is not None
        with pytest.raises(ModelRefusalError, match="I will not"):
            (model | step).invoke("hi")


def answer(request, text=TEXT, **fields):
    if request.get("tools"):
        return Reply(calls=[Call("Countries", text)], **fields)
    return Reply(text, **fields)


@pytest.mark.parametrize("method", ["function_calling", "json_schema"])
def test_structured_streams_partials_and_asks_as_the_stock_method_does(server, model, method):
    server.script(answer)
    chain = structured(model, Countries, method=method)
    *partials, final = chain.stream("hi")
    assert len(partials) > 10
    assert all(isinstance(partial, pj.partial_model(Countries)) for partial in partials)
    assert final == chain.invoke("hi") == Countries(**COUNTRIES)
    assert model.with_structured_output(Countries, method=method).invoke("hi") == final
    assert server.requests[-2] == server.requests[-1]


@pytest.mark.parametrize("method", ["function_calling", "json_schema"])
def test_structured_raises_on_a_cut_off_reply(server, model, method):
    server.script(lambda request: answer(request, TEXT[:-4], finish="length"))
    sdk_checks_first = method == "json_schema" and not getattr(model, "use_responses_api", True)
    kind = openai.LengthFinishReasonError if sdk_checks_first else pj.TruncatedError
    raised_both_ways(structured(model, Countries, method=method), kind)


def test_structured_with_a_json_schema_gives_dicts(server, model):
    server.script(answer)
    chain = structured(model, Countries.model_json_schema())
    assert chain.invoke("hi") == COUNTRIES and type(chain.invoke("hi")) is dict
    assert list((chain | extract_country_names).stream("hi")) == NAMES


def test_structured_raises_when_the_tool_is_not_called(server, model):
    server.script("France, Spain and Japan.")
    chain = structured(model, Countries, method="function_calling")
    assert raised_both_ways(chain, OutputParserException).llm_output == "France, Spain and Japan."


def test_structured_with_the_raw_message(server, model):
    chain = structured(model, Countries, method="function_calling", include_raw=True)
    server.script(answer)
    *partials, final = chain.stream("hi")
    assert partials[-1]["parsed"].countries[0].name == "France"
    for result in (final, chain.invoke("hi")):
        assert (result["parsed"], result["parsing_error"]) == (Countries(**COUNTRIES), None)
        assert result["raw"].tool_calls[0]["args"] == COUNTRIES
    server.script(lambda request: answer(request, '{"countries": 3}'))
    for result in (list(chain.stream("hi"))[-1], chain.invoke("hi")):
        assert result["parsed"] is None
        assert isinstance(result["parsing_error"], OutputParserException)
