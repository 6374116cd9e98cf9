"""Items that the clients' ordinary replies do not show."""

import pickle
import subprocess
import sys

import pytest
from langchain_core.messages import AIMessage, AIMessageChunk, ToolMessage, message_to_dict
from langchain_core.outputs import ChatGeneration, Generation
from support.manual import run_page
from support.server import Call, ModelServer, Reply, events, whole
from support.wire import chat_chunk

import partialjson as pj
from partialjson.providers.errors import ProviderError


def value(*items):
    return pj.stream(items).collect()


def calls(*items):
    return [(call.name, call.args) for call in pj.stream(items).tool_calls() if call.done]


@pytest.mark.parametrize(
    ("item", "named"),
    [
        (7, "int"),
        (None, "NoneType"),
        (object(), "object"),
        ({"answer": 1}, "'answer'"),
        ({"type": "banana"}, "'banana'"),
        ({"type": "text", "text": "{}"}, "'text'"),
        ({"type": "content.delta", "delta": "{}"}, "'content.delta'"),
        (("updates", {"node": {}}), "tuple"),
        (chat_chunk(content=7), "int"),
    ],
)
def test_an_unknown_item_is_named(item, named):
    with pytest.raises(TypeError, match=named):
        value(item)


def test_an_event_that_only_resembles_a_repeat_is_not_skipped():
    with pytest.raises(TypeError, match="text_v2"):
        value(*events("anthropic", Reply("{}")), {"type": "text_v2"})


def test_langchain_text_in_all_its_forms():
    blocks = [{"type": "reasoning", "text": "[0]"}, "2, ", {"type": "text", "text": "3"}]
    chunks = [AIMessageChunk("[1, "), AIMessageChunk(blocks), AIMessageChunk("]")]
    assert value(*chunks) == value(*map(message_to_dict, chunks)) == [1, 2, 3]


def test_generations_carry_the_finish_reason():
    cut = {"finish_reason": "length"}
    assert value(Generation(text="12")) == 12
    for generation in (
        Generation(text="12", generation_info=cut),
        ChatGeneration(message=AIMessage("12"), generation_info=cut),
    ):
        with pytest.raises(pj.TruncatedError):
            value(generation)


@pytest.mark.parametrize(
    "metadata",
    [
        {"finish_reason": "MAX_TOKENS"},
        {"finish_reason": "lengthlength"},
        {"done_reason": "length"},
        {"stopReason": "max_tokens"},
        {"normalized_finish_reason": "context_exceeded"},
        {"normalized_finish_reason": "other", "finish_reason": "incomplete"},
    ],
)
def test_each_way_of_saying_cut_off(metadata):
    call = {"name": "pay", "args": {"amount": 12}, "id": "a"}
    with pytest.raises(pj.TruncatedError) as raised:
        calls(AIMessage("", tool_calls=[call], response_metadata=metadata))
    assert raised.value.partial == {}


def test_the_finish_reason_may_come_before_the_last_text():
    first = AIMessageChunk('{"a": ', response_metadata={"finish_reason": "stop"})
    assert value(first, AIMessageChunk("[1]"), AIMessageChunk("")) == {"a": [1]}


def test_a_cut_off_reply_stays_cut_off():
    with pytest.raises(pj.TruncatedError):
        value(chat_chunk("length", content='{"a": [1]'), chat_chunk("stop"))


def test_a_stop_sequence_does_not_show_that_the_model_was_done():
    metadata = {"normalized_finish_reason": "stop", "finish_reason": "stop_sequence"}
    with pytest.raises(pj.TruncatedError):
        value(AIMessage('{"a": [1]', response_metadata=metadata))


def test_raw_arguments_outrank_langchains_reading_of_them():
    raw = {"id": "a", "type": "function", "function": {"name": "f", "arguments": '{"n": 12'}}
    call = {"name": "f", "args": {"n": 12}, "id": "a"}
    with pytest.raises(pj.TruncatedError):
        calls(AIMessage("", tool_calls=[call], additional_kwargs={"tool_calls": [raw]}))


def test_a_reply_that_was_not_streamed_needs_no_finish_reason(monkeypatch):
    monkeypatch.setattr(Reply, "reason", lambda *reasons: None)
    with ModelServer(Reply(calls=[Call("f", '{"x": 1}')])) as server:
        assert calls(server.chat_model("chat").invoke("hi")) == [("f", {"x": 1})]


