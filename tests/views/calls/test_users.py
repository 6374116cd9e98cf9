"""Tool calls in the manual, and in a user's checkpoints."""

from typing import Any, TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from support.manual import run_page
from support.server import ModelServer
from support.wire import Call, Reply, events

import partialjson as pj


def test_the_manual():
    call = Call("write_file", ['{"path": "a.txt", "con', 'tent": "Hel', 'lo"}'])
    write = Reply(["On it."], calls=[call], reasoning=["A short file."])
    cut = Reply(calls=[Call("write_file", '{"path": "a.txt", "content": "Hel')], finish="length")
    with ModelServer(write, write, cut) as server:
        run_page("docs/tools.md", client=server.client("chat"), MODEL="test", tools=[])


def test_calls_and_repairs_survive_a_checkpoint():
    class State(TypedDict):
        calls: Any
        repairs: Any

    sent = [Call("f", '{"a": ["x",], "s": "text"}', namespace="files"), Call("g", '{"a": "cu')]
    stream = pj.stream(events("responses", Reply(calls=sent, finish="length")))
    calls = list(stream.tool_calls(text="s", errors="yield"))
    state = {"calls": calls, "repairs": stream.repairs}
    builder = StateGraph(State).add_node("read", lambda _: state).add_edge(START, "read")
    graph, config = builder.compile(InMemorySaver()), {"configurable": {"thread_id": "1"}}
    graph.invoke({"calls": [], "repairs": []}, config)
    kept = graph.get_state(config).values
    assert kept == state and state["repairs"]
    assert [(c.index, c.raw, c.delta) for c in kept["calls"]] == [
        (c.index, c.raw, c.delta) for c in calls
    ]
    assert "The input ends before" in str(kept["calls"][-1].error)
