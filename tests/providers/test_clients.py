"""The same replies, through every real client and every way that it can hand them over."""

import asyncio
import json

import pytest
from support.server import NATIVE, PROTOCOLS, Call, Reply, skip_if_refusals_are_dropped
from support.ways import QUIET, STREAMED, WHOLE, endpoint, pairs, request

import partialjson as pj

pytestmark = QUIET

FILE = {"path": "a.txt", "content": "one\ntwo"}
CALLS = [Call("write_file", json.dumps(FILE)), Call("now"), Call("add", '{"x": 1250}')]
DONE = [("write_file", FILE), ("now", {}), ("add", {"x": 1250})]
ALL = [*PROTOCOLS, *NATIVE, "deepseek", "groq"]
SEND_PARSED_CALLS = ("gemini", "ollama")
GENERATE = pairs(["ollama-generate"], ["dicts", "raw", "raw-dumped", "whole-dict", "whole"])
EVERY_WAY = pairs(ALL, STREAMED + WHOLE)
NOT_LANGCHAIN = ["dicts", "raw", "raw-dumped", "helper", "whole-dict", "whole"]


def each(cases, without=()):
    return pytest.mark.parametrize(("protocol", "way"), [c for c in cases if c not in without])


# These clients raise their own errors, for broken arguments and for a lost connection.
COHERE_INVOKED = pairs(["cohere"], ["invoke", "invoke-v1", "dumped"])
BEDROCK_CHUNKS = pairs(["bedrock"], ["langchain", "langchain-v1"])


def done(calls):
    return [(call.name, call.args) for call in sorted(calls, key=lambda c: c.index) if call.done]


@each(EVERY_WAY + GENERATE)
def test_text_is_read_once_and_reasoning_is_not_text(ask, protocol, way):
    reply = Reply('{"a": "hello there", "n": 12}', reasoning='{"no": 1}', commentary='{"step": 1}')
    stream = pj.stream(ask(protocol, way, reply))
    outputs = list(stream.merge(value=stream, thought=stream.reasoning()))
    snapshots = [output for name, output in outputs if name == "value"]
    assert snapshots[-1] == {"a": "hello there", "n": 12}
    assert all(set(snapshot) <= {"a", "n"} for snapshot in snapshots)
    assert (len(snapshots) > 3) == (way in STREAMED)
    assert stream.finish_reason == "stop"
    # ChatOpenAI drops `reasoning_content`, and ChatGroq knows it only by another name.
    dropped = protocol == "groq" or (protocol == "chat" and way not in NOT_LANGCHAIN)
    thought = "".join(output for name, output in outputs if name == "thought")
    assert thought == ("" if dropped else reply.reasoning)


@each(EVERY_WAY + GENERATE)
def test_the_finish_reason_settles_a_missing_closer(ask, protocol, way):
    assert pj.stream(ask(protocol, way, Reply('{"a": [1]'))).collect() == {"a": [1]}
    stream = pj.stream(ask(protocol, way, Reply('{"a": [1]', finish="length")))
    with pytest.raises(pj.TruncatedError, match=r"(?i)finish reason is '(length|max_\w*tokens)'"):
        stream.collect()
    assert stream.finish_reason == "length"


@each(pairs([*PROTOCOLS, "gemini", "bedrock"], STREAMED + WHOLE))
def test_a_refusal_raises_with_its_words(ask, protocol, way):
    # ChatOpenAI drops the words from the chunks of a chat completion.
    dropped = protocol == "chat" and way in ("langchain", "langchain-v1", "added-up")
    if dropped:
        skip_if_refusals_are_dropped(ask.server, ask.model(protocol))
    for view in (pj.Stream.__iter__, pj.Stream.tool_calls, pj.Stream.final_answer):
        stream = pj.stream(ask(protocol, way, Reply(refusal="I will not.")))
        with pytest.raises(pj.RefusalError) as raised:
            list(view(stream))
        assert raised.value.refusal == ("" if dropped else "I will not.")
        assert stream.finish_reason == "refusal"


@each([*EVERY_WAY, ("cohere", "alangchain")])
def test_tool_calls(ask, protocol, way):
    stream = pj.stream(ask(protocol, way, Reply("Let me see.", CALLS)))
    seen = list(stream.tool_calls())
    assert done(seen) == done(stream.collect()) == DONE
    assert stream.finish_reason == "tool_calls"
    is_live = way in STREAMED and protocol not in SEND_PARSED_CALLS
    assert any(call.args == {"path": "a."} for call in seen) == is_live
    if protocol != "ollama" and not (protocol == "cohere" and way.startswith("langchain")):
        assert [call.id for call in stream.collect()] == ["call_0", "call_1", "call_2"]


