"""`structured`, with the real clients."""

import asyncio
import json
import re

import openai
import pytest
from langchain_core.exceptions import ModelRefusalError, OutputParserException
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.runnables import RunnableParallel
from pydantic import BaseModel, ValidationError, field_validator
from support.chains import (
    COUNTRIES,
    NAMES,
    TEXT,
    Countries,
    call_chunks,
    ending,
    raised_both_ways,
    replay,
    streamed,
)
from support.server import NATIVE, Call, Reply, events, skip_if_refusals_are_dropped, whole

import partialjson as pj
from partialjson.langchain import extract_country_names, select_text, structured
from partialjson.langchain.parsers.base import OPTION_NAMES
from partialjson.testing import ReplayChatModel

METHODS = ["function_calling", "json_schema"]
WAYS = {
    "invoke": lambda chain: chain.invoke("hi"),
    "stream": lambda chain: list(chain.stream("hi"))[-1],
}
VALID = Countries(**COUNTRIES)
INVALID = TEXT.replace("48", '"many"').replace('"name": "Japan", ', "").replace("France", "Peru")


def answer(request, text=TEXT, **fields):
    if request.get("tools") or request.get("toolConfig"):
        return Reply(calls=[Call("Countries", text)], **fields)
    return Reply(text, **fields)


@pytest.mark.parametrize("method", ["function_calling", "json_schema"])
def test_structured_streams_partials_and_asks_as_the_stock_method_does(server, model, method):
    server.script(answer)
    chain = structured(model, Countries, method=method)
    *partials, final = chain.stream("hi")
    assert len(partials) > 10
    assert all(isinstance(partial, pj.partial_model(Countries)) for partial in partials)
    assert final == chain.invoke("hi") == Countries(**COUNTRIES)
    assert model.with_structured_output(Countries, method=method).invoke("hi") == final
    assert server.requests[-2] == server.requests[-1]


@pytest.mark.parametrize("method", ["function_calling", "json_schema"])
def test_structured_raises_on_a_cut_off_reply(server, model, method):
    server.script(lambda request: answer(request, TEXT[:-4], finish="length"))
    sdk_checks_first = method == "json_schema" and not getattr(model, "use_responses_api", True)
    kind = openai.LengthFinishReasonError if sdk_checks_first else pj.TruncatedError
    raised_both_ways(structured(model, Countries, method=method), kind)


def test_structured_with_a_json_schema_gives_dicts(server, model):
    server.script(answer)
    chain = structured(model, Countries.model_json_schema())
    assert chain.invoke("hi") == COUNTRIES and type(chain.invoke("hi")) is dict
    assert list((chain | extract_country_names).stream("hi")) == NAMES


def test_structured_raises_when_the_tool_is_not_called(server, model):
    server.script("France, Spain and Japan.")
    chain = structured(model, Countries, method="function_calling")
    assert raised_both_ways(chain, OutputParserException).llm_output == "France, Spain and Japan."


def test_structured_with_the_raw_message(server, model):
    chain = structured(model, Countries, method="function_calling", include_raw=True)
    server.script(answer)
    *partials, final = chain.stream("hi")
    assert partials[-1]["parsed"].countries[0].name == "France"
    for result in (final, chain.invoke("hi")):
        assert (result["parsed"], result["parsing_error"]) == (Countries(**COUNTRIES), None)
        assert result["raw"].tool_calls[0]["args"] == COUNTRIES
    server.script(lambda request: answer(request, '{"countries": 3}'))
    for result in (list(chain.stream("hi"))[-1], chain.invoke("hi")):
        assert result["parsed"] is None
        assert isinstance(result["parsing_error"], OutputParserException)


def saying(text, **fields):
    return lambda request: answer(request, text, **fields)


@pytest.mark.parametrize("method", METHODS)
def test_a_reply_that_nearly_fits_is_aligned(server, model, method):
    server.script(saying(json.dumps({"output": COUNTRIES}).replace("name", "Name")))
    for way in WAYS.values():
        heard = []
        assert way(structured(model, Countries, method=method, on_repair=heard.append)) == VALID
        assert sorted(repair.kind for repair in heard) == ["envelope", *["key_spelling"] * 3]


@pytest.mark.parametrize(
    "wrap",
    [
        lambda schema: schema,
        lambda schema: {"name": "Countries", "description": "", "parameters": schema},
        lambda schema: {"name": "Countries", "description": "", "input_schema": schema},
        lambda schema: {
            "type": "function",
            "function": {"name": "Countries", "parameters": schema},
        },
    ],
)
def test_a_json_schema_validates(wrap):
    schema = wrap(Countries.model_json_schema())
    assert ending(structured(replay(call_chunks("Countries", TEXT)), schema)) == COUNTRIES
    error = ending(structured(replay(call_chunks("Countries", INVALID)), schema))
    assert isinstance(error, ValidationError) and isinstance(error, OutputParserException)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("stale", ['{"countries": []}', '{"countries": [{"name": ]]'])
