import asyncio
import json
import re

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.language_models import FakeListChatModel, GenericFakeChatModel
from langchain_core.messages import AIMessage
from pydantic import ValidationError
from support.manual import run_page
from support.server import Call, Reply, skip_if_refusals_are_dropped

import partialjson as pj
from partialjson.langchain import Agent

TWO_FILES = [
    Call("write_file", json.dumps({"path": "a", "content": "one two three"})),
    Call("write_file", json.dumps({"path": "b", "content": "four"})),
]
CUT = Reply(
    calls=[TWO_FILES[0], Call("write_file", '{"path": "b", "content": "fo')], finish="length"
)


@pytest.fixture
def agent(model, write_file):
    return Agent.from_model(model=model, system_prompt="Be brief.", tools=[write_file])


async def astream(agent, message, **options):
    return await agent.astream(message, **options).collect()


WAYS = {
    "chat": Agent.chat,
    "stream": lambda agent, *args, **options: agent.stream(*args, **options).collect(),
    "achat": lambda *args, **options: asyncio.run(Agent.achat(*args, **options)),
    "astream": lambda *args, **options: asyncio.run(astream(*args, **options)),
}


@pytest.fixture(params=WAYS)
def ask(request, agent):
    return lambda message, **options: WAYS[request.param](agent, message, **options)


def kinds(agent):
    return [message.type for message in agent.history]


def call_ids(request):
    """Each is there twice in a valid request: once for the call, once for its result."""
    return re.findall(r'"(call_\d+)"', json.dumps(request))


def test_a_round_with_tools(server, agent, ask, files):
    server.script(Reply("On it.", TWO_FILES, reasoning="hm"), "Done.")
    reply = ask("Write them")
    assert (reply.content, files) == ("On it.", {})
    results = reply.execute_tools()
    assert files == {"a": "one two three", "b": "four"}
    assert [(r.info.args["path"], r.return_value) for r in results["write_file"]] == [
        ("a", 13),
        ("b", 4),
    ]
    assert ask(None).content == "Done."
    assert kinds(agent) == ["system", "human", "ai", "tool", "tool", "ai"]
    assert call_ids(server.requests[1]) == ["call_0", "call_1"] * 2
    assert "write_file" in json.dumps(server.requests[0]["tools"])
    assert agent.history.get_buffer_string().startswith("System: Be brief.\nHuman: Write them\n")


def test_a_cut_off_reply_raises_and_leaves_no_trace(server, agent, ask, files):
    server.script(CUT, "Fine.")
    with pytest.raises(pj.TruncatedError):
        ask("Write them")
    assert (kinds(agent), files) == (["system"], {})
    assert ask("Again").content == "Fine."
    assert call_ids(server.requests[1]) == []


def test_add_to_history_false(server, agent, ask):
    server.script(Reply(calls=TWO_FILES))
    assert len(ask("Write them", add_to_history=False).execute_tools()) == 2
    assert kinds(agent) == ["system"]


def test_calls_are_live_and_cannot_be_run_early(server, agent, files):
    server.script(Reply(calls=TWO_FILES))
    stream = agent.stream("Write them")
    contents = []
    for _ in stream:
        contents += [call.args.get("content") for call in stream.tool_calls[:1]]
        with pytest.raises(RuntimeError, match="not exhausted"):
            stream.execute_tools()
    assert len(set(contents)) > 3 and not files
    assert stream.exhausted and all(call.done for call in stream.tool_calls)
    assert stream.execute_tools() == stream.collect().execute_tools()
    assert kinds(agent) == ["system", "human", "ai", "tool", "tool"]


@pytest.mark.parametrize(
    "reply", [CUT, Reply(calls=TWO_FILES, error="Overloaded"), Reply(refusal="No.")]
)
def test_a_failed_stream_stays_failed(server, agent, files, reply):
    if reply.refusal:
        skip_if_refusals_are_dropped(server, agent.model)
    server.script(reply)
    stream = agent.stream("Write them")
    with pytest.raises(Exception, match=r"write_file|Overloaded|refused") as first:
        stream.collect()
    for again in (stream.collect, stream.execute_tools):
        with pytest.raises(type(first.value)):
            again()
    assert (stream.exhausted, kinds(agent), files) == (False, ["system"], {})


def test_an_abandoned_stream(server, agent):
    server.script(Reply("One moment.", TWO_FILES))
    with agent.stream("Write them") as stream:
        next(stream)
    with pytest.raises(RuntimeError, match="closed"):
        stream.collect()
    assert kinds(agent) == ["system"]


def test_closing_a_stream_stops_the_model():
    tokens = []

    class Counter(BaseCallbackHandler):
        def on_llm_new_token(self, token, **kwargs):
            tokens.append(token)

    agent = Agent.from_model(FakeListChatModel(responses=["a long reply"]))
    with agent.stream("Go", config={"callbacks": [Counter()]}) as stream:
        next(stream)
    assert tokens == ["a"]


