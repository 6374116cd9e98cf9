"""Each fails when LangChain changes a name that it does not document, and that we use."""

import asyncio
import inspect

import pytest
from langchain_core import output_parsers as stock
from langchain_core.runnables import Runnable, RunnableGenerator, RunnableLambda, ensure_config
from support.chains import Countries

from partialjson.langchain.runtime import internals
from partialjson.providers.langchain_ending import GIVE_A_REASON


def test_the_handler_of_events_has_taps():
    async def taps(_, config):
        handlers = config["callbacks"].handlers
        return [len(internals.output_taps(handlers, is_async)) for is_async in (False, True)]

    async def read():
        return [event async for event in RunnableLambda(taps).astream_events("")]

    assert asyncio.run(read())[-1]["data"]["output"] == [1, 1]


def test_the_placeholder_for_an_input():
    inputs = []

    def same(items):
        yield from items

    step = RunnableGenerator(same).with_listeners(on_start=lambda run: inputs.append(run.inputs))
    list(step.transform(iter("ab")))
    assert inputs == [internals.INPUT_COMES_LATER]


def test_a_parent_is_inherited():
    with internals.as_parent({"tags": ["mine"]}):
        assert ensure_config()["tags"] == ["mine"]
    assert ensure_config()["tags"] == []


def test_the_parser_that_reads_the_last_text_block(server):
    chains = [
        server.chat_model(protocol).with_structured_output(Countries, method="json_schema")
        for protocol in ("anthropic", "gemini")
    ]
    assert [internals.reads_last_text_block(chain.last) for chain in chains] == [True, False]


@pytest.mark.parametrize("protocol", ["cohere", "ollama"])
def test_an_integration_whose_chunks_do_not_name_it(server, protocol):
    assert internals.provider_of(server.chat_model(protocol)) in GIVE_A_REASON


@pytest.mark.parametrize(
    ("owner", "name", "parameters"),
    [
        (stock.JsonOutputParser, "_transform", ["self", "input"]),
        (stock.JsonOutputParser, "_atransform", ["self", "input"]),
        (stock.JsonOutputParser, "_get_schema", ["pydantic_object"]),
        (Runnable, "_call_with_config", ["self", "func", "input_", "config", "run_type"]),
        (Runnable, "_acall_with_config", ["self", "func", "input_", "config", "run_type"]),
    ],
)
def test_the_methods_that_a_subclass_overrides_or_calls(owner, name, parameters):
    found = list(inspect.signature(getattr(owner, name)).parameters)
    assert found[: len(parameters)] == parameters
