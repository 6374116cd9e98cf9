"""Our own ways in, apart from LangChain."""

import asyncio
import json
import subprocess
import sys
from collections import deque
from functools import partial

from race import Way, is_the_value
from schemas import Record, Records, RecordsTypedDict, is_the_model

import partialjson as pj

LOOP = asyncio.new_event_loop()


def feed(document, **options):
    parser = pj.Parser(**options)
    for chunk in document.chunks:
        parser.feed(chunk)
    return parser.close()


def value_on_every_token(document, package=pj, **options):
    parser = package.Parser(**options)
    for chunk in document.chunks:
        parser.feed(chunk)
        _ = parser.value
    return parser.close()


def value_on_change(document):
    parser = pj.Parser()
    for chunk in document.chunks:
        if parser.feed(chunk):
            _ = parser.value
    return parser.close()


def last(outputs):
    return deque(outputs, maxlen=1)[0]


async def alast(outputs):
    async for output in outputs:  # noqa: B007
        pass
    return output


async def alist(outputs):
    return [output async for output in outputs]


async def arriving(chunks):
    for chunk in chunks:
        yield chunk


def view(name, open_view, is_right=is_the_value, keep=list, source=None, **options):
    """The sync and the async way through one view. `keep` is `list` or `last`."""
    source = source or (lambda document: document.chunks)

    def sync(document, keep=last):
        return keep(open_view(pj.stream(source(document), **options)))

    def asynchronous(document, keep=last):
        outputs = open_view(pj.astream(arriving(source(document)), **options))
        return LOOP.run_until_complete(alast(outputs) if keep is last else alist(outputs))

    runs = {"`stream`": sync, "`astream`": asynchronous}
    return [Way(way + name, partial(run, keep=keep), is_right, run) for way, run in runs.items()]


def patches_rebuild(patches, document):
    root = {"": None}
    for operation in (operation for patch in patches for operation in patch):
        *steps, key = operation["path"].split("/")
        parent = root
        for step in steps:
            parent = parent[int(step) if isinstance(parent, list) else step]
        if isinstance(parent, list):
            key = int(key)
            parent.extend([None] * (key + 1 - len(parent)))
        value = operation["value"]
        parent[key] = parent[key] + value if operation["op"] == "append" else value
    return root[""] == document.value


def are_the_items(items, document):
    return items == document.value["items"]


def are_the_models(items, document):
    return items == Records.model_validate(document.value).items


def is_the_text(pieces, document):
    return "".join(pieces) == document.value["text"]


def is_the_answer(pieces, document):
    return "".join(pieces) == document.text


def as_answer(document):
    return ["Final", " Answer", ": ", *document.pieces]


def once_per_document(make):
    """Builds a contender's input on the first call, which is not the one that counts."""
    return lambda d: vars(d).get(make.__name__) or vars(d).setdefault(make.__name__, make(d))


def openai_chunks(deltas, finish_reason):
    choices = [{"index": 0, "delta": delta, "finish_reason": None} for delta in deltas]
    choices.append({"index": 0, "delta": {}, "finish_reason": finish_reason})
    return [{"object": "chat.completion.chunk", "choices": [choice]} for choice in choices]


@once_per_document
def openai_text(document):
    return openai_chunks([{"content": piece} for piece in document.pieces], "stop")


def openai_calls(document, name):
    calls = [{"index": 0, "id": "call", "function": {"name": name, "arguments": ""}}]
    calls += [{"index": 0, "function": {"arguments": piece}} for piece in document.pieces]
    return [{"tool_calls": [call]} for call in calls]


@once_per_document
def openai_call(document):
    return openai_chunks(openai_calls(document, "Records"), "tool_calls")


def command(name, *arguments, is_right=lambda out, document: json.loads(out) == document.value):
    def run(document):
        line = [sys.executable, *arguments]
        # The working folder comes first on a child's path, and may hold the uncompiled source.
        options = {"cwd": sys.prefix, "capture_output": True, "check": True}
        return subprocess.run(line, input=document.text.encode(), **options).stdout

    return Way(name, run, is_right)


LOADS = Way("`loads`", lambda d: pj.loads(d.whole))
TYPED_LOADS = Way("typed `loads`", lambda d: pj.loads(d.whole, schema=Records), is_the_model)
DICT_LOADS = Way("`loads` as `TypedDict`s", lambda d: pj.loads(d.whole, schema=RecordsTypedDict))
FEED = Way("`feed`, then `close`", feed)
VALUE = Way("`feed(); .value`", value_on_every_token)
VALUE_ON_CHANGE = Way("`if feed(): .value`", value_on_change)
TYPED_VALUE = Way(
    "typed `feed(); .value`", partial(value_on_every_token, schema=Records), is_the_model
)
ON_EVENT = Way("`Parser(on_event)`", partial(feed, on_event=deque(maxlen=1).append))
COLLECT = Way("`stream` collect", lambda d: pj.stream(d.chunks).collect())
ACOLLECT = Way(
    "`astream` collect", lambda d: LOOP.run_until_complete(pj.astream(arriving(d.chunks)).collect())
)
SNAPSHOTS, ASNAPSHOTS = view(" snapshots", lambda s: s, keep=last)
TYPED, ATYPED = view(" typed snapshots", lambda s: s, is_the_model, last, schema=Records)
OPENAI, AOPENAI = view(" snapshots of OpenAI chunks", lambda s: s, keep=last, source=openai_text)
EVENTS, AEVENTS = view(" events", lambda s: s.events(), lambda e, d: e[-1].value == d.value)
ITEMS, AITEMS = view(" items", lambda s: s.items("items[*]"), are_the_items)
TYPED_ITEMS, ATYPED_ITEMS = view(
    " typed items", lambda s: s.items("items[*]", schema=Record), are_the_models
)
TEXT, ATEXT = view(" text", lambda s: s.text("text"), is_the_text)
PATCHES, APATCHES = view(" patches", lambda s: s.patches(), patches_rebuild)
APPEND, AAPPEND = view(" append patches", lambda s: s.patches(append=True), patches_rebuild)
DOCUMENTS, ADOCUMENTS = view(" documents", lambda s: s.documents(), keep=last)
ANSWER, AANSWER = view(" final_answer", lambda s: s.final_answer(), is_the_answer, source=as_answer)
CALLS, ACALLS = view(
    " tool_calls", lambda s: s.tool_calls(), lambda c, d: c.args == d.value, last, openai_call
)
COMMAND = command("the command", "-m", "partialjson")
COMMAND_PATCHES, COMMAND_APPEND = [
    command(
        f"the command, `{flags}`",
        *f"-m partialjson {flags}".split(),
        is_right=lambda out, document: patches_rebuild(map(json.loads, out.splitlines()), document),
    )
    for flags in ("--patches", "--patches --append")
]
