import asyncio
import subprocess
import sys
from contextlib import nullcontext

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import ModelRetryMiddleware
from langchain.agents.structured_output import ToolStrategy
from langchain_openai import custom_tool
from pydantic import BaseModel
from support.server import Call, Reply, whole

import partialjson as pj
from partialjson.langchain import WholeToolCallsMiddleware

HI = {"messages": "hi"}
WHOLE = Reply(calls=[Call("write_file", '{"path": "a", "content": "whole"}')])
CUT = Reply(calls=[Call("write_file", '{"path": "a", "content": "wh')], finish="length")
WAYS = {
    "invoke": lambda agent: agent.invoke(HI),
    "ainvoke": lambda agent: asyncio.run(agent.ainvoke(HI)),
    "stream": lambda agent: list(agent.stream(HI, stream_mode="messages")),
}


def test_without_it_half_a_file_is_written(server, model, write_file, files):
    server.script(CUT, "Done.")
    WAYS["stream"](create_agent(model, [write_file]))
    assert files == {"a": "wh"}


@pytest.mark.parametrize("way", WAYS)
def test_only_a_whole_call_is_run(server, model, write_file, files, way):
    agent = create_agent(model, [write_file], middleware=[WholeToolCallsMiddleware()])
    server.script(CUT, WHOLE, Reply("Done, and cut of", finish="length"))
    with pytest.raises(pj.TruncatedError):
        WAYS[way](agent)
    assert files == {}
    WAYS[way](agent)
    assert files == {"a": "whole"}


def test_a_lost_connection(server, model, write_file, files):
    server.script(Reply(calls=CUT.calls, finish=None), "Done.")
    with pytest.raises(pj.TruncatedError):
        WAYS["stream"](create_agent(model, [write_file], middleware=[WholeToolCallsMiddleware()]))
    assert files == {}


async def read_messages(agent):
    return [item async for item in agent.astream(HI, stream_mode="messages")]


@pytest.mark.parametrize("way", [WAYS["stream"], lambda agent: asyncio.run(read_messages(agent))])
def test_a_cut_that_is_reported_as_a_normal_stop(server, write_file, files, way):
    model = server.chat_model("chat", streaming=True)
    agent = create_agent(model, [write_file], middleware=[WholeToolCallsMiddleware()])
    server.script(Reply(calls=CUT.calls), "Done.")
    with pytest.raises(pj.TruncatedError) as raised:
        way(agent)
    assert files == {} and "allow_truncated" not in str(raised.value)


def test_mended_arguments_are_run_as_mended(server, write_file, files):
    server.script(Reply(calls=[Call("write_file", '{"path": "a", "content": "x "y" z"}')]), "Done.")
    model = server.chat_model("chat")
    WAYS["stream"](create_agent(model, [write_file], middleware=[WholeToolCallsMiddleware()]))
    assert files == {"a": 'x "y" z'}


def test_a_retry_sees_the_error(server, model, write_file, files):
    retry = ModelRetryMiddleware(retry_on=(pj.TruncatedError,), initial_delay=0)
    server.script(CUT, WHOLE, "Done.")
    create_agent(model, [write_file], middleware=[retry, WholeToolCallsMiddleware()]).invoke(HI)
    assert files == {"a": "whole"}


def test_langchain_itself_is_optional():
    code = """
import sys
sys.modules["langchain"] = None
from partialjson.langchain import Agent, FinalStreamingStdOutCallbackHandler
from partialjson.langchain import WholeToolCallsMiddleware
"""
    errors = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert errors.endswith("WholeToolCallsMiddleware needs langchain: pip install langchain\n")


class Report(BaseModel):
    a: str


def reporting(model, **fields):
    middleware = [WholeToolCallsMiddleware()]
    return create_agent(
        model, response_format=ToolStrategy(Report, **fields), middleware=middleware
    )


@pytest.mark.parametrize("streaming", [False, True])
@pytest.mark.parametrize("way", ["invoke", "ainvoke"])
def test_mended_arguments_are_the_structured_response(server, way, streaming):
    server.script(Reply(calls=[Call("Report", '{"a":"x",}')]), "Unwanted.")
    state = WAYS[way](reporting(server.chat_model("chat", streaming=streaming)))
    assert state["structured_response"] == Report(a="x") and len(server.requests) == 1


@pytest.mark.parametrize("handle_errors", [False, True])
@pytest.mark.parametrize("arguments", ['{"a": "x', '{"'])
def test_a_cut_off_structured_response_raises(server, model, arguments, handle_errors):
    server.script(Reply(calls=[Call("Report", arguments)], finish="length"), "Unwanted.")
    with pytest.raises(pj.TruncatedError):
        WAYS["stream"](reporting(model, handle_errors=handle_errors))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("calls", [[], WHOLE.calls])
def test_a_rejected_reply_raises(server, write_file, files, way, calls):
    server.script(Reply('{"a": "x"}', calls, finish="schema_enforcement_failed"), "Done.")
    model = server.chat_model("anthropic")
    with pytest.raises(pj.ParseError, match="schema_enforcement_failed"):
        WAYS[way](create_agent(model, [write_file], middleware=[WholeToolCallsMiddleware()]))
    assert files == {}


@pytest.mark.parametrize("finish", ["stop", "length"])
def test_a_custom_tool_runs_unless_it_was_cut_off(server, finish):
    commands = []

    @custom_tool
    def shell(command: str) -> str:
        """Note a command."""
        commands.append(command)
        return "noted"

    body = whole("responses", Reply(calls=[Call("shell", "ls -l")], finish=finish))
    body["output"][0].update(type="custom_tool_call", input=body["output"][0].pop("arguments"))
    server.script(Reply(body=body), "Done.")
    model = server.chat_model("responses")
    with pytest.raises(pj.TruncatedError) if finish == "length" else nullcontext():
        create_agent(model, [shell], middleware=[WholeToolCallsMiddleware()]).invoke(HI)
    assert commands == (["ls -l"] if finish == "stop" else [])
