import asyncio

import pytest
from langchain_core.exceptions import ModelRefusalError
from pydantic import BaseModel
from support.chains import NAMES, TEXT, raised_both_ways
from support.server import Call, Reply, skip_if_refusals_are_dropped

import partialjson as pj
from partialjson.langchain import (
    JsonOutputKeyToolsParser,
    JsonOutputParser,
    JsonOutputToolsParser,
    PydanticOutputParser,
    PydanticToolsParser,
    extract_country_names,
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
