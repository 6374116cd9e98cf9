"""Items that the clients' ordinary replies do not show."""

import json
import pickle
import re
import subprocess
import sys
from collections import UserDict, namedtuple
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from langchain_core.messages import AIMessage, AIMessageChunk, ToolMessage, message_to_dict
from langchain_core.outputs import ChatGeneration, Generation
from support.server import NATIVE, PROTOCOLS, Call, ModelServer, Reply, events, whole
from support.ways import QUIET, pairs
from support.wire import chat_call, chat_chunk

import partialjson as pj
from partialjson.providers.errors import ProviderError
from partialjson.providers.fields import fields_of
from partialjson.providers.intake import ADAPTERS, Intake, items_of
from partialjson.views.view import View

pytestmark = QUIET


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
        ({"choices": [{"delta": "[1]"}]}, "the str"),
        ((1, 2), "tuple"),
        ((), "tuple"),
        (("text", {}), "tuple"),
        (({"answer": 1}, {}), "starts with dict"),
        ({"data": {"answer": 1}}, "'data'"),
        ({"role": "assistant", "content": [{"toolUse": {}}]}, "'toolUse'"),
        ({"choices": [{"messages": [{"content": "[1]"}]}]}, "several messages"),
        (7, "generator that yields str and partialjson's Reasoning, CallFragment and Finish"),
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


def test_a_long_refusal_gives_the_end_of_its_text():
    chunks = [chat_chunk(content=f"{n} ") for n in range(900)]
    with pytest.raises(pj.RefusalError) as raised:
        list(pj.stream([*chunks, chat_chunk("refusal")]).tool_calls())
    assert raised.value.refusal == "".join(f"{n} " for n in range(850, 900))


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
sdks = "openai anthropic google.genai botocore ollama cohere mistralai langchain_core pydantic"
assert not set(sdks.split()) & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_no_two_adapters_claim_an_item(ask):
    reply = Reply("[1]", [Call("f", "{}")], reasoning="hm")
    adapters = [make(Intake(View()).reply) for make in ADAPTERS]
    ways = ["dicts", "raw-dumped", "whole-dict", "whole", "langchain", "dumped"]
    items = [{"type": "debug", "prompt": ""}, {"type": "debug", "data": {}}]
    for protocol, way in pairs(PROTOCOLS + NATIVE, ways):
        items += items_of(ask(protocol, way, reply))
    for fields in map(fields_of, items):
        kind = fields.get("type", "")
        assert sum(a.claims(kind, fields) for a in adapters) == (kind != "ping"), fields


@dataclass(slots=True)
class Slotted:
    content: str


@pytest.mark.parametrize("make", [SimpleNamespace, Slotted, UserDict, namedtuple("D", "content")])
def test_any_object_with_the_fields_will_do(make):
    assert value(SimpleNamespace(choices=(SimpleNamespace(delta=make(content="[1]")),))) == [1]


def test_a_reply_of_only_calls_points_to_their_view():
    with pytest.raises(pj.NoJSONError, match=r"tool_calls\(\) reads"):
        value(*events("chat", Reply(calls=[Call("f", "{}")])))


@pytest.mark.parametrize(
    "item",
    [
        {"object": "error", "message": "Busy", "code": 503},
        {**chat_chunk("stop"), "x_groq": {"error": "Busy"}},
        {**chat_chunk(), "error": {"message": "Busy"}},
    ],
)
def test_each_servers_form_of_error(item):
    with pytest.raises(ProviderError, match="Busy"):
        value(chat_chunk(content="[1]"), item)


def test_a_responses_item_whose_index_moves_on_is_read_once():
    items = events("responses", Reply("[1]", [Call("f", '{"x": 1}')]))
    for item in items:
        if item["type"].endswith(".done"):
            item["output_index"] += 5
    assert (list(pj.stream(items).documents()), calls(*items)) == ([[1]], [("f", {"x": 1})])


def test_responses_items_that_share_an_id():
    items = events("responses", Reply(calls=[Call("f", '{"x": 1}'), Call("f", '{"x": 22}')]))
    items = json.loads(re.sub(r"fc_\d", "same", json.dumps(items)))
    assert calls(*items) == [("f", {"x": 1}), ("f", {"x": 22})]


@pytest.mark.parametrize(
    "way",
    ["raw", "whole", "added-up", *(f"{w}-v{v}" for w in ("langchain", "invoke") for v in "01")],
)
def test_custom_tools_are_left_out(ask, way):
    reply = Reply(calls=[Call("shell", "ls -l"), Call("f", '{"__arg1": "x"}')])
    reply.items, reply.body = events("responses", reply), whole("responses", reply)
    for event in reply.items:
        if event.get("output_index") == 0 and "item" not in event:
            event["type"] = event["type"].replace(
                "function_call_arguments", "custom_tool_call_input"
            )
            event["input"] = event.pop("arguments", "")
    first = [event["item"] for event in reply.items if "item" in event][:2]
    for item in [*first, reply.items[-1]["response"]["output"][0], reply.body["output"][0]]:
        item.update(type="custom_tool_call", input=item.pop("arguments"))
    assert calls(*items_of(ask("responses", way, reply))) == [("f", {"__arg1": "x"})]