@each(EVERY_WAY, without=COHERE_INVOKED)
@pytest.mark.parametrize("cut", ['{"path": "a", "content": "hal', '{"amount": 12', ""])
def test_a_cut_off_call_raises_and_is_never_done(ask, protocol, way, cut):
    seen = []
    with pytest.raises(pj.TruncatedError, match="write_file"):
        reply = Reply(calls=[CALLS[2], Call("write_file", cut)], finish="length")
        seen.extend(pj.stream(ask(protocol, way, reply)).tool_calls())
    assert done(seen) == DONE[2:]


@each(pairs([p for p in ALL if p not in SEND_PARSED_CALLS], STREAMED), without=BEDROCK_CHUNKS)
@pytest.mark.parametrize("cut", ['{"content": "hal', ""])
def test_a_lost_connection_cuts_a_call_off(ask, protocol, way, cut):
    reply = Reply(calls=[Call("write_file", cut)], finish=None)
    with pytest.raises(pj.TruncatedError, match="no finish reason came"):
        list(pj.stream(ask(protocol, way, reply)).tool_calls())


@each(pairs([*PROTOCOLS, "mistral", "deepseek", "groq"], ["added-up"]))
def test_a_lost_connection_shows_in_chunks_that_are_added_up(ask, protocol, way):
    reply = Reply(calls=[Call("pay", '{"amount": 12')], finish=None)
    with pytest.raises(pj.TruncatedError):
        list(pj.stream(ask(protocol, way, reply)).tool_calls())


@each(pairs(ALL, STREAMED), without=BEDROCK_CHUNKS)
def test_a_lost_connection_cuts_an_answer_off(ask, protocol, way):
    with pytest.raises(pj.TruncatedError):
        reply = Reply("Final Answer: Do not ta", finish=None)
        list(pj.stream(ask(protocol, way, reply)).final_answer())


@each([*pairs(PROTOCOLS + NATIVE, ["dicts"]), *pairs(["responses", "cohere", "mistral"], ["raw"])])
def test_an_error_event_raises_even_after_a_whole_document(ask, protocol, way):
    with pytest.raises(pj.ProviderError) as raised:
        pj.stream(ask(protocol, way, Reply("{}", error="Overloaded"))).collect()
    if protocol != "mistral":  # which gives no details
        assert "Overloaded" in str(raised.value)
        assert raised.value.code or protocol == "ollama"


@pytest.mark.parametrize("protocol", ["chat", "anthropic", "gemini", "bedrock", "ollama"])
def test_an_error_that_the_sdk_raises_itself_comes_through(ask, protocol):
    with pytest.raises(Exception, match="Overloaded") as raised:
        pj.stream(ask(protocol, "raw", Reply("{}", error="Overloaded"))).collect()
    assert not raised.type.__module__.startswith("partialjson")


@each(pairs(["responses", "anthropic"], STREAMED + WHOLE))
def test_a_calls_namespace(ask, protocol, way):
    calls = [Call("find", '{"q": 1}', namespace="crm"), Call("find", '{"q": 2}')]
    stream = pj.stream(ask(protocol, way, Reply(calls=calls)))
    assert [call.namespace for call in stream.tool_calls() if call.done] == ["crm", None]


@each(pairs(["responses"], STREAMED + WHOLE))
def test_the_final_answer_phase(ask, protocol, way):
    reply = Reply("It is sunny.", commentary="Final Answer: not yet", reasoning="hm")
    assert "".join(pj.stream(ask(protocol, way, reply)).final_answer()) == "It is sunny."


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_async_clients(server, protocol):
    async def read():
        server.script(Reply('Final Answer:\n{"a": 1}', CALLS))
        async with server.client(protocol, asynchronous=True) as client:
            raw = pj.astream(await request(client, protocol, True))
            assert await raw.collect() == {"a": 1}
            api, fields = endpoint(client, protocol)
            async with api.stream(**fields) as helper:
                assert done([call async for call in pj.astream(helper).tool_calls()]) == DONE
        chunks = server.chat_model(protocol).astream("hi")
        assert "".join([text async for text in pj.astream(chunks).final_answer()]) == '{"a": 1}'

    asyncio.run(read())


@pytest.mark.parametrize("protocol", ["gemini", "ollama", "cohere", "mistral"])
def test_the_other_async_clients(server, protocol):
    async def read():
        server.script(Reply(calls=CALLS))
        client = server.client(protocol, asynchronous=True)
        if protocol == "mistral":
            source = client.chat.stream_async(model="test", messages=[])
        else:
            source = request(client.aio if protocol == "gemini" else client, protocol, True)
        source = source if protocol == "cohere" else await source
        assert done([call async for call in pj.astream(source).tool_calls()]) == DONE

    asyncio.run(read())


@pytest.mark.parametrize("protocol", [*PROTOCOLS, "mistral", "bedrock"])
def test_leaving_early_closes_the_connection(ask, protocol):
    source = ask(protocol, "raw", Reply(json.dumps(list(range(500)))))
    for _ in pj.stream(source):
        break
    assert (
        source["stream"]._raw_stream.closed if protocol == "bedrock" else source.response.is_closed
    )
