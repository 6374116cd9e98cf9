"""The agent and the middleware with every integration's real client."""

import asyncio

import pytest
from langchain.agents import create_agent
from support.server import NATIVE, PROTOCOLS, Call, Reply

import partialjson as pj
from partialjson.langchain import Agent, WholeToolCallsMiddleware

ALL = [*PROTOCOLS, *NATIVE, "deepseek", "groq"]
# Gemini and Ollama send each call whole, and Bedrock's client tells a lost connection itself.
STREAM_ARGUMENTS = [name for name in ALL if name not in ("gemini", "ollama", "bedrock")]


@pytest.fixture
def wiped():
    return []


@pytest.fixture
def runners(server, wiped, protocol):
    def wipe(folder: str = "everything") -> str:
        """Empty a folder."""
        wiped.append(folder)
        return "Wiped."

    model = server.chat_model(protocol)
    graph = create_agent(model, [wipe], middleware=[WholeToolCallsMiddleware()])
    return [
        lambda: Agent(model, tools=[wipe]).stream("Go").collect().execute_tools(),
        lambda: list(graph.stream({"messages": "Go"}, stream_mode="messages")),
    ]


@pytest.mark.parametrize("protocol", ALL)
def test_each_call_runs_once(server, runners, wiped):
    for run in runners:
        wiped.clear()
        server.script(Reply(calls=[Call("wipe", f'{{"folder": "{f}"}}') for f in "ab"]), "Done.")
        run()
        assert sorted(wiped) == ["a", "b"]


@pytest.mark.parametrize("protocol", STREAM_ARGUMENTS)
def test_a_connection_that_is_lost_after_a_tools_name(server, runners, wiped):
    for run in runners:
        server.script(Reply(calls=[Call("wipe")], finish=None), "Done.")
        with pytest.raises(pj.TruncatedError):
            run()
    assert wiped == []


@pytest.mark.parametrize("protocol", ["chat", "deepseek"])
@pytest.mark.parametrize("word", ["insufficient_system_resource", "repetition"])
def test_an_unknown_ending_is_a_cut(server, runners, wiped, word):
    for run in runners:
        server.script(Reply(calls=[Call("wipe")], finish=word), "Done.")
        with pytest.raises(pj.TruncatedError, match=word):
            run()
    assert wiped == []


@pytest.mark.parametrize("protocol", ALL)
def test_text_that_was_cut_off_is_marked(server, protocol):
    agent = Agent(server.chat_model(protocol))
    for finish in ["stop", "length"] + [None] * (protocol != "bedrock"):
        server.script(Reply("Once upon", finish=finish))
        assert agent.stream("Go").collect().truncated == (finish != "stop")


@pytest.mark.parametrize("protocol", ["gemini", "ollama"])
@pytest.mark.parametrize("streaming", [False, True])
def test_a_parsed_call_that_comes_with_a_cut_under_invoke(server, wiped, protocol, streaming):
    def wipe(folder: str) -> None:
        """Empty a folder."""
        wiped.append(folder)

    model = server.chat_model(protocol, streaming=streaming)
    graph = create_agent(model, [wipe], middleware=[WholeToolCallsMiddleware()])
    server.script(Reply(calls=[Call("wipe", '{"folder": "/home')], finish="length"), "Done.")
    with pytest.raises(pj.TruncatedError):
        graph.invoke({"messages": "Go"})
    assert wiped == []


@pytest.mark.parametrize("protocol", STREAM_ARGUMENTS)
def test_chat_with_a_model_that_streams_behind_invoke(server, protocol):
    def ask(chat):
        return chat(Agent(server.chat_model(protocol, streaming=True)))

    for chat in (lambda agent: agent.chat("Go"), lambda agent: asyncio.run(agent.achat("Go"))):
        server.script(Reply(calls=[Call("pay", '{"note": "a "b" c", "amount": 12}')]))
        assert [call.args for call in ask(chat).tool_calls] == [{"note": 'a "b" c', "amount": 12}]
        server.script(Reply(calls=[Call("pay", '{"amount": 12')]))
        with pytest.raises(pj.TruncatedError):
            ask(chat)
