"""Promise 5 and the bound on memory, by counting work and not by timing it."""

import json
from collections import deque

import pytest
from langchain_core.runnables import RunnableParallel
from pydantic import BaseModel
from support.awkward import AWKWARD, Awkward, count, dropped_items, last_snapshot
from support.work import BYTES_A_CHARACTER, bytes_allocated, lines_run, peak_memory

import partialjson as pj
from partialjson.langchain import JsonOutputParser

SIZE = 30_000
TOKEN = 8
# A token in ten times the input may cost this many times as much.
LINEAR = 1.5
# Counting lines is slow, and needs less input to show a second walk.
SIZES = {bytes_allocated: 15_000, lines_run: 4000}


class Row(BaseModel):
    id: int
    name: str


def rows(read, gives=lambda n: n + 1):
    return Awkward("[", '{"id": 7, "name": "Ann"},\n', '{"id": 7, "name": "Ann"}]', gives, read)


def long_text(read):
    return Awkward('{"text": "', "a line\\n", '"}', lambda n: len("a line\n") * n, read)


def typed_rows(chunks):
    return len(deque(pj.stream(chunks, schema=list[Row]), maxlen=1)[0])


def values(chunks):
    parser = pj.Parser()
    for chunk in chunks:
        parser.feed(chunk)
        _ = parser.value
    return len(parser.close())


def text_length(chunks):
    return sum(map(len, pj.stream(chunks).text("text")))


def last_patch_length(chunks):
    return len(deque(pj.stream(chunks).patches(), maxlen=1)[0][-1]["value"])


def summed_text_length(patches):
    total = next(patches)
    for patch in patches:
        total = total + patch  # as LangChain does
    return len(total[-1]["value"])


def called_rows(chunks):
    def items():
        yield {"type": "content_block_start", "index": 0, "content_block": CALL}
        for chunk in chunks:
            delta = {"type": "input_json_delta", "partial_json": chunk}
            yield {"type": "content_block_delta", "index": 0, "delta": delta}

    return len(deque(pj.stream(items()).tool_calls(), maxlen=1)[0].args["rows"])


def rows_patched(patches):
    last = deque(patches, maxlen=1)[0][-1]
    return int(last["path"].split("/")[1]) + 1


def through(step, read):
    return lambda chunks: read(step.transform(chunks))


class OpenRow(BaseModel, extra="allow"):
    pass


def typed_members(opener, member, closer, schema, members_of=lambda value: value):
    def read(chunks):
        return len(members_of(deque(pj.stream(chunks, schema=schema), maxlen=1)[0]))

    return Awkward(opener, member, closer, lambda n: n, read)


CALL = {"type": "tool_use", "id": "call", "name": "save", "input": {}}
PARALLEL = RunnableParallel(patch=JsonOutputParser(diff="append"))
CASES = AWKWARD | {
    "value-of-rows": rows(values),
    "typed-snapshots": rows(typed_rows),
    "typed-set": typed_members("[", '"#####", ', "]", set[str]),
    "typed-keys": typed_members("{", '"#####": 1, ', "}", dict[bytes, int]),
    "typed-extras": typed_members("{", '"#####": 1, ', "}", OpenRow, lambda row: row.model_extra),
    "typed-items": rows(count(lambda reply: reply.items("[*]", schema=Row))),
    "aligned-rows": Awkward('{"rows": [', '{"ID": 7, "name": 1},', "]}", lambda n: n, typed_rows),
    "aligned-objects": Awkward("", '{"id": 7, "name": "Ann"}\n', "", lambda n: n, typed_rows),
    "aligned-late": Awkward(
        '[{"a": {', '"#####": 1, ', '"id": 7, "name": ""}}]', lambda _: 1, typed_rows
    ),
    "patches-of-text": long_text(last_patch_length),
    "text": long_text(text_length),
    "patches": rows(lambda chunks: rows_patched(pj.stream(chunks).patches())),
    "tool-call": Awkward('{"rows": [', "1234, ", "1234]}", lambda n: n + 1, called_rows),
    "chain-snapshots": rows(through(JsonOutputParser(), lambda out: len(deque(out, maxlen=1)[0]))),
    "chain-diff": rows(through(JsonOutputParser(diff=True), rows_patched)),
    "chain-diff-of-text": long_text(through(JsonOutputParser(diff=True), summed_text_length)),
    "chain-diff-of-late-text": Awkward(
        "[" + "1234567," * 70 + '"',
        "a line\\n",
        '"]',
        lambda n: len("a line\n") * n,
        through(JsonOutputParser(diff=True), summed_text_length),
    ),
    "chain-append": rows(through(JsonOutputParser(diff="append"), rows_patched)),
    "chain-parallel": rows(through(PARALLEL, lambda out: rows_patched(o["patch"] for o in out))),
}


def tokens(text):
    return [text[i : i + TOKEN] for i in range(0, len(text), TOKEN)]


def growth(measure, case):
    """The work for a character of the large input, over that for one of the small."""
    small, large = [case.text(SIZES[measure] // scale) for scale in (10, 1)]
    case.outcome(tokens(small[0]))  # fills the caches
    return cost(measure, case, *large) / cost(measure, case, *small)


def cost(measure, case, text, expected):
    outcomes = []
    work = measure(lambda chunks: outcomes.append(case.outcome(chunks)), tokens(text))
    assert outcomes == [expected]
    return work / len(text)


@pytest.mark.parametrize("measure", SIZES)
@pytest.mark.parametrize("name", CASES)
def test_a_token_costs_the_same_in_ten_times_the_input(name, measure):
    assert growth(measure, CASES[name]) <= LINEAR


def test_the_count_of_bytes_sees_a_copy_for_each_token():
    """A caller who keeps every snapshot pays for one."""
    wide = Awkward("[", "1234, ", "1]", lambda n: n + 1, lambda c: len(list(pj.stream(c))[-1]))
    assert growth(bytes_allocated, wide) > 5


def test_the_count_of_lines_sees_a_walk_for_each_token():
    def walk(chunks):
        return max(sum(1 for _ in snapshot) for snapshot in pj.stream(chunks))

    assert growth(lines_run, Awkward("[", "1234, ", "1]", lambda n: n + 1, walk)) > LINEAR


@pytest.mark.parametrize("split", [tokens, lambda text: [text]], ids=["tokens", "whole"])
@pytest.mark.parametrize("name", AWKWARD)
def test_memory_is_bounded_by_the_input(name, split):
    text, _ = AWKWARD[name].text(SIZE)
    chunks = split(text)
    assert peak_memory(lambda: AWKWARD[name].outcome(chunks)) <= BYTES_A_CHARACTER * len(text)


@pytest.mark.parametrize("part", ["[],", "{},", "[[0]],", '{"a":0},', "1.5,", '"ab",'])
def test_dense_values_take_about_twice_what_json_takes(part):
    """The last snapshot and the final value are a copy each."""
    text = "[" + part * (SIZE // len(part)) + "0]"
    chunks = tokens(text)
    limit = max(BYTES_A_CHARACTER * len(text), 2.1 * peak_memory(lambda: json.loads(text)))
    assert peak_memory(lambda: last_snapshot(chunks)) <= limit


@pytest.mark.parametrize("spell", [json.dumps, repr], ids=["valid", "sloppy"])
def test_dropped_items_leave_nothing_behind(spell):
    chunk = (spell({"id": 7, "name": "Ann", "done": True}) + ",\n") * 20

    def peak(repeats):
        chunks = ["[", *[chunk] * repeats, "{}]"]
        return peak_memory(lambda: dropped_items(chunks))

    assert peak(200) <= LINEAR * peak(20)
