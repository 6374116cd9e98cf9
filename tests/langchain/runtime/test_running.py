"""How parsers and steps behave among LangChain's own Runnables."""

import asyncio
import gc
import json
import pickle
import re
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import jsonpatch
import pytest
from langchain_core.messages import AIMessageChunk
from langchain_core.runnables import RunnableParallel, RunnablePassthrough
from pydantic import BaseModel
from support import chains
from support.chains import COUNTRIES, NAMES, TEXT, call_chunks, invoked, replay, streamed

import partialjson.langchain
from partialjson.langchain import (
    JsonOutputKeyToolsParser,
    JsonOutputParser,
    JsonOutputToolsParser,
    PydanticOutputParser,
    PydanticToolsParser,
    extract_country_names,
    final_answer,
    map_step,
    select,
    select_text,
)


class Note(BaseModel):
    words: list[str]


def same(value):
    return value


NOTE = '{"words": ["one", "two", "three"]}'
READERS = {
    "object": (NOTE, JsonOutputParser()),
    "array": ("[1, [2], 3]", JsonOutputParser()),
    "string": ('"one two three"', JsonOutputParser()),
    "number after a draft": ("```\n1\n```</think>2", JsonOutputParser()),
    "model": (NOTE, PydanticOutputParser(pydantic_object=Note)),
    "calls": (call_chunks("Note", NOTE), JsonOutputToolsParser()),
    "key": (call_chunks("Note", NOTE), JsonOutputKeyToolsParser(key_name="Note")),
    "models": (call_chunks("Note", NOTE), PydanticToolsParser(tools=[Note])),
    "first": (call_chunks("Note", NOTE), PydanticToolsParser(tools=[Note], first_tool_only=True)),
}


@pytest.fixture(params=READERS)
def chain(request):
    reply, parser = READERS[request.param]
    return replay(reply) | parser


def test_a_following_function_gets_the_final_value(chain):
    assert streamed(chain | same) == [invoked(chain)]


def test_parallel_branches_keep_their_keys(chain):
    both = RunnableParallel(a=chain, b=chain, c=lambda _: 1) | same
    assert list(both.stream("hi")) == [{"a": invoked(chain), "b": invoked(chain), "c": 1}]


def test_assign_keeps_its_input(chain):
    assigned = RunnablePassthrough.assign(value=(lambda _: "hi") | chain) | same
    assert list(assigned.stream({"q": 1})) == [{"q": 1, "value": invoked(chain)}]


def test_a_chain_describes_itself(chain):
    for described in (chain, chain | select("*") | chains.shout, chain.first | final_answer()):
        assert len(described.get_graph().nodes) > 3
        assert described.get_output_jsonschema()["title"]


def test_the_agent_names_load_on_use():
    for name in [*partialjson.langchain.__all__, "WholeToolCallsMiddleware"]:
        assert getattr(partialjson.langchain, name).__module__.startswith("partialjson.langchain")
    assert not hasattr(partialjson.langchain, "Unknown")


@pytest.mark.parametrize("reply", [TEXT, f'{{"countries": "draft"}}</think>{TEXT}'])
def test_patches_add_up_to_one_patch(reply):
    (patch,) = streamed(replay(reply) | JsonOutputParser(diff=True) | same)
    assert jsonpatch.apply_patch(None, patch) == COUNTRIES


@pytest.mark.parametrize("diff", [True, "append"])
def test_the_sum_of_a_growing_strings_patches_stays_short(diff):
    chunks = ["{", '"a": "', *["word "] * 50, '"}']
    (patch,) = streamed(replay(chunks) | JsonOutputParser(diff=diff) | same)
    assert patch[1:] == [{"op": "add", "path": "/a", "value": "word " * 50}]


def test_values_of_different_runs_add_up_as_plain_values():
    first, second = (streamed(replay(text) | JsonOutputParser())[-1] for text in ("[1]", "[2]"))
    assert first + second == [1, 2]
    assert first + [3] == [1, 3]  # noqa: RUF005
    first += second
    assert first == [1, 2]


def test_a_value_never_changes_once_it_is_yielded(chain):
    seen = [(snapshot, repr(snapshot)) for snapshot in chain.stream("hi")]
    assert all(repr(snapshot) == then for snapshot, then in seen)


def test_older_snapshots_are_let_go():
    alive = weakref.WeakValueDictionary()

    def note(snapshots):
        for snapshot in snapshots:
            if type(snapshot) is not list:
                alive[id(snapshot)] = snapshot
            yield snapshot

    chain = replay(json.dumps(list(range(200)))) | JsonOutputParser() | map_step(note) | select("*")
    assert max(len(alive) for _ in chain.stream("hi")) < 6


def test_message_chunks_are_not_added_one_by_one(monkeypatch):
    additions = []
    add = AIMessageChunk.__add__
    monkeypatch.setattr(AIMessageChunk, "__add__", lambda a, b: additions.append(1) or add(a, b))
    for _ in JsonOutputToolsParser().transform(iter(call_chunks("Note", NOTE))):
        pass
    assert not additions


LONG = json.dumps({"text": "word " * 50, "words": ["word"] * 200})
STOPPERS = {
    "parser": (LONG, [JsonOutputParser()]),
    "tools": (call_chunks("Note", LONG), [JsonOutputToolsParser()]),
    "select": (LONG, [JsonOutputParser(), select("words[*]")]),
    "select_text": (LONG, [select_text("text")]),
    "map_step": (LONG, [JsonOutputParser(), map_step(iter)]),
}


