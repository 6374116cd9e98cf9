"""Only a normal ending is trusted, whoever sends it and however it is read."""

import asyncio
import enum
import typing

import pytest
from langchain_core.messages import AIMessage, AIMessageChunk
from support.server import Call, Reply, events, whole
from support.ways import QUIET, endpoint, pairs
from support.wire import chat_chunk

import partialjson as pj
from partialjson.core.ending import Outcome, ending_of
from partialjson.langchain import Agent, final_answer

pytestmark = QUIET

CLASSIFIED = {
    Outcome.FINISHED: """stop end_turn complete completed stop_sequence tool_calls tool_call
        tool_use function_call""",
    Outcome.CUT_OFF: """length max_tokens max_output_tokens model_length max_messages steered
        model_context_window_exceeded reasoning_deadline_exceeded content_filter content_filtered
        failed in_progress cancelled queued incomplete error timeout server_timeout pause_turn
        compaction continuation malformed_model_output malformed_tool_use malformed_function_call
        malformed_response safety recitation language other blocklist prohibited_content spii
        image_safety image_prohibited_content image_other image_recitation no_image escalation
        unexpected_tool_call too_many_tool_calls missing_thought_signature pup_limited_disabled
        model_armor""",
    Outcome.REFUSED: "refusal guardrail_intervened",
    Outcome.REJECTED: "schema_enforcement_failed",
    Outcome.UNSTATED: "finish_reason_unspecified",
}


def words_of(kind):
    if isinstance(kind, str):
        return [kind]
    if isinstance(kind, enum.EnumMeta):
        return [member.value for member in kind]
    return [word for part in typing.get_args(kind) for word in words_of(part)]


def field_words(model, name="finish_reason"):
    return words_of(model.model_fields[name].annotation)


def sdk_words(sdk):
    """Ollama's SDK has no list: its `done_reason` is any string."""
    if sdk == "openai":
        from openai.types import chat, completion_choice, responses

        choices = chat.chat_completion.Choice, chat.chat_completion_chunk.Choice
        words = [w for c in (*choices, completion_choice.CompletionChoice) for w in field_words(c)]
        details = field_words(responses.response.IncompleteDetails, "reason")
        return words + details + words_of(responses.ResponseStatus)
    if sdk == "anthropic":
        from anthropic.types import StopReason, beta

        return words_of(StopReason) + words_of(beta.BetaStopReason)
    if sdk == "google-genai":
        from google.genai.types import FinishReason

        return words_of(FinishReason)
    if sdk == "botocore":
        from botocore.session import Session

        return Session().get_service_model("bedrock-runtime").shape_for("StopReason").enum
    if sdk == "cohere":
        from cohere import ChatFinishReason

        return words_of(ChatFinishReason)
    if sdk == "groq":
        from groq.types.chat import chat_completion_chunk

        return field_words(chat_completion_chunk.Choice)
    from mistralai.client.models import ChatCompletionChoice, CompletionResponseStreamChoice

    return field_words(ChatCompletionChoice) + field_words(CompletionResponseStreamChoice)


@pytest.mark.parametrize(
    "sdk", ["openai", "anthropic", "google-genai", "botocore", "cohere", "groq", "mistralai"]
)
def test_every_reason_of_each_sdk_is_classified(sdk):
    outcomes = {word: outcome for outcome, words in CLASSIFIED.items() for word in words.split()}
    words = sdk_words(sdk)
    assert len(words) > 3
    assert [word for word in words if word.lower() not in outcomes] == [], "classify these"
    assert [w for w in words if ending_of(w).outcome is not outcomes[w.lower()]] == []


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("end_turn", "stop"),
        ("COMPLETE", "stop"),
        ("eos", "stop"),
        ("eos_token", "stop"),
        ("stop_sequence", "stop"),
        ("stopstop", "stop"),
        ("TOOL_CALL", "tool_calls"),
        ("MAX_TOKENS", "length"),
        ("model_length", "length"),
        ("SAFETY", "SAFETY"),
        ("stop_and_go", "stop_and_go"),
        ("null", None),
        ("", None),
    ],
)
def test_the_reason_that_users_see(word, reason):
    stream = pj.stream(["[1]", pj.Finish(word)])
    assert stream.finish_reason is None
    assert (stream.collect(), stream.finish_reason) == ([1], reason)


ODD_WORDS = [
    ("chat", "insufficient_system_resource"),
    ("chat", "repetition"),
    ("mistral", "model_length"),
    ("anthropic", "pause_turn"),
    ("bedrock", "malformed_tool_use"),
    ("cohere", "TIMEOUT"),
    ("ollama", "unload"),
    *[("gemini", word) for word in ("CONTINUATION", "MODEL_ARMOR", "OTHER")],
]


