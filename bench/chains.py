"""LangChain chains on a replayed model, with our parsers and with the stock ones."""

from functools import partial

from langchain_core import output_parsers as stock
from langchain_core.messages import AIMessageChunk
from langchain_core.runnables import RunnableParallel
from langchain_core.tools import StructuredTool
from langchain_core.utils.json import parse_partial_json
from race import Way, is_the_value
from schemas import Records, is_the_model
from ways import (
    LOOP,
    alast,
    alist,
    are_the_items,
    as_answer,
    is_the_answer,
    is_the_text,
    last,
    once_per_document,
    patches_rebuild,
)

from partialjson import langchain as ours
from partialjson.testing.replay import ReplayChatModel


@once_per_document
def writer(document):
    return ReplayChatModel(replies=[document.pieces], finish_reason="stop")


@once_per_document
def answerer(document):
    return ReplayChatModel(replies=[as_answer(document)], finish_reason="stop")


def call_chunks(pieces):
    calls = [{"index": 0, "id": "call", "name": "Records", "args": ""}]
    calls += [{"index": 0, "args": piece} for piece in pieces]
    return [AIMessageChunk("", tool_call_chunks=[call]) for call in calls]


@once_per_document
def caller(document):
    return ReplayChatModel(replies=[call_chunks(document.pieces)], finish_reason="tool_calls")


async def root_outputs(events):
    async for event in events:
        if event["event"] == "on_chain_stream" and not event["parent_ids"]:
            yield event["data"]["chunk"]


MODES = {
    "invoke": lambda chain, keep, akeep: chain.invoke(""),
    "stream": lambda chain, keep, akeep: keep(chain.stream("")),
    "astream": lambda chain, keep, akeep: LOOP.run_until_complete(akeep(chain.astream(""))),
    "astream_events": lambda chain, keep, akeep: LOOP.run_until_complete(
        akeep(root_outputs(chain.astream_events("")))
    ),
}


def chain(name, model, step, is_right=is_the_value, mode="stream", every=False):
    """`every` keeps all outputs, and not only the last."""
    keepers = (list, alist) if every else (last, alast)

    def run(document, keepers):
        return MODES[mode](model(document) | step, *keepers)

    drain = partial(run, keepers=(last, alast))
    return Way(f"{name} {mode}", partial(run, keepers=keepers), is_right, drain)


# Each parser's model, its fields, and the check of its last output.
PARSERS = {
    "JsonOutputParser": (writer, {}, is_the_value),
    "PydanticOutputParser": (writer, {"pydantic_object": Records}, is_the_model),
    "JsonOutputToolsParser": (caller, {}, lambda calls, d: calls[0]["args"] == d.value),
    "JsonOutputKeyToolsParser": (caller, {"key_name": "Records"}, lambda c, d: c == [d.value]),
    "PydanticToolsParser": (caller, {"tools": [Records]}, lambda c, d: is_the_model(c[0], d)),
}


def parser_pair(name, mode="stream"):
    """Our parser, and the stock one."""
    model, fields, is_right = PARSERS[name]
    return [
        chain(f"{prefix}`{name}`", model, getattr(package, name)(**fields), is_right, mode)
        for prefix, package in (("", ours), ("stock ", stock))
    ]


def stock_so_far(document):
    text = ""
    for chunk in document.chunks:
        text += chunk
        value = parse_partial_json(text)
    return value


STOCK_SO_FAR = Way("LangChain's `parse_partial_json` on the text so far", stock_so_far)
STRINGS = chain(
    "`StrOutputParser`",
    writer,
    stock.StrOutputParser(),
    lambda t, d: "".join(t) == d.text,
    every=True,
)
CALL_STRINGS = chain("`StrOutputParser`", caller, stock.StrOutputParser(), lambda t, d: t == "")
CALLER_ALONE = Way(
    "the model alone",
    lambda d: [call["args"] for chunk in caller(d).stream("") for call in chunk.tool_call_chunks],
    lambda pieces, d: "".join(pieces) == d.text,
)


def count_items(snapshots):
    for snapshot in snapshots:
        yield len(snapshot.get("items", ()))


def counts_the_items(counts, document):
    return counts[-1] == len(document.value["items"])


def mapped(mode):
    step = ours.JsonOutputParser() | ours.map_step(count_items)
    return chain("`map_step`", writer, step, counts_the_items, mode, every=True)


def patcher(diff, in_parallel):
    """A chain of patches. LangChain adds up each step's outputs, which must stay linear."""
    name, step = f"`diff={diff!r}`", ours.JsonOutputParser(diff=diff)
    if not in_parallel:
        return chain(name, writer, step, patches_rebuild, every=True)
    return chain(
        f"{name} in `RunnableParallel`",
        writer,
        RunnableParallel(patch=step),
        lambda outputs, d: patches_rebuild([output["patch"] for output in outputs], d),
        every=True,
    )


# Each patch holds the whole string so far, so all of them would not fit in memory.
STRING_PATCHER = chain(
    "`diff=True`",
    writer,
    ours.JsonOutputParser(diff=True),
    lambda patch, document: patch[-1]["value"] == document.value["text"],
)


def steps(mode):
    """Each step, with the shape of document that it reads."""
    parser = ours.JsonOutputParser()
    items, text = ours.select("items[*]"), ours.select_text("text")
    appender = ours.JsonOutputParser(diff="append")

    def step(name, step, is_right, model=writer):
        return chain(name, model, step, is_right, mode, every=True)

    def are_the_patches(result, document):
        return (is_the_value if mode == "invoke" else patches_rebuild)(result, document)

    def structured(document):
        return MODES[mode](ours.structured(caller(document), Records), last, alast)

    return {
        step("`select`", items, are_the_items): "records",
        step("parser, `select`", parser | items, are_the_items): "records",
        step("`select_text`", text, is_the_text): "string",
        step("`final_answer`", ours.final_answer(), is_the_answer, answerer): "string",
        mapped(mode): "records",
        step('`diff="append"`', appender, are_the_patches): "records",
        Way(f"`structured` {mode}", structured, is_the_model): "records",
    }


def agent_stream(document):
    reply = ours.Agent(caller(document), tools=[TOOL]).stream("")
    for _ in reply:
        calls = reply.tool_calls
    return calls[0].args


async def agent_astream(document):
    reply = ours.Agent(caller(document), tools=[TOOL]).astream("")
    async for _ in reply:
        calls = reply.tool_calls
    return calls[0].args


TOOL = StructuredTool(name="Records", description="Print them.", args_schema=Records, func=print)
AGENT = [
    Way(
        "`Agent` chat",
        lambda d: ours.Agent(caller(d), tools=[TOOL]).chat("").tool_calls[0].args,
    ),
    Way("`Agent` stream", agent_stream),
    Way("`Agent` astream", lambda d: LOOP.run_until_complete(agent_astream(d))),
]