def test_an_async_stream(server, agent, files):
    async def run():
        async with agent.astream("Write them") as abandoned:
            await anext(abandoned)
        with pytest.raises(RuntimeError, match="closed"):
            await abandoned.collect()
        stream = agent.astream("Write them")
        async for _ in stream:
            with pytest.raises(RuntimeError, match="not exhausted"):
                await stream.aexecute_tools()
        return await stream.aexecute_tools()

    server.script(Reply(calls=TWO_FILES))
    assert [result.return_value for result in asyncio.run(run())] == [13, 4]
    assert kinds(agent) == ["system", "human", "ai", "tool", "tool"]


def test_calls_that_were_not_run_are_answered_in_the_request(server, agent):
    server.script(Reply(calls=TWO_FILES), "Fine.")
    first = agent.chat("Write them")
    agent.chat("Never mind")
    assert call_ids(server.requests[1]) == ["call_0", "call_1"] * 2
    first.execute_tools()
    assert kinds(agent) == ["system", "human", "ai", "tool", "tool", "human", "ai"]


def test_invalid_calls_are_reported_to_the_model_and_not_run(server, agent, files):
    mended = Call("write_file", "{'path': 'a', 'content': 'x',}")
    server.script(
        Reply(calls=[Call("rm", "{}"), Call("write_file", '{"path": "b"}'), mended]), "OK"
    )
    unknown, invalid, good = agent.stream("Go").collect().execute_tools()
    assert (files, good.error) == ({"a": "x"}, None)
    assert "no tool named 'rm'" in str(unknown.error)
    with pytest.raises(ValidationError):
        invalid.return_value  # noqa: B018
    assert [message.status for message in agent.history[3:]] == ["error", "error", "success"]
    agent.chat()
    assert sorted(call_ids(server.requests[1])) == sorted(["call_0", "call_1", "call_2"] * 2)


def test_a_tools_own_error_is_raised_and_the_tool_is_not_run_again():
    tries = []

    def divide(by: int) -> float:
        """Divide one."""
        tries.append(by)
        return 1 / by

    calls = [{"name": "divide", "args": {"by": by}, "id": None} for by in (0, 2)]
    message = AIMessage("", tool_calls=calls)

    class Model(GenericFakeChatModel):
        def bind_tools(self, tools):
            return self

    agent = Agent.from_model(Model(messages=iter([message])), tools=[divide])
    reply = agent.chat("Go")
    with pytest.raises(ZeroDivisionError):
        reply.execute_tools()
    results = reply.execute_tools()
    assert (tries, results[1].return_value, results.get("other")) == ([0, 2], 0.5, [])
    ids = [call["id"] for call in agent.history[1].tool_calls]
    assert [message.tool_call_id for message in agent.history[2:]] == ids and len(set(ids)) == 2


def test_cut_off_text_is_marked(server, agent):
    server.script(Reply("Once upon", finish="length"), "Whole.")
    assert [agent.chat("Go").truncated, agent.chat("Go").truncated] == [True, False]


def test_any_chat_model_and_bad_arguments(write_file):
    agent = Agent.from_model(FakeListChatModel(responses=["Hi"]))
    assert [chunk.text for chunk in agent.stream("Hello")][:2] == ["H", "i"]
    assert agent.history.get_buffer_string() == "Human: Hello\nAI: Hi"
    with pytest.raises(TypeError, match="list"):
        agent.chat(["Hello"])
    with pytest.raises(ValueError, match="two tools"):
        Agent.from_model(agent.model, tools=[write_file, write_file])


def test_the_manual(server):
    weather = Reply(calls=[Call("weather", ['{"city": "Pa', 'ris"}'])])
    cut = Reply(calls=[Call("weather", '{"city": "Pa')], finish="length")
    answer = "Thought: I know this.\nFinal Answer: Paris"
    server.script(answer, weather, "It is sunny in Paris.", cut)
    run_page("docs/agents.md", model=server.chat_model("chat"))


def test_an_error_offers_no_option_that_the_agent_lacks(server, agent):
    server.script(CUT)
    for ask in (agent.chat, lambda message: agent.stream(message).collect()):
        with pytest.raises(pj.TruncatedError, match="write_file") as raised:
            ask("Write them")
        assert "allow_truncated" not in str(raised.value) + raised.value.msg


def test_a_lone_result_needs_no_index(server, agent):
    server.script(Reply("One moment.", TWO_FILES[1:]), Reply(calls=TWO_FILES))
    stream = agent.stream("Write one")
    found = stream.collect().execute_tools()["write_file"]
    assert (found.info.args["path"], found.return_value, found.error) == ("b", 4, None)
    assert stream.content == "One moment."
    with pytest.raises(ValueError, match="2 results"):
        _ = agent.chat("Write two").execute_tools()["write_file"].return_value