@pytest.mark.parametrize("way", ["raw", "whole"])  # ChatOpenAI fails on these itself
def test_chat_completions_custom_tools_are_left_out(ask, way):
    custom = {"id": "c", "type": "custom", "custom": {"name": "shell", "input": "ls"}}
    function = chat_call("d", "f", '{"x": 1}')
    pieces = [{"index": 0, **custom}, {"index": 0, "custom": {"input": " -l"}}]
    items = [chat_chunk(role="assistant", tool_calls=[p]) for p in pieces]
    items.append(chat_chunk("tool_calls", tool_calls=[{"index": 1, **function}]))
    body = whole("chat", Reply())
    body["choices"][0]["message"]["tool_calls"] = [custom, function]
    source = ask("chat", way, Reply(items=items, body=body))
    assert calls(*items_of(source)) == [("f", {"x": 1})]


@pytest.mark.parametrize("way", ["raw", "whole", "langchain", "invoke"])
def test_bedrocks_server_tools_are_not_calls(ask, way):
    reply = Reply(calls=[Call("search", '{"q": 1}'), Call("f", '{"x": 1}')])
    reply.items, reply.body = events("bedrock", reply), whole("bedrock", reply)
    reply.items[1]["contentBlockStart"]["start"]["toolUse"]["type"] = "server_tool_use"
    reply.body["output"]["message"]["content"][0]["toolUse"]["type"] = "server_tool_use"
    assert calls(*items_of(ask("bedrock", way, reply))) == [("f", {"x": 1})]


def test_bedrocks_cited_text(ask):
    body = whole("bedrock", Reply("[1, "))
    body["output"]["message"]["content"].append({"citationsContent": {"content": [{"text": "2]"}]}})
    assert value(ask("bedrock", "whole", Reply(body=body))) == [1, 2]


def test_coheres_plan_is_reasoning():
    plan = {"type": "tool-plan-delta", "delta": {"message": {"tool_plan": "I will"}}}
    items, body = events("cohere", Reply("[1]")), whole("cohere", Reply("[1]"))
    body["message"]["tool_plan"] = "I will"
    for source in ([items[0], plan, {"type": "debug"}, *items[1:]], body):
        assert (list(pj.stream(source).reasoning()), pj.stream(source).collect()) == (
            ["I will"],
            [1],
        )


def test_parallel_calls_that_mistral_sends_whole_with_no_index(ask):
    pieces = [{"id": f"c{n}", "function": {"name": "f", "arguments": {"n": n}}} for n in (1, 2)]
    source = ask("mistral", "raw", Reply(items=[chat_chunk("tool_calls", tool_calls=pieces)]))
    assert calls(*source) == [("f", {"n": 1}), ("f", {"n": 2})]


@pytest.mark.parametrize("way", ["langchain", "alangchain", "added-up"])
def test_chat_cohere_sends_each_piece_once_however_alike(ask, way):
    sent = [Call("f", ['{"a": {"b": "', "x", "x", '"', "}", "}"]), Call("f", '{"a": 1}')] * 2
    found = calls(*items_of(ask("cohere", way, Reply(calls=sent))))
    assert found == [("f", {"a": {"b": "xx"}}), ("f", {"a": 1})] * 2


def test_a_users_own_items():
    items = [
        pj.Reasoning('{"draft": 1}'),
        '{"a": [1]',
        pj.CallFragment(0, "a", "f", '{"x": ', namespace="crm"),
        pj.CallFragment(1, "b", "g", {"y": 2}),
        pj.CallFragment(0, arguments="1}"),
        pj.Finish(None),
        pj.Finish("STOP"),
    ]
    assert value(*items) == {"a": [1]}
    assert list(pj.stream(items).reasoning()) == ['{"draft": 1}']
    assert sorted(calls(*items)) == [("f", {"x": 1}), ("g", {"y": 2})]
    assert pickle.loads(pickle.dumps(items)) == items
    assert repr(items[-1]) == "Finish(reason='STOP')"


@pytest.mark.parametrize("reason", ["length", "anything", None])
def test_a_users_own_cut(reason):
    assert calls(pj.CallFragment(name="wipe")) == [("wipe", {})]
    with pytest.raises(pj.TruncatedError):
        calls(pj.CallFragment(name="wipe"), pj.Finish(reason))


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
