"""Our ways through the options and views that go beyond one plain document."""

import json
from collections import deque
from functools import partial

import chains
from race import Way, is_the_value
from schemas import JSON_SCHEMA, File, Record, Records, is_the_model
from ways import (
    are_the_items,
    are_the_models,
    feed,
    last,
    once_per_document,
    openai_call,
    openai_calls,
    openai_chunks,
    patches_rebuild,
    view,
)

import partialjson as pj
from partialjson import langchain as ours
from partialjson.testing.replay import ReplayChatModel

hear = deque(maxlen=1).append


def three_views(reply):
    return {"snapshots": reply, "items": reply.items("items[*]"), "patches": reply.patches()}


def outputs_of(name, merged):
    return [output for each, output in merged if each == name]


def are_the_three_views(merged, document):
    return (
        is_the_value(outputs_of("snapshots", merged)[-1], document)
        and are_the_items(outputs_of("items", merged), document)
        and patches_rebuild(outputs_of("patches", merged), document)
    )


def read_apart(document):
    """The same three views, each on a stream of its own."""
    return [
        last(pj.stream(document.chunks)),
        last(pj.stream(document.chunks).items("items[*]")),
        last(pj.stream(document.chunks).patches()),
    ]


@once_per_document
def coding_turn(document):
    """Reasoning, a sentence, and a call that writes a file."""
    deltas = [{"reasoning_content": " think"}] * 20 + [{"content": " say"}] * 20
    return openai_chunks([*deltas, *openai_calls(document, "File")], "tool_calls")


def whole_reply(reply):
    calls = reply.tool_calls(tools=[File], text="text")
    return reply.merge(say=reply.content(), think=reply.reasoning(), call=calls)


def is_the_turn(merged, document):
    written = "".join(call.delta for call in outputs_of("call", merged))
    return written == document.value["text"] and "".join(outputs_of("say", merged)).endswith("say")


@once_per_document
def adapted(document):
    first = pj.CallFragment(0, "call", "Records", "")
    rest = [pj.CallFragment(0, None, None, piece) for piece in document.pieces]
    return [first, *rest, pj.Finish("stop")]


def has_the_arguments(call, document):
    return call.done and call.args == document.value


@once_per_document
def second_try(document):
    """A model whose every other call does not fit."""
    replies = [chains.call_chunks(['{"items": 1}']), *chains.caller(document).replies]
    return ReplayChatModel(replies=replies, finish_reason="tool_calls")


def retried(mode):
    def run(document):
        step = ours.structured(second_try(document), Records, retries=1)
        return chains.MODES[mode](step, last, chains.alast)

    return Way(f"`structured(retries=1)` {mode}", run, is_the_model)


def parser_chain(name, make_parser, is_right, mode):
    def run(document):
        return chains.chain(name, chains.writer, make_parser(), mode=mode).run(document)

    return Way(f"{name} {mode}", run, is_right)


LOADS_ON_REPAIR = Way("`loads(on_repair)`", lambda d: pj.loads(d.whole, on_repair=hear))
HEARING_REPAIRS = [
    LOADS_ON_REPAIR,
    Way("`Parser(on_repair)`", partial(feed, on_repair=hear)),
    *view(" snapshots, `on_repair`", lambda s: s, keep=last, on_repair=hear),
]
UNDER_JSON_SCHEMA = [
    Way("`loads`, JSON Schema", lambda d: pj.loads(d.whole, schema=JSON_SCHEMA)),
    *view(" snapshots, JSON Schema", lambda s: s, keep=last, schema=JSON_SCHEMA),
]
MERGED = view(" merge of three views", lambda s: s.merge(**three_views(s)), are_the_three_views)
APART = Way("the three views, read apart", read_apart, lambda out, d: out[0] == d.value)
WHOLE_REPLY = view(" text, reasoning and a file", whole_reply, is_the_turn, source=coding_turn)
CONTENT = view(" content", lambda s: s.content(), lambda t, d: json.loads("".join(t)) == d.value)
REASONING = view(
    " reasoning", lambda s: s.reasoning(), lambda t, d: f"<think>{''.join(t)}</think>" in d.text
)
CALLS_IN_TEXT = view(
    " tool_calls in text", lambda s: s.tool_calls(in_text=True), has_the_arguments, last
)
TYPED_CALLS = view(
    " typed tool_calls",
    lambda s: s.tool_calls(tools=[Records], errors="yield"),
    lambda call, d: is_the_model(call.args, d),
    last,
    openai_call,
)
ADAPTED = view(
    " tool_calls of `CallFragment`s", lambda s: s.tool_calls(), has_the_arguments, last, adapted
)
LENIENT_ITEMS = view(
    " typed items, `on_invalid`",
    lambda s: s.items("items[*]", schema=Record, on_invalid=hear),
    are_the_models,
)

# Each chain, and the style of the reply that it reads.
CHAINS = {}
for mode in ("invoke", "stream", "astream"):
    aligning = partial(ours.PydanticOutputParser, pydantic_object=Records)
    hearing = partial(ours.JsonOutputParser, on_repair=hear)
    CHAINS[parser_chain("`PydanticOutputParser`", aligning, is_the_model, mode)] = "respelled"
    CHAINS[parser_chain("`JsonOutputParser(on_repair)`", hearing, is_the_value, mode)] = "damaged"
    CHAINS[retried(mode)] = "pretty"