@pytest.mark.parametrize("name", STOPPERS)
def test_leaving_early_stops_the_model(name):
    reply, steps = STOPPERS[name]
    model = replay(reply)
    outputs = model.pipe(*steps).stream("hi")
    next(outputs), next(outputs)
    pulled = model.chunks_pulled
    outputs.close()
    gc.collect()
    assert model.chunks_pulled == pulled < 100


@pytest.mark.parametrize("name", STOPPERS)
def test_leaving_early_stops_the_model_under_astream(name):
    reply, steps = STOPPERS[name]
    model = replay(reply)

    async def read():
        outputs = model.pipe(*steps).astream("hi")
        await anext(outputs), await anext(outputs)
        await outputs.aclose()

    asyncio.run(read())
    assert model.chunks_pulled < 100


def test_leaving_early_closes_the_input():
    chunks = (character for character in TEXT)
    outputs = JsonOutputParser().transform(chunks)
    next(outputs)
    outputs.close()
    assert list(chunks) == []


def test_one_parser_serves_a_thousand_async_streams():
    parser = JsonOutputParser()

    async def read(number):
        async def chunks():
            for chunk in ['{"a": "', str(number), '", "b": [', str(number), "]}"]:
                await asyncio.sleep(0)
                yield chunk

        return [snapshot async for snapshot in parser.atransform(chunks())]

    async def read_all():
        return await asyncio.gather(*map(read, range(1000)))

    for n, snapshots in enumerate(asyncio.run(read_all())):
        a = str(n)
        assert snapshots == [{"a": ""}, {"a": a}, {"a": a, "b": []}, {"a": a, "b": [n]}]


def test_more_map_steps_run_at_once_than_a_pool_has_threads():
    step = map_step(iter)

    async def read_all():
        started = [asyncio.Event() for _ in range(64)]

        async def read(number):
            async def items():
                yield number
                started[number].set()
                await asyncio.gather(*(event.wait() for event in started))
                yield -number

            return [item async for item in step.atransform(items())]

        return await asyncio.wait_for(asyncio.gather(*map(read, range(64))), 30)

    assert asyncio.run(read_all()) == [[number, -number] for number in range(64)]


def test_one_parser_serves_sixteen_threads():
    text_chain = JsonOutputParser() | select("words[*]")
    tools = PydanticToolsParser(tools=[Note], first_tool_only=True)

    def is_right(number):
        words = [f"{number}-{i}" for i in range(20)]
        text = json.dumps({"words": words})
        *_, note = tools.transform(iter(call_chunks("Note", text)))
        return list((replay(text) | text_chain).stream("hi")) == note.words == words

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(16) as pool:
            assert all(pool.map(is_right, range(32)))
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    ("reply", "step"),
    [
        (TEXT, JsonOutputParser(diff="append", choose="last")),
        (TEXT, PydanticOutputParser(pydantic_object=chains.Countries)),
        (call_chunks("Countries", TEXT), JsonOutputToolsParser()),
        (call_chunks("Countries", TEXT), JsonOutputKeyToolsParser(key_name="Countries")),
        (call_chunks("Countries", TEXT), PydanticToolsParser(tools=[chains.Countries])),
        (TEXT, select("$", schema=chains.Countries)),
        (TEXT, select_text("countries[0].name")),
        (TEXT, extract_country_names | chains.shout),
        ("Final Answer: yes", final_answer()),
    ],
)
def test_parsers_and_steps_pickle(reply, step):
    expected = streamed(replay(reply) | step)
    assert streamed(replay(reply) | pickle.loads(pickle.dumps(step))) == expected


def test_a_pickled_chain_runs_in_another_process():
    chain = replay(TEXT) | JsonOutputParser() | extract_country_names | map_step(iter)
    code = "import pickle, sys; print(list(pickle.load(sys.stdin.buffer).stream('hi')))"
    command = [sys.executable, "-I", "-c", f"import sys; sys.path = {sys.path!r}; {code}"]
    done = subprocess.run(command, input=pickle.dumps(chain), capture_output=True, check=True)
    assert done.stdout.decode().strip() == str(NAMES)


def test_without_langchain_core_the_error_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "langchain_core", None)
    monkeypatch.delitem(sys.modules, "partialjson.langchain")
    with pytest.raises(ImportError, match="pip install langchain-core"):
        __import__("partialjson.langchain")


def test_pickles_name_only_public_modules():
    _, error = chains.until_error(replay(TEXT[:9]) | JsonOutputParser())
    values = [parser for _, parser in READERS.values()]
    values += [error, select("a"), select_text("a"), final_answer(), map_step(iter)]
    modules = re.findall(r"partialjson[\w.]*", pickle.dumps(values, 0).decode("latin-1"))
    assert set(modules) <= {"partialjson", "partialjson.langchain"}


def test_text_items_and_the_value_side_by_side():
    parser = PydanticOutputParser(pydantic_object=chains.Countries)
    for source, whole in [(replay(TEXT), parser), (replay(TEXT) | parser, RunnablePassthrough())]:
        first = select_text("countries[0].name")
        branches = RunnableParallel(first=first, names=extract_country_names, whole=whole)
        outputs = list((source | branches).stream("hi"))
        first, names, whole = ([o[key] for o in outputs if key in o] for key in branches.steps__)
        assert ("".join(first), names, whole[-1].model_dump()) == ("France", NAMES, COUNTRIES)