def test_a_refusal_with_no_words_of_its_own_gives_the_text():
    message = AIMessage("No, sorry.", response_metadata={"stop_reason": "refusal"})
    for read in (value, calls):
        with pytest.raises(pj.RefusalError) as raised:
            read(message)
        assert raised.value.refusal == "No, sorry."


def test_a_tools_result_is_read_only_by_itself():
    result = ToolMessage("[2]", tool_call_id="a")
    assert value(result) == [2]
    assert value(AIMessageChunk("[1]"), result) == [1]


def test_several_choices_are_not_mixed():
    second = chat_chunk(content="2]")
    second["choices"][0]["index"] = 1
    with pytest.raises(ValueError, match="choices"):
        value(chat_chunk(content="[1"), second)


def test_anthropics_server_tools_are_not_calls():
    items = events("anthropic", Reply(calls=[Call("search", '{"q": 1}'), Call("f", '{"x": 1}')]))
    items[2]["content_block"]["type"] = "server_tool_use"
    assert calls(*items) == [("f", {"x": 1})]


@pytest.mark.parametrize("lost", [(".delta",), (".delta", ".done", ".added")])
def test_responses_events_that_repeat_are_read_if_the_deltas_never_came(lost):
    items = events("responses", Reply("[1]", [Call("f", '{"x": 1}')]))
    items = [item for item in items if not item["type"].endswith(lost)]
    assert (value(*items), calls(*items)) == ([1], [("f", {"x": 1})])


def test_a_chat_completions_message_alone():
    assert value(whole("chat", Reply("[1]"))["choices"][0]["message"]) == [1]


def test_provider_errors_pickle():
    with pytest.raises(ProviderError) as raised:
        value({"type": "error", "code": "rate_limit", "message": "Slow down"})
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (str(copy), copy.code) == (str(raised.value), "rate_limit")


def test_no_sdk_is_imported():
    code = """
import sys, partialjson as pj
assert pj.stream([{"choices": [{"delta": {"content": "[1]"}}]}]).collect() == [1]
assert not {"openai", "anthropic", "langchain_core", "pydantic"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_manual():
    write = Call("write_file", ['{"path": "a.txt", "con', 'tent": "Hel', 'lo"}'])
    cut = Reply(calls=[Call("write_file", '{"path": "a.txt", "content": "Hel')], finish="length")
    city = Reply(['{"city": "Pa', 'ris"}'])
    with ModelServer(city, Reply(calls=[write]), Reply(calls=[write]), cut) as server:
        run_page("docs/providers.md", client=server.client("chat"), MODEL="test", tools=[])


def test_anthropic_deltas_without_their_type():
    def delta(**fields):
        return {"type": "content_block_delta", "index": 0, "delta": fields}

    block = {"type": "tool_use", "id": "a", "name": "f"}
    start = {"type": "content_block_start", "index": 0, "content_block": block}
    assert value(delta(text='{"x": 1}')) == {"x": 1}
    *_, call = pj.stream([start, delta(partial_json='{"x": 1}')]).tool_calls()
    assert call.args == {"x": 1}


def test_responses_calls_with_only_item_ids():
    def added(id):
        item = {"type": "function_call", "id": id, "call_id": id, "name": "f"}
        return {"type": "response.output_item.added", "item": item}

    def delta(id, text):
        return {"type": "response.function_call_arguments.delta", "item_id": id, "delta": text}

    items = [added("a"), added("b"), delta("a", '{"x": 1}'), delta("b", '{"y": 2}')]
    done = [(call.id, call.args) for call in pj.stream(items).tool_calls() if call.done]
    assert done == [("a", {"x": 1}), ("b", {"y": 2})]


def test_servers_that_imitate_chat_completions():
    parts = [{"type": "thinking", "text": "[0]"}, {"type": "text", "text": "[1]"}]
    assert value(chat_chunk("stop", content=parts)) == value({"choices": [{"text": "[1]"}]}) == [1]
    function = {"name": "f", "arguments": '{"x": 1}'}
    *_, call = pj.stream([chat_chunk("function_call", function_call=function)]).tool_calls()
    assert call == pj.ToolCall(None, "f", {"x": 1}, True)
    with pytest.raises(ProviderError, match="Busy"):
        value({"choices": [{"finish_reason": "error", "error": {"message": "Busy"}}]})
