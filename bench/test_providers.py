"""What a provider's item costs, and live arguments beside the SDKs' own accumulating helpers.

The items are the real clients' own, read beforehand from a server on the loopback address.
"""

import os
from collections import deque

import pytest
from anthropic.lib.streaming._messages import accumulate_event, build_events
from openai.lib.streaming.chat import ChatCompletionStreamState
from race import Way, race
from report import Faster, Within, target_row
from support.server import NATIVE, PROTOCOLS, Call, ModelServer, Reply
from support.ways import QUIET, Asker, pairs
from workloads import Document, Workload

import partialjson as pj
from partialjson.providers.intake import items_of

pytestmark = QUIET

SECONDS = float(os.environ.get("BENCH_SECONDS", 0.4))
BUDGET = 1e-6
SOURCES = [
    *pairs(PROTOCOLS + NATIVE, ["dicts"]),
    *pairs([protocol for protocol in PROTOCOLS + NATIVE if protocol != "bedrock"], ["raw"]),
    *pairs(["chat", "responses"], ["langchain"]),
]
FORMS = {"dicts": "a dict", "raw": "an SDK object", "langchain": "a LangChain chunk"}


@pytest.fixture(scope="module")
def listed():
    with ModelServer() as server:
        ask = Asker(server)
        yield lambda *how: list(items_of(ask(*how)))


@pytest.mark.parametrize(("protocol", "way"), SOURCES)
def test_an_item(benchmark, targets, listed, protocol, way):
    """An item carries one token, and the time includes parsing it."""
    document = Document(Workload())
    items = listed(protocol, way, Reply(document.pieces))
    ours = Way("stream", lambda _: pj.stream(items).collect())
    [seconds] = race(benchmark, [(ours, document)], SECONDS)
    work = f"an item of {protocol}, as {FORMS[way]}"
    targets.append(target_row(work, "a budget", seconds / len(items), BUDGET, Within(1)))


def live_arguments(items):
    return deque(pj.stream(items).tool_calls(), maxlen=1)[0].args


def openai_helper(items):
    """It parses the arguments so far only for a strict tool."""
    tool = {"type": "function", "function": {"name": "write", "strict": True}}
    state = ChatCompletionStreamState(input_tools=[tool])
    for item in items:
        state.handle_chunk(item)
    call = state.current_completion_snapshot.choices[0].message.tool_calls[0]
    return call.function.parsed_arguments


def anthropic_helper(items):
    """What `MessageStream` does with each event."""
    message, buffers = None, {}
    for item in items:
        message = accumulate_event(event=item, current_snapshot=message, json_bufs=buffers)
        build_events(event=item, message_snapshot=message)
    return message.content[0].input


@pytest.mark.parametrize("shape", ["records", "file"])
@pytest.mark.parametrize(
    ("protocol", "name", "helper"),
    [
        ("chat", "OpenAI's stream helper", openai_helper),
        ("anthropic", "Anthropic's stream helper", anthropic_helper),
    ],
)
def test_live_arguments(benchmark, targets, listed, protocol, name, helper, shape):
    document = Document(Workload(shape=shape))
    items = listed(protocol, "raw", Reply(calls=[Call("write", document.pieces)]))
    field = [Way("tool_calls", lambda _: live_arguments(items)), Way(name, lambda _: helper(items))]
    times = race(benchmark, [(way, document) for way in field], SECONDS)
    targets.append(target_row(f"tool_calls(), 10KB {shape}", name, *times, Faster(10)))
