"""`stream_mode="messages"`, where several messages share one stream."""

import threading

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessageChunk
from langgraph.graph import START, MessagesState, StateGraph
from support.server import PROTOCOLS, Call, ModelServer, Reply
from support.ways import QUIET

import partialjson as pj

pytestmark = QUIET


@pytest.fixture(params=PROTOCOLS)
def parallel(request):
    """Two nodes, whose replies the server sends a frame at a time in step."""
    with ModelServer() as server:
        model = server.chat_model(request.param)
        graph = StateGraph(MessagesState)
        for name in ("left", "right"):
            graph.add_node(name, lambda state, name=name: {"messages": model.invoke(name)})
            graph.add_edge(START, name)

        def stream():
            in_step = threading.Barrier(2, timeout=10).wait

            def reply(body):
                side = "RRRR" if "right" in str(body) else "LLLL"
                text = f'{{"side": "{side * 9}"}}'
                return Reply(text, [Call(side, text)], after_frame=in_step)

            server.script(reply)
            return list(graph.compile().stream({"messages": []}, stream_mode="messages"))

        yield stream


def test_parallel_nodes(parallel):
    pairs = parallel()
    for items in (pairs, [message for message, _ in pairs]):
        done = {call.name: call.args for call in pj.stream(items).tool_calls() if call.done}
        assert done == {side: {"side": side * 9} for side in ("LLLL", "RRRR")}
        seen = []
        with pytest.raises(pj.AmbiguousError, match="langgraph_node"):
            seen.extend(pj.stream(items))
        assert not any("L" in str(snapshot) and "R" in str(snapshot) for snapshot in seen)
    left = [pair for pair in pairs if pair[1]["langgraph_node"] == "left"]
    assert pj.stream(left).collect() == {"side": "LLLL" * 9}


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(
    "mode",
    [
        {"stream_mode": "messages"},
        {"stream_mode": "messages", "subgraphs": True},
        {"stream_mode": "messages", "version": "v2"},
        {"stream_mode": ["messages"]},
        {"stream_mode": ["values", "messages", "updates", "custom", "tasks", "debug"]},
        {"stream_mode": ["messages", "updates"], "subgraphs": True},
        {"stream_mode": ["messages", "updates", "debug"], "version": "v2"},
    ],
)
def test_an_agents_steps_and_tool_results_stay_out_of_its_answer(protocol, mode):
    def look() -> str:
        """Look it up."""
        return 'Final Answer: {"from": "tool"}'

    replies = Reply("Let me look.", [Call("look")]), Reply('Final Answer: {"from": "model"}')
    with ModelServer(*replies) as server:
        agent = create_agent(server.chat_model(protocol), [look])
        items = list(agent.stream({"messages": "hi"}, **mode))
    assert pj.stream(items).collect() == {"from": "model"}
    assert "".join(pj.stream(items).final_answer()) == '{"from": "model"}'
    assert [call.name for call in pj.stream(items).tool_calls() if call.done] == ["look"]


@pytest.mark.parametrize("mode", [{"stream_mode": ["updates"]}, {"version": "v2"}, {}])
def test_a_stream_with_no_messages_mode_is_not_an_empty_reply(ask, mode):
    ask.server.script("[1]")
    items = create_agent(ask.model("chat")).stream({"messages": "hi"}, **mode)
    with pytest.raises(TypeError):
        list(pj.stream(items).tool_calls())


@pytest.mark.parametrize("protocol", ["ollama", "cohere"])
def test_a_graph_says_whose_chunks_lack_a_reason(ask, protocol):
    ask.server.script(Reply("Final Answer: Do not ta", finish=None))
    items = create_agent(ask.model(protocol)).stream({"messages": "hi"}, stream_mode="messages")
    with pytest.raises(pj.TruncatedError):
        list(pj.stream(items).final_answer())


def pairs(*texts):
    return [(AIMessageChunk(text, id=id), {}) for id, text in texts]


@pytest.mark.parametrize(
    "texts",
    [
        [("a", '{"x": "1'), ("b", '2"}')],
        [("a", "[1]"), ("b", "[2]")],
        [("a", "Hm"), ("b", '{"x": "1'), ("a", '2"}')],
    ],
)
def test_two_messages_are_never_one_document(texts):
    with pytest.raises(pj.AmbiguousError):
        pj.stream(pairs(*texts)).collect()


def test_documents_reads_one_message_after_another():
    assert list(pj.stream(pairs(("a", "[1]"), ("b", "[2]"))).documents()) == [[1], [2]]


def test_a_model_that_makes_up_an_id_for_each_chunk():
    chunks = [AIMessageChunk(text, id=f"id{i}") for i, text in enumerate(["", "[1,", "2", "]"])]
    assert pj.stream(chunks).collect() == [1, 2]
    with pytest.raises(pj.AmbiguousError):
        pj.stream([*chunks[:3], chunks[1]]).collect()
