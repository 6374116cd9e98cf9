"""Every public way in, with one thing about the input changed at a time."""

import re
from dataclasses import replace

import chains
import features as f
import peers
import pytest
import ways as w
from race import race
from report import Faster, spell
from workloads import KB, MB, Document, Workload

SECONDS = 0.1

RECORDS = Workload()
STRING = Workload(shape="string")
SIZES = [Workload(100, style="compact"), *[Workload(size) for size in (KB, 100 * KB, MB)]]
CHUNKINGS = [Workload(chunking="char"), Workload(chunking="4KB"), Workload(binary=True)]
ARRAYS = [Workload(shape="numbers"), Workload(shape="deep", style="compact")]
STRINGS = [STRING, Workload(shape="chinese"), Workload(shape="file"), replace(STRING, size=MB)]
LISTS = [RECORDS, *SIZES, *CHUNKINGS, Workload(style="compact")]
VALID = [*LISTS, *ARRAYS, *STRINGS, Workload(shape="chinese", binary=True)]
FENCED = [Workload(size, style="fenced") for size in (200, 10 * KB)]
DAMAGED = [Workload(size, style="damaged") for size in (200, 10 * KB)]
MODEST = [workload for workload in LISTS if workload.size < MB]
WHOLE = [workload for workload in VALID if workload.chunking == "token"]
SHORT_REPLY = Workload(2 * KB)  # the stock parsers take seconds on longer ones


def small_and_large(**fields):
    return [Workload(size, **fields) for size in (300, 100 * KB)]


PLAIN, SLOPPY = small_and_large(), small_and_large(style="damaged")
FILES = small_and_large(shape="file")
MISFITS = small_and_large(style="respelled") + small_and_large(style="enveloped")

# Our ways, their inputs, and the peers that do the same work.
TABLE = [
    ([w.LOADS], WHOLE, [peers.JITER, peers.JSON]),
    ([w.LOADS], FENCED + DAMAGED, peers.FAST_REPAIRS),
    ([w.TYPED_LOADS], [RECORDS, SIZES[0]], [peers.PYDANTIC]),
    ([w.FEED], VALID, [peers.RUST_CONSUME]),
    ([w.VALUE_ON_CHANGE, w.SNAPSHOTS], VALID, peers.RUST_LIVE),
    ([w.VALUE_ON_CHANGE], FENCED + DAMAGED, [peers.MEND_STREAM]),
    ([w.COLLECT, w.ACOLLECT, w.DOCUMENTS, w.ADOCUMENTS], [RECORDS], [peers.RUST_CONSUME]),
    ([w.VALUE, w.ASNAPSHOTS], [RECORDS], peers.RUST_LIVE),
    ([w.EVENTS], [*MODEST, *ARRAYS, STRING], [peers.IJSON_EVENTS]),
    ([w.AEVENTS, w.ON_EVENT], [RECORDS], [peers.IJSON_EVENTS]),
    ([w.ITEMS], LISTS + ARRAYS, [peers.IJSON_ITEMS]),
    ([w.AITEMS], [RECORDS], [peers.IJSON_ITEMS]),
    ([w.TEXT], [*STRINGS, replace(STRING, chunking="char")], []),
    ([w.ATEXT, w.ANSWER, w.AANSWER], [STRING], []),
    ([w.PATCHES, w.APPEND], [RECORDS, *ARRAYS, STRING, DAMAGED[1]], []),
    ([w.APATCHES, w.AAPPEND, w.OPENAI, w.AOPENAI, w.ACALLS], [RECORDS], []),
    ([w.CALLS], [RECORDS, SIZES[0], STRING, STRINGS[-1]], []),
    ([w.TYPED, w.ATYPED, w.TYPED_VALUE], [Workload(KB)], [peers.PYDANTIC_SO_FAR]),
    ([w.TYPED], [workload for workload in MODEST if workload.size != KB] + DAMAGED, []),
    ([w.TYPED_ITEMS, w.ATYPED_ITEMS], [RECORDS], []),
    ([w.TYPED_LOADS], MISFITS, [peers.PYDANTIC]),
    ([w.TYPED, w.ATYPED, w.TYPED_VALUE], MISFITS, []),
    (f.UNDER_JSON_SCHEMA, PLAIN + small_and_large(style="respelled"), []),
    (f.HEARING_REPAIRS, SLOPPY, []),
    ([*f.CONTENT, *f.REASONING, w.SNAPSHOTS], small_and_large(style="reasoned"), []),
    (f.CALLS_IN_TEXT, small_and_large(style="call-in-text"), []),
    ([*f.MERGED, *f.TYPED_CALLS, *f.ADAPTED, *f.LENIENT_ITEMS], PLAIN, []),
    (f.WHOLE_REPLY, FILES, []),
    (chains.AGENT, [SHORT_REPLY, RECORDS], []),
    ([w.COMMAND], [SIZES[0], SIZES[-1]], [peers.JSON_TOOL]),
]
for mode in chains.MODES:
    for name in chains.PARSERS:
        ours, stock = chains.parser_pair(name, mode)
        TABLE.append(([ours], [SHORT_REPLY], [stock]))
    for step, shape in chains.steps(mode).items():
        TABLE.append(([step], [replace(SHORT_REPLY, shape=shape)], []))
for size in (300, 10 * KB):
    for way, style in f.CHAINS.items():
        TABLE.append(([way], [Workload(size, style=style)], []))

CASES = {
    "-".join(re.findall(r"\w+", f"{way.name} {workload}")): (way, workload, rivals)
    for ways, workloads, rivals in TABLE
    for way in ways
    for workload in workloads
}


@pytest.mark.parametrize(("way", "workload", "rivals"), CASES.values(), ids=CASES)
def test_survey(benchmark, survey, way, workload, rivals):
    document = Document(workload)
    ours, *theirs = race(benchmark, [(each, document) for each in (way, *rivals)], SECONDS)
    characters = len(document.text)
    peer = ["", "", ""]
    if rivals:
        best = min(theirs)
        ratio = Faster().judge(ours, best)[0]
        peer = [rivals[theirs.index(best)].name, spell(best * 1e9 / characters), ratio]
    costs = [spell(ours * 1e9 / count) for count in (characters, len(document.chunks))]
    survey.append((way.name, str(workload), *costs, *peer))