def test_only_the_last_text_block_of_claude_counts(server, way, stale):
    search = {"type": "server_tool_use", "id": "s", "name": "web_search", "input": {}}
    first, last = (events("anthropic", Reply(text)) for text in (stale, TEXT))
    items = [*first[:-2], {"type": "content_block_start", "index": 1, "content_block": search}]
    items.append({"type": "content_block_stop", "index": 1})
    items += [{**item, "index": 2} if "index" in item else item for item in last[2:]]
    body = whole("anthropic", Reply(TEXT))
    body["content"][:0] = [{"type": "text", "text": stale}, search]
    server.script(Reply(items=items, body=body))
    tools = [{"type": "web_search_20250305", "name": "web_search"}]
    model = server.chat_model("anthropic", model_kwargs={"tools": tools})
    assert WAYS[way](structured(model, Countries, method="json_schema")) == VALID


def test_a_blocked_prompt_is_a_refusal(server):
    blocked = {"promptFeedback": {"blockReason": "SAFETY"}}
    server.script(Reply(items=[blocked], body=blocked))
    raised_both_ways(structured(server.chat_model("gemini"), Countries), ModelRefusalError)


@pytest.mark.parametrize("way", WAYS)
def test_a_prefilled_prompt(server, way):
    model = server.chat_model("bedrock")
    server.script(Reply(f"\n{TEXT}\n", finish="stop_sequence"))
    for make in (structured, type(model).with_structured_output):
        assert WAYS[way](make(model, Countries, method="prompt_prefill")) == VALID
    assert server.requests[0] == server.requests[1]
    server.script(INVALID, TEXT)
    assert WAYS[way](structured(model, Countries, method="prompt_prefill", retries=1)) == VALID
    roles = [message["role"] for message in server.requests[1]["messages"]]
    assert roles == ["user", "assistant", "user", "assistant"]


@pytest.mark.parametrize("method", METHODS)
def test_a_rejected_reply_raises(server, method):
    server.script(saying(TEXT, finish="schema_enforcement_failed"))
    chain = structured(server.chat_model("anthropic"), Countries, method=method)
    assert "schema_enforcement_failed" in str(raised_both_ways(chain, OutputParserException))


@pytest.mark.parametrize("protocol", NATIVE)
def test_other_integrations(server, protocol):
    chain = structured(server.chat_model(protocol), Countries, retries=1)
    for way in WAYS.values():
        server.script(saying(INVALID), answer)
        assert way(chain) == VALID
        assert "countries[1].population" in json.dumps(server.requests[1])


def conversation(request):
    """Each turn as its role, the calls that it makes and the calls that it answers."""
    turns = []
    for turn in request.get("messages") or request["input"]:
        content = turn.get("content")
        assert content or turn.get("tool_calls") or "call_id" in turn
        parts = [turn, *(content if isinstance(content, list) else ())]
        made = [call["id"] for call in turn.get("tool_calls", ())]
        made += [part["id"] for part in parts if part.get("type") == "tool_use"]
        made += [part["call_id"] for part in parts if part.get("type") == "function_call"]
        answered = [
            part[key] for part in parts for key in ("tool_call_id", "tool_use_id") if key in part
        ]
        answered += [turn["call_id"]] if "output" in turn else []
        turns.append(
            ("model" if made or turn.get("role") == "assistant" else "user", made, answered)
        )
    return turns


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("method", METHODS)
def test_a_retry_names_each_field_and_fault(server, model, method, way):
    server.script(saying(INVALID), answer)
    assert WAYS[way](structured(model, Countries, method=method, retries=1)) == VALID
    ids = ["call_0"] if method == "function_calling" else []
    first, second = server.requests
    assert conversation(second) == [("user", [], []), ("model", ids, []), ("user", [], ids)]
    *_, reply, feedback = map(json.dumps, second.get("messages") or second["input"])
    assert "many" in reply
    assert "countries[1].population: Input should be a valid integer" in feedback
    assert "countries[2].name: Field required" in feedback
    assert {**first, "messages": 0, "input": 0} == {**second, "messages": 0, "input": 0}