@pytest.mark.parametrize(("protocol", "word"), ODD_WORDS)
@pytest.mark.parametrize("way", ["raw", "whole", "langchain", "invoke"])
def test_any_other_word_is_a_cut_and_is_named(ask, protocol, word, way):
    def stream(*text, **fields):
        return pj.stream(ask(protocol, way, Reply(*text, **fields, finish=word)))

    named = f"the finish reason is '{word}'"
    with pytest.raises(pj.TruncatedError, match=named):
        list(stream("Final Answer: Do not ta").final_answer())
    with pytest.raises(pj.TruncatedError, match=named):
        list(stream("Let me").tool_calls())
    if (protocol, way) != ("cohere", "invoke"):  # which cannot parse no arguments
        with pytest.raises(pj.TruncatedError, match=named):
            for call in stream(calls=[Call("wipe")]).tool_calls():
                assert not call.done
    assert stream("[1]").collect() == [1]


@pytest.mark.parametrize("word", ["SAFETY", "incomplete", "anything"])
def test_a_parser_takes_the_same_words(word):
    parser = pj.Parser()
    parser.feed("12")
    with pytest.raises(pj.TruncatedError, match=word):
        parser.close(word)


@pytest.mark.parametrize("way", ["dicts", "raw", "langchain"])
@pytest.mark.parametrize(
    ("reply", "view"),
    [(Reply('{"tags": ["a", "b"]'), iter), (Reply(calls=[Call("wipe")]), pj.Stream.tool_calls)],
)
def test_a_completed_response_with_no_status(ask, way, reply, view):
    items = events("responses", reply)
    items[-1]["response"]["status"] = None
    with pytest.raises(pj.TruncatedError):
        list(view(pj.stream(ask("responses", way, Reply(items=items)))))


@pytest.mark.parametrize(
    ("protocol", "way"), pairs(["anthropic"], ["raw", "helper", "whole", "langchain", "invoke"])
)
def test_a_rejected_reply_gives_no_value_and_no_call(ask, protocol, way):
    calls = [Call("f", '{"x": 1}'), Call("g", '{"x": 2}')]
    reply = Reply("[1]", calls, finish="schema_enforcement_failed")
    with pytest.raises(pj.ParseError, match="schema_enforcement_failed"):
        pj.stream(ask(protocol, way, reply), allow_truncated=True).collect()
    with pytest.raises(pj.ParseError, match="schema_enforcement_failed"):
        for call in pj.stream(ask(protocol, way, reply)).tool_calls():
            assert not call.done


