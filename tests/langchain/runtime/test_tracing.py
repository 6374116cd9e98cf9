import asyncio
import operator
from typing import Annotated, TypedDict

import pytest
from langchain_core.tracers.run_collector import RunCollectorCallbackHandler
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from support.chains import COUNTRIES, NAMES, TEXT, Countries, call_chunks, replay, shout
from support.manual import run_page

from partialjson.langchain import (
    JsonOutputKeyToolsParser,
    JsonOutputParser,
    JsonOutputToolsParser,
    PydanticOutputParser,
    PydanticToolsParser,
    extract_country_names,
    final_answer,
    select,
    select_text,
    structured,
)

CALL = call_chunks("Countries", TEXT)


def events_of(chain, **filters):
    async def read():
        return [event async for event in chain.astream_events("hi", **filters)]

    return asyncio.run(read())


@pytest.mark.parametrize("page", ["docs/langchain.md", "docs/events.md"])
def test_the_manual(page):
    run_page(page)


@pytest.mark.parametrize(
    ("kind", "chain"),
    [
        ("parser", replay(TEXT) | JsonOutputParser()),
        ("parser", replay("[1, 2, 3]") | JsonOutputParser()),
        ("parser", replay(TEXT) | PydanticOutputParser(pydantic_object=Countries)),
        ("parser", replay(CALL) | JsonOutputToolsParser()),
        ("parser", replay(CALL) | JsonOutputKeyToolsParser(key_name="Countries")),
        ("parser", replay(CALL) | PydanticToolsParser(tools=[Countries])),
        ("parser", structured(replay(CALL), Countries)),
        ("chain", replay(TEXT) | select("countries[*]")),
        ("chain", replay(TEXT) | select_text("countries[0].name")),
        ("chain", replay("Final Answer: it is France") | final_answer()),
    ],
)
def test_events_have_the_stream_the_whole_input_and_the_output_of_invoke(kind, chain):
    everything = events_of(chain)
    start, *streams, end = (e for e in everything if e["name"] == chain.last.get_name())
    assert [event["event"] for event in (start, end)] == [f"on_{kind}_start", f"on_{kind}_end"]
    assert [event["data"]["chunk"] for event in streams] == list(chain.stream("hi"))
    assert end["data"]["output"] == chain.invoke("hi")
    message, reply = end["data"]["input"], chain.first.invoke("hi")
    assert (message.content, message.tool_calls) == (reply.content, reply.tool_calls)
    order = [(event["name"], event["event"]) for event in everything]
    last_token = len(order) - order[::-1].index(("ReplayChatModel", "on_chat_model_stream"))
    assert order.index((start["name"], f"on_{kind}_stream")) < last_token


def test_each_steps_input_is_the_output_before_it():
    chain = replay(TEXT) | JsonOutputParser() | extract_country_names | shout
    ends = {e["name"]: e["data"] for e in events_of(chain) if e["event"] == "on_chain_end"}
    assert ends["extract_country_names"] == {"input": COUNTRIES, "output": NAMES}
    assert ends["shout"] == {"input": NAMES, "output": ["FRANCE", "SPAIN", "JAPAN"]}


@pytest.mark.parametrize("filters", [{"include_names": ["mine"]}, {"include_tags": ["ui"]}])
@pytest.mark.parametrize("step", [JsonOutputParser(), extract_country_names, shout])
def test_filters(step, filters):
    source = replay(TEXT) | extract_country_names if step is shout else replay(TEXT)
    events = events_of(source | step.with_config(run_name="mine", tags=["ui"]), **filters)
    assert {event["name"] for event in events} == {"mine"}
    assert {event["event"].rpartition("_")[2] for event in events} == {"start", "stream", "end"}


def test_a_tracer_sees_a_failure_and_an_early_close():
    tracer = RunCollectorCallbackHandler()
    config = {"callbacks": [tracer]}
    with pytest.raises(ValueError, match="ends before"):
        list(JsonOutputParser().transform(iter(["[1,", " 2"]), config))
    outputs = JsonOutputParser().transform(iter(["[1,", " 2]"]), config)
    next(outputs)
    outputs.close()
    failed, left = tracer.traced_runs
    assert "TruncatedError" in failed.error and failed.inputs == {"input": "[1, 2"}
    assert (left.error, left.outputs) == (None, {"output": [1]})


def test_streamed_values_pass_through_a_reducer_and_a_checkpoint():
    class State(TypedDict):
        rows: Annotated[list, operator.add]

    def node(text):
        return lambda state: {"rows": list((replay(text) | JsonOutputParser()).stream("hi"))[-1]}

    builder = StateGraph(State).add_sequence([("a", node('[{"n": 1}]')), ("b", node("[[2]]"))])
    graph = builder.add_edge(START, "a").compile(InMemorySaver())
    config = {"configurable": {"thread_id": "1"}}
    assert graph.invoke({"rows": []}, config) == {"rows": [{"n": 1}, [2]]}
    assert graph.get_state(config).values == {"rows": [{"n": 1}, [2]]}
