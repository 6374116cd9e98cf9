"""Each fails when LangChain changes a name that it does not document, and that we use."""

import asyncio
import inspect

import pytest
from langchain_core import output_parsers as stock
from langchain_core.runnables import Runnable, RunnableGenerator, RunnableLambda, ensure_config

from partialjson.langchain.runtime import internals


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


@pytest.mark.parametrize("protocol", ["anthropic", "cohere", "ollama"])
def test_a_model_names_its_integration(server, protocol):
    assert internals.provider_of(server.chat_model(protocol)) == protocol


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