def block(index, start, *deltas, incomplete=False):
    return [
        {"type": "content_block_start", "index": index, "content_block": start},
        *[{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas],
        {"type": "content_block_stop", "index": index, "incomplete": incomplete},
    ]


def text_block(index, text, **stop):
    return block(index, {"type": "text", "text": ""}, {"type": "text_delta", "text": text}, **stop)


def call_block(index, id, text, **stop):
    start = {"type": "tool_use", "id": id, "name": "pay", "input": {}}
    return block(index, start, {"type": "input_json_delta", "partial_json": text}, **stop)


def fallback(index):
    return block(index, {"type": "fallback", "from": {"model": "a"}, "to": {"model": "b"}})


def of_blocks(*blocks, finish="stop"):
    start, _, *end = events("anthropic", Reply(finish=finish))
    return Reply(items=[start, *[event for block in blocks for event in block], *end])


@pytest.fixture(params=["dicts", "raw", "helper"])
def beta(request, ask):
    return lambda reply: pj.stream(ask("anthropic-beta", request.param, reply))


@pytest.mark.parametrize("first", ['{"n": 1}', '{"n": ', ""])
def test_a_call_that_a_fallback_takes_over_is_withdrawn(beta, first):
    blocks = call_block(0, "a", first, incomplete=True), fallback(0), call_block(1, "b", '{"n": 1}')
    stream = beta(of_blocks(*blocks))
    assert [call.id for call in stream.tool_calls() if call.done] == ["b"]
    assert stream.collect() == [pj.ToolCall("b", "pay", {"n": 1}, True)]


def test_text_that_a_fallback_takes_over_is_withdrawn(beta):
    again = text_block(0, '{"n": [1, ', incomplete=True), fallback(0)
    assert beta(of_blocks(*again, text_block(1, '{"n": [1, 2]}'))).collect() == {"n": [1, 2]}
    partly = text_block(0, '{"n": [1, '), text_block(1, "7, ", incomplete=True), fallback(1)
    assert beta(of_blocks(*partly, text_block(2, "2]}"))).collect() == {"n": [1, 2]}


def test_a_withdrawal_leaves_an_earlier_messages_text():
    blocks = text_block(0, "[1, ", incomplete=True), fallback(0), text_block(1, '{"n": 2}')
    items = [*events("anthropic", Reply("Let me see")), *of_blocks(*blocks).items]
    assert pj.stream(items).collect() == {"n": 2}


@pytest.mark.parametrize("finish", ["stop", "length", None])
def test_an_incomplete_block_that_nothing_follows_is_a_cut(beta, finish):
    with pytest.raises(pj.TruncatedError):
        beta(of_blocks(text_block(0, "[[1]", incomplete=True), finish=finish)).collect()
    with pytest.raises(pj.TruncatedError):
        reply = of_blocks(call_block(0, "a", "{}", incomplete=True), finish=finish)
        for call in beta(reply).tool_calls():
            assert not call.done


@pytest.mark.parametrize("way", ["whole-dict", "whole", "invoke"])
@pytest.mark.parametrize("before", [[], [Call("add", '{"x": 1}')]])
@pytest.mark.parametrize("cut", ["", '{"n": 12', '{"n": 12}'])
def test_a_whole_messages_incomplete_call(ask, way, before, cut):
    left_out = {"type": "incomplete_tool_use", "tool_use_id": "b", "name": "pay"}
    body = whole("anthropic", Reply(calls=before, finish="length"))
    body["incomplete_content"] = [{**left_out, "partial_json": cut}]
    protocol, seen = "anthropic" if way == "invoke" else "anthropic-beta", []
    with pytest.raises(pj.TruncatedError, match="pay"):
        seen.extend(pj.stream(ask(protocol, way, Reply(body=body))).tool_calls())
    assert [call.args for call in seen if call.done] == [{"x": 1}] * len(before)


def test_a_whole_messages_incomplete_text(ask):
    body = whole("anthropic", Reply(finish="length"))
    body["incomplete_content"] = [{"type": "incomplete_text", "text": '{"a": "b'}]
    with pytest.raises(pj.TruncatedError) as raised:
        pj.stream(ask("anthropic-beta", "whole", Reply(body=body))).collect()
    assert raised.value.partial == {"a": "b"}


@pytest.mark.parametrize("protocol", ["chat", "deepseek", "groq", "mistral", "cohere"])
def test_an_agent_runs_no_tool_after_a_lost_connection(ask, protocol):
    wiped = []

    def wipe(path: str = "/") -> str:
        """Delete a folder."""
        wiped.append(path)
        return "gone"

    ask.server.script(Reply(calls=[Call("wipe")], finish=None), "Done.")
    with pytest.raises(pj.TruncatedError):
        reply = Agent(ask.model(protocol), tools=[wipe]).stream("hi")
        list(reply)
        reply.execute_tools()
    assert wiped == []


@pytest.mark.parametrize("protocol", ["ollama", "cohere"])
def test_a_user_can_say_that_a_reason_is_owed(ask, protocol):
    def read(finish):
        chunks = ask(protocol, "langchain", Reply("12", finish=finish))
        return pj.stream([pj.Finish(None), *chunks]).collect()

    assert read("stop") == 12
    with pytest.raises(pj.TruncatedError):
        read(None)


@pytest.mark.parametrize("protocol", ["ollama", "cohere"])
def test_a_model_whose_chunks_are_nameless_is_known_by_its_stream(ask, protocol):
    def ways():
        def model():  # an async client is tied to one event loop
            return (lambda text: text) | ask.server.chat_model(protocol).with_config(tags=["a"])

        async def in_a_chain():
            return "".join([text async for text in (model() | final_answer()).astream("hi")])

        async def alone():
            return "".join([t async for t in pj.astream(model().astream("hi")).final_answer()])

        yield lambda: "".join(pj.stream(model().stream("hi")).final_answer())
        yield lambda: "".join((model() | final_answer()).stream("hi"))
        yield lambda: asyncio.run(in_a_chain())
        yield lambda: asyncio.run(alone())

    for read in ways():
        ask.server.script(Reply("Final Answer: Do not"), Reply("Final Answer: Do", finish=None))
        assert read() == "Do not"
        with pytest.raises(pj.TruncatedError, match="no finish reason came"):
            read()


def test_a_word_that_means_not_yet_is_no_ending():
    assert pj.stream([chat_chunk("null", content="[[1]"), chat_chunk("stop")]).collect() == [[1]]


def test_a_status_of_another_kind_is_no_ending():
    assert pj.stream(AIMessage("12", response_metadata={"status": "ok"})).collect() == 12
    with pytest.raises(pj.TruncatedError):
        pj.stream(AIMessage("12", response_metadata={"status": "incomplete"})).collect()


def test_an_integration_that_we_do_not_know_owes_a_reason_only_for_calls():
    metadata = {"model_provider": "other"}
    assert pj.stream([AIMessageChunk("12", response_metadata=metadata)]).collect() == 12
    piece = {"name": "wipe", "args": "", "id": "a", "index": 0}
    chunk = AIMessageChunk("", tool_call_chunks=[piece], response_metadata=metadata)
    with pytest.raises(pj.TruncatedError):
        list(pj.stream([chunk]).tool_calls())


@pytest.mark.parametrize("arguments", ["", '{"to": "Bob", "amount": 12'])
@pytest.mark.parametrize("protocol", ["chat", "anthropic"])
def test_what_an_sdk_has_added_up_when_the_connection_is_lost(server, protocol, arguments):
    server.script(Reply("Final Answer: Do no", calls=[Call("pay", arguments)], finish=None))
    api, fields = endpoint(server.client(protocol), protocol)
    with api.stream(**fields) as stream:
        reply = stream.get_final_completion() if protocol == "chat" else stream.get_final_message()
    for view in (pj.Stream.tool_calls, pj.Stream.final_answer):
        with pytest.raises(pj.TruncatedError, match="no finish reason came"):
            list(view(pj.stream(reply)))
