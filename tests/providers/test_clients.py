"""The same replies, through every real client and every way that it can hand them over."""

import asyncio
import json

import pytest
from support.server import (
    PROTOCOLS,
    Call,
    ModelServer,
    Reply,
    events,
    skip_if_refusals_are_dropped,
    whole,
)

import partialjson as pj
from partialjson.core.tool_call import ToolCall
from partialjson.providers.errors import ProviderError

pytestmark = pytest.mark.filterwarnings("ignore:Received unexpected tool content block")

ASK = [{"role": "user", "content": "hi"}]
FILE = {"path": "a.txt", "content": "one\ntwo"}
CALLS = [Call("write_file", json.dumps(FILE)), Call("now"), Call("add", '{"x": 1250}')]
DONE = [
    ToolCall("call_0", "write_file", FILE, True),
    ToolCall("call_1", "now", {}, True),
    ToolCall("call_2", "add", {"x": 1250}, True),
]
STREAMED = ["dicts", "raw", "helper", "langchain", "langchain-v1"]
WHOLE = ["whole-dict", "whole", "invoke", "added-up", "dumped"]


@pytest.fixture(scope="module")
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")
def clients(server):
    return {protocol: server.client(protocol) for protocol in PROTOCOLS}


@pytest.fixture(params=PROTOCOLS)
def protocol(request):
    return request.param


def endpoint(client, protocol):
    if protocol == "chat":
        return client.chat.completions, {"model": "test", "messages": ASK}
    if protocol == "responses":
        return client.responses, {"model": "test", "input": "hi"}
    return client.messages, {"model": "test", "messages": ASK, "max_tokens": 9}


@pytest.fixture
def ask(server, clients, protocol):
    api, request = endpoint(clients[protocol], protocol)

    def helper():
        with api.stream(**request) as stream:
            yield from stream

    def added_up():
        from langchain_core.messages import message_chunk_to_message

        first, *rest = server.chat_model(protocol).stream("hi")
        return message_chunk_to_message(first + rest)

    def ask(way, reply):
        server.script(reply)
        return {
            "dicts": lambda: events(protocol, reply),
            "raw": lambda: api.create(**request, stream=True),
            "helper": helper,
            "langchain": lambda: server.chat_model(protocol).stream("hi"),
            "langchain-v1": lambda: server.chat_model(protocol, output_version="v1").stream("hi"),
            "whole-dict": lambda: whole(protocol, reply),
            "whole": lambda: api.create(**request),
            "invoke": lambda: server.chat_model(protocol).invoke("hi"),
            "added-up": added_up,
            "dumped": lambda: server.chat_model(protocol).invoke("hi").model_dump(),
        }[way]()

    return ask


@pytest.mark.parametrize("way", STREAMED + WHOLE)
def test_text_is_read_once_and_reasoning_is_not_text(ask, way):
    reply = Reply('{"a": "hello there", "n": 12}', reasoning='{"no": 1}', commentary='{"step": 1}')
    snapshots = list(pj.stream(ask(way, reply)))
    assert snapshots[-1] == {"a": "hello there", "n": 12}
    assert all(set(snapshot) <= {"a", "n"} for snapshot in snapshots)
    assert (len(snapshots) > 3) == (way in STREAMED)


@pytest.mark.parametrize("way", STREAMED + WHOLE)
def test_the_finish_reason_settles_a_missing_closer(ask, way):
    assert pj.stream(ask(way, Reply('{"a": [1]'))).collect() == {"a": [1]}
    with pytest.raises(pj.TruncatedError):
        pj.stream(ask(way, Reply('{"a": [1]', finish="length"))).collect()


@pytest.mark.parametrize("way", STREAMED + WHOLE)
def test_a_refusal_raises_with_its_words(server, ask, way, protocol):
    # ChatOpenAI drops the words from the chunks of a chat completion.
    dropped = protocol == "chat" and way in ("langchain", "langchain-v1", "added-up")
    if dropped:
        skip_if_refusals_are_dropped(server, server.chat_model(protocol))
    for view in (pj.Stream.__iter__, pj.Stream.tool_calls, pj.Stream.final_answer):
        with pytest.raises(pj.RefusalError) as raised:
            list(view(pj.stream(ask(way, Reply(refusal="I will not.")))))
        assert raised.value.refusal == ("" if dropped else "I will not.")


@pytest.mark.parametrize("way", STREAMED + WHOLE)
def test_tool_calls(ask, way):
    stream = pj.stream(ask(way, Reply("Let me see.", CALLS)))
    seen = list(stream.tool_calls())
    assert sorted((call for call in seen if call.done), key=lambda call: call.index) == DONE
    assert stream.collect() == DONE
    assert (ToolCall("call_0", "write_file", {"path": "a."}, False) in seen) == (way in STREAMED)


@pytest.mark.parametrize("way", STREAMED + WHOLE)
@pytest.mark.parametrize("cut", ['{"path": "a", "content": "hal', '{"amount": 12', ""])
def test_a_cut_off_call_raises_and_is_never_done(ask, way, cut):
    seen = []
    with pytest.raises(pj.TruncatedError, match="write_file"):
        reply = Reply(calls=[CALLS[2], Call("write_file", cut)], finish="length")
        for call in pj.stream(ask(way, reply)).tool_calls():
            seen.append(call)
    assert [call.name for call in seen if call.done] == ["add"]


@pytest.mark.parametrize("way", [*STREAMED, "added-up"])
@pytest.mark.parametrize("cut", ['{"content": "hal', ""])
def test_a_lost_connection_cuts_a_call_off(ask, way, cut):
    with pytest.raises(pj.TruncatedError):
        list(pj.stream(ask(way, Reply(calls=[Call("write_file", cut)], finish=None))).tool_calls())


def test_an_error_event_raises_even_after_a_whole_document(ask):
    with pytest.raises(ProviderError, match="Overloaded") as raised:
        pj.stream(ask("dicts", Reply("{}", error="Overloaded"))).collect()
    assert raised.value.code.endswith("_error")


@pytest.mark.parametrize("protocol", ["responses"])
@pytest.mark.parametrize("way", STREAMED + WHOLE)
def test_the_final_answer_phase(ask, way):
    reply = Reply("It is sunny.", commentary="Final Answer: not yet", reasoning="hm")
    assert "".join(pj.stream(ask(way, reply)).final_answer()) == "It is sunny."


def test_async_clients(server, protocol):
    async def read():
        server.script(Reply('Final Answer:\n{"a": 1}', CALLS))
        async with server.client(protocol, asynchronous=True) as client:
            api, request = endpoint(client, protocol)
            raw = pj.astream(await api.create(**request, stream=True))
            assert await raw.collect() == {"a": 1}
            async with api.stream(**request) as helper:
                calls = [call async for call in pj.astream(helper).tool_calls() if call.done]
        assert sorted(calls, key=lambda call: call.index) == DONE
        chunks = server.chat_model(protocol).astream("hi")
        assert "".join([text async for text in pj.astream(chunks).final_answer()]) == '{"a": 1}'

    asyncio.run(read())


def test_leaving_early_closes_the_connection(ask):
    source = ask("raw", Reply(json.dumps(list(range(500)))))
    for _ in pj.stream(source):
        break
    assert source.response.is_closed
