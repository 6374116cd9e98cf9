"""Runs a LangChain chain in each of its ways."""

import asyncio
import json

import pytest
from langchain_core.messages import AIMessageChunk
from pydantic import BaseModel

from partialjson.langchain import map_step
from partialjson.testing.replay import ReplayChatModel, split_tokens

COUNTRIES = {
    "countries": [
        {"name": "France", "population": 68},
        {"name": "Spain", "population": 48},
        {"name": "Japan", "population": 125},
    ]
}
TEXT = json.dumps(COUNTRIES)
NAMES = ["France", "Spain", "Japan"]


class Country(BaseModel):
    name: str
    population: int


class Countries(BaseModel):
    countries: list[Country]


@map_step
def shout(names):
    for name in names:
        yield name.upper()


def replay(reply, **fields):
    return ReplayChatModel(replies=[reply], **fields)


def call_chunks(name, arguments, index=0):
    """The chunks of one tool call."""
    pieces = [{"name": name, "id": f"call_{index}", "args": ""}]
    pieces += [{"args": token} for token in split_tokens(arguments)]
    return [AIMessageChunk("", tool_call_chunks=[{**piece, "index": index}]) for piece in pieces]


def until_error(chain, input="hi"):
    """The outputs of `stream` and the error that ended it, once `astream` has given the same."""
    outputs, async_outputs = [], []

    async def read():
        async for output in chain.astream(input):
            async_outputs.append(output)

    error = _raised(lambda: outputs.extend(chain.stream(input)))
    async_error = _raised(lambda: asyncio.run(read()))
    assert repr(outputs) == repr(async_outputs)
    assert (type(error), str(error)) == (type(async_error), str(async_error))
    return outputs, error


def streamed(chain, input="hi"):
    outputs, error = until_error(chain, input)
    if error is not None:
        raise error
    return outputs


def invoked(chain, input="hi"):
    value = chain.invoke(input)
    assert repr(asyncio.run(chain.ainvoke(input))) == repr(value)
    return value


def ending(chain):
    """The final value or the error, once the stream has ended as `invoke` does."""
    outputs, error = until_error(chain)
    if error is None:
        assert repr(outputs[-1]) == repr(invoked(chain))
        return outputs[-1]
    assert type(_raised(lambda: chain.invoke("hi"))) is type(error)
    assert type(_raised(lambda: asyncio.run(chain.ainvoke("hi")))) is type(error)
    return error


def raised_both_ways(chain, kind):
    with pytest.raises(kind):
        chain.invoke("hi")
    with pytest.raises(kind) as raised:
        list(chain.stream("hi"))
    return raised.value


def _raised(action):
    try:
        action()
    except Exception as error:
        return error
    return None