@pytest.mark.parametrize(
    "reply",
    [
        Reply("No idea."),
        Reply(""),
        Reply(calls=[Call("Countries", '{"countries": 5*60}')]),
        Reply(calls=[Call("Other", "{}"), Call("Countries", TEXT)]),
        Reply('<tool_call>{"name": "Countries", "arguments": {}}</tool_call>'),
        Reply(calls=[Call("Countries", '{"countries": [],}')]),
        Reply(calls=[Call("Countries", '{"countries": ' + "[" * 9 + "]" * 9 + "}")]),
    ],
)
def test_any_bad_reply_goes_back_in_a_valid_conversation(server, model, reply):
    server.script(reply, answer)
    chain = structured(
        model, Countries, method="function_calling", retries=1, repair=False, max_depth=5
    )
    assert WAYS["stream"](chain) == VALID
    turns = conversation(server.requests[1])
    ids = [id for _, id, _ in reply.numbered_calls()]
    assert [id for _, made, _ in turns for id in made] == ids
    assert [id for _, _, answered in turns for id in answered] == ids
    assert turns[-1][0] == "user"
    sent = json.dumps(server.requests[1].get("messages") or server.requests[1]["input"])
    assert not re.search("|".join([*OPTION_NAMES, "in_text", r"\(\)", "http"]), sent)


@pytest.mark.parametrize("way", WAYS)
def test_a_cut_is_not_retried(server, model, way):
    chain = structured(model, Countries, method="function_calling", retries=2)
    for reply, kind in [
        (saying(TEXT[:-4], finish="length"), pj.TruncatedError),
        (saying(INVALID, finish="length"), OutputParserException),
        (Reply("Let me", finish="length"), pj.TruncatedError),
    ]:
        server.script(reply, answer)
        with pytest.raises(kind):
            WAYS[way](chain)
        assert len(server.requests) == 1


def test_a_refusal_is_not_retried(server, model):
    skip_if_refusals_are_dropped(server, model)
    server.script(Reply(refusal="No."))
    chain = structured(model, Countries, method="function_calling", retries=2)
    raised_both_ways(chain, ModelRefusalError)
    assert len(server.requests) == 2


def trying(*texts, schema=Countries, **options):
    model = ReplayChatModel(replies=[call_chunks("Countries", text) for text in texts])
    return model, structured(model, schema, retries=len(texts) - 1, **options)


def test_after_the_last_try_the_last_error_is_raised():
    model, chain = trying(INVALID, INVALID, '{"countries": 3}')
    error = ending(chain)
    assert [line["loc"] for line in error.errors()] == [("countries",)]
    assert [len(messages) for messages in model.requests[:3]] == [1, 3, 5]


def test_a_retry_starts_the_snapshots_again():
    _, chain = trying(INVALID, TEXT)
    *partials, final = streamed(chain)
    sizes = [len(partial.countries or ()) for partial in partials]
    assert sizes[sizes.index(3) :].count(0) > 0 and final == VALID
    assert all(isinstance(partial, pj.partial_model(Countries)) for partial in partials)


@pytest.mark.parametrize("schema", [Countries, Countries.model_json_schema()])
def test_later_steps_get_only_the_accepted_reply(schema):
    _, chain = trying(INVALID, TEXT, schema=schema)
    prompt = ChatPromptTemplate.from_template("{question}")
    assert streamed(prompt | chain | extract_country_names, {"question": "hi"}) == NAMES
    assert streamed(chain | select_text("countries[0].name")) == ["France"]
    assert streamed(RunnableParallel(a=chain) | repr) == [repr({"a": chain.invoke("hi")})]


def test_with_the_raw_message_only_the_last_try_has_an_error():
    for texts, parsed in [((INVALID, TEXT), VALID), ((INVALID, INVALID), None)]:
        *partials, final = trying(*texts, include_raw=True)[1].stream("hi")
        assert not any(partial["raw"] or partial["parsing_error"] for partial in partials)
        assert final["parsed"] == parsed and (final["parsing_error"] is None) == bool(parsed)


def test_each_try_reports_its_events():
    async def read():
        events = trying(INVALID, TEXT)[1].astream_events("hi")
        return [event["event"] async for event in events]

    seen = asyncio.run(read())
    assert seen.count("on_chat_model_start") == seen.count("on_parser_start") == 2


def test_a_validator_has_the_context_and_its_words_go_back():
    class Countries(BaseModel):
        countries: list[dict]

        @field_validator("countries")
        @classmethod
        def enough(cls, countries, info):
            if len(countries) < info.context:
                raise ValueError(f"name at least {info.context}")
            return countries

    model, chain = trying('{"countries": []}', TEXT, schema=Countries, context=2)
    assert chain.invoke("hi").countries == COUNTRIES["countries"]
    assert "countries: Value error, name at least 2" in model.requests[1][-1].content


@pytest.mark.parametrize("retries", [-1, True, "1"])
def test_a_bad_number_of_retries(retries):
    with pytest.raises(ValueError, match="retries"):
        structured(replay(TEXT), Countries, retries=retries)
